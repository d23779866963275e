"""Run crawl code in Monty, where it can call the page's methods and nothing else."""

import ast
from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from time import monotonic
from typing import Any

from pydantic_monty import Monty, MontyCrashedError, MontyError, MontyRuntimeError, MontySyntaxError, ResourceLimits
from selectolax.lexbor import LexborNode

from agents.crawl.crawler import MAX_CODE_LENGTH, Form
from agents.crawl.errors import CrawlError
from agents.crawl.page import METHODS, Page
from agents.crawl.page.fields import KINDS
from agents.crawl.rows import Row, Value
from agents.crawl.sandbox.results import checked_rows
from agents.wording import COMMA, Phrase
from agents.wording import crawl as wording

SECONDS = 2
MEGABYTES = 64
PRINT_LIMIT = 10_000
MODULES = ("datetime", "json", "math", "re")

_PROGRAMS_KEPT = 2_048
_LIMITS = ResourceLimits(max_feed_duration_secs=SECONDS, max_memory=MEGABYTES * 2**20, max_suspensions=20_000)
_OUT_OF_TIME = wording.OUT_OF_TIME.format(seconds=SECONDS)
_LISTINGS = ("rows", "records", "feed", "documents", "sections", "plans", "unit_prices")
_CONSTRUCTOR = 'def {0}(selector=None, **options): return {{"kind": "{0}", "selector": selector, **options}}'
_METHOD = '    def {0}(self, /, *args, **kwargs): return _host("{0}", args, kwargs)'


_Request = tuple[str, tuple[Any, ...], dict[str, Any]]  # a method of the page, with its arguments


@dataclass(frozen=True, slots=True)
class Call:
    """One use of the page by crawl code."""

    method: str
    selector: str | None  # the first argument, if it is text
    count: int | None  # how many items it gave, if it gave a list


@dataclass(frozen=True, slots=True)
class SandboxRun:
    rows: list[Row]
    form: Form
    calls: list[Call]
    records: Sequence[Any] = ()  # each row's element or data, if the code has left its cells as they were
    numbers: Sequence[LexborNode | str] = ()  # what each number was read from


@cache
def interpreter() -> Monty:
    """This process's Monty, which must be entered before any code is run."""
    return Monty(max_processes=1, request_timeout=2 * SECONDS, max_checkouts_per_worker=10_000)


def run_code(code: str, page: Page) -> SandboxRun:
    """Each run has a session of its own, so nothing is left of the one before. Any fault is `broken`."""
    program, trail = _prepare(code), page.trail
    if request := sole_call(code):
        with suppress(Exception):  # The whole run below meets the same fault, and can name its line.
            trail.records, trail.numbers, host = [], [], _Host(page)
            result = host.call(*request)
            return _run_of(result, host, trail.records, trail.numbers)
    trail.records, trail.numbers, host = [], [], _Host(page)
    inputs = {"_url": page.url, "_title": page.title if program.reads_title else ""}
    run = _run_of(_execute(program, host, inputs), host, [], trail.numbers)
    return replace(run, records=_records_of(run.rows, host.last_result, trail.records)) if len(host.calls) == 1 else run


def _records_of(rows: list[Row], listed: object, records: Sequence[Any]) -> list[Any]:
    """Code that only leaves rows out or reorders them keeps their records, where a change beside the columns shows."""
    if not records or not isinstance(listed, list) or len(listed) != len(records):
        return []
    waiting = defaultdict[frozenset[tuple[str, Value]], deque[Any]](deque)
    for row, record in zip(listed, records, strict=True):
        waiting[frozenset(row.items())].append(record)
    found = [alike.popleft() for row in rows if (alike := waiting[frozenset(row.items())])]
    return found if len(found) == len(rows) else []


def _run_of(result: object, host: "_Host", records: Sequence[Any], numbers: Sequence[LexborNode | str]) -> SandboxRun:
    rows = checked_rows(result)
    return SandboxRun(rows, _form(result, rows, host.calls), host.calls, records, list(numbers))


def sole_call(code: str) -> _Request | None:
    """The call, if the code only returns what one call gives."""
    with suppress(CrawlError):  # A run of the code will tell of it.
        if (program := _prepare(code)).only_forwards:
            return _forwarded_call(program)
    return None


@lru_cache(maxsize=_PROGRAMS_KEPT)
def _forwarded_call(program: "_Program") -> _Request:
    """Such code cannot look at the page, so it asks the same of every one. The sandbox works that out once."""
    listener = _Listener()
    _execute(program, listener, {"_url": "", "_title": ""})
    [request] = listener.requests
    return request


def run_transform(code: str, rows: list[Row]) -> list[Row]:
    """The code gets a copy of the rows, and no page."""
    code = _tidied(code)
    _checked_nodes(code, "transform", wording.NO_TRANSFORM_FUNCTION)
    program = _Program(f"{code}\n\ntransform(_rows)", range(1, code.count("\n") + 2))
    return checked_rows(_execute(program, _Host(None), {"_rows": rows}))


def _execute(program: "_Program", host: "_Host", inputs: dict[str, Any]) -> object:
    try:
        with interpreter().checkout(limits=_LIMITS, os_policy={"sleep": "zero"}) as session:
            result = session.feed_run(
                program.source, inputs=inputs, external_lookup={"_host": host.call}, print_callback=host.print
            )
    except (MontyError, _OverrunError) as error:
        raise _failure(host.overrun or _describe(error), program.line_of(error)) from None
    if host.overrun:  # the code caught the error that was meant to stop it
        raise _failure(host.overrun, None)
    return result


