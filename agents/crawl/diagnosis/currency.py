"""Notice prices that have switched currency, as they do in a shop that guesses where its visitor is."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from agents.crawl.errors import CrawlError
from agents.crawl.page import Page
from agents.crawl.page.data import SCHEMA
from agents.crawl.page.data.paths import find, parse
from agents.crawl.sandbox.program import Run
from agents.crawl.values.currencies import currency_in
from agents.wording import crawl as wording

# A list with prices in fewer of its rows, such as jobs of which some name a salary, is no shop.
_PRICED = 0.6
_LONGEST_TAG = 40
_KEYS = ("priceCurrency", "currency", "currencyCode", "currency_code")
_METAS = "meta[property$='price:currency'], meta[name$='price:currency'], [itemprop='priceCurrency']"


def currency_of(page: Page, run: Run) -> str | None:
    """The one currency of the prices that were read. None if there are several, or hardly any prices."""
    found = list(_currencies(page, run))
    return found[0] if len(set(found)) == 1 and len(found) >= _PRICED * len(run.rows) else None


def currency_fault(page: Page, run: Run, expected: str) -> CrawlError | None:
    """It is no break in the code, since new code would compare the new numbers with the old."""
    if expected in _currencies(page, run) or not (found := currency_of(page, run)):
        return None
    return CrawlError("unreachable", wording.OTHER_CURRENCY.format(found=found, expected=expected))


def _currencies(page: Page, run: Run) -> Iterator[str]:
    is_data = page.format in ("json", "xml")
    declared = _declared(page, run) if run.numbers and (is_data or run.form == "single") else None
    for number in run.numbers:
        if currency := _written(number, declared) or declared:
            yield currency


def _written(number: LexborNode | str, declared: str | None) -> str | None:
    if isinstance(number, str):
        return currency_in(number, declared)
    # The sign often has an element of its own, beside that of the digits.
    own = currency_in(number.text(separator=" "), declared)
    around = "" if own or number.parent is None else number.parent.text(separator=" ", strip=True)
    return own or (currency_in(around, declared) if len(around) <= _LONGEST_TAG else None)


def _declared(page: Page, run: Run) -> str | None:
    if page.format != "html":
        named, data = [], run.records[:1] or page.data
    else:
        named = [node.attributes.get("content") or node.text() for node in page.tree.css(_METAS)]
        # Embedded data is slow to read, so it is only asked where the number itself came from it.
        data = page.data[SCHEMA] if any(call.method == "lookup" for call in run.calls) else None
    named += [part.get(key) for part in find(data, parse("**")) for key in _KEYS]
    codes = {currency_in(name.upper()) or name.strip().upper() for name in named if isinstance(name, str)} - {""}
    return codes.pop() if len(codes) == 1 else None
