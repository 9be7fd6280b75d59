"""Whether the screen is shared or a call uses the microphone, as PipeWire tells it."""
