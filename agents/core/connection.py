"""One request to an OpenAI-compatible server. The SDK's types and errors stop here; it is slow to import."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import openai
from pydantic import AliasChoices, BaseModel, Field

from agents.core.errors import ModelError

_CONTEXT_EXCEEDED = re.compile(r"context[ _](length|size|window)|(prompt|input) is too long", re.IGNORECASE)


class Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Part(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    part: _Part | None = Field(None, validation_alias=AliasChoices("message", "delta"))
    finish_reason: str | None = None


class _Body(BaseModel):
    """What is read of a completion or a chunk. The SDK checks neither, and even passes on a proxy's HTML page."""

    choices: list[_Choice] | None = None
    usage: Tokens | None = None


@dataclass(slots=True)
class Reply:
    """Filled as the answer arrives, so that what was spent is known even if it never ends."""

    text: str = ""
    refusal: str = ""
    finish_reason: str | None = None
    tokens: Tokens | None = None

    def add(self, received: object) -> None:
        body = _Body.model_validate(received, from_attributes=True)
        self.tokens = body.usage or self.tokens
        for choice in (body.choices or [])[:1]:
            self.finish_reason = choice.finish_reason or self.finish_reason
            if choice.part:
                self.text += choice.part.content or ""
                self.refusal += choice.part.refusal or ""


class Connection:
    def __init__(self, base_url: str | None, api_key: str | None) -> None:
        self._base_url = base_url
        self._api_key = api_key
        self._first_dialect: dict[tuple[type[BaseModel] | None, bool], int] = {}

    async def complete(
        self,
        request: Mapping[str, Any],
        reply: Reply,
        schema: type[BaseModel] | None,
        on_text: Callable[[str], object] | None,
    ) -> None:
        """Fill `reply`, streaming if there is an `on_text`. Raises ModelError."""
        try:
            async with self._new_client() as client:
                response = await self._negotiate(client, request, schema, stream=on_text is not None)
                if on_text is None:
                    reply.add(response)
                else:
                    async with response:
                        async for chunk in response:
                            reply.add(chunk)
                            on_text(reply.text)
        except openai.APIStatusError as error:
            raise _explain(error) from error
        except (openai.OpenAIError, ValueError) as error:
            raise ModelError("unavailable", str(error)) from error
        if not (reply.finish_reason or (on_text is None and (reply.text or reply.refusal))):
            raise ModelError("unavailable", "the server sent no complete reply")

    def _new_client(self) -> openai.AsyncOpenAI:
        """One for each request: its sockets belong to one event loop, and the sync forms start a loop for each call."""
        api_key = self._api_key or os.environ.get("OPENAI_API_KEY") or "none"  # Local servers want none; the SDK does.
        try:
            return openai.AsyncOpenAI(base_url=self._base_url, api_key=api_key, max_retries=0)
        except Exception as error:  # A malformed address or proxy, in types that belong to the SDK's HTTP library.
            raise ModelError("rejected", str(error)) from error

    async def _negotiate(
        self, client: openai.AsyncOpenAI, request: Mapping[str, Any], schema: type[BaseModel] | None, *, stream: bool
    ) -> Any:
        """Ask in ever plainer dialects until the server takes one, and start with that one next time."""
        dialects = _dialects(schema, stream=stream)
        position = self._first_dialect.get((schema, stream), 0)
        while True:
            try:
                response = await client.chat.completions.create(**request, **dialects[position], stream=stream)
            except openai.APIStatusError as error:
                position += 1
                if position == len(dialects) or not _may_be_the_dialect(error):
                    raise
            else:
                if position:
                    self._first_dialect[schema, stream] = position
                return response


def _dialects(schema: type[BaseModel] | None, *, stream: bool) -> list[dict[str, Any]]:
    counted = {"stream_options": {"include_usage": True}} if stream else {}
    dialects: list[dict[str, Any]] = []
    if schema:
        strict = openai.pydantic_function_tool(schema)["function"]["parameters"]
        exact = {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": strict}}
        dialects += [{**counted, "response_format": wanted} for wanted in (exact, {"type": "json_object"})]
    return [*dialects, counted, {}] if counted else [*dialects, {}]


def _may_be_the_dialect(error: openai.APIStatusError) -> bool:
    # Servers word an unknown option in too many ways to list, and a request that is turned down costs nothing.
    suspect = error.status_code in (400, 422) or "response_format" in error.message
    return suspect and _explain(error).kind != "too_long"


def _explain(error: openai.APIStatusError) -> ModelError:
    status, detail = error.status_code, error.message[:500]
    if status == 402 or "insufficient_quota" in (error.code, error.type):
        return ModelError("quota", detail)
    if status == 413 or _CONTEXT_EXCEEDED.search(f"{error.code} {error.message}"):
        return ModelError("too_long", detail)
    if status in (408, 409, 429) or status >= 500:
        wait = error.response.headers.get("retry-after", "")
        return ModelError("unavailable", detail, retry_after=float(wait) if re.fullmatch(r"\d+(\.\d+)?", wait) else 0)
    return ModelError("rejected", detail)
