"""A name narrows a list where the request points to it and the page bears it out. Otherwise it is only offered."""

import pytest

from agents.requests.evidence import weigh
from agents.subscriptions.conditions import Stock
from tests.requests.support import NOW, has, lacks, read, spec_of

JOBS = [
    {"title": "Welder", "place": "Tromsø, Norway", "package": "curl"},
    {"title": "Cook for night work", "place": "Bergen", "package": "zlib"},
    {"title": "Tern 4 pilot", "place": "Bergen", "package": "Python"},
]


def weighed(text, rows=JOBS):
    parsed = read(text)
    return weigh(parsed.spec, parsed.suggestions, parsed.unread, names=["Harbour"], rows=rows, now=NOW)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("any new CVEs for curl on URL", "curl"),
        ("am looking for work in Tromsø. please send new vacancies there from URL", "Tromsø"),
        ("I've got my eye on the Tern 4 at URL, check whether its price has changed", "Tern 4"),
        ("I want to buy the Tern 4 kettle. Tell me when it is back in stock on URL", "Tern 4"),
    ],
)
def test_a_name_that_the_request_points_to_picks_the_rows_that_bear_it(text, name):
    result = weighed(text)
    assert has(name) in result.spec.conditions
    assert (result.unread, result.suggestions) == ((), ())
    assert any(name in said.en for said in result.assumptions)
    assert has(name) not in weighed(text, [{"title": "Rigger"}, {"title": "Mate"}]).spec.conditions


def test_a_kind_is_sought_as_the_rows_give_it():
    rows = [{"title": "Auk v. Gull", "type": "Civil"}, {"title": "State v. Tern", "type": "Criminal"}]
    assert weighed("new rulings from URL, civil cases only", rows).spec.conditions == (has("civil"),)
    rows = [{"title": "A civil tongue"}, {"title": "State v. Tern"}]
    assert weighed("new rulings from URL, civil cases only", rows).spec.conditions == (has("civil cases"),)


@pytest.mark.parametrize(("others", "conditions"), [(3, (has("Night Owl"),)), (1, ())])
def test_a_full_name_that_a_few_titles_have_picks_those(others, conditions):
    rows = [{"title": f"Night Owl regatta {n}"} for n in (1, 2)] + [{"title": f"Cup {n}"} for n in range(others)]
    assert weighed("new Night Owl races from URL", rows).spec.conditions == conditions
    named_as_the_page = [{"title": row["title"].replace("Night", "Harbour")} for row in rows]
    assert weighed("new Harbour Owl races from URL", named_as_the_page).spec.conditions == ()


def test_a_chinese_word_for_the_rows_is_not_sought_on_an_english_page():
    assert weighed("URL 有新的实习岗位就告诉我").spec.conditions == ()
    assert weighed("URL 有新的实习岗位就告诉我", [{"title": "焊工"}]).spec.conditions == (has("实习"),)


def test_an_ordinary_word_in_a_title_is_no_such_name():
    assert weighed("new posts for work from URL").spec.conditions == ()


def test_a_name_in_a_story_is_offered_and_not_applied():
    result = weighed("I grew up near Tromsø. Post new jobs from URL")
    assert (result.spec.conditions, [one.keyword for one in result.suggestions]) == ((), ["Tromsø"])
    assert weighed("I grew up near Lisbon. Post new jobs from URL").suggestions == ()


def test_a_name_waits_until_a_list_is_picked():
    first = weighed("I like the Tern 4 at URL, tell me when its price changes", [{"text": "Tern 4"}, {"text": "$5"}])
    assert first.spec.conditions == ()
    assert weigh(first.spec, (), names=["Harbour"], rows=JOBS, now=NOW).spec.conditions == (has("Tern 4"),)


def test_a_phrase_that_no_row_has_gives_way_to_the_name_in_it():
    text = "new CVEs on URL, we only care about Python projects"
    assert weighed(text).spec.conditions == (has("Python"),)
    assert weighed(text, [*JOBS, {"title": "Two Python projects"}]).spec.conditions == (has("Python projects"),)


