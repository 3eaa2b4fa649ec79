"""Refusing a file in a worker process, whose resident memory shows the cost. Tracing it is five times as slow."""

import re
from pathlib import Path

from bot.rules import kinds
from bot.rules.errors import Refusal
from bot.rules.record.packing import unpack
from bot.rules.record.verify import verify
from bot.rules.tables import standard_tables


def _peak():
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024


def scenario(data):
    kinds.set_up(data.decode(), standard_tables())


def record(data):
    if difference := verify(unpack([("record.zip", data)])).difference:
        raise Refusal(difference)


def cost_of(read, data):
    """Return the memory that refusing the data took, or None if it was not refused."""
    Path("/proc/self/clear_refs").write_text("5")  # This resets the peak.
    before = _peak()
    try:
        read(data)
    except Refusal:
        return _peak() - before
    return None
