"""Links that let whoever has them in."""

import re
from collections.abc import Iterator

from omadigest.core.intake.secrets.scan import Scan, Span

# Any scheme, and none: a text message often leaves it out.
_LINK = re.compile(
    r"(?:://|(?<![\w.:@/-])(?=[a-z0-9-]++\.[a-z]))(?P<host>[\w.:@-]++)(?P<rest>[/?#][!#-;=?-~]*+)"
)
_SEGMENT = re.compile(r"[A-Za-z0-9_%+-]{6,}")
_READABLE = re.compile(r"[A-Za-z]?[a-z]{0,15}(?:[_+-](?:[A-Za-z][a-z]{0,15}+|v?\d{1,4}+))*+|[A-Z]+-\d+")
# Letters alone are no word if they cannot be pronounced, or follow a stub such as "/r/".
_NO_WORD = re.compile(r"[b-df-hj-np-tv-xz]{6}|^/[a-z]/[a-z]{6,}$")
# A browser never sends the fragment, so that is where a shared file's key goes.
_KEY_IN_FRAGMENT = re.compile(r"#(?=[\w-]{0,40}[A-Z][\w-]{0,40}[A-Z])(?=[\w-]{0,40}\d)([\w-]{20,})")


def find_links(scan: Scan) -> Iterator[tuple[Span, list[Span]]]:
    """Every link, with the secrets in it."""
    if "/" not in scan.plain:
        return
    invites: bool | None = None
    for link in _LINK.finditer(scan.lower):
        start = link.start("rest")
        end = start + len(link["rest"].rstrip(".,;:!?)]'"))
        secrets = [found.span(1) for found in scan.words.secret_parameter.finditer(scan.lower, start, end)]
        secrets += [found.span(1) for found in _KEY_IN_FRAGMENT.finditer(scan.plain, start, end)]
        if not scan.words.document_path.search(scan.lower, link.start(), end) and _has_opaque_part(
            scan, scan.plain[start:end]
        ):
            if invites is None:
                invites = invites_to_sign_in(scan)
            if invites or scan.words.sign_in_path.search(scan.lower, link.start(), end):
                secrets = [(start + 1, end)]
        yield (link.start(), end), secrets


def invites_to_sign_in(scan: Scan) -> bool:
    return scan.words.invitation.search(scan.lower) is not None


def _has_opaque_part(scan: Scan, path: str) -> bool:
    if _NO_WORD.search(path) or scan.words.token_path.search(path):
        return True
    return not all(map(_READABLE.fullmatch, _SEGMENT.findall(path)))
