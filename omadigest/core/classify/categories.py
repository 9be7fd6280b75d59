"""The intent that a source's or a notification's category stands for. Any other is left to the words."""

from collections.abc import Mapping

from omadigest.core.records.vocabulary import Cue, Intent

_CATEGORIES = {
    Intent.FAILURE: "failed error crash incident failed_unit device.error im.error network.error "
    "transfer.error email.bounced",
    Intent.REVIEW: "review_requested",
    Intent.DEADLINE: "due todo",
    Intent.MEETING: "event",
    Intent.ASSIGNMENT: "assign assigned",
    Intent.MENTION: "team_mention",
    Intent.REQUEST: "approval approval_requested invitation member_feature_requested question",
    Intent.COMPLETION: "done success recovered closed transfer.complete",
    Intent.SYSTEM: "attention battery power disk network security_alert device device.added device.removed "
    "network.connected network.disconnected os.battery.low",
    Intent.UPDATE: "author comment manual subscribed state_change security_advisory_credit "
    "presence presence.online presence.offline",
}

CATEGORY_INTENTS: Mapping[str, Intent] = {
    category: intent for intent, listed in _CATEGORIES.items() for category in (intent.value, *listed.split())
}

CATEGORY_CUES: Mapping[str, frozenset[Cue]] = {
    "attention": frozenset({Cue.ATTENTION}),
    "closed": frozenset({Cue.CLOSED}),
    "recovered": frozenset({Cue.RECOVERED}),
}
