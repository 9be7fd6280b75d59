"""The shape of rules.toml: one [[rule]] table a rule, oldest first."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, fields, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Annotated, Any

from pydantic import BeforeValidator

from omadigest.core import limits
from omadigest.core.documents import DocumentError, validated
from omadigest.core.ids import derive
from omadigest.core.records.base import record
from omadigest.core.records.rule import DEFAULT_PRIORITY, Match, Period, Rule, RuleAction
from omadigest.core.rules.checks import checked
from omadigest.core.rules.description import default_name
from omadigest.core.rules.matching import given
from omadigest.core.rules.periods import DAY_STARTS
from omadigest.core.settings.days import Days

_FIRST_FIELDS = ("apps", "sources", "intents", "urgencies", "entities", "terms")


def _moment(value: object) -> datetime:
    """Pydantic would take a number, such as a year, for seconds since 1970."""
    for kind in (date, datetime):
        with suppress(ValueError):
            value = kind.fromisoformat(value) if isinstance(value, str) else value
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):
        return datetime.combine(value, time()) + timedelta(minutes=DAY_STARTS)
    raise ValueError("write a date like 2030-01-06, or with a time like 2030-01-06T18:00:00")


@record
class _PeriodForm(Period):
    days: Days = ()


@record
class RuleForm(Match):
    """A rule as a person writes it: flat, and with only the action required."""

    action: RuleAction
    id: str = ""
    name: str = ""
    priority: int = DEFAULT_PRIORITY
    template: str | None = None
    enabled: bool = True
    also: tuple[Match, ...] = ()
    unless: tuple[Match, ...] = ()
    when: _PeriodForm | None = None
    until: Annotated[datetime, BeforeValidator(_moment)] | None = None


@record
class _RulesFile:
    rule: tuple[RuleForm, ...] = ()


def parse_rules(
    document: Mapping[str, Any], app_id: Callable[[str], str], zone: tzinfo = UTC
) -> tuple[Rule, ...]:
    """`zone` is that of an end which names none."""
    if isinstance(document.get("rule"), Mapping):
        raise DocumentError(("rule",), "start each rule with [[rule]], in double brackets")
    forms = validated(_RulesFile, document).rule
    if len(forms) > limits.RULES:
        raise DocumentError(("rule", limits.RULES), f"there can be at most {limits.RULES} rules")
    rules: dict[str, Rule] = {}
    for index, form in enumerate(forms):
        try:
            rule = checked(_rule(form, zone), app_id)
        except DocumentError as error:
            raise DocumentError(("rule", index, *error.path), str(error)) from None
        # A table that was copied by hand brings its id along, so a taken id is not an error.
        rule_id = rule.id or derive("rule", rule.action, _identity(rule.match))
        while rule_id in rules:
            rule_id = derive("rule", rule_id)
        rules[rule_id] = replace(rule, id=rule_id, name=rule.name or default_name(rule))
    return tuple(rules.values())


def rule_table(rule: Rule) -> dict[str, object]:
    """The rule's table in the file, without what is only a default."""
    table: dict[str, object] = {"id": rule.id, "name": rule.name, "action": str(rule.action)}
    if rule.template:
        table["template"] = rule.template
    table |= _set_fields(rule.match)
    for key, matches in (("also", rule.also), ("unless", rule.unless)):
        if matches:
            table[key] = list(map(_set_fields, matches))
    if rule.when:
        table["when"] = {key: value for key, value in _set_fields(rule.when).items() if value}
    if rule.until is not None:
        table["until"] = datetime.fromtimestamp(rule.until, UTC)
    if rule.priority != DEFAULT_PRIORITY:
        table["priority"] = rule.priority
    if not rule.enabled:
        table["enabled"] = False
    return table


def _set_fields(part: Match | Period) -> dict[str, object]:
    return {
        key: list(map(str, value)) if isinstance(value, tuple) else value
        for key, value in asdict(part).items()
        if value not in (None, ())
    }


def _identity(match: Match) -> dict[str, object]:
    """A rule without an id keeps the one that it had when a match had only its first fields."""
    return {key: value for key, value in asdict(match).items() if key in _FIRST_FIELDS or key in given(match)}


def _rule(form: RuleForm, zone: tzinfo) -> Rule:
    return Rule(
        id=form.id,
        name=form.name,
        action=form.action,
        match=Match(**{field.name: getattr(form, field.name) for field in fields(Match)}),
        priority=form.priority,
        template=form.template,
        enabled=form.enabled,
        also=form.also,
        unless=form.unless,
        when=Period(**asdict(form.when)) if form.when else None,
        until=form.until.replace(tzinfo=form.until.tzinfo or zone).timestamp() if form.until else None,
    )
