"""What the review says of a model's reading: the words that it did not apply, and where it differs from the rules'."""

from agents.requests.describe import differences
from agents.requests.grammar.addresses import without_secrets
from agents.roles.llm.reading.message import UserMessage, letters
from agents.roles.llm.reading.schema import NOW, Reading
from agents.subscriptions.spec import Spec
from agents.wording import Phrase
from agents.wording import llm as wording
from agents.wording import requests as say

# Words that are said to give one of these, and do not, have been lost.
_NEVER_IDLE = {"conditions", "judgement", "detail_fields", "webhook", "emails", "stale_after_days", "template"}
# Parts of a spec that the rules seldom read into small talk.
_SURELY_READ = ("timing", "conditions", "limit", "sort", "destination", "webhook", "stale_after_days", "judgement")
# Where a model has the last word on one of these, the review also shows the rules' reading.
_CONSEQUENTIAL = {say.SCHEDULE: "timing", say.ONLY: "conditions", say.LIMIT: "limit", say.ORDER: "sort"}
_LABELS = {
    say.SCHEDULE: "schedule",
    say.ONLY: "conditions",
    say.FIELDS: "fields",
    say.ORDER: "sort",
    say.PING: "ping",
    say.LIMIT: "limit",
    say.DESTINATION: "destination",
    say.WEBHOOK: "webhook",
    say.SILENCE: "stale_after_days",
    say.LINKED: "detail_fields",
    say.IGNORE: "ignored_items",
    say.CHOICE: "judgement",
}
_MARKS = " ,.-，。"  # that a passage begins or ends with, since the passages hold the whole message
_MODES = {"list": say.LIST_ASSUMED, "new": say.NEW_ASSUMED, "changes": say.CHANGES_ASSUMED, "alert": say.ALERT_ASSUMED}


def unapplied_words(reading: Reading, message: UserMessage) -> tuple[str, ...]:
    """A model may overrule one clause that the rules read. Raises ValueError if it passes over more."""
    applied = set(reading.differing_from(message.current))
    if message.before:  # A reply may ask for what is already so.
        applied |= {name for name, value in message.current if value and value == getattr(message.rules_reading, name)}
    if _has_exact_syntax(message):
        applied.add("technical")
    lost = [
        passage.words
        for passage in reading.passages
        if "impossible" in passage.gives
        or (not applied & set(passage.gives) and {"technical", *_NEVER_IDLE} & set(passage.gives))
    ]
    accounted = [letters(words) for words in (*reading.words_for(*applied - {"sources"}), *lost) if letters(words)]
    overruled = [
        element.words
        for element in message.by_rules.elements
        if element.field in _SURELY_READ
        and not any(words in letters(element.words) or letters(element.words) in words for words in accounted)
        and not _is_given(element.field, reading, message)
    ]
    if len(overruled) > 1:
        raise ValueError(f"These ask for something, and no field gives it: {'; '.join(overruled)}.")
    return tuple(without_secrets(words.strip(_MARKS), message.sources) for words in (*lost, *overruled))


def assumptions_of(reading: Reading, message: UserMessage, spec: Spec) -> list[Phrase]:
    by_rules = message.by_rules.spec
    found = []
    for label, theirs, meaning in differences(by_rules, spec) if by_rules else ():
        if label in _LABELS and meaning != say.UNSET and (words := reading.words_for(_LABELS[label])):
            quoted = " … ".join(one.strip(_MARKS) for one in words)
            found.append(wording.INTERPRETED.format(words=quoted, meaning=meaning))
        if label in _CONSEQUENTIAL and _overrules(label, message, spec) and theirs != say.UNSET:
            found.append(wording.OVERRULED.format(meaning=theirs))
    is_disputed = by_rules is not None and by_rules.mode != spec.mode
    is_evident = spec.mode == "list" and (spec.limit or spec.sort or spec.target.form or reading.schedule == NOW)
    is_guess = is_disputed or not (reading.words_for("mode") or is_evident)
    if is_guess and spec.mode != message.current.mode and (is_disputed or spec.mode != "alert"):
        found.append(_MODES[spec.mode])
    return found


def _overrules(label: Phrase, message: UserMessage, spec: Spec) -> bool:
    """Whether the rules had read that part from the message, and not for want of a model."""
    by_rules = message.by_rules
    if label == say.ONLY and by_rules.spec and by_rules.spec.by_keyword and spec.may_choose:
        return False
    return any(element.field == _CONSEQUENTIAL[label] for element in by_rules.elements)


def _is_given(field: str, reading: Reading, message: UserMessage) -> bool:
    """Whether the rules' element is in the reading all the same. "Send it to me" is served where it was asked."""
    if field == "destination" and message.rules_reading.destination == "me":
        return True
    name = "schedule" if field == "timing" else field
    return bool(getattr(reading, name) == getattr(message.rules_reading, name))


def _has_exact_syntax(message: UserMessage) -> bool:
    def exact(spec: Spec | None) -> list[object]:
        if spec is None:
            return []
        target, tools = spec.target, [source for source in spec.sources if source.is_tool]
        parts = (spec.steps, spec.transform, tools, target.code, target.selector, target.example, target.skip)
        return [part for part in parts if part]

    return exact(message.by_rules.spec) != exact(message.before)
