"""The attention report, as text."""

from collections.abc import Iterator, Sequence
from datetime import date

import click

from omadigest.api.encoding import to_data
from omadigest.api.errors import BadInputError, NotFoundError
from omadigest.api.report import CorrectionEffects, ReportCall, ReportView, SourceVolume, Volume, WaitingView
from omadigest.api.rules import AcceptRuleCall, PreviewRuleCall
from omadigest.cli.commands.rules import accepted_lines
from omadigest.cli.daemon import ask
from omadigest.cli.output import bold, dim, emit, json_option, table
from omadigest.core import limits
from omadigest.core.wording import counted, one_line

_BAR = 20
_LEVELS = " ▁▂▃▄▅▆▇█"
_SOURCES_SHOWN = 8
_NAME_WIDTH = 28


def _length(minutes: int) -> str:
    if minutes < 60:
        return f"{minutes} min"
    return f"{round(minutes / 60)} h" if minutes < 48 * 60 else f"{round(minutes / (24 * 60))} days"


def _scaled(count: int, most: int, steps: int) -> int:
    """Rounded up, so that one is not drawn as none."""
    return -(-count * steps // max(most, 1))


def _volumes(title: str, rows: Sequence[tuple[str, Volume]]) -> Iterator[str]:
    most = max((each.received for _, each in rows), default=0)
    cells = [
        (
            name,
            f"{each.received:,}",
            "only counted" if isinstance(each, SourceVolume) and each.counted else f"{each.needed_you:,}",
            ("█" * _scaled(each.needed_you, most, _BAR)).ljust(_scaled(each.received, most, _BAR), "░"),
        )
        for name, each in rows
    ]
    if cells:
        yield ""
        yield from table(cells, header=(title, "Received", "Needed you", ""))


def _name(name: str, app: str) -> str:
    return one_line(name, _NAME_WIDTH) + ("" if name == app else f" ({one_line(app, _NAME_WIDTH)})")


def _hours(hours: Sequence[Volume]) -> Iterator[str]:
    most = max(hour.received for hour in hours)
    yield ""
    yield dim("Hour        " + "".join(f"{hour:<6}" for hour in range(0, 24, 3)).rstrip())
    for title, counts in (
        ("Received", [hour.received for hour in hours]),
        ("Needed you", [hour.needed_you for hour in hours]),
    ):
        yield (f"{title:<12}" + "".join(2 * _LEVELS[_scaled(count, most, 8)] for count in counts)).rstrip()


def _waiting(view: WaitingView) -> Iterator[str]:
    if view.answered or view.open:
        yield ""
        yield bold("How long people waited")
    if view.median_minutes is not None and view.longest_minutes is not None:
        yield (
            f"You dealt with {counted(view.answered, 'ask')}: typically after "
            f"{_length(view.median_minutes)}, at most after {_length(view.longest_minutes)}."
        )
        rows = [
            (_name(each.name, each.app), _length(each.median_minutes), counted(each.count, "ask"))
            for each in view.people
        ]
        yield from (f"  {line}" for line in table(rows))
    if view.oldest_open_minutes is not None:
        yield f"Still waiting: {view.open}, the oldest for {_length(view.oldest_open_minutes)}."


def _corrections(view: CorrectionEffects) -> Iterator[str]:
    effects = {
        "kept off your list": view.kept_out,
        "put on your list": view.brought_in,
        "left to wait": view.let_wait,
        "made urgent": view.made_urgent,
    }
    changed = ", ".join(f"{count:,} {what}" for what, count in effects.items() if count)
    if view.made or changed:
        yield ""
        yield bold("What your corrections changed")
        yield f"{changed or 'Nothing yet'}. You made {counted(view.made, 'correction')} in this time."


def _text(view: ReportView) -> Iterator[str]:
    period = "today" if len(view.days) == 1 else f"in the last {len(view.days)} days"
    if not (view.received or view.interruptions or view.waiting.answered):
        yield f"Nothing arrived {period}."
        return
    yield bold(
        f"{view.received:,} received {period}, {view.needed_you:,} needed you, "
        f"{counted(view.interruptions, 'interruption')}"
    )
    yield dim(
        f"Interruptions are OmaDigest's alerts. Apps showed {counted(view.popups, 'popup')} of their own."
    )
    yield from _volumes("Day", [(f"{date.fromisoformat(day.id):%a %-d %b}", day) for day in view.days])
    yield from _hours(view.hours)
    for title, sources in (("App", view.apps), ("Person", view.people), ("Channel", view.places)):
        yield from _volumes(title, [(_name(each.name, each.app), each) for each in sources[:_SOURCES_SHOWN]])
    yield from _waiting(view.waiting)
    yield from _corrections(view.corrections)
    if view.noisy:
        yield ""
        yield bold("Never needed you")
        rows = [(one_line(each.label, 60), f"{each.received:,}", each.id) for each in view.noisy]
        yield from table(rows, header=("Rule", "Received", "ID"))
        yield "To keep one: omadigest report --mute ID"


@click.command()
@click.option(
    "--days", type=click.IntRange(1, limits.REPORT_DAYS), default=7, show_default=True, help="Today included."
)
@click.option("--mute", metavar="ID", help="Store the rule that the report offers for a noisy source.")
@json_option
def report(days: int, mute: str | None, as_json: bool) -> None:
    """Show where your attention went."""
    if mute is None:
        emit(ask(ReportCall(days=days)), as_json, _text)
        return
    # Whichever period it was listed in.
    offered = (each for span in (days, limits.REPORT_DAYS) for each in ask(ReportCall(days=span)).noisy)
    source = next((each for each in offered if each.id == mute), None)
    if source is None:
        raise NotFoundError("The report offers no such rule. `omadigest report` lists them.")
    preview = ask(PreviewRuleCall(draft=to_data(source.draft)))
    if preview.token is None:
        raise BadInputError(preview.refusal)
    emit(ask(AcceptRuleCall(token=preview.token)), as_json, accepted_lines)
