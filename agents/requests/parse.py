"""Parses a request into a `Spec`, or into the one question that the user has to answer first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from agents.crawl import directory
from agents.crawl.crawler import MAX_PAGES
from agents.requests.build_spec import build_spec, split_ping_filters
from agents.requests.clauses import Clauses
from agents.requests.clauses.amounts import count_of
from agents.requests.clauses.background import Background, background_of, with_background
from agents.requests.clauses.bare_numbers import assign_fields, lacks_field, number_question, with_field
from agents.requests.clauses.current_state import drop_current_state
from agents.requests.clauses.doubts import withdraw_doubtful
from agents.requests.clauses.elements import Element, elements_in
from agents.requests.clauses.parser import ClauseParser
from agents.requests.clauses.presentation import parse_presentation
from agents.requests.clauses.schedule import complete_timing, extract_corrected_timing, extract_timing, take_present
from agents.requests.clauses.scope import parse_kinds, parse_referred_terms, parse_scope
from agents.requests.clauses.small_talk import drop_small_talk
from agents.requests.clauses.subject import parse_subject
from agents.requests.clauses.tools import ToolClauseParser, correct_tools, parse_webhook, tool_refusal
from agents.requests.fields import field_in
from agents.requests.grammar.addresses import holds_login, without_secrets
from agents.requests.grammar.sentence import Sentence
from agents.requests.grammar.tokens import language_in, tokenize
from agents.requests.modes import InferredMode, default_timing, infer_mode, pace_of
from agents.requests.named_sources import NamedSources, find_named_sources, within_limits
from agents.requests.pasted_code import split_code
from agents.requests.schedules import ParsedTiming
from agents.subscriptions.schedule import Schedule, Timing
from agents.subscriptions.spec import MAX_EMAILS, MAX_SOURCES, Source, Spec
from agents.subscriptions.suggestion import Suggestion
from agents.wording import Language, Phrase
from agents.wording import requests as say
from agents.wording.delivery.emails import TOO_MANY
from agents.wording.schedules import UNPLACED

MAX_LENGTH = 4000


@dataclass(frozen=True, slots=True)
class ParsedRequest:
    language: Language
    sources: tuple[Source, ...] = ()
    timing: Timing | None = None
    spec: Spec | None = None  # None exactly when there is a question
    assumptions: tuple[Phrase, ...] = ()  # all of them, the schedule's first
    schedule_assumptions: tuple[Phrase, ...] = ()
    unread: tuple[str, ...] = ()
    elements: tuple[Element, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    has_default_schedule: bool = False
    question: Phrase | None = None
    schedule_question: Phrase | None = None  # what to ask where a schedule alone is enough
    at_once: bool = False  # a question about the present: the spec is run now, and its timing means nothing


def language_of(text: str) -> Language:
    return language_in(tokenize(split_code(text[:MAX_LENGTH]).words))


def is_request(text: str) -> bool:
    """Whether a message starts afresh. An address and a schedule alone do not: they may be the answer to a question."""
    sentence = _unless_a_reply(text)
    if sentence is None or not _names_a_source(sentence):
        return False
    return _asks(sentence) or (sentence.has("present") and not sentence.has("about_the_last"))


def could_be_request(text: str) -> bool:
    """The same, where nothing waits for a reply: an address will do, or asking for something with or without one."""
    sentence = _unless_a_reply(text)
    if sentence is None:
        return False
    is_addition = any(map(sentence.has, ("about_the_last", "taken", "tool", "opening")))
    named = find_named_sources(sentence.text)
    is_well_known = named.question is not None or named.text != sentence.text
    return _names_a_source(sentence) or ((_asks(sentence) or is_well_known) and not is_addition)


def _unless_a_reply(text: str) -> Sentence | None:
    """The words of a message without its webhook, unless they can only be about a review."""
    pasted = split_code(text[:MAX_LENGTH])
    sentence = Sentence(pasted.words)
    if pasted.parse or sentence.has("about_the_review"):
        return None
    parse_presentation(sentence, Clauses())
    sentence.take("webhook")
    return sentence


def _names_a_source(sentence: Sentence) -> bool:
    if sentence.has("url") or not sentence.has("tool"):
        return sentence.has("url")
    clauses = Clauses()
    ToolClauseParser(Sentence(sentence.text), clauses).parse()
    # A mere "call X" adds a step to what is under review.
    stands_alone = not sentence.has("for_each") and any(map(sentence.has, ("recurring", "present", "watching", "new")))
    return bool(clauses.urls) and (sentence.has("tool_source") or stands_alone)


def _asks(sentence: Sentence) -> bool:
    return sentence.has("asking") or (sentence.has("recurring") and sentence.has("wanting"))


def read_request(text: str, *, now: datetime, zone: str, answers: Sequence[str] = ()) -> ParsedRequest:
    """`answers` are the user's replies to the questions that were asked about this text, in order."""
    request = _Request.of(text, now, zone)
    for answer in answers:
        if request.is_too_long:
            request = _Request.of(answer, now, zone)
        elif len(answer) > MAX_LENGTH and answer is answers[-1]:
            return too_long(answer, request.language)
        elif len(answer) <= MAX_LENGTH:
            request.add_answer(answer)
    return request.result()


