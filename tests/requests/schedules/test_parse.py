from datetime import UTC, datetime

import pytest

from agents.requests.schedules import describe_timing, read_moment, read_timing, read_zone

NOW = datetime(2027, 1, 6, 9, 17, tzinfo=UTC)  # a Wednesday, at 10:17 in Berlin


def read(text, current=None):
    return read_timing(text, now=NOW, zone="Europe/Berlin", current=current)


@pytest.mark.parametrize(
    ("text", "cron"),
    [
        ("every minute", "* * * * *"),
        ("every weekday at 9", "0 9 * * 1-5"),
        ("at 6:45 every evening", "45 18 * * *"),
        ("every working day (Mon to Fri) at 8:20", "20 8 * * 1-5"),
        ("daily at twenty-five past eight in the morning", "25 8 * * *"),
        ("each night at quarter to midnight", "45 23 * * *"),
        ("twenty to seven each evening", "40 18 * * *"),
        ("每天晚上差一刻八点", "45 19 * * *"),
        ("毎日朝8時10分前", "50 7 * * *"),
        ("daily at 6am if it's a weekday", "0 6 * * 1-5"),
        ("0 6 1 feb,aug *", "0 6 1 2,8 *"),
        ("Tues, Thurs and Sat at 6:30pm", "30 18 * * 2,4,6"),
        ("Fri-Mon @ 9a", "0 9 * * 0,1,5,6"),
        ("at 9, 12 and 3 on weekdays", "0 9,12,15 * * 1-5"),
        ("morning and evening at 8", "0 8,20 * * *"),
        ("every half an hour", "*/30 * * * *"),
        ("four times an hour", "*/15 * * * *"),
        ("at 15 and 45 past the hour", "15,45 * * * *"),
        ("hourly 9-5 Mon-Fri", "0 9-17 * * 1-5"),
        ("every day but Monday at 7am", "0 7 * * 0,2-6"),
        ("every Friday at midnight", "0 0 * * 6"),
        ("on the 5th and 20th of each month at 7am", "0 7 5,20 * *"),
        ("quarterly on the 15th at 9am", "0 9 15 1,4,7,10 *"),
        ("each June 21 at 5am", "0 5 21 6 *"),
        ("evrey thrusday 6 pm", "0 18 * * 4"),
        ("cron: 30 6 * * SUN", "30 6 * * 0"),
        ("每天傍晚六点一刻", "15 18 * * *"),
        ("每天差十分八点", "50 7 * * *"),
        ("每週一、三、五 １８：００", "0 18 * * 1,3,5"),
        ("每周二十点", "0 10 * * 2"),
        ("每天早晚8点", "0 8,20 * * *"),
        ("十分钟一次", "*/10 * * * *"),
        ("每月1、11、21号上午10点", "0 10 1,11,21 * *"),
        ("每天早上8点，周六周日不发", "0 8 * * 1-5"),
        ("montags und donnerstags um halb neun abends", "30 20 * * 1,4"),
        ("am 1. jedes Monats um 9 Uhr", "0 9 1 * *"),
        ("todas las mañanas a las siete y media", "30 7 * * *"),
        ("de lunes a viernes a las 6 de la tarde", "0 18 * * 1-5"),
        ("toutes les heures de 9h à 18h", "0 9-18 * * *"),
        ("le week-end à huit heures et demie du soir", "30 20 * * 0,6"),
        ("毎週月・水・金の午後7時", "0 19 * * 1,3,5"),
        ("毎時15分", "15 * * * *"),
    ],
)
def test_a_schedule_is_read_whole_and_gives_its_cron_line(text, cron):
    parsed = read(text)
    assert parsed.timing.check.cron == cron
    assert parsed.spans == ((0, len(text)),)


@pytest.mark.parametrize(
    ("text", "cron"), [("at 4:30 every morning before I leave", "30 4 * * *"), ("daily at 07:45: cattle", "45 7 * * *")]
)
def test_the_words_after_a_schedule_take_nothing_from_it(text, cron):
    assert read(text).timing.check.cron == cron


