"""Pricing pages, changelogs, advisories and meetings: the rows, and what the same code gives once the page changes."""

import pytest

from agents.crawl.induction import propose
from agents.crawl.target import read_target
from tests.support.induced import ORIGIN, page_of, run


def best(body, words):
    proposal = propose(page_of(body), read_target(words))[0]
    assert run(proposal.code, body) == proposal.rows
    return proposal


def column(rows, name):
    return [row[name] for row in rows]


PLANS = [("Seed", "$0"), ("Sprout", "$12"), ("Orchard", "$49")]
PERKS = "<ul><li>Ten beds<li>Extra beds $2 each<li>Help by mail</ul><a href=/join>Get started</a>"


def pricing(card, around="<div>{}</div>"):
    cards = "".join(card.format(name=name, price=price) for name, price in PLANS)
    return f"<title>Pricing - Trowel</title><h1>Grow with us</h1>{around.format(cards)}<footer>From $1</footer>"


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(pricing("<div><h3>{name}</h3><p>{price}/month</p>" + PERKS + "</div>"), id="cards"),
        pytest.param(pricing("<div><p>{name}</p><h2>{price}</h2><p>/ month</p></div>"), id="the price is the heading"),
        pytest.param(
            pricing("<div><i>Most popular</i><b>{name}</b><p><s>$99</s> <b>{price}</b>/month</p></div>"),
            id="a badge and a former price",
        ),
        pytest.param(pricing("<div><h3>{name}</h3>" + PERKS + "<p>{price}/month</p></div>"), id="the price last"),
        pytest.param(
            pricing("<th><h4>{name}</h4>{price}/month", "<table><tr><th>{}<tr><td>Beds<td>1<td>5<td>9</table>"),
            id="in a table's header",
        ),
        pytest.param(
            "<title>Plans</title><table><tr><th><th>Seed<th>Sprout<th>Orchard<tr><td>Beds<td>1<td>5<td>9"
            "<tr><td>Price<td>$0/month<td>$12/month<td>$49/month</table>",
            id="a table's columns",
        ),
    ],
)
@pytest.mark.parametrize("words", ["plan prices", "what its plans cost"])
def test_plans_have_a_name_a_price_and_a_period(body, words):
    proposal = best(body, words)
    assert [(row["plan"], row["price"], row["period"]) for row in proposal.rows] == [
        (name, int(price[1:]), "/month") for name, price in PLANS
    ]
    assert column(run(proposal.code, body.replace("$12", "$14.50")), "price") == [0, 14.5, 49]


def test_a_plan_that_is_named_is_the_only_row():
    body = pricing("<div><h3>{name}</h3><p>{price}/month</p></div>")
    assert column(best(body, "the price of the Sprout plan").rows, "price") == [12]


def test_a_products_price_is_not_that_of_its_protection_plans():
    body = (
        "<title>Spade</title><main><h1>Spade</h1><p class=price>$30</p><h2>Protection plans</h2>"
        "<div><div><h3>Basic</h3><p>$2</p></div><div><h3>Full</h3><p>$5</p></div></div></main>"
    )
    assert best(body, "the price").rows == [{"name": "Spade", "price": 30}]


def test_every_table_of_unit_prices_is_read():
    table = "<h2>{}</h2><table><tr><th>Size<th>Hour<th>Day<tr><td>Small<td>${}<td>$20</table>"
    rows = best("<title>Pricing</title>" + table.format("Diggers", 3) + table.format("Vans", 4), "prices").rows
    assert [tuple(row.values()) for row in rows] == [
        ("Small · Hour", 3, "Diggers"),
        ("Small · Day", 20, "Diggers"),
        ("Small · Hour (2)", 4, "Vans"),
        ("Small · Day (2)", 20, "Vans"),
    ]


RELEASES = [
    ("2.1.0", "2026-11-20", "Faster sowing"),
    ("2.0.1", "2026-10-02", "No leak"),
    ("2.0.0", "2026-09-01", "New"),
]


@pytest.mark.parametrize(
    "entry",
    [
        pytest.param("<h2>{0} - {1}<a href='#v{0}'>¶</a></h2><ul><li>{2}</ul>", id="all in the heading"),
        pytest.param("<h2>Version {0}</h2><p><em>{1}</em></p><p>{2}</p>", id="the date below"),
        pytest.param("<div class=head><h3>Trowel {0} ({1})</h3></div><p>{2}</p>", id="a wrapped heading"),
        pytest.param("<details><summary>{0} <i>{1}</i></summary><p>{2}</p></details>", id="folded"),
    ],
)
def test_a_release_is_its_heading_with_all_that_follows(entry):
    entries = "".join(entry.format(*release) for release in RELEASES)
    rows = best(f"<h1>Changelog</h1>{entries}<footer>Trowel Ltd</footer>", "releases").rows
    assert [(row["version"], row["date"], row["notes"]) for row in rows] == RELEASES


def test_a_paragraph_of_the_manual_that_names_a_version_is_no_release():
    note = f"<p><b>Mind:</b> {'a long word on digging, ' * 10}as of version 2.0.1.</p>"
    entries = "".join(f"<p><b>{version}</b> {day}</p><ul><li>Mends a leak</li></ul>" for version, day, _ in RELEASES)
    rows = best(f"<h1>Changelog</h1>{note}<p>Dig.</p>{entries}", "releases").rows
    assert column(rows, "version") == [release[0] for release in RELEASES]


