"""Reads a rule from an everyday sentence, with no model. What it cannot use, it reports."""
