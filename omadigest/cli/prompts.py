"""Asking the person at the terminal."""

import sys

import click

from omadigest.api.errors import BadInputError
from omadigest.cli.output import plain


def confirm(question: str, yes: bool) -> None:
    """Returns only with consent: from --yes, or from a person at a terminal."""
    if not yes and not sys.stdin.isatty():
        raise click.UsageError(f"{plain(question)} Add --yes to confirm.")
    if not yes:
        click.confirm(plain(question), abort=True, err=True)


def ask_secret(prompt: str) -> str:
    """Never an argument, which other users and the shell's history would see."""
    secret: str = (
        click.prompt(prompt, hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.readline()
    )
    if not secret.strip():
        raise BadInputError(f"{prompt}: standard input was empty.")
    return secret.strip()
