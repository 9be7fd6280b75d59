"""A rule, said in plain words."""

from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo

from omadigest.core import limits
from omadigest.core.records.rule import Match, Rule, RuleAction, Scope, Topic
from omadigest.core.records.vocabulary import Intent, Urgency
from omadigest.core.rules.apps import Apps
from omadigest.core.rules.entity_keys import entity_key
from omadigest.core.rules.periods import period_words
from omadigest.core.wording import joined, one_line

INTENT_NOUNS = {intent: f"{intent}s" for intent in Intent} | {Intent.SYSTEM: "system notices"}

_ACTIONS = {
    RuleAction.IGNORE: "Ignore {what}",
    RuleAction.HOLD: "Hold {what} until the next digest",
    RuleAction.DIGEST: "Put {what} in the {template} digest",
    RuleAction.NOTIFY: "Alert me about {what}",
    RuleAction.RAISE: "Raise {what}",
    RuleAction.SHOW: "Always let through {what}",
}
# A flag's words for yes, and for no.
FLAG_WORDS = {
    "direct": ("direct messages", "channel messages"),
    "bulk": ("newsletters", "non-promotional messages"),
    "bots": ("from bots", "from humans"),
    "mentions_me": ("that mention me", "that do not mention me"),
}
_MANY_APPS = 6


def describe(rule: Rule, apps: Apps | None = None, zone: tzinfo | None = None) -> str:
    """Without `apps`, an app goes by its id. Without a `zone`, the rule's end is left out."""
    template = (rule.template or "").replace("-", " ")
    words = _ACTIONS[rule.action].format(what=_scope(rule, apps), template=template)
    if rule.until is None or zone is None:
        return words
    end = datetime.fromtimestamp(rule.until, zone)
    return (
        f"{words.replace(' until the next digest', ' for the next digest')}, until {end.day} {end:%B %H:%M}"
    )


def default_name(rule: Rule, apps: Apps | None = None) -> str:
    return one_line(describe(rule, apps), limits.RULE_NAME_LENGTH)


def _scope(scope: Scope, apps: Apps | None) -> str:
    words = [", and ".join(match_words(match, apps) for match in scope.alternatives)]
    if scope.when:
        words.append(period_words(scope.when))
    if scope.unless:
        words.append("except " + " or ".join(match_words(match, apps) for match in scope.unless))
    return " ".join(words)


def match_words(match: Match, apps: Apps | None) -> str:
    return "everything" if match == Match() else " ".join(filter(None, _parts(match, apps)))


def _parts(match: Match, apps: Apps | None) -> Iterator[str]:
    flags = {
        name: words[not value]
        for name, words in FLAG_WORDS.items()
        if (value := getattr(match, name)) is not None
    }
    urgencies = (each if each is Urgency.CRITICAL else f"{each}-urgency" for each in match.urgencies)
    yield "non-critical" if set(match.urgencies) == {Urgency.LOW, Urgency.NORMAL} else _either(urgencies)
    left_out = [intent for intent in Intent if intent not in match.intents]
    all_but = 0 < len(left_out) < len(match.intents)
    nouns = INTENT_NOUNS if match.apps else INTENT_NOUNS | {Intent.UPDATE: "plain updates"}
    topics = match.topics
    if (match.intents, topics) == ((Intent.MEETING,), (Topic.REMINDERS,)):
        nouns, topics = {Intent.MEETING: "meeting reminders"}, ()
    named = _either(nouns[intent] for intent in (() if all_but else match.intents))
    yield " in ".join(filter(None, [named, flags.get("bulk"), flags.get("direct")])) or "notifications"
    yield flags.get("bots", "")
    yield _after("from", match.people)
    yield _after("from", map(apps.label if apps else str, match.services))
    yield _after("in", match.places)
    labels = apps.labels(match.apps) if apps else [*match.apps]
    if len(labels) > _MANY_APPS:
        labels[3:] = [f"{len(labels) - 3} other apps"]
    yield _after(
        "in" if match.people or match.services or match.places or "bots" in flags else "from", labels
    )
    yield _after("from", (f"the {source} source" for source in match.sources))
    yield _after("about", (topic.replace("-", " ") for topic in topics))
    yield _after("on", map(_short, match.entities))
    said = [_either(f"“{term}”" for term in match.terms), *(f"“{term}”" for term in match.all_terms)]
    yield _after("that say", filter(None, [" and ".join(filter(None, said))]))
    yield flags.get("mentions_me", "")
    yield _after("except", (INTENT_NOUNS[intent] for intent in left_out if all_but))


def _after(word: str, names: Iterable[str]) -> str:
    either = _either(names)
    return either and f"{word} {either}"


def _short(entity: str) -> str:
    """Without its scheme, where that is still the same key."""
    name = entity.partition(":")[2]
    return name if entity_key(name) == entity else entity


def _either(names: Iterable[str]) -> str:
    return joined(names, "or")
