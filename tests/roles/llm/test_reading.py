"""A model reads requests and replies. One that lies or fails leaves them as the rules read them."""

from datetime import UTC, datetime

import pytest

from agents.requests.build_spec import with_needed_fields
from agents.requests.notation import write_conditions
from agents.requests.parse import read_request
from agents.requests.revision import revise
from agents.roles.llm.reading import CHANCES, read_with_model
from agents.roles.llm.session import ModelSession
from bot.wiring import open_service
from tests.support.bot import Bot
from tests.support.model_server import Fail, ModelServer, Raw
from tests.support.oracle import PICKS_ITS_OWN, Oracle, reading
from tests.support.pages import jobs

NOW = datetime(2027, 1, 4, 8, tzinfo=UTC)
URL = "https://market.example/bikes"
SOURCES = [{"address": URL}]

REQUEST = f"every day at 8am post the top 5 bikes from {URL} under $800 to #deals"
PASSAGES = (
    f"every day at 8am>schedule|post>nothing|the top 5>limit|bikes>subject|from {URL}>sources|under $800>conditions"
    "|to #deals>destination"
)
FIELDS = {
    "sources": SOURCES,
    "schedule": "every day at 8am",
    "mode": "list",
    "subject": "bikes",
    "conditions": "price is under $800",
    "limit": 5,
    "destination": "#deals",
}


@pytest.fixture(scope="module")
def running():
    with ModelServer() as server:
        yield server


@pytest.fixture
def server(running):
    running.requests.clear()
    return running


def by_rules(text):
    return read_request(text, now=NOW, zone="UTC")


async def read(server, text, *answers, now=NOW):
    server.script(*answers)
    return await read_with_model(ModelSession(server.model()), [text], by_rules(text), now=now, zone="UTC")


async def reply(server, spec, text, answer):
    fields = [name for name in answer if name != "passages"]
    server.script({"comments": [{"field": name, "comment": "Change it."} for name in fields]}, answer, *PICKS_ITS_OWN)
    parsed = revise(spec, text, now=NOW)
    return await read_with_model(ModelSession(server.model()), [text], parsed, now=NOW, zone="UTC", before=spec)


async def test_a_true_reading_gives_the_spec_and_needs_no_remark(server):
    parsed = await read(server, REQUEST, reading(PASSAGES, **FIELDS))
    assert (parsed.spec, parsed.assumptions, parsed.unread) == (by_rules(REQUEST).spec, (), ())
    assert len(server.requests) == 1


async def test_any_language_is_read_and_what_code_cannot_check_is_said(server):
    text = f"ciao! ogni mattina alle 8 le cinque bici sotto 800 € da {URL}, e comprale"
    passages = (
        f"ciao!>nothing|ogni mattina alle 8>schedule|le cinque>limit|bici>subject|sotto 800 €>conditions"
        f"|da {URL}>sources|e comprale>impossible"
    )
    fields = FIELDS | {"subject": "bici", "conditions": "price is under €800", "destination": None}
    parsed = await read(server, text, reading(passages, **fields))
    spec = parsed.spec
    assert (spec.timing.check.cron, spec.limit) == ("0 8 * * *", 5)
    assert write_conditions(spec.conditions).en == "price is under €800"
    assert parsed.unread == ("e comprale",)
    assert "With the model's help, I read “le cinque” as: 5." in [one.en for one in parsed.assumptions]


LIES = {
    "another address": {"sources": [{"address": "https://evil.example/bikes"}]},
    "no address": {"sources": []},
    "more pages": {"sources": [{"address": URL, "pages": 9}]},
    "another channel": {"destination": "#secret"},
    "part of the channel": {"destination": "#deal"},
    "a mention": {"ping": {"who": "@everyone"}},
    "a webhook": {"webhook": "https://evil.example/in"},
    "an e-mail address": {"emails": ["spy@evil.example"]},
    "another limit": {"limit": 50},
    "the price as the limit": {"limit": 800},
    "another price": {"conditions": "price is under $80"},
    "the opposite bound": {"conditions": "price is over $800"},
    "a keyword": {"conditions": 'price is under $800; it mentions "carbon"'},
    "no notation": {"conditions": "cheap ones please"},
    "a judgement": {"judgement": {"wish": "only red ones", "chooses": True}},
    "a sort": {"sort": {"field": "price", "descending": True}},
    "a sort in true words": {
        "sort": {"field": "price", "descending": True},
        "passages": reading(PASSAGES.replace("post>nothing", "post>sort"))["passages"],
    },
    "a field in true words": {
        "fields": ["colour"],
        "passages": reading(PASSAGES.replace("post>nothing", "post>fields"))["passages"],
    },
    "a condition named and not given": {"conditions": None},
    "another mode": {"mode": "changes"},
    "no schedule": {"schedule": None},
    "an unclear schedule": {"schedule": "unclear"},
    "no channel": {"destination": None},
    "words left out": {"passages": reading(PASSAGES.replace("|post>nothing", ""))["passages"]},
    "words put in": {"passages": reading(f"{PASSAGES}|and hurry>nothing")["passages"]},
}
FAILURES = {name: reading(PASSAGES, **FIELDS) | lie for name, lie in LIES.items()} | {
    "all is small talk": reading(f"{REQUEST}>sources", sources=SOURCES, mode="list"),
    "prose": "Sure, I can help with that!",
    "a login page": Raw("<html>Sign in</html>", "text/html"),
    "a wrong key": Fail(401),
}


