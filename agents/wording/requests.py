"""Questions about a request, what was assumed in it, and the words in which it is restated."""

from agents.wording import Phrase

# Questions and refusals

WHERE = Phrase(
    "Which page should I read? Reply with its address, such as https://example.com/news.",
    "要读取哪个页面？请回复网址，例如 https://example.com/news。",
)
WHEN = Phrase(
    'When should I check? Say, for example, "every weekday at 9am" or "every hour".',
    "什么时候检查？例如“工作日早上9点”或“每小时”。",
)
WHERE_AND_WHEN = Phrase(
    'Which page should I read, and when? Say, for example, "https://example.com/news every weekday at 9am".',
    "要读取哪个页面，什么时候读？例如“https://example.com/news 工作日早上9点”。",
)
WHERE_AND = Phrase("{question} Please send the page's address too.", "{question}另外，请把页面的网址也发给我。")
WHICH_NUMBER = Phrase(
    'Which number does "{words}" mean? Say it with its name, such as "over 200 points" or "price under 50".',
    "“{words}”指的是哪个数值？请带上名称，例如“评分超过8”或“价格低于50”。",
)
TOO_LONG = Phrase(
    "That is {length:,} characters, and a request can have {limit:,}. Could you send a shorter one?",
    "这条消息有 {length:,} 个字符，而一个请求最多 {limit:,} 个。请缩短后再发。",
)
TOO_MANY_SOURCES = Phrase(
    "That is {count} sources, and a subscription can have {limit}. Which of them should I read?",
    "这里有 {count} 个来源，而一个订阅最多 {limit} 个。要读取其中哪些？",
)
TOO_MANY_PAGES = Phrase(
    "That is {count} pages, and I follow at most {limit} in one check. How many pages should I read?",
    "这里有 {count} 页，而每次检查最多翻 {limit} 页。要读取几页？",
)
LOGIN_IN_ADDRESS = Phrase(
    "The address for {host} holds a user name or password, which everyone here could read, so I won't keep it. "
    "Send the address without them. For a page that needs a login, ask whoever runs this bot to set one up.",
    "{host} 的网址里带有用户名或密码，这里的人都能看到，所以我不会保存它。请发送不带它们的网址。"
    "如果页面需要登录，请让机器人的管理员来配置。",
)
LOGIN_IN_WEBHOOK = Phrase(
    "The webhook at {host} holds a user name or password, which I won't keep. Send its address without them.",
    "{host} 的 webhook 网址里带有用户名或密码，我不会保存它。请发送不带它们的网址。",
)
TOOL_TWICE = Phrase(
    "That names {tool} twice, and a subscription can use each tool once. Send the request again with one of them.",
    "这里两次用到 {tool}，而一个订阅里每个工具只能用一次。请只保留一处，重新发送请求。",
)
TOO_MANY_STEPS = Phrase(
    "That is {count} tools to call for each row, and a subscription can have {limit}. Which of them should I call?",
    "这里要为每个条目调用 {count} 个工具，而一个订阅最多 {limit} 个。要调用其中哪些？",
)
TOO_MANY_CALLS = Phrase(
    "That is {count} calls of {tool}, and I make at most {limit} in one check. How many calls should I allow?",
    "这里要调用 {tool} {count} 次，而每次检查最多 {limit} 次。最多调用几次？",
)
NO_SOURCE_LEFT = Phrase(
    "That would leave no page to read. Which page should I read instead?", "这样就没有可读取的页面了。要改读哪个页面？"
)

# Assumptions

