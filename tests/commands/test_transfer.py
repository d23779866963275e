import json

import pytest

from agents.subscriptions.transfer import Line, TransferError, read_lines
from tests.support.pages import jobs
from tests.support.specs import spec_of, subscription_of

LINE = Line.of(subscription_of(spec_of())).model_dump_json()


def test_an_export_moves_to_another_database_and_starts_from_a_baseline(paperroute, site):
    url = site.serve("/jobs", jobs())
    paperroute(
        "chat", lines=[f"every hour post new jobs from {url}", "approve", f"every hour post the jobs from {url}"]
    )
    [exported] = paperroute("export").stdout.splitlines()  # not the one that nobody has approved
    assert url in exported
    assert "def parse(page)" in exported

    paperroute.env["PAPERROUTE_DATABASE_URL"] += "2"
    site.requests.clear()
    (paperroute.folder / "saved.jsonl").write_text(exported + "\r\n\r\n", encoding="utf-16")  # as PowerShell saves it
    assert paperroute("import", "saved.jsonl").stdout.startswith("1 added")
    assert site.requests == []
    assert paperroute("export").stdout.splitlines() == [exported]
    assert "imported jobs" in paperroute("chat", lines=["audit log"]).stdout

    assert [event["outcome"] for event in paperroute.events("run", json.loads(exported)["id"])] == ["quiet"]
    site.serve("/jobs", jobs("Cook"))
    assert [row["title"] for row in paperroute.events("run", "--all")[0]["rows"]] == ["Cook"]


def test_a_differing_subscription_needs_replace_and_nothing_is_half_imported(paperroute):
    paperroute("import", "-", lines=[LINE])
    assert "1 unchanged" in paperroute("import", "-", lines=[LINE]).stdout
    lines = [LINE.replace('"id":"one"', '"id":"two"'), LINE.replace("port.example", "quay.example")]
    assert "--replace" in paperroute("import", "-", lines=lines, status=1).stderr
    assert len(paperroute.events("list")) == 1
    paperroute("import", "-", "--replace", lines=lines)
    assert [(one["id"], one["name"], one["sources"][0][8:12]) for one in paperroute.events("list")] == [
        ("one", "one", "quay"),
        ("two", "one-2", "port"),
    ]


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        (LINE[:-9], "Line 3: Invalid JSON"),
        (LINE.replace('"mode":"list"', '"mode":"often"'), "Line 3, recipe.spec.mode"),
        (LINE.replace('"format":1', '"format":2'), "Line 3, recipe.format"),
        (LINE.replace('"terminal"', '"Terminal "'), "Line 3: a platform is one of"),
        (LINE.replace('"owner":"ben"', '"owner":"cy"'), "Line 3: the id 'one'"),
    ],
)
def test_a_bad_line_is_named(bad, named):
    with pytest.raises(TransferError, match=named):
        read_lines([LINE, "", bad])


def test_run_fails_while_a_digest_cannot_be_delivered(paperroute, site):
    paperroute("chat", lines=[f"every hour post the top 2 jobs from {site.serve('/jobs', jobs())}", "approve"])
    paperroute("import", "-", "--replace", lines=[paperroute("export").stdout.replace('"terminal"', '"slack"')])
    assert "wait in the outbox" in paperroute("run", "--all", status=1).stderr
