"""The stages of a check: what each is for, what came of it, and what went wrong in it."""

from agents.wording import Phrase

STAGE = Phrase("Stage {number}", "第 {number} 步")
NUMBERED = Phrase("{number}. {stage}", "{number}. {stage}")
PURPOSES = {
    "crawl::read": Phrase("Read the rows", "读取条目"),
    "links::choose": Phrase("Choose the items to open", "选出要打开的条目"),
    "links::open": Phrase("Open the items' own pages", "打开条目的详情页"),
    "links::merge": Phrase("Add what those pages say", "合并详情页的内容"),
    "rows::transform": Phrase("Run the transform", "运行转换代码"),
    "rows::select": Phrase("Find the rows that match", "找出符合条件的条目"),
    "tools::bind": Phrase("Match parameters to columns", "为参数匹配字段"),
    "ledger::compare": Phrase("Find what is news", "找出需要发送的内容"),
    "report::conclude": Phrase("Decide what to say now", "决定现在发送什么"),
    "model::judge": Phrase("Ask the model for its judgement", "请模型判断"),
    "model::fill": Phrase("Ask the model for parameters", "请模型填写参数"),
    "digest::write": Phrase("Write the digest", "撰写摘要"),
}
CALL = Phrase("Call {tool}", "调用 {tool}")


def purpose_of(key: str) -> Phrase:
    return PURPOSES.get(key) or CALL.format(tool=key)


# In a review.
READ_PAGES = Phrase("Read the rows on {sources}.", "读取 {sources} 上的条目。")
READ_TOOL = Phrase("Call {tool} ({arguments}) and read its answer.", "调用 {tool}（{arguments}）并读取结果。")
OPEN_EACH = Phrase(
    "Open each new item's page, once, and read: {fields}. Only on {hosts}, and at most {limit} in one check.",
    "打开每个新条目的详情页（只打开一次）并读取：{fields}。仅限 {hosts}，每次检查最多 {limit} 个。",
)
TRANSFORM = Phrase("Run the transform below on the rows.", "对条目运行下方的转换代码。")
SELECT = Phrase("Pick out what is to be posted.", "选出需要发送的内容。")
JUDGE = Phrase("Ask the model: “{wish}”", "请模型处理：“{wish}”")
CALL_EACH = Phrase(
    "For each, call {tool} ({arguments}), at most {cap} times in one check.",
    "对每一条调用 {tool}（{arguments}），每次检查最多 {cap} 次。",
)
POST = Phrase("Post the digest.", "发送摘要。")
POST_AND_SEND = Phrase("Post the digest, and send it to the webhook.", "发送摘要，并推送到 webhook。")
HAS_EFFECTS = Phrase(
    "{tool} changes things outside this chat. I have not run it, and only an admin can approve this.",
    "{tool} 会对外部系统产生影响。预览中没有运行它，且只有管理员可以批准。",
)
READ_ONCE = Phrase(
    "I read each item's own page once, so I won't notice a later change on it.",
    "每个条目的详情页只读取一次，之后的变化不会被发现。",
)
RANGES = Phrase(
    "I compare {field} as the page writes it, with no currency or period converted, and a range by its lower end.",
    "比较 {field} 时以页面所写为准，不换算币种和周期；区间按下限计算。",
)
WOULD_CALL = Phrase("For “{title}” I would call {tool} with {arguments}", "对“{title}”，我会以 {arguments} 调用 {tool}")
NOT_ALL_OPENED = Phrase(
    "To answer quickly, I left the pages of {count} of the items unopened.",
    "为了尽快回复，有 {count} 个条目的详情页没有打开。",
)
COULD_NOT_OPEN = Phrase("I couldn't use the page of “{title}”. {reason}", "未能使用“{title}”的详情页。{reason}")
COULD_NOT_OPEN_MORE = Phrase("The same goes for {count} more.", "另有 {count} 条同样如此。")
FILLS_PARAMETERS = Phrase("one call for each item that a tool is called for", "每为一个条目调用工具，就调用一次模型")

