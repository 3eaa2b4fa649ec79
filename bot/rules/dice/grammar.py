"""The grammar of one roll, and the building of its tree."""

import re
from functools import cache, reduce
from typing import Any

from lark import Lark, Token, Transformer

from bot.rules import limits
from bot.rules.dice.pool import TOO_MANY_DICE, Condition, Pool
from bot.rules.dice.tree import Expression, Node, Operation, Wrapped, node
from bot.rules.errors import Refusal
from bot.rules.text import quoted

# The lexer offers only the terminals that may come next, and tries LABEL last.
# `product` repeats the forms of `atom`, as a rule that only passes one on costs as much as any other.
_GRAMMAR = r"""
    start: [REPEAT] sum [LAST_EDGE] [against | TARGET | DIFFICULTY | COMPARISON | TOTAL] [LABEL]
    against: _VS sum [LAST_EDGE]
    ?sum: product | sum ADD product -> operation
    product: NUMBER -> number
        | DICE (KEEP | DROP | EXPLODE | REROLL | HITS | FAILS | BOUND | EDGE)* -> pool
        | "(" sum ")" BOUND* -> group
        | ADD atom -> signed_atom
        | product MULTIPLY atom -> operation
    atom: NUMBER -> number
        | DICE (KEEP | DROP | EXPLODE | REROLL | HITS | FAILS | BOUND | EDGE)* -> pool
        | "(" sum ")" BOUND* -> group
        | ADD atom -> signed_atom

    REPEAT.3: /{N}\s*#/
    DICE.2: /({N}\s*)?d\s*({N}|%|f)/i
    NUMBER: /{N}/
    FAILS: /f({SIGN}\s*-?)?{N}/i
    BOUND: /m[ia]({N}|(?<!\sm[ia])-{N})/i
    TOTAL: /total\s*({N}\+|{SIGN}\s*-?{N})/i
    KEEP: /(k[hl]?|keep\s*(highest|lowest)?){COUNT}/i
    DROP: /(d[hl]|drop\s*(highest|lowest)?){COUNT}|(?<=[0-9])d[0-9]+/i
    EXPLODE: /!!?({SIGN}\s*{N}|{N})?/
    REROLL: /(r[ro]?|reroll)\s*({SIGN}\s*)?-?{N}/i
    HITS: /t\s*({SIGN}\s*)?-?{N}/i
    EDGE.2: /{EDGE}(?=\s*[-+*\/)])/i
    LAST_EDGE: /{EDGE}/i
    ADD.3: /[-+]/
    MULTIPLY: /[*\/]|x(?![a-ce-z])/i
    TARGET: /(?<=\s){N}\+/
    DIFFICULTY.2: /(vs\.?\s*)?(dc|ac|tn)\s*{N}/i
    COMPARISON: /{SIGN}\s*-?{N}/
    _VS: /(versus|vs\.?)(?![a-ce-z])/i
    LABEL.-1: /[^\s()].*|(?<=\s)\(.*/
    SPACE.4: /\s+/
    %ignore SPACE
""".format(
    N=r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+)",
    COUNT=r"(?:[0-9]+|\s+[0-9]+(?![0-9+])|(?![^\W_]))",
    SIGN=r"(?:[<>]=?|=)",
    EDGE=r"(?:with\s+)?(?:(?:dis)?adv(?:antage)?|dis)\b",
)
_NUMBER = re.compile(r"-?[0-9][0-9,]*")
_SIGN = re.compile(r"[<>]=?|=")
_TERM = re.compile(r"([-+]?)([0-9]*d[0-9]+|[0-9]+)((?:k[hl]|ro)[0-9]+)?")
_PLAIN_SUM = re.compile(r"{0}(?:[-+](?:{0}|[0-9]+))*".format(r"[0-9]*d[0-9]+(?:(?:k[hl]|ro)[0-9]+)?"))
_FATE = range(-1, 2)
_PERCENTILE = {"%": 100, "00": 100, "000": 1000}
_FORMS = {"TARGET": "plus", "DIFFICULTY": "difficulty", "COMPARISON": "sign", "TOTAL": "total"}


@cache
def parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_BUILDER)


