"""Counters and date stamps: the parts of a text that change by themselves."""

import re

_NUMBER = r"\d[\d.,]*(?: \d{3})* ?[kKM万]?\+?"
_COUNTED = (
    r"(?:page ?)?views?|visit(?:or)?s?|hits?|reads|likes?|shares|comments?|repl(?:y|ies)|reviews?|ratings?|followers?|"
    r"downloads|stars|forks|(?:up)?votes?|aufrufe|besucher|kommentare?|bewertungen|vues|commentaires?|visitas|comentarios"
)
_PRESENT = r"(?:(?:other )?(?:people|users?|members?|guests?|others) (?:are )?)?(?:online|viewing|watching|looking at)"
# "Up to 10,000 visitors a month" is what a plan allows.
_NO_ALLOWANCE = r"(?! ?(?:/|per\b|an? (?:day|month|year)|each\b|included|monthly|daily))"
_ROUND_ALLOWANCE = r"[\d,.]*00 (?:downloads|visit|page)"
_TIME_LEFT = r"\d+ ?(?:d|days?),? (?:\d\d?:\d\d:\d\d|(?:\d\d? ?[hm][a-z]*,? ){2}\d\d? ?s[a-z]*)"
_COUNTER = re.compile(
    rf"(?<![\w.,$€£¥])(?<!up to )(?!{_ROUND_ALLOWANCE}){_NUMBER} (?:{_COUNTED}|{_PRESENT})\b{_NO_ALLOWANCE}"
    rf"|\b(?:{_COUNTED}|online(?: now)?|visitor (?:number|no\.?|count))(?: today)?"
    rf" ?[:(#] ?{_NUMBER}\)?(?!\w){_NO_ALLOWANCE}"
    rf"|\b(?:viewed|read|visited|downloaded|visitor number) {_NUMBER}(?: times)?"
    rf"|(?:浏览|阅读|点击|访问|评论|点赞|閲覧)(?:量|数|次数|人数)? ?[:：(（]? ?{_NUMBER}[次)）]?"
    rf"|{_NUMBER} ?[次人](?:浏览|阅读|点击|访问|在线)"
    rf"|(?:^|(?<=[·•|] )){_NUMBER} sold(?! ?\w)|已[售賣卖]出? ?{_NUMBER}[件份]"
    rf"|{_NUMBER} ?[件份人]已(?:[販贩]?售|[購购][買买])(?![罄完])"
    rf"|(?<=\bin ){_TIME_LEFT}|{_TIME_LEFT}(?= (?:left|remaining|to go))|\d+天\d\d?小?[时時]\d\d?分\d\d?秒"
    r"|\d+\.\d{2,} ?% uptime(?! (?:SLA|guarantee))"
    r"|(?:©|\bcopyright)(?: ©)? ?\d{4}(?: ?[-–] ?\d{4})?",
    re.IGNORECASE,
)
_STAMP = re.compile(
    r"\W*(?:(?:this |the )?(?:page|site|data|information) (?:was )?)?"
    r"(?:last (?:updated?|modified|reviewed|checked|refreshed|edited)|updated|generated|rendered|served|cached|as of|"
    r"(?:server|current|local) time|today is|zuletzt (?:aktualisiert|geändert)|stand(?=:)|(?:dernière )?mise? à jour|"
    r"última actualización|(?:最后|最近)?更新(?:时间|日期|于)|(?:生成|当前|服务器)时间|最終更新日?)"
    # Only a moment may follow, or "Updated 3 May: the pool is closed" would be lost.
    r"(?:[\W\d年月日时分秒]|\b(?:on|at|in|am|pm|um|le|à|de|of|ago|an?|(?-i:[A-Z]{1,2}[SD]?T|UTC))\b|"
    r"(?<=\d)(?:st|nd|rd|th|[TZ]|[ap]m)|"
    r"\b(?:jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz]|mon|tue|wed|thu|fri|sat|sun|today|yesterday|"
    r"ms|sec|min|hour|day|week|year|uhr)[a-z]{0,6}\b)++",
    re.IGNORECASE,
)
# Elections, markets and games count these too, so a sentence that has one is reporting it.
_ALSO_REPORTED = re.compile(r"\d\S* (?:votes?|shares|hits?|stars|visits?)\b", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_LONGEST_LINE = 160  # in running text, a number is something that the author says


def without_counters(text: str) -> str:
    """The line without its "1,234 views". Empty if it is no more than that, or than "Last updated on 3 May"."""
    if len(text) > _LONGEST_LINE or not _DIGIT.search(text):
        return text
    if text.endswith((".", "!")) and _ALSO_REPORTED.search(text):
        return text
    rest, count = _COUNTER.subn("", text)
    if count:
        rest = " ".join(rest.replace("()", "").split()).strip(" ·•|,")
    return "" if _STAMP.fullmatch(rest) else rest