@pytest.mark.parametrize(
    ("text", "restated"),
    [
        ("every 90 minutes", "every 90 minutes"),
        ("every 5 hours", "every 5 hours, starting 2027-01-06 at 15:17"),
        ("a week from tomorrow at 6am", "once, on 2027-01-14 at 06:00"),
        ("every second and fourth Friday at 6am", "every month on the 2nd and 4th Friday at 06:00"),
        ("every hour except between 9am and 5pm", "every hour from 00:00 to 08:00, and every hour from 17:00 to 23:00"),
        ("晚上10点到凌晨2点每小时", "every hour from 22:00 to 02:00"),
        ("daily at 8am, but on Sundays at 11am", "every Monday to Saturday at 08:00, and every Sunday at 11:00"),
        ("first and third Wednesday of the month at 6pm", "every month on the 1st and 3rd Wednesday at 18:00"),
        ("每月倒数第二天晚上8点", "every month on the 2nd to last day at 20:00"),
        (
            "last day of each quarter at 5pm",
            "every year on the last day of March, June, September and December at 17:00",
        ),
        ("every other Monday at 9am starting Jan 18", "every 2 weeks on Monday at 09:00, starting 2027-01-18"),
        ("monthly at 9am from February 12", "every month on the 12th at 09:00, starting 2027-02-12"),
        ("every day at 9am for 5 days starting Monday", "every day at 09:00, starting 2027-01-11, until 2027-01-15"),
        ("the next 3 Mondays at 9am", "every Monday at 09:00, until 2027-01-25 at 09:00"),
        ("每天早上9点直到月底", "every day at 09:00, until 2027-01-31"),
        ("daily at 9am except Dec 24 to Jan 2", "every day at 09:00, except 2027-12-24 to 2028-01-02"),
        ("工作日早上9点，节假日除外", "every weekday at 09:00, except public holidays in Germany"),
        ("weekdays at 9am except US holidays", "every weekday at 09:00, except public holidays in the United States"),
        ("in 2 hours and 15 minutes", "once, on 2027-01-06 at 12:32"),
        ("tonight at midnight", "once, on 2027-01-07 at 00:00"),
        ("Wednesday at 9am", "once, on 2027-01-13 at 09:00"),
        ("下周三下午两点", "once, on 2027-01-13 at 14:00"),
        ("morgen früh um 7", "once, on 2027-01-07 at 07:00"),
        ("check hourly, post at 5", "check every hour; post every day at 17:00"),
        ("每小时检查一次，每周五下午5点发给我", "check every hour; post every Friday at 17:00"),
        ("check every hour, no alerts after 11pm or before 7am", "every hour; quiet from 23:00 to 07:00"),
        ("check hourly, only post between 9 and 5", "every hour; quiet from 17:00 to 09:00"),
    ],
)
def test_schedules_beyond_cron(text, restated):
    assert describe_timing(read(text).timing).en == f"{restated} (Europe/Berlin)"


def test_the_restatement_is_also_in_chinese():
    timing = read("last Friday of the month at 4pm until June 30").timing
    assert describe_timing(timing).say("zh") == "每月最后一个周五 16:00，到 2027-06-30 为止（Europe/Berlin）"


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("daily at 9am PT", "America/Los_Angeles"),
        ("9am São Paulo time every day", "America/Sao_Paulo"),
        ("daily at 18:00 GMT+2", "Etc/GMT-2"),
        ("daily at 18:00 (asia/seoul)", "Asia/Seoul"),
        ("纽约时间每周一上午9点", "America/New_York"),
        ("tous les jours à 9h EST", "America/New_York"),
        ("daily at 9am post Lisbon flats", "Europe/Berlin"),
    ],
)
def test_a_zone_in_the_text_overrides_the_users(text, zone):
    assert read(text).timing.check.zone == zone


@pytest.mark.parametrize(
    "marked",
    [
        "[every Friday at 5pm] list events this weekend from URL",
        "[daily at 9am] post the top 5 of URL from the last 7 days",
        "tell me if nothing new for 3 days, check URL [every hour]",
        "post flats from the first 2 pages of URL [every hour]",
        "recipes under 30 minutes [every day at 5pm] from URL",
        "send me today's stories from URL [at 8am]",
        "[every Monday at 9am] post the daily deals from URL",
        "[every hour] post flats priced between 10 and 20 from URL",
        "[daily at 9am] post flights that leave after 6pm from URL",
        "[daily at 9am] post deals valid until Friday from URL",
        "[daily at 9am] post Saturday Night Live clips from URL",
        "tell me when URL trades at 12, check [hourly]",
        "[every hour] check URL [on weekends]",
        "[Starting Monday], post URL [at 8am, weekdays only]",
        "[every morning] read URL and send me what's new [at 8]",
        "[每天早上9点]把URL最近7天的前10条热点发给我",
        "[每小时]看看URL，价格便宜一点就告诉我",
        "把URL的今日榜单[在晚上八点]发给我",
        "[每周一早上九点]发到#general",
        "[daily at 7am] the first 10 rows of URL",
        "[daily at 7am] send the 9 o'clock news from URL",
        "[每周一9点]发URL的每日一题",
    ],
)
def test_only_the_schedules_own_words_are_used(marked):
    marked = marked.replace("URL", "\ufffc" * 9)
    text = marked.replace("[", "").replace("]", "")
    parsed = read(text)
    for start, end in reversed(parsed.spans):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    assert (text, parsed.question) == (marked, None)


