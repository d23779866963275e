"""The notation of the grammar files, and a matcher for it that never tries one rule twice at one place.

    name = one way | another way        a rule, which goes on over indented lines
    tell/show  ","  @limit              either word; a sign; the place where the clause `limit` was taken out
    <name>  (a | b)  [a]  {a}           another rule, or a kind of token; a group; optional; repeated
    &a  !a                              `a` must, or must not, come next

<start> and <end> are the ends of the message, and <first> is its start or a place after punctuation. <gap> is where a
source or a schedule stood, <source_gap> where a source did, <tool_gap> where a tool did, <link_gap> where "on each
one's page" did, and <glued> where no space does. <capital>, <plural>, <gerund>, <past_tense>, <possessive>, <kana>
(hiragana that deny nothing), <with_slash>, <like_a_year> and <whole> (a counting number) describe the next token.
Loading is plain parsing: as regular expressions, the same rules would take longer to compile than the whole command may
run.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from agents.requests.grammar.tokens import KINDS, STOPS, Token
from agents.wording import Language

MAX_REPEATS = 24

Part = tuple[str, int, int]  # a rule's name, and the tokens that it matched
Ways = dict[int, tuple[Part, ...]]  # for each place where a match can end, the first way to get there

_ITEM = re.compile(r'"[^"]+"|<\w+>|[()\[\]{}|&!]|[^\s()\[\]{}|&!<"]+')
PLACES: dict[str, Callable[[Sequence[Token], int], bool]] = {
    "start": lambda tokens, at: at == 0,
    "end": lambda tokens, at: at == len(tokens) - 1,
    "first": lambda tokens, at: at == 0 or tokens[at - 1].key in (*STOPS, ":", "(", ")") or "talk" in tokens[at].after,
    "gap": lambda tokens, at: bool(tokens[at].after),
    "source_gap": lambda tokens, at: "source" in tokens[at].after,
    "link_gap": lambda tokens, at: "link" in tokens[at].after,
    "tool_gap": lambda tokens, at: "tool" in tokens[at].after,
    "capital": lambda tokens, at: tokens[at].is_capital,
    "plural": lambda tokens, at: tokens[at].key.endswith("s"),
    "gerund": lambda tokens, at: tokens[at].key.endswith("ing"),
    "past_tense": lambda tokens, at: tokens[at].key.endswith("ed"),
    "possessive": lambda tokens, at: tokens[at].key.endswith("'s"),
    "with_slash": lambda tokens, at: "/" in tokens[at].key,
    "kana": lambda tokens, at: re.fullmatch("(?!.*(?:ない|なし))[\u3041-\u3096]+", tokens[at].key) is not None,
    "whole": lambda tokens, at: tokens[at].key.isdecimal() and int(tokens[at].key[:9]) > 0 and len(tokens[at].key) < 9,
    "like_a_year": lambda tokens, at: re.fullmatch(r"(?:19|20)\d\d", tokens[at].key) is not None,
    "glued": lambda tokens, at: at > 0 and tokens[at - 1].end == tokens[at].start,
}


class Matcher:
    """Matches rules against tokens, of which the last only marks the end."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.heads = [(token.key, f"<{token.kind}>") for token in tokens]  # as they would stand in a node's `first`
        self.known: dict[tuple[str, int], Ways] = {}

    def ways(self, node: "Node", at: int) -> Ways:
        return node.match(self, at) if node.may_be_empty or not node.first.isdisjoint(self.heads[at]) else {}

    def extend(self, so_far: Ways, node: "Node") -> Ways:
        reached: Ways = {}
        for at, parts in so_far.items():
            for end, more in self.ways(node, at).items():
                reached.setdefault(end, parts + more)
        return reached


class Node(Protocol):
    first: frozenset[str]  # the words and <kinds> that a match can start with
    may_be_empty: bool

    def match(self, matcher: Matcher, at: int) -> Ways: ...


class Words:
    def __init__(self, words: list[str]) -> None:
        # Each Chinese character is a token of its own.
        self.spellings: dict[str, list[str]] = {}
        for word in sorted(words, key=len, reverse=True):
            key, rest = (word[0], word[1:]) if "\u3400" <= word[0] <= "\u9fff" else (word, "")
            self.spellings.setdefault(key, []).append(rest)
        self.first = frozenset(self.spellings)
        self.may_be_empty = False

    def match(self, matcher: Matcher, at: int) -> Ways:
        tokens = matcher.tokens
        return {
            at + 1 + len(rest): ()
            for rest in self.spellings.get(tokens[at].key, ())
            if all(tokens[at + step].key == character for step, character in enumerate(rest, 1))
        }


class Kind:
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.first = frozenset({f"<{kind}>"})
        self.may_be_empty = False

    def match(self, matcher: Matcher, at: int) -> Ways:
        return {at + 1: ((self.kind, at, at + 1),)}


