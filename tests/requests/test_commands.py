import pytest

from agents.requests.commands import ALL, Command, read_command


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Approve!", Command("approve")),
        ("*approved*", Command("approve")),
        ("批准。", Command("approve")),
        ("please reject tides", Command("reject", "tides")),
        ("LGTM", Command("agree")),
        ("yes, delete it", Command("yes")),
        ("don't approve", Command("cancel")),
        ("stop posting", Command("pause")),
        ("list my subscriptions", Command("list")),
        ("?", Command("help")),
        ("run now", Command("run")),
        ("run tides-2 now", Command("run", "tides-2")),
        ("pause this", Command("pause")),
        ("pause all", Command("pause", ALL)),
        ("pause until Monday", Command("pause", "", "Monday")),
        ("Pause tides for 2 weeks, thanks", Command("pause", "tides", "2 weeks")),
        ("暂停 tides 到周一", Command("pause", "tides", "周一")),
        ("暂停到周一", Command("pause", "", "周一")),
        ("删除所有订阅", Command("delete", ALL)),
        ("rename it to High water", Command("rename", "", "High water")),
        ("把 tides 改名为 潮汐", Command("rename", "tides", "潮汐")),
        ("hand over tides to <@U1>", Command("hand over", "tides", "<@U1>")),
        ("edit tides: only the top 3", Command("change", "tides", "only the top 3")),
        ("Why didn’t you post High water?", Command("why", "", "High water")),
        ("为什么没发潮汐表？", Command("why", "", "潮汐表")),
        ("never show this one again", Command("silence")),
        ("忽略第2条", Command("silence", "", "2")),
        ("history of tides as CSV", Command("csv", "tides")),
        ("chart the price of lantern", Command("chart", "lantern", "price")),
        ("set my timezone to Europe/Oslo", Command("zone", "", "Europe/Oslo")),
        ("only admins can approve here", Command("let decide", "", "admins")),
        ("anyone may request in this workspace", Command("let request", "", "anyone", everywhere=True)),
        ("who can approve?", Command("rules")),
        ("不需要第二人批准", Command("no second person")),
    ],
)
def test_a_command_is_read(text, expected):
    assert read_command(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I don't approve",
        "approve it if the prices are right",
        "yes but only the top 3",
        "remove the filter",
        "give it to me at 9",
        "check https://port.example/tides every hour",
        "list the top 5 from port.example daily",
        "ignore changes to the date",
    ],
)
def test_other_talk_is_no_command(text):
    assert read_command(text) is None
