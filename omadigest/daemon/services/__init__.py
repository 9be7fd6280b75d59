"""The daemon's long-lived work."""
