"""What a coding agent's hook reports: the state of one session."""

import re
from dataclasses import replace

from omadigest.core.records.arrival import Report
from omadigest.core.records.item import Item
from omadigest.core.records.vocabulary import Cue, Intent

_PROJECT = re.compile(r" in (\S+)$")


def session_of(report: Report) -> str:
    """A hook that names no session is known by its topic, or by the project in its title."""
    project = _PROJECT.search(report.title)
    return report.key or report.topic or (project[1] if project else "")


def as_session_state(item: Item, report: Report) -> Item:
    """The command that it asks to run may say anything, and must not tie it to another session's."""
    if item.intent is not Intent.REQUEST:
        return replace(item, entities=())
    return replace(
        item,
        cues=item.cues & {Cue.SECRET},
        promo=False,
        link=item.link if report.link else "",
        entities=(),
        due=None,
        terminal=report.terminal,
    )
