"""What it takes to be a judge."""

from typing import Protocol

from omadigest.core.records.proposal import Brief, Proposal


class Judge(Protocol):
    """A judge that answers at once. A model answers later, through the `AskModel` effect."""

    def __call__(self, brief: Brief, /) -> Proposal: ...
