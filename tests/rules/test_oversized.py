"""The benchmark's oversized inputs, at sizes that keep a test quick."""

import sys
import tracemalloc

import pytest

from benchmarks.hostile_files import RECORDS, TOML_FILES, zipped
from benchmarks.limits import scenario, understated
from bot.rules import kinds, limits
from bot.rules.errors import Refusal
from bot.rules.files import read_toml
from bot.rules.record.packing import unpack
from bot.rules.record.scanning import count_values
from bot.rules.tables import standard_tables
from bot.worker import Process, Worker
from tests.rules import refusing


def test_a_zip_that_understates_its_size_is_refused_without_being_unpacked():
    packed = understated(zipped(b" " * 20 * limits.MIB))
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="damaged"):
            unpack([("record.zip", packed)])
        assert tracemalloc.get_traced_memory()[1] < limits.MIB
    finally:
        tracemalloc.stop()


@pytest.fixture(scope="module")
def worker():
    if sys.platform != "linux":
        pytest.skip("Only Linux lets a process reset its peak memory.")
    process = Process()
    yield Worker(process)
    process.end()


@pytest.mark.parametrize("name", TOML_FILES)
async def test_a_hostile_toml_file_is_refused_in_little_memory(worker, name):
    assert await worker.run(refusing.cost_of, refusing.scenario, TOML_FILES[name]()) < 40 * limits.MIB


def test_the_largest_scenario_and_text_that_looks_like_keys_are_read():
    assert kinds.set_up(scenario(limits.SIDES, limits.UNITS, limits.ELEMENTS, limits.POINTS), standard_tables())
    prose = "Wait. [{" * 30
    for written in (f'"{prose}"', f"'{prose}'", f'"""\n{prose}"""', f"'''{prose}''' # {prose}", f"“{prose}”"):
        assert read_toml(f"about = {written}") == {"about": prose}


@pytest.mark.parametrize("name", [name for name in RECORDS if "99 MiB of empty" not in name])
async def test_a_hostile_record_is_refused_in_little_memory(worker, name):
    assert await worker.run(refusing.cost_of, refusing.record, RECORDS[name]()) < 60 * limits.MIB


def test_marks_inside_strings_are_not_counted_as_values():
    assert count_values(rb'{"a\\":["[,\",:{' + b"," * limits.MIB + b'",2]}') == 5
