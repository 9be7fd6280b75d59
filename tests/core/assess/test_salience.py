from dataclasses import replace

import pytest

from omadigest.core.groups.story import tell
from tests.support.reading import popup, read


def direct(text):
    return read(popup("Slack", "[acme] from Ana", text))


def in_a_room(text):
    return read(popup("Slack", "[acme] in #eng", f"Ana: {text}"))


@pytest.mark.parametrize(
    ("text", "alone", "among_others"),
    [
        ("can you send the plan?", True, False),
        ("@sam can you send the plan?", True, True),
        ("the api is down", True, True),
        ("approved acme/api#12", True, False),
        ("merged acme/api#12", False, False),
        ("pizza later?", False, False),
        ("never mind, found it", False, False),
    ],
)
def test_what_needs_the_user_depends_on_who_is_listening(text, alone, among_others):
    assert (direct(text).needs_user, in_a_room(text).needs_user) == (alone, among_others)


def test_an_approved_change_waits_until_it_is_merged():
    approved = direct("approved acme/api#12")
    merged = replace(direct("merged acme/api#12"), id="n2")
    assert tell([approved]).asks == (approved,)
    assert tell([approved, merged]).asks == ()


def test_an_item_never_answers_an_ask_of_another_subject():
    failed = replace(in_a_room("the api is down"), subject="one")
    fixed = replace(in_a_room("the api is back up"), id="n2", subject="one")
    assert tell([failed, fixed]).asks == ()
    apart = tell([failed, replace(fixed, subject="other")])
    assert (apart.asks, apart.resolved) == ((failed,), None)


def mail(sender, subject, preview):
    return read(popup("Thunderbird", "work received 1 new message", f"{subject} from {sender}\n{preview}"))


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("the ethics form is sitting with you", True),
        ("not sure the figure on slide 6 is right", True),
        ("your slot is tomorrow", True),
        ("mir fehlt noch deine Unterschrift", True),
        ("thanks for your slides", False),
        ("the new sign is a crime", False),
        ("I need a holiday", False),
    ],
)
def test_business_needs_the_user_only_when_said_to_them(text, needs):
    assert (direct(text).needs_user, in_a_room(text).needs_user) == (needs, False)


@pytest.mark.parametrize(
    ("sender", "subject", "preview", "needs"),
    [
        ("Ana Ruiz", "Re: packaging", "That is more than we had in mind.", True),
        ("Ana Ruiz", "Contract", "Clause 7 is the sticking point.", True),
        ("Ana Ruiz", "Re: packaging", "Perfect, thank you!", False),
        ("Ana Ruiz", "Re: [users] tabs", "We had this thread in 2009.", False),
        ("Ana Ruiz", "Automatic reply: plan", "Away until Monday. Please ring Bo.", False),
        ("Travel Office", "New policy", "It starts in May.", False),
        ("Ana at Helply", "Quick question", "Are you tired of backlogs?", False),
        ("FreeBooks", "Invoice 42 is overdue", "Brightside owes £1,800", True),
    ],
)
def test_which_mail_needs_the_user(sender, subject, preview, needs):
    assert mail(sender, subject, preview).needs_user == needs


@pytest.mark.parametrize(("text", "needs"), [("my build failed again", False), ("@sam got a minute?", True)])
def test_a_room_for_small_talk_needs_the_user_only_by_name(text, needs):
    assert read(popup("Slack", "[acme] in #random", f"Ana: {text}")).needs_user == needs
