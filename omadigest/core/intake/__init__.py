"""Which app sent it, how much of it may be kept, and the masking of secrets."""
