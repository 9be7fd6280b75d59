"""The entry point, and the commands that host a core of their own."""
