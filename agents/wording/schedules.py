"""Schedules restated, the guesses made in reading them, and the questions asked where no guess is safe."""

from agents.wording import Phrase

# The restatement. The grammar reads all of it back, in both languages.
WEEKDAY_NAMES = (
    Phrase("Monday", "周一"),
    Phrase("Tuesday", "周二"),
    Phrase("Wednesday", "周三"),
    Phrase("Thursday", "周四"),
    Phrase("Friday", "周五"),
    Phrase("Saturday", "周六"),
    Phrase("Sunday", "周日"),
)
MONTH_NAMES = (
    Phrase("January", "1月"),
    Phrase("February", "2月"),
    Phrase("March", "3月"),
    Phrase("April", "4月"),
    Phrase("May", "5月"),
    Phrase("June", "6月"),
    Phrase("July", "7月"),
    Phrase("August", "8月"),
    Phrase("September", "9月"),
    Phrase("October", "10月"),
    Phrase("November", "11月"),
    Phrase("December", "12月"),
)
EVERY_ONE = {
    "minute": Phrase("every minute", "每分钟"),
    "hour": Phrase("every hour", "每小时"),
    "day": Phrase("every day", "每天"),
    "week": Phrase("every week", "每周"),
    "month": Phrase("every month", "每月"),
    "quarter": Phrase("every quarter", "每季度"),
    "year": Phrase("every year", "每年"),
}
EVERY_FEW = {
    "minute": Phrase("every {count} minutes", "每{count}分钟"),
    "hour": Phrase("every {count} hours", "每{count}小时"),
    "day": Phrase("every {count} days", "每{count}天"),
    "week": Phrase("every {count} weeks", "每{count}周"),
    "month": Phrase("every {count} months", "每{count}个月"),
    "quarter": Phrase("every {count} quarters", "每{count}个季度"),
    "year": Phrase("every {count} years", "每{count}年"),
}
AND = Phrase(" and ", "、")
AND_ALSO = Phrase(", and ", "，以及")
THEN = Phrase(", ", "，")
RANGE = Phrase("{first} to {last}", "{first}至{last}")
WEEKDAY = Phrase("weekday", "工作日")
WEEKDAYS = Phrase("weekdays", "周一至周五")
EVERY_WEEKDAY = Phrase("every weekday", "每周一至周五")
EVERY_NAMED_DAY = Phrase("every {days}", "每{days}")
FROM_START = Phrase("{ordinal}", "第{number}个")
FROM_END = Phrase("{ordinal} to last", "倒数第{number}个")
LAST = Phrase("last", "最后一个")
NTH_WEEKDAY = Phrase("the {nth} {days}", "{nth}{days}")
DAY_OF_MONTH = Phrase("the {ordinal}", "{number}日")
DAY_FROM_END = Phrase("the {ordinal} to last day", "倒数第{number}天")
LAST_DAY = Phrase("the last day", "最后一天")
WEEKDAY_ON_DATE = Phrase("{weekdays} {days}", "{days}逢{weekdays}")
PERIOD_ON = Phrase("{period} on {days}", "{period}的{days}")
MONTHLY_ON = Phrase("every month on {days}", "每月{days}")
OF_MONTHS = Phrase("{days} of {months}", "{months}的{days}")
IN_MONTHS = Phrase("{days} in {months}", "{months}的{days}")
DAYS_AT = Phrase("{days} at {times}", "{days} {times}")
STEPS_ON = Phrase("{steps} on {days}", "{days}，{steps}")
STEPS_BETWEEN = Phrase("{steps} from {first} to {last}", "{first} 至 {last} {steps}")
HOURLY_AT = Phrase("every hour at :{minute:02}", "每小时的第{minute}分")
ONCE = Phrase("once, on {moments}", "仅一次，{moments}")
MOMENT = Phrase("{day} at {time}", "{day} {time}")
STARTING = Phrase("starting {moment}", "从 {moment} 开始")
UNTIL = Phrase("until {moment}", "到 {moment} 为止")
EXCEPT = Phrase("except {days}", "除了{days}以外")
HOLIDAYS = Phrase("public holidays in {country}", "{country}法定节假日")
# Other countries go by the English name that the zone database gives them.
COUNTRY_NAMES = {
    "AU": Phrase("Australia", "澳大利亚"),
    "CA": Phrase("Canada", "加拿大"),
    "CN": Phrase("China", "中国"),
    "DE": Phrase("Germany", "德国"),
    "FR": Phrase("France", "法国"),
    "GB": Phrase("England", "英国"),
    "HK": Phrase("Hong Kong", "香港"),
    "JP": Phrase("Japan", "日本"),
    "KR": Phrase("South Korea", "韩国"),
    "SG": Phrase("Singapore", "新加坡"),
    "TW": Phrase("Taiwan", "台湾"),
    "US": Phrase("the United States", "美国"),
}
CHECK_AND_POST = Phrase("check {check}; post {post}", "检查：{check}；发送：{post}")
QUIET_HOURS = Phrase("quiet from {start} to {end}", "免打扰 {start} 至 {end}")
QUIET_DAYS = Phrase("quiet on {days}", "免打扰 {days}")
IN_ZONE = Phrase("{timing} ({zone})", "{timing}（{zone}）")

