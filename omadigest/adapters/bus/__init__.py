"""D-Bus: our own interface, the notification monitor and native alerts."""
