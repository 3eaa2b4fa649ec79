"""`warturn practice` as a process of its own."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager


@asynccontextmanager
async def practice(folder, *arguments):
    """The command, with `folder` as both its working and its temporary directory."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "import bot.cli; bot.cli.main()", "practice", *arguments),
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder), "DATABASE_URL": "sqlite:///real.db"},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        # A test run in the background would pass on its ignoring of Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    try:
        async with asyncio.timeout(240):
            yield process
    finally:
        if process.returncode is None:
            process.terminate()
            await process.wait()


async def address_of(process):
    line = (await process.stdout.readline()).decode()
    assert line.startswith("Open http"), (await process.stderr.read()).decode()
    return line.split()[-1]
