"""What the first run asks and tries."""

from omadigest.api.base import Call, shape


@shape
class NameOffer:
    name: str
    mentions: int
    """How many retained messages call somebody that."""
    of_account: bool


@shape
class NameOffers:
    offers: list[NameOffer]


@shape
class NameOffersCall(Call[NameOffers]):
    pass


@shape
class LoginStart:
    on: bool
    notes: list[str]


@shape
class LoginStartCall(Call[LoginStart]):
    pass


@shape
class SetLoginStartCall(Call[LoginStart]):
    on: bool


@shape
class TriedNotification:
    entry: str | None
    """None if a rule or a privacy mode keeps it off the list."""


@shape
class TryNotificationCall(Call[TriedNotification]):
    pass
