"""The operator's proxy, through which all requests go if there is one."""

from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit


@dataclass(frozen=True, slots=True)
class Proxy:
    host: str
    port: int
    tls: bool
    url: str = field(repr=False)
    authorization: str | None = field(repr=False)

    @classmethod
    def parse(cls, url: str) -> "Proxy":
        """Raises ValueError, which does not quote the URL: it may hold a password."""
        with suppress(ValueError):
            parts = urlsplit(url)
            if parts.scheme in {"http", "https"} and parts.hostname:
                tls = parts.scheme == "https"
                account = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
                authorization = f"Basic {b64encode(account.encode()).decode()}" if parts.username else None
                return cls(parts.hostname, parts.port or (443 if tls else 80), tls, url, authorization)
        raise ValueError(
            "A proxy is written http://HOST:PORT or https://HOST:PORT, with USER:PASSWORD@ if it needs one."
        )