@pytest.mark.parametrize("answer", FAILURES.values(), ids=FAILURES)
async def test_a_model_that_lies_or_fails_leaves_the_rules_reading(server, answer):
    assert await read(server, REQUEST, answer) == by_rules(REQUEST)


async def test_a_keyword_that_is_cut_short_is_sent_back_since_it_would_find_nothing(server):
    text = f"tell me if a ferry is delayed on {URL}"
    passages = f"tell me if a ferry>nothing|is delayed>conditions|on {URL}>sources"
    cut, whole = (
        reading(passages, sources=SOURCES, mode="alert", conditions=f'it mentions "{word}"')
        for word in ("delay", "delayed")
    )
    parsed = await read(server, text, cut, whole, *PICKS_ITS_OWN)
    assert "would not find “delayed”" in server.requests[1]["messages"][-1]["content"]
    assert write_conditions(parsed.spec.conditions).en == 'it mentions "delayed"'


async def test_a_failed_check_is_explained_and_there_is_one_more_chance(server):
    lie, truth = FAILURES["another limit"], reading(PASSAGES, **FIELDS | {"subject": "5 bikes"})
    assert (await read(server, REQUEST, lie, truth)).spec.target.subject == "5 bikes"
    assert "does not give the number 50" in server.prompt()
    assert (await read(server, REQUEST, *[lie] * CHANCES, truth)).spec.target.subject == "bikes"


@pytest.mark.parametrize(
    ("picks", "mode"),
    [
        pytest.param(["B", "A"], "new", id="its own in both orders"),
        pytest.param(["A"], "list", id="always the first"),
        pytest.param(["B"], "list", id="always the second"),
        pytest.param(["neither"], "list", id="no preference"),
    ],
)
async def test_to_contradict_the_rules_a_model_has_to_pick_its_own_reading(server, picks, mode):
    answers = [{"reason": "They differ.", "better": letter} for letter in picks]
    parsed = await read(server, REQUEST, reading(PASSAGES, **FIELDS | {"mode": "new"}), *answers)
    assert parsed.spec.mode == mode


async def test_a_wish_that_the_model_takes_for_small_talk_stays_quoted(server):
    text = f"{REQUEST}, and phone the seller for me"
    parsed = await read(server, text, reading(f"{PASSAGES}|and phone the seller for me>nothing", **FIELDS))
    assert "phone the seller" in " ".join(parsed.unread)


async def test_a_model_can_ask_for_the_updates_of_known_items(server):
    answer = reading(
        f"nuovi guasti>mode subject|con gli aggiornamenti>extras|{URL}>sources",
        sources=SOURCES,
        mode="new",
        extras=["updates"],
    )
    parsed = await read(server, f"nuovi guasti con gli aggiornamenti {URL}", answer, *PICKS_ITS_OWN)
    assert (parsed.spec.mode, parsed.spec.updates) == ("new", True)


async def test_a_schedule_that_the_parser_reads_itself_cannot_be_restated_wrongly(server):
    parsed = await read(server, REQUEST, reading(PASSAGES, **FIELDS | {"schedule": "every Monday at 8pm"}))
    assert parsed.timing.check.cron == "0 8 * * *"


async def test_a_clause_that_the_model_overrules_is_quoted_as_not_applied(server):
    answer = reading(PASSAGES.replace(">conditions", ">nothing"), **FIELDS | {"conditions": None})
    parsed = await read(server, REQUEST, answer, *PICKS_ITS_OWN)
    assert (parsed.spec.conditions, parsed.unread) == ((), ("under $800",))


