"""`Target`: the fields and the kind of rows that a user wants from a page, read from their words."""

import keyword
import re
import unicodedata
from typing import Literal

from pydantic import Field

from agents.crawl.directory.entry import RecordLayout
from agents.crawl.field_words import in_english
from agents.frozen import Frozen

PRICES = "prices"  # the key of the text that is only a page's prices

Widening = Literal["text", "documents"]


class Part(Frozen):
    """A part of a page that a user has pointed at: one of its lists, the files that it links to, or all its content."""

    kind: Literal["list", "table", "value", "documents", "text"]
    key: str | None = None  # which list, or which type of file ("pdf"). None: the likeliest list, or every type
    label: str = ""  # the heading that it had when it was picked
    code: str | None = None  # a model's, where no list that the rules know is meant


class Target(Frozen):
    subject: str = ""  # the user's words for the rows: "stories", "the table", "今日榜单"
    fields: tuple[str, ...] = ()  # as the user named them; the column is `column_name(field)`
    without: tuple[str, ...] = ()  # "drop the date"
    form: Literal["list", "single", "text"] | None = None  # None: whichever the page suits best
    detailed: bool = False  # words are searched or changes compared, so a row should carry all that its record says
    searched: bool = False  # words are sought anywhere in a record, even outside its columns
    limited: bool = False  # only the first few rows are wanted, so pinned ones must not take their places
    part: Part | None = None
    columns: tuple[str, ...] = ()  # those of the part's offered columns that were ticked; no others are read
    example: str | None = None  # "I mean the one with …"
    skip: int = 0  # how often the user has said "the other list"
    selector: str | None = None  # an expert's CSS selector for the records
    code: str | None = None  # an expert's own crawl code
    awaited: bool = False  # the page may not exist yet
    opens_links: bool = Field(default=False, exclude=True)  # set by the reader: each row needs its own link
    layout: RecordLayout | None = Field(default=None, exclude=True)  # set by the reader, from the source directory
    zone: str = Field(default="UTC", exclude=True)  # set by the spec: the reader's, for a calendar's times
    whole_records: bool = Field(default=False, exclude=True)  # set by the spec: a change anywhere in a record counts
    usual_words: tuple[str, ...] = Field(default=(), exclude=True)  # set by the spec: an alert waits for them to go
    widens: Widening | None = Field(default=None, exclude=True)  # set by the spec: what may replace a doubtful list

    def pointed_at(self, part: Part | None) -> "Target":
        """The same request, of another part of the page. One way of pointing takes the place of the others."""
        others = {"form": None, "columns": (), "example": None, "skip": 0, "selector": None}
        return self.model_copy(update={"part": part, "code": part and part.code, **others})


def column_name(field: str) -> str:
    """The user's name for a field as a Python identifier, which crawl code can use as a keyword argument."""
    # Python reads identifiers in NFKC, so any other form would come back from the code under a different name.
    letters = unicodedata.normalize("NFKC", field.casefold())
    name = "_".join("".join(c if f"_{c}".isidentifier() else " " for c in letters).split()).strip("_") or "value"
    if not name.isidentifier():
        name = f"_{name}"
    return f"{name}_" if keyword.iskeyword(name) else name


def column_for_key(key: str) -> str:
    """`createdAt` is `created_at`."""
    return column_name(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key))


