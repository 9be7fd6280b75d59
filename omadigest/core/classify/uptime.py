"""There are too many uptime services to list, but their mails share a subject: a state, and a host."""

import re

_STATE = re.compile(r"^\W{0,4}(?:DOWN|UP)(?: alert)?[:\]]|\bis (?:back )?(?:DOWN|UP)\b|^\[FIRING\b")
_HOST = re.compile(r"(?<![\w@.-])[a-z0-9-]{2,63}(?:\.[a-z0-9-]{1,63}){0,4}\.[a-z]{2,12}\b")


def is_uptime_subject(subject: str) -> bool:
    return bool(_STATE.search(subject) and _HOST.search(subject))
