"""Invented, model-labelled phrases, read on Tuesday 10 March 2026 at 09:00."""

from datetime import datetime

import pytest

from tests.support.wording import BERLIN, TUESDAY_MORNING, meaning_of


def due_of(text, now=TUESDAY_MORNING):
    due = meaning_of(text, now=now, direct=True, author="Elena").due
    return due and f"{datetime.fromtimestamp(due, BERLIN):%d.%m %H:%M}"


DEADLINES = {
    "Could you get me the headcount by 11?": "10.03 11:00",
    "Legal wants your comments by Thursday, sorry for the rush": "12.03 17:00",
    "The form has to be in before the 14th.": "14.03 09:00",
    "need the slides EOD pls": "10.03 17:00",
    "Any chance you could look at this by end of the week?": "13.03 17:00",
    "Timesheets are due Friday at noon": "13.03 12:00",
    "Please RSVP by March 20th": "20.03 17:00",
    "Get it to me by 3pm tomorrow and we're good": "11.03 15:00",
    "Invoice 4471 is due on 2026-04-02": "02.04 17:00",
    "pls sign by COB Wed": "11.03 17:00",
    "We need a decision no later than next Monday": "16.03 17:00",
    "I'm out tomorrow so can you approve it by 4 today?": "10.03 16:00",
    "You have until the end of the month to enrol": "31.03 17:00",
    "Please respond within 48 hours": "12.03 09:00",
    "Your certificate expires in 5 days": "15.03 17:00",
    "Deadline: 25 March, 23:59": "25.03 23:59",
    "can u send the draft tonight": "10.03 23:59",
    "Feedback by 10am PT would be ideal": "10.03 18:00",
    "Payment was due on March 3": "03.03 17:00",
    "I need the photos by Friday morning at the latest": "13.03 09:00",
    "Kannst du mir die Zahlen bis 11 Uhr schicken?": "10.03 11:00",
    "Bitte bis Freitag unterschreiben": "13.03 17:00",
    "Die Unterlagen müssen bis zum 14.03. vorliegen": "14.03 17:00",
    "Ich bräuchte dein Feedback bis Ende der Woche": "13.03 17:00",
    "Abgabe ist spätestens morgen Mittag": "11.03 12:00",
    "Tu peux me renvoyer le devis avant jeudi ?": "12.03 17:00",
    "Il me faut le rapport pour demain 10h": "11.03 10:00",
    "Merci de répondre d'ici le 18 mars": "18.03 17:00",
    "À rendre vendredi au plus tard": "13.03 17:00",
    "¿Me lo puedes mandar antes de las 12?": "10.03 12:00",
    "Necesito el informe para el viernes": "13.03 17:00",
    "El plazo termina el 20 de marzo": "20.03 17:00",
    "Hay que pagarlo antes del 14": "14.03 17:00",
    "Consegue me mandar a planilha até sexta-feira?": "13.03 17:00",
    "Preciso disso até as 15h": "10.03 15:00",
    "O boleto vence dia 16": "16.03 17:00",
    "金曜日までに見積もりを送ってください": "13.03 17:00",
    "本日中にご確認をお願いします": "10.03 17:00",
    "提出期限は3月19日です": "19.03 17:00",
    "明日の15時までに返信もらえますか": "11.03 15:00",
    "请在周五之前把合同发给我": "13.03 17:00",
    "麻烦今天下午3点前回复一下": "10.03 15:00",
    "报名截止日期是3月18日": "18.03 17:00",
    "下周一前需要提交预算": "16.03 17:00",
    "The pack goes out Monday. Send your section by Thursday 12 March.\nThanks": "12.03 17:00",
    "I need the capacity numbers by 11am": "10.03 11:00",
    "by 11 if you can": "10.03 11:00",
    "need it by 2ish": "10.03 14:00",
    "Can you have a look before lunch?": "10.03 12:00",
    "Expense reports due 3/13": "13.03 17:00",
    "Reminder: rent is due tomorrow": "11.03 17:00",
    "Would be great to have your ok by tmrw EOD": "11.03 17:00",
    "I'll be presenting at 4, so I need your slides by 2": "10.03 14:00",
    "Sorry I was slow. Can you turn this around by Fri?": "13.03 17:00",
    "could you sign before 5:30 today": "10.03 17:30",
    "Due: Mar 16, 2026": "16.03 17:00",
    "It should be with the client by Thursday, can you finish it?": "12.03 17:00",
    "Submit by the 1st of April": "01.04 17:00",
    "end of the week is fine for the review": "13.03 17:00",
    "The grant closes on Friday": "13.03 17:00",
    "Can you do it by end of day Thursday?": "12.03 17:00",
    "Complete your training by April 30, 2026 to keep access": "30.04 17:00",
    "Schaffst du das bis morgen früh?": "11.03 09:00",
    "Rückmeldung bitte bis 16. März": "16.03 17:00",
    "Geht das bis 14 Uhr?": "10.03 14:00",
    "Wäre super, wenn das bis Donnerstag klappt": "12.03 17:00",
    "J'en ai besoin avant 14h30": "10.03 14:30",
    "C'est pour lundi prochain, tu peux t'en occuper ?": "16.03 17:00",
    "Tienes hasta el jueves para firmar": "12.03 17:00",
    "Por favor confirma antes de mañana a las 10": "11.03 10:00",
    "Me manda até o fim do dia, por favor": "10.03 17:00",
    "O prazo é 31/03": "31.03 17:00",
    "今週中にレビューお願いします": "13.03 17:00",
    "11時までに資料ください": "10.03 11:00",
    "14日までに提出してください": "14.03 17:00",
    "月底前请完成报销": "31.03 17:00",
    "明天中午之前给我": "11.03 12:00",
    "最晚周四交": "12.03 17:00",
}
LOOK_ALIKES = [
    "Can you bump the timeout by 10?",
    "Latency is higher by 12, any idea?",
    "I sent it before 9, did you get it?",
    "Don't deploy before Friday please",
    "Can we meet before 3?",
    "Sorted by 2 columns",
    "Can you send me today's numbers?",
    "Can you review the notes from Friday?",
    "Written by 3 people",
    "Can you join the call tomorrow?",
    "Can you send the invite for Friday?",
    "Can you pay the 2nd invoice?",
    "I need a day off tomorrow, ok?",
    "Have a nice end of the week!",
    "Das war vor 2 Tagen, kannst du nachsehen?",
    "Bis Freitag dann!",
    "On se voit avant midi ?",
    "¿Puedes venir el viernes?",
    "Pode marcar a reunião para sexta?",
    "17時まで会議です",
    "5分前に送りました",
    "两点前我在开会",
    "by the way, can you check the logs?",
    "This was done by Ana, can you review it?",
    "Signups grew by 11, can you find out why?",
    "Can you cut the budget by 5%?",
    "We're over by 3 seats, could you remove some?",
    "I'll send you mine by Friday. Can you check the intro?",
    "Are you free on Friday at 3?",
    "Can you stop by tomorrow?",
    "At the end of the day it's your call, what do you think?",
    "I'm on leave until Thursday, can you cover?",
    "Please get it approved by 2 reviewers",
    "The flight is late due to 3 storms",
    "Can you look at the EOD report?",
    "Did you see the talk by May Chen?",
    "It worked before 2.4, can you bisect?",
    "Your parcel will arrive by Thursday",
    "Could you resize it to 4 by 3?",
    "Danke dir, bis morgen!",
    "Ich bin bis Freitag im Urlaub, kannst du übernehmen?",
    "Kannst du von 10 bis 12 Uhr?",
    "Tu peux réserver une table pour vendredi ?",
    "¿Puedes traer sillas para 8?",
    "Gracias, hasta mañana",
    "Valeu, até amanhã!",
    "金曜日まで休みです",
    "我三天前发给你了,看到了吗?",
]


