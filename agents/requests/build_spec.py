"""Builds a `Spec` from parsed clauses: infers the mode, the rows to take, and the columns that conditions need."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from agents.crawl.target import Target, column_name, read_target
from agents.crawl.values.severities import names_severity
from agents.requests.assumptions import assumptions_in
from agents.requests.clauses import Clauses
from agents.requests.clauses.conditions import Filter, combined, follows_telling
from agents.requests.clauses.subject import part_named
from agents.requests.detail_fields import detail_fields, is_in_every_row
from agents.requests.fields import is_listing, matching, names_a, sorted_field, usual_name
from agents.requests.grammar.sentence import Sentence
from agents.requests.modes import has_only_feeds
from agents.subscriptions.conditions import Condition, Matches, Mentions, Moves, Number, Stock, leaves, rewritten
from agents.subscriptions.delivery import templates
from agents.subscriptions.schedule import Timing
from agents.subscriptions.spec import Destination, Ignored, Mode, Ping, Spec
from agents.wording import Language, Phrase

_PROPER_NAME = re.compile(r"\b(?!(?:The|This|My|Our)\b)[a-z]?[A-Z][\w+-]*(?: [A-Z\d][\w+-]*)*")


class BuiltSpec(NamedTuple):
    spec: Spec
    assumptions: list[Phrase]


def build_spec(clauses: Clauses, timing: Timing, mode: Mode, language: Language, *, at_once: bool = False) -> BuiltSpec:
    assumptions = assumptions_in(clauses)
    own, for_ping = split_ping_filters(clauses)
    target = _named_target(clauses, mode)
    conditions = (*(Mentions(words=(word,)) for word in clauses.qualifiers), *combined(own))
    linked = detail_fields(clauses, target.fields, (), assumptions)
    names = dict.fromkeys([*_name_of_watched(target, own, mode), *clauses.scope])
    spec = Spec(
        language=clauses.language or language,
        sources=clauses.sources(),
        timing=timing,
        target=_pointed(target, clauses, mode, conditions),
        mode=mode,
        updates="updates" in clauses.cues,
        conditions=conditions,
        sort=clauses.sort,
        limit=clauses.limit,
        destination=clauses.destination or Destination(),
        ping=ping_of(clauses, for_ping),
        stale_after_days=clauses.stale_after_days,
        judgement=clauses.judgement,
        may_choose=clauses.chooses and clauses.judgement is not None,
        by_keyword=any("topic" in one.clause for one in clauses.filters),
        implied=(*clauses.qualifiers, *places_in(own), *_topics_told_of(own), *names),
        linked=linked,
        transform=clauses.transform,
        steps=clauses.calls(),
        webhook=clauses.webhook,
        emails=clauses.emails,
        presentation=clauses.presentation,
    )
    spec = with_needed_fields(ignoring(spec, clauses.ignored_fields))
    if at_once and "yes_or_no" in clauses.cues and spec.target.fields and not is_listing(clauses.subject):
        # "Is it in stock?" is answered by the value. As a condition, a no would be an empty list.
        spec = spec.model_copy(update={"conditions": (), "target": spec.target.model_copy(update={"form": "single"})})
    return BuiltSpec(spec, assumptions)


def split_ping_filters(clauses: Clauses, *, has_rows: bool = False) -> tuple[list[Filter], list[Filter]]:
    """In "post new jobs and ping me if one is remote", the condition decides the ping, and not what is posted."""
    start = clauses.cues.get("trigger")
    if clauses.ping is None or start is None:
        return clauses.filters, []
    if not has_rows and all(
        clauses.cues.get(cue, start) >= start for cue in ("posting", "subject", "limit", "new", "changes")
    ):
        return clauses.filters, []
    return (
        [one for one in clauses.filters if one.clause.span[1] <= start],
        [one for one in clauses.filters if one.clause.span[1] > start],
    )


def ping_of(clauses: Clauses, when: Sequence[Filter]) -> Ping | None:
    if clauses.ping is None:
        return None
    person = clauses.ping.get("person")
    return Ping(who=person.typed if person else "me", when=combined(when))


def ignoring(spec: Spec, names: Sequence[str]) -> Spec:
    columns = (column_name(matching(name, (*spec.target.fields, *spec.linked)) or usual_name(name)) for name in names)
    fields = tuple(dict.fromkeys((*spec.ignored.fields, *columns)))
    return spec.model_copy(update={"ignored": Ignored(fields=fields, items=spec.ignored.items)})


def with_needed_fields(spec: Spec) -> Spec:
    """The target gains each field that a condition, the sort or a step reads, and they come to name its column."""
    fields = [name for name in spec.target.fields if name not in spec.linked]

    def column(name: str) -> str:
        found = matching(name, [*fields, *spec.linked])
        if found is None and name != "title":  # every row has a title
            fields.append(name)
        return column_name(found or name)

    def rename(conditions: Sequence[Condition]) -> tuple[Condition, ...]:
        return rewritten(conditions, lambda c: c.model_copy(update={"field": column(c.field)}) if c.field else c)

    conditions = rename(spec.conditions)
    ping = spec.ping and spec.ping.model_copy(update={"when": rename(spec.ping.when)})
    sort = spec.sort and spec.sort.model_copy(
        update={"field": column(sorted_field(spec.sort, [*fields, *spec.linked]))}
    )
    for cell in (*_cells(spec), *templates.fields_in(spec.presentation.template or "")):
        column(cell)
    every = leaves([*conditions, *(ping.when if ping else ())])
    # A severity or a badge such as "Pre-release" is often in no column.
    searches = any(condition.field is None or names_severity(condition.field) for condition in every)
    target = spec.target.model_copy(
        update={
            "fields": tuple(fields),
            "without": tuple(name for name in spec.target.without if not matching(name, fields)),
            "detailed": spec.target.detailed or searches or spec.mode == "changes" or spec.judgement is not None,
            "searched": spec.target.searched or searches,
            "limited": spec.limit is not None,
        }
    )
    return spec.model_copy(update={"target": target, "conditions": conditions, "ping": ping, "sort": sort})


def _cells(spec: Spec) -> list[str]:
    """The fields of a page that steps name. Any other name in braces may be a tool's column, or part of its answer."""
    if any(source.is_tool for source in spec.sources):
        return []
    names = re.findall(r"\{(\w+)\}", str([step.arguments for step in spec.steps]))
    return [name for name in dict.fromkeys(names) if names_a("known_field", name) and not is_in_every_row(name)]


