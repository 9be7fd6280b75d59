"""Every method by its name. A client imports only the topics that it needs, and never this."""

from typing import Any

from omadigest.api import (
    agents,
    digests,
    entries,
    going,
    hooks,
    items,
    memory,
    model,
    privacy,
    quiet,
    report,
    rules,
    settings,
    sources,
    status,
    teaching,
    templates,
    triage,
    watches,
    welcome,
    why,
)
from omadigest.api.base import Call

TOPICS = (
    *(status, items, entries, going, digests, why, memory, watches, model, quiet, report),
    *(teaching, rules, templates, privacy, settings, sources, hooks, agents, triage, welcome),
)

METHODS: dict[str, type[Call[Any]]] = {
    kind.method(): kind
    for topic in TOPICS
    for kind in vars(topic).values()
    if isinstance(kind, type) and issubclass(kind, Call) and kind is not Call
}
"""Each request's type, whose `reply` gives the type of its reply."""
