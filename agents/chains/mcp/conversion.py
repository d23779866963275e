"""Turns what a user typed, or a row's cell, into the type that a parameter's schema asks for."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from pydantic import JsonValue
from pydantic_core import from_json

from agents.chains.mcp.signature import Schema, Signature

_TRUTHS = {"true": True, "yes": True, "on": True, "是": True, "false": False, "no": False, "off": False, "否": False}
_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object"}
_DEEPEST = 6  # a schema may refer to itself


def converted(signature: Signature, name: str, value: JsonValue) -> JsonValue:
    """A value that cannot be converted is left as it is, for the signature's check to refuse."""
    return _converted(value, signature.properties.get(name, {}), signature.parameters, _DEEPEST)


def types_of(signature: Signature, name: str) -> list[str]:
    """The JSON types that a parameter takes, apart from null; none if its schema does not say."""
    forms = _forms(signature.properties[name], signature.parameters)
    return list(dict.fromkeys(kind for kind, _ in forms if kind != "null"))


def choices_of(signature: Signature, name: str) -> list[JsonValue]:
    """The only values that a parameter takes, if it lists them."""
    return [choice for _, form in _forms(signature.properties[name], signature.parameters) for choice in _choices(form)]


def as_text(value: JsonValue) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _converted(value: JsonValue, schema: JsonValue, root: Schema, depth: int) -> JsonValue:
    if value is None or not depth:
        return value
    forms = sorted(_forms(schema, root), key=lambda form: form[0] != _TYPES.get(type(value)))
    choices = [choice for _, form in forms for choice in _choices(form)]
    if value not in choices:
        for choice in choices:
            if as_text(choice).casefold() == as_text(value).strip().casefold():
                return choice
    for kind, form in forms:
        with suppress(ValueError):
            if kind == "array":
                return [_converted(item, form.get("items"), root, depth - 1) for item in _items(value)]
            return _as(kind, value)
    return value


def _as(kind: str, value: JsonValue) -> JsonValue:
    text = as_text(value).strip()
    if kind == "string" and not isinstance(value, list | dict):
        return as_text(value)
    if kind == "boolean" and text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()]
    if kind in ("integer", "number") and re.fullmatch(r"[-+]?\d+(\.0+)?", text):
        return int(text.partition(".")[0])
    if kind == "number" and re.fullmatch(r"[-+]?\d{0,30}\.?\d+(e[-+]?\d\d?)?", text, re.I):
        return float(text)
    if kind == "object" and isinstance(parsed := from_json(text, allow_inf_nan=False), dict):
        return parsed
    raise ValueError(kind)


def _items(value: JsonValue) -> list[JsonValue]:
    if not isinstance(value, str):
        return value if isinstance(value, list) else [value]
    with suppress(ValueError):
        if isinstance(parsed := from_json(value, allow_inf_nan=False), list):
            return parsed
    text = value.strip()
    text = text[1:-1] if text.startswith("[") and text.endswith("]") else text
    # A comma inside an address is part of it.
    parts = re.split(r",\s|[，、]|,(?=https?://)" if "://" in text else r"[,，、]", text)
    return [part.strip() for part in parts if part.strip()]


def _forms(schema: JsonValue, root: Schema, depth: int = _DEEPEST) -> Iterator[tuple[str, Schema]]:
    """Each type that the schema allows, with the part of the schema that speaks of it."""
    if not isinstance(schema, dict) or not depth:
        return
    kinds = schema.get("type") or [_TYPES.get(type(choice), "null") for choice in _choices(schema)[:1]]
    yield from ((str(kind), schema) for kind in (kinds if isinstance(kinds, list) else [kinds]))
    if isinstance(reference := schema.get("$ref"), str) and reference.startswith("#/"):
        target: JsonValue = root
        for step in reference.split("/")[1:]:
            target = target.get(step) if isinstance(target, dict) else None
        yield from _forms(target, root, depth - 1)
    for keyword in ("anyOf", "oneOf", "allOf"):
        if isinstance(parts := schema.get(keyword), list):
            yield from (form for part in parts for form in _forms(part, root, depth - 1))


def _choices(schema: Schema) -> list[JsonValue]:
    listed = [schema["const"]] if "const" in schema else schema.get("enum")
    return listed if isinstance(listed, list) else []
