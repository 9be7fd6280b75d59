"""What the user is told on first going quiet."""

from omadigest.core.records.vocabulary import Live
from omadigest.core.settings.quiet import QuietSettings
from omadigest.core.wording import joined

_PASSING = {
    Live.CALL: "calls",
    Live.CODE: "login codes",
    Live.PROMPT: "sign-in prompts",
    Live.LEVEL: "volume",
    Live.ALARM: "alarms",
    Live.POWER: "a dying battery",
    Live.AGENT: "waiting coding agents",
}


def first_use(settings: QuietSettings) -> str:
    """It promises only what is switched on."""
    passing = [words for kind, words in _PASSING.items() if settings.passes(kind)]
    passing += ["what is critical", "people whose message cannot wait"]
    return (
        "Popups of every app are held, also of those that OmaDigest only counts or ignores, such as Signal. "
        f"These still reach you: {joined(passing, 'and')}. "
        "To always let an app or a person through, list them in Settings → Behavior → Quiet and alerts."
    )
