import sys

import pytest

from tests.crash.rig import open_rig


@pytest.fixture
def linux():
    if sys.platform != "linux":
        pytest.skip("Only Linux lets a test fill another process's disk.")


@pytest.fixture
async def rig(linux, tmp_path):
    """One campaign, whose bot has not been started."""
    async with open_rig(tmp_path, campaigns=1) as rig:
        yield rig


@pytest.fixture
async def live(rig):
    """The bot is running, and both players have their briefings."""
    await rig.start()
    await rig.settle()
    return rig
