"""Which day a clock time in marked text (see events.py) belongs to."""

import re
from datetime import date, timedelta

DATE = re.compile(
    r"""
      \d{4} [-/] (?P<iso_month> \d\d? ) [-/] (?P<iso_day> \d\d? )
    | MONTH (?P<month_before> \d+ ) [ .]+ (?P<day_after> \d\d? ) (?![\d:])
    | (?<![\d:A-Z]) (?P<first> \d\d? ) (?:
          (?: / | \.(?=\d\d?\.) | \ MONTH\ ) (?P<second> \d\d? ) (?![\d:])    # 17/03, 17.03., 3月17日
        | (?: \. | \ DAY )? \ (?:OF\ )? MONTH (?P<month_after> \d+ )          # 17th of March
        | \ DAY\b                                                             # the 17th
    )
    """,
    re.VERBOSE,
)
_DAY_WORD = re.compile(r"TODAY|TOMORROW|ELSEWHEN(?: WEEKDAY\d)?|WEEKDAY\d")
_SENTENCE_END = re.compile(r"[!?;。]|(?<=[a-z]{3})\. ")


def named_days(before: str, after: str, today: date) -> list[date] | None:
    """Today or tomorrow if the text around a time says so, no day if it names another, and else None."""
    near = [today, today + timedelta(days=1)]
    rest_of_sentence = _SENTENCE_END.split(after, maxsplit=1)[0]
    for text, nearest in ((before, -1), (rest_of_sentence, 0)):
        # A date outranks a weekday: "Tuesday 17 March" is not today just because it is a Tuesday.
        if dates := list(DATE.finditer(text)):
            return [day for day in near if _is_date(dates[nearest], day)]
        if words := _DAY_WORD.findall(text):
            names = zip(near, ("TODAY", "TOMORROW"), strict=True)
            return [day for day, name in names if words[nearest] in (name, f"WEEKDAY{day.isoweekday()}")]
    return None


def _is_date(found: re.Match[str], day: date) -> bool:
    if found["second"]:  # Day and month come in either order, and hardly both can be this near.
        return {int(found["first"]), int(found["second"])} == {day.day, day.month}
    month = found["iso_month"] or found["month_before"] or found["month_after"] or day.month
    number = found["iso_day"] or found["day_after"] or found["first"]
    return (int(month), int(number)) == (day.month, day.day)
