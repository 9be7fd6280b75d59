"""Makes the one judgement of each item, and makes it anew when what it rests on has changed."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import filterfalse

from omadigest.core.assess import settling
from omadigest.core.assess.judgement import judge, raised
from omadigest.core.assess.learned import LearnedReader
from omadigest.core.inbox.inbox import Inbox
from omadigest.core.people.corrections import Corrections, Pull
from omadigest.core.people.directory import Directory
from omadigest.core.records.assessment import Assessment, Need, Writer
from omadigest.core.records.base import Instant
from omadigest.core.records.item import Item, Stage
from omadigest.core.records.people import Tier
from omadigest.core.records.rule import RuleAction
from omadigest.core.rules.rulebook import Rulebook

_NO_NEED, _PLAIN_NEED = -3.0, 2.0  # in log-odds


class Assessor:
    def __init__(
        self,
        inbox: Inbox,
        people: Directory,
        corrections: Corrections,
        reader: LearnedReader,
        rulebook: Rulebook,
        tally: Callable[[Item, Need], Item] = lambda item, _uncorrected: item,
    ) -> None:
        self._inbox = inbox
        self._people = people
        self._corrections = corrections
        self._reader = reader
        self._rulebook = rulebook
        self._tally = tally
        reader.start_over(inbox.items.values())

    def take(self, item: Item, now: Instant, *, is_new: bool) -> Item:
        """For one that has just been retained. It may turn out to belong in another group."""
        facts, guess = self._reader.read(item)
        if guess and item.stage is Stage.ENDED and settling.calls_off(item, self._inbox.group_of(item)):
            guess = replace(guess, need=min(guess.need, _NO_NEED))
        # A sum of money and a date make the patterns see an offer in a colleague's budget.
        is_no_offer = guess is not None and guess.need > _PLAIN_NEED and facts.writer is not Writer.BULK
        item = replace(item, facts=facts, guess=guess, promo=item.promo and not is_no_offer)
        if item.intent is not None:
            self._people.note(item)
        ruled = self._rulebook.applied(item, now, is_new=is_new)
        item = self._judged(ruled if ruled.standing is item.standing else self._inbox.update(ruled))
        if item.needs_user:
            self._reader.remember(item)
        if not item.conversation or item.entities or item.repeat_of or item.thing:
            return item
        followed = self._inbox.items.get(facts.follows)
        if followed and followed.conversation == item.conversation:
            return item if followed.group == item.group else self._inbox.place_again(item)
        if item.needs_user and self._has_other_asks(item):
            return self._inbox.place_again(replace(item, opens_matter=True))
        return item

    def _has_other_asks(self, item: Item) -> bool:
        around = (*self._inbox.before(item), *self._inbox.group_of(item))
        return any(each.needs_user for each in around if each.id != item.id)

    def repeated(self, item: Item) -> Item:
        return self._judged(item)

    def preview(self, item: Item) -> Assessment:
        """For one that is not retained. Nothing is learned from it."""
        facts, guess = self._reader.read(item)
        return self._judgement(replace(item, facts=facts, guess=guess))

    def judge_again(self, is_concerned: Callable[[Item], bool]) -> set[str]:
        """After a change of rules, corrections or tiers. Returns the items whose need or rank has changed."""
        changed = set()
        for item in list(filter(is_concerned, self._inbox.items.values())):
            old, new = item.assessment, self._judged(item).assessment
            # What a model raised never needed the user by its assessment.
            if (old.need, old.score) != (new.need, new.score) or (new.turned_down and not old.turned_down):
                changed.add(item.id)
        self._reader.start_over(self._inbox.items.values())
        return changed

    def read_again(self, items: Iterable[Item], reread: Callable[[Item], Item]) -> None:
        """After a change of the user's names or the weights. Each item keeps its group and its history."""
        self._reader.start_over()
        for old in items:
            item = reread(old)
            facts, guess = self._reader.read(item)
            if old.guess and guess:
                facts = replace(
                    facts,
                    author_days=old.facts.author_days,
                    follows=old.facts.follows,
                    matter=old.facts.matter,
                    pings=old.facts.pings,
                )
                guess = replace(guess, settles=old.guess.settles, settles_too=old.guess.settles_too)
            self._judged(replace(item, facts=facts, guess=guess))
        self._reader.start_over(self._inbox.items.values())

    def forget(self) -> None:
        """After an erasure, nothing may be said to follow, or to be settled by, what is gone."""
        items = self._inbox.items

        def is_gone(item_id: str) -> bool:
            return bool(item_id) and not (item_id in items and items[item_id].privacy.keeps_text)

        for item in list(items.values()):
            facts = replace(item.facts, follows="", matter="") if is_gone(item.facts.follows) else item.facts
            answered_by = "" if is_gone(item.answered_by) else item.answered_by
            guess = item.guess and replace(
                item.guess, settles_too=tuple(filterfalse(is_gone, item.guess.settles_too))
            )
            self._inbox.annotate(replace(item, facts=facts, guess=guess, answered_by=answered_by))

    def settled_by(self, item: Item) -> list[Item]:
        """Marks and returns the asks whose matter it ends, in whichever app they came."""
        if not (item.settles or item.stage is Stage.ENDED):
            return []
        asks = [ask for ask in self._reader.recent_asks() if ask.guess and not ask.answered_by]
        found = settling.by_its_words(item, asks) + settling.by_its_thing(
            item, self._inbox.group_of(item), asks
        )
        settled = {ask.id: ask for ask in found if ask.id != item.id}
        return [self._inbox.annotate(replace(ask, answered_by=item.id)) for ask in settled.values()]

    def _judgement(self, item: Item, pull: Pull | None = None) -> Assessment:
        if item.intent is None:
            return Assessment()
        if (rule := self._rulebook.rule_of(item)) and rule.action is RuleAction.RAISE:
            return raised(item, rule.name)
        person = self._people.author_of(item)
        return judge(item, person.tier if person else Tier.NORMAL, pull or self._corrections.pull_on(item))

    def _judged(self, item: Item) -> Item:
        assessment = self._judgement(item)
        uncorrected = self._judgement(item, Pull()) if assessment.corrections else assessment
        return self._inbox.annotate(self._tally(replace(item, assessment=assessment), uncorrected.need))
