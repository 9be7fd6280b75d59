"""The tray and the window: a client of the daemon that only presents."""
