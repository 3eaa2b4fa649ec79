"""The benchmark's oversized inputs, at sizes that keep a test quick."""

import tracemalloc

import pytest

from benchmarks.limits import understated
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.record.packing import NAME, unpack, zipped


def test_a_zip_that_understates_its_size_is_refused_without_being_unpacked():
    packed = understated(zipped(NAME, b" " * 20 * limits.MIB))
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="damaged"):
            unpack([("record.zip", packed)])
        assert tracemalloc.get_traced_memory()[1] < limits.MIB
    finally:
        tracemalloc.stop()
