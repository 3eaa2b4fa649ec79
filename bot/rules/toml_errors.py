"""Saying in plain words where a TOML file is wrong, and how to put it right."""

import re
import unicodedata

from tomli import TOMLDecodeError

from bot.rules.text import quoted

# An unclosed string matches too, so that no text is scanned twice.
STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'''
    r"""'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_NEW_ENTRY = re.compile(r"\s*(?:[\w.-]+\s*=|\[\[?[a-zA-Z][\w.-]*\]\]?\s*(?:#|$))")
_CLOSING = {"[": "]", "{": "}"}
_NEARBY = 200
_QUOTES = '"‘’`«»'
_TRUTHS = {"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}


def _without_text(toml: str) -> str:
    """Blank the strings and comments of a file, leaving everything else in its place."""
    return STRING_OR_COMMENT.sub(lambda found: " " * len(found[0]), toml)


class _Fault:
    """The place at which the parser stopped, and what stands around it."""

    def __init__(self, error: TOMLDecodeError) -> None:
        self.text, self.place, self.cause = error.doc, error.pos, error.msg
        start = self.text.rfind("\n", 0, self.place) + 1
        self.before = self.text[start : self.place][-_NEARBY:]
        self.after = self.text[self.place : self.place + _NEARBY].split("\n")[0]
        self.line = self.before + self.after
        self.open: list[int] = []
        """The places of the brackets that are still open."""
        for bracket in re.finditer(r"[\[\]{}]", _without_text(self.text[: self.place])):
            self.open = [*self.open, bracket.start()] if bracket[0] in _CLOSING else self.open[:-1]
        self.open_above = [place for place in self.open if place < start]
        self.inside = self.text[self.open[-1]] if self.open else ""


def explain(error: TOMLDecodeError) -> str:
    """Return the line to look at, what is wrong with it and the fix."""
    fault = _Fault(error)
    place, advice = _in_text(fault) or _twice(fault) or _in_brackets(fault) or (fault.place, _on_its_line(fault))
    number = fault.text.count("\n", 0, place)
    line = fault.text.split("\n", number + 1)[number]
    return f"The file is not valid TOML at line {number + 1}: {quoted(line)}. {advice}"


def _in_text(fault: _Fault) -> tuple[int, str] | None:
    cause = fault.cause
    if cause.startswith(("Unescaped", "Invalid hex", "Escaped")):
        return fault.place - 1, "A backslash in double quotes starts a code. Type it twice, or use single quotes."
    unclosed = cause.startswith(("Unterminated", 'Expected "')) or cause.endswith("character '\\n'")
    if unclosed:
        strings = STRING_OR_COMMENT.finditer(fault.text, 0, fault.place)
        last = max((found.start() for found in strings), default=fault.place)
        return last, 'A closing quote is missing. Add it, or put text of several lines between """ and """.'
    if cause.startswith(("Illegal character", "Found invalid")):
        return fault.place, _hidden(fault.text[fault.place])
    return None


def _hidden(character: str) -> str:
    return f"It has a hidden character, U+{ord(character):04X}. Type the line again."


def _twice(fault: _Fault) -> tuple[int, str] | None:
    if fault.cause.startswith("Duplicate"):
        key = fault.cause.removeprefix("Duplicate inline table key ").strip("'")
        return fault.place, f"{quoted(key)} is given twice between one {{ and }}. Remove one of them."
    if not fault.cause.startswith("Cannot"):
        return None
    if not fault.open_above and (heading := re.match(r"\s*\[+([^\]]*)", fault.line)):
        name = heading[1].strip()
        return fault.place, (
            f"{quoted(name)} is given twice. If there are several, head each one [[{name}]], with two brackets, "
            "and give it in no other way."
        )
    # The parser stops at the end of the value, which can be many lines below its key.
    bare, depth, start = _without_text(fault.text[: fault.place]), 0, 0
    for mark in re.finditer(r"[\[\]{}=]", bare):
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        start = mark.start() if mark[0] == "=" and not depth else start
    key = fault.text[fault.text.rfind("\n", 0, start) + 1 : start]
    return start, f"{quoted(key)} is given twice. Remove one, or add the heading that belongs between them."


def _in_brackets(fault: _Fault) -> tuple[int, str] | None:
    if not fault.open or fault.cause.startswith("Expected ']"):
        return None
    mark, starts_line = fault.after[:1], not fault.before.strip(" \t[")
    new_entry = starts_line and fault.open_above and _NEW_ENTRY.match(fault.line)
    if new_entry and (fault.inside == "[" or "[" in fault.line.split("=")[0]):
        opened = fault.open_above[-1]
    elif fault.place >= len(fault.text) or mark in {"[": ("}",), "{": ("]", "{")}[fault.inside]:
        if mark == "{" and fault.cause.startswith("Expected '='"):
            return None
        opened = fault.open[-1]
    elif fault.cause.startswith("Unclosed") and starts_line:
        above = len(STRING_OR_COMMENT.sub(_without_comment, fault.text[: fault.place]).rstrip()) - 1
        # A { } can run over several lines, but one that is alone and lacks its comma more likely lacks its end.
        either = ", or a } if the entry ends there" if fault.inside == "{" else ""
        return above, f"Add a comma at the end of it{either}."
    else:
        return None
    bracket = fault.text[opened]
    return opened, f"A {bracket} there is never closed. Add a {_CLOSING[bracket]} after its last item."


def _without_comment(found: re.Match[str]) -> str:
    return " " * len(found[0]) if found[0].startswith("#") else found[0]


def _on_its_line(fault: _Fault) -> str:
    cause, before, after = fault.cause, fault.before, fault.after
    if after and unicodedata.category(after[0]) in ("Cc", "Cf", "Zs") and after[0] not in " \t":
        return _hidden(after[0])
    if after.startswith(";") and before.strip() and not fault.open:
        return "Remove the semicolon, and put each key on a line of its own."
    if after.startswith(("//", "/*", "--")) or (after.startswith(";") and not before.strip()):
        return "Start a comment with #."
    if cause.startswith("Expected ']"):
        return "A heading is one word in matching brackets, like [[sides]]."
    if cause.startswith("Expected '='"):
        if after.startswith(":"):
            return "Put = between a key and its value, not a colon."
        if re.match(r"[\w ]+=", after):
            return "A key has only plain letters and no spaces. Join its words with _, as in turn_limit."
        if fault.inside:
            return "Each item between { and } is key = value. A list goes between [ and ]."
        return "Put = between a key and its value. If the line is a note, start it with #."
    if cause.startswith("Invalid value"):
        return _about_a_value(re.split(r"[,\]}#]" if fault.open else "#", after)[0].strip(), after)
    if cause.startswith(("Invalid statement", "Invalid initial")):
        if after.startswith(("]", "}")) and not fault.open:
            return f"The {after[0]} closes nothing. Remove it, or add the bracket that it should close."
        if after.startswith(","):
            return "There is a comma too many. Remove it."
        if after.startswith("{") and not fault.open:
            return "An entry in { } belongs in a list, like units = [{ … }]. This is TOML, not JSON."
        if after[:1].isalpha():
            return "A key has only the plain letters a to z. If the line is a note, start it with #."
        return "A line is key = value, or a heading like [[sides]]. If it is a note, start it with #."
    if cause.startswith("Invalid date"):
        return "There is no such date. If it is text, put it in double quotes."
    return _after_a_value(fault, re.split(r"[=\[{]|, ", before)[-1].strip())


def _about_a_value(value: str, after: str) -> str:
    if not value:
        return "There is a comma too many. Remove it." if after.startswith(",") else "A value is missing. Add one."
    if value.startswith("="):
        return "Put a single = between a key and its value."
    if truth := _TRUTHS.get(value.lower()):
        return f"Write {truth}, in small letters, in place of {value}."
    if value.lower() in ("none", "null", "nil"):
        return f"To give no value, leave the key out. If it is text, write {quoted(value)}."
    if re.fullmatch(r"\.[0-9]+", value):
        return f"Write the number as 0{value}."
    return f"Text needs straight double quotes. Write {quoted(value.strip(_QUOTES))}."


def _after_a_value(fault: _Fault, value: str) -> str:
    """Explain something that follows a whole value, where the line or the item should have ended."""
    after, joined = fault.after, not fault.before.endswith((" ", "\t"))
    is_list = fault.inside == "[" and not joined
    if after.startswith(("]", "}")):
        return f"The {after[0]} closes nothing. Remove it, or add the bracket that it should close."
    if (
        re.fullmatch(r"[0-9]+", value)
        and re.match(r"[, ]?[0-9]", after)
        and not is_list
        and not re.search("[a-z]", after)
    ):
        return "Write a number with no commas, spaces or leading zeros, and with a dot for decimals."
    if after.startswith(","):
        if re.fullmatch(r",\s*(?:#.*)?", after):
            return "Remove the comma at the end. Only the items in [ ] or { } have commas."
        return "Put several values in a list, like [1, 2], and each key on a line of its own."
    if value[:1] in ("'", '"') and joined and after[:1].isalnum() and not re.match(r"[\w-]+\s*=", after):
        if re.search(r"[,=\[]\s*.$", fault.before):
            return "A closing quote is missing. Add it."
        return "A quote inside the text ends it too soon. Put the other kind of quotes around the text."
    if value[:1] not in ("'", '"', "") and not re.match(r"""[\w-]+\s*=|["'{\[;]""", after) and value[-1] not in "]}":
        gap = "" if joined else " "
        whole = value + gap + re.split(r"[,\]}#]", after)[0].strip()
        if whole[0].isalpha():
            return _about_a_value(whole, after)
        if not (is_list and re.fullmatch(r"[0-9 ]+", whole)):
            return f"A number stands alone, and text needs double quotes, like {quoted(whole)}."
    if fault.open:
        return f"Put a comma before {quoted(after.lstrip('; ')[:20])}."
    return "Put each key on a line of its own. If the rest of the line is a note, start it with #."
