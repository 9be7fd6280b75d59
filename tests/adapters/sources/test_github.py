import gzip

import pytest

from omadigest.adapters.sources.github import token
from omadigest.adapters.sources.github.inbox import GitHubInbox, api_of
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.broker.feeds import FeedIntake
from omadigest.core.records.digest import EntryEvent
from omadigest.core.records.vocabulary import Source
from omadigest.core.settings.sources import GitHubSettings
from tests.support.sources import Follower, install_program
from tests.support.web import TOKEN, GitHub, Site, serving
from tests.support.world import World

NOW = 1_773_134_400


@pytest.fixture
def secrets(home, monkeypatch):
    """In place of the keyring, which has tests of its own and takes a while."""
    kept = {}

    async def get_secret(name):
        return kept.get(name)

    monkeypatch.setattr(token, "get_secret", get_secret)
    install_program(home, monkeypatch, "gh", "exit 1")
    return kept


@pytest.fixture
def github(secrets):
    with serving(GitHub()) as site:
        secrets[f"github:{site.url}"] = TOKEN
        yield site


def follow(site, **categories):
    return Follower(GitHubInbox(GitHubSettings(url=site.url, categories=categories)))


@pytest.mark.parametrize(
    ("written", "api"),
    [
        ("github.com", "https://api.github.com"),
        ("https://api.github.com/", "https://api.github.com"),
        ("https://acme.ghe.com", "https://api.acme.ghe.com"),
        ("https://Git.Acme.example:8443/api/v3", "https://git.acme.example:8443/api/v3"),
    ],
)
def test_a_site_names_its_api(written, api):
    assert api_of(GitHubSettings(url=written).url) == api


@pytest.mark.parametrize(
    "url", ["http://git.acme.example", "https://me:pw@git.acme.example", "", "a b", "x:y"]
)
def test_a_token_is_never_set_up_to_travel_in_the_clear(url):
    with pytest.raises(ValueError, match="url"):
        GitHubSettings(url=url)


async def test_reasons_become_categories(github):
    github.notify(12, "review_requested", "Retry webhooks", NOW - 60)
    github.notify(13, "mention", "Slow login", NOW - 50, kind="issues")
    github.notify(14, "assign", "Rotate keys", NOW - 40, kind="issues")
    github.notify(15, "ci_activity", "CI workflow run failed for main branch", NOW - 30, kind=None)
    github.notify(
        16, "ci_activity", "CI workflow run, Attempt #2 succeeded for main branch", NOW - 20, kind=None
    )
    github.notify(17, "subscribed", "Typo", NOW - 10)
    github.notify(18, "a_reason_of_the_future", "Other", NOW - 5)

    reports = await follow(github).news(NOW)

    assert [(report.category, report.body) for report in reports] == [
        ("review", "acme/api#12"),
        ("mention", "acme/api#13"),
        ("assignment", "acme/api#14"),
        ("failure", "acme/api"),
        ("recovered", "acme/api"),
    ]
    assert reports[0].link == f"{github.url}/acme/api/pull/12"
    assert reports[3].topic == reports[4].topic
    assert await follow(github, watching=True, reviews=False, ci=False, mentions=False).titles(NOW) == [
        "Assigned to you: Rotate keys",
        "New activity: Typo",
        "New activity: Other",
    ]


async def test_finished_work_is_not_asked_for_again(github):
    inbox, asked = follow(github), {"state": "open", "requested_reviewers": [{"login": "sam"}]}
    github.notify(12, "review_requested", "Retry webhooks", NOW - 60, **asked)
    assert await inbox.titles(NOW) == ["Review requested: Retry webhooks"]

    github.notify(12, "review_requested", "Retry webhooks", NOW + 9, state="open", requested_reviewers=[])
    assert await inbox.titles(NOW + 60) == ["Reviewed: Retry webhooks"]

    github.notify(12, "review_requested", "Retry webhooks", NOW + 70, state="closed", merged=True)
    assert await inbox.titles(NOW + 120) == ["Merged: Retry webhooks"]


@pytest.mark.parametrize(
    ("kind", "address", "page"),
    [
        ("CheckSuite", None, "/actions"),
        ("RepositoryInvitation", None, "/invitations"),
        ("Discussion", None, "/discussions"),
        ("Discussion", "discussions/7", "/discussions/7"),
        ("Commit", "commits/9fceb02", "/commit/9fceb02"),
        ("Release", "releases/88123", "/releases"),
        ("RepositoryDependabotAlertsThread", None, "/security/dependabot"),
        ("OfTheFuture", None, ""),
    ],
)
async def test_every_subject_has_a_link(github, kind, address, page):
    github.notify(1, "mention", "Look", NOW - 9, kind=None)
    github.threads[1]["subject"] |= {
        "type": kind,
        "url": address and f"{github.url}/repos/acme/api/{address}",
    }
    assert [report.link for report in await follow(github).news(NOW)] == [f"{github.url}/acme/api{page}"]


