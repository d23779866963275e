"""What a server says of one of its tools."""

from pydantic import JsonValue

from agents.frozen import Frozen


class Signature(Frozen):
    key: str
    description: str = ""
    parameters: dict[str, JsonValue]  # a JSON Schema
    read_only: bool = False  # a tool that does not say so is taken to have effects
