"""What a notification thread says, as a finding."""

import re
from typing import NamedTuple

from pydantic import AwareDatetime, BaseModel

from omadigest.core.records.arrival import Report
from omadigest.core.records.finding import Finding
from omadigest.core.records.vocabulary import Source


class Reason(NamedTuple):
    switch: str
    category: str
    words: str = ""


# https://docs.github.com/en/rest/activity/notifications#about-notification-reasons
REASONS = {
    "review_requested": Reason("reviews", "review", "Review requested"),
    "approval_requested": Reason("reviews", "review", "Approval requested"),
    "mention": Reason("mentions", "mention", "You were mentioned"),
    "team_mention": Reason("mentions", "mention", "Your team was mentioned"),
    "assign": Reason("assignments", "assignment", "Assigned to you"),
    "ci_activity": Reason("ci", "update"),
    "security_alert": Reason("security", "failure", "Security alert"),
    "security_advisory_credit": Reason("security", "update", "Advisory credit"),
    "author": Reason("participating", "update", "New activity"),
    "comment": Reason("participating", "update", "New activity"),
    "manual": Reason("participating", "update", "New activity"),
    "state_change": Reason("participating", "update", "State changed"),
    "invitation": Reason("participating", "update", "Invitation"),
    "member_feature_requested": Reason("watching", "update", "Feature requested"),
    "subscribed": Reason("watching", "update", "New activity"),
}

_NUMBERED = re.compile(r"/(pulls|issues|discussions)/(\d+)$")
# A run has no address and no state of its own. Its title is all there is.
_RUN = re.compile(r"(.+?) workflow run(?:, Attempt #\d+)? (failed|succeeded|cancelled|skipped)\b.*? for (.+)")
_COMMIT = re.compile(r"/commits/([0-9a-f]+)$")
# For subjects whose address is missing, or is not that of a page.
_PAGES = {
    "CheckSuite": "/actions",
    "WorkflowRun": "/actions",
    "Discussion": "/discussions",
    "Release": "/releases",
    "RepositoryInvitation": "/invitations",
    "RepositoryDependabotAlertsThread": "/security/dependabot",
    "RepositoryVulnerabilityAlert": "/security/dependabot",
    "RepositoryAdvisory": "/security/advisories",
}
_RUN_CATEGORIES = {"failed": "failure", "succeeded": "recovered"}


class Subject(BaseModel):
    title: str
    url: str | None = None
    type: str = ""


class Repository(BaseModel):
    full_name: str


class Thread(BaseModel):
    id: str
    reason: str
    unread: bool = True
    updated_at: AwareDatetime
    subject: Subject
    repository: Repository

    @property
    def meaning(self) -> Reason:
        return REASONS.get(self.reason, REASONS["subscribed"])

    @property
    def has_state(self) -> bool:
        """A thread keeps its reason after the work is done. Only its subject tells whether it is."""
        numbered = _NUMBERED.search(self.subject.url or "")
        return numbered is not None and numbered[1] != "discussions" and self.meaning.switch != "watching"


class SubjectState(BaseModel):
    """Of an issue or a pull request."""

    state: str
    merged: bool = False
    requested_reviewers: list[object] | None = None
    requested_teams: list[object] | None = None


def finding(thread: Thread, state: SubjectState | None, site: str) -> Finding:
    repository, title, at = thread.repository.full_name, thread.subject.title, thread.updated_at.timestamp()
    _, category, words = _meaning(thread, state)
    place, topic = repository, f"{repository} {thread.id}"
    if numbered := _NUMBERED.search(thread.subject.url or ""):
        place = f"{repository}#{numbered[2]}"
    elif run := _RUN.match(title):
        category, topic = _RUN_CATEGORIES.get(run[2], category), f"{repository} {run[1]} {run[3]}"
    report = Report(
        source=Source.GITHUB,
        app=Source.GITHUB,
        title=f"{words}: {title}" if words else title,
        body=place,
        category=category,
        topic=topic,
        link=f"{site}/{repository}{_page(thread.subject)}",
        at=at,
    )
    return Finding(thing=f"{site} {thread.id}", level=at, report=report)


def _page(subject: Subject) -> str:
    """Its path within its repository."""
    if numbered := _NUMBERED.search(subject.url or ""):
        return f"/{numbered[1].replace('pulls', 'pull')}/{numbered[2]}"
    commit = _COMMIT.search(subject.url or "")
    return f"/commit/{commit[1]}" if commit else _PAGES.get(subject.type, "")


def _meaning(thread: Thread, state: SubjectState | None) -> Reason:
    meaning = thread.meaning
    if state is None or meaning.category == "mention":
        return meaning
    if state.state == "closed":
        return Reason(meaning.switch, "closed", "Merged" if state.merged else "Closed")
    if thread.reason == "review_requested" and state.requested_reviewers == [] and not state.requested_teams:
        return Reason(meaning.switch, "closed", "Reviewed")
    return meaning
