"""Digest templates and suggestions."""
