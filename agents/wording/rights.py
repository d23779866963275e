"""Permissions, time zones and the audit log."""

from agents.wording import Phrase

GROUPS = {
    "members": Phrase("members of the channel", "频道成员"),
    "moderators": Phrase(
        "moderators (in Slack, every full member of the channel)", "版主（Slack 中为频道的所有正式成员）"
    ),
    "admins": Phrase("admins", "管理员"),
}
RIGHTS = {"request": Phrase("Who may request", "谁可以发起订阅"), "decide": Phrase("Who decides", "谁可以审批")}
NOT_THEIR_OWN = Phrase("{who}, but nobody on a request of their own", "{who}，但不能审批自己的请求")
MAY_NOT = {
    "request": Phrase(
        "Sorry, only these may make requests there: {who}.", "抱歉，只有以下人员可以在那里发起订阅：{who}。"
    ),
    "decide": Phrase("Sorry, only these may decide on this review: {who}.", "抱歉，只有以下人员可以审批：{who}。"),
}
NOT_A_MEMBER = Phrase(
    "Sorry, only full members of the channel may do that. Guests and people from other organisations may not, and "
    "direct messages work only where the operator allows them.",
    "抱歉，只有频道的正式成员可以这样做。访客和其他组织的人员不可以；私信仅在运维人员允许时可用。",
)
NEEDS_SECOND_PERSON = Phrase(
    "Sorry, here a second person has to approve what you ask for.", "抱歉，这里的请求需要由另一个人批准。"
)
OWNER_ONLY = Phrase("Sorry, only its owner or an admin may change {name}.", "抱歉，只有所有者或管理员可以修改 {name}。")
ADMINS_ONLY = Phrase("Sorry, only an admin may do that.", "抱歉，只有管理员可以这样做。")

RULE = Phrase("{right}: {who}.", "{right}：{who}。")
RULES_RESET = Phrase("The rules set for it are removed.", "为它设置的规则已清除。")
SET_HERE = Phrase("Done, for this channel. {rule}", "已对本频道生效。{rule}")
SET_EVERYWHERE = Phrase(
    "Done, for the workspace; a channel's own rules come first. {rule}",
    "已对整个工作区生效，频道自己的规则优先。{rule}",
)
UNKNOWN_PERSON = Phrase(
    "I don't know who {who} is, so the rules are as they were. Mention them.",
    "找不到 {who}，规则保持不变。请直接提及对方。",
)

ZONE_SET = Phrase(
    "Your new requests will be in {zone}, where it is now {now}. Existing subscriptions keep their zones.",
    "你之后的请求将使用 {zone} 时区，那里现在是 {now}。已有订阅的时区不变。",
)
UNKNOWN_ZONE = Phrase(
    "I don't know the time zone “{words}”. Try a name such as Europe/Berlin.",
    "不认识时区“{words}”，请使用 Asia/Shanghai 这样的名称。",
)

AUDIT_LOG = Phrase("The audit log, newest first.", "审计日志（最新的在前）。")
EMPTY_LOG = Phrase("Nothing has been decided here yet.", "这里还没有任何记录。")
ACTIONS = {
    action: Phrase(action, chinese)
    for action, chinese in {
        "requested": "发起了",
        "proposed a change to": "提议修改",
        "approved": "批准了",
        "rejected": "拒绝了",
        "expired": "标记过期",
        "paused": "暂停了",
        "resumed": "恢复了",
        "renamed": "重命名了",
        "handed over": "转交了",
        "deleted": "删除了",
        "imported": "导入了",
        "rotated the webhook secret of": "更换了 webhook 密钥：",
        "set the rules": "设置了规则",
    }.items()
}
