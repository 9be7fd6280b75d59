"""Masks one-time codes, passwords, keys, card numbers and sign-in links, by the words in `secrets.toml`."""
