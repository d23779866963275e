from datetime import UTC, date, datetime

import pytest

from agents.subscriptions.conditions import AnyOf, Dated, Mentions, Moves, Number, Stock, Version
from agents.subscriptions.items.diffs import word_diff
from agents.subscriptions.items.keywords import mentions
from agents.subscriptions.news.filters import meets
from agents.subscriptions.news.ordering import in_order
from agents.subscriptions.spec import Sort

NOW = datetime(2027, 1, 4, 8, tzinfo=UTC)
CHEAP = Number(field="price", comparison="<", value=50)


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        ("AI", "Sailing again", False),
        ("AI", "An ai-powered buoy", True),
        ("AI", "用AI导航", True),
        ("LLM", "Serving LLMs", True),
        ("LLMs", "One LLM", True),
        ("ferry", "Two ferries", True),
        ("news", "A new pier", False),
        ("Java", "JavaScript", False),
        ("C", "C++ developer", False),
        ("C++", "C++17 developer", True),
        (".NET", "ASP.NET lead", True),
        ("GPT", "GPT4 notes", True),
        ("US", "Join us", False),
        ("open source", "Open-source charts", True),
        ("café", "CAFE\u0301 opens", True),
        ("码头", "新码头开放", True),
        ("5090", "Model 15090", False),
    ],
)
def test_words_match_whole(word, text, expected):
    assert mentions(text, word) is expected


@pytest.mark.parametrize(
    ("condition", "row", "expected"),
    [
        (CHEAP, {"price": 49.5}, True),
        (CHEAP, {"price": "$1,049"}, False),
        (CHEAP, {"price": None}, None),
        (CHEAP, {"price": "on request"}, None),
        (Mentions(words=["python"]), {"title": "Cook", "link": "https://a.example/python"}, False),
        (Mentions(words=["python"], field="title"), {"name": "Cook", "about": "python"}, False),
        (Mentions(words=["senior"], negated=True), {"title": "Cook"}, True),
        (Version(field="version", comparison=">", value="1.9"), {"version": "v1.10.0"}, True),
        (Dated(field="date", earliest=0, latest=7), {"date": "2027-01-11T20:00"}, True),
        (Dated(field="date", earliest=0, latest=7), {"date": "2027-01-12"}, False),
        (Dated(field="date", latest=date(2027, 2, 1)), {"date": "soon"}, None),
        (Stock(field="availability"), {"availability": "Out of stock"}, False),
        (AnyOf(options=[[CHEAP], [Mentions(words=["sale"])]]), {"title": "Sale", "price": None}, True),
        (AnyOf(options=[[CHEAP], [Mentions(words=["sale"])]]), {"title": "Lamp", "price": None}, None),
    ],
)
def test_a_condition_holds_fails_or_cannot_tell(condition, row, expected):
    assert meets([condition], row, NOW) is expected


def test_an_exact_percentage_counts():
    tenth = Moves(field="price", direction="down", by=10, percent=True)
    assert meets([tenth], {"price": 53.91}, NOW, {"price": 59.9})
    assert not meets([tenth], {"price": 53.92}, NOW, {"price": 59.9})


@pytest.mark.parametrize(
    ("field", "descending", "expected"),
    [
        ("price", False, [9, 10.5, 100, None]),
        ("price", True, [100, 10.5, 9, None]),
        ("version", True, ["1.10", "1.9", "1.2", None]),
        ("date", False, ["2026-12-31", "2027-01-02", "2027-01-02T08:00", None]),
        ("name", False, ["anchor", "Buoy", "cleat", None]),
    ],
)
def test_rows_sort_by_type_with_missing_values_last(field, descending, expected):
    rows = [{field: value} for value in reversed(expected)]
    assert [row[field] for row in in_order(rows, dict, Sort(field=field, descending=descending), NOW)] == expected


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Fees are due in ten days.", "Fees are due in five days.", "Fees are due in [ten → five] days."),
        ("a b c d e f g h old z", "a b c d e f g h new z", "… d e f g h [old → new] z"),
        (
            "Hearing on May 4, 2027 at noon",
            "Hearing on May 11, 2027 at noon",
            "Hearing on [May 4, 2027 → May 11, 2027] at noon",
        ),
        ("Dogs are welcome.", "Dogs are not welcome.", "Dogs are [+ not] welcome."),
        ("停泊费三十元", "停泊费五十元", "停泊费[三 → 五]十元"),
    ],
)
def test_a_diff_shows_the_change_and_a_little_around_it(before, after, expected):
    assert word_diff(before, after) == expected


@pytest.mark.parametrize(("phrase", "expected"), [("Tern county", True), ("ward 5", True), ("ward 6", False)])
def test_a_phrase_may_name_a_column_and_its_value(phrase, expected):
    row = {"title": "Lane 6 shut", "county": "Tern", "ward": 5}
    assert meets([Mentions(words=(phrase,))], row, NOW) is expected


@pytest.mark.parametrize(("month", "expected"), [("March", True), ("May", False)])
def test_a_month_is_found_in_a_date(month, expected):
    assert meets([Mentions(words=(month,))], {"title": "Regatta", "date": "2027-03-05"}, NOW) is expected
