"""What is open, and its one table of states."""
