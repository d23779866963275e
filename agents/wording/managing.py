"""Listing and managing subscriptions."""

from agents.wording import Phrase

HELP_LEAD = Phrase(
    "Tell me in one sentence what to read and when. I'll show you the result for review, and then post on schedule.",
    "用一句话告诉我读什么、什么时候读。我会先给出结果供审核，批准后按时发送。",
)
HELP = (
    (
        Phrase("A digest", "摘要"),
        Phrase("every weekday at 9 post the top 5 stories from URL", "每个工作日早上9点把 网址 的前5条发给我"),
    ),
    (
        Phrase("New items", "新内容"),
        Phrase("every hour post new jobs from URL that mention Python", "每小时把 网址 里提到 Python 的新职位发给我"),
    ),
    (
        Phrase("An alert", "提醒"),
        Phrase("tell me when the price at URL drops below 50, check hourly", "每小时查一次 网址，低于50元就告诉我"),
    ),
    (
        Phrase("Just once", "只问一次"),
        Phrase("what is on URL right now?", "网址 现在有什么？"),
    ),
    (
        Phrase("From each item's page", "打开详情页"),
        Phrase(
            "every day at 9 post new jobs from URL, open each and add the salary",
            "每天早上9点把 网址 的新职位发给我，打开每一条并加上薪资",
        ),
    ),
    (
        Phrase("With a granted tool", "使用已授权的工具"),
        Phrase(
            "every hour post new jobs from URL and for each call SERVER::TOOL",
            "每小时把 网址 的新职位发给我，对每一条调用 服务器::工具",
        ),
    ),
    (
        Phrase("In a review", "审核时"),
        Phrase("approve · reject · only the top 3 · make it 8:30", "批准 · 拒绝 · 只要前3条 · 改成8:30"),
    ),
    (
        Phrase("Managing", "管理"),
        Phrase(
            "list · show NAME · run NAME · edit NAME: a change · pause NAME until Monday · resume NAME · "
            "repair NAME · rename NAME to NEW · hand over NAME to PERSON · delete NAME",
            "列表 · 查看 名称 · 运行 名称 · 修改 名称：改动 · 暂停 名称 到周一 · 恢复 名称 · "
            "修复 名称 · 把 名称 改名为 新名称 · 把 名称 转交给 某人 · 删除 名称",
        ),
    ),
    (
        Phrase("Under a digest", "在摘要下面"),
        Phrase(
            "why didn't you post X? · never show this one · history · history as CSV · chart it · cost",
            "为什么没发 X？ · 不再显示这条 · 历史 · 导出历史 · 画图 · 费用",
        ),
    ),
    (
        Phrase("Settings", "设置"),
        Phrase(
            "set my time zone to Berlin · permissions · only admins can approve · require a second person · audit log",
            "把我的时区设为北京 · 权限 · 只有管理员可以批准 · 需要第二人批准 · 审计日志",
        ),
    ),
)

WEEKDAYS = tuple(
    map(Phrase, ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"), (f"周{day}" for day in "一二三四五六日"))
)
MOMENT = Phrase("{weekday} {time}", "{time}（{weekday}）")
STATUSES = {
    "pending": Phrase("waiting for review", "待审核"),
    "active": Phrase("active", "运行中"),
    "failing": Phrase("active, but a source is failing", "运行中，但有来源读取失败"),
    "paused": Phrase("paused", "已暂停"),
    "finished": Phrase("finished", "已结束"),
}
PAUSED_UNTIL = Phrase("paused until {until}", "暂停至 {until}")
SUBSCRIPTIONS = Phrase("Subscriptions", "订阅")
STATUS = Phrase("Status", "状态")
WHEN = Phrase("When", "时间")
NEXT_RUN = Phrase("Next run", "下次运行")
OWNER = Phrase("Owner", "所有者")
ID = Phrase("Id", "编号")
AND_MORE = Phrase("and {count} more", "另有 {count} 个")
NONE_YET = Phrase(
    "There are no subscriptions here yet. Tell me a page and a time, or say: help.",
    "这里还没有订阅。告诉我网址和时间，或者说：帮助。",
)
BUTTONS = {
    "show": Phrase("Show", "查看"),
    "change": Phrase("Edit", "修改"),
    "run": Phrase("Run now", "立即运行"),
    "pause": Phrase("Pause", "暂停"),
    "resume": Phrase("Resume", "恢复"),
    "delete": Phrase("Delete", "删除"),
    "confirm": Phrase("Yes, delete", "确认删除"),
    "cancel": Phrase("Keep", "保留"),
}

NO_SUCH = Phrase("I know no subscription called {name} here. Say: list.", "这里没有名为 {name} 的订阅。可以说：列表。")
NO_SUCH_BUT = Phrase(
    "I know no subscription called {name} here. Did you mean {alike}?",
    "这里没有名为 {name} 的订阅。你是指 {alike} 吗？",
)
WHICH_ONE = Phrase("Which subscription? Add its name, or say: list.", "是哪个订阅？请加上名称，或者说：列表。")
ONE_AT_A_TIME = Phrase(
    "That works on one subscription at a time. Give its name.", "这个操作一次只能针对一个订阅，请给出名称。"
)
GONE = Phrase("That subscription no longer exists.", "该订阅已不存在。")
WRONG_STATUS = Phrase("I can't do that: {name} is {status}.", "无法执行：{name} 的状态是{status}。")
NONE_OF_YOURS = Phrase("You have no subscription here that this applies to.", "这里没有你的订阅适用于这个操作。")
NOT_DONE = Phrase("I couldn't do that, and nothing was changed. {reason}", "未能完成，也没有做任何修改。{reason}")

PAUSED = Phrase("Paused {names}.", "已暂停 {names}。")
PAUSED_FOR_A_TIME = Phrase("Paused {names} until {until}.", "已暂停 {names}，至 {until}。")
UNCLEAR_MOMENT = Phrase(
    "I can't read “{words}” as a time to come, so nothing is paused. Try “until Monday” or “for 2 weeks”.",
    "无法把“{words}”理解为将来的时间，因此没有暂停。可以说“暂停到周一”。",
)
RESUMED = Phrase("Resumed {names}.", "已恢复 {names}。")
RENAMED = Phrase("{old} is now called {new}.", "{old} 已改名为 {new}。")
NAME_NOT_FREE = Phrase(
    "“{name}” is taken, or can't be a name. Choose another.", "“{name}”已被占用或不能作为名称，请换一个。"
)
HANDED_OVER = Phrase("{name} now belongs to {who}.", "{name} 已转交给 {who}。")
NO_HEIR = Phrase(
    "I can't hand it to {who}: it has to be a person who may make requests in its channel.",
    "无法转交给 {who}：对方必须是可以在该频道发起订阅的人。",
)
REALLY_DELETE = Phrase(
    "Delete {names}, with the history and the memory of what was posted? Reply yes or no.",
    "确定删除 {names} 及其历史和发送记录吗？请回复“是”或“否”。",
)
DELETED = Phrase("Deleted {names}.", "已删除 {names}。")
WELCOME = Phrase("You're welcome.", "不客气。")
CANCELLED = Phrase("All right, I've dropped that.", "好的，已取消。")
REVIEW_STAYS = Phrase(
    "The review is still open. Say “approve” or “reject”, or tell me what to change.",
    "审核仍在进行。请回复“批准”或“拒绝”，或告诉我要改什么。",
)
NOTHING_ASKED = Phrase(
    "I'm not waiting for that answer from you, so nothing was done.", "我没有在等你的这个回答，因此未做任何操作。"
)
