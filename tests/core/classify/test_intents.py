import pytest

from omadigest.core.classify.categories import CATEGORY_INTENTS
from omadigest.core.records.vocabulary import AppKind, Intent
from tests.support.wording import meaning_of

BY_LANGUAGE = {
    "en": {
        "failure": "the nightly export died halfway through",
        "review": "could you take a look at my draft?",
        "deadline": "expense reports are due on Friday",
        "meeting": "retro moved to 3pm",
        "assignment": "I've put you down as the owner of the rollout",
        "mention": "that was @sam's idea",
        "request": "send me the login for the wiki",
        "completion": "the migration finished overnight",
        "update": "the new chairs are much nicer",
    },
    "de": {
        "failure": "Die Anmeldung funktioniert nicht mehr",
        "review": "Kannst du meinen Entwurf gegenlesen?",
        "deadline": "Die Abgabefrist ist am Freitag",
        "meeting": "Die Teambesprechung wurde auf 14 Uhr verschoben",
        "assignment": "Das Ticket wurde dir zugewiesen",
        "mention": "Jana hat dich in einem Kommentar erwähnt",
        "request": "Schickst du mir die Adresse?",
        "completion": "Der Server läuft wieder",
        "update": "Die neuen Stühle sind da",
    },
    "fr": {
        "failure": "Le serveur ne démarre plus",
        "review": "Tu peux relire ma proposition ?",
        "deadline": "Le dossier est à rendre avant vendredi",
        "meeting": "La réunion est décalée à 15h",
        "assignment": "Je te confie la migration",
        "mention": "Léa vous a mentionné dans un commentaire",
        "request": "Envoie-moi l'adresse stp",
        "completion": "Le déploiement est terminé",
        "update": "Les nouvelles chaises sont arrivées",
    },
    "es": {
        "failure": "La web no carga desde las ocho",
        "review": "¿Puedes revisar el borrador?",
        "deadline": "El plazo termina el viernes",
        "meeting": "La reunión empieza en 10 minutos",
        "assignment": "Te han asignado la incidencia",
        "mention": "Lucía te mencionó en un comentario",
        "request": "Pásame la dirección cuando puedas",
        "completion": "El despliegue terminó sin errores",
        "update": "Las sillas nuevas son muy cómodas",
    },
    "pt": {
        "failure": "Deu erro no deploy de produção",
        "review": "Você pode revisar a proposta?",
        "deadline": "O prazo é sexta-feira",
        "meeting": "A reunião foi remarcada para as 15h",
        "assignment": "A tarefa foi atribuída a você",
        "mention": "Bia mencionou você em um comentário",
        "request": "Me manda o endereço, por favor",
        "completion": "O site voltou ao normal",
        "update": "As cadeiras novas são ótimas",
    },
    "ja": {
        "failure": "本番のバッチが動いていません",
        "review": "設計資料を確認していただけますか",
        "deadline": "経費精算の締め切りは金曜です",
        "meeting": "定例は15時からに変更です",
        "assignment": "この件はお任せします",
        "mention": "田中さんがあなたをメンションしました",
        "request": "住所を教えてください",
        "completion": "デプロイが完了しました",
        "update": "新しい椅子が届きました",
    },
    "zh": {
        "failure": "线上数据库连不上了",
        "review": "麻烦看一下这个方案",
        "deadline": "报销周五截止",
        "meeting": "周会改到下午三点",
        "assignment": "这个需求由你负责",
        "mention": "小王在评论中提到了你",
        "request": "能不能把地址发我",
        "completion": "服务已经恢复",
        "update": "新椅子到了",
    },
}


