"""What the user can set, one module a section of settings.toml."""
