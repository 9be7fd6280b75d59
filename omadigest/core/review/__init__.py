"""When to review, who judges, the check of a proposal, and the digests and watches that follow."""
