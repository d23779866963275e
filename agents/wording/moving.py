"""What `paperroute import` says: why a file is refused, and what could not be carried over."""

from agents.wording import Phrase

# Where in a file.
LINE = Phrase("line {number}", "第 {number} 行")
LINE_OF = Phrase("{member}, line {number}", "{member} 第 {number} 行")
WATCH = Phrase("watch {uuid}", "监控项 {uuid}")
TAG = Phrase("tag {uuid}", "标签 {uuid}")
SETTINGS = Phrase("the main file", "主文件")
AT_KEY = Phrase("{where}, {key}", "{where}，{key}")
AT = Phrase("{where}: {cause}", "{where}：{cause}")

# Why a whole file is refused.
REFUSED = Phrase("{file}: {reason} Nothing was imported.", "{file}：{reason}没有导入任何内容。")
INVALID = Phrase("{error}.", "{error}。")
NOT_A_RECORD = Phrase("this should be keys with values, such as “url: …”.", "这里应当是键和值，例如“url: …”。")
EMPTY = Phrase("it holds no subscription.", "文件里没有订阅。")
UNKNOWN_FORMAT = Phrase(
    "this is not what `paperroute export` prints, OPML, a urlwatch urls.yaml or a changedetection.io backup.",
    "这不是 paperroute export 的输出、OPML、urlwatch 的 urls.yaml 或 changedetection.io 的备份。",
)
NOT_UTF8 = Phrase("this is not UTF-8 text. Save the file as UTF-8.", "这不是 UTF-8 文本。请用 UTF-8 保存文件。")
NOT_XML = Phrase("this is not valid XML ({error}).", "这不是有效的 XML（{error}）。")
NOT_YAML = Phrase(
    "this is not valid YAML ({error}). Look for a tab, a no-break space or a missing quotation mark.",
    "这不是有效的 YAML（{error}）。请检查制表符、不换行空格或缺少的引号。",
)
NOT_JSON = Phrase("this is not valid JSON ({error}).", "这不是有效的 JSON（{error}）。")
DEFINITIONS = Phrase(
    "the doctype defines entities or attributes, which are never expanded. Remove it.",
    "文档类型里定义了实体或属性，它们不会被展开。请删掉它。",
)
TOO_INTRICATE = Phrase("the data is nested too deeply, or a number is too long.", "数据嵌套太深，或者数字太长。")
JOB_TOO_LARGE = Phrase(
    "a job may have {values:,} values with its aliases expanded, nested {depth} deep.",
    "一个任务展开别名后最多有 {values:,} 个值，最多嵌套 {depth} 层。",
)
TOO_LARGE = Phrase("it is past the limit of {megabytes} MB. Split it.", "超过了 {megabytes} MB 的上限。请拆分。")
TOO_MANY = Phrase("it has more than {limit:,} entries. Split it.", "条目超过了 {limit:,} 个。请拆分。")
REPEATED_KEY = Phrase(
    "“{key}” stands twice in one job. Is a line with --- missing above it?",
    "“{key}”在同一个任务里出现了两次。它上面是不是少了一行 ---？",
)
NO_LOCATION = Phrase("a job needs a url, navigate or command.", "任务需要 url、navigate 或 command。")
FILTER_NEEDS = Phrase("{kind} needs its {option}", "{kind} 缺少 {option}")
BAD_ZIP = Phrase("the zip cannot be read ({error}). Download it again.", "无法读取压缩包（{error}）。请重新下载。")
COMPRESSION = Phrase(
    "it is packed in an unusual way. Use the zip as changedetection.io made it.",
    "压缩方式不常见。请使用 changedetection.io 生成的原始压缩包。",
)
OTHER_ZIP = Phrase(
    "the zip has neither changedetection.json nor url-watches.json. If it holds another list, unpack it first.",
    "压缩包里既没有 changedetection.json 也没有 url-watches.json。如果里面是别的列表，请先解压。",
)
ONLY_SETTINGS = Phrase(
    "it holds settings but no watches. Import the zip from changedetection.io's Backups page.",
    "文件里只有设置，没有监控项。请导入 changedetection.io 备份页面上的压缩包。",
)
REPEATED_ID = Phrase(
    "the id {id!r} stands on an earlier line with other content.", "前面的行已经用过 id {id!r}，但内容不同。"
)
ID_TAKEN = Phrase(
    "a different subscription has the id {id!r}. Give --replace to overwrite it.",
    "另一个订阅已经使用 id {id!r}。要覆盖它，请加 --replace。",
)

