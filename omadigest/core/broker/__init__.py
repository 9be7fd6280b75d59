"""The state machine: the only thing that a host talks to."""
