"""What an item means: intent, entities, times and groups."""
