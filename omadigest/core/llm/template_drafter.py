"""A model drafts a template from a wish, or from a suggestion's examples. It can do nothing else."""

from collections.abc import Sequence
from typing import Any, Literal

from omadigest.core import limits
from omadigest.core.llm.schema import TEXT, ModelReply, choice, compact, fields, list_of, read_answer
from omadigest.core.question import Question, Task
from omadigest.core.records.vocabulary import Intent
from omadigest.core.text.cleaning import visible

# A template that asks for nothing would fit every digest, so such a draft does not outrank General.
_PRIORITY = 45
_NEEDS_YOU = {"needs_you": True, "the_rest": False}


class _Section(ModelReply):
    title: str
    takes: Literal["needs_you", "the_rest", "both"] = "both"
    intents: tuple[Intent, ...] = ()


class _Drafted(ModelReply):
    name: str
    instructions: str = ""
    sections: tuple[_Section, ...]
    apps: tuple[str, ...] = ()
    intents: tuple[Intent, ...] = ()


def template_question(wish: str, examples: Sequence[tuple[str, str]]) -> Question:
    """Each example is an app's name and a title."""
    intents = list_of(choice(Intent))
    section = fields(title=TEXT, takes=choice([*_NEEDS_YOU, "both"]), intents=intents)
    return Question(
        task=Task.TEMPLATE,
        turns=(
            compact({"wish": wish, "examples": [{"app": app, "title": title} for app, title in examples]}),
        ),
        schema=fields(
            name=TEXT,
            instructions=TEXT,
            sections=list_of(section, limits.TEMPLATE_SECTIONS),
            apps=list_of(TEXT),
            intents=intents,
        ),
    )


def template_document(answer: str) -> dict[str, Any]:
    """As a template's file would have it. It still has to pass the checks on such a file."""
    drafted = read_answer(_Drafted, answer)
    return {
        "name": visible(drafted.name),
        "instructions": visible(drafted.instructions),
        "priority": _PRIORITY if drafted.apps or drafted.intents else 0,
        "when": {"apps": list(map(visible, drafted.apps)), "intents": drafted.intents},
        "sections": [
            {
                "title": visible(section.title),
                "needs_you": _NEEDS_YOU.get(section.takes),
                "intents": section.intents,
            }
            for section in drafted.sections
        ],
    }