def places_in(filters: Sequence[Filter]) -> list[str]:
    return [term.typed for one in filters if "named" in one.clause for term in one.clause.all("term")]


def _topics_told_of(filters: Sequence[Filter]) -> list[str]:
    """ "Tell me about scholarships" names a topic on a news page, and the rows themselves on a page of scholarships."""
    topics = (one.clause for one in filters if "topic" in one.clause and follows_telling(one.clause))
    return [terms[0].typed for topic in topics if len(terms := topic.all("term")) == 1]


def _name_of_watched(target: Target, filters: Sequence[Filter], mode: Mode) -> list[str]:
    """In "the price of the Pro plan" and "the price of olive oil", the name may pick one row among many."""
    phrases = (Sentence(target.subject).whole("value_of_one"), *(one.clause for one in filters))
    owner = next((name.typed for one in phrases if one for name in one.all("one_name")), None)
    if not owner and (mode not in ("changes", "alert") or target.subject.endswith("s")):
        return []
    names = _PROPER_NAME.findall(owner or target.subject)
    return names if len(names) == 1 else [owner] if owner else []


def _named_target(clauses: Clauses, mode: Mode) -> Target:
    target = read_target(clauses.subject)
    if target.fields == (clauses.subject,) and (mode == "new" or names_a("open_value", clauses.subject)):
        target = Target(subject=clauses.subject)  # "a new version" is an item, and no value
    fields = (*target.fields, *(name for name in clauses.fields if not matching(name, target.fields)))
    return target.model_copy(update={"fields": tuple(dict.fromkeys(fields)), "without": tuple(clauses.without)})


def _pointed(target: Target, clauses: Clauses, mode: Mode, conditions: Sequence[Condition]) -> Target:
    """With the part of the page that the request names or implies."""
    if part := part_named(clauses):
        target = target.pointed_at(part)
    changes = {
        "form": None if part else _form(clauses, mode, conditions),
        "code": clauses.code,
        "awaited": "awaited" in clauses.cues,
        "detailed": "with_notes" in clauses.cues,
        "searched": bool(clauses.scope),
    }
    return target.model_copy(update=changes)


def _form(clauses: Clauses, mode: Mode, conditions: Sequence[Condition]) -> Literal["list", "single", "text"] | None:
    subject, every = clauses.subject, leaves(conditions)
    is_whole_page = not (subject or clauses.fields or conditions or clauses.limit) or names_a("page", subject)
    if mode == "changes" and is_whole_page and not has_only_feeds(clauses) and not clauses.arguments:
        return "text"
    if clauses.limit or clauses.sort or mode == "new" or clauses.steps or clauses.cues.keys() & {"any_row", "opening"}:
        return None
    if names_a("the_text", subject) and not (mode == "list" and names_a("thing", subject)):
        return "text"
    if not names_a("open_value", subject) and (form := read_target(subject).form):
        return form
    if mode == "alert" and (not subject or names_a("page", subject)):
        if all(isinstance(condition, Mentions | Matches) and condition.field is None for condition in every):
            return "text"
        if all(isinstance(condition, Stock | Number | Moves) for condition in every):
            return "single"
    return None
