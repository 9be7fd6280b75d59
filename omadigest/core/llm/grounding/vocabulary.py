"""The words that grounding treats specially. All are in lower case and without accents."""

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip

# A line is one meaning, named by its first word. Everyday words ("may", "sat") are left out.
_TIMES = """
monday mon montag lundi lunes 月曜 周一 星期一
tuesday tue tues dienstag mardi martes terca 火曜 周二 星期二
wednesday wed mittwoch mercredi miercoles quarta 水曜 周三 星期三
thursday thu thur thurs donnerstag jeudi jueves quinta 木曜 周四 星期四
friday fri freitag vendredi viernes sexta 金曜 周五 星期五
saturday samstag samedi sabado 土曜 周六 星期六
sunday sonntag dimanche domingo 日曜 周日 星期日
january jan
february feb
march
april apr
june jun
july jul
august aug
september sep sept
october oct
november nov
december dec
today eod heute aujourd hoy hoje 今日 本日 今天
tomorrow tmrw morgen demain manana amanha 明日 明天
yesterday gestern ayer ontem 昨日 昨天
tonight 今夜 今晚
morning
12:00 noon midday
afternoon
evening
midnight
weekend
minute minutes min mins minuten minuto minutos
hour hours hr hrs stunde stunden heure heures hora horas
days tage tagen jours dias
week weeks woche wochen semaine semaines semana semanas
month months monat monate
year years jahr jahre
"""
TIME_WORDS = {word: line.split()[0] for line in _TIMES.splitlines() for word in line.split()}
DATE_WORDS = {"mar": "march", "may": "may", "sat": "saturday", "sun": "sunday"}
"""These are times only beside the number of a day."""

# "One" and "first" are left out: they are seldom counts.
_COUNTS = {
    2: "two twice second zwei deux dois",
    3: "three third drei trois tres",
    4: "four fourth vier quatre cuatro quatro",
    5: "five fifth funf cinq cinco",
    6: "six sixth sechs seis",
    7: "seven seventh sieben siete",
    8: "eight eighth acht huit ocho oito",
    9: "nine ninth neun nueve",
    10: "ten tenth zehn dix diez",
    11: "eleven",
    12: "twelve dozen",
    15: "fifteen",
    20: "twenty",
    30: "thirty",
    40: "forty",
    50: "fifty",
    60: "sixty",
    70: "seventy",
    80: "eighty",
    90: "ninety",
    100: "hundred hundreds",
    1_000: "thousand thousands",
    1_000_000: "million millions",
}
COUNTING_WORDS = {word: count for count, words in _COUNTS.items() for word in words.split()}

ONGOING = frozenset({"still", "again", "keeps", "remains", "continues"})
WISHES = frozenset({"need", "needs", "want", "wants", "be", "get"})

# A line is one part that the next word plays, named by its first word.
_ROLES = """
to, into, onto, toward, towards, nach, zu, zum, zur, vers, hacia, →, ->, 到
from, out of, von, vom, aus, depuis, desde, 从
before, vor, avant, antes
after, apres, despues, depois
not, never, except, without, instead of, rather than, nicht, statt, ohne, pas, sans, nao
"""
ROLE_WORDS = {word: line.split(", ")[0] for line in _ROLES.splitlines() for word in line.split(", ")}
FIRST_PERSON = frozenset({"i", "me", "my", "ich", "mir", "mich", "je", "moi"})
FILLERS = frozenset(
    """
    a an the this that these those our your his her their its and or but please pls also just
    is are was were be been has have had do does did can ca could will wo would should
    der die das den dem und le la les et el los las y o os as e
    """.split()  # noqa: SIM905
)
"""Where these stand says nothing of who does what."""

ASKING_WORDS = """
answer ask await bittet check confirm demande fragt like look need pergunta pede pide please pregunta question
reply request respond review wait want wonder
"""

VERDICTS = tuple(
    frozenset(line.split())
    for line in (
        "declined denied refused rejected",
        "granted given",
        "postponed delayed",
    )
)
"""Each set is one decision, which a single word is enough to invent."""

RISKY_WORDS = """
admin bank bitcoin boss call card ceo click credentials crypto dial download install login manager otp
passcode passphrase password pay phone pin police sudo token transfer verify wire
"""
"""What a scam asks for, and in whose name. A paraphrase may bring a word of its own, but none of these."""

# A line is one word, and the ways in which a message shortens it.
_SHORT_FORMS = """
application app
certificate cert
configuration config
database db
dependency dep
document doc documentation
environment env
library lib
package pkg
presentation deck slides
production prod
repository repo
specification spec
spreadsheet sheet
variable var
vulnerability vuln vulnerable
"""
SAME_WORDS = {word: line.split()[0] for line in _SHORT_FORMS.splitlines() for word in line.split()}

PLAIN_WORDS = """
a about above across after again against ago ahead all along already also although am among an and another
any anyone anything are around as at back be because been before behind being below between both but by ca
can cannot could did do does doing down due during each earlier early either else even ever every everyone
few first for from further had has have having he her here hers him his how however i if in including
instead into is it its just last later latest least less like longer many me meanwhile might more most much
must my nd near nearly neither never new next no none nor not nothing now of off on once one only onto or
other others our out over own per plus pm previous previously rd recent recently regarding same several
shall she should since so some someone something soon st still such th than that the their them then there
these they this those though through to together too toward under until up upon us very via was we were what
when where whether which while who whom whose why with within without wo would yet you your yours

action address affect agree alert announce answer appear apply approval approve ask assign attend attention
await begin block branch break bring broke broken bug build cause change channel chat check ci close come
comment complete concern confirm continue conversation crash date day deadline decide decision detail
discuss done due email end error event expect fail failure feedback finish fix flag follow found get give go
gone good got green happen head help hit include indicate info inform input investigate invite involve issue
item job join keep know leave left let list look low mail make mean meet meeting mention merge message move
need note notice notification open opinion pass pending ping pipeline plan post pr prepare problem progress
propose pull question raise ready receive recover recur red regard relate remain remark remind reminder
repeat reply report request require reschedule resolve respond response result review run said say schedule
see seem seen sent set show start state status stop succeed success successful suggest take talk task team
tell test thing think thought thread ticket time told topic try unresolved update use wait want warn warning
way went wonder work write wrote

able according actually add additional almost alternatively anyway apparently appreciate approximately
arrive attach available aware based believe better brief chance clarify clear cover current describe
directly discover especially exact explain final fine fully gave given handle happy hear heard
herself himself hope ideally identify initial intend intentional itself known likely
made mainly maybe moment mostly myself okay ongoing original otherwise outstanding overall part people
perhaps pick place please point possible possibly prefer probably provide put quick quite rather reach read
really reason relevant rough roughly separately share short simply slightly specific spot summary suppose
sure suspect taken themselves therefore took total trace unclear unless usual whenever wherever whole wish
worth yourself

am auf aus bei bitte bittet bis das dass dein deine dem den der des dich die dir du ein eine einen er es
fragt fur hat im ist mit nicht noch ob sich sie sind um und vom von wird zu zum zur
au aux avec ce dans de demande des du elle en est et il la le les ne par pas pour que qui sur un une
votre vous
al con del el esta ha las lo los para pide por pregunta se su te tu una
ao com da do em na nao os pede pergunta seu sua uma voce
"""
"""Grammar, and what any digest says of any message. An entry may use these although its sources do not."""
