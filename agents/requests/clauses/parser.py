"""Parses a sentence's clauses about sources, delivery, conditions, order and fields, one kind at a time."""

from collections.abc import Callable
from datetime import date

from agents.requests.clauses import EVERY_SOURCE, Clauses
from agents.requests.clauses import conditions as condition_clauses
from agents.requests.clauses.amounts import UnusableError, count_of, days_of
from agents.requests.clauses.conditions import Filter, joined_by
from agents.requests.fields import field_in, fields_in, is_field_like, matching, names_a
from agents.requests.grammar.sentence import Clause, Sentence
from agents.subscriptions.conditions import Condition, Mentions, Number
from agents.subscriptions.spec import Destination, Sort

# Where the user names no direction, these read upwards. Points, dates and the like start with the most.
_ASCENDING = frozenset(
    {"price", "rent", "title", "name", "author", "company", "rank", "deadline", "distance", "mileage", "duration"}
    | {"closing date", "due date", "weight"}
    | {"租金", "月租", "房租", "标题", "名称", "排名", "里程"}
)
# Small words whose meaning depends on what came before them, each the last word of its rule.
_READ_AS = {"writings_on": "about", "ranking": "ranked-by", "shared_with": "to", "billed_rows": "events"}


def take(
    sentence: Sentence, rule: str, use: Callable[[Clause], object], unless: Callable[[Clause], bool] | None = None
) -> None:
    """Take out each clause of a kind. One that cannot be used is unread, and no later rule gets a part of it."""
    matches = [clause for clause in sentence.find(rule) if not (unless and unless(clause))]
    for clause in matches:
        try:
            use(clause)
        except UnusableError:
            sentence.mark_unread(clause)
    sentence.mark(rule, matches)


