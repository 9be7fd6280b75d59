"""What clients and the daemon say to each other. Every client imports this, so it stays plain."""
