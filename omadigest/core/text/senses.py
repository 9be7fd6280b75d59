"""The classes of words that a language file lists. docs/languages.md says how they combine."""

from enum import StrEnum, auto


class Sense(StrEnum):
    # Grammar
    NEUTRAL = auto()  # an idiom that only looks telling: "no problem", "due to"
    NEGATION = auto()  # denies what follows
    NEGATION_AFTER = auto()  # denies what precedes
    NO_LONGER = auto()  # with a denied failure, a recovery
    SUPPOSING = auto()  # what follows has not happened: "if", "will"
    SUPPOSING_AFTER = auto()  # the same for what precedes
    REMEDY = auto()  # the failure that follows is only named: "fix for"
    CONTRAST = auto()  # starts a new clause: "but"
    FILLER = auto()  # may stand before a clause's first word: "hey", "also"
    YOU = auto()
    WHEN = auto()  # a time or a day
    SOON = auto()  # a time counted from now
    NOW = auto()  # a reminder gives this in place of a time
    BYGONE = auto()  # looks back: "last week", "postmortem"

    # How things stand
    FAILURE = auto()  # a failure, whoever says it
    TROUBLE = auto()  # a failure if a machine says it, or it is said of a THING
    SYMPTOM = auto()  # a failure only if said of a THING
    THING = auto()  # something technical
    WORKING = auto()  # says little by itself, but denied it is TROUBLE
    SUCCESS = auto()  # finished well; denied it is TROUBLE
    FINISHED = auto()
    CLOSED = auto()  # ends a ticket or a change, whatever its title says
    APPROVED = auto()  # a CLOSED that lets the user go ahead
    READY = auto()  # finished if a machine says it, or it is said of WORK or a THING
    RECOVERED = auto()
    WORK = auto()  # something that people make and read

    # What is wanted
    ASK = auto()
    ORDER = auto()  # an imperative or a question's opening; counts at the start of a clause
    QUESTION = auto()  # ends a question that has no question mark
    NEED = auto()  # something is lacking: a request if a person tells the user so, of WORK or with YOU
    ACTION = auto()  # a service waits for the user
    COURTESY = auto()  # sounds like asking, and is not: "how are you"
    REVIEW_REQUEST = auto()
    REVIEW = auto()  # a review if it is asked for
    LOOK = auto()  # a review if it is asked for, of WORK
    APPROVAL = auto()  # a LOOK that makes a review only of a CHANGE
    CHANGE = auto()  # a pull request or its like
    ASSIGNMENT = auto()
    DELEGATED = auto()  # given to someone, who may be the user
    MENTION = auto()
    DEADLINE = auto()
    EXPIRY = auto()  # a deadline if it has a time
    BY = auto()  # a deadline if a time stands beside it
    OBLIGATION = auto()
    MEETING = auto()  # a meeting if it has a time or is being arranged
    SHOW = auto()  # a MEETING that is put on for an audience
    GATHERING = auto()  # a meeting if it is SOON
    ARRANGING = auto()
    MOVED = auto()  # a MEETING has a new time
    INVITATION = auto()
    IMMINENT = auto()
    SYSTEM = auto()
    ATTENTION = auto()

    # Tone and audience
    WITHDRAWN = auto()
    RECURRING = auto()
    BROADCAST = auto()
    SOCIAL = auto()
    THANKS = auto()  # thanks or praise
    LOUNGE = auto()  # in a room's name: it is for small talk
    RECEIPT = auto()  # in a subject: a mail program answered by itself
    ACTIVITY = auto()  # a service reports what someone did, and quotes a title
    CODE = auto()  # a one-time code, whose expiry is no deadline
    ROBOT = auto()  # in a sender's name: a bot or a service
    OFFICE = auto()  # in a sender's name: people, but not one person
    PUBLISHER = auto()  # in a sender's name: a newsletter or a shop
    PROMO = auto()
    PITCH = auto()  # two of these make a promotion
    NAG = auto()
    DECLINING = auto()  # a button that says no
    PHISHING = auto()
    THREAT = auto()  # phishing, together with a LURE
    LURE = auto()
    INJECTION = auto()
