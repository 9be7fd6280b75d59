"""The names of the sources' secrets in the keyring."""


def github_token(site: str) -> str:
    """One for each site, so that a change of address never sends a token to another."""
    return f"github:{site}"


def calendar_address(name: str) -> str:
    return f"calendar:{name}"