# Why an entry is left out.
SHELL = Phrase(
    "It runs a shell command, which paperroute never does. Offer the command as an MCP tool, or its output as a page.",
    "它运行 shell 命令，而 paperroute 不会这样做。可以把命令做成 MCP 工具，或者把输出做成网页。",
)
OWN_KIND = Phrase(
    "Its kind of job comes from a hooks.py. Ask for the page in chat.", "这种任务来自 hooks.py。请在聊天里订阅该页面。"
)
NOT_GET = Phrase(
    "It sends a POST or the like, and paperroute only reads with GET. Look for a page or feed with the same content.",
    "它发送 POST 之类的请求，而 paperroute 只用 GET。请找一个内容相同的页面或订阅源。",
)
NOT_THE_WEB = Phrase(
    "It has no valid http or https address. Correct it and import again.",
    "它没有有效的 http 或 https 地址。请改正后重新导入。",
)
TEMPLATE = Phrase(
    "Its address is a template. Look for one that stays the same, and ask for it in chat.",
    "它的地址是模板。请找一个固定的地址，在聊天里订阅。",
)
PASSWORD_IN_ADDRESS = Phrase(
    "Its address holds a login. Store that with `paperroute login`, then ask for the page in chat.",
    "它的地址里有登录信息。请用 paperroute login 保存，再在聊天里订阅该页面。",
)
KEY_IN_ADDRESS = Phrase(
    "The “{name}” in its address looks like a secret, which the whole channel could read. "
    "If that is all right, ask for the address in chat.",
    "地址里的“{name}”像是密钥，整个频道都会看到。如果没关系，请在聊天里订阅这个地址。",
)
PDF = Phrase(
    "It is a PDF, which paperroute does not read. Watch the page that links to it.",
    "它是 PDF，paperroute 读不了。可以改为关注链接到它的页面。",
)
NO_FEED = Phrase("It names no feed. Ask for the site in chat.", "它没有给出订阅源。请在聊天里订阅该网站。")
OTHER_LIST = Phrase("It points to another list. Save that and import it.", "它指向另一个列表。请保存后再导入。")
SELECTOR = Phrase(
    "“{selector}” is not a CSS selector that paperroute reads. Rewrite it and import again.",
    "paperroute 读不懂 CSS 选择器“{selector}”。请改写后重新导入。",
)
XPATH = Phrase(
    "No CSS selector picks exactly what the XPath “{path}” does. Put one in its place and import again.",
    "没有和 XPath“{path}”完全等价的 CSS 选择器。请换成 CSS 选择器后重新导入。",
)
JSON_PATH = Phrase(
    "“{path}” does more than follow keys and lists. Ask for the address in chat, and say which records you want.",
    "“{path}”不只是沿着键和列表取值。请在聊天里订阅这个地址，并说明要哪些记录。",
)
EMBEDDED_JSON = Phrase(
    "It reads JSON inside a web page. Ask for the value in chat.", "它读取网页里嵌入的 JSON。请在聊天里订阅这个值。"
)
XML = Phrase(
    "It selects from XML. Ask for the address in chat, where feeds and XML need no selector.",
    "它从 XML 里选取内容。请在聊天里订阅这个地址，订阅源和 XML 不需要选择器。",
)
PATTERN = Phrase(
    "“{pattern}” is not a valid pattern ({error}). Correct it and import again.",
    "“{pattern}”不是有效的表达式（{error}）。请改正后重新导入。",
)
FILTER = Phrase(
    "paperroute has nothing like the filter “{kind}”. Remove it and import again, or paste crawl code in chat.",
    "paperroute 没有和“{kind}”对应的过滤器。请删掉它后重新导入，或者在聊天里贴上抓取代码。",
)
MIXED_FILTERS = Phrase(
    "Its filters combine in a way that does not carry over. Make them one selector and import again.",
    "它的过滤器组合方式无法迁移。请合成一个选择器后重新导入。",
)
DIFF_FILTER = Phrase(
    "Its diff_filter does more than keep added lines. Remove it and import again.",
    "它的 diff_filter 不只是保留新增的行。请删掉它后重新导入。",
)
TOO_MANY_FILTERS = Phrase(
    "Its filters make more than {limit:,} characters of crawl code. Remove some and import again.",
    "它的过滤器生成的抓取代码超过 {limit:,} 个字符。请删掉一些后重新导入。",
)
PROCESSOR = Phrase(
    "paperroute has nothing like the processor “{name}”. Ask in chat for changes to the page's text.",
    "paperroute 没有和“{name}”对应的处理方式。可以在聊天里订阅页面文字的变化。",
)
FOLLOWS_NOTHING = Phrase(
    "It follows neither stock nor price. Switch one on and import again.",
    "它既不关注库存也不关注价格。请打开其中一项后重新导入。",
)
HOURS = Phrase(
    "Its schedule has no open day, or an unknown time zone. Correct it and import again.",
    "它的时间表没有可用的日子，或者时区未知。请改正后重新导入。",
)
TWIN = Phrase("It repeats {where}, so there is nothing to do.", "它和{where}重复，不需要处理。")
SAME_ADDRESS = Phrase(
    "It has the address of {where}. To keep both, add #2 to it and import again.",
    "它和{where}的地址相同。要保留两个，请在地址后加 #2 再导入。",
)