def test_releases_may_stand_at_mixed_levels():
    body = (
        "<title>Changes</title><h1>2.1.0 2026-11-20</h1><h2>Added</h2><p>Sowing</p><h2>Fixed</h2><p>Rust</p>"
        "<h2>2.0.1 2026-10-02</h2><h3>Fixed</h3><p>A leak</p><h1>2.0.0 2026-09-01</h1><h2>Added</h2><p>All</p>"
    )
    rows = best(body, "versions with their dates").rows
    assert [(row["version"], row["dates"]) for row in rows] == [release[:2] for release in RELEASES]
    assert rows[0]["notes"] == "Added\nSowing\nFixed\nRust"


def test_a_blog_that_announces_releases_keeps_its_other_posts():
    titles = ["Trowel 2.1 is out", "Trowel 2.0 is out", "Notes from the shed", "Trowel 1.9 is out"]
    posts = "".join(f"<article><h2><a href=/p/{n}>{title}</a></h2></article>" for n, title in enumerate(titles))
    assert column(best(f"<h1>Release news</h1>{posts}", "posts").rows, "title") == titles


@pytest.mark.parametrize(
    "entry",
    [
        "<h3>CVE-2026-{0}</h3><table><tr><th>Severity<td>{1}<tr><th>Fixed in<td>{2}</table><p>A flaw.</p>",
        "<h3>Fixed in {2}</h3><div><p><strong>{1}: A flaw</strong> CVE-2026-{0}</p><p>It lets anyone in.</p></div>",
    ],
)
def test_an_advisory_has_its_severity_and_fixed_version(entry):
    advisories = [("1001", "High", "2.1.0"), ("1002", "Low", "2.0.1"), ("1003", "Critical", "2.0.0")]
    rows = best("<h1>Security</h1>" + "".join(entry.format(*each) for each in advisories), "advisories").rows
    assert [(row["title"][-4:], row["severity"], row["fixed_in"]) for row in rows] == advisories


DAYS = ["January 8, 2026", "February 5, 2026", "March 5, 2026", "April 2, 2026"]


def test_dated_lines_are_meetings_under_every_heading():
    lines = [f"<li>{day} - <a href=/a{n}.pdf>Agenda</a></li>" for n, day in enumerate(DAYS)]
    body = f"<h2>Board</h2><ul>{lines[0]}{lines[1]}</ul><h2>Aims</h2><ul><li>Grow</ul><ul>{lines[2]}{lines[3]}</ul>"
    proposal = best(body, "meetings")
    later = run(proposal.code, body.replace("March 5, 2026 -", "March 5, 2026 (Cancelled) <a href=/m.pdf>Minutes</a>"))
    assert column(proposal.rows, "agenda") == [f"{ORIGIN}/a{n}.pdf" for n in range(4)]
    assert "Cancelled" in later[2]["title"]
    assert column(later, "minutes") == [None, None, f"{ORIGIN}/m.pdf", None]


@pytest.mark.parametrize("words", ["meetings", "meetings with date, agenda and minutes"])
def test_a_document_is_seen_when_it_is_attached_to_a_table(words):
    rows = "".join(
        f"<tr><td><a href=/m/{n}>Board {n}</a><td>{day}<td><a href=/a{n}>View</a><td>Not available"
        for n, day in enumerate(DAYS)
    )
    body = f"<table><tr><th>Body<th>Date<th>Agenda<th>Minutes{rows}</table>"
    later = run(best(body, words).code, body.replace("Not available", "<a href=/done>View</a>", 1))
    assert column(later, "minutes") == [f"{ORIGIN}/done", None, None, None]
    assert later[3]["agenda"] == f"{ORIGIN}/a3"


def test_the_minutes_are_not_taken_for_an_agenda_that_is_missing():
    links = ["<a href=/a.pdf>Agenda</a> <a href=/m.pdf>Minutes</a>", "<a href=/m2.pdf>Minutes</a>"] * 2
    body = "".join(f"<div class=meeting><h3>{day}</h3>{each}</div>" for day, each in zip(DAYS, links, strict=True))
    assert column(best(body, "meetings with date and agenda link").rows, "agenda_link") == [f"{ORIGIN}/a.pdf", None] * 2


@pytest.mark.parametrize(
    ("line", "around"),
    [
        ("<tr><td>{}<td>Chair<td><img src=/g.svg alt=Open>", "<table><tr><th>Lift<th>Type<th>Status{}</table>"),
        ("<li class=lift><span class=name>{}</span><i class='icon up' title=Open></i>", "<ul>{}</ul>"),
    ],
)
def test_a_state_that_only_an_icon_shows_is_read_on_a_day_when_all_is_well(line, around):
    body = around.format("".join(map(line.format, ["Larch", "Summit", "Meadow", "North Bowl", "Gully"])))
    later = body.replace("=Open", "=Closed", 1).replace("icon up", "icon down", 1)
    assert column(run(best(body, "lifts").code, later), "status") == ["Closed", *["Open"] * 4]
