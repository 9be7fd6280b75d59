"""Keys for the things that a text names: pull requests, tickets, CVEs and links."""

import re
import unicodedata
from collections.abc import Iterator

from omadigest.core import limits
from omadigest.core.text.links import find_links, names_something, normalise

# `\b` would not do: CJK text runs up to a key without a space.
_START = r"(?<![A-Za-z0-9_./-])"
# A number that runs into an ellipsis may have lost digits.
_END = r"(?![A-Za-z0-9_]|…|\.\.\.|\.[0-9])"
_NAME = r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}+"
_NUMBER = r"([1-9][0-9]{0,8})"

_REPOSITORY = rf"(?P<path>{_NAME}/{_NAME})"
_PROJECT = rf"(?P<path>{_NAME}(?:/{_NAME}){{1,8}})"
_ITEM = rf"(?P<number>[1-9][0-9]{{0,8}}){_END}"
# A bare number could be a build's, so it needs one of these words to be read with a repository.
_CALLED = r"(?<![A-Za-z])(?i:pull request|issue|PR|discussion)(?: [a-z]{1,12}){0,2}:? "
_IN_WORDS = r"(?<![A-Za-z])(?i:pull[ -]request|issue|PR) (?i:(?:number|no\.|nr\.) )?"
_WITHIN = r"(?: [a-z]{1,12}){0,2} (?:in|on|of|dans|sur|en|de|no|em) "
_UNCUT = r"(?<!\.\.)(?![/…])"

_GITHUB = tuple(
    re.compile(form, re.MULTILINE)
    for form in (
        rf"{_START}{_REPOSITORY}(?: ?|:? {_CALLED})#{_ITEM}",
        rf"\[{_REPOSITORY}\][^\n]{{0,300}}?\((?:PR |Issue |Discussion )?#{_ITEM}\)(?![^\n]{{0,20}}\(PR )",
        rf"(?:\[|^(?=\S++$)){_REPOSITORY}(?:\][^\n]{{0,200}}?|\]?\n[^\n]{{0,80}}?){_CALLED}#{_ITEM}",
        rf"{_CALLED}#{_ITEM}(?: [a-z]{{1,12}}){{0,2}} (?:in|on) {_REPOSITORY}{_UNCUT}",
        rf"{_START}{_REPOSITORY}[:,]? {_IN_WORDS}{_ITEM}",
        rf"{_IN_WORDS}{_ITEM}{_WITHIN}{_REPOSITORY}{_UNCUT}",
        rf"^#{_ITEM} (?:[^\n]{{0,200}}+\n){{1,4}}?{_REPOSITORY}$",
    )
)
_GITLAB = tuple(
    re.compile(form)
    for form in (
        rf"{_START}{_PROJECT}(?: (?:MR )?)?!{_ITEM}",
        rf"{_START}{_PROJECT}[:,]? (?i:merge[ -]request|MR) !?{_ITEM}",
        rf"(?<![A-Za-z])(?i:merge[ -]request|MR) {_ITEM}{_WITHIN}{_PROJECT}{_UNCUT}",
        rf"{_START}{_PROJECT} \| [^\n]{{0,300}}?\(!{_ITEM}\)",
        rf"(?<!\w)!{_ITEM}(?: [a-z]{{1,12}}){{0,2}} (?:in|on) {_PROJECT}{_UNCUT}",
    )
)
_WITHOUT_SCHEME = re.compile(rf"{_START}(?:git(?:hub|lab)\.[a-z.]{{2,40}}|linear\.app)/[!-~…]++")
_CVE = re.compile(rf"(?<![A-Za-z0-9])CVE-([0-9]{{4}}-[0-9]{{4,7}}){_END}", re.IGNORECASE)
_TASK = re.compile(rf"(?<![A-Za-z0-9_.-])([A-Z][A-Z0-9]{{1,9}})-{_NUMBER}{_END}(?!-[0-9]|-[A-Z](?![a-z]))")

# An Enterprise server can have any name, and only GitHub spells "pull" so.
_GITHUB_LINK = re.compile(
    rf"://(?:[^/]++(?=/[^/]++/[^/]++/pull/)|api\.github\.com/repos|(?:www\.)?github\.[^/]++)/({_NAME}/{_NAME})"
    rf"/(?:pulls?|issues|discussions)/{_NUMBER}(?!\w)"
)
_GITLAB_LINK = re.compile(
    rf"://[^/]++/([\w./-]{{1,300}}?)(?:/-)?/(merge_requests|(?<=/-/)issues)/{_NUMBER}(?!\w)"
)
_TASK_LINK = re.compile(
    rf"(?:/browse/|/issues?/|[?&]selectedIssue=)([A-Z][A-Z0-9]{{1,9}})-{_NUMBER}(?!\w)", re.IGNORECASE
)

