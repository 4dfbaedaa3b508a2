"""The ways of asking for a plugin.

They are cut out of a query whole, or "find me a plugin to manage…" would hold the lexicon's "find plugin".
"""

import re

from lexicon.text import fold

_PLUGIN = r"(?:an?|some|any) (?:dsh )?(?:plug-?in|add-?on|extension|tool)s?"
_ENGLISH = (
    rf"(?i)\b(?:(?:find|get|recommend|suggest|show|give|need|want|install|for|there) (?:me )?{_PLUGIN}(?: to| for)?"
    rf"|{_PLUGIN} (?:that|which|to|for)|(?:find|get|recommend) me"
    r"|(?:best|top|good|popular|useful|recommend|recommended) (?:dsh )?plug-?ins?)\b"
)
_CHINESE = (
    r"有没有|的(?:插件|工具)(?=[ ,.?!吗呢啊]{0,5}$)|^(?:请|帮我|给我|我想){0,3}(?:找|求|推荐)一?[个款下]"
    r"|(?:推荐|热门|必装|必备)的?插件"
)


def without_request(text: str) -> str:
    text = fold(text)
    if " " in text:
        text = re.sub(_ENGLISH, ",", text)
    return text if text.isascii() else re.sub(_CHINESE, ",", text)
