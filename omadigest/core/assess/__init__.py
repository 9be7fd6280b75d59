"""Whether an item needs the user."""
