"""Corrections and people, each with what it now affects."""

from collections import Counter, defaultdict

from omadigest.api.teaching import CorrectionList, CorrectionView, PersonList, PersonView
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.clock import iso
from omadigest.core.groups.quotes import quote
from omadigest.core.people.directory import person_id
from omadigest.core.records.item import Item
from omadigest.core.records.people import Correction, Tier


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
