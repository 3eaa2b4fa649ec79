"""Refusing a file in a worker process, whose resident memory shows the cost. Tracing it is five times as slow."""

from pathlib import Path

from benchmarks.figures import peak_megabytes
from bot.rules import kinds
from bot.rules.errors import Refusal
from bot.rules.record.packing import unpack
from bot.rules.record.verify import verify
from bot.rules.tables import standard_tables


def scenario(data):
    kinds.set_up(data.decode(), standard_tables())


def record(data):
    if difference := verify(unpack([("record.zip", data)])).difference:
        raise Refusal(difference)


def cost_of(read, data):
    """Return the bytes of memory that refusing the data took, or None if it was not refused."""
    Path("/proc/self/clear_refs").write_text("5")  # This resets the peak.
    before = peak_megabytes()
    try:
        read(data)
    except Refusal:
        return (peak_megabytes() - before) * 1e6
    return None