@pytest.mark.parametrize(
    ("text", "intent"),
    [(text, intent) for examples in BY_LANGUAGE.values() for intent, text in examples.items()],
)
def test_every_language_tells_the_intents_apart(text, intent):
    assert meaning_of(text).intent == intent


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("96 passed, 0 failed", "completion"),
        ("passed: 96 failed: 0", "completion"),
        ("tests: 0 failed", "completion"),
        ("0 passed, 4 failed", "failure"),
        ("10 failed, 96 passed", "failure"),
        ("no errors or failures", "completion"),
        ("none of the checks passed", "failure"),
        ("the job did not succeed", "failure"),
        ("exit code 0", "completion"),
        ("exit code 137", "failure"),
        ("finished with errors", "failure"),
        ("Build nicht erfolgreich", "failure"),
        ("Keine Fehler gefunden", "completion"),
        ("Aucune erreur", "completion"),
        ("La copia no se completó", "failure"),
        ("エラーはありません", "completion"),
        ("テストが通りません", "failure"),
        ("构建未通过", "failure"),
        ("没有错误", "completion"),
    ],
)
def test_a_negation_turns_only_what_it_reaches(text, intent):
    assert meaning_of(text, AppKind.TERMINAL).intent == intent


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("the build failed at first but passed on retry", "completion"),
        ("api was down, it's back up now", "completion"),
        ("main is no longer failing", "completion"),
        ("fixed the failing test", "completion"),
        ("Resolved: the api is down", "completion"),
        ("we fixed the deploy but it's failing again", "failure"),
        ("the bug is still not fixed", "failure"),
        ("if the deploy fails we roll back", "update"),
        ("the build will be done soon", "update"),
        ("the postmortem of the outage is on the wiki", "update"),
        ("when I click save, the app crashes", "failure"),
        ("Das Deployment wurde abgebrochen", "failure"),
        ("is the deploy finished?", "request"),
        ("no need to review it, we dropped the feature", "update"),
    ],
)
def test_what_holds_now_counts(text, intent):
    assert meaning_of(text).intent == intent


@pytest.mark.parametrize(
    "text",
    [
        "my cake was a failure",
        "I'm down for anything",
        "that was due to the rain",
        "no problem at all",
        "how are you?",
        "see https://example.com/failed/review?error=1",
        "it is in /home/sam/crash.log",
        "write to sam@example.com",
        "same here",
        "we're starting to like it",
        "la red de contactos es muy grande",
        "o time está no escritório",
    ],
)
def test_words_that_only_look_telling(text):
    assert meaning_of(text).intent is Intent.UPDATE


@pytest.mark.parametrize(
    ("kind", "heading", "text", "intent"),
    [
        (AppKind.CALENDAR, "Incident review", "Starts in 5 minutes", "meeting"),
        (AppKind.CALENDAR, "Deadline planning workshop", "14:00", "meeting"),
        (AppKind.CALENDAR, "Call the bank", "Task due at 17:00", "deadline"),
        (AppKind.TRACKER, "PAY-7 Checkout crashes on load", "Ana commented", "update"),
        (AppKind.TRACKER, "PAY-7 Checkout crashes on load", "Ana moved it to Done", "completion"),
        (AppKind.TRACKER, "PAY-7 Checkout crashes on load", "Ana assigned it to you", "assignment"),
        (AppKind.TRACKER, "PAY-8 Cancelled orders keep their code", "Assigned to you", "assignment"),
        (AppKind.TRACKER, "PAY-9 Meeting reminders arrive in 5 min", "Ana edited it", "update"),
        (AppKind.SITE, "Talks fail as deadline passes", "", "update"),
        (AppKind.MAIL, "Re: [acme/api] Retry failed jobs (PR #4)", "Nice catch.", "update"),
        (AppKind.MAIL, "Re: Could you send the plan?", "Here it is.", "update"),
        (AppKind.MAIL, "Your statement", "Hello Sam, it is online.", "update"),
        (AppKind.UNKNOWN, "Battery low", "9% left", "system"),
        (AppKind.SCRIPT, "Copying", "Please wait", "update"),
        (AppKind.AGENT, "", "Shall I go on with the refactoring?", "request"),
    ],
)
def test_the_kind_of_app_changes_the_reading(kind, heading, text, intent):
    assert meaning_of(text, kind, heading=heading).intent == intent


def test_the_expected_intent_holds_until_the_words_say_otherwise():
    paging = {"kind": AppKind.PAGING, "expected": Intent.FAILURE}
    assert meaning_of("p99 at 4s", **paging).intent is Intent.FAILURE
    assert meaning_of("Resolved: p99 at 4s", **paging).intent is Intent.COMPLETION


@pytest.mark.parametrize(
    ("names", "text", "is_named"),
    [
        (["Zoë"], "good point, zoe", True),
        (["sam"], "samples arrived", False),
        (["sam"], "good point @sam.okafor", False),
        (["Will"], "it will rain", False),
        (["Will"], "good point @will", True),
        (["山田"], "山田さんの案です", True),
        (["a.b(c"], "from a.b(c today", True),
        (["", "@"], "hello @ there", False),
    ],
)
def test_the_users_names(names, text, is_named):
    assert (meaning_of(text, names=names).intent is Intent.MENTION) == is_named


def test_categories():
    assert all(CATEGORY_INTENTS[intent.value] is intent for intent in Intent)
    assert CATEGORY_INTENTS["review_requested"] is Intent.REVIEW
    # These say nothing of what happened, so the words must.
    assert not {"im.received", "email.arrived", "ci_activity"} & CATEGORY_INTENTS.keys()
