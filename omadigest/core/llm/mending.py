"""Makes a true and complete proposal of a model's answer. The broker then checks it like any other."""

from collections.abc import Sequence
from dataclasses import replace

from omadigest.core import limits
from omadigest.core.groups.bundles import Bundle, draft
from omadigest.core.llm.asks import with_asks
from omadigest.core.llm.cases import Case, cases_of
from omadigest.core.llm.consultation import Consultation
from omadigest.core.llm.grounding.check import Grounding
from omadigest.core.llm.protocol import Judge
from omadigest.core.llm.schema import UnusableAnswerError
from omadigest.core.llm.steps import HOLD_REASONS, AlertStep, DigestStep, HoldStep, ProposalStep, ToldEntry
from omadigest.core.memory.recall import Node
from omadigest.core.records.proposal import (
    AlertProposal,
    Brief,
    DigestProposal,
    DraftEntry,
    Evidence,
    HoldProposal,
    Proposal,
)
from omadigest.core.records.template import Template
from omadigest.core.records.vocabulary import Intent
from omadigest.core.templates.sections import section_for
from omadigest.core.text.cleaning import visible
from omadigest.core.text.languages import Languages


class Mending:
    def __init__(
        self, consultation: Consultation, brief: Brief, builtin: Judge, languages: Languages
    ) -> None:
        """`brief` is the evidence as it is now, which may no longer be what the model saw."""
        self._consultation = consultation
        self._brief = brief
        self._builtin = builtin
        self._grounding = Grounding(consultation.texts(), languages, brief.now, brief.zone)
        self._current = {case.content: case for case in cases_of(brief)}
        self._cited: set[str] = set()
        self.made: list[str] = []
        """What was corrected, in words that quote nothing."""

    def proposal(self, step: ProposalStep) -> Proposal:
        """Raises `UnusableAnswerError` for an answer that cannot be mended."""
        if isinstance(step, DigestStep):
            return self._digest(step)
        cases = self._cite(step.groups)
        if cases is None:
            raise UnusableAnswerError("What it cited changed while it was working.")
        return self._hold(step, cases) if isinstance(step, HoldStep) else self._alert(step, cases)

    def _cite(self, names: Sequence[str]) -> list[Case] | None:
        """Weightiest first. None if one of them has changed since the model saw it."""
        shown = self._consultation.cases
        if not names:
            raise UnusableAnswerError("It cited no current item.")
        if not shown.keys() >= set(names):
            raise UnusableAnswerError("It cited an unknown source.")
        if len(set(names)) < len(names) or not self._cited.isdisjoint(names):
            raise UnusableAnswerError("It cited a source twice, or split a group.")
        self._cited.update(names)
        contents = [case.content for name, case in shown.items() if name in names]
        is_current = all(content in self._current for content in contents)
        return [self._current[content] for content in contents] if is_current else None

    def _wording(
        self,
        step: ToldEntry | AlertStep,
        cases: Sequence[Case],
        recalled: Sequence[Node] = (),
        *,
        needs_you: bool,
    ) -> tuple[str, str] | None:
        headline, detail = " ".join(visible(step.headline).split()), visible(step.detail)
        if not headline:
            raise UnusableAnswerError("It wrote an empty headline.")
        if len(step.headline) > limits.HEADLINE_LENGTH or len(step.detail) > limits.DETAIL_LENGTH:
            raise UnusableAnswerError(
                f"It wrote a headline over {limits.HEADLINE_LENGTH} "
                f"or a detail over {limits.DETAIL_LENGTH} characters."
            )
        stories = [case.story for case in cases]
        if flaw := self._grounding.flaw(headline, detail, stories, recalled):
            self.made.append(f"replaced an entry with {flaw}")
            return None
        if not needs_you:
            return headline, detail
        quoting = with_asks(headline, detail, stories, self._brief.now, self._brief.zone)
        if quoting is None:
            self.made.append("replaced an entry with more asks than it can quote")
            return None
        return headline, quoting

    def _hold(self, step: HoldStep, cases: Sequence[Case]) -> HoldProposal:
        if step.reason not in HOLD_REASONS:
            raise UnusableAnswerError("It gave a reason to hold that is not one of those allowed.")
        wake_at = self._brief.now + step.minutes * limits.MINUTE
        return HoldProposal(sources=_sources(cases), wake_at=wake_at, reason=HOLD_REASONS[step.reason])

    def _alert(self, step: AlertStep, cases: Sequence[Case]) -> AlertProposal:
        if not all(case.story.needs_you(self._brief.now) for case in cases):
            raise UnusableAnswerError("It proposed an alert about something that does not need you.")
        if any(ask.assessment.can_wait for case in cases for ask in case.story.asks):
            raise UnusableAnswerError("It proposed an alert about something that you said can wait.")
        if wording := self._wording(step, cases, needs_you=True):
            return AlertProposal(
                headline=wording[0], detail=wording[1], sources=_sources(cases), by_model=True
            )
        plain = draft(Bundle(stories=[cases[0].story]), self._brief.now, self._brief.zone)
        return AlertProposal(headline=plain.headline, detail=plain.detail, sources=plain.sources)

    def _digest(self, step: DigestStep) -> DigestProposal:
        template = next((each for each in self._consultation.templates if each.id == step.template), None)
        if template is None:
            raise UnusableAnswerError("It chose a template that is not available.")
        entries = [entry for told in step.entries if (entry := self._entry(told, template))]
        entries += self._fill_in(template, {source for entry in entries for source in entry.sources})
        weights = {source: case.story.weight for case in self._current.values() for source in case.sources}
        entries.sort(key=lambda entry: (not entry.needs_you, -weights[entry.sources[0]]))
        return DigestProposal(template=template.id, entries=tuple(entries))

    def _entry(self, told: ToldEntry, template: Template) -> DraftEntry | None:
        cases, nodes = self._cite(told.groups), self._consultation.nodes
        if not nodes.keys() >= set(told.memory):
            raise UnusableAnswerError("It cited a memory that it was not shown.")
        if cases is None:
            self.made.append("replaced an entry whose evidence changed meanwhile")
            return None
        recalled = [nodes[name] for name in dict.fromkeys(told.memory)]
        needs_you = self._needs_you(told, cases)
        if needs_you and any(map(self._is_turned_down, cases)):
            self.made.append("replaced an entry that joined a need to what you had turned down")
            return None
        wording = self._wording(told, cases, recalled, needs_you=needs_you)
        if wording is None:
            return None
        intent = cases[0].story.lead.intent or Intent.UPDATE
        return DraftEntry(
            section=_section(template, told.section, intent, needs_you),
            headline=wording[0],
            detail=wording[1],
            intent=intent,
            needs_you=needs_you,
            sources=_sources(cases),
            recalled=tuple(node.id for node in recalled),
            by_model=True,
        )

    def _needs_you(self, told: ToldEntry, cases: Sequence[Case]) -> bool:
        """A model may notice a need that the patterns missed, but not deny one or reopen a settled one."""
        if any(case.story.needs_you(self._brief.now) for case in cases):
            if not told.needs_you:
                self.made.append("kept open what it had played down")
            return True
        if told.needs_you and any(map(self._is_turned_down, cases)):
            self.made.append("left closed what you had turned down")
            return False
        if told.needs_you and all(case.story.resolved or case.story.asks for case in cases):
            self.made.append("closed what does not need you now")
            return False
        return told.needs_you

    def _is_turned_down(self, case: Case) -> bool:
        story = case.story
        return not story.needs_you(self._brief.now) and any(
            item.assessment.turned_down for item in story.items
        )

    def _fill_in(self, template: Template, told: set[str]) -> list[DraftEntry]:
        """The built-in judge takes all but what the model saw, passed over, and could pass over."""
        passed = {case.content for name, case in self._consultation.cases.items() if name not in self._cited}
        left: list[Evidence] = []
        for content, case in self._current.items():
            is_owed = case.wanted or case.story.is_personal or case.story.needs_you(self._brief.now)
            if content in passed and is_owed:
                self.made.append("added what it had left out")
            if case.sources[0] not in told and (is_owed or content not in passed):
                left += case.evidence
        proposal = self._builtin(replace(self._brief, evidence=tuple(left), templates=(template,)))
        return list(proposal.entries) if isinstance(proposal, DigestProposal) else []


def _sources(cases: Sequence[Case]) -> tuple[str, ...]:
    return tuple(source for case in cases for source in case.sources)


def _section(template: Template, chosen: str, intent: Intent, needs_you: bool) -> str:
    """The model's choice, if that section takes such an entry and does not bury a need."""
    usual = section_for(template, intent=intent, needs_you=needs_you, recalled=False)
    for section in template.sections:
        if section.title == chosen and section.takes(intent, needs_you):
            return chosen
        if section.title == usual and needs_you:
            break
    return usual
