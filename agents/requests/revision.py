"""A reply to a review changes the parts of the spec that it speaks of, and no others."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from agents.requests.amendments import merged, searches
from agents.requests.drafting import guesses, measures_in, part_for_ping, ping_of, place_numbers, with_needed_fields
from agents.requests.edits import Editor, pasted_code
from agents.requests.filters import combined
from agents.requests.grammar.sentence import Sentence
from agents.requests.reading import MAX_LENGTH, Reading, number_question, refusal_of, too_long
from agents.requests.scheduling import lift_timing
from agents.requests.wishes import EVERY_SOURCE, Listener, Wishes
from agents.subscriptions.conditions import Moves, Number, leaves
from agents.subscriptions.spec import Mode, Source, Spec
from agents.wording import requests as say


def revise(spec: Spec, reply: str, *, now: datetime) -> Reading:
    """If nothing in the reply is understood, the spec comes back as it was, with the words in `unread`."""
    if len(reply) > MAX_LENGTH:
        return too_long(reply, spec.language)
    code, words = pasted_code(reply)
    sentence, wishes, zone = Sentence(words), Wishes(), spec.timing.check.zone
    editor = Editor(sentence, spec)
    listener = Listener(sentence, wishes, now.astimezone(ZoneInfo(zone)).date())
    adds_sources = sentence.has("add_source")

    editor.use_code(code)
    editor.literal_text()
    listener.sources()
    sentence.take("source_verb")
    instead, too = sentence.has("instead"), sentence.has("too")
    listener.lengths_of_time()
    editor.removals()
    schedule, _ = lift_timing(sentence, now=now, zone=zone, current=spec.timing)
    listener.delivery()
    listener.selection()
    editor.names()
    listener.bare_words()
    listener.only_words()

    numbers = [c.field for c in leaves(editor.spec.conditions) if isinstance(c, Number | Moves)]
    assumptions = [
        *schedule.assumptions,
        *place_numbers(wishes, numbers or measures_in(spec.target.fields)),
        *guesses(wishes),
    ]
    kept = editor.sources if adds_sources or not wishes.urls or editor.sources != spec.sources else ()
    urls = list(dict.fromkeys([*(source.url for source in kept), *wishes.urls]))
    refusal = refusal_of(urls, max(wishes.pages.values(), default=1)) or (None if urls else say.NO_SOURCE_LEFT)
    reading = Reading(
        language=wishes.language or spec.language,
        sources=spec.sources,
        timing=None if schedule.question else schedule.timing or spec.timing,
        assumptions=tuple(assumptions),
        schedule_assumptions=tuple(schedule.assumptions),
        unread=tuple(sentence.unread()),
        question=refusal or schedule.question or number_question(wishes),
        schedule_question=schedule.question,
    )
    if reading.question:
        return reading
    sources = _sources(kept, wishes)
    editor.add_fields(wishes.fields)
    revised = _with_wishes(editor.spec, wishes, instead=instead, too=too)
    revised = revised.model_copy(update={"sources": sources, "timing": reading.timing})
    if revised == spec and not wishes.cues and not schedule.timing and not reading.unread and not sentence.has("taken"):
        reading = replace(reading, unread=tuple(filter(None, [reply.strip()])))
    return replace(reading, sources=sources, spec=spec if revised == spec else with_needed_fields(revised))


def _sources(kept: Sequence[Source], wishes: Wishes) -> tuple[Source, ...]:
    if pages := wishes.pages.get(EVERY_SOURCE):
        kept = [Source(url=source.url, pages=pages) for source in kept]
    return tuple({source.url: source for source in (*kept, *wishes.sources())}.values())


def _with_wishes(spec: Spec, wishes: Wishes, *, instead: bool, too: bool) -> Spec:
    own, for_ping = part_for_ping(wishes, has_rows=True)
    conditions = merged(spec.conditions, own, instead=instead, too=too)
    changes: dict[str, Any] = {
        "language": wishes.language,
        "mode": _mode(wishes, has_own_trigger=bool(own) and not for_ping, mode=spec.mode),
        "conditions": conditions,
        "sort": wishes.sort,
        "limit": wishes.limit,
        "destination": wishes.destination,
        "ping": ping_of(wishes, for_ping),
        "stale_after_days": wishes.stale_after_days,
        "judgement": "; ".join(dict.fromkeys(filter(None, (spec.judgement, wishes.judgement)))) or None,
        "by_keyword": bool(searches(conditions)) and (spec.by_keyword or any("topic" in one.clause for one in own)),
    }
    if spec.mode == "alert" and not conditions and changes["mode"] is None:
        changes["mode"] = "changes"  # an alert with nothing to wait for would go off once and never again
    return spec.model_copy(update={name: value for name, value in changes.items() if value is not None})


def _mode(wishes: Wishes, *, has_own_trigger: bool, mode: Mode) -> Mode | None:
    if any(isinstance(condition, Moves) for condition in leaves(combined(part_for_ping(wishes, has_rows=True)[0]))):
        return "alert"
    if "changes" in wishes.cues:
        return "changes"
    if "new" in wishes.cues:
        return "new"
    return "alert" if "trigger" in wishes.cues and has_own_trigger and mode != "new" else None
