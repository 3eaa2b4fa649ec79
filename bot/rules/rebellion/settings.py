"""Orders that are for no fleet, as typed: purchases, and standing directives."""

import re
from collections.abc import Iterator

from bot.rules.errors import Refusal
from bot.rules.rebellion.budget import ITEMS
from bot.rules.rebellion.phrases import without_thousands
from bot.rules.text import fold, listed, nearest, plain, quoted

_ITEM_NAMES = {
    "ships": "ships?|(?:light )?cruisers?",
    "training": "training|train|hunts?(?: before the war)?|hunting fleets?",
    "comms": "comms?|communications?(?: net)?|net",
    "spies": "spies(?: in the starbases)?|spy",
    "troops": "troops?|army|armies|infantry",
    "crews": "(?:spare )?crews?",
    "tech": "tech(?:nology)?|tl",
    "stealth": "stealth",
}
_YES, _NO = "yes|on|true", "no|off|none|false"
_AMOUNT = f"[0-9]{{1,9}}|{_YES}|{_NO}"
_PURCHASES = {
    item: re.compile(
        rf"(?:(?:buy|get) )?(?:(?P<before>[0-9]{{1,9}}|no|without) ?(?:x |levels? of )?)?(?:(?:{names}) ?)+(?:buy )?"
        rf"(?:level |to |x ?)?(?P<after>{_AMOUNT})?"
    )
    for item, names in _ITEM_NAMES.items()
}
_DIRECTIVE_NAMES = {
    "ask": "ask(?:ing)?(?: (?:for|to|them to))?(?: surrenders?)?",
    "hold": "(?:hold(?:ing)?|fight(?:ing)?) (?:to the (?:end|last|death)|out)",
    "crew": "(?:send(?:ing)? )?(?:a )?command crews?",
    "straight": "(?:go(?:ing)? )?(?:straight(?: (?:for|to) (?:the )?control cent(?:er|re))?|control cent(?:er|re))",
    "sweep": "sweep(?: (?:the )?(?:whole )?(?:star)?bases?)?",
}
_AFTER_THE_HEADING = {"hold": "|hold", "crew": "|crews?"}
_HEADING = re.compile(r"^(?:set )?(?:standing )?directives? ")
_DENIAL = "no|dont|do not|never|stop|without"


def _pieces(statement: str) -> list[str]:
    return [
        folded for piece in re.split(r"[,;+]|\band\b", without_thousands(plain(statement))) if (folded := fold(piece))
    ]


def purchases(statement: str) -> Iterator[tuple[str, int]]:
    if re.search(r"(?<![^\W\d_])-[0-9]|[0-9][.%]", plain(statement).rstrip(".")):
        raise Refusal("Give each amount as a whole number, from 0 up.")
    for piece in _pieces(statement):
        found = next(((item, match) for item, shape in _PURCHASES.items() if (match := shape.fullmatch(piece))), None)
        if found is None:
            meant = next(filter(None, (nearest(word, ITEMS) for word in piece.split()[:5])), None)
            hint = (
                f'Write it as in "{meant} {max(1, ITEMS[meant].usual)}".' if meant else f"You can buy {listed(ITEMS)}."
            )
            raise Refusal(
                f"I did not understand {quoted(piece)}. The fleets get orders once the budget is spent. {hint}"
            )
        yield found[0], _amount(*found)


def _amount(item: str, match: re.Match[str]) -> int:
    given = [each for each in (match["before"], match["after"]) if each]
    if len(given) == 1 and given[0].isdigit():
        return int(given[0])
    if len(given) == 1 and re.fullmatch(f"{_NO}|without", given[0]):
        return ITEMS[item].least
    if len(given) > 1 or ITEMS[item].most > 1:
        raise Refusal(f"Give one number for {item}.")
    return 1


def directives(statement: str) -> dict[str, bool] | None:
    """None if the statement is not about directives."""
    pieces = _pieces(statement)
    has_heading = bool(pieces and _HEADING.match(pieces[0]))
    found = [_directive(_HEADING.sub("", piece), has_heading=has_heading) for piece in pieces]
    if not has_heading and not any(found):
        return None
    if unknown := next((piece for piece, each in zip(pieces, found, strict=True) if not each), None):
        raise Refusal(
            f"{quoted(_HEADING.sub('', unknown))} is no directive. They are: ask for surrender, hold to the end, send "
            'a command crew, and go straight for the control center. Put "do not" before one to drop it.'
        )
    return dict(filter(None, found))


def _directive(piece: str, *, has_heading: bool) -> tuple[str, bool] | None:
    for name, forms in _DIRECTIVE_NAMES.items():
        short = _AFTER_THE_HEADING.get(name, "") * has_heading
        if match := re.fullmatch(
            f"(?:set |always )?(?:({_DENIAL}) )?(?:{forms}{short})(?: (?:{_YES}|({_NO})))?", piece
        ):
            is_on = not (match[1] or match[2])
            return ("straight", not is_on) if name == "sweep" else (name, is_on)
    return None
