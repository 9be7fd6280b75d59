"""The keys by which an item follows earlier ones: its conversation, or its title if that is specific."""

import re

from omadigest.core import limits
from omadigest.core.intake.layouts import Parts
from omadigest.core.records.item import Origin
from omadigest.core.records.vocabulary import AppKind
from omadigest.core.understand.links import MASK

# Replies, and the states of one alert, share the rest of their title.
_PREFIXES = re.compile(
    r"(?:(?:re|fwd?|aw|wg|tr|rv|res|enc|回复|回覆|转发|返信|転送|triggered|acknowledged|resolved|firing"
    r"|recovered|problem|recovery) ?[:：] ?"
    r"|\[(?:firing|resolved|alerting|triggered|recovered|ok)[: \d]*\] ?)*"
)
_WORD = re.compile(r"[^\W\d_]+")
_DURATION = re.compile(r"\b\d[\d.]*(?:ms|[smh])\b")
# A title made of these alone says that something happened, but not to what.
_GENERIC = frozenset(
    """
    a an the and or of in on at to for from with by is are was has have had been you your my no not all new
    unread more one some message messages mail email e notification notifications notice alert alerts alarm
    reminder reminders event events info information warning error errors critical urgent important attention
    problem occurred detected failure failed fail fails success successful successfully succeeded passed done
    finished complete completed ready started starting stopped running saved sent received copied cancelled
    canceled update updates updated available status result results task job command process script build
    test tests run pipeline download downloads upload export file files activity comment reply mention
    mentioned request required action needed direct chat call missed incoming hello hi hey ok thanks question
    quick subject untitled title screenshot captured taken terminal bash zsh fish shell exit exited code
    connection established connected disconnected lost device mounted unmounted added removed breaking news
    neue neuer neues nachricht nachrichten benachrichtigung erinnerung erinnerungen fehler warnung hinweis
    fertig erledigt abgeschlossen fehlgeschlagen erfolgreich achtung hallo frage
    nouveau nouveaux nouvelle courriel rappel rappels erreur avertissement alerte terminé terminée échec
    succès bonjour nuevo nuevos nueva mensaje mensajes correo notificación recordatorio recordatorios aviso
    advertencia alerta listo hecho completado terminado hola nova novo novas mensagem mensagens notificação
    lembrete lembretes erro falha concluído pronto sucesso olá
    通知 お知らせ エラー 警告 完了 失敗 成功 リマインダー 新着メッセージ 新しいメッセージ 新着メール
    新消息 新邮件 新訊息 消息 提醒 提示 错误 錯誤 完成 已完成 失败
    """.split()  # noqa: SIM905
)
# Unrelated people choose the same short subject.
_DISTINCT_SUBJECT = 3


def conversation_key(origin: Origin, parts: Parts) -> str:
    name = parts.place or parts.author
    if not name or name.casefold() == origin.label.casefold():
        return ""
    return _key("chat", origin, parts.workspace, name, parts.thread)


def topic_key(origin: Origin, kind: AppKind, parts: Parts) -> str:
    """Empty if the heading is generic."""
    title = " ".join(parts.heading.casefold().split())
    title = _PREFIXES.sub("", title, count=1)
    if not title or MASK in title:
        return ""
    if kind is AppKind.CALENDAR:
        return _key("topic", origin, title)
    words = _WORD.findall(_DURATION.sub("", title))
    own_name = _WORD.findall(f"{origin.label} {origin.app} {origin.via}".casefold())
    if all(word in _GENERIC or word in own_name for word in words):
        return ""
    is_common = kind is AppKind.MAIL and len(words) < _DISTINCT_SUBJECT
    return _key("topic", origin, parts.author if is_common else parts.place, title)


def named_topic(origin: Origin, name: str) -> str:
    """The key of a topic that a source has named itself."""
    return _key("topic", origin, name)


def _key(kind: str, origin: Origin, *names: str) -> str:
    path = "/".join(" ".join(name.casefold().split()) for name in names if name)
    return f"{kind}:{origin.app}/{path[: limits.SNAPSHOT_LENGTH]}"
