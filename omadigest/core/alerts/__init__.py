"""Our own interruptions: at most once, within a rate limit, and reminders of meetings."""
