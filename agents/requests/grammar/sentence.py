"""A message being parsed. Clauses are taken out one kind at a time, and what remains was not understood."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from agents.requests.grammar.rules import Matcher, Part, grammar_of
from agents.requests.grammar.tokens import STOPS, WHOLE, Token, language_in, tokenize

Span = tuple[int, int]


@dataclass(frozen=True)
class Clause:
    """The tokens that a rule matched, and the rules that matched within them."""

    text: str
    tokens: Sequence[Token]
    parts: tuple[Part, ...]  # its own first, then those within it, each before its own parts

    def __contains__(self, name: str) -> bool:
        return any(part[0] == name for part in self.parts)

    def all(self, name: str) -> list["Clause"]:
        found = []
        for index, (rule, start, end) in enumerate(self.parts):
            if rule == name:
                within = tuple(part for part in self.parts[index:] if start <= part[1] and part[2] <= end)
                found.append(Clause(self.text, self.tokens, within))
        return found

    def get(self, name: str) -> "Clause | None":
        return next(iter(self.all(name)), None)

    def __getitem__(self, name: str) -> "Clause":
        return self.all(name)[0]

    def meaning(self, prefix: str) -> str | None:
        """What the first rule named like `as_price` stands for, given the prefix `as_`."""
        return next((rule.removeprefix(prefix) for rule, _, _ in self.parts if rule.startswith(prefix)), None)

    @property
    def own(self) -> Sequence[Token]:
        return self.tokens[self.parts[0][1] : self.parts[0][2]]

    @property
    def span(self) -> Span:
        own = [token for token in self.own if token.kind != "taken"] or self.own
        return own[0].start, own[-1].end

    @property
    def key(self) -> str:
        return "".join(token.key for token in self.own)

    @property
    def typed(self) -> str:
        """As the user wrote it, but for the quotes around it."""
        if len(self.own) == 1 and self.own[0].value:
            return self.own[0].value
        return " ".join(self.text[slice(*self.span)].split())


class Sentence:
    def __init__(self, text: str, *, after_tool: bool = False) -> None:
        self.text = text
        tokens = tokenize(text, after_tool=after_tool)
        self.language = language_in(tokens)
        self._grammar = grammar_of(self.language)
        self._hidden = [(token.start, token.end) for token in tokens if token.kind in WHOLE]
        self._discarded: list[Span] = []
        self._marked_unread: list[Span] = []
        self.taken: list[tuple[str, Span]] = []  # each clause that was taken out or removed, with its kind
        self._matcher = Matcher([*tokens, Token("end", "", len(text), len(text))])

    @property
    def tokens(self) -> Sequence[Token]:
        return self._matcher.tokens[:-1]

    @property
    def is_touched(self) -> bool:
        """Whether any clause has been taken or removed."""
        return any(kind != "talk" for kind, _ in self.taken)

    def find(self, rule: str) -> Iterator[Clause]:
        """The longest matches of a rule, from left to right."""
        matcher, node, end = self._matcher, self._grammar[rule], 0
        for at, head in enumerate(matcher.heads[:-1]):
            if at >= end and not node.first.isdisjoint(head) and (ways := node.match(matcher, at)):
                end = max(ways)
                if end > at:
                    yield Clause(self.text, matcher.tokens, ways[end])

    def has(self, rule: str) -> bool:
        return next(self.find(rule), None) is not None

    def whole(self, rule: str) -> Clause | None:
        parts = self._matcher.ways(self._grammar[rule], 0).get(len(self.tokens))
        return Clause(self.text, self._matcher.tokens, parts) if parts else None

    def take(self, rule: str) -> list[Clause]:
        clauses = list(self.find(rule))
        self.mark(rule, clauses)
        return clauses

    def mark_unread(self, clause: Clause) -> None:
        """Count a clause as unread although it was taken out."""
        self._marked_unread.append(clause.span)

    def mark_read(self, span: Span) -> None:
        """Count some words as read, whatever was made of them before."""
        self._marked_unread = [one for one in self._marked_unread if one[1] <= span[0] or span[1] <= one[0]]
        self.remove("talk", [span])

    def mark(self, name: str, clauses: Sequence[Clause]) -> None:
        """Put `@name` in the place of clauses that were just found."""
        if not clauses:
            return
        tokens = list(self._matcher.tokens)
        for clause in reversed(clauses):
            _, first, last = clause.parts[0]
            self._hidden.append(clause.span)
            self.taken.append((name, clause.span))
            tokens[first:last] = [Token("taken", f"@{name}", *clause.span, after=tokens[first].after)]
        self._matcher = Matcher(tokens)

    def remove(self, what: str, spans: Sequence[Span], *, hide: bool = False) -> None:
        """Remove words and leave no token for them, so that "the price at URL drops" reads "the price drops"."""
        if not spans:
            return
        if hide:
            self._hidden += spans
        self.taken += [(what, span) for span in spans]
        removed = {position for span in spans for position in range(*span)}
        tokens, after = [], ""
        for token in self._matcher.tokens:
            if token.start in removed and token.kind != "taken":
                after = " ".join({what, *after.split(), *token.after.split()})
            else:
                tokens.append(token._replace(after=f"{after} {token.after}") if after else token)
                after = ""
        self._matcher = Matcher(tokens)

    def discard(self, clauses: Sequence[Clause]) -> None:
        """Remove small talk, as if it had not been written."""
        spans = [clause.span for clause in clauses]
        self._discarded += spans
        self.remove("talk", spans)

    def set_aside(self, spans: Sequence[Span]) -> None:
        """Keep every rule from some words, and count them as unread."""
        self._discarded += spans
        self._marked_unread += spans
        self.remove("talk", spans)

    def replace_last(self, clause: Clause, **changes: Any) -> None:
        """Have the last token of a clause that was just found read as another."""
        tokens, at = list(self._matcher.tokens), clause.parts[0][2] - 1
        tokens[at] = tokens[at]._replace(**changes)
        self._matcher = Matcher(tokens)

    def masked(self, also: Sequence[Span]) -> str:
        """The text with all that cannot be part of a schedule blanked out."""
        characters = list(self.text)
        for start, end in (*self._hidden, *also):
            characters[start:end] = "\ufffc" * (end - start)
        for start, end in self._discarded:
            characters[start:end] = " " * (end - start)
        return "".join(characters)

    def part_around(self, clause: Clause) -> Span:
        """The words between commas, among which a clause stands."""
        stops = [one for one in self.tokens if one.key in STOPS]
        start = max((one.end for one in stops if one.end <= clause.span[0]), default=0)
        return start, min((one.start for one in stops if one.start >= clause.span[1]), default=len(self.text))

    def is_among_others(self, clause: Clause) -> bool:
        """Whether something else was understood between the same commas."""
        start, end = self.part_around(clause)
        return any(kind != "talk" and span != clause.span and start <= span[0] < end for kind, span in self.taken)

    def end_before(self, clause: Clause) -> int:
        """Where the token before a clause ends."""
        return max((one.end for one in self.tokens if one.end <= clause.span[0]), default=0)

    def unread(self) -> list[str]:
        return [self.text[start:end].strip() for start, end in self.unread_spans()]

    def unread_spans(self) -> list[Span]:
        joined: list[Span] = []
        for span in sorted([*self._marked_unread, *self.leftover_spans()]):
            if joined and (span[0] < joined[-1][1] or self.adjoin(joined[-1], span)):
                joined[-1] = joined[-1][0], max(span[1], joined[-1][1])
            else:
                joined.append(span)
        return joined

    def leftover_spans(self) -> list[Span]:
        """Each stretch that is left, unless it is all politeness and small words."""
        idle = {token.start for clause in self.find("filler") for token in clause.own}
        loose = {token.start for clause in self.find("joiner") for token in clause.own}
        stretches: list[list[Token]] = [[]]
        for token in self.tokens:
            parting = token.kind == "taken" or token.key in STOPS
            if parting or token.after:
                stretches.append([])
            if not parting and (stretches[-1] or token.start not in loose):
                stretches[-1].append(token)
        for stretch in stretches:
            while stretch and stretch[-1].start in loose:
                stretch.pop()
        telling = (stretch for stretch in stretches if any(token.start not in idle for token in stretch))
        return [(stretch[0].start, stretch[-1].end) for stretch in telling]

    def adjoin(self, one: Span, other: Span) -> bool:
        """Whether nothing but space parts two stretches."""
        (_, end), (start, _) = sorted((one, other))
        return end <= start and not self.text[end:start].strip()
