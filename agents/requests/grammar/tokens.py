"""Splits a message into tokens (words, numbers, signs, addresses and quotations), and detects its language."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agents.requests.grammar.addresses import find_addresses
from agents.requests.grammar.calls import find_calls
from agents.requests.grammar.normalize import HAN, KANA, fold, with_stand_ins
from agents.requests.grammar.spellings import respelt
from agents.subscriptions.spec import EMAIL_ADDRESS
from agents.wording import Language

WHOLE = frozenset({"address", "quote", "person", "channel", "tool", "argument"})
KINDS = WHOLE | {"letters", "han", "digits", "sign", "email", "taken"}
STOPS = (",", ".", ";", "!", "?")

_LETTER = rf"[^\W\d_{HAN}{KANA}]"
_INNER = rf"[^\W{HAN}{KANA}]"
_WORD = rf"(?:\d+-|(?<!\S)\.)?{_LETTER}(?:{_INNER}|['./&-](?={_INNER}))*(?:\+\+|#)?"
_PART_OF_A_NUMBER = r"(?:top|v|(?<=\d)[kw])(?=-?\d)|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?=-)"
_USER_NAME = rf"{_INNER}(?:{_INNER}|[.-](?={_INNER}))*|[{HAN}]{{2,3}}(?![{HAN}])"
_CRON_NAME = r"(?:hourly|daily|midnight|weekly|monthly|yearly|annually)(?![\w.-])"
_PARTICLES = "吧里啊呀哦"  # they follow a channel's name with no space between
_QUOTE = (
    r"`[^`]+`|\"[^\"\n]+\"|[“„”][^“”\n]+[”“]|「[^「」\n]+」|『[^『』\n]+』|《[^《》\n]+》|«[^«»\n]+»"
    r"|(?<![a-z0-9])'(?:[^'\n]|(?<=[a-z])'(?=[a-z])){1,200}'(?![a-z0-9])"
)
# A new line or a dash parts clauses, but not a word from what it leads to, nor the two ends of a range.
_BREAK = re.compile(r"(?<=[^\s,:;.({\[-])(?<!\band)(?<!\bor) *\n|(?<=\s)-(?=-? +[^\d\s$€£¥])|•")
# People end a sentence with an emoji, in the place of a full stop.
_LAST_EMOJI = re.compile(r"(?<=[\w )])[\u2600-\u27bf\U0001f000-\U0001ffff]")
# A cron line is put in quotes to keep its stars, and is a schedule all the same.
_QUOTED_CRON = re.compile(r"[`\"'“]((?:[\d*][\d*,/-]* +){2}(?:[\w*?][\w*,/#-]* +){2}[\w*?][\w*,/#-]*)[`\"'”]")
_TOKEN = re.compile(
    rf"(?P<quote>{_QUOTE})"
    rf"|(?P<email>{EMAIL_ADDRESS})"
    rf"|(?P<person><[@!][^<>\s]+>|(?<!{_INNER})@(?!{_CRON_NAME})(?:{_USER_NAME}))"
    rf"|(?P<channel><#[^<>]+>|(?<!{_INNER})#(?:{_LETTER}(?:{_INNER}|-)*|{HAN}{{1,20}}))"
    rf"|(?P<han>[{HAN}])"
    rf"|(?P<letters>{_PART_OF_A_NUMBER}|{_WORD}|[{KANA}]+)"
    r"|(?P<digits>\d+(?:\.\d+|(?:,\d{2,3}| 000)(?!\d))*)"
    r"|(?P<sign>[<>!=]=|[^\s*_`\x00-\x1f\u200b-\u200f\u2600-\u27bf\ufe0f\ufeff\U0001f000-\U0001ffff])"
)
# Japanese has no spaces. A run of katakana is a noun, and the hiragana around it are endings and particles.
_JAPANESE_WORD = re.compile("[\u30a1-\u30fc]+|[\u3041-\u30a0\u30fc]+")
# Beyond the traditional characters that schedules need.
_TRADITIONAL = (
    "關薦並價錢錄圖沒貨庫補賣動題鏈評論讀裏麼嗎謝獲譯釋職聞據顯轉頻隻詞鍵萬億減漲貴熱門選擇刪隱遠態狀類籤"
    "碼覽瀏載濾篩員資書電體網著",
    "关荐并价钱录图没货库补卖动题链评论读里么吗谢获译释职闻据显转频只词键万亿减涨贵热门选择删隐远态状类签"
    "码览浏载滤筛员资书电体网着",
)
_PLAIN = str.maketrans(*_TRADITIONAL) | str.maketrans("。￥￡", ".¥£")


class Token(NamedTuple):
    kind: str
    key: str  # what a word of the grammar is compared with
    start: int
    end: int
    value: str = ""  # an address's URL, a tool's name, arguments as JSON, or what stands between the quotes
    is_capital: bool = False
    after: str = ""  # what was removed just before this token: "source", "schedule", "tool", "link"


def tokenize(text: str, *, after_tool: bool = False) -> list[Token]:
    folded = _QUOTED_CRON.sub(r" \1 ", fold(text.replace("—", ";")).translate(_PLAIN))
    literals = _literals(text, after_tool)
    for start, literal in literals.items():
        folded = folded[:start] + "\ufffc" + " " * (literal.end - start - 1) + folded[literal.end :]
    if any(literal.kind != "address" for literal in literals.values()):
        folded = re.sub(r"(`+)(json\b)?([^`]+)\1", _uncoded, folded)
    else:
        folded = _BREAK.sub(lambda found: ";".ljust(len(found[0])), _LAST_EMOJI.sub(";", folded))
    tokens = []
    for kind, start, end in _pieces(folded):
        inner = folded[start + 1 : end - 1].strip() if kind == "quote" else ""
        if inner == "\ufffc" and (quoted := literals.get(folded.index(inner, start))):
            tokens.append(quoted._replace(start=start, end=end))
        elif start in literals:
            tokens.append(literals[start])
        elif kind != "quote":
            tokens.append(
                Token(kind, "" if kind in WHOLE else folded[start:end], start, end, "", text[start].isupper())
            )
        elif words := text[start + 1 : end - 1].strip():
            tokens.append(Token(kind, "", start, end, words))
    return _with_usual_spellings(tokens)


def _with_usual_spellings(tokens: list[Token]) -> list[Token]:
    for at, (size, word) in reversed(respelt([token.key for token in tokens]).items()):
        tokens[at : at + size] = [tokens[at]._replace(key=word, end=tokens[at + size - 1].end)]
        if word == "new" and at + 1 < len(tokens):  # German gives the noun a capital, which then shows no name
            tokens[at + 1] = tokens[at + 1]._replace(is_capital=False)
    return tokens


def language_in(tokens: list[Token]) -> Language:
    """Chinese sentences are full of English names, so a little Chinese outweighs them. Kana mean Japanese."""
    words = [token.key for token in tokens if token.kind == "letters"]
    characters = sum(token.kind == "han" for token in tokens)
    japanese = any("\u3041" <= word[0] <= "\u3096" for word in words)
    return "zh" if characters and characters >= len(words) and not japanese else "en"


def _literals(text: str, after_tool: bool) -> dict[int, Token]:
    """What is found in the text as it was typed, by where it starts. An argument's value is no address to read."""
    addresses = list(find_addresses(text))
    calls = find_calls(text, addresses, after_tool=after_tool)
    used = {position for one in calls for position in range(one.start, one.end)}
    tokens = [Token(one.kind, "", one.start, one.end, one.value) for one in calls]
    tokens += [Token("address", "", *one) for one in addresses if one.start not in used]
    return {token.start: token for token in tokens}


def _uncoded(code: re.Match[str]) -> str:
    """A call that is formatted as code is a call, and no quotation."""
    return code[3].rjust(code.end(3) - code.start()).ljust(len(code[0])) if "\ufffc" in code[3] else code[0]


def _pieces(folded: str) -> Iterator[tuple[str, int, int]]:
    for found in _TOKEN.finditer(with_stand_ins(folded)):
        kind, (start, end) = found.lastgroup or "sign", found.span()
        if kind == "channel" and end - start > 3 and folded[end - 1] in _PARTICLES:
            end -= 1
        if kind == "letters" and _JAPANESE_WORD.match(folded, start):
            yield from ((kind, *word.span()) for word in _JAPANESE_WORD.finditer(folded, start, end))
        else:
            yield kind, start, end
