"""Cleaning, tokens, languages and times. Nothing here knows of notifications."""
