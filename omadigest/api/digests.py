"""Digests."""

from omadigest.api.base import Call, Count, shape
from omadigest.api.entries import EntryView
from omadigest.api.questions import QuestionView


@shape
class SectionView:
    title: str
    entries: list[EntryView]


@shape
class RestView:
    app: str
    app_label: str
    count: int
    sources: list[str]
    counted: bool
    dropped: int


@shape
class DigestView:
    id: str | None
    """None if nothing was pending."""
    at: str
    title: str
    template: str
    author: str
    trigger: str
    unread: bool
    sections: list[SectionView]
    rest: list[RestView]
    questions: list[QuestionView]


@shape
class RequestedDigest(DigestView):
    still_open: list[EntryView]
    not_read: list[str]
    """A sentence for each feed that it may lack news from."""


@shape
class DigestCall(Call[RequestedDigest]):
    template: str | None = None


@shape
class ShowCall(Call[DigestView]):
    id: str
    mark_read: bool = False


@shape
class WholeDigests:
    digests: list[DigestView]


@shape
class DigestsCall(Call[WholeDigests]):
    limit: Count | None = None


@shape
class DigestSummary:
    id: str
    at: str
    title: str
    unread: bool
    entries: int
    needs_you: int
    rest: int
    preview: str


@shape
class DigestPage:
    digests: list[DigestSummary]
    total: int


@shape
class DigestListCall(Call[DigestPage]):
    limit: Count | None = None
    offset: Count = 0


@shape
class MarkdownText:
    markdown: str


@shape
class MarkdownCall(Call[MarkdownText]):
    id: str
