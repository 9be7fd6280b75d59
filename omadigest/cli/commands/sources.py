"""Sources other than notifications."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from omadigest.api.base import shape
from omadigest.api.errors import NotFoundError
from omadigest.api.settings import SetSettingCall
from omadigest.api.sources import (
    AddCalendarCall,
    CheckedFeed,
    CheckedSource,
    CheckSourceCall,
    RemoveCalendarCall,
    SetGithubTokenCall,
    SourceList,
    SourcesCall,
    SourceView,
)
from omadigest.cli.daemon import ask
from omadigest.cli.output import bold, dim, emit, json_option, local_time, plain, styled, wrapped
from omadigest.cli.prompts import ask_secret
from omadigest.core.wording import counted

_COLOURS = {"ok": "green", "error": "red", "unavailable": "yellow"}


def _state(state: str) -> str:
    return styled(state, fg=_COLOURS.get(state))


def _feeds(source: SourceView | CheckedSource) -> Iterator[str]:
    for feed in source.feeds:
        line = f"  {plain(feed.name)}: {_state(feed.state)}"
        if feed.state == "ok" and isinstance(feed, CheckedFeed):
            line += dim(f", {counted(feed.found, 'item')}")
        elif feed.state == "ok" and feed.read_at:
            line += dim(f" at {local_time(feed.read_at)}")
        yield line
        yield from (f"    {line}" for line in wrapped(feed.note, 4))
    if source.note and not source.feeds:
        yield f"  {plain(source.note)}"


def _calendars(source: SourceView) -> list[str]:
    return [*source.own_settings.get("paths", ()), *source.own_settings.get("subscriptions", ())]


def _sources(view: SourceList) -> Iterator[str]:
    for source in view.sources:
        yield f"{bold(source.id)}  {_state(source.state)}  {dim('privacy: ' + source.privacy)}"
        switches = [each.id + ("" if each.enabled else " (off)") for each in source.categories]
        yield dim(f"  categories: {', '.join(switches)}")
        yield from _feeds(source)
        if not source.feeds:
            yield from (f"  {plain(name)}" for name in _calendars(source))


@shape
class _Checks:
    checks: list[CheckedSource]


def _checks(view: _Checks) -> Iterator[str]:
    if not view.checks:
        yield "No source is enabled. Name one to check it all the same."
    for source in view.checks:
        yield f"{bold(source.id)}  {_state(source.state)}"
        yield from _feeds(source)


def _source(name: str) -> SourceView:
    return next(each for each in ask(SourcesCall()).sources if each.id == name)


def _show(name: str, as_json: bool) -> None:
    emit(SourceList(sources=[_source(name)]), as_json, _sources)


def _switch(name: str, categories: tuple[str, ...], is_on: bool) -> None:
    known = {each.id: [switch.id for switch in each.categories] for each in ask(SourcesCall()).sources}
    if name not in known:
        raise NotFoundError(f"There is no source “{name}”. There are: {', '.join(known)}.")
    if unknown := [category for category in categories if category not in known[name]]:
        raise NotFoundError(f"{name} has no category “{unknown[0]}”. It has: {', '.join(known[name])}.")
    for category in categories:
        ask(SetSettingCall(key=f"sources.{name}.categories.{category}", value=is_on))
    if is_on or not categories:
        ask(SetSettingCall(key=f"sources.{name}.enabled", value=is_on))


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def sources(context: click.Context, as_json: bool) -> None:
    """Show or set up GitHub, calendars and system health."""
    if context.invoked_subcommand is None:
        emit(ask(SourcesCall()), as_json, _sources)


@sources.command()
@click.argument("source", type=str.lower)
@click.argument("categories", nargs=-1)
@json_option
def enable(source: str, categories: tuple[str, ...], as_json: bool) -> None:
    """Turn a source on, with any categories that you name."""
    _switch(source, categories, True)
    _show(source, as_json)


@sources.command()
@click.argument("source", type=str.lower)
@click.argument("categories", nargs=-1)
@json_option
def disable(source: str, categories: tuple[str, ...], as_json: bool) -> None:
    """Turn a source off, or only the categories that you name."""
    _switch(source, categories, False)
    _show(source, as_json)


@sources.command()
@click.argument("source", type=str.lower, required=False)
@json_option
def check(source: str | None, as_json: bool) -> None:
    """Read a source, or each enabled one, and change nothing. Exits 1 unless all are ok."""
    names = [source] if source else [each.id for each in ask(SourcesCall()).sources if each.enabled]
    checks = [ask(CheckSourceCall(source=name)) for name in names]
    emit(_Checks(checks=checks), as_json, _checks)
    if any(each.state != "ok" for each in checks):
        sys.exit(1)


@sources.group()
def github() -> None:
    """Save or delete the GitHub token."""


@github.command()
@click.option("--url", help="An Enterprise site's address.")
@json_option
def login(url: str | None, as_json: bool) -> None:
    """Put a classic token from standard input in the keyring, and turn the source on."""
    token = ask_secret("Token")
    if url:
        ask(SetSettingCall(key="sources.github.url", value=url))
    ask(SetGithubTokenCall(token=token))
    _switch("github", (), True)
    _show("github", as_json)


@github.command()
@json_option
def logout(as_json: bool) -> None:
    """Delete the token from the keyring, and turn the source off."""
    _switch("github", (), False)
    ask(SetGithubTokenCall(token=""))
    _show("github", as_json)


@sources.group()
def calendar() -> None:
    """Add or remove calendars."""


def _location(text: str) -> str:
    # The daemon has another working folder. A link is kept as it is, since its target may change.
    return text if "://" in text else os.path.abspath(os.path.expanduser(text))  # noqa: PTH100, PTH111


@calendar.command()
@click.argument("location", required=False)
@click.option("--name", help="What to call a calendar that has an address.")
@click.option("--email", "emails", multiple=True, help="Your mail address, to leave out what you declined.")
@json_option
def add(location: str | None, name: str | None, emails: tuple[str, ...], as_json: bool) -> None:
    """Add an .ics file, a folder of them or an address, and turn the source on.

    Leave LOCATION out to type a secret address, or to pipe it in. Addresses are kept in the keyring.
    """
    location = _location(location or ask_secret("Address"))
    if "://" not in location and not Path(location).exists():
        raise NotFoundError("There is no such file or folder. An address starts with https:// or webcal://.")
    ask(AddCalendarCall(location=location, name=name or ""))
    if emails:
        known = _source("calendar").own_settings["emails"]
        ask(SetSettingCall(key="sources.calendar.emails", value=list(dict.fromkeys([*known, *emails]))))
    _switch("calendar", (), True)
    _show("calendar", as_json)


@calendar.command()
@click.argument("name")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Remove a calendar, by its name or path."""
    source = _source("calendar")
    ask(RemoveCalendarCall(name=name if name in _calendars(source) else _location(name)))
    _show("calendar", as_json)
