import pytest

from tests.requests.support import read, spec_of


@pytest.mark.parametrize(
    ("words", "urls"),
    [
        ("https://a.example/x, https://b.example/y and c.org", "https://a.example/x https://b.example/y https://c.org"),
        ("https://a.example/x,https://b.example/y", "https://a.example/x https://b.example/y"),
        ("https://a.example/x and https://a.example/x", "https://a.example/x"),
        ("www.example.com/news.", "https://www.example.com/news"),
        ("lobste.rs/newest", "https://lobste.rs/newest"),
        ("localhost:8000/a", "http://localhost:8000/a"),
        ("127.0.0.1:8123", "http://127.0.0.1:8123"),
        ("http://[::1]:8000/a", "http://[::1]:8000/a"),
        ("HTTPS://a.example/Path", "https://a.example/Path"),
        ("(https://a.example/x)", "https://a.example/x"),
        ("https://a.example/wiki/Mercury_(planet)!", "https://a.example/wiki/Mercury_(planet)"),
        ('"https://a.example/x"', "https://a.example/x"),
        ("`https://a.example/x`", "https://a.example/x"),
        ("<https://a.example/x?a=1&amp;b=2|every 5 minutes>", "https://a.example/x?a=1&b=2"),
        ("[the top 3](https://a.example/x_(1))", "https://a.example/x_(1)"),
        ("https://a.example/wiki/长城", "https://a.example/wiki/长城"),
    ],
)
def test_addresses_are_found_as_people_paste_them(words, urls):
    spec = spec_of(f"Every hour post new items from {words}")
    assert [source.url for source in spec.sources] == urls.split()
    assert (spec.timing.check.cron, spec.limit) == ("0 * * * *", None)


@pytest.mark.parametrize(
    ("words", "url"),
    [
        ("https://a.example/hot的新文章", "https://a.example/hot"),
        ("https://a.example/的新文章", "https://a.example/"),
        ("https://a.example/hot，只要新文章", "https://a.example/hot"),
        ("https://a.example/hot,只要新文章", "https://a.example/hot"),
        ("（https://a.example/hot）的新文章", "https://a.example/hot"),
        ("a.example.cn上的新文章", "https://a.example.cn"),
        ("https://a.example/s?q=咖啡的新文章", "https://a.example/s?q=咖啡"),
        ("https://a.example/tag/咖啡/hot的新文章", "https://a.example/tag/咖啡/hot"),
    ],
)
def test_an_address_ends_where_the_chinese_sentence_resumes(words, url):
    spec = spec_of(f"每小时推送{words}")
    assert (spec.sources[0].url, spec.mode) == (url, "new")


def test_names_with_a_dot_are_not_sites():
    spec = spec_of("Every hour post new jobs from URL that mention Node.js, ASP.NET or setup.py")
    assert len(spec.sources) == 1
    assert spec.conditions[0].words == ("Node.js", "ASP.NET", "setup.py")


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("Every hour post new flats from the first three pages of URL", [3]),
        ("Every hour post new flats from a.org and the first 2 pages of b.org", [1, 2]),
        ("Every hour post new flats from a.org and b.org, 4 pages deep", [4, 4]),
        ("每小时推送URL前5页的新房源", [5]),
    ],
)
def test_pages_belong_to_the_sources_that_they_are_said_of(text, pages):
    assert [source.pages for source in spec_of(text).sources] == pages


@pytest.mark.parametrize(
    ("text", "named", "answer"),
    [
        ("every hour URL " + "x" * 4000, "4,000", "every hour post URL"),
        ("every hour post " + " ".join(f"a.org/{n}" for n in range(21)), "20", "URL"),
        ("every hour post the first 51 pages of URL", "50", "10"),
        ("every hour post https://ann:hunter2@a.org/x", "password", "URL"),
        ("every hour post ann:hunter2@a.org/x", "password", "URL"),
    ],
    ids=["length", "sources", "pages", "login", "login without a scheme"],
)
def test_a_refusal_names_its_cause_and_can_be_answered(text, named, answer):
    refused = read(text)
    assert (refused.spec, refused.sources) == (None, ())
    assert named in refused.question.en
    assert "hunter2" not in repr(refused)
    assert len(read(text, answer).spec.sources) == 1
