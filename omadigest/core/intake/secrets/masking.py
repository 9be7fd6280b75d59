"""Replaces every secret in a title and a body. They are read as one, since either may announce it."""

from collections.abc import Iterable

from omadigest.core import limits
from omadigest.core.intake.secrets.codes import find_codes
from omadigest.core.intake.secrets.passwords import find_passwords
from omadigest.core.intake.secrets.scan import Scan, Span
from omadigest.core.intake.secrets.signin_links import find_links
from omadigest.core.intake.secrets.tokens import find_tokens
from omadigest.core.intake.senders import is_phone_number
from omadigest.core.understand.links import MASK
from omadigest.core.wording import cut


def mask(title: str, body: str, *, is_text_message: bool = False) -> tuple[str, str]:
    """In a text message, less wording is needed to take a number for a code."""
    scan = _scan(title, body, is_text_message)
    spans = list(find_tokens(scan))
    links = list(find_links(scan))
    spans += [secret for _, secrets in links for secret in secrets]
    prose = _without(scan, (link for link, _ in links)) if links else scan
    spans += find_passwords(prose)
    spans += find_codes(prose, is_text_message=is_text_message)
    if not spans:
        return title, body
    spans.sort()
    return (
        cut(_masked(title, spans, 0), limits.TITLE_LENGTH),
        cut(_masked(body, spans, len(title) + 1), limits.BODY_LENGTH),
    )


def has_login_code(title: str, body: str, *, is_text_message: bool) -> bool:
    """Whether the text hands over a one-time code or a sign-in link."""
    scan = _scan(title, body, is_text_message)
    has_link = any(secrets for _, secrets in find_links(scan))
    return has_link or any(find_codes(scan, is_text_message=is_text_message))


def _scan(title: str, body: str, is_text_message: bool) -> Scan:
    # A sender's short number looks just like a code.
    is_sender = is_text_message and is_phone_number(title)
    return Scan(f"{' ' * len(title) if is_sender else title}\n{body}")


def _without(scan: Scan, spans: Iterable[Span]) -> Scan:
    pieces, position = [], 0
    for start, end in spans:
        pieces += [scan.plain[position:start], "://".ljust(end - start, "/")[: end - start]]
        position = end
    return Scan("".join(pieces) + scan.plain[position:])


def _masked(text: str, spans: list[Span], offset: int) -> str:
    pieces, position = [], 0
    for start, end in ((start - offset, end - offset) for start, end in spans):
        if end <= position or start >= len(text) or end <= start:
            continue
        if start > position or not pieces:
            pieces += [text[position : max(start, 0)], MASK]
        position = end
    return "".join(pieces) + text[position:]
