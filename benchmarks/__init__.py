"""Measurements, each beside a baseline from the same run. They are a command, not tests."""
