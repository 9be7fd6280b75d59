"""Masks one-time codes, passwords, keys and sign-in links.

Its wording is code rather than data, so that no file that fails to load can switch masking off.
"""