# Refusals.
NO_SERVERS = Phrase(
    "No tools are set up. The operator lists MCP servers in the file that PAPERROUTE_MCP_CONFIG names.",
    "目前没有配置任何工具。需要运维人员在 PAPERROUTE_MCP_CONFIG 指定的文件中列出 MCP 服务器。",
)
NOT_GRANTED = Phrase(
    "{tool} is not granted to this channel. The operator can run: paperroute tools grant {tool} {channels}",
    "{tool} 未授权给本频道。运维人员可以运行：paperroute tools grant {tool} {channels}",
)
RESERVED = Phrase(
    "{tool} is the name of one of my own stages. Ask the operator to rename its server.",
    "{tool} 与内置步骤重名。请让运维人员给该服务器改名。",
)
SOURCE_HAS_EFFECTS = Phrase(
    "{tool} does not say that it only reads, so I won't try it as a source. If it does only read, the operator can "
    "grant it with --read-only.",
    "{tool} 没有声明自己是只读的，因此不能用作来源。如果它确实只读，运维人员可以用 --read-only 授权。",
)
LACKS_PARAMETERS = Phrase(
    "{tool} needs {names}, and I have nothing to give it. Add that to the request, such as: with {first}=VALUE.",
    "{tool} 需要参数 {names}，但我没有可用的值。请在请求中补充，例如：{first}=值。",
)
NOTHING_TO_OPEN = Phrase(
    "None of its rows has a link to a page of its own, so there is nothing to open.",
    "它的条目都没有详情页链接，无法打开。",
)
CANNOT_OPEN = Phrase("I couldn't read the items' own pages. {reason}", "我无法读取条目的详情页。{reason}")
ADMIN_APPROVES = Phrase(
    "{tools} changes things outside this chat, so only an admin can approve this.",
    "{tools} 会对外部系统产生影响，因此只有管理员可以批准。",
)
NEEDS_A_REVIEW = Phrase(
    "A one-off question is answered here and changes nothing. To call a tool with effects, or to post elsewhere, "
    "give a time, such as “once, in 5 minutes”: that gets a review.",
    "一次性的问题只在这里回答，不会产生其他影响。如需调用有副作用的工具或发到别处，请给出时间（例如“5分钟后”），以便审核。",
)

NEVER_MOVES = Phrase(
    "I read an item's own page once, so I would never see “{field}” move there. To watch that, give me the item's "
    "own address.",
    "条目的详情页只读取一次，因此看不到“{field}”的变动。如需关注它，请直接给出该条目的网址。",
)
MIDWAY = Phrase(
    "A check of {name} has begun its tool calls and not ended. Approve again when it has. To end it, say: run {name}.",
    "{name} 的一次检查已开始调用工具，尚未结束。请在结束后再批准。如需立即完成，请回复：运行 {name}。",
)

# One-off questions.
RIGHT_NOW = Phrase("Right now on {sources}", "{sources} 现在的内容")
NOTHING_NOW = Phrase("Nothing there meets your conditions right now.", "目前没有符合条件的内容。")
NOTHING_AT_ALL = Phrase("The list is empty right now.", "列表目前是空的。")

# In a check.
TRANSFORM_FAILED = Phrase("Its transform failed. {reason}", "它的转换代码运行失败。{reason}")
NOT_ANSWERED = Phrase("The step before gave no {column}.", "上一步没有给出 {column}。")
WAITED_TOO_LONG = Phrase("It had waited for a week.", "已经等待了一周。")
NO_LINK = Phrase("It has no link.", "它没有链接。")
OTHER_HOST = Phrase(
    "Its link leads to {host}, which the review did not name.", "它的链接指向 {host}，不在审核时列出的站点之内。"
)
LACKS_VALUE = Phrase("Its page does not give: {fields}.", "它的详情页没有：{fields}。")
NEVER_REACHED = Phrase("More items came than I may open.", "新条目的数量超过了可以打开的上限。")
WILL_REOPEN = Phrase(
    "Items whose pages I'll open at a later check: {count}.", "另有 {count} 个条目的详情页将在之后的检查中打开。"
)
GAVE_UP_PAGES = Phrase("{name} has given up on the pages of these items.", "{name} 已放弃读取以下条目的详情页。")
PAGE_FATES = {
    "waiting": Phrase(
        "I have yet to get what I need from its page. {reason}", "还没有从它的详情页读到所需内容。{reason}"
    ),
    "given up": Phrase("I gave up on its page. {reason}", "已放弃读取它的详情页。{reason}"),
    "old": Phrase(
        "it was already there when I started, so I did not read its page.",
        "开始订阅时它已经存在，因此没有读取它的详情页。",
    ),
}

