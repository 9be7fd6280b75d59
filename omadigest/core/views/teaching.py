"""Corrections and people, each with what it now affects."""

from collections import Counter, defaultdict

from omadigest.api.teaching import Corrected, CorrectionList, CorrectionView, PersonList, PersonView
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import iso
from omadigest.core.groups.quotes import quote
from omadigest.core.people.directory import person_id
from omadigest.core.records.assessment import Need
from omadigest.core.records.item import Item
from omadigest.core.records.people import Correction, Tier, Verdict
from omadigest.core.records.rule import RuleAction


def corrected_view(broker: Broker, made: Correction) -> Corrected:
    view = next(each for each in corrections_view(broker).corrections if each.id == made.id)
    # The corrections of one step share its instant.
    step = [each for each in broker.corrections() if (each.at, each.verdict) == (made.at, made.verdict)]
    ids = {item_id for each in step for item_id in each.items}
    notes = (_outranked(broker, item, made.verdict) for item in broker.items() if item.id in ids)
    return Corrected(correction=view, note=next(filter(None, notes), ""))


def _outranked(broker: Broker, item: Item, verdict: Verdict) -> str:
    stays = verdict is Verdict.NOT_FOR_ME and item.needs_user
    if not (stays or (verdict is Verdict.CAN_WAIT and item.assessment.need is Need.ALERT)):
        return ""
    rule = next((each for each in broker.config.rules if each.id == item.rule), None)
    if rule and rule.action is RuleAction.RAISE:
        cause, way_out = f"your rule “{rule.name}” raises it", "change the rule"
    else:
        cause, way_out = f"{item.origin.label} marked it critical", "mute its kind with a rule"
    if stays:
        return f"It stays open: {cause}, which outranks a correction. Mark it Done, or {way_out}."
    return f"It stays urgent: {cause}, which outranks a correction. Snooze it, or {way_out}."


def corrections_view(broker: Broker) -> CorrectionList:
    """Newest first."""
    borne: defaultdict[str, list[Item]] = defaultdict(list)
    for item in broker.items():
        for correction_id in item.assessment.corrections:
            borne[correction_id].append(item)
    corrections = sorted(broker.corrections(), key=lambda each: each.at)[::-1]
    return CorrectionList(corrections=[_correction_view(each, borne[each.id]) for each in corrections])


def _correction_view(correction: Correction, borne: list[Item]) -> CorrectionView:
    others = [item for item in borne if item.id not in correction.items]
    return CorrectionView(
        id=correction.id,
        at=iso(correction.at),
        verdict=correction.verdict,
        app=correction.origin.app,
        app_label=correction.origin.label,
        author=correction.author,
        place=correction.place,
        quote=correction.quote,
        items=list(correction.items),
        affects=len(others),
        examples=[quote(item)[0] for item in others[::-1][: limits.EXAMPLES]],
    )


def people_view(broker: Broker) -> PersonList:
    """VIPs first, then whoever writes most."""
    retained = Counter(person_id(item.app, item.author) for item in broker.items() if item.author)
    people = sorted(broker.people(), key=lambda person: (person.tier is not Tier.VIP, -person.messages))
    return PersonList(
        people=[
            PersonView(
                id=person.id,
                name=person.name,
                tier=person.tier,
                apps=list(dict.fromkeys(origin.label for origin in person.origins)),
                messages=person.messages,
                known=person.is_known,
                automated=person.automated,
                first_at=iso(person.first_at),
                last_at=iso(person.last_at),
                affects=retained[person.id],
            )
            for person in people
        ]
    )
