"""Bounded memory: episodes, and what is derived from them."""
