"""Replaces every secret in a title and a body. They are read as one, since either may announce it."""

import re

from omadigest.core import limits
from omadigest.core.intake.secrets.codes import find_codes
from omadigest.core.intake.secrets.passwords import find_passwords
from omadigest.core.intake.secrets.scan import Scan, Span
from omadigest.core.intake.secrets.signin_links import find_links, invites_to_sign_in
from omadigest.core.intake.secrets.tokens import find_tokens
from omadigest.core.intake.senders import is_phone_number
from omadigest.core.understand.links import MASK
from omadigest.core.wording import cut

_CHANNEL = re.compile(r"(?<!\w)#[a-z][a-z_-]*")
# An invitation's passcode can wait until the meeting.
_MEETING = re.compile(r"meeting.id|[?&]pwd=")
_WORD = re.compile(r"[A-Za-z0-9]{5,}")


def mask(title: str, body: str, *, is_text_message: bool = False) -> tuple[str, str]:
    """In a text message, less wording is needed to take a number for a code."""
    scan = _scan(title, body, is_text_message)
    spans = list(find_tokens(scan))
    links = list(find_links(scan))
    spans += [secret for _, secrets in links for secret in secrets]
    prose = _without(scan, links)
    spans += find_passwords(prose)
    spans += find_codes(prose, is_text_message=is_text_message)
    if not spans:
        return title, body
    spans = sorted(spans + _repeats(prose, spans))
    return (
        cut(_masked(title, spans, 0), limits.TITLE_LENGTH),
        cut(_masked(body, spans, len(title) + 1), limits.BODY_LENGTH),
    )


def has_login_code(title: str, body: str, *, is_text_message: bool) -> bool:
    """Whether the text hands over a one-time code or a sign-in link."""
    scan = _scan(title, body, is_text_message)
    if _MEETING.search(scan.lower):
        return False
    links = list(find_links(scan))
    if any(secrets for _, secrets in links) and invites_to_sign_in(scan):
        return True
    return any(find_codes(_without(scan, links), is_text_message=is_text_message))


def _scan(title: str, body: str, is_text_message: bool) -> Scan:
    # A sender's short number looks just like a code, and "#security" announces nothing.
    if is_text_message and is_phone_number(title):
        title = " " * len(title)
    elif "#" in title:
        title = _CHANNEL.sub(lambda channel: " " * len(channel[0]), title)
    return Scan(f"{title}\n{body}")


def _repeats(scan: Scan, spans: list[Span]) -> list[Span]:
    """A code is often given again, with no words around it, for a phone to fill in."""
    secrets = {scan.plain[start:end] for start, end in spans}
    return [word.span() for word in _WORD.finditer(scan.plain) if word[0] in secrets]


def _without(scan: Scan, links: list[tuple[Span, list[Span]]]) -> Scan:
    """The text with its links blanked, since a page's number is no code."""
    if not links:
        return scan
    pieces, position = [], 0
    for (start, end), _ in links:
        pieces += [scan.plain[position:start], "://".ljust(end - start, "/")[: end - start]]
        position = end
    return Scan("".join(pieces) + scan.plain[position:])


def _masked(text: str, spans: list[Span], offset: int) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in ((start - offset, end - offset) for start, end in spans):
        if end <= position or start >= len(text) or end <= start:
            continue
        if start > position or not pieces:
            pieces += [text[position : max(start, 0)], MASK]
        position = end
    return "".join(pieces) + text[position:]
