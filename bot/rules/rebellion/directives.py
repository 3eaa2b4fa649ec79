"""Standing directives as they are typed."""

import re

from bot.rules.errors import Refusal
from bot.rules.rebellion.phrases import pieces
from bot.rules.text import fold, quoted

_FORMS = {
    "ask": "ask(?:ing)?(?: (?:for|to|them to))?(?: surrenders?)?",
    "hold": "(?:hold(?:ing)?|fight(?:ing)?) (?:to the (?:end|last|death)|out)",
    "crew": "(?:send(?:ing)? )?(?:a )?command crews?",
    "straight": "(?:go(?:ing)? )?(?:straight(?: (?:for|to) (?:the )?control cent(?:er|re))?|control cent(?:er|re))",
    "sweep": "sweep(?: (?:the )?(?:whole )?(?:star)?bases?)?",
}
_AFTER_THE_HEADING = {"hold": "|hold", "crew": "|crews?"}
_DENIAL = "no |dont |do not |never |stop |without "
_HEADING = re.compile(r"^(?:set )?(?:standing )?directives? ")
_MENTION = re.compile(rf"\b(?:surrender|command crew|control cent|{_FORMS['hold']})")
_HOW = (
    "The directives are: ask for surrender, hold to the end, send a command crew, and go straight for the control "
    'center. They bind every fleet, so give them a line of their own, with "do not" before one to drop it.'
)


def typed_directives(statement: str) -> dict[str, bool] | None:
    """Return the directives that a statement turns on or off, or None if it is not about directives."""
    parts = pieces(statement)
    has_heading = bool(parts and _HEADING.match(parts[0]))
    parts = [_HEADING.sub("", part) for part in parts]
    found = [_directive(part, has_heading=has_heading) for part in parts]
    if parts and all(found):
        if " and " in fold(statement) and re.match(_DENIAL, parts[0]) and not re.match(_DENIAL, parts[-1]):
            raise Refusal('Does that "not" cover both? Put each directive on a line of its own.')
        return dict(filter(None, found))
    if has_heading:
        raise Refusal(f"{quoted(parts[found.index(None)])} is no directive. {_HOW}")
    if mention := _MENTION.search(fold(statement)):
        giving_up = " To give up the war, say surrender alone." if mention[0] == "surrender" else ""
        raise Refusal(_HOW + giving_up)
    return None


def _directive(piece: str, *, has_heading: bool) -> tuple[str, bool] | None:
    for name, forms in _FORMS.items():
        short = _AFTER_THE_HEADING.get(name, "") if has_heading else ""
        shape = f"(?:set |always )?({_DENIAL})?(?:{forms}{short})(?: yes| on|( no| off))?"
        if match := re.fullmatch(shape, piece):
            is_on = not (match[1] or match[2])
            return ("straight", not is_on) if name == "sweep" else (name, is_on)
    return None
