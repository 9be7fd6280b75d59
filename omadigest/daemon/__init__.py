"""Runs the core on the real clock, and serves it on the bus."""