# Enough names of values to tell a list of fields from a subject. Finding them in a page takes a larger vocabulary.
_VALUE = (
    r"(?:\b(?:title|name|headline|link|url|price|cost|date|time|author|version|status|stock|availability|rating|score|"
    r"description|summary|location|number|count|total|rate|value|temperature|deadline|address|rank|salary)|"
    r"标题|名称|名字|书名|排名|链接|网址|价格|售价|现价|日期|时间|作者|版本号?|状态|库存|评分|简介|摘要|地点|数量?)"
)
_ONE_VALUE = re.compile(rf"(?i){_VALUE}$|\b(?:price|cost|rate) in \w+$")
_ANY_VALUE = re.compile(rf"(?i){_VALUE}s?$|^(?:who|when|where)\b")
_OPENER = re.compile(
    r"(?i),? (?:(?:along |together |each )?with|including|showing|giving|(?:and|plus) (?:their|its)) | [-–—] |"
    r" ?(?:: |：)|[，,]? ?(?:包括|包含|及其|带上|附带)|[，,] ?(?:只要|需要|要|带|含)"
)
# In other languages these count only beside a field's name, for "MIT", "con" and "y" stand in English requests too.
_OTHER_OPENER = re.compile(r",? (?:jeweils mit|mit|samt|inklusive|con|avec|com) |: ")
_OTHER_SEPARATOR = re.compile(r" ?[,、・] ?| (?:und|sowie|y|e|ed|et|a|i|и) |と|および")
_OTHER_OWNER = re.compile(r" (?:der|aller|jede[rs]|de (?:cada|l[oa]s|chaque)|des|di ogni|de(?:i|gli|lle)) ")
_SEPARATOR = re.compile(
    r"(?i) ?(?:[,;，、；&]|(?<=[\w ])\+(?=[\w ])|(?<= )[/|](?= )|\b(?:and|plus|as well as)\b|"
    r"以及|还有|(?<=\w\w)[和与及](?=\w\w)) ?"
)
_OWNER_AFTER = re.compile(
    r"(?i)(?P<fields>.+?) (?:of|for|from|on|in) "
    r"(?P<subject>(?:(?:each|every|any|all|this|that|these|the) |everything\b).*)"
)
_OWNER_BEFORE = re.compile(r"(?P<subject>.+)(?:(?<!\bit)['’]s |(?<=s)['’] |的)(?P<fields>.+)")
# Chinese marks no plural, and whoever asks for 公告标题 wants those of all the notices.
_TITLES_OF = re.compile(r"(?P<subject>(?![这该此页网])[^\W的和与及]{2,8}?)(?P<fields>标题(?:[、和与及].+)?)")
_HOLDS_MANY = r"page|site|list|table|board|category|shop|store|blog|feed|week|month|year|\w+[^s\W]s"
_ONE_THING = re.compile(
    rf"(?i)(?:this|that) (?!.*\b(?:{_HOLDS_MANY})\b).+|the (?:product|item)|[这该此](?!些|.*[页站表榜周月]).+"
)
_ASIDE = re.compile(r" ?[(（](?!not |except |excluding |不)[^()（）]*[)）]")  # but "(not the archive)" picks the list
_FIELDS_IN_BRACKETS = re.compile(rf"(?i) ?[(（]({_VALUE} ?(?:[,，、+]|and )[^()（）]+)[)）]$")
_COMMAND = re.compile(
    r"(?i)^(?:please )?(?:get|extract|fetch|scrape|(?:give|show|tell) me|i (?:want|need)|what(?:['’]s| is| are)) |"
    r"^(?:请|帮我|给我|我想?要)*(?:提取|获取|抓取|列出|整理|把)?|(?:都?(?:发给我|告诉我|给我|列出来|整理出来)|都要)$"
)
_COST = re.compile(
    r"(?i)(?:what|how much) [^,]*\b(?:costs?|(?:sell|go)\w* for|pay)\b[^,]*|"
    r"how much (?:it is|is (?:it|this))[^,]*|.*多少钱"
)
_FOR_EACH = re.compile(r"(?i)^for ((?:each|every) [\w -]+?),? (?=(?:the|its) )")
_PADDING = re.compile(
    r"(?i)^(?:(?:just|only|also|the|their|its|an?|each|every|all|this|these) )+|^(?:只要|它们?的)|"
    r"(?: (?:only|too|please|(?:right )?now|(?<!was )(?<!is )(?:shown|listed)|"
    r"(?:of|for) each(?: one)?|it (?:sells|goes) for))+$"
)
_WHOLE_TEXT = re.compile(r"(?i)(?:(?:main|page|full|whole) )*(?:text|wording)|正文|全文|文字")
_BOTH = re.compile(r"(?i)(?:both|two) (\w+)s")
_VALUE_AS_SUBJECT = re.compile(r"(?i)\b(version|date)s?(?: (?:in|of|on|from|for) .*)?$")


