"""Fixtures, and the broker on a virtual clock."""
