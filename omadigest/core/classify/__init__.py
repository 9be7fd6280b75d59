"""Intent and entities, by fixed local patterns."""
