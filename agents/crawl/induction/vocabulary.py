"""What field names mean: the type that each implies, and the other words that pages and people use for it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from agents.crawl.page.fields import Kind
from agents.crawl.target import Target, column_name

SPARE_COLUMNS = 3  # how many columns a row may have beyond those that were asked for


@dataclass(frozen=True, slots=True, eq=False)
class Concept:
    name: str  # the column's name when the user gave none
    kind: Kind
    words: frozenset[str]  # what users call it
    hints: frozenset[str]  # what else markup, headers and keys call it


def _concept(kind: Kind, words: str, hints: str = "") -> Concept:
    name = words.split()[0]
    return Concept(name, kind, frozenset(map(_stem, words.split())), frozenset(map(_stem, hints.split())))


def _stem(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")) else word


CONCEPTS = (
    _concept(
        "text", "title name headline heading subject 标题 名称 名字 题目 书名 片名 主题", "tit titel titre caption"
    ),
    _concept("link", "link url href permalink pdf website 链接 网址 连接", "uri"),
    _concept("link", "image picture photo thumbnail cover logo 图片 封面", "img thumb"),
    _concept(
        "number", "price cost rent fee 价格 售价 价钱 单价 现价 租金 房价", "amount money preis prix precio prezzo"
    ),
    _concept(
        "date",
        "date time when day published posted updated start end deadline 日期 时间",
        "datetime pubdate created modified timestamp age ago datum",
    ),
    _concept(
        "text",
        "description summary excerpt abstract blurb teaser snippet intro tagline subtitle definition details "
        "message 简介 描述 摘要 介绍 概要 内容",
        "desc dek lead lede standfirst body content text overview",
    ),
    _concept(
        "text",
        "author writer poster submitter creator user username starter who 作者 发布者 发布人 楼主",
        "by byline member profile autor auteur owner",
    ),
    _concept(
        "text",
        "category section topic type kind genre department 分类 类别 类型 栏目",
        "cat subject kicker eyebrow tag label",
    ),
    _concept("text", "tags labels keywords 标签", "badge chip topic"),
    _concept("text", "location place city where address 地点 位置 城市 地址 地区", "loc locality region country venue"),
    _concept("text", "venue 场馆 场地", "location place"),
    _concept("text", "company employer organisation organization 公司 企业 单位", "org"),
    _concept("text", "brand manufacturer maker vendor 品牌 厂商", "designer"),
    _concept("text", "artist performer band headliner singer 歌手 艺人"),
    _concept("text", "source publisher domain site 来源 出版社"),
    _concept("text", "status state 状态"),
    _concept("stock", "availability stock available 库存 有货", "inventory soldout"),
    _concept("text", "version 版本 版本号", "release ver tag"),
    _concept("text", "language 语言", "lang"),
    _concept("text", "salary pay wage compensation 薪资 工资 薪水"),
    _concept("text", "duration length runtime 时长"),
    _concept("number", "year 年份"),
    _concept("number", "rank ranking 排名 名次", "position pos"),
    _concept("number", "rating 评分", "score star rate average"),
    _concept("number", "points score votes upvotes 分数 得分 积分 票数", "pts karma"),
    _concept("number", "stars 星标 星数 星星", "stargazers"),
    _concept("number", "forks"),
    _concept("number", "comments replies answers 评论 回复 回答", "responses discussion"),
    _concept("number", "reviews 评价"),
    _concept("number", "views reads hits plays 浏览 阅读 播放 点击 热度 人气", "eye"),
    _concept("number", "likes 点赞", "favorites hearts thumbs"),
    _concept("number", "citations 引用", "cited"),
    _concept("number", "mileage 里程", "miles km"),
    _concept("number", "downloads installs 下载量"),
)
_BY_WORD = {word: concept for concept in reversed(CONCEPTS) for word in concept.words}
_KNOWN_CHINESE = sorted((word for word in _BY_WORD if not word.isascii()), key=len, reverse=True)
_CHINESE = re.compile("|".join(_KNOWN_CHINESE))
_WORD = re.compile(r"[A-Z]+\d*(?![a-z])|[A-Z]?[a-zß-ÿ]+\d*|\d+|[^\W\da-zA-Z_]+")
_ENDING = re.compile(r"(?:ing|ed|e)$")
_COUNT = re.compile(r"\b(number of|how many|count|total|amount|percent(age)?)\b|[数量率]$", re.IGNORECASE)
_PASSAGES = frozenset({"answer", "comment", "review", "reply", "text", "content", "body"})  # "comments" are a count
_THINGS = frozenset(
    {"role", "position", "job", "product", "item", "model", "repository", "repo", "project", "package", "service"}
    | {"event", "show", "artist", "course", "movie", "film", "book", "song", "album", "game", "paper", "article"}
    | {"post", "story", "thread", "topic", "question", "case", "team", "player", "country", "app", "recipe"}
    | {"职位", "岗位", "商品", "产品", "仓库", "项目", "电影", "课程", "文章"}
)
# Words that make a field's name clearer to a person, and that a page has no need to repeat.
_OPTIONAL = frozenset(
    {"total", "current", "number", "count", "full", "short", "main", "gained", "got", "has", "总", "当前"}
)
_FILLER = frozenset(
    {"a", "an", "the", "of", "to", "for", "in", "on", "at", "it", "its", "their", "they", "each", "this", "is", "are"}
    | {"was", "were", "how", "many", "much", "and", "or", "all", "的", "数", "量"}
)


@lru_cache(maxsize=8192)
def words_of(name: str) -> tuple[str, ...]:
    """The words of a phrase, class name or key, in lower case and singular: "starCounts" gives star and count."""
    found = (word.casefold() for word in _WORD.findall(_CHINESE.sub(r" \g<0> ", name)))
    return tuple(_stem(word) for word in found if word not in _FILLER)


@lru_cache(maxsize=1024)
def concept_of(field: str) -> Concept | None:
    """The idea behind a field's name. Its head noun decides: "release date" is a date, "link to the author" a link."""
    head = re.split(r" (?:to|of|for) ", re.sub(r"(?i)^.*\b(number of|how many) ", "", field))[0]
    words = words_of(head)
    if words[:1] == ("when",):
        return _BY_WORD["when"]
    if head == field and field.casefold() in _PASSAGES:
        return _BY_WORD["description"]
    found = [_BY_WORD[word] for word in words if word in _BY_WORD]
    # "Company name" is a company, where "product name" is only a name.
    return next((concept for concept in reversed(found) if concept.name != "title"), found[0] if found else None)


