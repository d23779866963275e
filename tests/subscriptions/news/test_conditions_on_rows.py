"""Conditions, written in the notation, against rows as pages really give them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from agents.requests.notation import read_conditions
from agents.subscriptions.items.keywords import mentions
from agents.subscriptions.news.filters import Fit, fit
from agents.subscriptions.news.ordering import in_order
from agents.subscriptions.spec import Sort

NOW = datetime(2027, 1, 4, 1, tzinfo=ZoneInfo("Europe/Berlin"))
YES, NO, APART, MISSING = Fit.YES, Fit.NO, Fit.NOT_COMPARED, Fit.MISSING

CASES = {
    "availability is in stock": [
        ({"text": "Kettle\n2\nIn stock online\nTeapot\nSold out"}, YES),
        ({"text": "Kettle\nSold out\nTeapot\nIn stock"}, NO),
        ({"text": "Coming soon\nKettle\nIn stock"}, YES),
        ({"text": "Kettle\n2"}, MISSING),
    ],
    "salary is over $90k": [
        ({"salary": "$12,000 a month"}, YES),
        ({"salary": "$80k–$160k"}, YES),
        ({"salary": "$60/hr"}, YES),
        ({"salary": "$30/hr"}, NO),
        ({"salary": 95_000}, YES),
        ({"salary": "¥3,000,000"}, APART),
        ({"salary": "CA$120k"}, APART),
        ({"salary": 95_000, "currency": "eur"}, APART),
        ({"salary": "401k"}, MISSING),
    ],
    "severity is high or critical": [
        ({"severity": "Important"}, YES),
        ({"severity": "Moderate", "title": "High CPU usage"}, NO),
        ({"severity": 9.8}, YES),
        ({"risk_level": "高危"}, YES),
        ({"title": "Important: Denial of service CVE-2027-1"}, YES),
        ({"title": "Low: Critical section is left open"}, NO),
        ({"title": "[HIGH] Token reuse"}, YES),
        ({"title": "Token reuse", "details": "Medium"}, NO),
        ({"title": "Token reuse", "_rest": "New | Severity: | Critical"}, YES),
        ({"title": "Token reuse", "summary": "Fixed in 2.1. CVSS v3.1 base score: 5.3"}, NO),
        ({"title": "High memory use in 3.2"}, APART),
    ],
    "severity is not low": [({"severity": "Minor"}, NO), ({"title": "Unrated"}, YES)],
    "cvss is at least 7": [
        ({"cvss": "7.5 AV:N/AC:L"}, YES),
        ({"cvss": "CVSS:3.1/AV:N/AC:L (8.1)"}, YES),
        ({"title": "CVE-2027-1", "_rest": "CVSS 3.x Score & Vector | 6.6 MEDIUM (CVSS:3.1/AV:N)"}, NO),
        ({"title": "Token reuse (CVSS 9.8)"}, YES),
        ({"severity": "High"}, YES),
        ({"cvss": "CVSS:3.1/AV:N/AC:L"}, APART),
    ],
    "cvss is at least 8": [({"severity": "High"}, APART), ({"severity": "Critical"}, YES)],
    "release is stable": [
        ({"title": "v3.2.0", "summary": "All that was in the beta and in 3.2.0-rc.1"}, YES),
        ({"title": "v3.2.0-rc.1"}, NO),
        ({"title": "pkg-0.12.0rc1.tar.gz"}, NO),
        ({"title": "Python 3.15.0b2"}, NO),
        ({"title": "6.0.0-M1"}, NO),
        ({"title": "OpenSSL 1.1.1b"}, YES),
        ({"title": "Winter release", "version": "2.0.dev3"}, NO),
        ({"title": "v4.0", "_rest": "Pre-release | Compare"}, NO),
        ({"title": "v4.0", "prerelease": True}, NO),
        ({"title": "v4.0", "prerelease": False}, YES),
        ({"title": "v4.0: adds a print preview"}, YES),
    ],
    "release is not a patch": [
        ({"title": "v5.4.2"}, NO),
        ({"title": "Okio 5.10.0 (2027-01-02)"}, YES),
        ({"title": "Winter release", "link": "https://example.com/tag/v1.2.3"}, NO),
        ({"title": "Winter release"}, APART),
    ],
    'it does not mention "release candidates" or "betas"': [
        ({"title": "pkg-0.12.0rc1.tar.gz"}, NO),
        ({"title": "2.0b1"}, NO),
        ({"title": "2.0", "notes": "Everything from the beta is now stable, with thanks to all"}, YES),
    ],
    "version is over v4.9": [({"title": "Quillbase 4.10 is out"}, YES), ({"title": "About us"}, MISSING)],
    "date is in the last 7 days": [({"date": "2 days ago"}, YES), ({"date": "vor 3 Wochen"}, NO)],
    "date is today": [({"date": "2 hours ago"}, NO), ({"date": "2027-01-03T15:30:00-08:00"}, YES)],
    r'title matches "^cve-\d{4}"': [({"title": "CVE-2027-1"}, YES), ({"title": "Not CVE-2027-1"}, NO)],
    'it matches "(a+)+$"': [({"title": "a" * 5000 + "!"}, NO)],
}


@pytest.mark.parametrize(("text", "row", "expected"), [(text, *case) for text in CASES for case in CASES[text]])
def test_a_row_is_judged_by_whichever_cell_tells(text, row, expected):
    assert fit(read_conditions(text), row, NOW) is expected


@pytest.mark.parametrize(
    ("word", "found", "not_found"),
    [
        ("Zurich", "Zürich|ZÜRICH", "Zurichberg"),
        ("café", "Cafe|cafés", "cafeteria"),
        ("Lodz", "Łódź", "Lodzia"),
        ("movies", "A movie|Movies", "move"),
        ("watches", "A watch", "watcher"),
        ("cameras", "One camera", "came"),
        ("remote", "Remote|Remote, no agencies|No commute: remote", "Derby (not remote)|no remote|Non-remote"),
        ("remote", "Hybrid or remote", "This role is not fully remote|Remote: no|Remote work not possible"),
        ("远程", "可远程", "不支持远程|北京（非远程）"),
        ("Postgres", "Why not Postgres?|No Postgres needed for this", "Postgresql"),
        ("疫苗", "南非疫苗", "疫情"),
        ("cancelled", "CANCELED: Fair|Notice of cancellation|Called off", "Cancel any time|Not cancelled"),
    ],
)
def test_a_keyword_is_found_as_people_mean_it(word, found, not_found):
    assert [text for text in f"{found}|{not_found}".split("|") if mentions(text, word)] == found.split("|")


@pytest.mark.parametrize(
    ("field", "highest_first"),
    [
        ("date", ["2 hours ago", "yesterday", "2026-12-30", "28 Dec", "3 weeks ago", "TBA"]),
        ("date", ["2027-01-01T13:30:00-08:00", "2027-01-01T18:00:00+00:00", "2027-01-01T19:00:00+02:00"]),
        ("rent", ["£450 a week", "£1,200 pcm", "£900 pcm", "€5,000 a month"]),
        ("salary", ["$80k–$160k", "$12,000 a month", "$100,000 a year", "Competitive"]),
        ("severity", ["Critical", "Important", "Moderate", "Low"]),
        ("title", ["Zoo opens on 3 May 2027", "Mill", "Archive"]),
    ],
)
def test_rows_sort_by_what_their_words_mean(field, highest_first):
    rows = [{field: value} for value in sorted(highest_first)]
    assert [row[field] for row in in_order(rows, dict, Sort(field=field, descending=True), NOW)] == highest_first
