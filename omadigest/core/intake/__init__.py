"""From a raw notification to an item: sender, privacy, clean text and masked secrets."""
