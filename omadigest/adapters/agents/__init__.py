"""Coding agents on this machine: their hooks, their settings files and their terminals."""
