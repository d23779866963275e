"""Asking for some of a pydantic model's fields, and holding the answer to the whole model's rules."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError, create_model
from pydantic_core import to_json

Output = TypeVar("Output", bound=BaseModel)


@lru_cache(maxsize=256)
def only(model: type[BaseModel], keys: tuple[str, ...]) -> type[BaseModel]:
    """A model of just these fields, to show as a schema. It has none of the original's validators."""
    if keys == tuple(model.model_fields):
        return model
    fields: dict[str, Any] = {key: (model.model_fields[key].annotation, model.model_fields[key]) for key in keys}
    return create_model(model.__name__, **fields)


def with_optional(model: type[Output], keys: Collection[str]) -> type[Output]:
    """The model, or a subclass in which those of these fields that it requires are None."""
    fields: dict[str, Any] = {key: (Any, None) for key in keys if model.model_fields[key].is_required()}
    return create_model(model.__name__, __base__=model, **fields) if fields else model


def pick(model: type[BaseModel], keys: Collection[str], data: Mapping[str, Any]) -> dict[str, Any]:
    """Take the fields that were asked for, by name or alias, and no others."""
    labels = {label: key for key in keys for label in (key, model.model_fields[key].alias)}
    picked = {labels[label]: value for label, value in data.items() if label in labels}
    # Without this, any object at all would pass for a model whose fields have defaults.
    if not picked:
        raise ValueError(f"The reply must give these fields: {', '.join(keys)}.")
    return picked


def validate(model: type[Output], data: Mapping[str, Any]) -> Output:
    # By way of JSON, in which even a strict model takes a string for a date or a list for a tuple.
    return model.model_validate_json(to_json(data), by_name=True)


def validate_part(model: type[BaseModel], data: Mapping[str, Any], key: str) -> None:
    """Raise only for what is wrong with `key`, in data that still lacks other fields."""
    try:
        validate(model, data)
    except ValidationError as error:
        labels = {(key,), (model.model_fields[key].alias,)}
        if problems := [problem for problem in error.errors() if problem["loc"][:1] in labels]:
            raise ValueError(describe(problems)) from error


def describe(problems: Collection[Mapping[str, Any]]) -> str:
    """Validation errors as a model is told them: where and what, without pydantic's links."""
    return "\n".join(f"{'.'.join(map(str, p['loc'])) or 'reply'}: {p['msg']}" for p in list(problems)[:10])
