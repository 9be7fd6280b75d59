"""The shape of a template's file. Files, the editor and a model's draft all pass through here."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from omadigest.core import limits
from omadigest.core.documents import DocumentError, validated
from omadigest.core.intake.names import listed
from omadigest.core.records.base import record
from omadigest.core.records.template import Fit, Template, TemplateSection


@record
class _TemplateFile:
    name: str
    sections: tuple[TemplateSection, ...]
    instructions: str = ""
    priority: int = 0
    when: Fit = Fit()


def template_id(name: str) -> str:
    """An id that is also safe as a file's name. Empty if the name has no letter or digit."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[: limits.TEMPLATE_NAME_LENGTH].rstrip("-")


def parse_template(name: str, document: Mapping[str, Any], app_id: Callable[[str], str]) -> Template:
    """`name` is the file's name without its ending."""
    file = validated(_TemplateFile, document)
    _check(file)
    if not template_id(name):
        raise DocumentError(("name",), "a template's name needs a letter or a digit")
    return Template(
        id=template_id(name),
        name=" ".join(file.name.split()),
        sections=tuple(replace(section, title=" ".join(section.title.split())) for section in file.sections),
        instructions=file.instructions.strip(),
        priority=file.priority,
        when=replace(file.when, apps=tuple(app_id(app) for names in file.when.apps for app in listed(names))),
    )


def template_table(template: Template) -> dict[str, Any]:
    """The template's document, without what is only a default."""
    table: dict[str, Any] = {"name": template.name, "priority": template.priority}
    if template.instructions:
        table["instructions"] = template.instructions
    if when := _given(template.when, Fit()):
        table["when"] = when
    return table | {"sections": [_given(section, TemplateSection(title="")) for section in template.sections]}


def _given(value: Fit | TemplateSection, default: Fit | TemplateSection) -> dict[str, Any]:
    pairs = ((key, getattr(value, key)) for key in value.__dataclass_fields__)
    return {
        key: [str(each) for each in given] if isinstance(given, tuple) else given
        for key, given in pairs
        if given != getattr(default, key)
    }


def _check(file: _TemplateFile) -> None:
    longest = limits.TEMPLATE_NAME_LENGTH
    if not 0 < len(file.name.strip()) <= longest:
        raise DocumentError(("name",), f"a template's name must have 1 to {longest} characters")
    if len(file.instructions) > limits.INSTRUCTIONS_LENGTH:
        raise DocumentError(
            ("instructions",), f"the instructions can have at most {limits.INSTRUCTIONS_LENGTH:,} characters"
        )
    if not 0 <= file.priority <= limits.PRIORITY:
        raise DocumentError(("priority",), f"a priority must be from 0 to {limits.PRIORITY}")
    if not 0 < len(file.sections) <= limits.TEMPLATE_SECTIONS:
        raise DocumentError(("sections",), f"a template needs 1 to {limits.TEMPLATE_SECTIONS} sections")
    titles = [" ".join(section.title.casefold().split()) for section in file.sections]
    for index, title in enumerate(titles):
        if not 0 < len(title) <= longest:
            raise DocumentError(("sections", index), f"a section's title must have 1 to {longest} characters")
        if title in titles[:index]:
            raise DocumentError(
                ("sections", index), f'two sections are called "{file.sections[index].title}"'
            )
    if not 0 <= file.when.min_intent_share <= 1:
        raise DocumentError(("when", "min_intent_share"), "min_intent_share must be from 0 to 1; half is 0.5")
    if file.when.min_intent_share and not file.when.intents:
        raise DocumentError(("when", "min_intent_share"), "min_intent_share needs intents to count")
    for key in ("min_focus_minutes", "min_items"):
        if getattr(file.when, key) < 0:
            raise DocumentError(("when", key), f"{key} cannot be negative")
