"""The conditions that a row can be asked to meet. Each `field` is a column name."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from agents.frozen import Frozen

Comparison = Literal["<", "<=", "=", "!=", ">=", ">"]


class Mentions(Frozen):
    """Any of the words stands in the field, or anywhere in the row. With `negated`, none does."""

    kind: Literal["words"] = "words"
    words: tuple[str, ...] = Field(min_length=1)
    field: str | None = None
    negated: bool = False


class Number(Frozen):
    kind: Literal["number"] = "number"
    field: str
    comparison: Comparison
    value: float


class Version(Frozen):
    kind: Literal["version"] = "version"
    field: str
    comparison: Comparison
    value: str


class Dated(Frozen):
    """The field's date lies in a span, ends included. A whole number counts days from the day of the check."""

    kind: Literal["date"] = "date"
    field: str
    earliest: int | date | None = None
    latest: int | date | None = None


class Stock(Frozen):
    kind: Literal["stock"] = "stock"
    field: str
    available: bool = True


class Moves(Frozen):
    """The field has moved since the last alert: by any amount, or by at least `by`."""

    kind: Literal["moves"] = "moves"
    field: str
    direction: Literal["down", "up", "either"]
    by: float = Field(default=0, ge=0)
    percent: bool = False


class AnyOf(Frozen):
    """At least one option holds. An option is a group of conditions that must all hold."""

    kind: Literal["any"] = "any"
    options: tuple[tuple["Condition", ...], ...] = Field(min_length=2)


Leaf = Mentions | Number | Version | Dated | Stock | Moves
Condition = Annotated[Leaf | AnyOf, Field(discriminator="kind")]


def leaves(conditions: Iterable[Condition]) -> list[Leaf]:
    """Every single condition, however deep it stands in an either-or."""
    found: list[Leaf] = []
    for condition in conditions:
        if isinstance(condition, AnyOf):
            found += leaves(one for option in condition.options for one in option)
        else:
            found.append(condition)
    return found