class Position:
    def __init__(self, holds: Callable[[Matcher, int], bool]) -> None:
        self.holds = holds
        self.first: frozenset[str] = frozenset()
        self.may_be_empty = True

    def match(self, matcher: Matcher, at: int) -> Ways:
        return {at: ()} if self.holds(matcher, at) else {}


class Series:
    def __init__(self, items: list[Node]) -> None:
        self.items = items
        needed = next((index for index, item in enumerate(items) if not item.may_be_empty), len(items))
        self.first = frozenset().union(*(item.first for item in items[: needed + 1]))
        self.may_be_empty = needed == len(items)

    def match(self, matcher: Matcher, at: int) -> Ways:
        reached = matcher.ways(self.items[0], at)
        for item in self.items[1:]:
            if not reached:
                break
            reached = matcher.extend(reached, item)
        return reached


class Alternatives:
    def __init__(self, options: list[Node]) -> None:
        self.options = options
        self.first = frozenset().union(*(option.first for option in options))
        self.may_be_empty = any(option.may_be_empty for option in options)

    def match(self, matcher: Matcher, at: int) -> Ways:
        reached: Ways = {}
        head = matcher.heads[at]
        for option in self.options:
            if not option.may_be_empty and option.first.isdisjoint(head):
                continue  # as `ways` would find, at the cost of a call for each of many options
            for end, parts in option.match(matcher, at).items():
                reached.setdefault(end, parts)
        return reached


class Repeat:
    def __init__(self, item: Node, most: int) -> None:
        self.item = item
        self.most = most
        self.first = item.first
        self.may_be_empty = True

    def match(self, matcher: Matcher, at: int) -> Ways:
        reached: Ways = {at: ()}
        newest = reached
        for _ in range(self.most):
            newest = {end: parts for end, parts in matcher.extend(newest, self.item).items() if end not in reached}
            if not newest:
                break
            reached = newest | reached
        return reached


class GrammarRule:
    def __init__(self, name: str, body: Node) -> None:
        self.name = name
        self.body = body
        self.first = body.first
        self.may_be_empty = body.may_be_empty

    def match(self, matcher: Matcher, at: int) -> Ways:
        ways = matcher.known.get((self.name, at))
        if ways is None:
            found = self.body.match(matcher, at)
            ways = matcher.known[self.name, at] = {end: ((self.name, at, end), *parts) for end, parts in found.items()}
        return ways


class Grammar:
    """Rules by name, each parsed when it is first used."""

    def __init__(self, text: str) -> None:
        entries = re.split(r"^(\w+) = ", re.sub(r"(?m)^\s*#.*", "", text), flags=re.MULTILINE)
        self.definitions = dict(zip(entries[1::2], entries[2::2], strict=True))
        self._nodes: dict[str, Node] = {kind: Kind(kind) for kind in KINDS}
        self._nodes |= {name: _position(holds) for name, holds in PLACES.items()}

    def __getitem__(self, name: str) -> Node:
        """A rule that this language has no need of matches nothing."""
        if name not in self._nodes:
            if name not in self.definitions:
                return Alternatives([])
            items = _ITEM.findall(self.definitions[name])[::-1]
            self._nodes[name] = GrammarRule(name, self._choice(items))
        return self._nodes[name]

    def _choice(self, items: list[str]) -> Node:
        options: list[list[Node]] = [[]]
        while items and (item := items.pop()) not in (")", "]", "}"):
            if item == "|":
                options.append([])
            else:
                options[-1].append(self._item(item, items))
        nodes = [option[0] if len(option) == 1 else Series(option) for option in options]
        return nodes[0] if len(nodes) == 1 else Alternatives(nodes)

    def _item(self, item: str, rest: list[str]) -> Node:
        match item[0]:
            case "(":
                return self._choice(rest)
            case "[" | "{":
                return Repeat(self._choice(rest), 1 if item == "[" else MAX_REPEATS)
            case "&" | "!":
                ahead = self._item(rest.pop(), rest)
                return Position(lambda matcher, at: bool(matcher.ways(ahead, at)) == (item == "&"))
            case "<":
                return self[item[1:-1]]
            case '"':
                return Words(item[1:-1].split())
            case _:
                return Words(item.split("/"))


def _position(holds: Callable[[Sequence[Token], int], bool]) -> Position:
    return Position(lambda matcher, at: holds(matcher.tokens, at))


@cache
def grammar_of(language: Language) -> Grammar:
    return Grammar("\n".join(path.read_text(encoding="utf-8") for path in files_of(language)))


def files_of(language: Language) -> list[Path]:
    here = Path(__file__).parent
    return [here / "shared.txt", *sorted((here / ("chinese" if language == "zh" else "english")).glob("*.txt"))]
