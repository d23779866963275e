"""Finds what the rows are called, and what the words before that name ask of them."""

from collections.abc import Sequence
from itertools import islice

from agents.crawl.target import Part
from agents.requests.clauses import Clauses
from agents.requests.fields import is_field_like, is_listing, names_a
from agents.requests.grammar.sentence import Clause, Sentence
from agents.subscriptions.conditions import Dated
from agents.subscriptions.suggestion import Suggestion

_NEAR_DAYS = {"yesterday": -1, "tomorrow": 1}


def parse_subject(sentence: Sentence, clauses: Clauses) -> None:
    if asked := sentence.take("how_much"):
        clauses.subject = "prices" if "changes" in clauses.cues and "noun" in asked[0] else "price"
    if clauses.limit is None and (single := next(sentence.find("single_item"), None)):
        clauses.limit, clauses.single_item = 1, single.typed
    if publisher := next(sentence.find("named_publisher"), None):  # it may be the site, or one of many on it
        clauses.suggestions.append(Suggestion.of_keyword(publisher["proper_name"].typed))
        sentence.mark("publisher", [publisher["publishing"]])
    clauses.note("sole", [*sentence.find("sole_subject"), *sentence.take("nothing_else")])
    candidates = [one for one in sentence.find("subject") if not _is_unknown_event(one, clauses)]
    subject = next(sentence.find("cued_subject"), None) or max(candidates, key=_is_beside_source, default=None)
    if subject and not clauses.subject:
        start = subject["subject_name"].span[0]
        clauses.note("sought", [one for one in sentence.find("sought_subject") if one["subject_name"].span[0] == start])
        _take_subject(sentence, clauses, subject)
    values = (Sentence(one.clause.typed).find("value_of_one") for one in clauses.filters if "one_name" in one.clause)
    clauses.subject = clauses.subject or next((one.typed for found in values for one in found), "")
    sentence.take("page_name")


def parse_other_subject(sentence: Sentence, clauses: Clauses) -> None:
    """In a reply, a noun names other rows only after "I meant", or if it is a part of the page."""
    if subject := next(sentence.find("meant"), None) or next(sentence.find("cued_subject"), None):
        clauses.note("meant", subject.all("meant"))
        _take_subject(sentence, clauses, subject)


def _take_subject(sentence: Sentence, clauses: Clauses, subject: Clause) -> None:
    name = subject["subject_name"]
    clauses.subject = name.typed
    clauses.note("subject", [subject])
    sentence.mark("subject", [subject if "meant" in subject else name])
    _parse_modifiers(clauses)


def part_named(clauses: Clauses) -> Part | None:
    """ "The table of fees" and "agenda PDFs" say where on the page the rows are."""
    if "whole_page" in clauses.cues:
        return Part(kind="text")
    words = Sentence(clauses.subject)
    is_file = any(url.lower().endswith(".pdf") for url in clauses.urls)  # "this PDF" is then the source itself
    if not is_file and (files := words.whole("documents")):
        return Part(kind="documents", key=files.meaning("file_"))
    return Part(kind="table") if words.whole("table") else None


def _is_beside_source(subject: Clause) -> bool:
    _, first, last = subject["subject_name"].parts[0]
    return any("source" in subject.tokens[at].after for at in (first, last))


def _is_unknown_event(subject: Clause, clauses: Clauses) -> bool:
    """In "tell me when registration opens" or "it is closed, tell me when", nothing read says what is waited for."""
    if clauses.filters or clauses.cues.keys() & {"new", "changes"} or "waiting" not in clauses.cues:
        return False
    name = subject["subject_name"]
    following = (token.key for token in subject.tokens if token.start >= name.span[1])
    return name.span[0] > clauses.cues["waiting"] or not {"is", "are"}.isdisjoint(islice(following, 2))


def _parse_modifiers(clauses: Clauses) -> None:
    """ "Remote jobs" are those that say so. In "Okio releases", the name may as well be that of the whole page."""
    subject = clauses.subject
    if "sought" in clauses.cues and subject.istitle() and is_listing(subject) and not subject.endswith("s"):
        clauses.suggestions.append(Suggestion.of_keyword(subject))  # "watch URL for Taylor Swift"
        return
    described = Sentence(subject).whole("described")
    if described is None or not is_listing(subject):
        return
    is_sole = "sole" in clauses.cues  # "only security releases" are some of the releases
    modifiers = [one for one in described.all("modifier") if "neutral" not in one or (is_sole and "kind" in one)]
    clauses.qualifiers = [one.typed for one in modifiers if "qualifier" in one]
    others = [one for one in modifiers if "qualifier" not in one]
    is_one_of_many = "many" in described or (
        bool(clauses.cues.keys() & {"new", "sought"}) and not is_field_like(subject)  # "tour dates" is one name
    )
    if others and is_one_of_many and not clauses.cues.keys() & {"changes", "meant"}:
        words = subject[others[0].span[0] : others[-1].span[1]].removesuffix("'s")
        if day := _NEAR_DAYS.get(words.lower()):
            clauses.suggestions.append(
                Suggestion(words=words, conditions=(Dated(field="date", earliest=day, latest=day),))
            )
        elif is_sole or _is_kind_of_work(described, words, clauses.urls):
            clauses.qualifiers.append(words)
        else:
            clauses.suggestions.append(Suggestion.of_keyword(words))


def _is_kind_of_work(described: Clause, words: str, urls: Sequence[str]) -> bool:
    """ "Rust jobs" on a job board say so in their titles, which "engineering jobs" need not."""
    is_work = names_a("work_word", (described.get("head") or described["many"]).typed)
    is_in_titles = ("many" in described and not words.islower()) or names_a("occupation", words)
    return is_work and is_in_titles and words.casefold() not in " ".join(urls).casefold()