@pytest.mark.parametrize(
    "text", ["", "top 5 stories", "events this weekend", "recipes under 30 minutes", "今日榜单前3名"]
)
def test_text_without_a_schedule_gives_nothing(text):
    parsed = read(text)
    assert (parsed.timing, parsed.question, parsed.spans) == (None, None, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("every day at 26:30", "“26:30” isn't a time"),
        ("每天早上13点", "isn't a time"),
        ("daily at 14pm", "isn't a time"),
        ("daily at 6:3", "isn't a time"),
        ("daily from 8am to 6pm", "How often"),
        ("daily at 6am Moon/Tycho", "which time zone"),
        ("daily at 6am Moon/New_Tycho", "which time zone"),
        ("daily at 6am during lent", "“during lent”"),
        ("every 3 working days at 6am", "“every 3 working days”"),
        ("weekends at 6am, only on Mondays", "“only on Mondays”"),
        ("monthly on the 3rd at 6am or the next weekday", "“or the next weekday”"),
        ("three Sundays from now at 6am", "“Sundays”"),
        ("每月10号前一天早上6点", "“一天”"),
        ("every 20 seconds", "at most once a minute"),
        ("every February 30", "isn't on the calendar"),
        ("Monday, January 15 at 9am", "isn't on the calendar"),
        ("on 3/4 at 9am", "which number is the month"),
        ("今天早上7点", "already passed"),
        ("weekends at 9am except Saturday and Sunday", "no time at which to run"),
        ("daily from 2027-05-02 until 2027-04-02", "end before it starts"),
        ("daily at 9am Narnia time", "which time zone"),
        ("美国时间每天早上9点", "which time zone"),
        ("61 * * * *", "bad minute"),
        ("first at 8am, then at 8pm, every day", "don't fit together"),
        ("every day at half past", "don't fit together"),
        ("every hour at 9am", "don't fit together"),
        ("every day at 9am or 10am", "“10am”"),
        ("every day at sunrise", "“at sunrise”"),
        ("every day before work", "“before work”"),
        ("every Funday at 9am", "“every Funday”"),
        ("daily at 9am until the launch", "“until the launch”"),
        ("the day before the last day of the month at 9am", "“day before”"),
        ("last Friday at 3pm", "“last Friday”"),
        ("每周八早上7点", "couldn't fit"),
        ("send it occasionally", "“occasionally”"),
        ("every minute, 5000 times in total", "limits"),
    ],
)
def test_an_unsafe_schedule_gets_a_question_that_names_the_cause(text, cause):
    parsed = read(text)
    assert parsed.timing is None
    assert cause in parsed.question.en


def test_holidays_are_asked_about_where_the_zone_has_no_country():
    assert "Whose public holidays" in read_timing("daily at 9am except holidays", now=NOW, zone="UTC").question.en


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("every day at 4", "“4” as 16:00"),
        ("every evening", "chose 18:00"),
        ("weekly at 9am", "chose every Monday"),
        ("at 9am", "runs every day"),
        ("Friday at 3pm", "single run"),
        ("next Monday at 9am", "as 2027-01-11"),
        ("every other Friday at 9am", "count from 2027-01-08"),
        ("每个工作日早上8点", "Monday to Friday"),
        ("monthly on the 30th at 9am", "are skipped"),
        ("daily at 9am until Friday", "is included"),
        ("daily at 9am IST", "as Asia/Kolkata"),
        ("every satruday 10am", "“satruday” as “saturday”"),
        ("daily at 9am, skip holidays", "holidays of Germany"),
    ],
)
def test_an_assumption_is_stated(text, expected):
    (assumption,) = read(text).assumptions
    assert expected in assumption.en


@pytest.mark.parametrize(
    "text", ["every Monday at 9am", "daily at 08:15", "每天晚上十点", "every 10 minutes", "in an hour"]
)
def test_a_plain_schedule_needs_no_assumption(text):
    parsed = read(text)
    assert parsed.timing
    assert parsed.assumptions == ()


