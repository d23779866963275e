"""What the review says of words that were given one meaning where they could have had another."""

import re
from collections.abc import Iterable, Iterator

from agents.requests.fields import names_a
from agents.requests.filters import Filter, is_bare
from agents.requests.wishes import Wishes
from agents.subscriptions.conditions import Mentions, Number
from agents.wording import COMMA, Phrase
from agents.wording import requests as say


def guesses(wishes: Wishes) -> list[Phrase]:
    found = []
    if wishes.sort and wishes.sort_is_guessed:
        guess = say.HIGHEST_FIRST_ASSUMED if wishes.sort.descending else say.LOWEST_FIRST_ASSUMED
        found.append(guess.format(field=say.field(wishes.sort.field)))
    found += [guess for one in wishes.filters for guess in _about_filter(one)]
    found += [say.FIELD_ASSUMED.format(words=name) for name in wishes.doubtful_fields]
    found += [say.NOT_COMPUTED.format(words=words) for words in _to_be_computed(wishes)]
    found += [say.QUERY_ASSUMED.format(tool=tool, words=words) for tool, words in wishes.queries.items()]
    if wishes.steps and wishes.filters and not wishes.ping:
        found.append(say.ONE_SET_OF_CONDITIONS.format(tools=COMMA.join(wishes.steps)))
    return found


def about_keywords(keywords: Iterable[str]) -> list[Phrase]:
    """A name is found as it was typed. "Vegetarian dishes" describes the rows, and few of them will say just that."""
    phrases = (words for words in keywords if re.fullmatch(r"[a-z]\S*(?: [a-z]\S*)+|[^ -~]{4,}", words))
    return [say.EXACT_WORDS.format(words=words) for words in phrases]


def _about_filter(one: Filter) -> Iterator[Phrase]:
    clause = one.clause
    if span := clause.get("this_week") or clause.get("this_month"):
        yield say.ROLLING_DAYS.format(words=span.typed, days=7 if "this_week" in span else 30)
    if (loose := clause.get("named") or clause.get("trait")) and "exclusion" not in loose:
        yield say.QUALIFIER_FILTERS.format(subject=loose.typed, words=loose["term"].typed)
    elif is_bare(clause) and "quote" not in clause:
        yield from about_keywords(
            words for each in one.conditions if isinstance(each, Mentions) for words in each.words
        )
    if isinstance(first := one.conditions[0], Number) and names_a("mere_unit", first.field):
        yield say.UNIT_AS_FIELD.format(words=(clause.get("bound") or clause).typed, field=first.field)


def _to_be_computed(wishes: Wishes) -> list[str]:
    """Beside other things, "the number of comments" is a figure in each row. Alone, it may ask for a count."""
    names = list(filter(None, (wishes.subject, *wishes.fields)))
    is_tally = len(names) == 1 and names_a("tally", names[0])
    computed = [name for name in names if is_tally or names_a("computed", name)]
    return [wishes.counted] if wishes.counted else computed
