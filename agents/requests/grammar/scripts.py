"""Chinese and Japanese characters, reduced to one stand-in for each script.

A range of 27,000 characters takes a millisecond to compile at each place where it stands in a pattern. So patterns
name the stand-ins, and are matched against a copy of the text that has them, at the same positions.
"""

import re

HAN = "字"
KANA = "の"


def with_stand_ins(text: str, keep: str = "") -> str:
    if text.isascii():
        return text
    text = re.sub("[\u3041-\u30fa\u30fc]", KANA, text)
    return re.sub("[\u3400-\u9fff]", lambda found: found[0] if found[0] in keep else HAN, text)
