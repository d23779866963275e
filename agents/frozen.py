"""The base of every value that is stored, exported or approved."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    # An unknown key is refused because dropping it would run something other than what was written.
    # Validators are built on first use, so that a command pays only for the types that it touches.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
