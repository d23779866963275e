"""Matches field names, such as "cost" and "price", so that a condition and the column that it reads agree."""

from collections.abc import Iterable, Sequence

from agents.crawl.target import column_name, read_target
from agents.requests.grammar.sentence import Clause, Sentence
from agents.subscriptions.spec import Sort


def field_in(clause: Clause) -> str:
    """The field that some words name or imply: "costs" is the price, and "the number of seats" the seats."""
    if implied := clause.meaning("as_"):
        return implied
    return (clause.get("measure_name") or clause.get("bare_field") or clause).typed


def names_a(rule: str, name: str) -> bool:
    return Sentence(name.replace("_", " ")).whole(rule) is not None


def fields_in(clause: Clause) -> list[str]:
    names = []
    for field in clause.all("bare_field"):
        run = Sentence(field.typed).whole("field_run")
        if state := field.get("asked_state"):  # "which versions are affected"
            names.append(f"{state.typed} {field['asked_field'].typed}")
        elif asked := field.get("asked_field"):
            names.append("date" if asked.key == "day" else asked.typed)
        elif sum(map(is_field_like, parts := field.typed.split("/"))) > 1:  # unlike "price/night"
            names += parts
        else:
            names += [one.typed for one in (run.all("known_field") if run else [field])]
    return names


def is_field_like(name: str) -> bool:
    return names_a("field_like", name)


def is_listing(subject: str) -> bool:
    """Whether the subject is many things, as against the page itself, its text or one value on it."""
    is_one = read_target(subject).form or any(names_a(rule, subject) for rule in ("page", "the_text", "value_of_one"))
    return bool(subject) and not is_one


def matching(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that means `name`: "current price" for "price", "points" for "point"."""
    names = list(names)
    column, usual = _stem(name), _stem(usual_name(name))
    same = (other for other in names if _stem(other) == column)
    alike = (other for other in names if _stem(usual_name(other)) == usual or _stem(other).endswith(f"_{column}"))
    return next(same, None) or next(alike, None)


def sorted_field(sort: Sort, names: Sequence[str]) -> str:
    """ "Soonest first" goes by the deadline, where that is the only date."""
    is_by_any_date = sort == Sort(field="date") and not matching("date", names)
    if is_by_any_date and (deadline := matching("deadline", names)):
        return deadline
    return sort.field


def usual_name(name: str) -> str:
    """A column that the user never asked for has its English name."""
    known = Sentence(name).whole("known_field")
    return (known and known.meaning("as_")) or name


def _stem(name: str) -> str:
    return column_name(name).rstrip("数量").removesuffix("s")
