"""Dates as pages write them, read into ISO 8601. Nothing here knows the time, so a text always reads the same."""

import re
from datetime import UTC, date, datetime, time
from functools import cache

from agents.crawl.values.locales import conventions

# English, German, French, Spanish, Italian, Portuguese, Dutch, the Nordic languages, Polish, Czech and Russian.
_MONTH_NAMES = (
    "january jan januar jänner janvier janv enero ene gennaio gen janeiro januari stycznia sty ledna января янв",
    "february feb februar février fevrier févr fév febrero febbraio fevereiro fev februari lutego lut února "
    "февраля фев",
    "march mar märz mär mrz mars marzo março maart mrt marts marca března марта мар",
    "april apr avril avr abril abr aprile kwietnia kwi dubna апреля апр",
    "may mai mayo maggio mag maio mei maj maja května мая",
    "june jun juni juin junio giugno giu junho czerwca cze června июня июн",
    "july jul juli juillet juil julio luglio lug julho lipca lip července июля июл",
    "august aug août aout agosto ago augustus augusti sierpnia sie srpna августа авг",
    "september sep sept septembre septiembre settembre set setembro września wrz září сентября сен сент",
    "october oct oktober okt octobre octubre ottobre ott outubro out października paź října октября окт",
    "november nov novembre noviembre novembro listopada lis listopadu ноября ноя нояб",
    "december dec dezember dez décembre decembre déc diciembre dic dicembre dezembro desember des grudnia gru prosince "
    "декабря дек",
)
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_ZONES = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "JST": 9}
_ZONES |= {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}

_DAY = r"(?<!\d)(?P<day>\d\d?)(?i:st|nd|rd|th|er|º|°)?"
_NAME = r"(?P<month>[^\W\d_]{3,12})\.?"
_YEAR = r"(?P<year>(?:1[6-9]|2[01])\d\d)(?!\d)"
_UNTIL = r"(?: ?[-–] ?\d\d?(?:st|nd|rd|th)?)?"  # a span of days is dated by its first
_WRITTEN = (
    re.compile(rf"(?<!\d){_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)(?!\d)[日号일]?"),
    re.compile(rf"(?<!:){_DAY}{_UNTIL}\.?[ /-]?(?:de |of )?{_NAME},?[ /-]?(?:del? )?{_YEAR}"),
    re.compile(rf"\b{_NAME}[ -]?{_DAY}{_UNTIL}(?:, ?|[ -]){_YEAR}"),
    re.compile(rf"(?<!\d){_YEAR}[ /-]{_NAME}[ /-]{_DAY}(?!\d)"),
    re.compile(rf"{_DAY}[ -]{_NAME}[ -](?P<year>\d\d)(?= \d\d:|(?<=-\d\d)$)"),
    re.compile(rf"\b{_NAME} {_DAY} [\d:]{{8}} (?:\S+ )?{_YEAR}"),
    # A calendar leaf, with the day set apart from the year and month.
    re.compile(rf"^{_DAY} {_YEAR}[-/.年](?P<month>\d\d?)月?$"),
    re.compile(rf"^{_YEAR}(?:[-/.年](?=\d\d?月? )| (?=\d\d[-/.]))(?P<month>\d\d?)月?[ ./-]{_DAY}$"),
)
_NUMERIC = re.compile(r"(?<![\d.])(\d\d?)([./-]) ?(\d\d?)\2 ?((?:19|2[01])\d\d|\d\d)(?![\d]|\.\d)")
_CLOCK = re.compile(
    r"(?:T|[\s,|·@-]*(?:at|um|à|a las|alle|às|om|kl\.?|в)?\s*)(?P<half>[上下]午)?(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,]\d+)?)?(?: ?(?P<meridiem>(?i:[ap]))\.?[mM]\b\.?)?"
    r"(?: ?(?P<zone>[A-Z]{1,4}\b))?(?: ?(?P<offset>[+-](?:0\d|1[0-4])):?(?P<minutes>00|30|45)(?!\d))?"
)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_EPOCH = re.compile(r"([12]\d{9})(?:\d{3}|\.\d+)?")

