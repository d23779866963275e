"""A message cut into the pieces that the grammar matches: words, numbers, signs, and things that stay whole."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agents.requests.grammar.addresses import find_addresses
from agents.requests.schedules.folding import fold
from agents.wording import Language

KINDS = frozenset({"letters", "han", "digits", "sign", "address", "quote", "person", "channel", "taken"})
WHOLE = frozenset({"address", "quote", "person", "channel"})

_HAN = "\u3400-\u9fff"
_KANA = "\u3041-\u30fa"
_LETTER = rf"[^\W\d_{_HAN}{_KANA}]"
_INNER = rf"[^\W{_HAN}{_KANA}]"
_QUOTE = (
    r"`[^`]+`|\"[^\"\n]+\"|[“„”][^“”\n]+[”“]|「[^「」\n]+」|『[^『』\n]+』|《[^《》\n]+》|«[^«»\n]+»"
    r"|(?<![a-z0-9])'(?:[^'\n]|(?<=[a-z])'(?=[a-z])){1,200}'(?![a-z0-9])"
)
_TOKEN = re.compile(
    rf"(?P<quote>{_QUOTE})"
    rf"|(?P<person><[@!][^<>\s]+>|(?<!{_INNER})@(?:{_INNER}(?:{_INNER}|[.-](?={_INNER}))*|[{_HAN}]{{2,3}}(?![{_HAN}])))"
    rf"|(?P<channel><#[^<>]+>|(?<!{_INNER})#(?:{_LETTER}(?:{_INNER}|-)*|(?:(?!频道)[{_HAN}]){{1,20}}))"
    rf"|(?P<han>[{_HAN}])"
    rf"|(?P<letters>(?:top|v|(?<=\d)[kw])(?=-?\d)|(?:\d+-|(?<!\S)\.)?{_LETTER}(?:{_INNER}|['./&-](?={_INNER}))*(?:\+\+|#)?|[{_KANA}ー]+)"
    r"|(?P<digits>\d+(?:\.\d+|,\d{2,3}(?!\d))*)"
    r"|(?P<sign>[<>!=]=|[^\s*_`\x00-\x1f\u200b-\u200f\u2600-\u27bf\ufe0f\ufeff\U0001f000-\U0001ffff])"
)
# Beyond the traditional characters that schedules need.
_TRADITIONAL = (
    "請幫給發訊條個則頁與關於薦並將時當價錢錄圖過於為無沒貨庫補賣庫變動內標題連結鏈間評論點讚數讀從還這裡裏們麼嗎謝監視檢獲匯總結"
    "譯說釋項職聞單榜欄號據顯報導傳轉頻僅隻詞鍵會現開來後週鐘萬億兩減漲幅寬舊貴熱門選擇換刪掉隱遠愛歡應該態狀類籤碼擊覽瀏載薪約對級別濾篩員",
    "请帮给发讯条个则页与关于荐并将时当价钱录图过于为无没货库补卖库变动内标题连结链间评论点赞数读从还这里里们么吗谢监视检获汇总结"
    "译说释项职闻单榜栏号据显报导传转频仅只词键会现开来后周钟万亿两减涨幅宽旧贵热门选择换删掉隐远爱欢应该态状类签码击览浏载薪约对级别滤筛员",
)
_PLAIN = str.maketrans(*_TRADITIONAL) | str.maketrans("。￥￡", ".¥£")


class Token(NamedTuple):
    kind: str
    key: str  # what a word of the grammar is compared with
    start: int
    end: int
    value: str = ""  # an address's URL, or what stands between the quotes
    is_capital: bool = False
    after: str = ""  # what was lifted out just before this token: "source" or "schedule"


def tokenise(text: str) -> list[Token]:
    folded = fold(text).translate(_PLAIN)
    addresses = {address.start: address for address in find_addresses(text)}
    for start, end, _ in addresses.values():
        folded = folded[:start] + "\ufffc" + " " * (end - start - 1) + folded[end:]
    tokens = []
    for kind, start, end in _pieces(folded):
        inner = folded[start + 1 : end - 1].strip() if kind == "quote" else ""
        if inner == "\ufffc" and (address := addresses.get(folded.index(inner, start))):
            tokens.append(Token("address", "", start, end, address.url))
        elif address := addresses.get(start):
            tokens.append(Token("address", "", start, address.end, address.url))
        elif kind != "quote":
            tokens.append(
                Token(kind, "" if kind in WHOLE else folded[start:end], start, end, "", text[start].isupper())
            )
        elif words := text[start + 1 : end - 1].strip():
            tokens.append(Token(kind, "", start, end, words))
    return tokens


def language_in(tokens: list[Token]) -> Language:
    """Chinese sentences are full of English names, so a little Chinese outweighs them. Kana mean Japanese."""
    words = [token.key for token in tokens if token.kind == "letters"]
    characters = sum(token.kind == "han" for token in tokens)
    japanese = any("\u3041" <= word[0] <= "\u3096" for word in words)
    return "zh" if characters and characters >= len(words) and not japanese else "en"


def _pieces(folded: str) -> Iterator[tuple[str, int, int]]:
    for found in _TOKEN.finditer(folded):
        yield found.lastgroup or "sign", found.start(), found.end()
