"""The SQLite database in the state folder."""