# Standards, algorithms and products are written as tickets are. A prefix that could also be a project's
# is listed with its numbers.
_NOT_A_PROJECT = re.compile(
    r"(?:AES|[AL]?GPL|ANSI|ASCII|BCP|BIP|BLAKE|BLOOM|BSD|COVID|CRC|CVE|CVSS|CWE|G?DDR\d?|DIN|ECMA|EIP|ERC|FIPS"
    r"|FY|GMT|GPT|[GR]TX|H[12]|HDMI|HMAC|HTTP|IEC|IEEE|IPV|ISBN|ISO|JEP|JIS|JSR|LATIN|LLAMA|MPEG|MPL|NIST"
    r"|PBKDF|PCIE|PEP|PKCS|PSR|Q[1-4]|RAID|RFC|RIPEMD|RJ|RSA|SARS|SHA[23]?|SSL|TCP|TIER|TLS|UCS|UDP|USB|UTC"
    r"|UTF|WCAG|WIFI|WINDOWS|WPA|X86)-\d+"
    r"|(?:CAT|EU|US|SOC|MD|MP|PCI|SEV|OAUTH)-\d|RS-(?:232|422|485)|CP-(?:437|125\d)"
    r"|TOP-(?:[35]|10|20|100)|(?:ARM|WIN)-(?:32|64)"
)
# Words that give a ticket-like label another meaning.
_NOT_A_TASK = re.compile(
    r"(?:\b(?:flights?|gate|seat|train|bus|room|platform|terminal|order|invoice|booking|coupon|voucher|promo"
    r"|code|model|plate|form|tracking|parcel|flug|zug|raum|rechnung|bestellung|vol|salle|commande|facture"
    r"|vuelo|voo|sala|pedido|factura|fatura)|航班|订单|注文|フライト)"
    r"(?:\s?(?:number|no\.|nr\.|nummer|is|ist|est|es|番号|号))*[\s:#]*$",
    re.IGNORECASE,
)
_LABEL_REACH = 30


def find_entities(text: str) -> tuple[str, ...]:
    """The keys in the order in which the text names them."""
    found: list[tuple[int, str]] = []
    prose = []
    end = 0
    for link in find_links(text):
        found += [(link.start, key) for key in _link_keys(link.address, whole=link.whole)]
        prose += [text[end : link.start], " " * len(link.address)]
        end = link.start + len(link.address)
    found += _prose_keys(_narrow("".join(prose) + text[end:]))
    return tuple(dict.fromkeys(key for _, key in sorted(found)))[: limits.ITEM_ENTITIES]


def _narrow(text: str) -> str:
    """Full-width letters and digits as ASCII, and typographic hyphens as plain ones."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).replace("\u2010", "-")


def _link_keys(address: str, *, whole: bool) -> list[str]:
    # The end of a link that was cut is unknown, so a number there does not count.
    known = address if whole else address.rstrip(".…") + "x"
    if found := _GITHUB_LINK.search(known):
        return [f"gh:{found[1].lower()}#{found[2]}"]
    if found := _GITLAB_LINK.search(known):
        return [f"gl:{found[1].lower()}{'#' if found[2] == 'issues' else '!'}{found[3]}"]
    if found := _CVE.search(known):
        return [f"cve:CVE-{found[1]}"]
    if found := _TASK_LINK.search(known):
        return [f"task:{found[1].upper()}-{found[2]}"]
    page = normalise(address)
    return [f"url:{page}"] if whole and names_something(page) else []


def _prose_keys(text: str) -> Iterator[tuple[int, str]]:
    if "/" in text:
        for link in _WITHOUT_SCHEME.finditer(text):
            keys = _link_keys(f"https://{link[0]}", whole=not link[0].endswith(("…", "...")))
            yield from ((link.start(), key) for key in keys if not key.startswith("url:"))
        for kind, sign, forms in (("gh", "#", _GITHUB), ("gl", "!", _GITLAB)):
            for m in (m for form in forms for m in form.finditer(text)):
                yield m.start(), f"{kind}:{m['path'].lower().rstrip('.')}{sign}{m['number']}"
    if "-" in text:
        yield from ((m.start(), f"cve:CVE-{m[1]}") for m in _CVE.finditer(text))
        yield from ((m.start(), f"task:{m[0]}") for m in _TASK.finditer(text) if _is_task(m))


def _is_task(key: re.Match[str]) -> bool:
    reach = max(0, key.start() - _LABEL_REACH)
    return not _NOT_A_PROJECT.fullmatch(key[0]) and not _NOT_A_TASK.search(key.string, reach, key.start())
