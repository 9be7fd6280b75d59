"""Tells a title that names something from one that only says that something happened."""

import re

_WORDS = frozenset(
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
    sync synced syncing transfer import conversion render scan print printing installation install installed
    recording saving uploaded downloaded exported created deleted changed opened closed expired finish due
    overdue today tomorrow now soon upcoming post posts thread topic item items article articles entry
    comments replies mentions replied commented liked shared assigned invitation invite follower friend
    someone something went wrong just got get this that it its up heads there here fyi please could cannot
    unable t s be will about time timer requests tasks errors changes review approval ticket issue
    response waiting input operation clipboard latest daily weekly summary digest progress queued live
    don forget price drop offer deal payment page
    der die das ein eine ist wurde von für ihr ihre dein deine du sie nicht kein betreff aufgabe datei
    übertragung synchronisierung herunterladen beendet gespeichert verfügbar antwort kommentar fällig heute
    le la les un une de des à a est été votre vous sans objet tâche fichier téléchargement transfert
    synchronisation échoué réussi réussie enregistré disponible mise jour réponse commentaire
    el los una del se ha tu su sin asunto tarea archivo descarga transferencia sincronización completada
    finalizada fallida guardado actualización respuesta comentario pregunta
    o os um uma do da foi seu sua sem assunto tarefa arquivo transferência sincronização concluída falhou
    salvo disponível atualização resposta comentário
    """.split()  # noqa: SIM905
)
# These languages have no spaces, so their words are found anywhere. Hiragana is mostly grammar.
_UNSPACED_WORDS = re.compile(
    "通知|知らせ|エラー|警告|完了|失敗|成功|リマインダー|新着|メッセージ|メール|ダウンロード|アップロード|同期|保存"
    "|更新|件名|タスク|ファイル|コメント|返信|消息|邮件|訊息|提醒|提示|错误|錯誤|完成|失败|下载|上传|同步|任务|文件"
    "|评论|回复|收到|主题|[新已您你有的了一条件无ぁ-ゟ]"
)
_WORD = re.compile(r"[^\W\d_]+")
_FIRST_UNSPACED = "\u30a0"
_DURATION = re.compile(r"\b\d[\d.]*(?:ms|[smh])\b")
# "Ticket 4821" is one ticket, but "Build 4821" comes from any project.
_NUMBERED = re.compile(r"\b(?:ticket|issue|review|request|task) #?\d{3}")
_DEED = re.compile(
    r" (?:mentioned|replied|commented|left|sent|shared|assigned|invited|liked|reacted|tagged)\b"
    r"| (?:posted|requested)\b| [a-z]{2,20}ed(?= (?:an?|your?) )"
)
_FORM_LETTER = re.compile(
    r"\b(?:your|welcome|login|sign.in|(?:dein|ihr)e?|votre|vos|[ts]us?|seu|sua)\b|您的|你的"
)
_DISTINCT_SUBJECT = 3


def is_generic(title: str, app_names: str, *, is_stock: bool) -> bool:
    """Both are in lower case. Where titles are stock phrases, one word more names no particular thing."""
    # In "Jo mentioned you", the name is only who did it.
    deed = _DEED.search(title)
    own = {word.rstrip("s") for word in _WORD.findall(app_names)}
    said = title[deed.end() :] if deed else title
    telling = [word for word in telling_words(said) if word.rstrip("s") not in own]
    is_phrase = is_stock and " " in said and said.replace(" ", "").isalpha()
    return len(telling) <= is_phrase and not _NUMBERED.search(title)


def is_common_subject(subject: str) -> bool:
    """Whether unrelated senders may well choose it too."""
    telling = telling_words(subject)
    length = len(telling) + sum(len(word) // 2 for word in telling if word >= _FIRST_UNSPACED)
    return length < _DISTINCT_SUBJECT or _FORM_LETTER.search(subject) is not None


def telling_words(title: str) -> set[str]:
    return set(_WORD.findall(_UNSPACED_WORDS.sub(" ", _DURATION.sub("", title)))) - _WORDS