# Why an entry waits, paused.
HEADERS = Phrase(
    "It sent headers that were not copied ({names}). If the page is the same without them, resume it. "
    "If not, store them with `paperroute login`, and ask for the page in chat.",
    "它发送的请求头没有复制（{names}）。如果没有它们页面也一样，请恢复它；"
    "否则请用 paperroute login 保存，再在聊天里订阅该页面。",
)
FILTERED_MARKUP = Phrase(
    "Its patterns were matched against the source, and here they see the text. Resume it if they fit that too.",
    "它的表达式原来匹配源代码，这里匹配的是文字。如果同样适用，请恢复它。",
)
CONTAINS = Phrase(
    "Here :contains() tests an element's own text, and not its children's. Resume it if that picks the same.",
    "这里的 :contains() 只看元素自己的文字，不看子元素。如果选中的内容相同，请恢复它。",
)
SPLIT_LINES = Phrase(
    "A line or table row that holds an excluded element is split at its tags here, and the text filters see the "
    "pieces. See that they still fit.",
    "含有被排除元素的一行或表格行在这里会按标签拆开，文字过滤器看到的是拆开的片段。请确认它们仍然适用。",
)
BROWSER_STEPS = Phrase(
    "Its browser steps and scripts are not run. Resume it if the page shows the same without them.",
    "它的浏览器步骤和脚本不会执行。如果没有它们页面也一样，请恢复它。",
)
MUTED = Phrase("It was muted. Resume it to have its changes posted.", "它原来是静音的。恢复后会发布它的变化。")
CONDITIONS = Phrase(
    "Its conditions were not copied. Resume it to hear of every change, or ask for an alert in chat instead.",
    "它的条件没有复制。恢复后会发布所有变化；也可以改在聊天里订阅提醒。",
)
INTENT = Phrase(
    "A model chose among its changes. Say in chat which ones you want, then resume it.",
    "原来由模型筛选它的变化。请在聊天里说明要哪些，然后恢复它。",
)

# How an entry differs.
KINDS_OF_CHANGE = Phrase(
    "It showed only some kinds of change. Here a rewritten line counts as an added one, and removed lines "
    "come only together with those.",
    "它原来只显示某几类变化。在这里，改写的行算作新增，删除的行只能和它们一起显示。",
)
SETTINGS_LOST = Phrase(
    "Not copied: {names}. If its checks fail, see docs/fetching.md.",
    "没有复制：{names}。如果检查失败，请看 docs/fetching.md。",
)
NOT_MARKUP = Phrase(
    "It compared HTML. Here its text and links are compared, so a change of markup alone is not posted.",
    "它原来比较 HTML。这里比较文字和链接，只有标记变化时不会发布。",
)
AS_FEED = Phrase("It is a feed, so its new entries are posted.", "它是订阅源，所以发布的是新条目。")
TRIGGER = Phrase(
    "While its trigger allows, lines that are new are posted. A line that goes away or comes back is not.",
    "触发条件满足时发布新出现的行。消失或再次出现的行不会发布。",
)
ROUNDED = Phrase(
    "Its interval became {minutes} min: checks are whole minutes apart, and a year at most.",
    "间隔改成了 {minutes} 分钟：检查间隔是整分钟，最长一年。",
)
EACH_OPEN_DAY = Phrase(
    "It is checked once on each day of its schedule. Say in chat if you want that less often.",
    "它在时间表里的每一天检查一次。如果想少一些，请在聊天里说。",
)
KEPT = Phrase(
    "It differs from the one that is here already, which stays. Give --replace to overwrite that.",
    "它和已有的订阅不同，已有的保持不变。要覆盖，请加 --replace。",
)