# The units of a relative time, by their length in seconds.
SECONDS_IN = {
    1: r"sec(?:ond)?s?|s|sek(?:unden?)?|secondes?|segundos?|second[oi]|seconden|секунд\w?",
    60: r"min(?:ute)?s?|m|minuten|minutos?|minut[oiy]?|minuut|minutt?er|minutt|minutami|минут\w?",
    3600: r"h(?:ou)?rs?|h|stunden?|std|heures?|horas?|or[ae]|uur|timm(?:e|ar)|timer?|hodin\w+|godz\w*|час\w{0,2}",
    86_400: r"days?|d|tag(?:en?)?|jours?|j|d[ií]as?|giorn[oi]|dag(?:en?|ar|er)?|dny|dnem|dni|dzień|день|дн\w{1,2}",
    604_800: r"w(?:ee)?ks?|w|wochen?|semaines?|semanas?|settiman[ae]|weken|veck(?:a|or)|u[gk]er?|"
    r"tydzień|týdn\w+|tygod\w+|недел\w+",
    2_592_000: r"mo(?:nth)?s?|monat(?:en?)?|mois|m[eê]s(?:es)?|mes[ei]|maand(?:en)?|mån[ae]d\w*|"
    r"měsíc\w+|miesi\w+|месяц\w{0,2}",
    31_536_000: r"y(?:ea)?rs?|y|jahr(?:en?)?|ans?|a[ñn]os?|ann[oi]|jaar|år|lety|rok(?:y|em)|lata?|rok|года?|лет",
}
_UNIT = "|".join(SECONDS_IN.values())
_COUNT = r"\d{1,4}\+? ?|un['’]|(?:an?|one|a few|a couple of|eine[mr]|une?|una|uma?|ee?n|ett?|quelques|wenigen) "
_SPAN = rf"(?:(?:{_COUNT})(?:{_UNIT})\b\.?(?:,? (?:and )?(?=\d))?){{1,3}}"
_ROUGHLY = r"(?:(?:about|over|almost|around|less than|more than|etwa|environ|cerca de) )?"


@cache  # slow to compile, and reading a request does not need it
def _relative() -> re.Pattern[str]:
    return re.compile(
        rf"(?<![a-z\d])(?:{_ROUGHLY}{_SPAN} ?(?:ago|fa|geleden|atrás|sedan|siden|temu|назад)\b"
        rf"|(?:vor|il y a|hace|há|před) {_ROUGHLY}{_SPAN}|(?:{_UNIT}) (?:temu|назад)\b"
        r"|(?:just now|moments? ago|gerade eben|à l['’]instant|ahora mismo|только что)\b"
        r"|(?:today|yesterday|heute|gestern|aujourd['’]hui|hier|hoy|ayer|oggi|ieri|hoje|ontem|vandaag|gisteren|"
        r"сегодня|вчера)"
        r",? (?:at |um |à |a las |alle |às |om |в )?\d\d?[:h]\d\d(?: ?[ap]m\b)?)"
        r"|(?:\d{1,4}|[半一两二三四五六七八九十几]{1,3}) ?[个個ヶかカ개]?"
        r"(?:秒钟?|分钟|分鐘|分|小时|小時|時間|天|日|周|週間?|星期|月|年|초|분|시간|일|주|월|달|년)(?:之?前| ?전)"
        r"|刚刚(?!\w)|剛剛(?!\w)|[今昨前]天 ?\d\d?:\d\d",
        re.IGNORECASE,
    )


