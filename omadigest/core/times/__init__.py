"""Times as people write them: when something starts, is due, or should come back."""
