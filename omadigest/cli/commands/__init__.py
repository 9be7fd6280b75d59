"""One module for each group of commands. They are listed in app/main.py."""