def plain_sum(text: str) -> Expression | None:
    """Build a sum such as 2d20kh1+5 without the parser, which takes most of a short roll's time."""
    if not _PLAIN_SUM.fullmatch(text):
        return None
    total = None
    for sign, term, modifier in _TERM.findall(text):
        parts = [term, Token("KEEP" if modifier[0] == "k" else "REROLL", modifier)] if modifier else [term]
        made = _BUILDER.pool(parts) if "d" in term else node(int(term))
        total = node(Operation(total, sign, made)) if total else made
    return total and Expression(total)


class _Builder(Transformer[Token, Expression]):
    def number(self, parts: list[Token]) -> Node:
        return node(int(parts[0].replace(",", "")))

    def operation(self, parts: list[Any]) -> Node:
        left, sign, right = parts
        return node(Operation(left, "×" if sign in "*xX" else str(sign), right))

    def signed_atom(self, parts: list[Any]) -> Node:
        sign, inner = parts
        if inner.text.startswith("-"):
            raise Refusal("That has too many signs in a row.")
        return node(Wrapped(inner, negated=True) if sign == "-" else inner.part)

    def group(self, parts: list[Any]) -> Node:
        whole = node(Wrapped(parts[0], negated=False))
        for bound in parts[1:]:
            whole = node(Operation(whole, "min" if "i" in bound.lower() else "max", node(_number(bound))))
        return whole

    def pool(self, parts: list[Token]) -> Node:
        count, _, sides = parts[0].lower().replace(",", "").partition("d")
        sides = sides.strip()
        faces = _FATE if sides == "f" else range(1, (_PERCENTILE.get(sides) or int(sides)) + 1)
        pool = Pool(int(count or 1), faces)
        if pool.dice > limits.DICE:
            raise Refusal(TOO_MANY_DICE)
        if not pool.dice:
            raise Refusal(f"{quoted(parts[0])} has no dice to roll.")
        if not 1 < faces.stop <= limits.DIE_SIDES + 1:
            raise Refusal(f"A die has from 1 to {limits.DIE_SIDES:,} sides.")
        if sides in ("66", "666") and "D" in parts[0]:
            if parts[1:]:
                raise Refusal(f"A D{sides} is read as digits, so I cannot apply {quoted(parts[1])} to it.")
            return _digits(pool.dice, len(sides))
        for modifier in parts[1:]:
            pool = _modified(pool, modifier)
        if pool.fail and not pool.hit:
            raise Refusal("Failures are taken from a count of hits. Say what hits as well, as in 5d10t8f1.")
        if pool.explode or not pool.once:
            pool.usual_rolls()  # Refuses dice that never stop, which have no span.
        return node(pool)

    def against(self, parts: list[Any]) -> Node:
        return _edged(*parts)

    def start(self, parts: list[Any]) -> Expression:
        repeat, main, edge, test, label = parts
        main = _edged(main, edge)
        times = _number(repeat) if repeat else 1
        if not times:
            raise Refusal("A roll cannot be made 0 times.")
        if isinstance(test, Token):
            return Expression(main, None, _condition(test, ">="), str(label or ""), times, _FORMS[test.type])
        return Expression(main, test, None, str(label or ""), times)


_BUILDER = _Builder()


def _digits(count: int, places: int) -> Node:
    """Build a D66 or a D666, which has a d6 for each digit."""
    die = Pool(count, range(1, 7))
    terms = [node(Operation(node(die), "×", node(10**place))) for place in range(places - 1, 0, -1)]
    total = reduce(lambda left, right: node(Operation(left, "+", right)), [*terms, node(die)])
    return node(Wrapped(total, negated=False))._replace(text=f"{count}D{'6' * places}")


def _number(text: str, default: int = 1) -> int:
    found = _NUMBER.search(text)
    return int(found[0].replace(",", "")) if found else default


def _condition(text: str, usual_sign: str, usual_number: int = 0) -> Condition:
    sign = found[0] if (found := _SIGN.search(text)) else usual_sign
    number = _number(text, usual_number)
    if abs(number) > limits.DICE_TOTAL:
        raise Refusal(f"That is too large a number. I count up to {limits.DICE_TOTAL:,}.")
    if sign in ("<", ">"):
        return Condition(f"{sign}=", number + (1 if sign == ">" else -1))
    return Condition(sign, number)


