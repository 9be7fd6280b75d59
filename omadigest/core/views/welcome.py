"""The names that the user may want to answer to."""

from collections.abc import Sequence

from omadigest.api.welcome import NameOffer, NameOffers
from omadigest.core import limits
from omadigest.core.broker.broker import Broker
from omadigest.core.people.calling import names_heard
from omadigest.core.text.tokens import fold


def name_offers(broker: Broker, account_names: Sequence[str]) -> NameOffers:
    """The most mentioned first, and none that is set already."""
    heard = names_heard(broker.items(), broker.people(), broker.config.languages)
    mentions = {fold(name): count for name, count in heard.items()}
    taken, account = set(map(fold, broker.config.settings.names)), set(map(fold, account_names))
    likeliest = [name for name, _ in heard.most_common(limits.EXAMPLES)]
    offers: dict[str, NameOffer] = {}
    for name in (*likeliest, *account_names):
        if (key := fold(name)) not in taken:
            offers.setdefault(
                key, NameOffer(name=name, mentions=mentions.get(key, 0), of_account=key in account)
            )
    return NameOffers(offers=list(offers.values()))