@cache
def _relative_alone() -> re.Pattern[str]:
    """Inside a sentence these are ordinary words or measures; alone in a cell they are times."""
    return re.compile(
        rf"(?:(?:updated|posted|published) )?(?:now|today|yesterday|tomorrow|last (?:week|month|year)|in {_SPAN}|"
        r"heute|(?:vor)?gestern|aujourd['’]hui|hier|hoy|ayer|oggi|ieri|hoje|ontem|vandaag|gisteren|сегодня|вчера|"
        r"[今昨前][天日]|上周|上个月|去年|\d\d? ?(?:[hd]|mins?|hrs?|mo))",
        re.IGNORECASE,
    )


def read_date(text: str, locale: str | None = None) -> str | None:
    """The date in a text, with its time and offset where it gives them.

    None if the text has no full date, or if nothing tells the day from the month: the caller then keeps the text.
    """
    text = " ".join(text.split())
    if epoch := _EPOCH.fullmatch(text):
        return datetime.fromtimestamp(int(epoch[1]), UTC).isoformat()
    if compact := _COMPACT.fullmatch(text):
        text = "-".join(compact.groups())
    for pattern in _WRITTEN:
        for match in pattern.finditer(text):
            month = int(match["month"]) if match["month"].isdecimal() else _MONTHS.get(match["month"].lower(), 0)
            if day := _calendar_day(match["year"], month, int(match["day"])):
                return day + _clock(text, match.end())
    if (numeric := _NUMERIC.search(text)) and (day := _numeric_day(numeric, locale)):
        return day + _clock(text, numeric.end())
    return None


def is_relative_time(text: str) -> bool:
    """Whether the text is a time such as "3 hours ago", with at most a short label beside it."""
    text = " ".join(text.split())
    if len(text) > 60:
        return False
    rest, found = _relative().subn("", text)
    return len(rest.split()) <= 2 and len(rest) <= 16 if found else _relative_alone().fullmatch(text) is not None


def relative_time_in(text: str) -> str | None:
    """The words such as "3 hours ago" in a date cell. Job boards also write "Just posted"."""
    text = " ".join(text.split())
    if text.casefold() in ("just posted", "new"):
        return "now"
    found = _relative().search(text) or _relative_alone().fullmatch(text)
    return found[0] if found else None


def without_relative_times(text: str) -> str:
    """The part of a text that stays the same while only the clock moves."""
    text = " ".join(text.split())
    return "" if _relative_alone().fullmatch(text) else " ".join(_relative().sub(" ", text).split())


def _calendar_day(year: str, month: int, day: int) -> str | None:
    century = 0 if len(year) == 4 else 1900 if int(year) >= 70 else 2000
    try:
        return date(century + int(year), month, day).isoformat()
    except ValueError:
        return None


def _numeric_day(match: re.Match[str], locale: str | None) -> str | None:
    first, mark, second, year = int(match[1]), match[2], int(match[3]), match[4]
    day_first = conventions(locale).day_first
    if len(year) == 2 and mark != "/" and not (day_first and len(match[0]) == 8):
        return None  # as likely a version, or a date that starts with its year
    if first > 12 or second > 12 or first == second:
        day_first = first > 12
    elif mark == ".":
        day_first = True  # no country puts the month first in a dotted date
    if day_first is None:
        return None
    return _calendar_day(year, second, first) if day_first else _calendar_day(year, first, second)


def _clock(text: str, at: int) -> str:
    """The ISO form of the time of day that follows a date, if one does."""
    match = _CLOCK.match(text, at)
    if not match:
        return ""
    hour = int(match["hour"])
    if half := match["meridiem"] or match["half"]:
        hour = hour % 12 + (12 if half in ("p", "P", "下午") else 0)
    try:
        clock = f"T{time(hour, int(match['minute']), int(match['second'] or 0))}"
    except ValueError:
        return ""
    if match["offset"]:
        return f"{clock}{match['offset']}:{match['minutes']}"
    return f"{clock}{_ZONES[match['zone']]:+03}:00" if match["zone"] in _ZONES else clock