@pytest.mark.parametrize(("text", "due"), DEADLINES.items())
def test_a_deadline_is_read(text, due):
    assert due_of(text) == due


@pytest.mark.parametrize("text", LOOK_ALIKES)
def test_a_look_alike_sets_no_deadline(text):
    assert due_of(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "Versions before 3.2.1 are affected.",
        "Please upgrade anything before 10.4.12",
        "Can you pin it to something before v4.10?",
        "Can you bisect? It worked before 2.4.",
        "All releases before 10.15 need the patch, can you check?",
        "Anything before 12.04 is vulnerable, please upgrade",
        "Please drop support for nodes before 1.12.x",
        "Can you merge this before 3.11-rc1?",
        "Can you fix it before 4.5 is released?",
        "Please route it by 10.4.3.12",
        "Can you get the fix in by 2.14.0?",
        "Bitte alle Versionen bis 5.4.3 ersetzen",
        "Bitte Versionen bis 11.10 sperren",
        "Merci de remplacer les versions avant 6.4.2",
        "Por favor actualiza las versiones antes de 3.12",
        "Favor atualizar tudo até 9.4.1",
        "3.4.1までのバージョンを更新してください",
        "请升级2.4.6之前的版本",
    ],
)
def test_a_version_is_no_deadline(text):
    assert due_of(text) is None


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("Bitte bis 14.3.26 einreichen", "14.03 17:00"),
        ("Bitte bis 14.03.2026 einreichen", "14.03 17:00"),
        ("Bitte die neue Version bis 2.4. schicken", "02.04 17:00"),
        ("Please send the new version by 10.30", "10.03 10:30"),
        ("Can you send both versions by 10.30?", "10.03 10:30"),
        ("Bitte beide Versionen bis 14.03. schicken", "14.03 17:00"),
        ("Please upgrade to 3.2.1 by Friday", "13.03 17:00"),
        ("Can you release 4.11 before 15.30?", "10.03 15:30"),
    ],
)
def test_a_dotted_date_or_time_is_still_a_deadline(text, due):
    assert due_of(text) == due
