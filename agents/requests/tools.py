"""What a message says of tools and webhooks: which tools are read, which are called for each row, and with what."""

import json
from collections import Counter

from pydantic import JsonValue

from agents.crawl.target import column_name
from agents.requests.amounts import UnusableError, count_of
from agents.requests.fields import usual_name
from agents.requests.grammar.sentence import Clause, Sentence
from agents.requests.wishes import Wishes, take
from agents.subscriptions.spec import MAX_CALLS, MAX_STEPS
from agents.wording import Phrase
from agents.wording import requests as say


def hear_webhook(sentence: Sentence, wishes: Wishes, *, is_reply: bool = False) -> None:
    """Comes before the sources are heard, so that this address is never one of them."""
    heard: list[str] = []

    def use(clause: Clause) -> None:
        if heard or len(urls := clause.all("url")) > 1 or "refusing" in clause:
            raise UnusableError
        heard.append(urls[0].typed)
        wishes.webhook = heard[0]

    take(sentence, "webhook", use)
    if not is_reply:  # where "change URL to URL" is about the source
        first = next((token.start for token in sentence.tokens if token.kind in ("address", "tool")), 0)
        onward = [clause["to_url"] for clause in sentence.find("sent_on") if clause["to_url"].span[0] > first]
        spans = {clause.span for clause in onward}
        take(sentence, "to_url", use, unless=lambda clause: clause.span not in spans)


def tool_refusal(wishes: Wishes) -> Phrase | None:
    if wishes.repeated:
        return say.TOOL_TWICE.format(tool=wishes.repeated[0])
    if len(wishes.steps) > MAX_STEPS:
        return say.TOO_MANY_STEPS.format(count=len(wishes.steps), limit=MAX_STEPS)
    for tool, cap in wishes.caps.items():
        if cap > MAX_CALLS:
            return say.TOO_MANY_CALLS.format(tool=tool, count=cap, limit=MAX_CALLS)
    return None


def mend_tools(wishes: Wishes, answer: Sentence) -> bool:
    """Make room for the answer to a refusal. Returns whether that is all there is to the answer."""
    if wishes.repeated:
        wishes.repeated = [tool for tool in wishes.repeated if tool not in answer.text]
    elif len(wishes.steps) > MAX_STEPS and answer.has("tool"):
        wishes.steps = [one.typed for one in answer.find("tool") if one.typed in wishes.steps]
        wishes.steps = list(dict.fromkeys(wishes.steps))
    elif number := answer.whole("pages_answer"):
        wishes.caps = {tool: count_of(number) if cap > MAX_CALLS else cap for tool, cap in wishes.caps.items()}
        return True
    return False


class ToolListener:
    """Comes after the addresses are heard: "call X" names the source only where nothing else does."""

    def __init__(self, sentence: Sentence, wishes: Wishes, *, has_source: bool = False) -> None:
        self.sentence = sentence
        self.wishes = wishes
        self.has_source = has_source
        self.named: list[tuple[int, str]] = []  # where each tool stands

    def hear(self) -> None:
        sentence, wishes = self.sentence, self.wishes
        if not wishes.arguments and not sentence.has("tool"):
            return
        keywords = {one.span for clause in sentence.find("tool_keyword") for one in clause.all("tool")}
        for rule in ("tool_source", "tool_call", "tool_alone"):
            for clause in (clauses := [one for one in sentence.find(rule) if one["tool"].span not in keywords]):
                self._place(rule, clause)
            placed = {start for start, _ in self.named}
            spans = [one.span for one in clauses if one["tool"].span[0] in placed]
            sentence.lift("source", spans, hide=True)
        self.named.sort()
        wishes.repeated += [tool for tool, times in Counter(tool for _, tool in self.named).items() if times > 1]
        if wishes.steps:
            take(sentence, "call_cap", self._cap)
            take(sentence, "cell_arguments", self._cells)
            take(sentence, "each_row", self._each_row)
        if wishes.arguments:
            clauses = list(sentence.find("arguments"))
            for one in (one for clause in clauses for one in clause.all("argument")):
                self._give(one, json.loads(one.typed))
            sentence.lift("source", [clause.span for clause in clauses], hide=True)

    def _place(self, rule: str, clause: Clause) -> None:
        wishes = self.wishes
        has_source = self.has_source or bool(wishes.urls)
        is_step = rule == "tool_call" and (has_source or "each_row" in clause)
        for one in clause.all("tool"):
            tool = one.typed
            if tool not in wishes.arguments:
                if rule == "tool_alone" and has_source:
                    continue
                (wishes.steps if is_step else wishes.urls).append(tool)
                wishes.arguments[tool] = {}
            self.named.append((one.span[0], tool))
        for each in clause.all("each_row"):
            self._each_row(each)

    def _each_row(self, clause: Clause) -> None:
        self.wishes.note("new", clause.all("fresh"))

    def _cap(self, clause: Clause) -> None:
        """It holds for the steps before it that have none of their own, or else for all."""
        if "per_period" in clause:
            raise UnusableError
        steps = [(start, tool) for start, tool in self.named if tool in self.wishes.steps]
        earlier = [tool for start, tool in steps if self.wishes.cues.get("call_cap", -1) < start < clause.span[0]]
        self.wishes.cues["call_cap"] = clause.span[0]
        tools = earlier or [tool for _, tool in steps] or self.wishes.steps
        self.wishes.caps |= dict.fromkeys(tools, count_of(clause["count"]))

    def _cells(self, clause: Clause) -> None:
        for one in clause.all("cell_argument"):
            cell = column_name(usual_name(one["cell"].typed))
            self._give(one, {one["parameter"].typed: f"{{{cell}}}"}, self.wishes.steps)

    def _give(self, clause: Clause, arguments: dict[str, JsonValue], among: list[str] | None = None) -> None:
        """To the tool named last before them. Where none is named, to the one that can be meant."""
        known = {tool: given for tool, given in self.wishes.arguments.items() if among is None or tool in among}
        named = [(start, tool) for start, tool in self.named if tool in known]
        meant = (
            [tool for start, tool in named if start < clause.span[0]][-1:]
            or [tool for _, tool in named][:1]
            or [tool for tool, given in known.items() if given.keys() & arguments.keys()]
            or list(known)
        )
        if len(meant) == 1:
            known[meant[0]].update(arguments)
        else:
            self.sentence.give_up(clause)
