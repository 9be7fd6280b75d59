"""Changing rules.toml so that every comment stays with its rule."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from omadigest.adapters.config.toml import edited, update_table
from omadigest.core.records.rule import Rule
from omadigest.core.rules.document import rule_table

# To tomlkit, the comment above a table is the end of the table before, so the text is cut up here instead.
_RULE_START = re.compile(r"(?:(?<=\n)(?:[ \t]*#.*\n)*|\A)[ \t]*\[\[[ \t]*rule[ \t]*\]\]")


def with_rules(text: str, known: Sequence[Rule], changed: Mapping[str, Rule | None]) -> str:
    """`known` are the rules that the text has now."""
    ids = [rule.id for rule in known]
    added = [rule for rule in changed.values() if rule and rule.id not in ids]
    starts = [found.start() for found in _RULE_START.finditer(text)]
    if len(starts) != len(ids) or (not ids and re.search(r"^\s*rule\s*=", text, re.MULTILINE)):
        return edited(text, partial(_change, ids=ids, changed=changed, added=added))
    head, *blocks = (text[start:end] for start, end in zip([0, *starts], [*starts, len(text)], strict=True))
    kept = [
        edited(block.rstrip() + "\n", partial(_change, ids=[rule_id], changed=changed))
        for rule_id, block in zip(ids, blocks, strict=True)
        if changed.get(rule_id, True)
    ]
    new = [edited("", partial(_change, ids=[], changed={}, added=[rule])) for rule in added]
    parts = [part.strip("\n") + "\n" for part in (head, *kept, *new) if part.strip()]
    return "\n".join(parts)


def _change(
    document: Any, ids: Sequence[str], changed: Mapping[str, Rule | None], added: Sequence[Rule] = ()
) -> None:
    for index in reversed(range(len(ids))):
        if rule := changed.get(ids[index]):
            update_table(document["rule"][index], rule_table(rule))
        elif ids[index] in changed:
            del document["rule"][index]
    for rule in added:
        if document.get("rule"):
            document["rule"].append(rule_table(rule))
        else:
            document["rule"] = [rule_table(rule)]
