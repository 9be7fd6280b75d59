"""Interactions that are useless a minute later, and so pass through a quiet mode."""

import re

from omadigest.core.intake.layouts import Parts
from omadigest.core.intake.noise import is_level
from omadigest.core.intake.secrets.masking import has_login_code
from omadigest.core.intake.secrets.wording import Wording
from omadigest.core.intake.senders import Sent, hint
from omadigest.core.records.arrival import Notification
from omadigest.core.records.vocabulary import AppKind, Intent, Live

_CALL = re.compile(
    r"^\W{0,3}(?:incoming (?:\w+ ){0,2}call|(?:voice |video |audio )?call from|calling\W*$|ringing\W*$"
    r"|eingehender \w*anruf|appel (?:\w+ )?entrant|(?:video)?llamada (?:de \w+ )?entrante"
    r"|chamada (?:de \w+ )?recebida)"
    r"|(?:is calling(?: you)?|invit(?:ed|ing) you to (?:a|join a) (?:huddle|call)"
    r"|started a (?:\w+ )?(?:call|huddle)|ruft (?:dich |sie )?an|vous appelle|t'appelle|te está llamando"
    r"|está (?:te )?ligando)(?: in #\S+)?\W*$"
    r"|着信中|からの着信|^着信|来电|來電|邀请你.{0,4}通话",
    re.MULTILINE,
)
_MISSED = re.compile(r"missed|ended|verpasst|manqué|perdida|不在着信|未接")
_ANSWER = frozenset(
    {"answer", "accept call", "pick up", "annehmen", "décrocher", "contestar", "atender", "接听"}
)
_PROMPT = re.compile(
    r"(?:approve|confirm|allow|verify) (?:\w+ ){0,2}(?:sign.?in|log.?in)|(?:sign.?in|log.?in|pair(?:ing)?"
    r"|authentication|authori[sz]ation) (?:request|required)|(?:trying|attempting) to (?:sign|log) ?in"
    r"|wants to pair|requests? (?:to pair|pairing)|confirm (?:the )?passkey"
    r"|(?:touch|tap|insert) (?:your|the) (?:security key|yubikey|key|token)|waiting for a touch"
    r"|is (?:it|this) you\b|(?:tap|enter|select) (?:the number )?\d\d (?:on|in) your"
    r"|anmeldung (?:bestätigen|genehmigen)|anmeldeanfrage|kopplungsanfrage|authentifizierung erforderlich"
    r"|demande (?:de connexion|d.appairage|d.association)|(?:approuver|confirmer) la connexion"
    r"|solicitud de (?:inicio de sesión|emparejamiento|vinculación)|aprobar (?:el )?inicio de sesión"
    r"|(?:pedido|solicitação) de (?:login|pareamento|emparelhamento)|aprovar (?:o )?(?:login|acesso)"
    r"|(?:サインイン|ログイン)(?:を承認|要求|リクエスト)|ペアリング(?:要求|リクエスト)|(?:登录|配对)请求|(?:批准|确认)登录"
)
_AGENT_WAITS = re.compile(r"\b(?:needs|waiting|wants to|approv\w+|permission|question|confirm|input)\b")
# People and newsletters write about sign-in requests; they do not make them.
_WRITTEN_BY_PEOPLE = (AppKind.CHAT, AppKind.MESSENGER, AppKind.MAIL, AppKind.TRACKER, AppKind.CALENDAR)
_NEVER_RINGS = (AppKind.MAIL, AppKind.TRACKER, AppKind.CALENDAR, AppKind.MEDIA)
_GLANCE = 300


def live_kind(notification: Notification, sent: Sent, parts: Parts, secrets: Wording) -> Live | None:
    kind = sent.profile.kind
    words = f"{sent.title[:_GLANCE]}\n{sent.body[:_GLANCE]}".lower()
    if is_level(notification, sent):
        return Live.LEVEL
    if kind is AppKind.MEDIA:
        return None
    if kind is AppKind.AGENT and (parts.layout.intent is Intent.REQUEST or _AGENT_WAITS.search(words)):
        return Live.AGENT
    if kind not in _NEVER_RINGS and _is_ringing(notification, words):
        return Live.CALL
    if has_login_code(sent.title, sent.body, secrets, kind):
        return Live.CODE
    if kind not in _WRITTEN_BY_PEOPLE and _PROMPT.search(words):
        return Live.PROMPT
    return None


def _is_ringing(notification: Notification, words: str) -> bool:
    if hint(notification, "category") in ("call", "call.incoming"):
        return True
    if any(label.lower() in _ANSWER for _, label in notification.actions):
        return True
    return _CALL.search(words) is not None and not _MISSED.search(words)
