"""What clients ask and are given, as plain values. It imports nothing else, so that every client can."""
