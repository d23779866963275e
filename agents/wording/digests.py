"""Digests, and notices about a subscription's health."""

from agents.wording import Phrase

TITLE = Phrase("{name}: {summary}", "{name}：{summary}")
ALERT = Phrase("what you were waiting for has happened", "你关注的情况出现了")
COUNTS = {
    "one": Phrase("{count} item", "{count} 条"),
    "many": Phrase("{count} items", "{count} 条"),
    "new": Phrase("{count} new", "{count} 条新内容"),
    "added": Phrase("{count} added", "新增 {count} 条"),
    "changed": Phrase("{count} changed", "变更 {count} 条"),
    "removed": Phrase("{count} removed", "移除 {count} 条"),
}
SOURCE = Phrase("From", "来源")
WAITING = Phrase(
    "{count} more are waiting. Later checks post those that are still on the page.",
    "另有 {count} 条，若仍在页面上，将在之后的检查中发送。",
)
WITHOUT_SOURCE = Phrase("I couldn't read {url} this time.", "这次未能读取 {url}。")

STOPPED = Phrase(
    "{name} can't read {url}. {reason} I'll keep trying, and tell you when it works again.",
    "{name} 无法读取 {url}。{reason}我会继续尝试，恢复后通知你。",
)
NO_REPAIR = Phrase(
    "I looked for a repair and found none. If the page has moved, reply: use NEW-ADDRESS instead.",
    "我没有找到可行的修复方案。如果页面换了地址，请回复：改用 新地址。",
)
REMINDER = Phrase(
    "{name} still can't read {url}, and hasn't since {since}. {reason} Fix it, or say: delete {name}.",
    "{name} 自 {since} 起一直无法读取 {url}。{reason}请修改它，或回复：删除 {name}。",
)
RECOVERED = Phrase("{name} can read {url} again.", "{name} 已恢复读取 {url}。")
SILENT = Phrase(
    "{name} has had nothing new since {since}. Its checks are working.",
    "{name} 自 {since} 起没有新内容，检查运行正常。",
)
UNDELIVERABLE = Phrase(
    "I paused {name}, because I can't post where it goes. {reason} Nothing is lost: once that is fixed, say: "
    "resume {name}.",
    "我无法向 {name} 的目的地发消息，已将它暂停。{reason}内容不会丢失，解决后请回复：恢复 {name}。",
)
OWNER_LEFT = Phrase(
    "Someone who has left owns subscriptions that are still running: {names}. Say: hand over NAME to PERSON, or: "
    "delete NAME.",
    "以下订阅仍在运行，但所有者已离开：{names}。请回复：把 名称 转交给 某人，或：删除 名称。",
)
UNEXPECTED = Phrase(
    "Something went wrong inside paperroute ({error}); its log has the details.",
    "paperroute 内部出错（{error}），详情见日志。",
)

NOTHING_NEW = Phrase("I checked {name}: nothing to post.", "已检查 {name}：没有需要发送的内容。")
POSTED_ELSEWHERE = Phrase("I checked {name} and posted what I found.", "已检查 {name}，结果已发送。")
CHECKED_IN_PART = Phrase("I checked {name}, but not all went well. {reason}", "已检查 {name}，但有部分失败。{reason}")
CHECK_FAILED = Phrase("I couldn't check {name}. {reason}", "未能检查 {name}。{reason}")
LOGIN_GONE = Phrase(
    "Its login, “{login}”, has been removed or is not granted to this channel. Ask the operator.",
    "它使用的登录信息“{login}”已被删除，或未授权给本频道。请联系运维人员。",
)
