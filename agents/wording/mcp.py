"""What is said of tools on MCP servers, and of their parameters."""

from agents.wording import Phrase

NONE = Phrase("none", "无")

NO_SERVER = Phrase(
    "There is no tool server called {server}. The operator lists them in PAPERROUTE_MCP_CONFIG.",
    "没有名为 {server} 的工具服务器。服务器由运维人员在 PAPERROUTE_MCP_CONFIG 中列出。",
)
NO_TOOL = Phrase(
    "There is no tool {key}. Check its name with the operator.", "没有 {key} 这个工具。请向运维人员核对名称。"
)
UNREACHABLE = Phrase(
    "I couldn't reach the tool server {server}. The operator can see why with: paperroute doctor",
    "无法连接工具服务器 {server}。运维人员可以运行 paperroute doctor 查看原因。",
)
TURNED_AWAY = Phrase(
    "The tool server {server} turned me away (HTTP {status}). The operator can check it with: paperroute doctor",
    "工具服务器 {server} 拒绝了请求（HTTP {status}）。运维人员可以运行 paperroute doctor 检查。",
)
FAILED = Phrase("{key} answered with an error: {text}", "{key} 返回了错误：{text}")
FAILED_SILENTLY = Phrase("{key} answered with an error, and gave no reason.", "{key} 返回了错误，但没有说明原因。")
TOO_LARGE = Phrase(
    "{key} ran, but its answer is over {megabytes} MB, which is more than I read. Ask it for less.",
    "{key} 已执行，但返回的内容超过 {megabytes} MB，我无法读取。请缩小请求范围。",
)
ASKS_BACK = Phrase(
    "{key} wants more input before it will finish, and nobody is there to give it during a check.",
    "{key} 需要更多输入才能完成，而检查期间无人可以回答。",
)
TIMED_OUT = Phrase(
    "{key} didn't answer within {seconds:g} s, so I can't tell whether it ran.",
    "{key} 在 {seconds:g} 秒内没有响应，无法确定它是否已执行。",
)
CUT_OFF = Phrase(
    "No readable answer came back from {key}, so I can't tell whether it ran.",
    "没有收到 {key} 的有效响应，无法确定它是否已执行。",
)

BAD_SCHEMA = Phrase(
    "{key} describes its parameters with a schema that I can't use, so I won't call it. Tell the operator.",
    "{key} 的参数定义无法使用，因此我不会调用它。请告知运维人员。",
)
BAD_ARGUMENTS = Phrase("{key} doesn't take these parameters: {problem}.", "{key} 不接受这些参数：{problem}。")
BAD_VALUE = Phrase(
    "{key} doesn't take this value for {name}: {problem}.", "{key} 的参数 {name} 不接受这个值：{problem}。"
)
NEEDS = Phrase("{key} needs a value for {name}.", "{key} 需要参数 {name} 的值。")
NO_PARAMETER = Phrase("{key} has no parameter {name}. It has: {names}.", "{key} 没有参数 {name}。它的参数有：{names}。")
NO_COLUMN = Phrase(
    "The rows have no {column} to fill {name} with. They have: {columns}.",
    "数据中没有可用于填写 {name} 的 {column}。现有的列：{columns}。",
)
MISFIT = Phrase(
    "{key} takes a value of type {types} for {name}, and “{text}” would be text.",
    "{key} 的参数 {name} 需要 {types} 类型的值，而「{text}」是文本。",
)

FIXED = Phrase("{name} = {value}", "{name} = {value}")
QUOTED = Phrase("“{text}”", "「{text}」")
FROM_COLUMN = Phrase("{name} ← the row's {column}", "{name} ← 该行的 {column}")
FROM_TEMPLATE = Phrase("{name} ← “{template}”, filled from the row", "{name} ←「{template}」，按该行内容填写")
FROM_MODEL = Phrase("{name} ← written by the model", "{name} ← 由模型填写")
NO_PARAMETERS = Phrase("no parameters", "无参数")