# Assumptions
READ_AS = Phrase("I read “{words}” as {meaning}.", "我把“{words}”理解为{meaning}。")
MISTYPED = Phrase("I read “{typed}” as “{meant}”.", "我把“{typed}”当作“{meant}”。")
TAKEN_AS_TIMING = Phrase(
    "I took “{words}” to be about the schedule, not about which items to show.",
    "我把“{words}”当作时间安排，而不是筛选条件。",
)
NO_TIME = Phrase("You gave no time of day, so I chose {times}.", "你没有说几点，我选了 {times}。")
NO_DAY = Phrase("You named no day, so I chose {days}.", "你没有说哪一天，我选了{days}。")
DAILY = Phrase("You named no day, so this runs every day.", "你没有说哪一天，所以每天都会运行。")
JUST_ONCE = Phrase(
    "I read “{words}” as a single run. Say “every” if it should repeat.",
    "我把“{words}”理解为只运行一次。如需重复，请加上“每”。",
)
CYCLE_START = Phrase("You gave no first date, so I count from {moment}.", "你没有说从哪天开始，我从 {moment} 算起。")
WORKING_DAYS = Phrase(
    "Working days are Monday to Friday, public holidays included. Say “except public holidays” to leave those out.",
    "工作日按周一至周五计算，不考虑节假日和调休。如需跳过节假日，请说“节假日除外”。",
)
HOLIDAYS_OF_ZONE = Phrase(
    "I skip the nationwide public holidays of {country}, going by your time zone.",
    "根据你的时区，我会跳过{country}的全国性法定节假日。",
)
SHORT_MONTHS = Phrase(
    "Months that have no such day are skipped. Say “the last day” for the end of every month.",
    "没有这一天的月份会被跳过。如果指月底，请说“最后一天”。",
)
AFTER_MIDNIGHT = Phrase(
    "I read {time} as the night that follows the day you named.", "我把 {time} 理解为你所说那天的深夜，也就是次日凌晨。"
)
LAST_INCLUDED = Phrase("The end, {end}, is included.", "结束时间 {end} 也包含在内。")
ROUND_THE_CLOCK = Phrase(
    "After “{words}” the runs go on day and night. Give an end time if they should stop each day.",
    "“{words}”之后会昼夜不停地运行。如果每天要停，请给出结束时间。",
)
EVERY_YEAR = Phrase("Those months come round every year.", "这些月份每年都会运行。")
REPLACES_DAILY = Phrase(
    "On {days}, that time takes the place of the daily one.", "{days}只按单独指定的时间运行，不再按每天的时间运行。"
)
RUNS_IN_ALL = Phrase("{count} runs in all", "总共运行{count}次")

# Questions
UNPLACED = Phrase(
    "I couldn't fit “{words}” into the schedule. When should this run? For example: every weekday at 9am.",
    "我没看懂时间安排里的“{words}”。要在什么时候运行？例如：每个工作日上午9点。",
)
CONFLICT = Phrase(
    "“{one}” and “{other}” don't fit together. When should this run?",
    "“{one}”和“{other}”对不上。要在什么时候运行？",
)
NO_SUCH_TIME = Phrase(
    "“{words}” isn't a time of day. What time did you mean?", "“{words}”不是有效的时间。你指的是几点？"
)
NO_SUCH_DATE = Phrase(
    "“{words}” isn't on the calendar. Which day did you mean?", "日历上没有“{words}”。你指的是哪一天？"
)
EITHER_ORDER = Phrase(
    "In “{words}”, which number is the month? Please give its name, as in 3 March.",
    "“{words}”里哪个数字是月份？请写成“3月4日”这样的形式。",
)
IN_THE_PAST = Phrase("{moment} has already passed. When should this run?", "{moment} 已经过去了。要在什么时候运行？")
WHAT_TIME_TODAY = Phrase("At what time today should this run?", "今天几点运行？")
ENDS_BEFORE_START = Phrase(
    "That schedule would end before it starts. Which dates did you mean?", "结束时间早于开始时间。你指的是哪段日期？"
)
NEVER_RUNS = Phrase(
    "That schedule leaves no time at which to run. When should this run?",
    "按这个安排，一次也不会运行。要在什么时候运行？",
)
HOW_OFTEN = Phrase(
    "How often should this run in “{words}”? For example: every hour from 9am to 5pm.",
    "在“{words}”这段时间里多久运行一次？例如：9点到17点每小时一次。",
)
TOO_OFTEN = Phrase(
    "I can check at most once a minute, in whole minutes, so “{words}” won't work. How often should I check?",
    "最快每分钟检查一次，且间隔须为整分钟，所以无法做到“{words}”。要多久检查一次？",
)
TOO_FAR = Phrase(
    "“{words}” is more than I can plan for: the limits are ten years and {runs} counted runs. When should this run?",
    "“{words}”超出了范围：最多安排十年，按次数最多{runs}次。要在什么时候运行？",
)
TOO_INVOLVED = Phrase(
    "That schedule has more parts than I can keep apart. Could you simplify it, or split it into two requests?",
    "这个时间安排太复杂了。可以简化一下，或者分成两个请求吗？",
)
UNKNOWN_ZONE = Phrase(
    "I can't tell which time zone “{words}” is. Could you name a city, or a zone such as Europe/Berlin or UTC+8?",
    "我无法确定“{words}”是哪个时区。可以告诉我城市，或者 Asia/Shanghai、UTC+8 这样的时区吗？",
)
UNKNOWN_HOLIDAYS = Phrase(
    "Whose public holidays should I skip? Please name a country, as in “except US holidays”.",
    "要跳过哪个国家的节假日？例如：“中国节假日除外”。",
)
BAD_CRON = Phrase(
    "“{words}” isn't a cron line that I can run ({reason}). Could you check it, or say the schedule in words?",
    "“{words}”不是有效的 cron 表达式（{reason}）。请检查一下，或者直接用文字说明时间。",
)
CANNOT_REVISE = Phrase(
    "I can't change just a part of this schedule. Could you give me the whole new one?",
    "这个时间安排无法只改一部分。可以告诉我完整的新安排吗？",
)
