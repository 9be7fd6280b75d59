"""Judges look at bounded evidence and propose one action. They execute nothing."""