PRICE_ASSUMED = Phrase('I took "{words}" to be about the price.', "我把“{words}”理解为价格。")
NEW_ASSUMED = Phrase(
    'I\'ll post only items that are new. Say "the whole list" to get all of them each time.',
    "我只会发送新出现的条目。如果每次都要全部，请回复“完整列表”。",
)
CHANGES_ASSUMED = Phrase(
    'I\'ll report whatever changes on the page. Say "only new ones" to hear of additions alone.',
    "页面有任何变化我都会报告。如果只关心新增的，请回复“只要新的”。",
)
HIGHEST_FIRST_ASSUMED = Phrase(
    'I sorted by {field} with the highest first. Say "reverse the order" for the lowest.',
    "我按{field}从高到低排序。如需相反的顺序，请回复“反过来”。",
)
LOWEST_FIRST_ASSUMED = Phrase(
    'I sorted by {field} with the lowest first. Say "reverse the order" for the highest.',
    "我按{field}从低到高排序。如需相反的顺序，请回复“反过来”。",
)
ROLLING_DAYS = Phrase(
    'I took "{words}" as {days} days, counted from each check.', "我把“{words}”理解为从每次检查算起的 {days} 天。"
)
QUALIFIER_FILTERS = Phrase(
    'I took "{subject}" to mean those that mention "{words}". Say "remove the filter" to get all of them.',
    "我把“{subject}”理解为提到“{words}”的条目。如果全部都要，请回复“去掉过滤条件”。",
)
QUALIFIER_NAMES = Phrase(
    'I took "{subject}" as the name of the list. Say "only {words}" to keep just those that mention it.',
    "我把“{subject}”当作列表的名称。如果只要提到它的条目，请回复“只要{words}”。",
)
FIELD_ASSUMED = Phrase(
    'I took "{words}" as a field to show. Say "only {words}" to keep just those that mention it.',
    "我把“{words}”当作要显示的字段。如果只要提到它的条目，请回复“只要{words}”。",
)
HIDDEN_FIELD_ASSUMED = Phrase(
    'I took "{words}" as a field to hide. Say "not {words}" to leave out the items that mention it.',
    "我把“{words}”当作要隐藏的字段。如果是不要提到它的条目，请回复“排除{words}”。",
)
EXACT_WORDS = Phrase(
    'I look for "{words}" exactly as you typed it. If the page may put it otherwise, give me the word that it uses.',
    "我会按“{words}”这几个字原样匹配。如果页面上可能有别的说法，请改用页面上的词。",
)
MEASURE_ASSUMED = Phrase(
    'For "{words}" I look for a number called "{field}". If the page has another name for it, use that name.',
    "对于“{words}”，我会查找名为“{field}”的数值。如果页面上另有名称，请改用那个名称。",
)
NOT_COMPUTED = Phrase(
    'I don\'t count or calculate, so for "{words}" you get only what the page itself says.',
    "我不做计数或计算，所以“{words}”只能给出页面上原有的内容。",
)
QUERY_ASSUMED = Phrase(
    'I pass "{words}" to {tool} as its query. If the tool has another name for that, write it out, as in q="{words}".',
    '我把“{words}”作为 query 参数传给 {tool}。如果参数另有名称，请直接写出，例如 q="{words}"。',
)
ONE_SET_OF_CONDITIONS = Phrase(
    "The conditions hold for the digest and for {tools} alike: a row that fails them is neither posted nor passed on. "
    "To post every row, use a second subscription.",
    "条件对摘要和 {tools} 同时生效：不符合的条目既不发送，也不调用。如果要发送全部条目，请另建一个订阅。",
)
TEXT_ASSUMED = Phrase(
    'I\'ll read the main text of each linked page. For one value, say "open each and add the price".',
    "我会读取每个链接页面的正文。如果只要某个字段，请回复“打开每个链接，加上价格”。",
)
GOES_WITH_FIELD = Phrase(
    "Without {fields} from the linked pages, I also dropped any condition, order or ping that needed it.",
    "不再从链接页面读取{fields}，所以依赖它的条件、排序或提醒也一并去掉了。",
)
NOT_A_TIME = Phrase(
    'I took "{words}" as an amount. If you meant the time, say "at {words}".',
    "我把“{words}”理解为数量。如果指的是时间，请回复“{words}点”。",
)

# The restatement's labels

READ = Phrase("Read", "来源")
SCHEDULE = Phrase("When", "时间")
POST = Phrase("Post", "发送")
ROWS = Phrase("Rows", "列表")
FIELDS = Phrase("Fields", "字段")
LINKED = Phrase("Open each", "打开链接")
TRANSFORM = Phrase("Transform", "转换")
WEBHOOK = Phrase("Webhook", "Webhook")
STEPS = Phrase("For each row", "对每个条目")
ONLY = Phrase("Only if", "条件")
ORDER = Phrase("Order", "排序")
LIMIT = Phrase("At most", "数量上限")
IGNORE = Phrase("Ignore", "忽略")
DESTINATION = Phrase("Send to", "发送到")
PING = Phrase("Ping", "提醒")
SILENCE = Phrase("Speak up", "无更新提醒")
JUDGEMENT = Phrase("For a model", "交给模型")
LANGUAGE = Phrase("Language", "语言")

# Its values

