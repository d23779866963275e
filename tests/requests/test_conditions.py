from datetime import date

import pytest

from agents.requests.notation import write_conditions
from agents.subscriptions.conditions import Stock, Version
from tests.requests.support import dated, either, has, lacks, moves, number, read, spec_of

IN_STOCK = Stock(field="availability")


@pytest.mark.parametrize(
    ("words", "conditions"),
    [
        ("that mention Elixir, Zig or C++", [has("Elixir", "Zig", "C++")]),
        ("that mention both solar and storage", [has("solar"), has("storage")]),
        ("that mention Kotlin but not Android", [has("Kotlin"), lacks("Android")]),
        ("that don't mention ads and sponsors", [lacks("ads", "sponsors")]),
        ('containing "every day at 5" or "top 3"', [has("every day at 5", "top 3")]),
        ("with RTX 4090 in the title", [has("RTX 4090", field="title")]),
        ("whose title contains tram but not bus", [has("tram", field="title"), lacks("bus", field="title")]),
        ("unless they say 'expired'", [lacks("expired")]),
        ("in Lisbon", [has("Lisbon")]),
        ("with a balcony", [has("balcony")]),
        ("under €1,250.50", [number("price", "<", 1250.5, "EUR")]),
        ("that cost no more than 49,99 euros", [number("price", "<=", 49.99, "EUR")]),
        ("under 1.500 €", [number("price", "<", 1500, "EUR")]),
        ("under two hundred dollars", [number("price", "<", 200, "$")]),
        ("with over 10 replies but fewer than 99", [number("replies", ">", 10), number("replies", "<", 99)]),
        ("that mention neither rain nor snow", [lacks("rain", "snow")]),
        ("that mention the Bank of Japan", [has("Bank of Japan")]),
        ("that have no answers", [number("answers", "=", 0)]),
        ("except ads and anything that mentions crypto", [lacks("ads"), lacks("crypto")]),
        ("that mention tea, skip adverts", [has("tea"), lacks("adverts")]),
        ("but I'm not interested in anything about golf", [lacks("golf")]),
        ("with 3 replies at most", [number("replies", "<=", 3)]),
        ("whose price is not 20 anymore", [number("price", "!=", 20)]),
        ("with 2k+ stars", [number("stars", ">=", 2000)]),
        ("rated 4.5 or higher", [number("rating", ">=", 4.5)]),
        ("with no replies", [number("replies", "=", 0)]),
        ("with a salary between 60 and 80k", [number("salary", ">=", 60000), number("salary", "<=", 80000)]),
        ("but skip those over $30", [number("price", "<=", 30, "$")]),
        ("with over 90 points or 40 comments", [either(number("points", ">", 90), number("comments", ">", 40))]),
        (
            "that are in stock and under $9 or rated above 4",
            [IN_STOCK, either(number("price", "<", 9, "$"), number("rating", ">", 4))],
        ),
        (
            "that are in stock and under $9, or rated above 4",
            [either((IN_STOCK, number("price", "<", 9, "$")), number("rating", ">", 4))],
        ),
        ("that are not sold out", [IN_STOCK]),
        ("published in the last 2 weeks", [dated(-14, None)]),
        ("happening in the next 10 days", [dated(0, 10)]),
        ("older than a month", [dated(None, -31)]),
        ("due before March 1", [dated(None, date(2027, 2, 28), "deadline")]),
        ("posted since 20 Dec", [dated(date(2026, 12, 20), None)]),
    ],
)
def test_conditions_in_english(words, conditions):
    assert list(spec_of(f"Every hour post new items from URL {words}").conditions) == conditions


