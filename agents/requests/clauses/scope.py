"""Finds the name that a request is confined to, after its subject or behind a word that points back."""

from itertools import islice

from agents.requests.clauses import Clauses
from agents.requests.clauses.conditions import Filter
from agents.requests.fields import is_listing
from agents.requests.grammar.sentence import Clause, Sentence
from agents.subscriptions.conditions import Mentions


def parse_referred_terms(sentence: Sentence, clauses: Clauses) -> None:
    """In "we use Flask and Jinja, tell me of advisories for any of those", the list is asked for after all."""
    reference = next(sentence.find("those_terms"), None)
    if reference and (listed := _last_before(reference, "enumeration")):
        terms = listed.all("listed_term")
        clauses.filters.append(Filter((Mentions(words=tuple(term.typed for term in terms)),), reference))
        sentence.mark("mentions", [reference])
        sentence.mark_read((terms[0].span[0], listed.span[1]))


def parse_kinds(sentence: Sentence, clauses: Clauses) -> None:
    """Only some rows are meant by "new oak or walnut tables"."""
    if rows := next(sentence.find("rows_of_kinds"), None):
        words = tuple(name.typed for name in rows.all("kind_name"))
        clauses.filters.insert(0, Filter((Mentions(words=words),), rows["kinds"]))
        sentence.mark_read(rows["kinds"].span)


def parse_scope(sentence: Sentence, clauses: Clauses) -> None:
    """Such a name filters only if the page shows that some of its rows are called so."""
    names = [_last_before(one, "place") for one in islice(sentence.find("in_that_place"), 1)]
    names += [_last_before(one, "named_thing") for one in islice(Sentence(sentence.text).find("its_value"), 1)]
    names += sentence.find("moved_rows")
    subjects = [span for kind, span in sentence.taken if kind == "subject"] if is_listing(clauses.subject) else []
    for span in sentence.leftover_spans():
        if any(subject < span and sentence.adjoin(subject, span) for subject in subjects):
            names.append(Sentence(sentence.text[slice(*span)]).whole("for_a_name"))
    clauses.scope += [name["scope_name"].typed for name in names if name]


def _last_before(reference: Clause, rule: str) -> Clause | None:
    """Small talk counts too, which is why the text is read afresh."""
    return max(Sentence(reference.text[: reference.span[0]]).find(rule), key=lambda one: one.span, default=None)
