"""Short orders, as opposed to requests: "approve", "pause jobs until Monday", "only admins may approve"."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from agents.subscriptions.posts import Verb as ButtonVerb

Verb = (
    ButtonVerb
    | Literal[
        "yes",
        "agree",
        "repair",
        "help",
        "thanks",
        "list",
        "rename",
        "hand over",
        "history",
        "csv",
        "chart",
        "why",
        "silence",
        "zone",
    ]
    | Literal["cost", "audit", "rules", "let request", "let decide", "second person", "no second person", "reset rules"]
)

ALL = "*"
LONGEST_COMMAND = 5_000  # an edit, with room for a whole request in it


@dataclass(frozen=True, slots=True)
class Command:
    verb: Verb
    name: str = ""  # a subscription's name or id; ALL; or empty for the one that the thread is about
    argument: str = ""
    everywhere: bool = False  # a rule for the whole workspace, and not for this channel alone


_THIS = r"(?:this|that)(?: (?:one|subscription|digest|watch))?|it|the subscription|这个订阅|这个|这条|它|订阅"
_ALL = r"all(?: of them| (?:of )?(?:my |the )?subscriptions)?|everything|(?:我的)?(?:全部|所有)(?:的)?(?:订阅)?"
_PARTS = {
    "NAME": rf"(?P<name>{_THIS}|{_ALL}|[\w.:~-]+?)",
    "TEXT": r"(?P<argument>.+?)",
    "MAY": "(?:can|may)",
    "DECIDE": "(?:approve|decide|review)(?: requests| reviews| subscriptions)?",
    "REQUEST": "(?:request|ask|subscribe|make requests)(?: subscriptions)?",
}
# In order: the first form that fits the whole line wins.
_FORMS: dict[Verb, tuple[str, ...]] = {
    "approve": ("(?:i |(?:yes|ok|lgtm|looks good)[,.!]? )?(?:approved?|accept)(?: NAME)?", "(?:批准|同意|通过) ?NAME?"),
    "reject": ("(?:i |no,? )?(?:reject(?:ed)?|decline|discard)(?: NAME)?", "(?:拒绝|驳回|不同意) ?NAME?"),
    "agree": ("lgtm|looks good(?: to me)?|go ahead|ship it", "没问题"),
    "yes": (
        "y|yep|yeah|ok|okay|sure|confirm|👍|:\\+1:|yes(?:,? delete(?: it| them| all)?)?",
        "是的?|好的?|可以|确认|确定(?:删除)?|行",
    ),
    "cancel": (
        "n|no|nope|cancel|never ?mind|forget it|(?:don'?t|do not) (?:approve|delete)(?: it| yet)?",
        "不|否|不要|不用了?|取消|算了",
    ),
    "help": (
        r"help(?: \w+)?|\?|hi|hello|hey|commands|what can (?:you do|i say)|how does this work",
        "帮助|你好|你能做什么|怎么用",
    ),
    "thanks": ("(?:many )?thanks(?: a lot)?|thank you(?: very much)?|thx", "谢谢你?|多谢"),
    "list": (
        "list|ls|status|(?:list |show )?(?:me )?(?:all )?(?:my |the )?subscriptions|list all|what are you watching",
        "列表|订阅列表|(?:列出|查看|显示)?(?:我的|所有|全部)订阅|(?:列出|查看)订阅",
    ),
    "audit": ("(?:show )?(?:me )?(?:the )?audit(?: log)?", "(?:查看)?审计(?:日志|记录)?"),
    "rules": (
        "(?:show )?(?:the )?(?:permissions|rules)|who MAY (?:DECIDE|REQUEST)",
        "(?:查看)?权限|谁可以(?:批准|审批|订阅)",
    ),
    "reset rules": ("reset (?:the )?(?:permissions|rules)", "重置权限"),
    "no second person": (
        "(?:don'?t|do not|no longer) (?:require|need) a second person(?: to approve)?|allow self-approval",
        "不再?(?:需要|要求)(?:第二个?人|他人)(?:批准|审批)?",
    ),
    "second person": (
        "(?:require|need) a second person(?: to approve)?|a second person (?:must|has to|MAY) DECIDE",
        "(?:需要|要求|必须由?)(?:第二个?人|他人)(?:批准|审批)?",
    ),
    "let decide": (
        "(?:only )?TEXT MAY DECIDE",
        "let (?:only )?TEXT DECIDE",
        "(?:只有|仅)?TEXT(?:可以|才能|能)(?:批准|审批)",
    ),
    "let request": (
        "(?:only )?TEXT MAY REQUEST",
        "let (?:only )?TEXT REQUEST",
        "(?:只有|仅)?TEXT(?:可以|才能|能)(?:订阅|发起请求|申请)",
    ),
    "zone": (
        "(?:(?:set|change) (?:my )?|my )time ?zone(?: to| is|:)? TEXT",
        "(?:把|将)?(?:设置)?(?:我的)?时区(?:设置?[为成]|改[为成]|[为是:])? ?TEXT",
    ),
    "why": (
        "why (?:didn'?t|did not|haven'?t) (?:you|i) (?:post|send|show|get|see|tell me about)(?:ed)?(?: me)? TEXT",
        "why (?:wasn'?t|isn'?t|was|is) TEXT (?:not )?(?:posted|sent|shown|included|missing|in the digest)",
        "why(?: NAME)?",
        "(?:你)?为什么(?:没有?|不)(?:发送?|推送|显示)(?:给我)? ?TEXT",
    ),
    "silence": (
        r"(?:ignore|never show|don'?t show|hide|mute)(?: me)? (?:this|that)(?: (?:one|item|line|row))?(?: again)?",
        r"(?:ignore|never show|don'?t show|hide|mute) (?:number |item |line |#)?(?P<argument>\d{1,3})(?: again)?",
        r"(?:忽略|不再显示|别再发|屏蔽)(?:[这那]一?[条行个]|第 ?(?P<argument>\d{1,3}) ?[条行个])",
    ),
    "csv": (
        "(?:export )?(?:the )?history(?: of| for)?(?: NAME)?? (?:as |to |in )?csv",
        "export (?:the )?history(?:(?: of| for)? NAME)?",
        "导出 ?NAME? ?的?历史(?:记录)?",
    ),
    "history": (
        "(?:show )?(?:me )?(?:the )?history(?:(?: of| for)? NAME)?",
        "(?:查看)?历史(?:记录)? ?NAME?",
        "NAME ?的历史(?:记录)?",
    ),
    "cost": (
        "(?:show )?(?:the )?(?:model )?(?:costs?|spending|budget)(?:(?: of| for)? NAME)?",
        "(?:what|how much) (?:does|did|has) NAME cost",
        "(?:查看)?(?:费用|花费|预算) ?NAME?",
    ),
    "chart": (
        "(?:chart|plot|graph) (?:the )?TEXT (?:of|for) NAME",
        "(?:chart|plot|graph) the TEXT",
        "(?:chart|plot|graph)(?: NAME)?",
        "(?:画个?图|图表|走势图?) ?NAME?",
    ),
    "rename": (
        "rename(?: NAME)? (?:to|as) TEXT",
        "call (?P<name>it|this) TEXT",
        "[把将]? ?NAME? ?(?:重命名|改名)[为成]? ?TEXT",
    ),
    "hand over": (
        "(?:hand over|handover|transfer)(?: NAME)? to TEXT",
        "hand NAME over to TEXT",
        "[把将]? ?NAME? ?(?:转交|移交|转让)给 ?TEXT",
    ),
    "pause": (
        "(?:pause|snooze|suspend)(?: NAME)?? (?:until|till|for) TEXT",
        "stop (?:posting|sending)(?: NAME)?|(?:pause|snooze|suspend)",
        "(?:pause|snooze|suspend|stop) NAME",
        "暂停 ?NAME?? ?(?:直到|到|至) ?TEXT",
        "(?:暂停|停止) ?NAME?",
    ),
    "repair": ("(?:repair|fix)(?: NAME)?", "修复 ?NAME?"),
    "resume": ("(?:resume|unpause|restart)(?: NAME)?", "(?:恢复|继续) ?NAME?"),
    "delete": ("(?:delete|unsubscribe(?: from)?)(?: NAME)?", "(?:remove|cancel) NAME", "(?:删除|取消订阅|退订) ?NAME?"),
    "run": ("(?:run|check)(?: NAME)??(?: (?:right )?now)?", "(?:立即|现在|马上)?(?:运行|检查|执行)(?:一下)? ?NAME?"),
    "show": ("(?:show|describe|details(?: of)?)(?: NAME)?", "(?:查看|显示|详情) ?NAME?"),
    "change": ("(?:edit|change|update) NAME(?: ?[:,] ?| (?:to |so that )?)TEXT", "(?:修改|编辑) ?NAME[ :,]+TEXT"),
}
_POLITE = re.compile(
    r"^(?:(?:please|pls|can you|could you) |请(?:帮我)?|帮我)+|,? (?:please|pls|thanks|thank you)$|吧$", re.I
)
_SCOPE = re.compile(
    r" (?:(?P<here>here|in this channel)|(?:in|for) (?:this|the(?: whole)?) (?:workspace|server)|everywhere)$"
    r"|^在?(?:(?P<this>本频道)|整个(?:工作区|服务器))[中里内]?,?",
    re.IGNORECASE,
)
_ORDER = re.compile(
    r"(?:only|make|change|add|drop|remove|include|exclude|without|leave out|ignore|hide|never show|sort|use|also"
    r"|post|check|top \d+|the other list|i mean)\b|def parse|```"
    r"|只[要发看]|改|换|加上|添加|去掉|不要|排除|忽略|不再|按",
    re.IGNORECASE,
)
_RULE_VERBS = ("let request", "let decide", "second person", "no second person", "reset rules", "rules")
_PATTERNS = [
    (verb, re.compile(re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], form), re.IGNORECASE | re.DOTALL))
    for verb, forms in _FORMS.items()
    for form in forms
]


def read_command(text: str, *, only: Verb | None = None) -> Command | None:
    if len(text) > LONGEST_COMMAND:
        return None
    line = unicodedata.normalize("NFKC", text).replace("’", "'").strip()
    # Only an edit can run over several lines, as pasted code does.
    line = line if "\n" in line else " ".join(line.split())
    line = _POLITE.sub("", line.lstrip("/").strip("*_`").rstrip(".!?。 ") or line)
    scope = _SCOPE.search(line)
    for verb, pattern in _PATTERNS:
        if only not in (None, verb):
            continue
        if match := pattern.fullmatch(_SCOPE.sub("", line) if verb in _RULE_VERBS else line):
            parts = match.groupdict()
            everywhere = bool(verb in _RULE_VERBS and scope and not scope.lastgroup)
            return Command(verb, _name(parts.get("name") or ""), (parts.get("argument") or "").strip(), everywhere)
    return None


def sounds_like_an_order(text: str) -> bool:
    """ "Make it 3pm" does. "See you at 3pm" and a pasted link do not, though a change could be read into either."""
    return _ORDER.match(_POLITE.sub("", text.strip())) is not None


def _name(typed: str) -> str:
    if re.fullmatch(_ALL, typed, re.IGNORECASE):
        return ALL
    return "" if re.fullmatch(_THIS, typed, re.IGNORECASE) else typed
