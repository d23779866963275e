"""Requests and their reviews."""

from agents.wording import Phrase

READING = Phrase("Reading {hosts} and writing crawl code…", "正在读取 {hosts} 并编写抓取代码…")
NOT_A_REQUEST = Phrase(
    "I didn't understand that. Tell me a page and a time, such as: every weekday at 9 post the top 5 stories from "
    "https://example.com/news. Or say: help.",
    "我没有看懂。请告诉我网址和时间，例如："
    "每个工作日早上9点把 https://example.com/news 的前5条发给我。也可以说：帮助。",
)
TOO_MANY = Phrase(
    "You have {limit} subscriptions, which is the limit for one person. Delete one first.",
    "你已有 {limit} 个订阅，达到了每人的上限。请先删除一个。",
)
MAY_NOT_PING = Phrase(
    "I can't mention {who} for you there: either I don't know them, or you may not mention them yourself.",
    "我无法替你在那里提及 {who}：找不到对方，或你自己没有提及对方的权限。",
)
CANNOT_READ = Phrase("I couldn't read {url}. {reason}", "我无法读取 {url}。{reason}")
NOTHING_STORED = Phrase(
    "I haven't set anything up. To try again, send the whole request.", "尚未创建订阅。如需重试，请重新发送完整的请求。"
)
NOTHING_CHANGED = Phrase("I haven't changed anything.", "未做任何修改。")

TITLE = Phrase("Review: {name}", "待审核：{name}")
EDIT_TITLE = Phrase("Review of a change: {name}", "待审核的修改：{name}")
REPAIR_TITLE = Phrase("Review of a repair: {name}", "待审核的修复：{name}")
LEADS = {
    "list": Phrase("This is what I would post right now.", "如果现在发送，内容如下。"),
    "new": Phrase(
        "These are there now, so they count as seen. I'll post only what comes after them.",
        "以下是页面上现有的内容，将记为已读。之后只发送新出现的内容。",
    ),
    "new after edit": Phrase(
        "These match now. I'll post those of them that you haven't seen, and what comes after them.",
        "以下内容目前符合条件。其中未读的，以及之后新出现的，都会发送。",
    ),
    "changes": Phrase(
        "This is what I read now. I'll post what is added, changed or removed.",
        "这是目前读到的内容。之后会发送新增、变更和移除。",
    ),
}
ALERT_NOT_YET = Phrase(
    "This is what I read now. I'll tell you when your condition turns true.",
    "这是目前读到的内容。条件满足时我会通知你。",
)
ALERT_TRUE = Phrase(
    "Your condition is true already. I'll tell you the next time that it turns true.",
    "条件目前已经满足。它下一次由不满足变为满足时，我会通知你。",
)
ALERT_TRUE_AT_EDIT = Phrase(
    "Your condition is true now. The next check will say so, unless I have told you already.",
    "条件目前已经满足。如果之前没有通知过，下次检查时会通知你。",
)
NOTHING_MATCHES = Phrase(
    "Nothing meets your conditions right now. Here is a sample of what I read.",
    "目前没有符合条件的内容。以下是读到的部分内容。",
)
EMPTY_FOR_NOW = Phrase(
    "The list is empty for now, so the code has not met an item yet. If the first one doesn't fit it, I'll say so.",
    "列表目前是空的，代码还没有读到过条目。如果第一条出现时代码不适用，我会告诉你。",
)
MORE_ROWS = Phrase("The list above leaves out {count} more.", "上面的列表还有 {count} 条未显示。")
NEXT_RUNS = Phrase("Next runs", "接下来的运行")
MODEL_COST = Phrase("Model cost", "模型费用")

ASSUMED = Phrase("Assumed: {what}", "假设：{what}")
UNREAD = Phrase("Not understood, and so not applied: “{words}”", "未能理解，因此没有采用：“{words}”")
MISSING = Phrase("Not found on the page: {fields}.", "页面上没有找到：{fields}。")
NO_NUMBER = Phrase(
    "“{field}” holds no number on this page, so the condition on it can't hold until it does.",
    "页面上的“{field}”不是数字，因此在它变成数字之前，相关条件不会成立。",
)
BY_KEYWORD = Phrase(
    "I matched the topic by keyword, so I'll miss items that use other words for it.",
    "主题是按关键词匹配的，没有出现该关键词的内容会被漏掉。",
)
NEEDS_MODEL = Phrase(
    "“{wish}” needs a model, and none is set (PAPERROUTE_MODEL). Until one is, I post the plain rows, with no written "
    "reasons or summaries.",
    "“{wish}”需要模型才能完成，而目前没有配置模型（PAPERROUTE_MODEL）。在此之前只发送条目本身，不撰写理由或摘要。",
)
READS_FEED = Phrase("I read this page through its own feed, {url}", "通过该页面自己的订阅源读取：{url}")
USES_LOGIN = Phrase("I read it with the stored login “{login}”.", "读取时使用已保存的登录信息“{login}”。")
USES_BROWSER = Phrase(
    "The rows appear only after scripts have run, so I use a browser.", "内容由脚本生成，因此使用浏览器读取。"
)
CHANGED = Phrase("Changed – {label}: {before} → {after}", "已修改 – {label}：{before} → {after}")
REPLAY = Phrase(
    "Since {since}, this would have posted {after} in all, where the running version posts {before}.",
    "自 {since} 以来，这个版本共会发送 {after} 条，而当前版本是 {before} 条。",
)
OLD_VERSION_RUNS = Phrase("The old version stays in force until this one is approved.", "批准之前，原版本继续生效。")
HOW_TO_DECIDE = Phrase(
    "Reply “approve” or “reject”, or say what to change, such as “only the top 3” or “add the date”.",
    "回复“批准”或“拒绝”，也可以直接说要改什么，例如“只要前3条”或“加上日期”。",
)

