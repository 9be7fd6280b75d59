"""The two lists that the user teaches with: corrections, and people."""

from omadigest.api.base import Call, Filled, shape


@shape
class CorrectionView:
    id: str
    at: str
    verdict: str
    app: str
    app_label: str
    author: str
    place: str
    quote: str
    items: list[str]
    affects: int
    """How many other retained items it now bears on."""
    examples: list[str]
    """The newest few of those."""


@shape
class Corrected:
    correction: CorrectionView
    note: str
    """Why it changed nothing for an entry, and what would. Empty if it took effect."""


@shape
class CorrectCall(Call[Corrected]):
    id: str
    """An entry's or an item's."""
    verdict: str
    also: list[str] | None = None
    """More ids, corrected in the same step."""


@shape
class CorrectionList:
    corrections: list[CorrectionView]


@shape
class CorrectionsCall(Call[CorrectionList]):
    pass


@shape
class DeleteCorrectionCall(Call[CorrectionList]):
    id: str | None = None
    all: bool = False


@shape
class PersonView:
    id: str
    name: str
    tier: str
    apps: list[str]
    messages: int
    known: bool
    automated: bool
    """A bot, or a sender of bulk mail."""
    first_at: str
    last_at: str
    affects: int
    """How many retained items are theirs."""


@shape
class PersonList:
    people: list[PersonView]


@shape
class PeopleCall(Call[PersonList]):
    pass


@shape
class SetPersonCall(Call[PersonList]):
    name: Filled
    """Or a person's id, for one app alone."""
    tier: str


@shape
class ForgetPersonCall(Call[PersonList]):
    name: Filled
