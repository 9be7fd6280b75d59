"""Replaces every secret in a title and a body. They are read as one, since either may announce it."""

import re
import unicodedata
from collections.abc import Sequence

from omadigest.core import limits
from omadigest.core.intake.secrets.cards import find_cards
from omadigest.core.intake.secrets.codes import find_codes
from omadigest.core.intake.secrets.one_time import is_one_time
from omadigest.core.intake.secrets.passwords import find_passwords
from omadigest.core.intake.secrets.scan import Scan, Span
from omadigest.core.intake.secrets.signin_links import find_links, invites_to_sign_in
from omadigest.core.intake.secrets.tokens import find_tokens
from omadigest.core.intake.secrets.wording import Wording
from omadigest.core.intake.senders import is_phone_number
from omadigest.core.records.vocabulary import AppKind
from omadigest.core.text.links import MASK
from omadigest.core.wording import cut

_CHANNEL = re.compile(r"(?<!\w)#[a-z][a-z_-]*")
_WORD = re.compile(r"[A-Za-z0-9]{5,}|(?<![A-Za-z0-9])[0-9]{4}(?![.,][0-9])")
_BETWEEN_GROUPS = re.compile(r"[ -]")


def mask(
    title: str, body: str, words: Wording, kind: AppKind = AppKind.UNKNOWN, announced: Sequence[str] = ()
) -> tuple[str, str]:
    """The app's kind decides how much wording makes a number a code. What was announced is always masked."""
    shown = title, body
    title, body = _composed(title), _composed(body)
    scan = _scan(title, body, words, kind)
    spans = list(find_tokens(scan))
    for secret in map(_composed, announced):
        if (start := f"{title}\n{body}".rfind(secret)) >= 0:
            spans.append((start, start + len(secret)))
    links = list(find_links(scan))
    spans += [secret for _, secrets in links for secret in secrets]
    prose = _without(scan, links)
    spans += find_cards(prose)
    spans += find_passwords(prose)
    spans += find_codes(prose, kind)
    if not spans:
        return shown
    spans = sorted(spans + _repeats(scan, {prose.plain[start:end] for start, end in spans}))
    return (
        cut(_masked(title, spans, 0), limits.TITLE_LENGTH),
        cut(_masked(body, spans, len(title) + 1), limits.BODY_LENGTH),
    )


def has_login_code(title: str, body: str, words: Wording, kind: AppKind) -> bool:
    """Whether the text hands over a one-time code or a sign-in link."""
    scan = _scan(_composed(title), _composed(body), words, kind)
    if words.meeting.search(scan.lower):
        return False
    links = list(find_links(scan))
    if any(secrets for _, secrets in links) and invites_to_sign_in(scan):
        return True
    prose = _without(scan, links)
    return is_one_time(prose, list(find_codes(prose, kind)), kind)


def _composed(text: str) -> str:
    """An accent may come as a character of its own."""
    return unicodedata.normalize("NFC", text)


def _scan(title: str, body: str, words: Wording, kind: AppKind) -> Scan:
    # A sender's short number looks just like a code, and "#security" announces nothing.
    if kind is AppKind.MESSENGER and is_phone_number(title):
        title = " " * len(title)
    elif "#" in title:
        title = _CHANNEL.sub(lambda channel: " " * len(channel[0]), title)
    return Scan(f"{title}\n{body}", words)


def _repeats(scan: Scan, secrets: set[str]) -> list[Span]:
    """A code is often given again for a phone to fill in: with no words around it, or in a link."""
    secrets = {_BETWEEN_GROUPS.sub("", secret) for secret in secrets}
    return [word.span() for word in _WORD.finditer(scan.plain) if word[0] in secrets]


def _without(scan: Scan, links: list[tuple[Span, list[Span]]]) -> Scan:
    """The text with its links blanked, since a page's number is no code."""
    if not links:
        return scan
    pieces, position = [], 0
    for (start, end), _ in links:
        pieces += [scan.plain[position:start], "://".ljust(end - start, "/")[: end - start]]
        position = end
    return Scan("".join(pieces) + scan.plain[position:], scan.words)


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
