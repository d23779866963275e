"""When to watch more of a page than its best list, which may well not be where the change comes."""

import re

from agents.crawl.dom.text import text_of
from agents.crawl.induction import documents
from agents.crawl.induction.code import Proposal
from agents.crawl.induction.lists.doubts import HAS_RIVAL
from agents.crawl.page import Page
from agents.crawl.page.content import content_lines
from agents.crawl.page.records import select
from agents.crawl.target import PRICES, Part, Target
from agents.crawl.values.numbers import has_currency
from agents.crawl.values.vocabulary import concept_of, words_of

_PRICING = re.compile(r"(?i)\bpricing\b|\btariffs?\b|价格|定价|价钱")
_DOCUMENT = re.compile(r"(?i)\b(agenda|minutes|packet|pdf)s?(?: \w+)?$")
_RELEASES = re.compile(r"(?i)\b(?:version|(?<!press )(?<!news )(?<!media )release)s?$|版本")
_AMOUNT = re.compile(r"\d[\d.,]*\d")
_MOST = 0.8


def wider_part(page: Page, target: Target, best: Proposal | None) -> Part | None:
    if page.format != "html" or target.widens is None:
        return None
    if target.widens == "documents":
        return _wider_for_new_items(page, target, best) if best else None
    is_about_prices = _is_about_prices(target)
    if best and _will_do(page, target, best, is_about_prices=is_about_prices):
        return None
    return Part(kind="text", key=PRICES if is_about_prices else None)


def _wider_for_new_items(page: Page, target: Target, best: Proposal) -> Part | None:
    """Whoever asks for "anything new" means neither files alone, nor one of several lists that link to nothing."""
    wants_documents = _wants_documents(page, target, best)
    is_a_guess = best.form == "list" and HAS_RIVAL in best.doubts and not any(row.get("link") for row in best.rows)
    if not (target.subject or target.fields) and (is_a_guess or (wants_documents and not best.sure)):
        return Part(kind="text")
    return Part(kind="documents") if wants_documents else None


def _will_do(page: Page, target: Target, best: Proposal, *, is_about_prices: bool) -> bool:
    if target.fields and not best.missing and not is_about_prices and _is_plain(page, best):
        return True
    if best.form == "single":
        return best.sure
    is_named = bool(target.subject or target.fields)
    is_meant = best.sure or _has_the_named_row(best, target)
    return best.form == "list" and is_meant and is_named and not (is_about_prices and _leaves_out_prices(page, best))


def _has_the_named_row(best: Proposal, target: Target) -> bool:
    """Whoever asks for "the status of Webhooks" means the list that has a row of that name."""
    name = target.subject.partition(" of ")[2].removeprefix("the ").casefold()
    return bool(name) and any(str(cell).casefold() == name for row in best.rows for cell in row.values())


def _is_plain(page: Page, best: Proposal) -> bool:
    """One value, or the one table that has such columns."""
    if best.form != "list" or best.selector is None or HAS_RIVAL in best.doubts:
        return best.form == "single"
    return all(record.tag == "tr" for record in select(page.root, best.selector))


def _is_about_prices(target: Target) -> bool:
    price = concept_of("price")
    if target.fields:
        others = (price, concept_of("title"), concept_of("link"))
        return price in map(concept_of, target.fields) and all(concept_of(name) in others for name in target.fields)
    return price in map(concept_of, words_of(target.subject)) or _PRICING.search(target.subject) is not None


def _leaves_out_prices(page: Page, best: Proposal) -> bool:
    if best.selector is None:
        return False
    listed = " ".join(map(text_of, select(page.root, best.selector)))
    prices = _AMOUNT.findall(" ".join(line.text for line in content_lines(page, "body") if has_currency(line.text)))
    return sum(price in listed for price in prices) < _MOST * len(prices)


def _wants_documents(page: Page, target: Target, best: Proposal) -> bool:
    """Whether the rows are only some of the page's files, as one year's agendas are, or are the files' meetings."""
    if _RELEASES.search(target.subject):
        return False  # a release is one item, however many downloads it has
    found = documents.propose(page, target, None)
    files = {row["link"] for row in found.rows}
    listed = files.intersection(cell for row in best.rows for cell in row.values())
    if found.missing or len(files) < 2:
        return False
    if best.form == "list" and len(listed) >= 0.5 * len(best.rows) and len(listed) < _MOST * len(files):
        return True
    named = _DOCUMENT.search(target.subject)
    if named is None or len(listed) == len(best.rows) >= _MOST * len(files):
        return False
    # Elsewhere an agenda is a web page, and the files are something else.
    mentions = [named[1].casefold() in str(row).casefold() for row in found.rows]
    return sum(mentions) > 1 or any(named[1].casefold() == text_of(cell).casefold() for cell in page.tree.css("th"))
