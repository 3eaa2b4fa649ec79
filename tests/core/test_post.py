import io
import random
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.core import post
from bot.render.core.markup import escape, length, unmarked
from bot.render.core.parts import quote_lines
from bot.render.core.post import as_one, posts, text_files

TEXT = st.text(st.sampled_from("ab1 .:*_~|`#[]<>@\\-+🛡é"), max_size=40)


@given(TEXT)
def test_escaped_text_reads_back_as_it_was_written(text):
    assert unmarked(escape(text)) == " ".join(text.split())


@given(st.lists(st.tuples(TEXT, st.integers(1, 300)), max_size=8), st.integers(1, 3))
def test_any_lines_fit_and_none_is_lost(repeats, most):
    lines = [escape(text * times) for text, times in repeats]
    result = posts(lines, footer=["end"], most=most)
    assert len(result) <= most
    assert all(length(each.content) <= 2000 for each in result)
    assert result[-1].content.endswith("end")
    whole = result[-1].files[0].data.decode() if result[-1].files else unmarked("".join(p.content for p in result))
    assert "".join(whole.split()) == "".join(unmarked("".join(lines)).split()) + "end"


def test_a_log_too_large_for_discord_is_zipped_and_split(monkeypatch):
    monkeypatch.setattr(post, "FILE_LIMIT", 2000)
    generator = random.Random(1)
    lines = [generator.randbytes(20).hex() for _ in range(400)]
    parts = text_files("log.txt", lines)
    assert len(parts) > 1
    assert all(len(part.data) <= 2000 for part in parts)
    texts = [zipfile.ZipFile(io.BytesIO(part.data)).read(part.name.removesuffix(".zip")).decode() for part in parts]
    assert "".join(texts).splitlines() == lines


def test_a_long_post_breaks_at_a_heading_unless_that_takes_another_message():
    def starts(*sizes):
        lines = [line for number, size in enumerate(sizes) for line in (f"### {number}", *["x" * 99] * size)]
        return [each.content[:5] for each in posts(lines)]

    assert starts(15, 10) == ["### 0", "### 1"]
    assert starts(12, 12, 12) == ["### 0", "xxxxx"]


def test_a_long_quotation_stays_one_where_it_is_broken():
    [message] = posts(quote_lines("a" * 598 + " I rolled 2d6 = 12. " + "b " * 600))
    assert [line[:2] for line in message.content.split("\n")] == ["> "] * 2


@given(st.lists(st.tuples(TEXT, st.integers(1, 40)), max_size=30))
def test_text_that_goes_on_in_an_embed_fits_and_is_all_there(repeats):
    chunks = posts([escape(text * times) for text, times in repeats], footer=["end"], most=30)
    one, count = as_one(chunks)
    assert length(one.content) <= 2000 and all(length(text) <= 4096 for text in one.more)
    assert sum(map(length, one.more)) <= 6000
    head = one.content.rpartition("-# This goes on below.")[0] if one.more else one.content
    assert "\n".join((head, *one.more)).split() == "\n".join(chunk.content for chunk in chunks[:count]).split()


@pytest.mark.parametrize("text", ["\\" * 4000, "a" + "\\" * 4000, "a" * 4000, "*" * 4000], ids=lambda text: text[:2])
@pytest.mark.parametrize("mark", ["", "> "])
def test_a_long_line_with_no_space_is_broken_between_its_escapes(mark, text):
    lines = [line for each in posts([mark + escape(text)], most=9) for line in each.content.split("\n")]
    assert "".join(unmarked(line.removeprefix(mark)) for line in lines) == text