REPAIR_LEAD = Phrase(
    "{urls} has changed shape, and the approved code no longer reads it. This is what new code reads.",
    "{urls} 改版了，已批准的代码无法再读取。以下是新代码读到的内容。",
)
REPAIR_MATCH = Phrase(
    "Rows at the last good check: {before}. Rows now: {after}. In both: {same}.",
    "上次正常时 {before} 条，现在 {after} 条，其中 {same} 条相同。",
)
ROW_BEFORE = Phrase("Before: {row}", "之前：{row}")
ROW_AFTER = Phrase("After: {row}", "之后：{row}")
REPAIR_KEEPS_LEDGER = Phrase(
    "I remember what I have posted, so approving repeats nothing and misses nothing.",
    "已发送的记录会保留，批准后既不重复也不遗漏。",
)

NOT_A_CHANGE = Phrase(
    "I didn't understand “{words}”, so {name} is as it was. Try “only the top 3”, “make it 8:30” or “add the author”, "
    "or say: help.",
    "我没有看懂“{words}”，{name} 保持不变。可以试试“只要前3条”“改成8:30”“加上作者”，或者说：帮助。",
)
ALREADY_SO = Phrase("That changes nothing: {name} is as it was.", "这没有带来任何改动，{name} 保持不变。")
WHICH_ITEM = Phrase(
    "Which one? Under its digest, give its place (“ignore 2”) or some of its words (never show “these words”).",
    "是哪一条？请在摘要下面说出序号（“忽略第2条”）或其中的文字（不再显示“这些文字”）。",
)

BUTTONS = {"approve": Phrase("Approve", "批准"), "change": Phrase("Change", "修改"), "reject": Phrase("Reject", "拒绝")}
DECIDED = {
    "approved": Phrase("Approved by {who}.", "{who} 已批准。"),
    "rejected": Phrase("Rejected by {who}.", "{who} 已拒绝。"),
    "superseded": Phrase("Replaced by a newer version.", "已被新版本取代。"),
    "expired": Phrase("Expired: nobody decided.", "无人审核，已过期。"),
    "withdrawn": Phrase("Withdrawn: the page works again.", "页面已恢复，修复已撤回。"),
}
NO_LONGER_OPEN = {
    "approved": Phrase("{who} has approved that already.", "{who} 已经批准过了。"),
    "rejected": Phrase("{who} has rejected that already.", "{who} 已经拒绝过了。"),
    "superseded": Phrase(
        "That version has been replaced, so nothing was decided. Look at the newer one.",
        "该版本已被取代，这次操作没有生效。请查看新版本。",
    ),
    "expired": Phrase("That review has expired. Ask again for a fresh one.", "该审核已过期，请重新发起。"),
    "withdrawn": Phrase("That repair is not needed any more: the page works again.", "页面已恢复，不再需要这个修复。"),
}
OLD_BUTTON = Phrase("That review is closed, so nothing was changed.", "该审核已结束，未做任何修改。")
ONLY_AN_EARLIER_ONE = Phrase(
    "Your last message gave no review, so I have decided nothing. If you mean the earlier one of {name}, say so again.",
    "上一条消息没有产生审核，因此未做任何决定。如果你指的是之前 {name} 的审核，请再说一次。",
)
NO_REVIEW = Phrase("No review is open here.", "这里没有待审核的内容。")
REVIEW_ELSEWHERE = Phrase(
    "The open review of {name} is not this one. Decide on it where it stands, so that you see what you approve.",
    "{name} 待审核的版本不在这里。请到它所在的位置审批，以便看清所批准的内容。",
)
NOBODY_HERE_DECIDES = Phrase(
    "Someone else has to approve your requests, and nobody else can see this conversation. Ask me in a channel, and "
    "say “send me” to get the digests here.",
    "你的请求需要由别人批准，而别人看不到这段私信。请在频道里发起，并说“发给我”，摘要就会发到这里。",
)
SEND_THE_WHOLE_CHANGE = Phrase(
    "Nothing is changed yet, so send the whole change.", "目前还没有做任何修改，请把完整的改动再发一次。"
)
EDIT_DROPPED = Phrase(
    "The change that was also under review was made for the old code, and is dropped. Ask for it again.",
    "另一个待审核的修改基于旧代码，已被取消，请重新提出。",
)
APPROVED = Phrase("Approved. {name} runs next on {when}.", "已批准。{name} 下次运行：{when}。")
APPROVED_BUT_PAUSED = Phrase(
    "Approved. {name} is paused; say: resume {name}.", "已批准。{name} 处于暂停状态，可回复：恢复 {name}。"
)
REJECTED = Phrase("Rejected. {name} won't run.", "已拒绝，{name} 不会运行。")
REJECTED_CHANGE = Phrase("Rejected. {name} stays as it was.", "已拒绝，{name} 保持不变。")
REMINDER = Phrase(
    "The review of {name} is still waiting for a decision. Days until it expires: {days}.",
    "{name} 仍在等待审核，{days} 天后过期。",
)
EXPIRED = Phrase("The review of {name} has expired, because nobody decided.", "{name} 的审核因无人处理已过期。")