def test_who_publishes_is_offered_since_it_may_be_the_site_itself():
    parsed = read("tell me when the Harbour Board posts a new agenda at URL")
    assert (parsed.spec.target.subject, parsed.spec.conditions, parsed.unread) == ("agenda", (), ())
    assert [one.keyword for one in parsed.suggestions] == ["Harbour Board"]


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        (
            "We use flask, jinja and click. Tell me if URL gets an advisory for any of those",
            [has("flask", "jinja", "click")],
        ),
        ("new gigs from URL, blues or soul, hourly", [has("blues", "soul")]),
        ("new flats from URL, must have sauna", [has("sauna")]),
        ('new posts from URL, title has to include "tide"', [has("tide", field="title")]),
        ("new events in the Algarve from URL", [has("Algarve")]),
        ("events on URL weekly, skip ads and sold out ones", [lacks("ads"), Stock(field="availability")]),
        ("tell me when the out of stock kettle on URL is available again", [Stock(field="availability")]),
        ("Some of the lamps on URL say coming soon. Let me know when one is in stock", [Stock(field="availability")]),
        (
            "look at URL daily and tell me which ones have gone out of stock",
            [Stock(field="availability", available=False)],
        ),
        ("follow URL and only show me posts with tide in the title", [has("tide", field="title")]),
        ("ping me only if a new post on URL mentions a CVE", [has("CVE")]),
        ("looking for remote Python work, send me new jobs on URL", []),
        ("Tell me when the agenda is up on URL", []),
        ("we're in Leeds btw. timber prices from URL before lunch is served, so 6am", []),
        ("jeden Abend die neuen Artikel von URL mit Autor", []),
        ("not urgent but post new jobs from URL, ty <3", []),
    ],
)
def test_only_the_conditions_that_were_meant_are_applied(text, conditions):
    assert list(read(text).spec.conditions) == conditions


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("new jobs from URL with title, company, location and salary", ("title", "company", "location", "salary")),
        ("URL daily, show name + price + rating", ("name", "price", "rating")),
        ("new arrivals on URL. vessel and berth is all I need", ("vessel", "berth")),
        ("new advisories on URL with the CVE and which versions are affected", ("CVE", "affected versions")),
        ("new events on URL and what day they're on", ("date",)),
    ],
)
def test_a_list_of_fields_is_read_to_its_end(text, fields):
    assert spec_of(text).target.fields == fields


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("post URL every day at 8, actually no make that 7:30", "post URL every day at 7:30"),
        ("check URL hourly but post once at 5pm", "check URL hourly but post at 5pm"),
        ("post URL hourly, give up after Feb 14", "post URL hourly until Feb 14"),
        ("URL its 640 now which is nuts. tell me if it ever gets below 500", "tell me if URL gets below 500"),
        ("URL 价格低于500再跟我说，一天看一次就好", "URL 价格低于500就告诉我，每天一次"),
    ],
)
def test_an_aside_leaves_the_timing_that_was_meant(text, plain):
    assert (read(text).at_once, read(text).timing) == (False, read(plain).timing)


@pytest.mark.parametrize(
    "text",
    [
        "new jobs on URL, the digest should include title and link",
        "I've tried RSS, email and Twitter. Watch URL and tell me if any of them has a new post",
        "My friend Tern wants this URL, tell me when its price changes",
        "tell me about new posts on URL, email or slack",
        "new posts on URL, title or link only",
        "post new jobs on URL in the Slack channel",
        "new jobs on URL, I need to have a job by then",
        "new issue or PR comments on URL",
        "new incident or outage reports from URL",
    ],
)
def test_words_about_the_user_or_the_digest_pick_no_rows(text):
    assert weighed(text).spec.conditions == ()


@pytest.mark.parametrize("words", ["and when it's back in stock", "or is back in stock"])
def test_stock_that_is_awaited_both_ways_is_watched_for_changes(words):
    spec = spec_of(f"notify me when URL sells out {words}")
    assert (spec.mode, spec.conditions, spec.target.fields) == ("changes", (), ("availability",))
