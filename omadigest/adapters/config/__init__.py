"""The TOML files in the user's config folder, and those that ship with the package."""
