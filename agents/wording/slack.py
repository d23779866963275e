"""What the Slack adapter itself shows, and why Slack would not do something."""

from agents.wording import Phrase

CONTINUED = Phrase("Continued in the thread.", "其余内容见消息列。")
HOME_IS_FULL = Phrase(
    "That is all that fits here. Send me “list” in the Messages tab to see the rest.",
    "这里只能显示这么多。在“消息”标签页给我发送“列表”，即可查看其余内容。",
)
ANSWERED_DIRECTLY = Phrase(
    "I can't answer here, so I've sent you a direct message. "
    "For digests in a channel, add me to it with /invite @{bot} and ask me there.",
    "我无法在这里回复，所以给你发了私信。如果想在频道里接收摘要，请先用 /invite @{bot} 把我加进去，再在那里告诉我。",
)
COMMAND_FAILED = Phrase(
    "I couldn't start on that. {reason} Here it is, to send again: {command}",
    "我没能开始处理。{reason}原文如下，可以再发一次：{command}",
)

NO_SHARED_CHANNEL = Phrase(
    "I can't find a channel {channel} that you and I are both in. Join it, and add me with /invite @{bot}.",
    "我找不到你我都在的频道 {channel}。请先加入它，再用 /invite @{bot} 把我加进去。",
)
NOT_INVITED = Phrase(
    "I'm not in {channel} yet. Add me there with /invite @{bot}, then ask again.",
    "我还不在 {channel} 里。请在那里用 /invite @{bot} 把我加进去，然后再说一次。",
)
POSTING_LIMITED = Phrase(
    "Only some people may post in {channel}. Ask an admin to allow both you and me, or pick another channel.",
    "只有部分人可以在 {channel} 发言。请让管理员同时允许你和我发言，或者换一个频道。",
)
OTHER_WORKSPACE = Phrase(
    "That channel belongs to a Slack workspace that I'm not connected to.",
    "那个频道属于另一个 Slack 工作区，我没有连接到那里。",
)
CHANNEL_GONE = Phrase(
    "The channel was deleted, or I was removed from it. Invite me again, or pick another channel.",
    "频道已被删除，或者我被移出了频道。请重新邀请我，或者换一个频道。",
)
NOT_IN_CHANNEL = Phrase(
    "I'm no longer in the channel. Invite me again, or pick another channel.",
    "我已经不在那个频道里了。请重新邀请我，或者换一个频道。",
)
ARCHIVED = Phrase(
    "The channel is archived. Unarchive it, or pick another channel.",
    "频道已归档。请取消归档，或者换一个频道。",
)
RESTRICTED = Phrase(
    "The workspace's settings don't let me post there. Ask an admin to allow it, or pick another channel.",
    "工作区的设置不允许我在那里发言。请让管理员放开限制，或者换一个频道。",
)
NO_DIRECT_MESSAGES = Phrase(
    "I can't send that person a direct message. Pick a channel instead.",
    "我无法给这个人发私信。请改用频道。",
)
FILE_REFUSED = Phrase(
    "The workspace doesn't accept my file. Ask an admin to check its upload settings and storage.",
    "工作区不接受我的文件。请让管理员检查上传设置和存储空间。",
)
MESSAGE_REFUSED = Phrase(
    "Slack refused the message, even as plain text. Please tell whoever runs me.",
    "即使改成纯文本，Slack 也拒绝了这条消息。请告诉我的运维人员。",
)
NEEDS_OPERATOR = Phrase(
    "Slack doesn't accept my credentials ({code}). Whoever runs me can find the fix with “paperroute doctor”.",
    "Slack 不接受我的凭据（{code}）。运维人员可以运行“paperroute doctor”查看解决办法。",
)
SLOW_DOWN = Phrase("Slack asked me to slow down.", "Slack 要求我放慢速度。")
UNAVAILABLE = Phrase("Slack isn't answering as it should ({code}).", "Slack 暂时没有正常响应（{code}）。")
