"""Why a page gave no rows, and what the `crawl` command says."""

from agents.wording import Phrase

# Pages that stand in for the real one

BOT_CHECK = Phrase(
    "{host} showed a bot check instead of the page. If the site has a feed or an API, send me that link.",
    "{host} 返回了人机验证，而不是页面内容。如果该网站有 RSS 或 API，请把那个链接发给我。",
)
ACCESS_DENIED = Phrase(
    "{host} showed a page that refuses access. If the site has a feed or an API, send me that link.",
    "{host} 返回了拒绝访问的页面。如果该网站有 RSS 或 API，请把那个链接发给我。",
)
LOGIN_WALL = Phrase(
    "{host} asks for a login. Send me a public link, or ask an operator to store or renew a login for it.",
    "{host} 要求登录。请发一个公开链接，或请管理员保存或更新该网站的登录信息。",
)
CONSENT_WALL = Phrase(
    "{host} asks for consent before it shows the page. An operator can store its consent cookie as a login.",
    "{host} 要求先同意条款才显示页面。管理员可以把表示同意的 Cookie 保存为登录信息。",
)
WAITING_ROOM = Phrase(
    "{host} put me in a waiting room instead of showing the page. That usually passes when the rush is over.",
    "{host} 让我排队等候，没有显示页面。高峰过后通常会恢复。",
)
ERROR_PAGE = Phrase(
    '{host} showed an error page ("{words}"). If that lasts, check that the link is still right.',
    "{host} 返回了错误页面（“{words}”）。如果一直这样，请检查链接是否仍然有效。",
)
ERROR_ANSWER = Phrase('{tool} answered with an error ("{words}").', "{tool} 返回了错误（“{words}”）。")
BLANK_PAGE = Phrase(
    "{host} sent a blank page. If that lasts, check that the link is still right.",
    "{host} 返回了空白页面。如果一直这样，请检查链接是否仍然有效。",
)
CUT_SHORT = Phrase(
    "{host} sent data that is cut short or malformed. If that lasts, check that the link is still right.",
    "{host} 返回的数据不完整或格式有误。如果一直这样，请检查链接是否仍然有效。",
)
NOT_A_PAGE = Phrase(
    "{host} sent a file such as a PDF or a picture. I read web pages, feeds, JSON, XML and plain text.",
    "{host} 返回的是 PDF、图片之类的文件。我只能读取网页、RSS、JSON、XML 和纯文本。",
)
TOO_HEAVY = Phrase(
    "The page is too large or too tangled to read within the limits ({parse} seconds to parse it, {seconds} in all, "
    "{megabytes} MB). Try a smaller page, or the site's feed.",
    "页面太大或结构太复杂，超出了上限（解析 {parse} 秒，总计 {seconds} 秒，内存 {megabytes} MB）。"
    "请换一个小一些的页面，或使用该网站的 RSS。",
)

# Real pages that the code does not fit

NO_ROWS = Phrase(
    "The crawl code finds nothing on the page, and the page doesn't say that it is empty. "
    "Its layout has probably changed.",
    "抓取代码在页面上没有找到内容，页面也没有说明列表为空。页面结构可能变了。",
)
NEEDS_SCRIPTS = Phrase(
    "The page comes without its content, which JavaScript fills in. It has to be read in a browser.",
    "页面本身没有内容，内容由 JavaScript 加载，需要用浏览器读取。",
)
COLUMNS_EMPTY = Phrase(
    "The crawl code no longer finds these fields: {columns}. The page's layout has probably changed.",
    "抓取代码找不到这些字段了：{columns}。页面结构可能变了。",
)
COLUMN_CHANGED = Phrase(
    'The field {column} used to hold {kind}, and now holds "{value}". The page\'s layout has probably changed.',
    "字段 {column} 原来是{kind}，现在却是“{value}”。页面结构可能变了。",
)
KINDS = {"number": Phrase("a number", "数字"), "flag": Phrase("yes or no", "是或否")}
NOTHING_FOUND = Phrase(
    "I found nothing on that page that fits the request. "
    "Quote a few words from one item, or give me a CSS selector or the link of a feed.",
    "我在该页面上没有找到符合要求的内容。请引用其中一条的几个字，或者给我 CSS 选择器或 RSS 链接。",
)
CANNOT_WRITE_CODE = Phrase("I can't write crawl code for that: {error}.", "无法为它编写抓取代码：{error}。")
EMPTY_FOR_NOW = Phrase(
    'The page says that its list is empty ("{words}"), so I can\'t learn what an item looks like. '
    "Ask again when it has one, or ask me to tell you when the page's text changes.",
    "页面显示列表为空（“{words}”），我无法得知条目的样子。请等有内容后再试，或者让我在页面文字变化时通知你。",
)
NO_ENTRIES = Phrase(
    "That source has no entries at the moment, so I can't learn what one looks like. Ask again when it has one.",
    "该来源目前没有条目，我无法得知条目的样子。请等有内容后再试。",
)
ON_LATER_PAGE = Phrase("Page {number}: {reason}", "第 {number} 页：{reason}")

MADE_UP_LINK = Phrase(
    "The crawl code gave the address {link}, which does not stand in the page. I open only links that the page has.",
    "抓取代码给出的网址 {link} 并不在页面中。我只会打开页面里实际存在的链接。",
)

# Linked pages