def _modified(pool: Pool, token: Token) -> Pool:
    text = token.lower()

    def faces(already: Condition | None, usual_sign: str) -> Condition:
        if already:
            raise Refusal(f"{quoted(token)} is a second rule of its kind for {pool.text}. Use one, with < or >.")
        condition = _condition(text, usual_sign, pool.faces[-1])
        if not condition.among(pool.faces) or condition.number < pool.faces.start:
            raise Refusal(f"I read {quoted(token)} as a rule for {condition.words}, which {pool.text} never shows.")
        return condition

    if token.type == "REROLL":
        pool = pool._replace(reroll=faces(pool.reroll, "="), once=text.startswith("ro"))
    elif token.type == "HITS":
        pool = pool._replace(hit=faces(pool.hit, ">="))
    elif token.type == "FAILS":
        pool = pool._replace(fail=faces(pool.fail, "<="))
    elif token.type == "BOUND":
        pool = _bounded(pool, token)
    elif token.type == "EXPLODE":
        if pool.fate:
            raise Refusal("Fate dice cannot explode.")
        pool = pool._replace(explode=faces(pool.explode, "="))
    elif pool.keep is not None:
        raise Refusal(f"{pool.text} already keeps some dice, so I cannot also apply {quoted(token)}.")
    elif token.type in ("KEEP", "DROP"):
        keep = _number(text) if token.type == "KEEP" else pool.dice - _number(text)
        if not 0 < keep <= pool.dice:
            raise Refusal(f"{quoted(token)} must leave from 1 to {pool.dice:,} of {pool.text}.")
        pool = pool._replace(keep=keep, highest="l" not in text if token.type == "KEEP" else "h" not in text)
    elif pool.dice == 1 or (pool.dice, len(pool.faces)) == (2, 20):
        pool = pool._replace(dice=2, keep=1, highest=text.split()[-1].startswith("a"))
    else:
        raise Refusal(f"{quoted(token)} is for one die. For more, say which to keep, as in 3d6kh2.")
    if pool.explode and pool.hit and pool.keep is not None:
        raise Refusal("I cannot explode, keep and count the same dice. Use any two of them.")
    if (pool.least or pool.most) and (pool.explode or pool.hit):
        raise Refusal("A minimum or maximum for each die cannot go with exploding or counted dice.")
    if pool.hit and pool.fail and pool.hit.among(pool.fail.among(pool.faces)):
        raise Refusal(f"In {pool.text}, one face would be both a hit and a failure.")
    return pool


def _bounded(pool: Pool, token: Token) -> Pool:
    face, least = _number(token), "i" in token.lower()
    if pool.fate:
        raise Refusal(f"Fate dice take no minimum or maximum. To limit the total, write ({pool.text}){token}.")
    if face not in pool.faces:
        raise Refusal(f"{pool.text} never shows {face:,}. To limit the total, write ({pool.text}){token}.")
    if (pool.least if least else pool.most) is not None:
        raise Refusal(f"{quoted(token)} is a second rule of its kind for {pool.text}. Use one.")
    pool = pool._replace(least=face) if least else pool._replace(most=face)
    if pool.least and pool.most and pool.least > pool.most:
        raise Refusal(f"In {pool.text}, the minimum is above the maximum.")
    return pool


def _edged(whole: Node, word: Token | None) -> Node:
    """A final `adv` belongs to the only dice, or else to the only d20."""
    if word is None:
        return whole
    pools = whole.pools if len(whole.pools) == 1 else [pool for pool in whole.pools if len(pool.faces) == 20]
    if len(pools) != 1:
        raise Refusal(f"Which die has {quoted(word)}? Write it as 2d20kh1 or 2d20kl1.")
    return _swapped(whole, pools[0], _modified(pools[0], word))


def _swapped(whole: Node, old: Pool, new: Pool) -> Node:
    if not any(pool is old for pool in whole.pools):
        return whole
    match whole.part:
        case Operation(left, sign, right):
            return node(Operation(_swapped(left, old, new), sign, _swapped(right, old, new)))
        case Wrapped(inner, negated):
            return node(Wrapped(_swapped(inner, old, new), negated))
    return node(new)
