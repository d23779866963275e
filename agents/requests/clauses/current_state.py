"""Tells what a page says today from what is waited for: "URL is sold out, tell me when it is back"."""

from itertools import pairwise

from agents.requests.clauses import Clauses
from agents.requests.clauses.conditions import Filter, joined_by
from agents.requests.grammar.sentence import Sentence
from agents.subscriptions.conditions import Condition, Mentions, Stock, leaves

_ORDERS = ("trigger", "watching", "notify", "waiting")


def drop_current_state(sentence: Sentence, clauses: Clauses) -> None:
    """Where nothing else says what is waited for, it is the end of that state."""
    _watch_both_ways(clauses)
    stated = [one for one in clauses.filters if _is_current_state(one, sentence, clauses)]
    if not stated:
        return
    clauses.filters = [one for one in clauses.filters if one not in stated]
    if not clauses.filters and "changes" not in clauses.cues:
        ends = (Filter(tuple(filter(None, map(_end_of, one.conditions))), one.clause) for one in stated)
        clauses.filters = [one for one in ends if one.conditions]


def _watch_both_ways(clauses: Clauses) -> None:
    """Whoever would hear "when it sells out and when it is back" watches the availability for changes."""
    for one, later in pairwise(clauses.filters):
        is_awaited = joined_by(later, "or") or ("selling_out" in one.clause and _is_added(later, one))
        if is_awaited and "stock" in one.clause and _reverses(later, one):
            clauses.filters = [other for other in clauses.filters if other not in (one, later)]
            clauses.fields += [condition.field for condition in leaves(one.conditions) if condition.field]
            clauses.note("changes", [one.clause])
            return


def _is_added(later: Filter, one: Filter) -> bool:
    return Sentence(later.clause.text[one.clause.span[1] : later.clause.span[1]]).has("and")


def _is_current_state(one: Filter, sentence: Sentence, clauses: Clauses) -> bool:
    if one.clause.text != sentence.text:
        return False
    if "sold_out" in one.clause and any(_reverses(later, one) for later in clauses.filters):
        return True  # "when the sold out one is back in stock"
    start, end = sentence.part_around(one.clause)
    is_ordered_apart = any(not start <= clauses.cues[cue] < end for cue in _ORDERS if cue in clauses.cues)
    return is_ordered_apart and Sentence(sentence.text[start:end]).has("current_state")


def _reverses(later: Filter, one: Filter) -> bool:
    return later.clause.span > one.clause.span and later.conditions == tuple(map(_end_of, one.conditions))


def _end_of(condition: Condition) -> Condition | None:
    match condition:
        case Stock():
            return condition.model_copy(update={"available": not condition.available})
        case Mentions():
            return condition.model_copy(update={"negated": not condition.negated})
    return None
