"""The user's rules: matching, overlap, phrases and previews."""
