"""Reading what arrives into items, and retaining them."""
