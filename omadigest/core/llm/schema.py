"""Answers as JSON: schemas that strict endpoints accept, and reading what comes back.

Such endpoints want an object at the root and every field required, and take no defaults.
"""

import json
from collections.abc import Iterable
from typing import TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from omadigest.api.errors import OmaDigestError
from omadigest.core import limits

Schema: TypeAlias = dict[str, object]

TEXT: Schema = {"type": "string"}
FLAG: Schema = {"type": "boolean"}
INTEGER: Schema = {"type": "integer"}


class UnusableAnswerError(OmaDigestError):
    """Its message never quotes the answer."""


class ModelReply(BaseModel):
    # Most daemons never ask a model, and should not pay for building these.
    model_config = ConfigDict(frozen=True, defer_build=True)


_Answer = TypeVar("_Answer", bound=ModelReply)


def fields(**properties: Schema) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def choice(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": [str(value) for value in values]}


def list_of(item: Schema, most: int = limits.MODEL_LIST_VALUES) -> Schema:
    """Without a bound, a small model repeats itself until it is cut off."""
    return {"type": "array", "items": item, "maxItems": most}


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def size(value: object) -> int:
    """Its bytes as a member of a list."""
    return len(compact(value).encode()) + 1


def read_answer(kind: type[_Answer], answer: str) -> _Answer:
    """Where a server ignores the schema, a model may think aloud first, or put a fence around its JSON."""
    said = answer.rpartition("</think>")[2] if not answer.lstrip().startswith("{") else answer
    try:
        return kind.model_validate(json.JSONDecoder().raw_decode(said, said.index("{"))[0])
    except ValidationError:
        raise UnusableAnswerError("It did not answer in the form that was asked for.") from None
    except (ValueError, RecursionError):
        raise UnusableAnswerError("It did not answer in JSON.") from None