NO_LINKS = Phrase("The items have no links that I could open.", "这些条目没有可以打开的链接。")
NOT_ON_LINKED_PAGES = Phrase(
    "I opened {count} of the linked pages and found none of these there: {fields}. Tell me what the pages call them.",
    "我打开了 {count} 个链接页面，但都没有找到：{fields}。请告诉我页面上是怎么称呼它们的。",
)
LINK_LEADS_BACK = Phrase(
    "The link now leads to {url}, so I think the item's own page is gone.",
    "该链接现在会跳转到 {url}，条目自己的页面可能已不存在。",
)
ITEM_GONE = Phrase(
    'The linked page says that the item is gone ("{words}").', "链接页面显示该条目已不存在（“{words}”）。"
)
NOT_ONE_ROW = Phrase(
    "The code for a linked page must return one row. It returned {count}.",
    "链接页面的抓取代码必须只返回一行，实际返回了 {count} 行。",
)

# Crawl code

CODE_FAILED = Phrase("The crawl code failed: {error}", "抓取代码出错：{error}")
CODE_FAILED_AT = Phrase("The crawl code failed on line {line}: {error}", "抓取代码第 {line} 行出错：{error}")
CODE_TOO_LONG = Phrase(
    "The crawl code is longer than the limit of {limit:,} characters.", "抓取代码超过了 {limit:,} 个字符的上限。"
)
NO_PARSE_FUNCTION = Phrase(
    "The crawl code must define a function parse(page) that returns the rows.",
    "抓取代码必须定义函数 parse(page)，并由它返回各行数据。",
)
NO_TRANSFORM_FUNCTION = Phrase(
    "The code must define a function transform(rows) that returns the new rows.",
    "代码必须定义函数 transform(rows)，并由它返回新的各行数据。",
)
IMPORT_REFUSED = Phrase(
    "The crawl code imports {module} on line {line}. It may import only {allowed}.",
    "抓取代码第 {line} 行导入了 {module}。只允许导入 {allowed}。",
)
OUT_OF_TIME = Phrase("it ran past the limit of {seconds} seconds", "运行时间超过了 {seconds} 秒的上限")
OUT_OF_MEMORY = Phrase("it needed more than the limit of {megabytes} MB", "内存用量超过了 {megabytes} MB 的上限")
INTERPRETER_CRASHED = Phrase("it crashed the sandbox", "它导致沙箱崩溃")
PRINTED_TOO_MUCH = Phrase("it printed more than the limit of {limit:,} characters", "输出超过了 {limit:,} 个字符的上限")
NOT_ROWS = Phrase(
    "The crawl code must return a list of dicts, or one dict, with text keys. It returned {found}.",
    "抓取代码必须返回字典的列表或单个字典，且键为文本。实际返回了 {found}。",
)
NOT_A_VALUE = Phrase(
    "The crawl code put {found} in the field {column}. A field holds text, a finite number, True, False or None.",
    "抓取代码在字段 {column} 中放入了 {found}。字段只能是文本、有限的数字、True、False 或 None。",
)
TOO_MANY_ROWS = Phrase(
    "That gives more than the limit of {limit:,} rows. Try a shorter list or fewer pages.",
    "结果超过了 {limit:,} 行的上限。请换一个短一些的列表，或减少页数。",
)
RESULT_TOO_LARGE = Phrase(
    "The rows hold more than the limit of {limit:,} characters. Try fewer rows or fields.",
    "结果超过了 {limit:,} 个字符的上限。请减少行数或字段。",
)

# The crawl command

NOT_A_WEB_ADDRESS = Phrase(
    "{url} is not a web address. Give one that starts with http:// or https://, and a saved page with --from-file.",
    "{url} 不是网址。请提供以 http:// 或 https:// 开头的地址；已保存的页面请用 --from-file。",
)
CANNOT_READ_FILE = Phrase("Can't read {path}: {cause}.", "无法读取 {path}：{cause}。")
CANNOT_WRITE_FILE = Phrase("Can't write {path}: {cause}.", "无法写入 {path}：{cause}。")
FILE_TOO_LARGE = Phrase("{path} is larger than the limit of {megabytes} MB.", "{path} 超过了 {megabytes} MB 的上限。")
ONE_FORMAT = Phrase("Choose either --json or --csv.", "--json 和 --csv 只能选一个。")
FILE_IS_ONE_PAGE = Phrase(
    "--from-file stands in for one page, so it can't go with --pages.",
    "--from-file 只代表一个页面，不能与 --pages 同时使用。",
)
FIELDS_NOT_FOUND = Phrase("Not found on the page: {fields}.", "页面上没有找到：{fields}。")
LIST_IS_EMPTY = Phrase("The list is empty.", "列表为空。")

LEADS_ELSEWHERE = Phrase(
    "The address now leads to another page, {url}, so I think the one that I watched is gone.",
    "该网址现在会跳转到另一个页面 {url}，原页面可能已不存在。",
)
OTHER_CURRENCY = Phrase(
    "The page gave its prices in {found} and not in {expected}, so I can't compare them. If it stays so, give me an "
    "address that sets the currency, or ask again for a new subscription.",
    "页面这次用 {found} 而不是 {expected} 标价，无法比较。如果一直如此，请给我一个指定货币的网址，或重新订阅。",
)
CUT_OFF = Phrase("The page broke off in the middle, so some of it is missing.", "页面内容在中途中断，不完整。")
