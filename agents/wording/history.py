"""What a subscription has done, and why."""

from agents.wording import Phrase

HISTORY = Phrase("{name}: the latest checks", "{name}：最近的检查")
OUTCOMES = {
    "approved": Phrase("approved", "已批准"),
    "posted": Phrase("posted {count}", "发送了 {count} 条"),
    "quiet": Phrase("nothing to post", "没有需要发送的内容"),
    "partial": Phrase("posted {count}, and a part failed. {reason}", "发送了 {count} 条，有部分失败。{reason}"),
    "blocked": Phrase("blocked. {reason}", "被拦截。{reason}"),
    "unreachable": Phrase("unreachable. {reason}", "无法访问。{reason}"),
    "broken": Phrase("broken. {reason}", "抓取代码失效。{reason}"),
}
NO_ROWS_YET = Phrase("{name} has no stored rows yet.", "{name} 还没有保存的数据。")
EXPORTED = Phrase("The stored history of {name}. Rows: {count}.", "{name} 的历史数据，共 {count} 行。")

CHART = Phrase("{name}: {column} over time", "{name}：{column} 走势")
RANGE = Phrase("latest {last}, lowest {low}, highest {high}", "最新 {last}，最低 {low}，最高 {high}")
NO_NUMBERS = Phrase(
    "Its rows hold no number to chart. Add one first, such as: add the price.",
    "它的数据里没有可以画图的数字。请先添加，例如：加上价格。",
)
OTHER_NUMBERS = Phrase("I can chart only these: {columns}.", "只能为这些字段画图：{columns}。")

FATE = Phrase("“{title}” ({name}): {fate}", "“{title}”（{name}）：{fate}")
POSTED = Phrase("I posted it on {at}.", "已于 {at} 发送过。")
THERE_FROM_THE_START = Phrase(
    "it was already there when I started, on {at}, so it counted as seen.", "{at} 开始订阅时它已经存在，因此记为已读。"
)
HELD = Phrase("I found it, and am holding it until {until}.", "已经发现，将保留到 {until} 再发送。")
PASSED_OVER = Phrase("the model did not choose it.", "模型没有选中它。")
IGNORED = Phrase("I was told to ignore it.", "它已被设为忽略。")
FILTERED = Phrase("it doesn't meet this condition: {condition}.", "它不符合这个条件：{condition}。")
VALUE_MISSING = Phrase(
    "it lacks the value that this condition needs: {condition}.", "它缺少这个条件所需的值：{condition}。"
)
ONLY_CHANGES = Phrase(
    "I read it, and post it only when it is added, changes or goes.", "已经读到，但只在它新增、变更或移除时发送。"
)
BEYOND_LIMIT = Phrase("it was not among the top {limit}.", "它不在前 {limit} 条之内。")
NOT_YET = Phrase("it meets the conditions, and no check has posted it yet.", "它符合条件，只是还没有哪次检查发送它。")
NEVER_SEEN = Phrase(
    "“{words}” was not on the page at any check that I have a record of.", "在有记录的检查中，页面上从未出现“{words}”。"
)
NOT_RUNNING = Phrase("{name} is {status}.", "{name} 的状态是{status}。")
LAST_FAILED = Phrase(
    "The last check of {name}, on {at}, failed. {reason}", "{name} 最近一次检查（{at}）失败了。{reason}"
)
LAST_LOOKED = Phrase("I last looked on {at}.", "最近一次查看是在 {at}。")