def read_target(words: str) -> Target:
    """Read what to take from a page: "the top stories with their title, link and points"."""
    words = _FIELDS_IN_BRACKETS.sub(r": \1", " ".join(words.split()).strip(" .。?？!！"))
    words = _COMMAND.sub("", _ASIDE.sub("", words))
    words = _FOR_EACH.sub(r"\1: ", words)
    subject, listed = _divide_other_language(words) or _divide_cost(words) or _divide(words)
    named = [each for field in _SEPARATOR.split(listed) for each in _one_by_one(_PADDING.sub("", field)) if each]
    target = Target(subject=subject.strip(" ,，"), fields=tuple(dict.fromkeys(_with_subject(subject, named))))
    return target.model_copy(update={"form": _form(target)})


def _divide_cost(words: str) -> tuple[str, str] | None:
    """ "What it costs" is one price, and "what its plans cost" is the price of each."""
    if not _COST.fullmatch(words):
        return None
    several = re.search(r"(?i)(\w+s) cost\b(?<!this cost)", words)
    return several[1] if several else "price", "price"


def _one_by_one(field: str) -> list[str]:
    """ "Both teams" are two fields."""
    both = _BOTH.fullmatch(field)
    return [both[1], f"other {both[1]}"] if both else [field]


def _with_subject(subject: str, fields: list[str]) -> list[str]:
    """In "versions with their dates", the subject is a field too."""
    value = _VALUE_AS_SUBJECT.search(subject)
    if not value or not fields or any(value[1].casefold() in field.casefold() for field in fields):
        return fields
    return [value[1].casefold(), *fields]


def _divide_other_language(words: str) -> tuple[str, str] | None:
    """As `_divide`, for "Wohnungen mit Titel und Preis" and "titre et prix des livres"."""
    before, *after = _OTHER_OPENER.split(words, maxsplit=1)
    owned, *owner = _OTHER_OWNER.split(words, maxsplit=1)
    subject, _, listed = words.partition("を")[0].rpartition("の")
    readings = [(before, *after), (*owner, owned), (subject, listed)]
    for subject, listed in (reading for reading in readings if len(reading) == 2):
        fields = list(filter(None, _OTHER_SEPARATOR.split(listed)))
        is_foreign = any(in_english(field) != field for field in fields) or (after and ":" not in words)
        if is_foreign and not _OPENER.search(listed) and any(_is_value(field, _ANY_VALUE) for field in fields):
            return (subject, ", ".join(fields)) if subject or len(fields) > 1 else None
    return None


def _divide(words: str) -> tuple[str, str]:
    """The words for the rows, and those that list the fields."""
    subject, *listed = _OPENER.split(words, maxsplit=1)
    if listed and (not _is_value(subject, _ONE_VALUE) or subject.casefold().startswith(("each ", "every "))):
        return subject, listed[0]
    if listed:
        words = f"{subject}, {listed[0]}"
    first, *others = _SEPARATOR.split(words)
    if titled := _TITLES_OF.fullmatch(words):
        return titled["subject"], titled["fields"]
    owned = _OWNER_BEFORE.fullmatch(words)  # "this product's price"
    if not owned and _is_value(re.split(" (?:of|for|on) ", first)[0], _ANY_VALUE):
        owned = _OWNER_AFTER.fullmatch(words)  # "the price of this product"
    if owned and _lists_fields(owned["fields"]):
        return owned["subject"], owned["fields"]
    if _is_value(first, _ANY_VALUE if others else _ONE_VALUE):
        return "" if others else words, words
    listed_after = words[len(first) :]
    return (first, listed_after) if len(others) > 1 or _lists_fields(listed_after) else (words, "")


def _lists_fields(words: str) -> bool:
    parts = list(filter(None, _SEPARATOR.split(words)))
    return len(parts) > 2 or any(_is_value(part, _ANY_VALUE) for part in parts)


def _is_value(words: str, pattern: re.Pattern[str]) -> bool:
    core = in_english(_PADDING.sub("", words))
    # "Posts by date" and "shoes in stock" are about the posts and the shoes.
    return pattern.search(core) is not None and not re.search(r"(?i)\w\ws (?:by|in|with|at|on) ", core)


def _form(target: Target) -> Literal["single", "text"] | None:
    if not target.fields:
        return "text" if _WHOLE_TEXT.fullmatch(_PADDING.sub("", target.subject)) else None
    # "The price" is one value. "Title and link" may as well be those of every item.
    is_one_value = len(target.fields) == 1 and target.fields[0] == _PADDING.sub("", target.subject)
    return "single" if is_one_value or _ONE_THING.fullmatch(target.subject) else None
