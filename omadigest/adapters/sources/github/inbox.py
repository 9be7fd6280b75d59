"""Polling the unread threads, as often as GitHub allows, and learning which were read."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from pydantic import JsonValue, TypeAdapter, ValidationError

from omadigest.adapters.sources import web
from omadigest.adapters.sources.feed import Feed, FeedReading
from omadigest.adapters.sources.github.threads import SubjectState, Thread, finding
from omadigest.adapters.sources.github.token import REMEDY, find_token
from omadigest.api.errors import OmaDigestError
from omadigest.core import limits
from omadigest.core.clock import iso
from omadigest.core.records.base import Instant
from omadigest.core.records.finding import Finding
from omadigest.core.settings.sources import GitHubSettings
from omadigest.core.wording import counted

_PAGE = TypeAdapter(list[JsonValue])
_PER_PAGE = 50


def api_of(site: str) -> str:
    host = urlsplit(site).netloc
    return f"https://api.{host}" if host == "github.com" or host.endswith(".ghe.com") else f"{site}/api/v3"


class GitHubInbox(Feed):
    def __init__(self, settings: GitHubSettings) -> None:
        super().__init__(urlsplit(settings.url).netloc)
        self._site = settings.url
        self._api = api_of(settings.url)
        self._wanted = {name for name, is_on in settings.categories if is_on}
        self._token = ""
        self._unchanged_since: dict[str, str] = {}
        self._newest: Instant = 0
        self._reads_asked_at: Instant = 0
        self._interval: float = limits.GITHUB_POLL

    async def read(self, now: Instant) -> FeedReading:
        self._token = self._token or await find_token(self._site)
        first = await self._get(self._listing(now - limits.SOURCE_CATCH_UP), now, self._unchanged_since)
        if first.status == 304:
            # GitHub does not promise that reading a thread counts as a change.
            is_due = abs(now - self._reads_asked_at) >= limits.GITHUB_READ_POLL
            read = await self._already_read(now) if is_due else []
            return FeedReading(findings=(), read=read, whole=False, again_in=self._interval)
        threads, trouble = await self._pages(first, now)
        threads = [thread for thread in threads if thread.meaning.switch in self._wanted]
        states = await self._states(threads, now)
        read = await self._already_read(now)
        # Only now, so that a read that failed half way is made again in full.
        modified = first.headers.get("last-modified")
        self._unchanged_since = {"If-Modified-Since": modified} if modified else {}
        self._newest = max((thread.updated_at.timestamp() for thread in threads), default=self._newest)
        findings = [finding(thread, states.get(thread.id), self._site) for thread in reversed(threads)]
        return FeedReading(
            findings=findings, read=read, whole=False, trouble=trouble, again_in=self._interval
        )

    def _listing(self, since: Instant) -> str:
        return f"{self._api}/notifications?per_page={_PER_PAGE}&since={iso(since)}"

    async def _already_read(self, now: Instant) -> list[Finding]:
        """A listing of its own, so that read threads crowd out no unread one. It may fail unsaid."""
        if self.not_before > now + self._interval:
            return []
        self._reads_asked_at = now
        threads: list[Thread] = []
        with suppress(OmaDigestError):
            first = await self._get(f"{self._listing(now - limits.ITEM_AGE)}&all=true", now)
            threads, _ = await self._pages(first, now)
        read = (thread for thread in threads if not thread.unread and thread.meaning.switch in self._wanted)
        return [finding(thread, None, self._site) for thread in read]

    async def _pages(self, page: web.WebReply, now: Instant) -> tuple[list[Thread], str]:
        rows = _rows(page)
        for _ in range(limits.GITHUB_PAGES - 1):
            if page.next_page:
                page = await self._get(page.next_page, now)
                rows += _rows(page)
        most = limits.GITHUB_PAGES * _PER_PAGE
        threads = []
        for row in rows[:most]:
            with suppress(ValidationError):
                threads.append(Thread.model_validate(row))
        if page.next_page or len(rows) > most:
            return threads, f"Only the newest {most} unread notifications are read."
        unreadable = len(rows) - len(threads)
        return threads, f"{counted(unreadable, 'notification')} could not be read." if unreadable else ""

    async def _states(self, threads: Sequence[Thread], now: Instant) -> dict[str, SubjectState]:
        """As far as the token's scope and the time allow. A thread is told by its reason otherwise."""
        changed = [each for each in threads if each.has_state and each.updated_at.timestamp() >= self._newest]
        states = {}
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.HTTP_WAIT):
                for thread in changed[: limits.GITHUB_LOOKUPS]:
                    if self.not_before > now + self._interval:
                        break
                    with suppress(OmaDigestError, ValidationError):
                        answer = await self._get(thread.subject.url or "", now)
                        states[thread.id] = SubjectState.model_validate_json(answer.body)
        return states

    async def _get(self, url: str, now: Instant, condition: Mapping[str, str] | None = None) -> web.WebReply:
        headers = {"Accept": "application/vnd.github+json", "Authorization": f"Bearer {self._token}"}
        headers |= condition or {}
        answer = await web.get(url, headers, most=limits.GITHUB_PAGE_BYTES, only_at=self._api)
        self._interval = _seconds(answer.headers.get("x-poll-interval")) or self._interval
        pause = _pause(answer, now)
        self.not_before = max(self.not_before, now + self._interval, now + pause)
        if answer.status == 200 or (answer.status == 304 and condition):
            return answer
        if pause and answer.status in (403, 429):
            minutes = counted(-int(-pause // limits.MINUTE), "minute")
            raise OmaDigestError(f"GitHub's rate limit is reached. The next try is in {minutes}.")
        raise self._refusal(answer.status, is_listing=condition is not None)

    def _refusal(self, status: int, *, is_listing: bool) -> OmaDigestError:
        if status in (401, 403) and is_listing:
            self._token = ""
        if status == 401:
            return OmaDigestError(f"GitHub refused the token. {REMEDY}")
        if status == 403:
            scope = "It needs the notifications or repo scope, and fine-grained tokens do not work."
            return OmaDigestError(f"The token may not read notifications. {scope} {REMEDY}")
        return OmaDigestError(f"{self.name} answered with HTTP {status}.")


def _rows(page: web.WebReply) -> list[JsonValue]:
    try:
        return _PAGE.validate_json(page.body)
    except ValidationError:
        raise OmaDigestError("The answer is not a list of notifications. Check the address.") from None


def _seconds(header: str | None, since: Instant = 0) -> float:
    is_number = header and header.isdecimal() and len(header) < 12
    return min(max(int(header) - since, 0), limits.DAY) if header and is_number else 0


def _pause(answer: web.WebReply, now: Instant) -> float:
    """https://docs.github.com/en/rest/using-the-rest-api/best-practices-for-using-the-rest-api"""
    if retry_after := _seconds(answer.headers.get("retry-after")):
        return retry_after
    if answer.headers.get("x-ratelimit-remaining") == "0":
        return _seconds(answer.headers.get("x-ratelimit-reset"), since=now) or limits.MINUTE
    is_limited = answer.status == 429 or (answer.status == 403 and b"rate limit" in answer.body)
    return limits.MINUTE if is_limited else 0
