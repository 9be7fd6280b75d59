"""Making OmaDigest part of one user's desktop, and taking it out again."""
