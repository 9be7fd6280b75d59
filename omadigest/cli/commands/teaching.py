"""Correcting a judgement, and saying how a person is treated."""

from collections.abc import Iterator

import click

from omadigest.api.teaching import (
    CorrectCall,
    Corrected,
    CorrectionList,
    CorrectionsCall,
    CorrectionView,
    DeleteCorrectionCall,
    ForgetPersonCall,
    PeopleCall,
    PersonList,
    SetPersonCall,
)
from omadigest.cli.daemon import ask
from omadigest.cli.output import bold, dim, emit, json_option, local_time, plain, table, wrapped
from omadigest.core.wording import counted

_VERDICTS = {"needs-me": "Needs me", "not-for-me": "Not for me", "urgent": "Urgent", "can-wait": "Can wait"}
_TIERS = {"vip": "a VIP", "normal": "treated like anybody else", "muted": "muted"}


def _correction(view: CorrectionView) -> Iterator[str]:
    yield from map(bold, wrapped(f"{_VERDICTS[view.verdict]}: {view.quote}", 0))
    notes = (view.author, view.place, view.app_label, local_time(view.at), view.id)
    yield from (f"  {dim(line)}" for line in wrapped(" · ".join(filter(None, notes)), 2))
    if view.affects:
        yield f"  It also bears on {counted(view.affects, 'other notification')}:"
        yield from (f"    {line}" for example in view.examples for line in wrapped(example, 4))


def _corrected(view: Corrected) -> Iterator[str]:
    if view.note:
        yield from wrapped(view.note, 0)
        return
    yield from _correction(view.correction)
    yield dim("Similar notifications will be judged likewise. `omadigest undo` takes it back.")


def _corrections(view: CorrectionList) -> Iterator[str]:
    if not view.corrections:
        yield "No corrections. Make one with `omadigest correct`."
    for each in view.corrections:
        yield from _correction(each)


@click.command()
@click.argument("some_id", metavar="ID")
@click.argument("verdict", type=click.Choice(list(_VERDICTS), case_sensitive=False))
@json_option
def correct(some_id: str, verdict: str, as_json: bool) -> None:
    """Correct a judgement, for this notification and those like it.

    ID is an entry's, its number in `omadigest open`, or an item's from `omadigest items`.
    """
    emit(ask(CorrectCall(id=some_id, verdict=verdict)), as_json, _corrected)


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def corrections(context: click.Context, as_json: bool) -> None:
    """List your corrections, each with what it now affects."""
    if context.invoked_subcommand is None:
        emit(ask(CorrectionsCall()), as_json, _corrections)


@corrections.command()
@click.argument("correction", metavar="ID")
@json_option
def delete(correction: str, as_json: bool) -> None:
    """Delete one correction."""
    emit(ask(DeleteCorrectionCall(id=correction)), as_json, lambda _: ["Deleted."])


@corrections.command()
@json_option
def clear(as_json: bool) -> None:
    """Delete every correction."""
    emit(ask(DeleteCorrectionCall(all=True)), as_json, lambda _: ["Deleted every correction."])


def _people(view: PersonList) -> Iterator[str]:
    rows = [
        (each.name, each.tier, ", ".join(each.apps), each.messages, local_time(each.last_at), each.id)
        for each in view.people
    ]
    if rows:
        yield from table(rows, header=("Name", "Tier", "Apps", "Messages", "Last", "Id"))
    else:
        yield "Nobody has written yet."


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def people(context: click.Context, as_json: bool) -> None:
    """List who writes to you, and how each is treated."""
    if context.invoked_subcommand is None:
        emit(ask(PeopleCall()), as_json, _people)


@people.command("set")
@click.argument("name")
@click.argument("tier", type=click.Choice(list(_TIERS), case_sensitive=False))
@json_option
def set_tier(name: str, tier: str, as_json: bool) -> None:
    """Say how a person is treated.

    A name counts in every app, and an id from `omadigest people` in one alone.
    """
    emit(ask(SetPersonCall(name=name, tier=tier)), as_json, lambda _: [plain(f"{name} is {_TIERS[tier]}.")])


@people.command()
@click.argument("name")
@json_option
def forget(name: str, as_json: bool) -> None:
    """Forget a person and their corrections. Their notifications stay."""
    emit(ask(ForgetPersonCall(name=name)), as_json, lambda _: [plain(f"Forgot {name}.")])
