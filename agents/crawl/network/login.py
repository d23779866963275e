"""A secret header that is bound to one host."""

import re
from collections.abc import Mapping

from pydantic import ConfigDict, SecretStr, field_validator

from agents.crawl.network.guard import canonical_host
from agents.frozen import Frozen

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
# These say where a request goes and where it ends.
_FRAMING = {"host", "connection", "content-length", "transfer-encoding", "upgrade", "proxy-authorization"}


class Login(Frozen):
    # Pydantic would otherwise quote the secret in the error for a login that it refuses.
    model_config = ConfigDict(hide_input_in_errors=True)

    name: str
    host: str
    header: str  # "Cookie", for cookies
    value: SecretStr

    @field_validator("host")
    @classmethod
    def _one_spelling(cls, host: str) -> str:
        return canonical_host(host.strip())

    @field_validator("header")
    @classmethod
    def _a_header_name(cls, header: str) -> str:
        if not _HEADER_NAME.fullmatch(header) or header.lower() in _FRAMING:
            raise ValueError("give the name of a header that carries a login, such as Authorization or Cookie")
        return header

    @field_validator("value")
    @classmethod
    def _one_line(cls, value: SecretStr) -> SecretStr:
        secret = value.get_secret_value().strip()
        if not (secret and secret.isprintable()):
            raise ValueError("a login's value is one line of text, and not empty")
        return SecretStr(secret)

    def added_to(self, headers: Mapping[str, str]) -> dict[str, str]:
        """Cookies that the site has just set are kept, and win over stored ones: it may have renewed the session."""
        ours = self.header.lower()
        value = self.value.get_secret_value()
        if ours == "cookie":
            pairs = ";".join([value, *(headers[name] for name in headers if name.lower() == ours)]).split(";")
            value = "; ".join({pair.partition("=")[0]: pair for pair in map(str.strip, pairs) if pair}.values())
        return {name: headers[name] for name in headers if name.lower() != ours} | {self.header: value}