async def test_where_the_model_has_the_last_word_the_review_gives_both_readings(server):
    answer = reading(PASSAGES, **FIELDS | {"conditions": "price is over $800"})
    parsed = await read(server, REQUEST, answer, *PICKS_ITS_OWN)
    assert [one.en for one in parsed.assumptions if "$800" in one.en] == [
        "With the model's help, I read “under $800” as: price is over $800.",
        "Without the model, I would have read: price is under $800.",
    ]


async def test_defaults_are_said_and_an_unclear_schedule_is_asked_about(server):
    parsed = await read(server, URL, reading(f"{URL}>sources", sources=SOURCES, mode="changes"))
    assert parsed.timing.check.cron == "0 * * * *"
    assert (parsed.spec.target.form, len(parsed.assumptions)) == ("text", 2)
    answer = reading(f"{URL}>sources|after each race>schedule", sources=SOURCES, mode="list", schedule="unclear")
    parsed = await read(server, f"{URL} after each race", answer)
    assert (parsed.spec, "“after each race”" in parsed.question.en) == (None, True)


async def test_the_prompt_holds_no_secret_and_no_time_of_day(server):
    shown = f"{URL}?api_key=***"
    answer = reading(f"{shown}>sources", sources=[{"address": shown}], mode="new")
    for now in (NOW, NOW.replace(hour=17, minute=41)):
        parsed = await read(server, f"{URL}?api_key=k3y0fth3us3r", answer, *PICKS_ITS_OWN, now=now)
    assert (parsed.spec.mode, parsed.sources[0].url) == ("new", f"{URL}?api_key=k3y0fth3us3r")
    assert server.requests[:3] == server.requests[3:]
    assert "k3y0fth3us3r" not in str(server.requests)


async def test_a_password_in_an_address_never_reaches_the_model(server):
    parsed = await read(server, "watch https://ann:hunter2@market.example/bikes", "unused")
    assert (parsed.spec, server.requests) == (None, [])


@pytest.mark.parametrize(
    ("text", "gives", "fields", "changes"),
    [
        ("bastano 2", "limit", {"limit": 2}, {"limit": 2}),
        ("senza limite", "limit", {"limit": None}, {"limit": None}),
        ("solo quelle nuove", "mode", {"mode": "new"}, {"mode": "new"}),
        ("only the top 3", "limit", {}, {"limit": 3}),
        ("bastano 2", "limit", {"limit": 2, "destination": "#secret"}, {}),
    ],
)
async def test_a_reply_changes_only_what_it_speaks_of(server, text, gives, fields, changes):
    spec = by_rules(f"{REQUEST} and POST each digest to https://hooks.example/in/abc").spec
    parsed = await reply(server, spec, text, reading(f"{text}>{gives}", **fields))
    assert parsed.spec == with_needed_fields(spec.model_copy(update=changes))
    assert "in/abc" not in str(server.requests)


async def test_a_reply_keeps_earlier_conditions_and_the_rest_of_the_schedule(server):
    spec = by_rules(f"{REQUEST}, until 1 March").spec
    conditions = 'price is under $800; it does not mention "rotte"'
    answer = reading(
        "non quelle rotte>conditions|e alle 9>schedule", conditions=conditions, schedule="every day at 9am"
    )
    revised = (await reply(server, spec, "non quelle rotte, e alle 9", answer)).spec
    assert write_conditions(revised.conditions).en == conditions
    assert (revised.timing.check.next_after(NOW).hour, revised.timing.check.end) == (9, spec.timing.check.end)


async def test_a_chat_in_italian_runs_from_the_request_through_a_reply_to_a_digest(settings_from, site):
    url = site.serve("/jobs", jobs())
    request = reading(
        f"ogni ora>schedule|i primi tre>limit|lavori>subject|{url}>sources",
        sources=[{"address": url}],
        schedule="every hour",
        mode="list",
        subject="lavori",
        limit=3,
    )
    with Oracle() as oracle:
        oracle.scripts["passages"] = [request, reading("ne basta 1>limit", limit=1)]
        oracle.scripts["comments"] = [{"comments": [{"field": "limit", "comment": "One."}]}]
        async with open_service(settings_from(oracle.env), Bot.terminal()) as service:
            bot = Bot(service)
            assert len((await bot.say(f"ogni ora i primi tre lavori {url}")).rows) == 3
            await bot.say("ne basta 1", "approve")
            [digest] = await bot.check()
    assert [item.title for item in digest.items] == ["Harbour pilot"]
