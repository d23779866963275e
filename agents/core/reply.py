"""What is read of a server's answer. The SDK checks none of it, and even passes on a proxy's HTML page."""

from dataclasses import dataclass

from pydantic import AliasChoices, BaseModel, Field


class _Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None


class _Piece(BaseModel):
    """Mistral's reasoning models give a list of these for content. One that holds thoughts has no text."""

    text: str = ""


class _Part(BaseModel):
    content: str | list[_Piece] | None = None
    refusal: str | None = None

    @property
    def text(self) -> str:
        return self.content if isinstance(self.content, str) else "".join(piece.text for piece in self.content or ())


class _Choice(BaseModel):
    part: _Part | None = Field(None, validation_alias=AliasChoices("message", "delta"))
    finish_reason: str | None = None


class _Body(BaseModel):
    choices: list[_Choice] | None = None
    usage: _Tokens | None = None


@dataclass(slots=True)
class Reply:
    """Filled as the answer arrives, so that what was spent is known even if it never ends."""

    text: str = ""
    refusal: str = ""
    finish_reason: str | None = None
    input_tokens: int = 0
    """0 until the server gives a count, as is `output_tokens`."""
    output_tokens: int = 0

    def add(self, completion_or_chunk: object) -> None:
        body = _Body.model_validate(completion_or_chunk, from_attributes=True)
        if usage := body.usage:
            self.input_tokens = usage.prompt_tokens or 0
            # Some servers count a model's thoughts, which are billed as output, only in the total.
            self.output_tokens = max(usage.completion_tokens or 0, (usage.total_tokens or 0) - self.input_tokens)
        for choice in (body.choices or [])[:1]:
            self.finish_reason = choice.finish_reason or self.finish_reason
            if choice.part:
                self.text += choice.part.text
                self.refusal += choice.part.refusal or ""
