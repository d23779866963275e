"""One use of a tool, as an approval fixes it."""

from pydantic import Field, JsonValue

from agents.chains.mcp.signature import Signature
from agents.frozen import Frozen


class Binding(Frozen):
    signature: Signature
    fixed: dict[str, JsonValue] = Field(default_factory=dict)
    from_rows: dict[str, str] = Field(default_factory=dict)  # for each parameter, a text with `{column}` in it
    from_model: tuple[str, ...] = ()  # required, and given by neither of those
