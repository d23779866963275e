import pytest

from agents.crawl.errors import CrawlError
from agents.crawl.page import Page
from agents.crawl.sandbox.program import run_code
from tests.crawl.pages import CODE, PLOTS, URL, document, listing

pytestmark = pytest.mark.usefixtures("sandbox")


def run(code):
    return run_code(code, Page(document(listing()))).rows


def body(*lines):
    return "def parse(page):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        pytest.param(body("open('notes.txt').read()"), "line 2: PermissionError", id="opens a file"),
        pytest.param(body("x = 1", "import os"), "imports os on line 3", id="imports"),
        pytest.param(body("exec('import socket')"), "No module named 'socket'", id="imports by exec"),
        pytest.param(body("while True: pass"), "limit of 2 seconds", id="loops"),
        pytest.param(body("return parse(page)"), "line 2: RecursionError", id="recurses"),
        pytest.param(body("x = []", "while True: x.append('a' * 10**6)"), "limit of 64 MB", id="allocates"),
        pytest.param(body("while True: print('a' * 100)"), "printed more than", id="prints"),
        pytest.param(body("return [{'a': 1}] * 5001"), "5,000 rows", id="too many rows"),
        pytest.param(body("return [{'a': 'x' * 10**6}] * 4000"), "5,000,000 characters", id="one string shared"),
        pytest.param(body("return {'a': float('nan')}"), "put nan in the field a", id="NaN"),
        pytest.param(body("return {'a': 10**5000}"), "put int in the field a", id="endless number"),
        pytest.param(body("return {'a': [1]}"), "put list in the field a", id="nested"),
        pytest.param(body("return {1: 1}"), "with text keys", id="numeric key"),
        pytest.param(body("return ['a']"), "It returned [str]", id="no dicts"),
        pytest.param(body("pass"), "It returned None", id="no return"),
        pytest.param(body("x = 1", "return (x"), "line 3: SyntaxError", id="syntax"),
        pytest.param(body("x = 1", "return page.rows('a[', a=text())"), "line 3: ValueError", id="bad selector"),
        pytest.param(body("return page.tree"), "page has no attribute 'tree'", id="the host's tree"),
        pytest.param(body("return _host('typed', [], {})"), "no method 'typed'", id="an unlisted method"),
        pytest.param("rows = []", "must define a function parse", id="no parse"),
        pytest.param(body("pass") + "#" * 20_000, "20,000 characters", id="too long"),
    ],
)
def test_bad_code_is_stopped_with_its_cause_and_the_next_run_works(code, reason):
    with pytest.raises(CrawlError) as caught:
        run(code)
    assert caught.value.outcome == "broken"
    assert reason in str(caught.value)
    assert len(run(CODE)) == len(PLOTS)


def test_time_spent_in_the_page_counts_even_if_the_code_catches_the_stop(monkeypatch):
    monkeypatch.setattr("agents.crawl.sandbox.program.SECONDS", 0)
    with pytest.raises(CrawlError, match="ran past the limit"):
        run(body("for _ in range(3):", "    try: page.values(text('a'))", "    except Exception: pass", "return []"))


def test_code_that_works_on_the_rows_gets_what_code_that_forwards_them_returns():
    assert run(CODE.replace("return", "rows =") + "    return [dict(row) for row in rows]") == run(CODE)


def test_code_has_the_address_the_title_and_some_modules():
    code = "import re\n" + body("return {'url': page.url, 'word': re.findall(r'\\w+', page.title)[0]}")
    assert run(code) == [{"url": URL, "word": "Plots"}]


def test_code_saved_on_windows_runs():
    assert run("\ufeff" + CODE.replace("\n", "\r\n")) == run(CODE)


def test_nothing_carries_over_to_the_next_run():
    run("secret = 1\n" + body("return []"))
    with pytest.raises(CrawlError, match="NameError"):
        run(body("return {'a': secret}"))


def test_half_an_emoji_and_nul_never_reach_a_row():
    data = document('[{"name": "cut \\ud83d", "note": "a\\u0000b"}]')
    [row] = run_code(body("return page.records('', name=text('name'), note=text('note'))"), Page(data)).rows
    assert row["name"].encode().startswith(b"cut")
    assert "\0" not in row["note"]


@pytest.mark.parametrize("selector", ["'li'", "'li' + _url[:0]"], ids=["only forwards", "looks further"])
def test_the_same_code_reads_each_page_afresh(selector):
    code = body(f"return page.rows({selector}, name=text())")
    pages = [Page(document(f"<ul><li>{name}</li></ul>")) for name in ("Fern", "Moss")]
    assert [run_code(code, page).rows for page in pages] == [[{"name": "Fern"}], [{"name": "Moss"}]]


def test_code_that_only_picks_among_rows_keeps_their_records():
    page = Page(document("<ul><li><b>Auk</b> sold</li><li><b>Gull</b></li><li><b>Tern</b> open</li></ul>"))
    read = 'rows = page.rows("li", title=text("b"))'
    picked = run_code(body(read, 'return [row for row in rows[::-1] if row["title"] != "Gull"]'), page)
    assert [record.text() for record in picked.records] == ["Tern open", "Auk sold"]
    assert not run_code(body(read, 'return [{"title": row["title"].upper()} for row in rows]'), page).records