class ClauseParser:
    """Notes the clauses of a sentence. The order of the steps matters: each sees only what the earlier ones left."""

    def __init__(self, sentence: Sentence, clauses: Clauses, today: date) -> None:
        self.sentence = sentence
        self.clauses = clauses
        self.today = today

    def sources(self, *, has_source: bool = False) -> None:
        # In "skip anything from medium.com", the address is a word to look for.
        named = [url for clause in self.sentence.find("site_keyword") for url in clause.all("url")]
        if has_source or len(named) < len(list(self.sentence.find("url"))):
            for url in named:
                self.sentence.replace_last(url, kind="quote", value=url.typed.partition("://")[2].removeprefix("www."))
        for rule in ("source", "pages"):
            matches = list(self.sentence.find(rule))
            for clause in matches:
                urls = [url.typed for url in clause.all("url")]
                self.clauses.urls = list(dict.fromkeys([*self.clauses.urls, *urls]))
                if pages := clause.get("page_count"):
                    self.clauses.pages |= dict.fromkeys(urls or [EVERY_SOURCE], count_of(pages))
            self.sentence.remove("source", [clause.span for clause in matches])

    def links(self) -> None:
        """ "Open each" comes before what is read there, and "from each one's page" after it."""
        self.sentence.take("no_links")
        openings = self.sentence.take("opening")
        has_pages = len(self.clauses.urls) > 1 or self.clauses.most_pages > 1  # which "each page" would then mean
        places = [one for one in self.sentence.find("detail_page") if not (has_pages and "each_page" in one)]
        # "Open each to see it" points back as well.
        starts = [self.sentence.end_before(one) if "for_it" in one else one.span[0] + 1 for one in openings]
        starts += map(self.sentence.end_before, places)
        self.sentence.remove("link", [clause.span for clause in places], hide=True)
        if starts:
            self.clauses.cues["opening"] = min(starts)
        for clause in openings:
            self.clauses.note("new", clause.all("fresh"))

    def before_schedule(self) -> None:
        """The clauses that would pass for part of a schedule if they were still there when it is read."""
        self._filter("pattern", condition_clauses.pattern)
        while carried := next(self.sentence.find("excluded_too"), None):
            self.sentence.replace_last(carried["carrying"], key="except")
        self.sentence.mark("rate", [clause["rate"] for clause in self.sentence.find("rated_sum")])
        self.sentence.mark("instant", [clause["instant"] for clause in self.sentence.find("told_at_once")])
        take(self.sentence, "noise", self._noise, unless=lambda _: not self._compares())
        take(self.sentence, "ignore_fields", lambda clause: self.clauses.ignored_fields.extend(fields_in(clause)))
        take(self.sentence, "stale", self._stale)
        if chart := next(self.sentence.find("charted"), None):
            self.sentence.mark("charted", [chart["past"]])
            self.sentence.mark_unread(chart["past"])
        self._filter("dated", lambda clause: condition_clauses.dated(clause, self.today))
        spans = [clause["span_of_happenings"] for clause in self.sentence.find("happenings_in")]
        self.clauses.filters += [Filter(tuple(condition_clauses.dated(one, self.today)), one) for one in spans]
        self.sentence.mark("dated", spans)

    def question(self) -> None:
        self.clauses.note("yes_or_no", self.sentence.find("yes_or_no"))
        self.clauses.counted = next((clause.typed for clause in self.sentence.find("how_many")), None)
        self.sentence.take("inquiry")

    def delivery(self) -> None:
        for rule, word in _READ_AS.items():
            for clause in list(self.sentence.find(rule)):
                self.sentence.replace_last(clause, key=word)
        self._cue("even_unchanged")
        for rule in ("unsupported", "whereabouts"):
            take(self.sentence, rule, _refuse, unless=_is_a_fall)
        for rule in ("watching", "check_verb", "subscribe", "posting", "sending", "waiting", "any_row"):
            self.clauses.note(rule, self.sentence.find(rule))
        take(self.sentence, "language", self._language)
        if any("channel" in one for one in self.sentence.find("destination")):  # a digest goes to one place
            take(self.sentence, "in_private", _refuse)
        take(self.sentence, "destination", self._destination)
        take(self.sentence, "ping", self._ping)
        self.clauses.chooses |= self.sentence.has("choosing")
        self.clauses.judgements += self.sentence.take("judgement")
        if self.clauses.judgements:
            self.clauses.judgements += self.sentence.take("further_judgement")
        self._cue("trigger")
        self._cue("notify")

    def selection(self) -> None:
        for rule in ("awaited", "updates", "additions_only", "with_notes", "whole_page"):
            self._cue(rule)
        if self.sentence.has("new_release"):
            self.clauses.note("with_notes", self.sentence.take("release_notes"))
        take(self.sentence, "cap", self._limit, unless=_is_a_bound)
        self._filter("cvss", condition_clauses.comparison)
        self._filter("severity", condition_clauses.severity)
        self._filter("release", condition_clauses.release)
        self._filter("cancelled", condition_clauses.cancelled, unless=_is_a_change)
        # Before "size 42" is taken for a comparison.
        self._filter("stock", condition_clauses.stock, unless=self._is_publication)
        self._filter("version", condition_clauses.version)
        self._filter("moves", condition_clauses.moves, unless=self._is_arrival)
        self._filter("comparison", condition_clauses.comparison)
        self._filter("echo", self._elided_comparison)
        take(self.sentence, "sort", self._sort)
        take(self.sentence, "bare_order", self._bare_order, unless=lambda _: not self._measures())
        take(self.sentence, "limit", self._limit)
        take(self.sentence, "bare_count", self._limit)
        self._filter("topic", condition_clauses.words, unless=_names_the_rows)
        self._filter("mentions", self._keywords)
        for cue, rule in (("changes", "change_words"), ("new", "novelty")):
            found = [clause for clause in self.sentence.find(rule) if cue in clause]
            self.sentence.mark(cue, found)
            self.clauses.note(cue, found)
        if "new" in self.clauses.cues:
            self.sentence.take("arrival")

    def detail_fields(self) -> None:
        if "opening" in self.clauses.cues:
            take(self.sentence, "detail_fields", self._detail_fields)

    def bare_words(self) -> None:
        """Words with little around them to say whether they are fields or to be searched for."""
        take(self.sentence, "without_fields", self._without, unless=_may_be_keywords)
        self._filter("excluded", self._keywords)
        take(self.sentence, "sole_fields", self._named_fields)
        self._filter("having", condition_clauses.words)
        take(self.sentence, "fields", self._named_fields)
        take(self.sentence, "slashed_fields", self._named_fields, unless=lambda clause: len(fields_in(clause)) < 2)
        self._filter("byline", condition_clauses.words)

    def only_words(self) -> None:
        self._filter("only", condition_clauses.words, unless=_names_any_row)

    def _filter(
        self, rule: str, read: Callable[[Clause], list[Condition]], unless: Callable[[Clause], bool] | None = None
    ) -> None:
        filters = self.clauses.filters
        take(self.sentence, rule, lambda clause: filters.append(Filter(tuple(read(clause)), clause)), unless)
        self.clauses.filters.sort(key=lambda one: one.clause.span)

    def _cue(self, rule: str) -> None:
        self.clauses.note(rule, self.sentence.take(rule))

    def _compares(self) -> bool:
        """Whether the user watches for changes, so that what is to be ignored is noise and no kind of item."""
        is_watching = self.sentence.has("watching") and not self.sentence.has("new")
        return "comparing" in self.clauses.cues or is_watching or self.sentence.has("changes")

    def _noise(self, clause: Clause) -> None:
        self.clauses.ignored_fields += [one.typed for one in clause.all("noise_name")]

    def _is_arrival(self, move: Clause) -> bool:
        """When "a new episode drops" or "the agenda is up", no number moves."""
        is_measured = any(rule in move for rule in ("known_measure", "amount", "cheaper", "dearer"))
        return not is_measured and (self.sentence.has("new") or Sentence(move.typed).has("put_up"))

    def _is_publication(self, stock: Clause) -> bool:
        """When "a new agenda is available", nothing has come into stock."""
        return names_a("arrival", stock.typed) and self.sentence.has("new")

    def _measures(self) -> list[str]:
        numbers = [one for each in self.clauses.filters for one in each.conditions if isinstance(one, Number)]
        return [number.field for number in numbers if number.field]

    def _bare_order(self, clause: Clause) -> None:
        """In "worth over $1m, biggest first", the order is by that number."""
        if self.clauses.sort or len(set(self._measures())) > 1:
            raise UnusableError
        self.clauses.sort = Sort(field=self._measures()[0], descending="descending" in clause)
        self.clauses.sort_clause = clause

    def _elided_comparison(self, clause: Clause) -> list[Condition]:
        """The second half of "over 200 points or 50 comments" compares as the first does."""
        model = self._condition_before(clause)
        sign = model.comparison if isinstance(model, Number) else "="
        return [condition.model_copy(update={"comparison": sign}) for condition in condition_clauses.comparison(clause)]

    def _keywords(self, clause: Clause) -> list[Condition]:
        """In "the title contains tram but not bus", both are said of the title."""
        model, conditions = self._condition_before(clause), condition_clauses.words(clause)
        is_joined = any(joined_by(Filter(tuple(conditions), clause), word) for word in ("but", "and"))
        goes_on = ("excluded" in clause or "negative_verb" in clause) and is_joined
        if isinstance(model, Mentions) and goes_on and "searched" not in clause:
            return [condition.model_copy(update={"field": model.field}) for condition in conditions]
        return conditions

    def _condition_before(self, clause: Clause) -> Condition | None:
        earlier = [one for one in self.clauses.filters if one.clause.span < clause.span]
        return earlier[-1].conditions[0] if earlier else None

    def _named_fields(self, clause: Clause) -> None:
        names = fields_in(clause)
        if clause.span[1] >= self.clauses.cues.get("opening", len(self.sentence.text) + 1):
            self.clauses.detail_fields += names
            return
        self.clauses.fields += names
        self.clauses.field_clauses.append((clause, names))
        if "determiner" not in clause and not any(map(is_field_like, names)):
            self.clauses.doubtful_fields += names

    def _without(self, clause: Clause) -> None:
        self.clauses.without += fields_in(clause)

    def _detail_fields(self, clause: Clause) -> None:
        """In "the name, plus the rating from each one's page", the name is on the list."""
        parted = [one.span[0] for one in clause.all("term_joiner") if "further" in one and "on_its_page" in clause]
        for one in clause.all("bare_field"):
            if parted and one.span[0] < parted[-1]:
                self.clauses.fields.append(one.typed)
            else:
                self.clauses.detail_fields.append(one.typed)

    def _stale(self, clause: Clause) -> None:
        self.clauses.stale_after_days = days_of(clause["period"])

    def _language(self, clause: Clause) -> None:
        self.clauses.language = "zh" if "in_zh" in clause else "en"

    def _destination(self, clause: Clause) -> None:
        if channel := clause.get("channel"):
            if self.clauses.destination and self.clauses.destination.channel:
                raise UnusableError(clause.typed)
            self.clauses.destination = Destination(kind="channel", channel=channel.typed)
        elif "to_here" in clause:
            self.clauses.destination = Destination()
        elif self.clauses.destination is None:
            self.clauses.destination = Destination(kind="me")
        self.clauses.note("trigger", clause.all("when"))

    def _ping(self, clause: Clause) -> None:
        if self.clauses.ping:
            raise UnusableError(clause.typed)
        self.clauses.ping = clause
        self.clauses.note("trigger", clause.all("when") or clause.all("on_those"))
        if "then" in clause:  # in Chinese the condition comes first
            self.clauses.cues.setdefault("trigger", self.sentence.part_around(clause)[0])

    def _limit(self, clause: Clause) -> None:
        count = count_of(clause["count"])
        if self.clauses.limit not in (None, count):
            raise UnusableError(clause.typed)
        self.clauses.limit, self.clauses.limit_clause = count, clause
        self.clauses.note("limit", [clause])

    def _sort(self, clause: Clause) -> None:
        highest, lowest = clause.meaning("highest_"), clause.meaning("lowest_")
        named = next(
            filter(None, map(clause.get, ("measure", "known_field", "known_measure", "short_noun", "date_name"))),
            clause,
        )
        name = highest or lowest or ("title" if "alphabetical" in clause else field_in(named))
        is_assumed = False
        if "ascending" in clause or "descending" in clause:
            descending = "descending" in clause
        elif lowest or "least" in clause or "alphabetical" in clause:
            descending = False
        elif highest or "most" in clause or "participle" in clause:
            descending = True
        else:
            descending = name.casefold() not in _ASCENDING
            is_assumed = True
        if self.clauses.sort and not matching(name, [self.clauses.sort.field]):
            raise UnusableError(clause.typed)
        self.clauses.sort_is_assumed, self.clauses.sort_clause = is_assumed, clause
        self.clauses.sort = Sort(field=name, descending=descending)


