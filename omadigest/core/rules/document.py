"""The shape of rules.toml: one [[rule]] table a rule, oldest first."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, fields, replace
from typing import Any

from omadigest.core import limits
from omadigest.core.documents import DocumentError, validated
from omadigest.core.ids import derive
from omadigest.core.records.base import record
from omadigest.core.records.rule import DEFAULT_PRIORITY, Match, Rule, RuleAction
from omadigest.core.rules.checks import checked
from omadigest.core.rules.description import default_name


@record
class RuleForm(Match):
    """A rule as a person writes it: flat, and with only the action required."""

    action: RuleAction
    id: str = ""
    name: str = ""
    priority: int = DEFAULT_PRIORITY
    template: str | None = None
    enabled: bool = True


@record
class _RulesFile:
    rule: tuple[RuleForm, ...] = ()


def parse_rules(document: Mapping[str, Any], app_id: Callable[[str], str]) -> tuple[Rule, ...]:
    if isinstance(document.get("rule"), Mapping):
        raise DocumentError(("rule",), "start each rule with [[rule]], in double brackets")
    forms = validated(_RulesFile, document).rule
    if len(forms) > limits.RULES:
        raise DocumentError(("rule", limits.RULES), f"there can be at most {limits.RULES} rules")
    rules: dict[str, Rule] = {}
    for index, form in enumerate(forms):
        try:
            rule = checked(_rule(form), app_id)
        except DocumentError as error:
            raise DocumentError(("rule", index, *error.path), str(error)) from None
        # A table that was copied by hand brings its id along, so a taken id is not an error.
        rule_id = rule.id or derive("rule", rule.action, asdict(rule.match))
        while rule_id in rules:
            rule_id = derive("rule", rule_id)
        rules[rule_id] = replace(rule, id=rule_id, name=rule.name or default_name(rule))
    return tuple(rules.values())


def rule_table(rule: Rule) -> dict[str, object]:
    """The rule's table in the file, without what is only a default."""
    table: dict[str, object] = {"id": rule.id, "name": rule.name, "action": str(rule.action)}
    if rule.template:
        table["template"] = rule.template
    table |= {key: [str(value) for value in values] for key, values in asdict(rule.match).items() if values}
    if rule.priority != DEFAULT_PRIORITY:
        table["priority"] = rule.priority
    if not rule.enabled:
        table["enabled"] = False
    return table


def _rule(form: RuleForm) -> Rule:
    return Rule(
        id=form.id,
        name=form.name,
        action=form.action,
        match=Match(**{field.name: getattr(form, field.name) for field in fields(Match)}),
        priority=form.priority,
        template=form.template,
        enabled=form.enabled,
    )