@pytest.mark.parametrize(
    ("words", "conditions"),
    [
        ("包含咖啡或红茶的新帖子", [has("咖啡", "红茶")]),
        ("标题中不含“转让”的新帖子", [lacks("转让", field="title")]),
        ("的新帖子，含有广告的不要", [lacks("广告")]),
        ("里除了体育以外的新帖子", [lacks("体育")]),
        ("里面积大于60平的房源", [number("面积", ">", 60)]),
        ("里点赞过万的新帖子", [number("点赞", ">", 10000)]),
        ("的新帖子，排除广告和推广", [lacks("广告", "推广")]),
        ("价格不超过一千五的新商品", [number("price", "<=", 1500)]),
        ("月薪2万以上的新职位", [number("月薪", ">=", 20000)]),
        ("评分大于8或评论数超过100的新电影", [either(number("评分", ">", 8), number("评论数", ">", 100))]),
        ("最近三天发布的新通知", [dated(-3, None)]),
        ("價格低於５００元的新商品", [number("price", "<", 500, "CNY")]),
    ],
)
def test_conditions_in_chinese(words, conditions):
    assert list(spec_of(f"每小时推送URL{words}").conditions) == conditions


@pytest.mark.parametrize(
    ("text", "condition", "form"),
    [
        ("tell me when the price at URL falls under 35", number("price", "<", 35), "single"),
        ("tell me when the water level at URL rises above 2.5", number("water_level", ">", 2.5), "single"),
        ("tell me when anything at URL is under $5", number("price", "<", 5, "$"), None),
        ("tell me when the price at URL drops by 10%", moves("down", 10, percent=True), "single"),
        ("tell me when the price at URL goes up by $5", moves("up", 5), "single"),
        ("tell me when the price at URL goes up", moves("up"), "single"),
        ("check URL and alert me on any drop", moves("down"), "single"),
        ("tell me when URL is available again", IN_STOCK, "single"),
        ("tell me when URL has version 2.10 or later", Version(field="version", comparison=">=", value="2.10"), None),
        ("tell me when URL no longer says 'closed'", lacks("closed"), "text"),
        ("看一下URL，降价超过20%就通知我", moves("down", 20, percent=True), "single"),
        ("看一下URL，到货了告诉我", IN_STOCK, "single"),
    ],
)
def test_waiting_for_a_condition_is_an_alert(text, condition, form):
    spec = spec_of(("Every hour " if text.isascii() else "每小时") + text)
    assert (spec.mode, spec.conditions, spec.target.form) == ("alert", (condition,), form)


def test_a_condition_reads_the_column_that_the_user_named():
    spec = spec_of("Every hour post the cheapest 3 desks from URL with their current price, under $200")
    assert spec.target.fields == ("current price",)
    assert spec.conditions[0].field == spec.sort.field == "current_price"


def test_a_topic_is_matched_by_keyword():
    spec = spec_of("Every hour post new papers from URL about protein folding")
    assert (spec.conditions, spec.by_keyword, spec.target.detailed) == ((has("protein folding"),), True, True)


