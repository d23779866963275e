import json

import pytest

from agents.crawl.induction import survey
from agents.crawl.rows import column_names
from agents.crawl.target import Part, Target
from tests.support.induced import page_of, run

TALKS = [
    "Rooting figs from cuttings",
    "Compost without the smell",
    "Pruning an old apple tree",
    "Bees in small gardens",
]
PLOTS = [("North corner", 40, "Clay"), ("Pear walk", 35, "Loam"), ("Railway strip", 45, "Sand")]
BODY = (
    "<main><h1>Greenacre</h1><p>The gate is locked at dusk.</p><section><h2>Talks</h2><ul>"
    + "".join(
        f'<li><h3><a href="/talk/{day}">{talk}</a></h3><time>{day} May 2027</time><i class="x9">Room {day}B</i></li>'
        for day, talk in enumerate(TALKS, 1)
    )
    + "</ul></section><section><h2>Free plots</h2><table><tr><th>Plot<th>Rent<th>Soil"
    + "".join(f"<tr><td>{name}<td>£{rent}<td>{soil}" for name, rent, soil in PLOTS)
    + '</table></section><p><a href="/rules.pdf">Rules</a></p><p><a href="/form.docx">Form</a></p></main>'
)
REQUEST = Target(subject="talks", fields=("title",))


def read(target, body=BODY):
    parts = survey(page_of(body), target, widely=True)
    best = parts.proposals[0]
    assert run(best.code, body) == best.rows
    return best, parts.choices(best.code)


def chosen(choices):
    [label] = [choice.label.en for choice in choices if choice.is_chosen]
    return label


def test_the_lists_come_under_their_headings_and_then_the_documents_and_the_text():
    _, choices = read(REQUEST)
    assert [(choice.label.en, len(choice.rows)) for choice in choices[:2]] == [("Talks", 4), ("Free plots", 3)]
    assert [choice.part.kind for choice in choices[-2:]] == ["documents", "text"]
    assert chosen(choices) == "Talks"


def test_each_choice_can_be_picked_and_the_others_stay_on_offer():
    _, choices = read(REQUEST)
    for choice in choices:
        best, again = read(REQUEST.pointed_at(choice.part))
        assert (len(best.rows), chosen(again)) == (len(choice.rows), choice.label.en)
        assert [one.label for one in again] == [one.label for one in choices]


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ({"part": Part(kind="table")}, "Free plots"),
        ({"example": "pear WALK"}, "Free plots"),
        ({"example": "Free plots"}, "Free plots"),
        ({"skip": 1}, "Free plots"),
        ({"skip": 1, "part": Part(kind="list", label="Talks")}, "Free plots"),
        ({"example": "locked at dusk"}, "The whole page's text"),
        ({"part": Part(kind="documents", key="pdf")}, "The page's PDF files"),
        ({"part": Part(kind="list", key="div.gone", label="Free plots")}, "Free plots"),
    ],
)
def test_words_point_at_a_part(words, label):
    assert chosen(read(REQUEST.model_copy(update=words))[1]) == label


@pytest.mark.parametrize("words", [{"part": Part(kind="list", key="div.gone")}, {"example": "no such words"}])
def test_a_part_that_is_not_there_leaves_the_draft_in_doubt(words):
    assert not read(REQUEST.model_copy(update=words))[0].sure


@pytest.mark.parametrize(
    "body",
    [
        BODY,
        json.dumps([{"title": talk, "hall": f"Room {day}B", "seats": 9 + day} for day, talk in enumerate(TALKS, 1)]),
    ],
)
def test_any_offered_column_can_be_ticked(body):
    _, (first, *_) = read(REQUEST, body)
    [room] = [column for column in first.columns if column.sample == "Room 1B"]
    assert (room.is_read, "x9" in room.label) == (False, False)
    best, (again, *_) = read(REQUEST.model_copy(update={"columns": ("title", room.name)}), body)
    assert best.rows[1] == {"title": TALKS[1], room.name: "Room 2B"}
    assert [column.name for column in again.columns if column.is_read] == column_names(best.rows)


def test_the_other_list_is_not_the_one_that_was_picked():
    assert chosen(read(REQUEST.model_copy(update={"skip": 1, "part": Part(kind="table")}))[1]) != "Free plots"


def test_all_the_content_of_data_is_its_records():
    best, _ = read(Target(form="text"), json.dumps([{"title": talk} for talk in TALKS]))
    assert [row["title"] for row in best.rows] == TALKS


def test_a_watch_for_changes_reads_everything_where_no_list_is_sure():
    best, choices = read(Target(fields=("colour",), detailed=True, widens="text"))
    assert (best.form, best.sure, chosen(choices)) == ("text", False, "The whole page's text")


def test_a_watch_for_changes_reads_a_list_only_if_it_is_named():
    assert read(REQUEST.model_copy(update={"widens": "text"}))[0].form == "list"
    assert read(Target(widens="text"))[0].form == "text"


def test_a_watch_for_new_agendas_reads_the_files_and_not_their_meetings():
    rows = (
        f'<tr><td><a href="/meeting/{day}">{talk}</a><td>{day} May<td>' + f'<a href="/{day}.pdf">Agenda</a>' * (day < 3)
        for day, talk in enumerate(TALKS, 1)
    )
    body = f"<table><tr><th>Meeting<th>Date<th>Agenda{''.join(rows)}</table>"
    assert len(read(Target(subject="agendas", widens="documents"), body)[0].rows) == 2
    assert len(read(Target(subject="meetings", widens="documents"), body)[0].rows) == 4


def test_a_watch_on_one_years_files_reads_all_of_them():
    def files(year, tag):
        return "".join(
            f'<{tag}><a href="/{year}-{month}.pdf">Agenda for month {month} of {year}</a></{tag}>'
            for month in range(1, 7)
        )

    body = (
        f'<h2>2027</h2><div class="now">{files(2027, "p")}</div><h2>2026</h2><ul class="past">{files(2026, "li")}</ul>'
    )
    assert len(read(Target(subject="agendas", widens="documents"), body)[0].rows) == 12


def test_a_few_rows_that_are_built_like_a_long_list_are_still_a_choice():
    def table(year, months, files):
        rows = (f'<tr class="row"><td>Board meeting {n} of {year}<td>4 May {year}<td>{files.format(n)}' for n in months)
        return f"<table>{''.join(rows)}</table>"

    held = table(2026, range(40), "<a href='/minutes/{}'>Minutes</a>")
    body = f"<h2>Upcoming</h2>{table(2027, range(5), '')}<h2>Archive</h2><div class='past'>{held}</div>"
    _, choices = read(Target(subject="meetings"), body)
    assert any(len(choice.rows) == 5 and "2027" in str(choice.rows[0]) for choice in choices)


def test_the_status_of_a_service_is_read_from_the_list_of_services():
    services = "".join(
        f'<div class="part"><span class="name">{name}</span><span class="state">Operational</span></div>'
        for name in ("Tickets", "Timetable", "Gates", "Refunds")
    )
    notes = "".join(
        f'<div class="note"><b>Update {n}</b><p>Gates at pier {n} were slow for an hour, and are mended.</p></div>'
        for n in range(30)
    )
    best, _ = read(Target(subject="status of Gates", widens="text"), f"<div>{services}</div><div>{notes}</div>")
    assert [row["name"] for row in best.rows] == ["Tickets", "Timetable", "Gates", "Refunds"]
