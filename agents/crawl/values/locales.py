"""What a language tag such as `de-CH` says about how numbers and dates are written."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

_COMMA_LANGUAGES = re.compile(
    "az|be|bg|bs|ca|cs|da|de|el|es|et|eu|fi|fr|gl|hr|hu|id|is|it|kk|lt|lv|mk|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sq|sr|sv|"
    "tr|uk|vi"
)
_POINT_REGIONS = re.compile("ch|do|gt|hn|li|mx|ni|pa|pe|pr|sv|us")
_DAY_FIRST_REGIONS = re.compile("au|gb|hk|ie|in|ke|mt|my|ng|nz|pk|sg|uk")


class Conventions(NamedTuple):
    decimal_mark: Literal[".", ","] | None
    day_first: bool | None


@lru_cache(maxsize=64)
def conventions(locale: str | None) -> Conventions:
    """None stands for "the tag does not say": plain `en` is written on both sides of the Atlantic."""
    if not locale:
        return Conventions(None, None)
    language, *rest = locale.strip().lower().replace("_", "-").split("-")
    region = rest[-1] if rest else ""
    if _COMMA_LANGUAGES.fullmatch(language):
        return Conventions("." if _POINT_REGIONS.fullmatch(region) else ",", None if region == "us" else True)
    if region == "us":
        return Conventions(".", False)
    return Conventions(".", True if _DAY_FIRST_REGIONS.fullmatch(region) else None)
