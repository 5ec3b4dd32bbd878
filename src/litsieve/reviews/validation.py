"""Checking plain values against a model, with one message that says where and what to write."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from litsieve.errors import InputError, suggest
from litsieve.reviews.operations import OPERATIONS
from litsieve.reviews.operations.base import MistakeError, Operation

M = TypeVar("M", bound=BaseModel)
# Inside braces, a comma ends a text, and what follows is read as another key.
_QUOTE_IT = "If it continues the text before it, put that text in quotes."
_EXPECTED = {
    "string_type": "text",
    "list_type": "a list, such as [a, b]",
    "tuple_type": "a list, such as [a, b]",
    "dict_type": "pairs, such as {name: description}",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "float_parsing": "a number, such as 0.4",
    "float_type": "a number, such as 0.4",
}


def validate(model: type[M], values: Mapping[str, Any]) -> M:
    """Raises MistakeError."""
    # First, because a misspelt key also shows as a missing one.
    for key in values:
        if key not in model.model_fields:
            hint = suggest(key, model.model_fields)
            if " " in key or (values[key] is None and not hint.startswith("Did")):
                hint = _QUOTE_IT
            raise MistakeError(f"Unknown key '{key}'. {hint}", key)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise _explain(error.errors()[0]) from None


def checked(kind: Any, value: object) -> Any:
    """One argument of a library call, as one of the types in `fields`."""
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(
            as_sentence(problem.get("ctx", {}).get("error") or problem["msg"])
        ) from None


def parse_operation(values: object) -> Operation:
    if not isinstance(values, Mapping) or not values:
        raise MistakeError("A set needs an operation, such as {keyword: [some phrase]}")
    names = [key for key in values if key in OPERATIONS]
    if not names:
        options = {field for operation in OPERATIONS.values() for field in operation.model_fields}
        key = next((key for key in values if key not in options), next(iter(values)))
        raise MistakeError(f"Unknown operation '{key}'. {suggest(key, OPERATIONS)}", key)
    name, *others = names
    if others:
        # Most likely an option misspelt as an operation's name, as `keyword` for `keywords`.
        for operation in names:
            fields = OPERATIONS[operation].model_fields
            for other in names:
                if f"{other}s" in fields:
                    raise MistakeError(f"Unknown key '{other}'. Did you mean '{other}s'?", other)
        raise MistakeError(
            f"A set has one operation, but this one has {' and '.join(names)}. Make a set for each",
            others[0],
        )
    if name == "papers" and isinstance(values[name], Mapping) and "file" in values[name]:
        return parse_operation({k: v for k, v in values.items() if k != name} | {**values[name]})
    return validate(OPERATIONS[name], values)


def as_sentence(error: Exception | str) -> str:
    message = str(error).strip()
    return message if message.endswith((".", "?")) else f"{message}."


def _explain(problem: Mapping[str, Any]) -> MistakeError:
    place = [part for part in problem["loc"] if part != "[key]"]
    field, value, kind = next(iter(place), ""), problem["input"], problem["type"]
    cause = problem.get("ctx", {}).get("error")
    if isinstance(cause, MistakeError):
        return MistakeError(str(cause), *place, *cause.place)
    if isinstance(cause, ValueError):
        message = str(cause)
    elif kind == "missing":
        message = f"'{place[-1]}' is missing"
    elif value is None and len(place) > 1:
        message = f"'{place[-1]}' has no value. {_QUOTE_IT}"
    elif value is None or kind == "too_short":
        message = f"'{field}' is empty"
    elif kind == "too_long":
        message = (
            f"'{field}' has {len(value):,} items; the limit is {problem['ctx']['max_length']:,}"
        )
    elif kind == "literal_error":
        choices = re.findall(r"'(\w+)'", problem["ctx"]["expected"])
        message = f"'{field}' cannot be '{value}'. {suggest(str(value), choices)}"
    elif kind in _EXPECTED:
        message = f"'{field}' must be {_EXPECTED[kind]}"
        if kind == "string_type" and isinstance(value, Mapping):
            message += ". Put quotes around text that holds a colon"
    else:
        message = f"'{field}': {problem['msg']}"
    return MistakeError(message, *place)