UNSET = Phrase("none", "无")
QUOTED = Phrase('"{words}"', "“{words}”")
AND = Phrase(" and ", "，且")
OR = Phrase(" or ", "，或")
OR_WORD = Phrase(" or ", "或")
GROUPED = Phrase("({conditions})", "（{conditions}）")
PAGES = Phrase("{url} (the first {pages} pages)", "{url} （前 {pages} 页）")
MODES = {
    "list": Phrase("the current list, each time", "每次发送当前列表"),
    "new": Phrase("only items not seen before", "只发送新出现的条目"),
    "changes": Phrase("what was added, changed or removed", "新增、修改和删除的内容"),
    "alert": Phrase("one alert each time the condition becomes true", "每当条件变为满足时提醒一次"),
}
CURRENT_VALUE = Phrase("what it says, each time", "每次发送当前内容")
FORMS = {"single": Phrase("a single value", "单个值"), "text": Phrase("the page's text", "页面正文")}
EXAMPLE = Phrase("the list with {words}", "含有{words}的列表")
NEXT_LIST = Phrase("choice {number} of the page's lists", "页面上的第 {number} 个候选列表")
SELECTOR = Phrase("those that match {selector}", "匹配 {selector} 的元素")
OWN_CODE = Phrase("from your own code ({digest})", "由你的代码提取（{digest}）")
OWN_TRANSFORM = Phrase("the rows pass through your own code ({digest})", "条目经你的代码处理（{digest}）")
AT_ONCE = Phrase("once, right now; nothing is scheduled", "现在执行一次，不创建订阅")
FROM_LINKED_PAGE = Phrase("{fields}, from the page that each item links to", "从每个条目的链接页面读取{fields}")
MAIN_TEXT = Phrase("the main text", "正文")
WEBHOOK_AT = Phrase("each digest also goes to {host} (address {digest})", "每份摘要同时发送到 {host} （地址 {digest}）")
TOOL = Phrase("the tool {call}", "工具 {call}")
CALL_WITH = Phrase("{tool} with {arguments}", "{tool}，参数 {arguments}")
ARGUMENT = Phrase("{name} = {value}", "{name} = {value}")
CELL = Phrase("the row's {field}", "该条目的{field}")
STEP = Phrase("call {call} (at most {cap} calls in a check)", "调用 {call}（每次检查最多 {cap} 次）")
STEP_ONCE = Phrase("call {call} (at most one call in a check)", "调用 {call}（每次检查最多 1 次）")
THEN = Phrase("; then ", "；然后")
WITHOUT = Phrase("without {fields}", "不含{fields}")
MENTIONS = Phrase("it mentions {words}", "提到{words}")
LACKS = Phrase("it does not mention {words}", "未提到{words}")
FIELD_MENTIONS = Phrase("{field} mentions {words}", "{field}包含{words}")
FIELD_LACKS = Phrase("{field} does not mention {words}", "{field}不含{words}")
COMPARISONS = {
    "<": Phrase("{field} below {value}", "{field}低于 {value}"),
    "<=": Phrase("{field} at most {value}", "{field}不超过 {value}"),
    "=": Phrase("{field} exactly {value}", "{field}等于 {value}"),
    "!=": Phrase("{field} other than {value}", "{field}不等于 {value}"),
    ">=": Phrase("{field} at least {value}", "{field}不低于 {value}"),
    ">": Phrase("{field} above {value}", "{field}高于 {value}"),
}
IN_STOCK = Phrase("it is in stock", "有货")
OUT_OF_STOCK = Phrase("it is out of stock", "缺货")
MOVES = {
    "down": Phrase("{field} drops", "{field}下降"),
    "up": Phrase("{field} rises", "{field}上涨"),
    "either": Phrase("{field} moves", "{field}变动"),
}
MOVES_BY = Phrase("{moves} by {amount} or more", "{moves}至少 {amount}")
DATED_ON = Phrase("{field} is {day}", "{field}为{day}")
DATED_FROM = Phrase("{field} is {day} or later", "{field}不早于{day}")
DATED_UNTIL = Phrase("{field} is {day} or earlier", "{field}不晚于{day}")
DATED_BETWEEN = Phrase("{field} is between {first} and {last}", "{field}在{first}到{last}之间")
NEAR_DAYS = {-1: Phrase("yesterday", "昨天"), 0: Phrase("today", "当天"), 1: Phrase("tomorrow", "明天")}
DAYS_AGO = Phrase("{days} days ago", "{days}天前")
DAYS_AHEAD = Phrase("{days} days ahead", "{days}天后")
HIGHEST_FIRST = Phrase("by {field}, highest first", "按{field}从高到低")
LOWEST_FIRST = Phrase("by {field}, lowest first", "按{field}从低到高")
NEWEST_FIRST = Phrase("by {field}, newest first", "按{field}从新到旧")
OLDEST_FIRST = Phrase("by {field}, oldest first", "按{field}从旧到新")
CHANGES_TO = Phrase("changes to {fields}", "{fields}的变化")
YOU = Phrase("you", "你")
DIRECT_MESSAGE = Phrase("you, in a direct message", "私信给你")
THIS_CHANNEL = Phrase("this channel", "本频道")
PING_WHEN = Phrase("{who}, if {conditions}", "{who}（当{conditions}时）")
AFTER_ONE_DAY = Phrase("when nothing has been new for a day", "连续 1 天没有新内容时")
AFTER_DAYS = Phrase("when nothing has been new for {days} days", "连续 {days} 天没有新内容时")
LANGUAGES = {"en": Phrase("English", "英文"), "zh": Phrase("Chinese", "中文")}

_IMPLIED_FIELDS = {
    "price": "价格",
    "date": "日期",
    "availability": "库存",
    "version": "版本",
    "title": "标题",
    "link": "链接",
    "author": "作者",
    "description": "简介",
    "location": "地点",
    "company": "公司",
    "deadline": "截止日期",
}


def field(name: str) -> Phrase:
    """A column as it is spoken of. Those that the grammar named have a Chinese name too."""
    spaced = name.replace("_", " ").strip()
    return Phrase(spaced, _IMPLIED_FIELDS.get(name, spaced))


CHOICE = Phrase("Chosen by", "挑选方式")
MODEL_CHOOSES = Phrase("a model, if one is set; it may leave rows out", "由模型挑选（如已配置），未选中的不发送")