@dataclass(frozen=True, slots=True)
class _Program:
    source: str
    lines: range  # where the user's code stands in the source
    reads_title: bool = False
    only_forwards: bool = False

    def line_of(self, error: Exception) -> int | None:
        frames = error.traceback() if isinstance(error, MontyRuntimeError | MontySyntaxError) else []
        return next((self.lines.index(frame.line) + 1 for frame in reversed(frames) if frame.line in self.lines), None)


@lru_cache(maxsize=_PROGRAMS_KEPT)
def _prepare(code: str) -> _Program:
    code = _tidied(code)
    nodes = _checked_nodes(code, "parse", wording.NO_PARSE_FUNCTION)
    # Monty compiles the prelude anew for every run, so it holds only what this code mentions.
    prelude = [
        *(_CONSTRUCTOR.format(kind) for kind in KINDS if kind in code),
        "class _Page:\n    url = _url\n    title = _title",
        *(_METHOD.format(method) for method in METHODS if method in code),
    ]
    opening = "\n".join(prelude) + "\n"
    first = opening.count("\n") + 1
    return _Program(
        source=f"{opening}{code}\n\nparse(_Page())",
        lines=range(first, first + code.count("\n") + 1),
        reads_title=any(isinstance(node, ast.Attribute) and node.attr == "title" for node in nodes),
        only_forwards=_only_forwards(nodes),
    )


def _tidied(code: str) -> str:
    return code.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _checked_nodes(code: str, function: str, if_absent: Phrase) -> list[ast.AST]:
    """The code's syntax tree, from the module down."""
    if len(code) > MAX_CODE_LENGTH:
        raise CrawlError("broken", wording.CODE_TOO_LONG.format(limit=MAX_CODE_LENGTH))
    try:
        module = ast.parse(code)
    except SyntaxError as error:
        raise _failure(f"SyntaxError: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise _failure(f"{type(error).__name__}: {error}", None) from None
    if not any(isinstance(node, ast.FunctionDef) and node.name == function for node in module.body):
        raise CrawlError("broken", if_absent)
    nodes = list(ast.walk(module))
    _check_imports(nodes)
    return nodes


def _check_imports(nodes: list[ast.AST]) -> None:
    """For a clear answer only: Monty's own `os` and `pathlib` reach nothing either."""
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module or "."]
            if name := next((name for name in names if name not in MODULES), None):
                reason = wording.IMPORT_REFUSED.format(module=name, line=node.lineno, allowed=COMMA.join(MODULES))
                raise CrawlError("broken", reason)


def _only_forwards(nodes: list[ast.AST]) -> bool:
    """Whether the code is just `return page.method(…)` with fields. It sees no row, so none need cross over."""
    match list(ast.iter_child_nodes(nodes[0])):
        case [
            ast.FunctionDef(
                args=ast.arguments(args=[ast.arg(arg="page")]),
                decorator_list=[],
                body=[ast.Return(value=ast.Call(func=ast.Attribute(value=ast.Name(id="page"))))],
            )
        ]:
            names = [node.id for node in nodes if isinstance(node, ast.Name)]
            return names.count("page") == 1 and set(names) <= {"page", *KINDS}
    return False


class _OverrunError(Exception):
    pass


class _Host:
    """The sandbox's two ways out. Monty's clock stops while the host works, so the host keeps time as well."""

    def __init__(self, page: Page | None) -> None:
        self._page = page
        self._deadline = float("inf")
        self._printed = 0
        self.calls: list[Call] = []
        self.last_result: object = None
        self.overrun: Phrase | None = None

    def call(self, method: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> object:
        if self._page is None or method not in METHODS:
            raise AttributeError(f"page has no method {method!r}")
        if monotonic() > self._deadline:
            self._stop(_OUT_OF_TIME)
        try:
            result = getattr(self._page, method)(*args, **kwargs)
        finally:
            # The first call pays for parsing the page, which is not the code's doing.
            self._deadline = min(self._deadline, monotonic() + SECONDS)
        selector = args[0] if args and isinstance(args[0], str) else None
        self.calls.append(Call(method, selector, len(result) if isinstance(result, list) else None))
        self.last_result = result
        return result

    def print(self, _stream: str, text: str) -> None:
        self._printed += len(text)
        if self._printed > PRINT_LIMIT:
            self._stop(wording.PRINTED_TOO_MUCH.format(limit=PRINT_LIMIT))

    def _stop(self, reason: Phrase) -> None:
        self.overrun = reason
        raise _OverrunError


class _Listener(_Host):
    """Notes what is asked of the page, and answers nothing."""

    def __init__(self) -> None:
        super().__init__(None)
        self.requests: list[_Request] = []

    def call(self, method: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.requests.append((method, args, kwargs))


def _form(result: object, rows: list[Row], calls: list[Call]) -> Form:
    if any(call.method in ("paragraphs", "content", "priced_lines") for call in calls):
        return "text"
    is_one_row = len(rows) == 1 and bool(calls) and all(call.method not in _LISTINGS for call in calls)
    return "single" if isinstance(result, dict) or is_one_row else "list"


def _describe(error: Exception) -> Phrase | str:
    if isinstance(error, MontyCrashedError):
        return _OUT_OF_TIME if error.timed_out else wording.INTERPRETER_CRASHED
    cause = error.exception() if isinstance(error, MontyError) else error
    if isinstance(cause, TimeoutError):
        return _OUT_OF_TIME
    if isinstance(cause, MemoryError):
        return wording.OUT_OF_MEMORY.format(megabytes=MEGABYTES)
    return f"{type(cause).__name__}: {cause}"[:300].replace("'_Page' object", "page")


def _failure(error: Phrase | str, line: int | None) -> CrawlError:
    return CrawlError(
        "broken", (wording.CODE_FAILED_AT if line else wording.CODE_FAILED).format(line=line, error=error)
    )
