"""A secret in a message of its own, after one that announces it. Every secret here is invented."""

from dataclasses import replace

import pytest

from omadigest.core.limits import LEAD_IN_AGE, LEAD_INS
from omadigest.core.replay.explain import explain
from tests.support.reading import popup
from tests.support.world import World, packaged_config

LEAD_IN = "here is the password:"


def messages(*texts):
    sent = [replace(popup("Slack", "Ana", text), id=str(number)) for number, text in enumerate(texts)]
    return [item.message for item in explain(sent, packaged_config())]


@pytest.mark.parametrize(
    ("lead_in", "secret"),
    [
        (LEAD_IN, "Plum9tree!"),
        (LEAD_IN, "plumtree"),
        (LEAD_IN, "correct horse battery staple"),
        (LEAD_IN, "plum tree river stone"),
        (LEAD_IN, "`pl@m.tree`"),
        ("the wifi password is", "sunflower"),
        ("I'll send the password in the next message", "heron-lake"),
        ("password for staging 👇", "heron"),
        ("pw:", "darling"),
        ("PIN:", "4821"),
        ("here's the door code", "0451"),
        ("your code is:", "K7 P2 X9"),
        ("API key incoming", "f9a0c1d2e3b4a5f6"),
        ("token:", "qwkzjhdlpmvnrtsxcb"),
        ("Hier ist das Passwort:", "Sonnenblume"),
        ("voici le mot de passe :", "tournesol"),
        ("te paso la contraseña", "girasol22"),
        ("segue a senha", "abacaxi"),
        ("ecco la password", "girasole"),
        ("вот пароль:", "слива"),
        ("ось код", "4821"),
        ("hasło:", "sliwka"),
        ("şifre şu:", "erik1907"),
        ("رمز عبور:", "aloo1402"),
        ("הנה הסיסמה", "shezif"),
        ("密码如下", "李子树下"),
        ("パスワードは", "sakura"),
        ("비밀번호 보낼게요", "jadu1234"),
        ("รหัสผ่านคือ", "mamuang"),
        ("mật khẩu đây", "caymanh"),
        ("the password is in my next message, delete it after", "plumtree"),
        ("ok the new password is as follows", "plumtree"),
        ("Here is the password. Don't share it", "Plum.Tree"),
        ("ok so this is the admin password", "plumtree"),
    ],
)
def test_the_message_after_a_lead_in_is_masked(lead_in, secret):
    assert messages(lead_in, secret)[1] == "••••"


@pytest.mark.parametrize(
    ("before", "reply"),
    [
        (LEAD_IN, "one sec"),
        (LEAD_IN, "oops"),
        (LEAD_IN, "actually I need to reset it first"),
        (LEAD_IN, "did that work?"),
        (LEAD_IN, "👍"),
        (LEAD_IN, "https://vault.example/items"),
        (LEAD_IN, "meeting moved to 1400"),
        (LEAD_IN, "deploy finished"),
        (LEAD_IN, "Thanks!"),
        (LEAD_IN, "standup starts soon"),
        ("вот пароль:", "сейчас найду"),
        ("вот пароль:", "завтра созвонимся утром"),
        ("密码如下", "稍等一下"),
        ("Hier ist das Passwort:", "Moment bitte"),
        ("here is the code:", "print(total)"),
        ("here is the code:", "def main():"),
        ("here is the code:", "refactored"),
        ("here is the key point:", "latency"),
        ("here is the key:", "PAY-311"),
        ("what is the password?", "anyone"),
        ("I forgot my password", "annoying"),
        ("here is the password policy:", "sixteen"),
        ("the password is plumtree", "Friday"),
        ("here is the error code:", "5003"),
        ("here is the order number:", "48213"),
        ("code review", "4821"),
    ],
)
def test_an_ordinary_reply_stays(before, reply):
    assert messages(before, reply)[1] == reply


def test_a_reply_in_between_leaves_the_lead_in_open_and_the_secret_closes_it():
    said = messages(LEAD_IN, "one sec", "plumtree", "pizza", "sorry, it's Plum9tree", "plumtree")
    assert said[1:] == ["one sec", "••••", "pizza", "sorry, it's ••••", "••••"]


def test_only_its_author_answers_a_lead_in_and_only_for_a_while():
    world = World()
    world.say("#ops", "Ana", LEAD_IN)
    world.say("#ops", "Ben", "pizza")
    world.dm("Ana", "plumtree")
    world.dm("Cy", LEAD_IN)
    world.wait(LEAD_IN_AGE + 1)
    world.dm("Cy", "sushi")
    stored = world.everything_stored()
    assert ("pizza" in stored, "plumtree" in stored, "sushi" in stored) == (True, False, True)


def test_a_lead_in_outlasts_a_restart():
    world = World()
    world.dm("Ana", LEAD_IN)
    world.restart(after=5)
    world.dm("Ana", "plumtree")
    assert "plumtree" not in world.everything_stored()


def test_only_the_latest_lead_ins_are_remembered():
    world = World()
    for number in range(LEAD_INS + 1):
        world.dm(f"Ana {number}", LEAD_IN)
    world.dm("Ana 0", "pizza")
    world.dm("Ana 1", "plumtree")
    stored = world.everything_stored()
    assert ("pizza" in stored, "plumtree" in stored) == (True, False)