@pytest.mark.parametrize(
    ("before", "reply", "after"),
    [
        ("daily at 7:30pm", "make it 8:30", "every day at 20:30"),
        ("daily at 9am", "only on Mondays", "every Monday at 09:00"),
        ("weekdays at 9am", "also on Saturdays", "every Monday to Saturday at 09:00"),
        ("weekdays at 9am", "and at 5pm too", "every weekday at 09:00 and 17:00"),
        ("weekdays at 9am", "not on Fridays", "every Monday to Thursday at 09:00"),
        ("weekdays at 9am", "an hour later", "every weekday at 10:00"),
        ("weekdays at 9am", "move it from 9 to 10", "every weekday at 10:00"),
        ("daily at 9am and 5pm", "6pm instead of 5pm", "every day at 09:00 and 18:00"),
        ("Mon and Thu at 9am", "Friday instead of Thursday", "every Monday and Friday at 09:00"),
        ("every Monday at 9am", "Tuesday", "every Tuesday at 09:00"),
        ("every other Monday at 9am from Jan 18", "at 10am", "every 2 weeks on Monday at 10:00, starting 2027-01-18"),
        ("hourly from 9 to 5", "every 30 minutes", "every 30 minutes from 09:00 to 17:00"),
        ("hourly", "post at 5pm", "check every hour; post every day at 17:00"),
        ("check hourly, post at 5pm", "make it 6pm", "check every hour; post every day at 18:00"),
        ("hourly, quiet 10pm to 7am", "no quiet hours", "every hour"),
        ("daily at 9am until March 1", "no end date", "every day at 09:00"),
        ("tomorrow at 9am", "make it 10am", "once, on 2027-01-07 at 10:00"),
        ("Mondays at 7am and Fridays at 9am", "Fridays at 11am", "every Monday at 07:00, and every Friday at 11:00"),
        ("每天早上9点", "提前半小时", "every day at 08:30"),
        ("每天早上9点和下午5点", "把下午5点改成下午6点", "every day at 09:00 and 18:00"),
    ],
)
def test_a_reply_changes_only_what_it_concerns(before, reply, after):
    assert describe_timing(read(reply, read(before).timing).timing).en == f"{after} (Europe/Berlin)"


def test_a_reply_keeps_the_zone_of_the_schedule():
    assert read("at 10am", read("daily at 9am Tokyo time").timing).timing.check.zone == "Asia/Tokyo"


@pytest.mark.parametrize("reply", ["only the top 3", "only events this weekend", "only posts from today", "只要前3条"])
def test_a_reply_about_the_rows_leaves_the_timing_alone(reply):
    parsed = read(reply, read("daily at 9am").timing)
    assert (parsed.timing, parsed.question) == (None, None)


def test_a_reply_that_could_mean_either_of_two_rules_gets_a_question():
    assert "whole new one" in read("make it 8am", read("weekdays at 7am and weekends at 10am").timing).question.en


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Monday", "2027-01-10T23:00Z"),
        ("until Wednesday", "2027-01-12T23:00Z"),
        ("tomorrow 9am", "2027-01-07T08:00Z"),
        ("5pm", "2027-01-06T16:00Z"),
        ("2 weeks", "2027-01-20T09:17Z"),
        ("for an hour", "2027-01-06T10:17Z"),
        ("next month", "2027-01-31T23:00Z"),
        ("到下周一", "2027-01-10T23:00Z"),
        ("三天", "2027-01-09T09:17Z"),
    ],
)
def test_a_moment_is_read(text, expected):
    assert read_moment(text, now=NOW, zone="Europe/Berlin") == datetime.fromisoformat(expected)


@pytest.mark.parametrize("text", ["", "yesterday", "the launch", "Monday unless it rains", "February 30"])
def test_what_is_no_future_moment_is_not_read(text):
    assert read_moment(text, now=NOW, zone="Europe/Berlin") is None


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Berlin", "Europe/Berlin"),
        ("europe/berlin", "Europe/Berlin"),
        ("New York time", "America/New_York"),
        ("北京时间", "Asia/Shanghai"),
        ("UTC+8", "Etc/GMT-8"),
        ("gmt-03:00", "Etc/GMT+3"),
        ("UTC+5:45", "Asia/Kathmandu"),
        ("pst", "America/Los_Angeles"),
        ("Canada", None),
        ("UTC+30", None),
        ("", None),
    ],
)
def test_a_zone_is_read_by_any_of_its_names(text, zone):
    assert read_zone(text) == zone