@pytest.mark.parametrize("days", [0, 4])
async def test_a_thread_read_on_github_closes_here_and_can_be_reopened(github, days):
    world, inbox = World(start=NOW), follow(github).feed
    intake = FeedIntake(world.broker, Source.GITHUB, inbox.name, is_agenda=False)

    async def poll():
        world.wait(limits.GITHUB_READ_POLL)
        reading = await inbox.read(world.now)
        intake.take(reading.findings, world.now, whole=reading.whole)
        intake.take_read(reading.read, world.now)
        return {entry.link.rpartition("/")[2] for entry in world.open}

    github.notify(11, "assign", "Read long ago", NOW - 70, kind="issues")
    github.notify(12, "review_requested", "Retry webhooks", NOW - 60)
    github.notify(13, "assign", "Rotate keys", NOW - 50, kind="issues")
    github.threads[11]["unread"] = False
    assert await poll() == {"12", "13"}

    world.wait(days * limits.DAY)
    github.threads[12]["unread"] = False
    assert await poll() == {"13"}
    (handled,) = world.broker.handled_entries(world.now)
    assert handled.closed_as is EntryEvent.READ_ELSEWHERE

    world.broker.reopen(handled.id, world.now)
    assert await poll() == {"12", "13"}


async def test_polls_are_conditional_and_as_slow_as_asked(github):
    github.notify(1, "mention", "First", NOW - 60, kind=None)
    github.interval = 300
    inbox = follow(github)
    assert len(await inbox.news(NOW)) == 1
    assert (inbox.reading.again_in, inbox.feed.not_before) == (300, NOW + 300)

    github.requests.clear()
    assert await inbox.news(NOW + 300) == []
    assert github.requests[0].headers["If-Modified-Since"] == "Tue, 10 Mar 2026 09:19:00 GMT"

    github.notify(2, "mention", "Second", NOW + 400, kind=None)
    assert await inbox.titles(NOW + 600) == ["You were mentioned: Second"]


async def test_pages_are_followed_up_to_a_bound(github):
    for number in range(260):
        github.notify(number, "mention", f"Issue {number}", NOW - 1000 + number, kind=None)
    inbox = follow(github)
    titles = await inbox.titles(NOW)
    assert (len(titles), titles[-1]) == (250, "You were mentioned: Issue 259")
    assert "newest 250" in inbox.reading.trouble


@pytest.mark.parametrize(
    ("status", "headers", "body", "wait"),
    [
        (403, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": NOW + 1800}, b"", 1800),
        (429, {"Retry-After": 120}, b"", 120),
        (403, {}, b'{"message": "You have exceeded a secondary rate limit"}', 60),
    ],
)
async def test_a_rate_limit_is_waited_out(github, status, headers, body, wait):
    github.answer = lambda _: (status, headers, body)
    inbox = follow(github)
    with pytest.raises(OmaDigestError, match="rate limit"):
        await inbox.news(NOW)
    assert inbox.feed.not_before == NOW + wait


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ((401, {}, b""), "refused the token"),
        ((403, {}, b""), "fine-grained"),
        ((502, {}, b""), "HTTP 502"),
        ((200, {}, b"<html>Sign in</html>"), "not a list"),
        ((200, {}, b"[" * 100_000), "not a list"),
        ((200, {"Content-Encoding": "gzip"}, b"rubbish"), "cannot be read"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 8 * limits.MIB)), "sent more than"),
        ((302, {"Location": "/api/v3/notifications"}, b""), "redirects"),
        (None, "did not answer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_answer_is_an_error(github, monkeypatch, answer, told):
    if answer is None:
        monkeypatch.setattr(limits, "HTTP_WAIT", 0.2)
    github.answer = lambda _: answer
    with pytest.raises(OmaDigestError, match=told):
        await follow(github).news(NOW)


async def test_one_unreadable_thread_hides_no_other(github):
    github.notify(1, "mention", "Good", NOW - 9, kind=None)
    github.notify(2, "mention", None, NOW - 8, kind=None)
    inbox = follow(github)
    assert await inbox.titles(NOW) == ["You were mentioned: Good"]
    assert inbox.reading.trouble == "1 notification could not be read."


async def test_the_token_goes_to_no_other_origin(github):
    with serving(Site()) as other:
        github.notify(12, "assign", "Rotate keys", NOW - 9)
        github.threads[12]["subject"]["url"] = f"{other.url}/repos/acme/api/pulls/12"
        assert await follow(github).titles(NOW) == ["Assigned to you: Rotate keys"]

        for answer in [
            (307, {"Location": other.url}, b""),
            (200, {"Link": f'<{other.url}>; rel="next"'}, []),
        ]:
            github.answer = lambda _, answer=answer: answer
            with pytest.raises(OmaDigestError, match="another site"):
                await follow(github).news(NOW)

        with pytest.raises(OmaDigestError, match="no token"):
            await follow(other).news(NOW)
        assert other.requests == []


async def test_gh_lends_its_token_for_that_host(github, secrets, home, monkeypatch):
    secrets.clear()
    host = github.url.removeprefix("http://")
    install_program(home, monkeypatch, "gh", f'[ "$*" = "auth token --hostname {host}" ] && echo {TOKEN}')
    github.notify(1, "mention", "Hello", NOW - 9, kind=None)
    assert len(await follow(github).news(NOW)) == 1
