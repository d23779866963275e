"""Write crawl code for a page with no model: each proposer offers what it sees, and the best offer comes first."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from agents.crawl.induction import data, lists, prose, single
from agents.crawl.induction.proposal import Form, Proposal
from agents.crawl.induction.single.product import Product
from agents.crawl.induction.vocabulary import concept_of
from agents.crawl.page import Page
from agents.crawl.rows import Row
from agents.crawl.target import Target

_OTHER_FORM = 0.5
_SURE_PRICE = 0.9
_SEVERAL = re.compile(r"(?i)[^s\W]s\b(?<!this)|\b(?:list|table|each|every|all)\b|[^\x00-\xff]")


def propose(page: Page, target: Target) -> list[Proposal]:
    """Ways to read the page, best first, no two with the same rows. Raises ValueError for a bad `target.selector`."""
    offers = [offer for proposer in (lists, data, single, prose) for offer in proposer.propose(page, target)]
    form = _expected_form(page, target)
    weighed = [
        offer if form in (None, offer.form) else replace(offer, score=offer.score * _OTHER_FORM)
        for offer in data.promote(offers)
    ]
    return list(_distinct(sorted(weighed, key=lambda offer: -offer.score)))[target.skip :]


def _expected_form(page: Page, target: Target) -> Form | None:
    """The form that the user asked for or, failing that, the one that the page plainly has."""
    if page.format != "html":
        return None  # data has one proposer, which has weighed the forms already
    wants_links = any(concept_of(field) is concept_of("link") for field in target.fields)
    if target.form or target.example or target.selector or wants_links or _SEVERAL.search(target.subject):
        return target.form
    # A product's page has lists too, of reviews and of other products, but they are not what it is about.
    price = Product(page).price()
    return "single" if price and price.trust > _SURE_PRICE else None


def _distinct(offers: Iterable[Proposal]) -> Iterator[Proposal]:
    """The other list must be another, not the same one read from the page's data or cut differently."""
    seen: list[tuple[str, set[str]]] = []
    for offer in offers:
        marks = set(map(_mark, offer.rows))
        if not any(form == offer.form and len(marks & other) >= 0.8 * len(marks | other) for form, other in seen):
            seen.append((offer.form, marks))
            yield offer


def _mark(row: Row) -> str:
    return str(next((value for value in row.values() if isinstance(value, str)), row)).casefold()
