"""What field names mean: the type that each implies, and the other words that pages and people use for it.

`page.fact` reads these words, so a change here can alter the rows of stored code.
What only code generation needs is in `induction.field_names`.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from agents.crawl.rows import Kind


@dataclass(frozen=True, slots=True, eq=False)
class Concept:
    name: str  # the column's name when the user gave none
    kind: Kind
    words: frozenset[str]  # what users call it
    hints: frozenset[str]  # what else markup, headers and keys call it
    chinese: str | None  # the column's name when the request is in Chinese


def _concept(kind: Kind, words: str, hints: str = "") -> Concept:
    names = words.split()
    chinese = next((name for name in names if not name.isascii()), None)
    return Concept(names[0], kind, frozenset(map(singular, names)), frozenset(map(singular, hints.split())), chinese)


def singular(word: str) -> str:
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
        "author writer poster submitter creator user username starter uploader channel "
        "作者 发布者 发布人 发帖人 上传者 记者 楼主",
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
    _concept("text", "company employer organisation organization agency provider 公司 企业 单位 机构", "org partner"),
    _concept("text", "brand manufacturer maker vendor designer 品牌 厂商"),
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
    _concept("number", "reviews 评价", "rating"),
    _concept("number", "views reads hits plays 浏览 阅读 播放 点击 热度 人气", "eye"),
    _concept("number", "likes 点赞", "favorites hearts thumbs"),
    _concept("number", "citations 引用", "cited"),
    _concept("number", "mileage 里程", "miles km"),
    _concept("number", "downloads installs 下载量"),
)
CONCEPT_BY_WORD = {word: concept for concept in reversed(CONCEPTS) for word in concept.words}
# Words that tell one value from another of its kind, such as a record's two dates. Each line means one thing.
_SYNONYM_GROUPS = (
    "published publish publication posted issued issuance released release filed decided 发布 发表 公开",
    "affected vulnerable impacted 受影响",
    "deadline closing closes due expires expiry end ending 截止 结束",
    "start starting begin opening opens 开始",
    "updated update modified 更新",
    "last latest lastpost lastposter 最后",
    "number no id reference ref code docket sku 编号 文号 字号 案号 代码",
    "colour color 颜色",
    "name 名称 名字",
    "thread topic discussion",
)
SYNONYMS = {word: kin for line in _SYNONYM_GROUPS for kin in [frozenset(map(singular, line.split()))] for word in kin}
_KNOWN_CHINESE = sorted((word for word in (*CONCEPT_BY_WORD, *SYNONYMS) if not word.isascii()), key=len, reverse=True)
_CHINESE = re.compile("|".join(_KNOWN_CHINESE))
_WORD = re.compile(r"[A-Z]{2,}s\b|[A-Z]+\d*(?![a-z])|[A-Z]?[a-zß-ÿ]+\d*|\d+|[^\W\da-zA-Z_]+")
_GLUED = re.compile(r"([a-z]{3,}?)(title|author|price|username|description|(?<!dis)count|name|date|time|desc|text)")
_COUNT = re.compile(r"\b(number of|how many|count|total|amount|percent(age)?)\b|[数量率]$", re.IGNORECASE)
_IDENTIFIER = re.compile(
    r"(?i)\b(?:number|no\.?|id|code|reference|docket|citation|sku|isbn|cve)$|[编文型字案]号$|代码$"
)
HOW_MANY = re.compile(r"(?i)^.*\b(?:number of|how many) ")
_AFTER_HEAD = re.compile(r" (?:to|of|for|per|you)\b")
# Names whose words would mislead, and the idea that each stands for.
_IDIOMS = {
    re.compile(r"(?i)^when\b"): "date",
    re.compile(r"(?i)\b(?:release|patch|update)[ _]notes?$"): "description",
    re.compile(r"(?i)^where\b"): "location",
    re.compile(r"(?i)^(?:what|how much)\b.*\b(?:(?:sell|go)\w* for|pay)\b"): "price",
    re.compile(r"(?i)^what\b.*\bcalled$"): "title",
    re.compile(r"(?i)^who\b.*\bhiring"): "company",
    re.compile(r"(?i)^who\b.*\b(?:play|perform|sing)"): "artist",
    re.compile(r"(?i)^who\b|\b(?:posted|started|written|submitted) by$"): "author",
    re.compile(r"(?i)\b(?:read|run)(?:n?ing)? time$"): "duration",
    re.compile(r"(?i)\b(?:number of|how many) ratings|\bratings? count"): "reviews",
    re.compile(r"(?i)^(?:answer|comment|review|reply|text|content|body)$"): "description",  # "comments" are a count
    re.compile(r"(?i)^(?:\w+ )?(?:title|headline)s?$"): "title",
}
ITEM_NOUNS = frozenset(
    {"role", "position", "job", "product", "item", "model", "repository", "repo", "project", "package", "service"}
    | {"event", "show", "artist", "course", "movie", "film", "book", "song", "album", "game", "paper", "article"}
    | {"episode", "post", "story", "thread", "topic", "question", "case", "team", "player", "country", "app", "recipe"}
    | {"职位", "岗位", "商品", "产品", "仓库", "项目", "电影", "课程", "文章"}
)
_FILLER = frozenset(
    {"a", "an", "the", "of", "to", "for", "in", "on", "at", "it", "its", "their", "they", "each", "this", "is", "are"}
    | {"was", "were", "how", "many", "much", "and", "or", "all", "的", "数", "量"}
)


@lru_cache(maxsize=8192)
def words_of(name: str) -> tuple[str, ...]:
    """The words of a phrase, class name or key, in lower case and singular: "starCounts" gives star and count."""
    found = (word.casefold() for word in _WORD.findall(_CHINESE.sub(r" \g<0> ", name.replace(" #", " no "))))
    return tuple(singular(part) for word in found for part in _unglued(word) if part not in _FILLER)


def _unglued(word: str) -> tuple[str, ...]:
    """Older markup runs its words together: "postauthor", "viewcount". An "update" is no date, though."""
    if (glued := _GLUED.fullmatch(word)) is None or singular(word) in CONCEPT_BY_WORD:
        return (word,)
    first, last = glued.groups()
    return (
        (first, last)
        if len(last) > 4 or singular(first) in ITEM_NOUNS or singular(first) in CONCEPT_BY_WORD
        else (word,)
    )


@lru_cache(maxsize=1024)
def concept_of(field: str) -> Concept | None:
    """The idea behind a field's name. Its head noun decides: "release date" is a date, "link to the author" a link."""
    head = _AFTER_HEAD.split(HOW_MANY.sub("", field))[0]
    if idea := next((idea for idiom, idea in _IDIOMS.items() if idiom.search(field)), None):
        return CONCEPT_BY_WORD[singular(idea)]
    words = words_of(field if head.casefold() == "name" else head)
    found = [CONCEPT_BY_WORD[word] for word in words if word in CONCEPT_BY_WORD]
    # "Company name" is a company, where "product name" is only a name.
    return next((concept for concept in reversed(found) if concept.name != "title"), found[0] if found else None)


def is_identifier(field: str) -> bool:
    """Whether the field is a code such as a case number, which is text however many digits it has."""
    return concept_of(field) in (None, CONCEPT_BY_WORD["citation"]) and _IDENTIFIER.search(field) is not None


def kind_of(field: str) -> Kind | None:
    """The type that a field's name implies. None: the name does not say, so the values must."""
    concept = concept_of(field)
    if is_identifier(field):
        return "text"
    if _COUNT.search(field) and (concept is None or concept.kind == "text"):
        return "number"
    return concept.kind if concept else None
