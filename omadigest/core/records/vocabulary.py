"""The closed sets of words that records use."""

from enum import StrEnum


class Privacy(StrEnum):
    """Strictest first."""

    IGNORE = "ignore"
    COUNT = "count"
    LOCAL = "local"
    SHARE = "share"

    @property
    def keeps_text(self) -> bool:
        return self in (Privacy.LOCAL, Privacy.SHARE)


class Audience(StrEnum):
    """Who reads: the user and whatever runs on this machine, or a remote model or agent."""

    LOCAL = "local"
    REMOTE = "remote"


class Urgency(StrEnum):
    LOW = "low"
    NORMAL = "normal"
    CRITICAL = "critical"


class Intent(StrEnum):
    FAILURE = "failure"
    REVIEW = "review"
    DEADLINE = "deadline"
    MEETING = "meeting"
    ASSIGNMENT = "assignment"
    MENTION = "mention"
    REQUEST = "request"
    COMPLETION = "completion"
    SYSTEM = "system"
    UPDATE = "update"


READS_AS = {
    Intent.FAILURE: "a failure",
    Intent.REVIEW: "a request for review",
    Intent.DEADLINE: "a deadline",
    Intent.MEETING: "a meeting",
    Intent.ASSIGNMENT: "an assignment",
    Intent.MENTION: "a mention of you",
    Intent.REQUEST: "a question or request",
    Intent.COMPLETION: "something finished",
    Intent.SYSTEM: "a system notice",
    Intent.UPDATE: "an update",
}
ALERTABLE_INTENTS = frozenset({Intent.FAILURE, Intent.DEADLINE, Intent.MEETING})


class Source(StrEnum):
    NOTIFICATION = "notification"
    GITHUB = "github"
    CALENDAR = "calendar"
    SYSTEM = "system"
    PUSH = "push"
    MCP = "mcp"


class AppKind(StrEnum):
    CHAT = "chat"
    MESSENGER = "messenger"
    MAIL = "mail"
    CALENDAR = "calendar"
    TRACKER = "tracker"
    PAGING = "paging"
    DEVELOPER = "developer"
    TERMINAL = "terminal"
    AGENT = "agent"
    SYSTEM = "system"
    SCRIPT = "script"
    MEDIA = "media"
    SECURITY = "security"
    SITE = "site"
    PHONE = "phone"
    UNKNOWN = "unknown"


CHAT_KINDS = frozenset({AppKind.CHAT, AppKind.MESSENGER})
CORRESPONDENCE = CHAT_KINDS | {AppKind.MAIL}
RUN_PROGRAMS = frozenset({AppKind.TERMINAL, AppKind.SCRIPT, AppKind.DEVELOPER})


class Cue(StrEnum):
    """What an item's layout or wording shows, beside its intent."""

    DIRECT = "direct"  # a direct message, or it names the user
    BUSINESS = "business"  # a person writes to the user about work or plans, without plainly asking
    OTHERS = "others"  # it is addressed to someone else
    BROADCAST = "broadcast"  # it asks a whole room: "anyone around?"
    SOCIAL = "social"  # lunch, games and other small talk, even if put as a question
    AUTOMATED = "automated"  # a bot or a service wrote it
    MONITOR = "monitor"  # a pager or a monitoring service wrote it, by whichever route
    REMINDER = "reminder"  # a calendar's own reminder, not talk about an event
    CALL_LOG = "call-log"  # a chat app tells of a call that is over
    IMMINENT = "imminent"  # a meeting that is on now, though no time is given
    RECOVERED = "recovered"  # what was broken works again
    CLOSED = "closed"  # merged, closed, approved or finished
    APPROVED = "approved"  # someone said yes, so the user can go ahead
    WITHDRAWN = "withdrawn"  # "never mind", "no need", cancelled
    RECURRING = "recurring"  # "again", "still", "changed since"
    ATTENTION = "attention"  # a system notice that calls for action: low battery, full disk
    SUSPICIOUS = "suspicious"  # it reads like phishing, or gives orders to an assistant
    SECRET = "secret"  # a secret was masked in it


class Live(StrEnum):
    """Live interactions, which pass through a quiet mode."""

    CALL = "calls"
    CODE = "codes"
    PROMPT = "prompts"
    LEVEL = "levels"
    AGENT = "agents"
    FEEDBACK = "feedback"  # a key's answer that is no level: a layout, a screenshot
    ALARM = "alarms"
    POWER = "power"
    CRITICAL = "critical"  # of an app whose text is not kept, so that no alert can tell of it


class Mode(StrEnum):
    OBSERVE = "observe"
    FOCUS = "focus"
    BATCH = "batch"


class Trigger(StrEnum):
    """Why a review starts."""

    MANUAL = "manual"
    SCHEDULE = "schedule"
    RETURN = "return"
    EVENT = "event"
    WATCH = "watch"
    BATCH = "batch"
    SOURCE = "source"
    TELEMETRY = "telemetry"
    START = "start"