TOOL_CHANGED = Phrase(
    "The tool has changed since it was approved, so I don't call it until that is approved again. If it needs more "
    "parameters now, reply: set PARAMETER=VALUE.",
    "该工具在批准之后发生了变化，重新批准之前不会调用。如果它现在需要更多参数，请回复：设置 参数=值。",
)
OVER_CAP = Phrase("One check makes at most {cap} calls.", "每次检查最多调用 {cap} 次。")
CUT_SHORT = Phrase("paperroute stopped in the middle of the call.", "paperroute 在调用过程中停止了。")
NO_MODEL = Phrase("Its parameters need a model, and none is set.", "它的参数需要模型填写，而目前没有配置模型。")
CALL_TROUBLE = {
    "owed": Phrase(
        "{tool} is not yet called for {titles}. I'll try at later checks. {reason}",
        "尚未为 {titles} 调用 {tool}，之后的检查会再试。{reason}",
    ),
    "skipped": Phrase("{tool} was not called for {titles}. {reason}", "没有为 {titles} 调用 {tool}。{reason}"),
    "failed": Phrase("{tool} failed for {titles}. {reason}", "为 {titles} 调用 {tool} 失败。{reason}"),
    "unknown": Phrase(
        "I don't know whether {tool} worked for {titles}. {reason} I won't call it again for that, so please check.",
        "无法确定是否已为 {titles} 成功调用 {tool}。{reason}我不会重复调用，请人工确认。",
    ),
}
QUOTED = Phrase("“{words}”", "“{words}”")
AND_MORE = Phrase("{count} more", "另外 {count} 条")
ABOUT = Phrase("{name}: {what}", "{name}：{what}")
CAUGHT_UP = Phrase("The calls that were waiting for these items are now made.", "以下条目等待中的调用已完成。")

LINKED_REPAIR_LEAD = Phrase(
    "The items' own pages on {host} have changed shape, and the approved code no longer reads them. This is what new "
    "code reads.",
    "{host} 的详情页改版了，已批准的代码无法再读取。以下是新代码读到的内容。",
)
TOOL_REPAIR_LEAD = Phrase(
    "{tools} has changed since it was approved. This is how I would call it now.",
    "{tools} 在批准之后发生了变化。以下是现在的调用方式。",
)

# In the history.
RAN = Phrase("{purpose}: {result}, {time}", "{purpose}：{result}，{time}")
RESULTS = {
    "crawl::read": Phrase("{count} found", "{count} 条"),
    "links::choose": Phrase("{count} chosen", "{count} 条"),
    "links::open": Phrase("{count} opened", "打开 {count} 个"),
    "links::merge": Phrase("{count} ready", "{count} 条"),
    "rows::transform": Phrase("{count} returned", "{count} 条"),
    "ledger::compare": Phrase("{count} found", "{count} 条"),
    "report::conclude": Phrase("{count} due", "{count} 条"),
    "model::judge": Phrase("{count} kept", "保留 {count} 条"),
    "model::fill": Phrase("{count} filled", "{count} 次"),
    "digest::write": Phrase("{count} included", "{count} 条"),
}
CALLS = Phrase("{count} done", "{count} 次")
UNCHANGED = Phrase("unchanged", "没有变化")
FAILED = Phrase("{count} failed", "失败 {count} 个")
CORRECTED = {
    "crawl::repair": Phrase("looked for a repair", "已尝试修复"),
    "links::repair": Phrase("looked for a repair", "已尝试修复"),
    "links::render": Phrase("used a browser", "使用了浏览器"),
}
RESUMED = Phrase("resumed", "从断点恢复")