@lru_cache(maxsize=4096)
def head_concept(name: str) -> Concept | None:
    """The idea behind a name in a page's markup, going by the last word that has one: "summary-title" is a title."""
    known = [word for word in words_of(name) if word in _BY_WORD]
    if len(known) > 1 and known[-1] == "name" and _BY_WORD[known[-2]].kind == "text":
        known.pop()  # but "company-name" is a company
    return _BY_WORD[known[-1]] if known else None


def names_the_record(field: str, target: Target) -> bool:
    """Whether the field is the thing that each row is about, and so its title: the "role" of a job."""
    words = words_of(field)
    # "Jobs with team and location" takes the title for granted. A longer list of fields is meant to be whole.
    may_be = len(target.fields) > 2 or not target.subject
    return bool(words) and ((may_be and words[-1] in _THINGS) or words[-1] in words_of(target.subject)[-1:])


def kind_of(field: str) -> Kind | None:
    """The type that a field's name implies. None: the name does not say, so the values must."""
    concept = concept_of(field)
    if _COUNT.search(field) and (concept is None or concept.kind == "text"):
        return "number"
    return concept.kind if concept else None


@lru_cache(maxsize=16384)
def affinity(field: str, name: str) -> float:
    """How well a page's name for a value (a class, header, label or key) fits the user's, from 0 to 1."""
    asked, offered = set(words_of(field)), set(words_of(name))
    asked = (asked - ((_OPTIONAL | _THINGS) - offered)) or asked
    if not asked or not offered:
        return 0.0
    concept = concept_of(field)
    synonyms, hints = (concept.words, concept.hints) if concept else (frozenset(), frozenset())
    stand_in = 0.8 if offered & synonyms else 0.6 if offered & hints else 0.0
    covered = sum(max(_likeness(word, offered), stand_in * (word in synonyms)) for word in asked) / len(asked)
    explained = len(offered & (asked | synonyms | hints)) / len(offered)
    return covered * (0.7 + 0.3 * explained)


def _likeness(word: str, others: set[str]) -> float:
    """1 for the word itself, and nearly as much for another form of it: "closing" and "closed"."""
    if word in others:
        return 1.0
    if not word.isascii():
        # Chinese is not cut into words, so "代码" must be found in "基金代码".
        return 0.85 * any(len(word) > 1 and len(other) > 1 and (word in other or other in word) for other in others)
    root = _ENDING.sub("", word)
    return 0.85 if len(root) >= 3 and any(_ENDING.sub("", other) == root for other in others) else 0.0


def wanted_fields(target: Target) -> dict[str, str]:
    """The fields that the user named and has not dropped since, by column name."""
    return {column_name(field): field for field in target.fields if not is_dropped(field, target)}


def is_dropped(name: str, target: Target) -> bool:
    """Whether the user has asked to go without this column, under this name or another for the same thing."""
    concept = concept_of(name)
    return any(
        column_name(dropped) == column_name(name)
        or (concept is not None and concept_of(dropped) is concept and len(words_of(dropped)) == 1)
        for dropped in target.without
    )
