"""The two fixture formats: notifications, and recorded decisions."""

import math
from collections.abc import Iterable
from datetime import datetime, tzinfo
from enum import StrEnum
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from omadigest.api.errors import BadInputError
from omadigest.core import limits
from omadigest.core.clock import instant
from omadigest.core.records.arrival import Notification, icon_name
from omadigest.core.records.base import Instant, record
from omadigest.core.records.ledger import Action
from omadigest.core.records.people import Verdict
from omadigest.core.records.vocabulary import Urgency
from omadigest.core.replay.documents import read_documents
from omadigest.core.wording import cut

_GAP = 10
_Model = TypeVar("_Model", bound=BaseModel)
_Value = TypeVar("_Value")


def _in_range(moment: datetime) -> datetime:
    if not 1971 <= moment.year <= 2199:
        raise ValueError("the year must be between 1971 and 2199")
    return moment


def _known_deed(word: str) -> str:
    if word not in (*Verdict, *Doing):
        raise ValueError(f"it must be one of {', '.join((*Verdict, *Doing))}")
    return word


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


# An error for each of a long list's values would take hundreds of megabytes.
_List = Annotated[list[_Value], Field(fail_fast=True)]
_Moment = Annotated[datetime, AfterValidator(_in_range)]
_Id = Annotated[str, Field(min_length=1, max_length=limits.SUBJECT_LENGTH)]


class _Lenient(BaseModel):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True, frozen=True)


class _Line(_Lenient):
    id: _Id | None = None
    at: _Moment | None = None
    app_name: str | None = None
    summary: str | None = None
    body: str | None = None
    hints: dict[str, Any] | None = None
    actions: _List[str] | None = None
    replaces_id: str | None = None
    app_icon: str | None = None
    timeout: int | None = None


class Doing(StrEnum):
    DONE = "done"
    OPENED = "opened"
    DISMISSED = "dismissed"
    WITHDRAWN = "withdrawn"


class _DeedLine(_Lenient):
    id: _Id | None = None
    at: _Moment | None = None
    do: Annotated[str, BeforeValidator(_lower), AfterValidator(_known_deed)]
    item: _Id


@record
class Deed:
    """What the user or the app did with an earlier line."""

    at: Instant
    do: Verdict | Doing
    item: str


FixtureStep: TypeAlias = Notification | Deed


class RecordedItem(_Lenient):
    id: _Id
    source: str = "notification"
    app: str = ""
    title: str = ""
    body: str | None = None
    category: str | None = None
    urgency: Annotated[Urgency, BeforeValidator(_lower)] = Urgency.NORMAL
    occurred_at: _Moment = Field(alias="occurredAt")


class RecordedDecision(_Lenient):
    at: _Moment
    action: Annotated[Action, BeforeValidator(_lower)]
    source_ids: _List[str] = Field(default=[], alias="sourceIds")
    model_call: bool = Field(default=False, alias="modelCall")


class Recording(_Lenient):
    items: _List[RecordedItem]
    decisions: _List[RecordedDecision] = []


def parse_fixture(data: bytes, zone: tzinfo) -> list[FixtureStep] | Recording:
    documents = read_documents(data)
    if len(documents) == 1 and isinstance(documents[0][1], dict) and "items" in documents[0][1]:
        return _recording(documents[0][1])
    lines = [_line(place, value) for place, value in documents]
    _check_ids([(place, line.id) for (place, _), line in zip(documents, lines, strict=True)])

    # Lines without a time are counted from the first that has one, or else from a Monday morning.
    index, first = next(((i, line.at) for i, line in enumerate(lines) if line.at), (0, None))
    at = instant(first or datetime(2026, 1, 5, 10, tzinfo=zone), zone) - (index + 1) * _GAP
    notifications: list[FixtureStep] = []
    times_of: dict[str, Instant] = {}
    for number, line in enumerate(lines, 1):
        at = instant(line.at, zone) if line.at else at + _GAP
        if isinstance(line, _Line):
            notifications.append(notification := _notification(line, number, at))
            times_of[notification.id or ""] = at
        elif times_of.get(line.item, math.inf) > at:
            raise BadInputError(
                f'{documents[number - 1][0]} acts on "{cut(line.item, 40)}", which is no earlier line'
            )
        else:
            do = Doing(line.do) if line.do in tuple(Doing) else Verdict(line.do)
            notifications.append(Deed(at=at, do=do, item=line.item))
    times = [notification.at or 0 for notification in notifications]
    if times and max(times) - min(times) > limits.FIXTURE_SPAN:
        raise BadInputError(
            f"its times span more than the limit of {limits.FIXTURE_SPAN // limits.DAY:,} days"
        )
    return notifications


def _line(place: str, value: object) -> _Line | _DeedLine:
    if isinstance(value, dict) and "do" in value:
        return _validated(_DeedLine, place, value)
    line = _validated(_Line, place, value)
    if line.model_fields_set.isdisjoint({"summary", "body"}):
        raise BadInputError(f'{place} is not a notification: it has neither "summary" nor "body"')
    return line


def _notification(line: _Line, number: int, at: Instant) -> Notification:
    actions = line.actions or []
    return Notification(
        id=line.id or f"item_line{number}",
        at=at,
        app_name=line.app_name or "",
        summary=line.summary or "",
        body=line.body or "",
        hints={
            key: value for key, value in (line.hints or {}).items() if isinstance(value, str | int | float)
        },
        actions=tuple(zip(actions[::2], actions[1::2], strict=False)),
        icon=icon_name(line.app_icon, (line.hints or {}).get("image-path")),
        timeout=-1 if line.timeout is None else line.timeout,
        replaces="" if line.replaces_id in (None, "0") else str(line.replaces_id),
    )


def _recording(value: dict[str, Any]) -> Recording:
    for key, limit in (("items", limits.FIXTURE_ITEMS), ("decisions", limits.FIXTURE_DECISIONS)):
        if isinstance(value.get(key), list):
            _check_count(value[key], limit, key)
    recording = _validated(Recording, "the recording", value)
    _check_ids([(f"item {number}", item.id) for number, item in enumerate(recording.items, 1)])
    return recording


def _validated(model: type[_Model], place: str, value: object) -> _Model:
    if not isinstance(value, dict):
        raise BadInputError(f"{place} is not a JSON object")
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        path = " ".join(f"{part + 1}" if isinstance(part, int) else f'"{part}"' for part in first["loc"])
        raise BadInputError(f"{place}, {path}: {first['msg']}") from None


def _check_count(values: list[Any], limit: int, noun: str) -> None:
    if len(values) > limit:
        raise BadInputError(f"it has {len(values):,} {noun}, and the limit is {limit:,}")


def _check_ids(places: list[tuple[str, str | None]]) -> None:
    seen = set()
    for place, item_id in places:
        if item_id is not None and item_id in seen:
            raise BadInputError(f'{place} repeats the id "{cut(item_id, 40)}"')
        seen.add(item_id)


def notifications_in(steps: Iterable[FixtureStep]) -> list[Notification]:
    return [step for step in steps if isinstance(step, Notification)]