def _may_be_keywords(without: Clause) -> bool:
    """In "no replies or retweets", the second shows that the first is no field either."""
    return not all(map(is_field_like, fields_in(without)))


def _names_any_row(only: Clause) -> bool:
    """In "only show me posts with X", the posts need not say that they are."""
    return all(names_a("thing", term.typed) and "quote" not in term for term in only.all("term"))


def _names_the_rows(topic: Clause) -> bool:
    """ "Tell me about security advisories" asks for the advisories, which need not say that they are."""
    terms = topic.all("term")
    is_row_name = len(terms) == 1 and any(names_a(rule, terms[0].typed) for rule in ("stream", "rows_word"))
    return condition_clauses.follows_telling(topic) and is_row_name


def _refuse(clause: Clause) -> None:
    raise UnusableError(clause.typed)


def _is_a_fall(unsupported: Clause) -> bool:
    """When "the price at URL goes down", the site does not."""
    return names_a("falls", unsupported.typed) and _follows_a_measure(unsupported)


def _follows_a_measure(clause: Clause) -> bool:
    first = clause.parts[0][1]
    return first > 0 and names_a("known_measure", clause.tokens[first - 1].key)


def _is_a_change(cancelled: Clause) -> bool:
    return names_a("rescheduling", cancelled.typed)


def _is_a_bound(cap: Clause) -> bool:
    """Nobody caps a digest at "900 max", or with "price no more than 30"."""
    if cap.own[0].key != "," and _follows_a_measure(cap):
        return "thing" not in cap and "rows_word" not in cap
    is_bare = "thing" not in cap and not any(token.key == "limit" for token in cap.own)
    return is_bare and len(cap["count"].key) > 2 and cap["count"].key.isdecimal()
