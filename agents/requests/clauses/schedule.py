"""Extracts the schedule from a sentence, and completes an unclear schedule with the user's answer."""

from collections.abc import Iterator
from datetime import datetime

from agents.requests.grammar.sentence import Clause, Sentence
from agents.requests.schedules import ParsedTiming, read_timing
from agents.subscriptions.schedule import Timing

_MOST_PIECES = 12  # of an unclear schedule; a longer one is replaced and not corrected


def extract_timing(
    sentence: Sentence, *, now: datetime, zone: str, current: Timing | None = None
) -> tuple[ParsedTiming, str]:
    """Take the schedule out of the sentence. Returns it, and the words that stated it."""
    standing = any(kind == "source" for kind, _ in sentence.taken)
    parsed = read_timing(_masked(sentence), now=now, zone=zone, current=current, standing=standing)
    sentence.remove("schedule", parsed.spans)
    return parsed, " ".join(sentence.text[start:end] for start, end in sorted(parsed.spans))


def extract_corrected_timing(
    sentence: Sentence, *, now: datetime, zone: str, current: Timing | None
) -> tuple[ParsedTiming, str]:
    """In "daily at 8, no, make that 7:30", the second part changes the first as a reply would."""
    if correction := next(sentence.find("second_thought"), None):
        masked, (start, end) = _masked(sentence), correction.span
        first = read_timing(masked[:start], now=now, zone=zone, current=current)
        rest = " " * start + "make it".ljust(end - start) + masked[end:]
        if first.timing and (second := read_timing(rest, now=now, zone=zone, current=first.timing)).timing:
            spans = [*first.spans, correction.span, *second.spans]
            sentence.remove("schedule", spans)
            return second, sentence.text[min(spans)[0] : max(spans)[1]]
    return extract_timing(sentence, now=now, zone=zone, current=current)


def take_present(sentence: Sentence, *, now: datetime, zone: str, is_answer: bool) -> bool:
    """Whether the sentence is about the present and states no schedule. If so, the words that say it are taken out."""
    is_now = sentence.has("present") or (is_answer and sentence.whole("once_answer") is not None)
    is_once = sentence.has("just_once") and not sentence.has("how_often")
    if not is_now or (sentence.has("lasting") and not is_once):
        return False
    words = list(sentence.find("now_words"))
    rest = read_timing(_masked(sentence, *words), now=now, zone=zone)
    if rest.timing or rest.question:
        return False
    sentence.remove("schedule", [clause.span for clause in words])
    return True


def complete_timing(answer: Sentence, unclear: str, *, now: datetime, zone: str) -> tuple[ParsedTiming, str]:
    """ "9am" completes "on Mondays" and corrects "on Mondays at 25:00", where "every day at 9am" replaces either."""
    masked = _masked(answer)
    alone = read_timing(masked, now=now, zone=zone)
    is_whole = alone.timing is not None and not alone.assumptions and answer.has("recurrence")
    if not is_whole:
        for kept in _shortened_schedules(unclear, bare=answer.whole("bare_time") is not None):
            joint = read_timing(kept + masked, now=now, zone=zone)
            spans = [(max(start - len(kept), 0), end - len(kept)) for start, end in joint.spans if end > len(kept)]
            if joint.timing and spans and _covers(joint, kept):
                answer.remove("schedule", spans)
                return joint, kept + " ".join(answer.text[start:end] for start, end in spans)
    return extract_timing(answer, now=now, zone=zone)


def _masked(sentence: Sentence, *also: Clause) -> str:
    return sentence.masked([clause.span for clause in (*also, *sentence.find("no_timing"))])


def _shortened_schedules(unclear: str, *, bare: bool) -> Iterator[str]:
    """The schedule as it was, and then without ever longer stretches of it."""
    sentence = Sentence(unclear)
    starts = [piece.span[0] for piece in sentence.find("schedule_piece")] + [len(unclear)]
    if len(starts) > _MOST_PIECES + 1:
        return
    links = (" at ", " ") if bare and sentence.language == "en" else (" ",)
    stretches = [(0, 0)] + [
        (starts[first], starts[first + size]) for size in range(1, len(starts)) for first in range(len(starts) - size)
    ]
    for start, end in stretches:
        yield from (unclear[:start] + unclear[end:] + link for link in links)


def _covers(parsed: ParsedTiming, words: str) -> bool:
    used = {position for span in parsed.spans for position in range(*span)}
    return all(position in used for position, character in enumerate(words) if character.isalnum())
