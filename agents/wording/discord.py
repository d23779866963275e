"""What the Discord adapter itself shows, and why Discord would not do something."""

from agents.wording import Phrase

COMMAND = Phrase("Follow a web page, or manage what you follow", "订阅网页，或管理已有的订阅")
COMMAND_TEXT = Phrase("What to read and when, or: list, help", "要看什么、什么时候看；或者：列表、帮助")

# Keyed by discord.py's name for the permission; worded as Discord's own settings word it.
PERMISSIONS = {
    "view_channel": Phrase("View Channel", "查看频道"),
    "send_messages": Phrase("Send Messages", "发送消息"),
    "send_messages_in_threads": Phrase("Send Messages in Threads", "在子区内发送消息"),
    "create_public_threads": Phrase("Create Public Threads", "创建公共子区"),
    "embed_links": Phrase("Embed Links", "嵌入链接"),
    "attach_files": Phrase("Attach Files", "添加附件"),
    "read_message_history": Phrase("Read Message History", "阅读消息历史记录"),
    "add_reactions": Phrase("Add Reactions", "添加反应"),
}

CANNOT_READ = Phrase(
    "Discord only shows me messages that mention me, so I couldn't read that one. "
    "Please send it again with @{bot} in it, and pick me from the list, not the role of the same name.",
    "Discord 只让我看到提及我的消息，所以我读不到刚才那条。"
    "请带上 @{bot} 再发一次，并在列表里选我本人，而不是同名的身份组。",
)
SEND_AGAIN = Phrase("{reason} Here is what you wrote, to send again: {text}", "{reason}原文如下，可以再发一次：{text}")

NO_SUCH_CHANNEL = Phrase(
    "I can't find a channel {channel} that you and I can both see. Type # and pick it from the list.",
    "我找不到你我都能看到的频道 {channel}。请输入 # 并从列表里选择。",
)
SEVERAL_CHANNELS = Phrase(
    "More than one channel is called {channel}. Type # and pick the one you mean from the list.",
    "有不止一个频道叫 {channel}。请输入 # 并从列表里选择你要的那个。",
)
NO_CHANNELS_HERE = Phrase(
    "From a direct message I can only post to you. For a channel, ask me in its server.",
    "在私信里提出的请求只能发给你本人。想发到频道，请在它所在的服务器里告诉我。",
)
YOU_MAY_NOT_POST = Phrase(
    "You can't post in {channel}, so I can't post there for you. Pick another channel.",
    "你不能在 {channel} 发言，所以我不能替你发到那里。请换一个频道。",
)
I_LACK = Phrase(
    "In {channel} I lack these permissions: {permissions}. Ask an admin to grant them, or use another channel.",
    "我在 {channel} 缺少这些权限：{permissions}。请让管理员授予，或者换一个频道。",
)
MAY_NOT_PING = Phrase(
    "Discord wouldn't notify {who} for me. Name a person or a role that anyone may mention, "
    "or ask an admin to give me the permission Mention @everyone, @here and All Roles.",
    "Discord 不会替我通知 {who}。请改为某个人或任何人都能提及的身份组，"
    "或者让管理员授予我“提及 @everyone、@here 和所有身份组”权限。",
)

CHANNEL_GONE = Phrase("The channel or thread was deleted. Pick another one.", "频道或子区已被删除。请换一个。")
SERVER_GONE = Phrase(
    "I'm no longer in that server. Ask an admin to invite me again.",
    "我已经不在那个服务器里了。请让管理员重新邀请我。",
)
NO_ACCESS = Phrase(
    "I can no longer see the channel. Ask an admin to let me in again, or pick another channel.",
    "我已经看不到那个频道了。请让管理员恢复我的访问权限，或者换一个频道。",
)
NO_PERMISSION = Phrase(
    "I lack a permission in the channel. Ask an admin to let me send messages, embed links and attach files there, "
    "or pick another channel.",
    "我在那个频道缺少权限。请让管理员允许我在那里发送消息、嵌入链接和添加附件，或者换一个频道。",
)
THREAD_LOCKED = Phrase(
    "The thread is locked. Ask a moderator to unlock it, or pick another channel.",
    "子区已被锁定。请让版主解锁，或者换一个频道。",
)
DIRECT_MESSAGES_CLOSED = Phrase(
    "Discord won't let me send that direct message. Allow direct messages in the server's privacy settings, "
    "or pick a channel.",
    "Discord 不允许我发这条私信。请在服务器的隐私设置里允许私信，或者改用频道。",
)
BLOCKED = Phrase(
    "The server's AutoMod or Discord's link filter blocked the post. Ask an admin to exempt me, or change the request.",
    "消息被服务器的 AutoMod 或 Discord 的链接过滤拦下了。请让管理员把我设为例外，或者修改请求。",
)
REFUSED = Phrase(
    "Discord refused that (error {code}). Please tell whoever runs me.",
    "Discord 拒绝了这个操作（错误 {code}）。请告诉我的运维人员。",
)
NEEDS_OPERATOR = Phrase(
    "Discord no longer accepts my token. Whoever runs me can find the fix with “paperroute doctor”.",
    "Discord 不再接受我的令牌。运维人员可以运行“paperroute doctor”查看解决办法。",
)
SLOW_DOWN = Phrase("Discord asked me to slow down.", "Discord 要求我放慢速度。")
UNAVAILABLE = Phrase("Discord isn't answering as it should ({cause}).", "Discord 暂时没有正常响应（{cause}）。")
