"""The modes, what is shown at once in spite of them, and clearing distractions."""
