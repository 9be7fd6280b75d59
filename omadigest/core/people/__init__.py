"""Who writes to the user, and the user's corrections. Both are lists that the user can read and delete."""