@pytest.mark.parametrize(
    ("subject", "conditions", "suggested"),
    [
        ("Haskell posts", (), ["Haskell"]),
        ("Haskell jobs", (has("Haskell"),), []),
        ("gardening jobs", (), ["gardening"]),
        ("remote jobs", (has("remote"),), []),
        ("blog posts", (), []),
    ],
)
def test_a_word_before_the_subject_is_never_dropped_silently(subject, conditions, suggested):
    parsed = read(f"Every hour post new {subject} from URL")
    assert (parsed.spec.conditions, [one.words for one in parsed.suggestions]) == (conditions, suggested)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("new CVEs from URL, only high or critical", "severity is high or critical"),
        ("new CVEs from URL, only Important or worse", "severity is important or critical"),
        ("new CVEs from URL, nothing below moderate", "severity is moderate or high or critical"),
        ("new CVEs from URL, skip low severity", "severity is not low"),
        ("new CVEs from URL with CVSS 7+", "cvss is at least 7"),
        ("new CVEs from URL scoring above 8.5 on CVSS", "cvss is over 8.5"),
        ("new stable releases from URL", "release is stable"),
        ("new Stable Diffusion releases from URL", ""),
        ("new versions from URL, no patch releases or betas", 'release is not a patch; it does not mention "betas"'),
        ("new versions from URL, only major and minor releases", "(release is major) or (release is minor)"),
        ("tell me if a meeting on URL is cancelled or postponed", 'it mentions "cancelled" or "postponed"'),
        ("new faults from URL, only the ones with major severity", "severity is major"),
        ("new tickets from URL but not those with closed status", 'status lacks "closed"'),
        ("new wines from URL, price no more than 30.", "price is at most 30"),
        ("new posts from URL, leave out unpaid ones, show employer and deadline", 'it does not mention "unpaid"'),
        ("new oak or walnut tables from URL", 'it mentions "oak" or "walnut"'),
        ("new shows announced at URL", ""),
        ("tell me of a new nurse job on URL", 'it mentions "nurse"'),
        ("new engineering jobs on URL", ""),
        ("new dividend notices from URL, ignore the rest", 'it mentions "dividend"'),
        ("URL 有新的分红公告就发我，别的不用", 'it mentions "分红"'),
        ("URL 的新公告，一小时看一次就行", ""),
        ('new posts from URL but skip the "Tide Report" ones', 'it does not mention "Tide Report"'),
        ("new gigs from URL, jazz or folk only, under £25", 'it mentions "jazz" or "folk"; price is under £25'),
        ("new records from URL, only care about Coltrane tbh", 'it mentions "Coltrane"'),
        ("tell me if the price of URL goes down", "price drops"),
        ("new rulings from URL involving the Pilots Board", 'it mentions "Pilots Board"'),
        ("not urgent at all but tell me of new posts on URL", ""),
        ("we use ada and tern - say when any of them shows up on URL", 'it mentions "ada" or "tern"'),
        ("watch URL for cancellations", 'it mentions "cancellations"'),
        ("tell me which watches on URL went down in price", "price drops"),
        ("tell me when size 42 is back in stock at URL", "size 42 is in stock"),
        ("tell me when they restock size 9 at URL", "size 9 is in stock"),
        ("tell me when the blue one is sold out at URL", "colour blue is out of stock"),
        ("new flats from URL with rent under £1,200 a month", "rent is under £1200 a month"),
        ("new jobs from URL above CA$40/hr", "salary is over 40 CAD an hour"),
        (r"new posts from URL whose title matches /CVE-\d{4}.*/", r'title matches "CVE-\d{4}.*"'),
        ("看 URL 的新漏洞，只要中危及以上的", "severity is 中危 or 高危 or 严重"),
        ("看 URL 的新版本，只要正式版，不要补丁版本", "release is stable; release is not a patch"),
        ("URL 42码有货了告诉我", "size 42 is in stock"),
        ("发 URL 的新房源，每月3000元以下的", "price is at most 3000 CNY a month"),
    ],
)
def test_conditions_that_people_expect(text, printed):
    spec = spec_of(text)
    assert write_conditions(spec.conditions).en == printed
    assert spec.timing == spec_of("new posts from URL").timing  # "a month" is no schedule


def test_a_pattern_that_cannot_be_used_is_not_applied():
    parsed = read("new posts from URL matching /(?<=a)b/")
    assert parsed.spec.conditions == ()
    assert "(?<=a)b" in parsed.unread[0]


@pytest.mark.parametrize("fate", ["rescheduled", "cancelled or moved", "moved or postponed"])
def test_a_new_date_is_a_change_and_no_word_to_look_for(fate):
    spec = read(f"tell me if a meeting on URL gets {fate}").spec
    assert (spec.mode, spec.conditions) == ("changes", ())


def test_the_period_of_a_chart_picks_no_rows():
    parsed = read("every monday a chart of the levels on URL over the past year")
    assert (parsed.spec.conditions, parsed.unread) == ((), ("over the past year",))


def test_together_is_no_number_in_chinese():
    assert read("URL 有新版本就把版本号和日期一起发出来").spec.conditions == ()
