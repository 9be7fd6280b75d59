"""The patterns that masking reads a text by: the lists of `secrets.toml`, each in its place in a sentence."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from omadigest.core.intake.secrets.word_lists import any_shape, any_word, traces

_LIST = re.compile(r"<<(\w+)>>")


class _Pattern:
    """Compiled when it is first used, since most texts need few. `<<name>>` stands for a list."""

    def __init__(self, template: str = "") -> None:
        self._template = template.replace("<<IS>>", r"(?:[=→]|:(?!//)|->|'s\b|<<is>>)")

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, wording: "Wording", _: type) -> re.Pattern[str]:
        template = self._template or f"<<{self._name}>>"
        pattern = re.compile(_LIST.sub(lambda name: wording.source(name[1]), template))
        vars(wording)[self._name] = pattern
        return pattern


class Wording:
    def __init__(self, document: Mapping[str, Any]) -> None:
        self._shapes: Mapping[str, str] = document["shapes"]
        self._languages: list[Mapping[str, str]] = list(document["words"].values())

    def source(self, name: str) -> str:
        if name in self._shapes:
            return any_shape(self._shapes[name])
        return any_word(language[name] for language in self._languages if name in language)

    def may_name_a_secret(self, lower: str) -> bool:
        """If not, neither `code` nor `password_or_key` is in the text. Those are slow to search."""
        return any(trace.search(f" {lower}") for trace in self._traces)

    @cached_property
    def _traces(self) -> list[re.Pattern[str]]:
        lists = [each.get(name, "") for each in self._languages for name in ("code", "password", "key")]
        return list(map(re.compile, traces(lists)))

    # Codes
    code = _Pattern()
    ambiguous_code = _Pattern()
    code_stem = _Pattern()
    other_code_before = _Pattern(r"<<other_code_before>>[ -]?\Z")
    other_code_after = _Pattern(r"[ -]?<<other_code_after>>")
    # Android fills in the code of a text with this mark.
    warning = _Pattern(r"<<warning>>|<#>")
    lock = _Pattern()
    sign_in = _Pattern()
    reader = _Pattern()
    yours = _Pattern(r"<<yours>>(?: [a-z-]+){0,3} \Z")
    enter_before = _Pattern(r"<<enter_before>>(?: <<filler>>)*[ :\"']*")
    enter_after = _Pattern(r"[\"')\] ]*<<enter_after>>")
    use_before = _Pattern(r"<<use_before>>(?: <<filler>>)*[ :\"']*")
    promotion = _Pattern(r"\d ?%|<<promotion>>")
    fault = _Pattern()
    label = _Pattern()
    label_before = _Pattern(
        r"<<label>>(?:[ .]{0,2}<<qualifier>>){0,4}[ .:(\"]{0,3}|#|\d\*+|(?<=[ x])\*(?=\d{4}(?![\d*]))"
        r"|№ ?|\(\d{3}\) |[a-z]{2}\d\d(?: \d{4}){3} "
    )
    numbered = _Pattern(r"(?:<<numbered>> | !)\Z")
    purpose = _Pattern(r"[\"')\] -]*<<purpose>> (?:[\w']+ ){0,3}<<sign_in>>")
    by_means_of = _Pattern(r"<<by_means_of>> \Z")
    said_to_be = _Pattern(r" ?<<is>>")
    slogan = _Pattern()
    price = _Pattern()
    offer = _Pattern()
    collection = _Pattern()
    time_or_place = _Pattern(r"<<time_or_place>> \Z")
    unit = _Pattern(r" ?(?:[€$£¥₽₹₺₴₪₩₫฿]|<<unit>>)")
    measure = _Pattern(r"\d+-?[a-z]{1,3}|\d+-[a-z]+|<<not_a_code>>")
    ticket = _Pattern(r"[A-Z][A-Z0-9]+-[1-9]\d*|<<advisory>>")
    stated_at_once = _Pattern(r" ?<<IS>>[ \n:\"'*`]{0,4}")
    stated = _Pattern(r"(?:[^\n.!?。]|\.(?=\w)){0,80}?(?:<<IS>>|\n)[ \n:,\"'(\[【*`#-]{0,5}")
    is_after = _Pattern(r"[\"' ]*<<is_after>>")
    rest_of_name = _Pattern(r"(?: <<sign_in>>){1,2} ")
    run_together = _Pattern(r"<<is>>(?!20\d\d\Z)\d{4,8}")
    code_named_after = _Pattern(r"[\"')\]*` ]{0,3}(?:<<IS>>|[(—-]|<<as>>)[^\n.!?。,]{0,50}")
    opens_a_clause = _Pattern(r"(?:<<IS>>|[\n,.!]|\A)[ \"'(\[<#>]*\Z")
    hand_over = _Pattern()
    to_check = _Pattern(r"<<to_check>> \Z")
    meeting = _Pattern(r"<<meeting>>|[?&]pwd=")

    # Passwords
    password_or_key = _Pattern(r"(?P<password><<password>>)|<<key>>")
    phrase = _Pattern()
    clear_key = _Pattern()
    short_password = _Pattern()
    qualified_key = _Pattern(r"<<key_qualifier>>[ -]?\Z|_\Z|<<network>>.*\Z")
    another_thing = _Pattern(r"[ _-]<<another_thing>>")
    of_something = _Pattern(r"[\"'* ]*(?:<<auxiliary>>'? ?|[^ -~].*|(?:<<of>>|<<network>>)[^,]*)?")
    changed = _Pattern()
    link = _Pattern(
        r"(?:(?P<states><<IS>>)|(?P<becomes><<becomes>>)|\n| [-/—] |(?<= )<<now>> )"
        r"(?:[ \n:]|<<adverb>> ){0,5}"
    )
    passive = _Pattern()
    sentence_end = _Pattern(r"[.!?。](?![\w\n]| ?<<continuation>>)|\n[^\n]{0,80}?[^\n:]\n")
    clause_end = _Pattern(r"[.,;)]?(?: ?(?:[\n(]|[^\0-\u2e7f])| ?\Z)|[.,;] | <<after_value>>")
    password_named_after = _Pattern(
        r"(?:[\"`]([^\"`\n]{1,100})[\"`]|(?<!\S)(\S{4,100})) <<as>>(?: <<article>>(?: [\w-]+)?)? \Z"
    )
    polite_ending = _Pattern()
    referred_to = _Pattern(r"<<reference>> \Z")
    account = _Pattern()
    after_an_account = _Pattern(
        r"(?:(?:<<account>>|@[a-z.-]{3,60}) / |<<account>>:(?=[a-zA-Z]{1,30}\d))"
        r"([\w!#$%&*-]{5,60})(?![\w/@]|\.\w)"
    )
    prose = _Pattern()
    verb = _Pattern()
    adverb_ending = _Pattern()
    not_a_password = _Pattern()
    reply = _Pattern()
    lead_in = _Pattern()
    left_open = _Pattern(r"(?:<<IS>>|[👇⬇↓])\W{0,6}\Z")

    # Keys and links
    issued_key = _Pattern(
        r"(?=[A-Za-z0-9-][!-~]{5})(?<![A-Za-z0-9_-])(?:<<key_prefix>>[A-Za-z0-9_.+/=-]{3,}[A-Za-z0-9_=]|<<whole_key>>)"
    )
    command = _Pattern()
    command_stem = _Pattern()
    hash_mark = _Pattern()
    address_label = _Pattern()
    secret_parameter = _Pattern(r"[?&#;]_?<<secret_parameter>>=([^&#]+)")
    sign_in_path = _Pattern()
    token_path = _Pattern(r"<<token_path>>[a-z-]*/[\w-]{8}")
    document_path = _Pattern()
    invitation = _Pattern()
