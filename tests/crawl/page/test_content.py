import pytest

from agents.crawl.rows import SECTION
from agents.crawl.values.counters import without_counters
from tests.support.induced import ORIGIN, page_of

INTRO = "<h1>Lido</h1><p>We are open all summer.</p>"


def texts(body):
    return [row["text"] for row in page_of(body).content()]


def section_of(body, text):
    return next(row[SECTION] for row in page_of(body).content() if row["text"] == text)


@pytest.mark.parametrize(
    "picture",
    [
        '<img src="g.png" alt="Open">',
        '<span class="dot" title="Open"></span>',
        '<i aria-label="Open"></i>',
        "<svg><title>Open</title><path/></svg>",
        '<i class="dot"></i> <span class="sr-only">Open</span>',
    ],
)
def test_a_picture_is_read_by_its_label(picture):
    assert texts(f"<ul><li>Pool {picture}</li></ul>") == ["Pool Open"]


@pytest.mark.parametrize(
    "noise",
    [
        '<div class="promo-banner"><a href="/p">Half price today</a></div>',
        '<div id="adSlot">Buy shoes</div>',
        '<p><a rel="sponsored" href="/s">Buy shoes</a></p>',
        '<div class="ad">Buy shoes</div>',
        '<ul class="menu"><li><a href="/">Home</a></li></ul>',
        "<p>Visitors: 10,431</p>",
        "<p>Last updated: Tuesday 3 May 2027, 14:05 UTC</p>",
        "<p>" + '<span title="3 May: 99.9%"></span>' * 30 + "</p>",
    ],
)
def test_what_changes_by_itself_is_left_out(noise):
    assert texts(INTRO + noise) == texts(INTRO)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<div class="menu"><p>Soup £4</p></div>', ["Soup £4"]),
        ('<div class="plan recommended">Season £90</div>', ["Season £90"]),
        ("<article><aside>Closed on Monday.</aside></article>", ["Closed on Monday."]),
        ('<p class="share-price">£4.10</p>', ["£4.10"]),
        ("<div>" + '<p class="ad">Bike for sale</p>' * 3 + "</div>", ["Bike for sale"] * 3),
        ("<p>Towel<button disabled>Sold out</button></p>", ["Towel Sold out"]),
        ("<p><s>Gala on 4 June</s></p>", ["~Gala on 4 June~"]),
    ],
)
def test_content_that_looks_like_boilerplate_is_kept(markup, expected):
    assert texts(INTRO + markup)[2:] == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("App store • 16.9K reviews", "App store"),
        ("Views: 1,204 | Pool rules", "Pool rules"),
        ("阅读量：3021 泳池规则", "泳池规则"),
        ("Page generated in 0.02 seconds", ""),
        ("Updated 3 May: the pool is closed", None),
        ("Ann Lee is elected with 1,204 votes in the ward.", None),
        ("The director sold 5,250 shares.", None),
        ("Best pool in town · 12 votes", "Best pool in town"),
        ("Day pass · 45 sold", "Day pass"),
        ("Lane 4 sold out", None),
        ("Lot 12 sold", None),
        ("已售 350万", None),
        ("Winning time: 8 days 14:23:10", None),
        ("泳票 58份已販售", "泳票"),
        ("Offer ends in 2d 14h 9m 41s", "Offer ends in"),
        ("17天8時11分53秒", ""),
        ("Pool record: 2h 14m 41s", None),
        ("Up to 10,000 visitors", None),
        ("500 downloads", None),
        ("50,000 page views per month", None),
        ("99.95% uptime SLA", None),
        ("Open from 3 May 2027", None),
    ],
)
def test_only_counters_and_stamps_are_dropped_from_a_line(line, expected):
    assert without_counters(line) == (line if expected is None else expected)


@pytest.mark.parametrize(
    "card",
    [
        "<div><h3>{name}</h3><h4>{price}</h4></div>",
        "<div><p>{name}</p><p>{price}</p></div>",
        '<div class="plan"><p>{name}</p><p>For you</p><p>{price}</p></div>',
        '<div><div class="planName">{name}</div><p>For you</p><p>{price}</p></div>',
    ],
)
def test_a_price_stands_under_its_plans_name(card):
    cards = card.format(name="Day", price="£5") + card.format(name="Season", price="£90")
    body = f"<h2>Tickets</h2><section>{cards}</section>"
    assert [section_of(body, price) for price in ("£5", "£90")] == ["Tickets › Day", "Tickets › Season"]


def test_a_cards_heading_ends_with_the_card():
    cards = "".join(f'<div class="plan"><h3>{name}</h3><p>£5</p></div>' for name in ("Day", "Season"))
    assert section_of(f"<h2>Tickets</h2>{cards}<p>No refunds.</p>", "No refunds.") == "Tickets"


def test_a_sentence_is_no_heading():
    assert section_of("<h1>Rules</h1><article><p>No diving.</p><p>No running.</p></article>", "No running.") == "Rules"


def test_a_cell_is_read_with_its_row_and_column():
    body = "<table><tr><th><th>Day<th>Season £90<tr><td rowspan=2>Lockers<td>1<td>2<tr><td>3<td>4</table>"
    assert texts(body)[1:] == ["Lockers · Day: 1 · Season: 2", "Lockers · Day: 3 · Season: 4"]


def test_priced_lines_find_an_amount_apart_from_its_sign():
    page = page_of(f"{INTRO}<div><h3>Day</h3><div>£</div><div>5</div></div><h3>Lanes</h3><p>Up to</p><p>6</p>")
    assert [row["text"] for row in page.priced_lines()] == ["Day", "5"]


@pytest.mark.parametrize(
    ("markup", "title"),
    [
        ('<li>Board, 4 June <a href="/a.pdf">View</a></li>', "Board, 4 June"),
        ('<p>4 June: <a href="/a.pdf">Agenda</a> | <a href="/video">Video</a></p>', "4 June · Agenda"),
        ('<h3>Board, 4 June</h3><p><a href="/a.pdf">Agenda</a></p>', "Board, 4 June · Agenda"),
        ('<table><tr><td>4 June<td><a href="/a.pdf"><img alt="Minutes"></a></table>', "4 June · Minutes"),
        ('<table><tr><th>Day<th>Agenda<tr><td>4 June<td><a href="/a.pdf">Agenda</a></table>', "4 June · Agenda"),
        ('<aside><a href="/a.pdf"></a></aside>', "a.pdf"),
    ],
)
def test_a_document_is_named_by_what_stands_around_its_link(markup, title):
    assert page_of(markup).documents() == [{"title": title, "link": f"{ORIGIN}/a.pdf"}]


def test_documents_of_one_type_include_those_of_unknown_type():
    links = ("/a.pdf?v=2", "/b.docx", "/DocumentCenter/View/41", "/about")
    page = page_of("".join(f'<p><a href="{link}">Paper {place}</a></p>' for place, link in enumerate(links)))
    assert [row["title"] for row in page.documents("pdf")] == ["Paper 0", "Paper 2"]
