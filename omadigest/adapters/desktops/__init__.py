"""Notification servers, one module each, and holding popups back on whichever one runs."""