# The report.
FATES = {
    "same": Phrase("Carried over:", "已迁移："),
    "differs": Phrase("Carried over, with a difference:", "已迁移，但有差别："),
    "paused": Phrase(
        "Paused until you have looked (say “resume NAME” in chat):", "已暂停，等你确认（在聊天里说“恢复 名称”）："
    ),
    "left out": Phrase("Left out:", "未导入："),
}
ENTRY = Phrase("  {where}: {label}", "  {where}：{label}")
NOTE = Phrase("    {note}", "    {note}")
COUNTS = {
    "added": Phrase("{count} added", "新增 {count} 个"),
    "replaced": Phrase("{count} replaced", "替换 {count} 个"),
    "unchanged": Phrase("{count} unchanged", "未变 {count} 个"),
    "left out": Phrase("{count} left out", "未导入 {count} 个"),
}
TOTAL = Phrase("{counts}.", "{counts}。")
DRY_RUN = Phrase("This was a dry run: nothing was stored.", "这只是试运行，没有保存任何内容。")
NEXT = Phrase(
    "They post in {channel}. The first check only notes what is there: make it now with `paperroute run --all`, "
    "and keep them running with `paperroute serve`.",
    "它们发布到 {channel}。第一次检查只记录现状：可以用 paperroute run --all 立即检查，用 paperroute serve 持续运行。",
)
DEFAULT_SCHEDULE = Phrase(
    "The file has no schedule, so they are checked {schedule}. --every sets another.",
    "文件里没有时间表，所以检查时间是{schedule}。可以用 --every 另行指定。",
)
URLWATCH_REMARK = Phrase(
    "The reporters and job_defaults in urlwatch.yaml, and hooks.py, were not read.",
    "没有读取 urlwatch.yaml 里的 reporters 和 job_defaults，也没有读取 hooks.py。",
)
CHANGEDETECTION_REMARK = Phrase(
    "Notification addresses and past snapshots were not copied.", "没有复制通知地址和历史快照。"
)
NONE_CARRIED = Phrase("No entry could be carried over.", "没有可以迁移的条目。")

# Options.
BAD_CHANNEL = Phrase(
    "--channel takes terminal:NAME, slack:WORKSPACE_ID/CHANNEL_ID (as in slack:T0123/C0123) or "
    "discord:SERVER_ID/CHANNEL_ID. The ids stand in the channel's address in a browser, which will do too.",
    "--channel 的格式是 terminal:名称、slack:工作区ID/频道ID（如 slack:T0123/C0123）或 discord:服务器ID/频道ID。"
    "浏览器里频道的地址含有这些 ID，也可以直接用它。",
)
BAD_OWNER = Phrase(
    "Give --owner the id of the person who looks after these: in Slack “Copy member ID” (U0123), "
    "in Discord “Copy User ID”.",
    "请用 --owner 给出负责人的 ID：Slack 里是“复制成员 ID”（U0123），Discord 里是“复制用户 ID”。",
)
BAD_SCHEDULE = Phrase(
    "--every takes a schedule that repeats, such as “daily at 9” or “30 minutes”. {question}",
    "--every 需要重复的时间表，例如“每天9点”或“每30分钟”。{question}",
)
NOT_FOR_EXPORTS = Phrase(
    "An export names its own channels, owners and schedules. Leave out --channel, --owner and --every.",
    "导出文件自带频道、负责人和时间表。请去掉 --channel、--owner 和 --every。",
)
