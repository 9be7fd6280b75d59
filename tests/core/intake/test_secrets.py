"""Every secret here is invented."""

import json
import re
import unicodedata
from dataclasses import astuple
from pathlib import Path

import pytest

from omadigest.adapters.config import packaged
from omadigest.core import limits
from omadigest.core.intake.secrets import masking
from omadigest.core.intake.secrets.scan import Scan
from omadigest.core.intake.secrets.wording import Wording
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import Cue
from tests.core.intake.secret_samples import HARMLESS, SECRETS
from tests.support.reading import kdeconnect, popup, read, site

HERE = Path(__file__).parent


def mask(title, body):
    return masking.mask(title, body, packaged.secrets())


@pytest.mark.parametrize("marked", SECRETS)
def test_a_secret_is_masked(marked):
    secret = re.search("«(.*)»", marked)[1]
    assert secret not in mask("Acme", re.sub("[«»]", "", marked))[1]


@pytest.mark.parametrize("line", (HERE / "secrets_and_look_alikes.txt").read_text("utf-8").splitlines())
def test_in_any_language_a_secret_goes_and_other_numbers_stay(line):
    """What must stay is between ⟨ and ⟩. No group of a secret may."""
    line = line.replace("\\n", "\n")
    text = re.sub("[«»⟨⟩]", "", line)
    masked = mask("Acme", text)[1]
    groups = [
        group for secret in re.findall("«(.*?)»", line) for group in (secret, *re.split("[ -]", secret))
    ]
    assert [group for group in groups if text.count(group) == 1 and group in masked] == []
    assert [kept for kept in re.findall("⟨(.*?)⟩", line) if kept not in masked] == []


@pytest.mark.parametrize("line", (HERE / "login_texts.txt").read_text("utf-8").splitlines())
def test_a_login_code_goes_by_whichever_route_it_comes(line):
    line = line.replace("\\n", "\n")
    text = re.sub("[«»⟨⟩]", "", line)
    routes = [
        popup("Zorblax", "Notice", text),
        popup("Zorblax", text, "Tap to open"),
        popup("Slack", "Ana", text),
        kdeconnect("Messages", f"Acme: {text}"),
    ]
    for item in map(read, routes):
        stored = f"{item.title}\n{item.body}"
        assert [code for code in re.findall("«(.*?)»", line) if code in stored] == []
        assert [kept for kept in re.findall("⟨(.*?)⟩", line) if kept not in stored] == []


def test_the_quick_look_for_names_misses_none():
    words = packaged.secrets()
    samples = (HERE / "secrets_and_look_alikes.txt").read_text("utf-8")
    listed = [str(language).replace("~", "x") for language in packaged.document("secrets")["words"].values()]
    lower = Scan("\n".join([samples, *SECRETS, *listed]), words).lower
    names = {name[0] for pattern in (words.code, words.password_or_key) for name in pattern.finditer(lower)}
    alone = [name for name in names if words.code.search(name) or words.password_or_key.search(name)]
    assert len(alone) > 200
    assert [name for name in alone if not words.may_name_a_secret(name)] == []
    assert not words.may_name_a_secret("an important spinning monkey")


@pytest.mark.parametrize("secret", ["the password is plumtree", "your code is XKCDQ", "Türcode 4821"])
def test_a_secret_at_the_end_of_long_prose_is_masked(secret):
    prose = "We walked along the river. " * (limits.BODY_LENGTH // 28)
    assert mask("Acme", prose + secret)[1] == f"{prose}{secret.rpartition(' ')[0]} ••••"


def test_every_list_of_words_is_used_and_every_pattern_compiles():
    document, used = packaged.document("secrets"), set()

    class Watched(Wording):
        def source(self, name):
            used.add(name)
            return super().source(name)

    for name in vars(Wording):
        getattr(Watched(document), name)
    assert used == set(document["shapes"]).union(*document["words"].values())


def test_an_accent_may_come_as_a_character_of_its_own():
    assert "4821" not in mask("Acme", unicodedata.normalize("NFD", "Mã xác thực 4821"))[1]


@pytest.mark.parametrize(
    "text",
    [
        "can you check 482139?",
        "can you confirm 482139?",
        "could you look at 482139 when you have a minute",
        "the biggest one is 482139",
        "please verify 482139 before lunch",
        "482139 looks wrong to me",
        "@sam.lee #4821",
        "Kannst du dir 482139 ansehen",
    ],
)
def test_in_work_chat_a_number_with_no_wording_of_a_code_stays(text):
    assert read(popup("Slack", "Ana", text)).message == text


def test_no_labelled_secret_reaches_any_field():
    lines = (HERE.parents[2] / "fixtures/labelled/tuning-secrets.jsonl").read_bytes().splitlines()
    leaks = []
    for case in map(json.loads, lines):
        item = read(Notification(**{key: case[key] for key in ("app_name", "summary", "body", "hints")}))
        kept = str([value for value in astuple(item) if isinstance(value, str | tuple)])
        if Cue.SECRET not in item.cues or case["expect"]["secret_text"] in kept:
            leaks.append(case["id"])
    assert lines
    assert leaks == []


def test_a_code_is_masked_behind_any_number_of_other_candidates():
    filler = "order 1234, " * limits.CODE_CANDIDATES
    assert "482913" not in mask("Acme", f"{filler}your code is 482913")[1]


@pytest.mark.parametrize("text", HARMLESS + (HERE / "look_alikes.txt").read_text("utf-8").splitlines())
def test_other_numbers_and_words_stay(text):
    assert mask("Acme", text) == ("Acme", text)


@pytest.mark.parametrize(
    ("shown", "masked"),
    [
        (("Your verification code", "839201"), ("Your verification code", "••••")),
        (("839201", "is your sign-in code"), ("••••", "is your sign-in code")),
        (("Wi-Fi password", "sunflower"), ("Wi-Fi password", "••••")),
        (
            ("Bank", "OTP for 1499.00 on card ending 0042 is 640172"),
            ("Bank", "OTP for 1499.00 on card ending 0042 is ••••"),
        ),
        (("銀行", "認証コードは７３９１０４です"), ("銀行", "認証コードは••••です")),
        (("[acme] in #login-codes", "we have 48213 left"), ("[acme] in #login-codes", "we have 48213 left")),
    ],
)
def test_title_and_body_are_read_together(shown, masked):
    assert mask(*shown) == masked


@pytest.mark.parametrize(
    ("body", "masked"),
    [
        ("482913", "••••"),
        ("9034 opens the locker", "•••• opens the locker"),
        ("your train leaves at 1742", "your train leaves at 1742"),
        ("Bank: 4829 to approve the transfer", "Bank: •••• to approve the transfer"),
        ("Your parcel 48291377 is on its way", "Your parcel 48291377 is on its way"),
        ("call me on 555 0143", "call me on 555 0143"),
    ],
)
def test_a_text_message_needs_less_wording_and_keeps_its_sender(body, masked):
    item = read(kdeconnect("Messages", f"60001: {body}"))
    assert (item.author, item.message) == ("60001", masked)


def test_a_sign_in_link_behind_a_label_is_neither_link_nor_entity():
    item = read(site("mail.google.com", "Acme", '<a href="https://acme.example/m/9fK2mQ81xZ">Sign in</a>'))
    assert (item.body, item.link, item.entities) == ("Sign in (https://acme.example/••••)", "", ())
    assert Cue.SECRET in item.cues
