"""Presentation data: bounded, paged and ready to show."""
