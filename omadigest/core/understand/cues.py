"""The cues that come from a message's wording."""

from omadigest.core.records.vocabulary import Cue, Intent
from omadigest.core.understand.evidence import Evidence, State
from omadigest.core.understand.senses import Sense


def cues_of(evidence: Evidence, intent: Intent) -> frozenset[Cue]:
    shown = {
        Cue.DIRECT: evidence.message.direct or evidence.names_user,
        Cue.SOCIAL: evidence.social,
        Cue.AUTOMATED: evidence.automated,
        Cue.RECOVERED: evidence.state is State.RECOVERED,
        Cue.CLOSED: intent is Intent.COMPLETION,
        Cue.WITHDRAWN: evidence.has(Sense.WITHDRAWN),
    }
    return frozenset(cue for cue, is_shown in shown.items() if is_shown)
