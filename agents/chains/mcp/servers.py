"""The operator's `mcpServers` file."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

_NAME = re.compile(r"[\w.-]+")
_VARIABLE = re.compile(r"\$\{(?:env:)?(?P<name>[^{}]+?)(?::-(?P<default>[^{}]*))?\}")
_HEADER = re.compile(r"[\w!#$%&'*+.^`|~-]+: [\t -~]*", re.ASCII)
_KEYS = ("command", "args", "env", "cwd", "url", "serverUrl", "httpUrl", "headers", "type")
_STREAMABLE = ("", "http", "streamablehttp")


@dataclass(frozen=True)
class Program:
    """A server that the bot starts, and speaks to over stdio."""

    command: str
    args: tuple[str, ...] = field(default=(), repr=False)
    env: dict[str, str] = field(default_factory=dict, repr=False)
    cwd: Path | None = None


@dataclass(frozen=True)
class Endpoint:
    """A server that is reached over streamable HTTP."""

    url: str = field(repr=False)
    headers: dict[str, str] = field(default_factory=dict, repr=False)


Server = Program | Endpoint


def read_servers(path: Path, variables: Mapping[str, str] = os.environ) -> dict[str, Server]:
    """The servers that are not disabled. A ValueError names the file, the server and the cause, and quotes no value."""
    try:
        saved = path.read_bytes()
        text = _plain_json(saved.decode(json.detect_encoding(saved)))
        content = json.loads(text, object_pairs_hook=_without_repeats)
        return dict(_servers(content, path.absolute().parent, variables))
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"{path}: not JSON at line {error.lineno}, column {error.colno}: {error.msg}") from None
    except UnicodeDecodeError:
        raise ValueError(f"{path}: not readable as text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: {error}") from None


def _plain_json(text: str) -> str:
    """Blank out comments and trailing commas. A JSON5 parser would, but it also drops a stray backslash in silence."""
    for extra in (r"//.*|/\*[\s\S]*?\*/", r",(?=\s*[\]}])"):
        text = re.sub(rf'("(?:\\.|[^"\\])*")|{extra}', lambda found: found[1] or re.sub(".", " ", found[0]), text)
    return text


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for name, value in pairs:
        if found.setdefault(name, value) != value and isinstance(value, dict):
            raise ValueError(f"{name!r} is there twice")
        found[name] = value
    return found


def _servers(content: object, folder: Path, variables: Mapping[str, str]) -> Iterator[tuple[str, Server]]:
    entries = content.get("mcpServers", content.get("servers")) if isinstance(content, dict) else None
    if not isinstance(entries, dict):
        raise ValueError('expected {"mcpServers": {"NAME": {...}}}')
    for name, entry in entries.items():
        try:
            if not isinstance(entry, dict):
                raise ValueError("expected an object with a command or a url")
            if entry.get("disabled") in (True, "true") or entry.get("enabled") in (False, "false"):
                continue
            if not _NAME.fullmatch(name):
                raise ValueError("a name may hold only letters, digits, '_', '.' and '-'")
            yield name, _server({key: _expanded(entry[key], variables) for key in _KEYS if key in entry}, folder)
        except ValueError as error:
            raise ValueError(f"server {name!r}: {error}") from None


def _server(entry: dict[str, object], folder: Path) -> Server:
    command, url = entry.get("command"), entry.get("url") or entry.get("serverUrl") or entry.get("httpUrl")
    if bool(command) == bool(url):
        raise ValueError("give either a command or a url")
    if url:
        return _endpoint(_text(url, "url").strip(), entry)
    args, cwd = entry.get("args") or [], entry.get("cwd")
    if not isinstance(args, list):
        raise ValueError("args must be a list")
    return Program(
        command=os.path.expanduser(_text(command, "command").strip()),  # noqa: PTH111  # Path would drop a "./"
        args=tuple(_text(arg, "args") for arg in args),
        env=_table(entry, "env"),
        cwd=folder / os.path.expanduser(_text(cwd, "cwd")) if cwd else None,  # noqa: PTH111
    )


def _endpoint(url: str, entry: dict[str, object]) -> Endpoint:
    transport = str(entry.get("type") or "")
    if re.sub(r"[-_]", "", transport.lower()) not in _STREAMABLE:
        raise ValueError(f'type {transport!r} is not supported with a url; use its streamable HTTP address and "http"')
    if not _is_web_address(url):
        raise ValueError("url must be an http:// or https:// address")
    headers = {name: value.strip() for name, value in _table(entry, "headers").items()}
    for name, value in headers.items():
        if not _HEADER.fullmatch(f"{name}: {value}"):
            raise ValueError(f"header {name!r} holds a character that HTTP does not allow")
    return Endpoint(url, headers)


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _table(entry: dict[str, object], key: str) -> dict[str, str]:
    table = entry.get(key) or {}
    if not isinstance(table, dict):
        raise ValueError(f"{key} must be an object of names and values")
    return {name: _text(value, f"{key}.{name}") for name, value in table.items() if value is not None}


def _text(value: object, where: str) -> str:
    if isinstance(value, int | float):  # a port or a flag, written without quotes
        return json.dumps(value)
    if not isinstance(value, str):
        raise ValueError(f"{where} must be text")
    return value


def _expanded(value: object, variables: Mapping[str, str]) -> object:
    def expand(variable: re.Match[str]) -> str:
        name, default = variable["name"], variable["default"]
        if default is None and name not in variables:
            raise ValueError(f"${{{name}}} is not set in the environment")
        return variables.get(name) or default or ""

    if isinstance(value, list):
        return [_expanded(part, variables) for part in value]
    if isinstance(value, dict):
        return {name: _expanded(part, variables) for name, part in value.items()}
    return _VARIABLE.sub(expand, value) if isinstance(value, str) else value
