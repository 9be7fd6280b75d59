"""One review's exchange with a model: what it is shown, and the answers to its recall calls."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.config import Config
from omadigest.core.groups.subjects import own_subject, subject_id
from omadigest.core.intake.privacy import PrivacyPolicy
from omadigest.core.llm import reasons
from omadigest.core.llm.cases import (
    Case,
    cases_of,
    local_time,
    permitted,
    permitted_templates,
    present,
)
from omadigest.core.llm.grounding.check import item_text, node_text
from omadigest.core.llm.schema import UnusableAnswerError, compact, size
from omadigest.core.llm.steps import ReadThread, RecallCall, Search, Zoom, step_schema
from omadigest.core.memory.evidence import before
from omadigest.core.memory.recall import Node, Recall
from omadigest.core.people.directory import Directory
from omadigest.core.question import Question, Task
from omadigest.core.records.base import Instant
from omadigest.core.records.episode import Episode, Span
from omadigest.core.records.proposal import Brief
from omadigest.core.records.vocabulary import Audience, Trigger

_EARLIER_EPISODES = 3


class Consultation:
    """The model knows things by short names of this review's own: g1 is a case, s1 a subject, m1 a memory."""

    def __init__(self, brief: Brief, config: Config, episodes: Iterable[Episode], people: Directory) -> None:
        self.settings = config.settings.model
        self._brief = brief
        # Today's episodes also hold the current items, which must not come back as their own past.
        current = {item.id: item for evidence in brief.evidence for item in evidence.items}
        past = (before(each, [current[key] for key in each.sources if key in current]) for each in episodes)
        self._recall = Recall(filter(None, past), config.privacy, self.settings.audience)
        self.cases: dict[str, Case] = {}
        self.nodes: dict[str, Node] = {}
        self._subjects: dict[str, str] = {}
        offered = brief.templates[:1] if brief.trigger is Trigger.EVENT else brief.templates
        self.templates = permitted_templates(offered, config)
        self._permitted = permitted(cases_of(brief), config.privacy, self.settings.audience)
        self._proposals = ["digest"] if brief.digest_only else ["digest", "hold", "alert"]
        self._room = self.settings.max_bytes
        self._turns = [compact(self._opening(config, people))]
        self._room = min(self.settings.max_bytes, limits.RECALL_BYTES)

    @property
    def question(self) -> Question:
        spans = [name for name, node in self.nodes.items() if isinstance(node, Span) and node.episodes > 1]
        actions = list(self._proposals)
        if self._recall.calls_left:
            actions += ["search_attention_memory", "read_attention_thread"]
            actions += ["zoom_attention_memory"] if spans else []
        schema = step_schema(
            actions=actions,
            groups=list(self.cases),
            templates=[template.id for template in self.templates],
            subjects=list(self._subjects),
            spans=spans,
            nodes=list(self.nodes),
        )
        return Question(task=Task.REVIEW, turns=tuple(self._turns), schema=schema)

    @property
    def why_empty(self) -> str:
        if self.settings.audience is Audience.REMOTE and not (self._permitted and self.templates):
            return reasons.NOTHING_SHARED
        has_text = any(case.readable for case in self._permitted)
        return reasons.NOTHING_FITS if has_text else reasons.NOTHING_TRUSTED

    def is_permitted(self, privacy: PrivacyPolicy) -> bool:
        """Whether the model may still see all that it has been shown, and all that it could recall."""
        origins = {item.origin for case in self.cases.values() for item in case.story.items}
        return privacy.allows(self.settings.audience, origins | self._recall.origins())

    def texts(self) -> Iterator[str]:
        """All that it has been shown of notifications."""
        yield from (item_text(item) for case in self.cases.values() for item in case.readable)
        yield from map(node_text, self.nodes.values())

    def _opening(self, config: Config, people: Directory) -> dict[str, object]:
        groups = self._groups(config, people)
        seen = compact(groups).casefold()
        leanings = self._recall.leanings()
        leans = {name: leanings.get(own_subject(case.story.lead)) for name, case in self.cases.items()}
        hints = [{"group": name, "lean": lean} for name, lean in leans.items() if lean][: limits.HINTS]
        return {
            "templates": [
                {
                    "id": template.id,
                    "instructions": template.instructions,
                    "sections": [section.title for section in template.sections],
                }
                for template in self.templates
            ],
            "now": local_time(self._brief.now, self._brief.zone),
            # Only names that it reads anyway.
            "reader": [
                name for name in config.names if re.search(rf"\b{re.escape(name.casefold())}\b", seen)
            ],
            "occasion": self._brief.trigger,
            "allowed": self._proposals,
            "recall_calls_left": self._recall.calls_left,
            "memory": self._show(self._recall.cover(self._brief.now)),
            "hints": hints,
            "groups": groups,
        }

    def _groups(self, config: Config, people: Directory) -> list[dict[str, object]]:
        """The weightiest cases that fit, each whole."""
        shown: dict[str, dict[str, object]] = {}
        groups_left, items_left = self.settings.max_groups, self.settings.max_items
        for case in self._permitted if self.templates else ():
            if len(case.evidence) > groups_left or not 0 < len(case.readable) <= items_left:
                continue
            name, subject = f"g{len(shown) + 1}", f"s{len(shown) + 1}"
            has_subject = bool(self._recall.calls_left) and len(shown) < limits.RECALL_SUBJECTS
            group: dict[str, object] = {"id": name, "subject": subject} if has_subject else {"id": name}
            group |= present(case, self._brief.now, config, people)
            if self._take_room(group):
                shown[name], self.cases[name] = group, case
                groups_left, items_left = groups_left - len(case.evidence), items_left - len(case.readable)
                if has_subject:
                    self._subjects[subject] = subject_id(own_subject(case.story.lead))
        for name, case in self.cases.items():
            earlier = list(filter(self._recall.permits, case.evidence[0].earlier))
            if recalled := self._show(earlier[-_EARLIER_EPISODES:]):
                shown[name]["earlier"] = recalled
        return list(shown.values())

    def _take_room(self, value: object) -> bool:
        fits = (needed := size(value)) <= self._room
        self._room -= needed if fits else 0
        return fits

    def _show(self, nodes: Iterable[Node]) -> list[dict[str, object]]:
        """As many as there is room for. Each can then be cited."""
        shown = []
        names = {node.id: name for name, node in self.nodes.items()}
        for node in nodes:
            name = names.get(node.id, f"m{len(self.nodes) + 1}")
            presented = {"id": name, **self._present(node)}
            if not self._take_room(presented):
                break
            self.nodes[name] = node
            shown.append(presented)
        return shown

    def _present(self, node: Node) -> dict[str, object]:
        zone = self._brief.zone
        if isinstance(node, Span):
            start, end = local_time(node.start, zone), local_time(node.end, zone)
            return {"from": start, "to": end, "episodes": node.episodes, "text": node.summary}
        told = {"at": local_time(node.at, zone), "kind": node.kind, "about": node.label, "text": node.summary}
        return told | ({"failures": node.failures} if node.failures else {})

    def answer(self, call: RecallCall) -> None:
        """Adds the call and what it found to the exchange."""
        if not self._recall.calls_left:
            raise UnusableAnswerError("It made a recall call when it had none left.")
        try:
            found = self._look_up(call)
        except BadInputError:
            raise UnusableAnswerError("It searched for nothing, or for too long a text.") from None
        result = {"found": self._show(found), "recall_calls_left": self._recall.calls_left}
        self._turns += [compact({"step": call.model_dump()}), compact(result)]

    def _look_up(self, call: RecallCall) -> Sequence[Node]:
        match call:
            case Search():
                since, until = self._instant(call.since, time.min), self._instant(call.until, time.max)
                return self._recall.search(call.words, since, until)
            case ReadThread() if call.subject in self._subjects:
                return self._recall.read_thread(self._subjects[call.subject])
            case Zoom() if isinstance(span := self.nodes.get(call.span), Span):
                return self._recall.zoom(span.id)
        raise UnusableAnswerError("It asked for a memory that it was not shown.")

    def _instant(self, day: str, at: time) -> Instant | None:
        with suppress(ValueError, OverflowError):
            return datetime.combine(date.fromisoformat(day), at, self._brief.zone).timestamp()
        return None
