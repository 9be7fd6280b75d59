"""What belongs together, and the story that a group tells."""