def too_long(text: str, language: Language) -> ParsedRequest:
    refusal = say.TOO_LONG.format(length=len(text), limit=MAX_LENGTH)
    return ParsedRequest(language, question=refusal, schedule_question=refusal)


def refusal_of(urls: Sequence[str], clauses: Clauses) -> Phrase | None:
    if refusal := _refusal_of_sources(urls):
        return refusal
    if clauses.most_pages > MAX_PAGES:
        return say.TOO_MANY_PAGES.format(count=clauses.most_pages, limit=MAX_PAGES)
    if len(clauses.emails) > MAX_EMAILS:
        return TOO_MANY.format(limit=MAX_EMAILS)
    if clauses.webhook and holds_login(clauses.webhook):
        return say.LOGIN_IN_WEBHOOK.format(host=urlsplit(clauses.webhook).hostname)
    return tool_refusal(clauses)


def _refusal_of_sources(urls: Sequence[str]) -> Phrase | None:
    if len(urls) > MAX_SOURCES:
        return say.TOO_MANY_SOURCES.format(count=len(urls), limit=MAX_SOURCES)
    if private := next(filter(holds_login, urls), None):
        return say.LOGIN_IN_ADDRESS.format(host=urlsplit(private).hostname)
    return None


class _Request:
    """A request and the answers given so far."""

    def __init__(self, text: str, now: datetime, zone: str, background: Background) -> None:
        self.text, self.now, self.zone = text, now, zone
        self.clauses = Clauses(suggestions=list(background.suggestions))
        self.unread: list[str] = []
        self.elements: list[Element] = []
        self.assumptions: list[Phrase] = []
        self.schedule: ParsedTiming | None = None
        self.schedule_words = ""
        self.is_too_long = len(text) > MAX_LENGTH
        self.is_about_now = False
        self.named = NamedSources(text)
        self.sentence = self._sentence_of(text[:200] if self.is_too_long else text)
        self.language = self.sentence.language
        if not self.is_too_long:
            self.sentence.set_aside(background.spans)
            self._parse(self.sentence)
            self.schedule = self.schedule and with_background(self.schedule, background)

    @classmethod
    def of(cls, text: str, now: datetime, zone: str) -> "_Request":
        first = cls(text, now, zone, Background())
        background = background_of(first.sentence, first.clauses) if first.clauses.urls else Background()
        return cls(text, now, zone, background) if background.spans else first

    @property
    def refusal(self) -> Phrase | None:
        return refusal_of(self.clauses.urls, self.clauses)

    def add_answer(self, text: str) -> None:
        answer = self._sentence_of(text)
        bare_number = next(filter(lacks_field, self.clauses.filters), None)
        if bare_number and self.clauses.urls and not (self.refusal or (self.schedule and self.schedule.question)):
            index = self.clauses.filters.index(bare_number)
            if answer.has("number") or answer.has("no_filter"):
                del self.clauses.filters[index]
                answer.take("no_filter")
            elif named := answer.whole("field_answer"):
                self.clauses.filters[index] = with_field(bare_number, field_in(named["field"]))
                self.assumptions += assign_fields(self.clauses)
                return
        elif _refusal_of_sources(self.clauses.urls) and answer.has("url"):
            self.clauses.urls.clear()
        elif tool_refusal(self.clauses):
            if correct_tools(self.clauses, answer):
                return
        elif self.clauses.webhook and holds_login(self.clauses.webhook) and (url := answer.whole("url")):
            self.clauses.webhook = url.typed
            return
        elif self.refusal and (pages := answer.whole("pages_answer")):
            count = count_of(pages["page_count"])
            self.clauses.pages = {url: count if old > MAX_PAGES else old for url, old in self.clauses.pages.items()}
            return
        self._parse(answer, is_answer=True)

    def result(self) -> ParsedRequest:
        if self.is_too_long:
            return too_long(self.text, self.language)
        mode, mode_assumption = self._mode()
        schedule = self.schedule or ParsedTiming(self._timing)
        is_default = bool(self.clauses.urls) and not (schedule.timing or schedule.question)
        if is_default:
            schedule = default_timing(mode, now=self.now, zone=self.zone)
        schedule = within_limits(schedule, self.clauses.urls, self.now)
        refusal = self.refusal
        parsed = ParsedRequest(
            language=self.clauses.language or self.language,
            sources=() if refusal else self.named.applied_to(self.clauses.sources()),
            timing=None if schedule.question else schedule.timing,
            assumptions=(*schedule.assumptions, *self.assumptions),
            schedule_assumptions=schedule.assumptions,
            unread=tuple(without_secrets(words, self.clauses.urls) for words in self.unread),
            elements=tuple(self.elements),
            has_default_schedule=is_default,
            question=refusal or self._question(schedule.question),
            schedule_question=refusal
            or self.named.question
            or schedule.question
            or (None if schedule.timing else say.WHERE),
        )
        if parsed.question or parsed.timing is None:
            return parsed
        built = build_spec(self.clauses, parsed.timing, mode, self.language, at_once=self.is_about_now)
        return replace(
            parsed,
            spec=built.spec.model_copy(update={"sources": parsed.sources}),
            assumptions=(*parsed.assumptions, *built.assumptions, *filter(None, [mode_assumption])),
            suggestions=tuple(self.clauses.suggestions),
            at_once=self.is_about_now,
        )

    @property
    def _timing(self) -> Timing | None:
        """The one that the user stated."""
        if self.is_about_now and self.clauses.urls:
            soon = self.now.astimezone(UTC).replace(microsecond=0) + timedelta(minutes=1)
            return Timing(check=Schedule(zone=self.zone, once=(soon,)))
        return self.schedule.timing if self.schedule and not self.schedule.question else None

    def _mode(self) -> InferredMode:
        if self.is_about_now:
            return InferredMode("list")
        own, for_ping = split_ping_filters(self.clauses)
        inferred = infer_mode(self.clauses, own, pace_of(self._timing, self.now), pings_apart=bool(for_ping))
        known = next(filter(None, map(directory.entry_for, self.clauses.urls)), None)
        if known and inferred.assumption:
            return InferredMode(known.mode, say.NEW_ASSUMED if known.mode == "new" else say.CHANGES_ASSUMED)
        return inferred

    def _question(self, about_schedule: Phrase | None) -> Phrase | None:
        if self.clauses.urls:
            return about_schedule or number_question(self.clauses)
        if self.named.question:
            return self.named.question
        return say.WHERE_AND.format(question=about_schedule) if about_schedule else say.WHERE

    def _sentence_of(self, message: str) -> Sentence:
        pasted = split_code(message)
        self.clauses.code = pasted.parse or self.clauses.code
        self.clauses.transform = pasted.transform or self.clauses.transform
        named = NamedSources(pasted.words) if pasted.parse else find_named_sources(pasted.words)
        self.named = replace(named, pages={**self.named.pages, **named.pages})
        sentence = Sentence(named.text)
        if pasted.parse or pasted.transform:
            sentence.take("about_code")
        return sentence

    def _parse(self, sentence: Sentence, *, is_answer: bool = False) -> None:
        parser = ClauseParser(sentence, self.clauses, self.now.astimezone(ZoneInfo(self.zone)).date())
        parse_presentation(sentence, self.clauses)
        parse_webhook(sentence, self.clauses)
        parser.sources()
        ToolClauseParser(sentence, self.clauses).parse()
        drop_small_talk(sentence, self.clauses)
        parser.links()
        parser.before_schedule()
        if take_present(sentence, now=self.now, zone=self.zone, is_answer=is_answer):
            self.is_about_now, self.schedule, self.schedule_words = True, None, ""
            parser.question()
        else:
            self._parse_schedule(sentence)
        parser.delivery()
        parse_referred_terms(sentence, self.clauses)
        parser.selection()
        parse_kinds(sentence, self.clauses)
        parser.detail_fields()
        parser.bare_words()
        parser.only_words()
        parse_subject(sentence, self.clauses)
        parse_scope(sentence, self.clauses)
        drop_current_state(sentence, self.clauses)
        withdraw_doubtful(sentence, self.clauses)
        self.assumptions += assign_fields(self.clauses)
        self.elements += elements_in(sentence, self.clauses)
        self.unread += sentence.unread()

    def _parse_schedule(self, sentence: Sentence) -> None:
        current = None if self.is_about_now else self._timing
        if current is None and self.schedule_words:
            parsed, words = complete_timing(sentence, self.schedule_words, now=self.now, zone=self.zone)
        else:
            parsed, words = extract_corrected_timing(sentence, now=self.now, zone=self.zone, current=current)
        if not (parsed.timing or parsed.question or current) and sentence.has("time_bound"):
            hourly = default_timing("new", now=self.now, zone=self.zone)
            parsed, words = extract_timing(sentence, now=self.now, zone=self.zone, current=hourly.timing)
            parsed = replace(parsed, assumptions=(*hourly.assumptions, *parsed.assumptions))
        if not (parsed.timing or parsed.question or current) and (unknown := sentence.take("unknown_time")):
            parsed = ParsedTiming(question=UNPLACED.format(words=unknown[0].typed))
        if parsed.timing or parsed.question:
            self.is_about_now, self.schedule, self.schedule_words = False, parsed, words
