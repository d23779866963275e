"""The model's part in crawl code. A fault is told to the model, in English, and the last one to the user."""

from agents.wording import Phrase

WROTE = Phrase(
    "The model wrote the code for {host}. I ran it, and checked its values against the page.",
    "{host} 的抓取代码由模型编写。我已运行，并对照页面核对了它的取值。",
)
AGREED = Phrase(
    "The model looked at {host} too, and found nothing to improve.", "模型也查看了 {host}，没有发现可改进之处。"
)
NOT_USED = Phrase(
    "The code for {host} is my own: the model's was of no use. {reason}",
    "{host} 的抓取代码由规则生成，模型的代码未被采用。{reason}",
)
NO_PROMPT_FOR_CODE = Phrase(
    "--prompt can't be used with --code: a model is not asked about code that you give.",
    "--prompt 不能与 --code 同用：你提供的代码不会交给模型。",
)
PROMPT_IS_TEXT = Phrase(
    "--prompt prints the prompt alone. Leave out --json, --csv and --save-code.",
    "--prompt 只输出提示词，请去掉 --json、--csv 和 --save-code。",
)

FAILS_LATER = Phrase("It fails on a later page of the list.", "它在列表的后续页面上失败了。")
NO_ROWS = Phrase("It gives no rows.", "它没有给出任何条目。")
WRITTEN_IN = Phrase(
    "“{value}” ({column}) is written in the code, not read from the page.",
    "“{value}”（{column}）是写死在代码里的，并非读自页面。",
)
NOT_IN_PAGE = Phrase("“{value}” ({column}) does not stand in the page.", "页面中没有“{value}”（{column}）。")
LACKS = Phrase("The column {column} is missing or empty.", "{column} 列缺失或为空。")
UNWANTED = Phrase("These columns were not asked for: {columns}.", "这些列并未被要求：{columns}。")
NOT_NUMBERS = Phrase("The column {column} must hold numbers.", "{column} 列应当是数字。")
NOT_LINKS = Phrase("The column {column} must hold links.", "{column} 列应当是链接。")
NOT_DATES = Phrase("The column {column} must hold dates.", "{column} 列应当是日期。")
NOT_STOCK = Phrase("The column {column} must say whether it is in stock.", "{column} 列应当表明是否有货。")
TWINS = Phrase("The column {column} only repeats {other}.", "{column} 列只是重复了 {other} 列。")
REPEATS = Phrase("It gives the same rows more than once.", "它重复给出了相同的条目。")
WRONG_FORM = Phrase("The request is for {form}.", "请求要的是{form}。")
FORMS = {
    "list": Phrase("a list", "一个列表"),
    "single": Phrase("one row", "单独一条"),
    "text": Phrase("the page's text", "页面正文"),
}
OUTSIDE = Phrase(
    "It reads menus, sidebars or footers, not the page's own content.", "它读取的是菜单、侧栏或页脚，而不是页面正文。"
)
OTHER_LIST = Phrase(
    "It reads another part of the page, and neither its fields nor its heading fit the request better.",
    "它读取的是页面的另一部分，而其字段和标题都没有更贴合请求。",
)
CHOSEN_LIST = Phrase("It does not read the list that the user chose.", "它读取的不是用户选定的列表。")
LOSES_ROWS = Phrase(
    "It loses {count} rows that look like the rest, such as “{value}”.",
    "它漏掉了 {count} 条正常的条目，例如“{value}”。",
)
STRAY_ROWS = Phrase(
    "It adds {count} rows that do not look like the rest, such as “{value}”.",
    "它多出了 {count} 条与其余不同类的条目，例如“{value}”。",
)
EMPTIER = Phrase("The column {column} has fewer values than the page offers.", "{column} 列的取值少于页面所提供的。")
JUNK = Phrase(
    "The column {column} holds a label or other columns, not a value of its own.",
    "{column} 列是标签或其他列的内容，而不是它自己的取值。",
)
SAYS_LESS = Phrase("Its rows say less than the page's records do.", "它的条目比页面记录的内容更少。")
OTHER_VALUES = Phrase(
    "It has “{new}” for {column} in place of “{old}”, with no class, header or label to show that this is meant.",
    "它把 {column} 的“{old}”换成了“{new}”，却没有类名、表头或标签表明这才是所要的。",
)
