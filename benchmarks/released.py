"""Running release 0.2.0 beside today's code, so that a row can give a ratio from one run."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

RELEASE = "0.2.0"
TODAY = Path(__file__).parent.parent
OLD_KESSAR = TODAY / "tests" / "examples" / "kessar-0.2.0.toml"
_COMMIT = "2024c8b"


@contextmanager
def released() -> Iterator[Path]:
    """Unpack the release from git's history into a temporary folder."""
    archive = subprocess.check_output(["git", "archive", _COMMIT], cwd=TODAY)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def run_in(tree: Path, script: Path | str, *arguments: object) -> Any:
    """Run a script in a process of its own, and return the JSON on the last line that it prints.

    The script's imports of `bot`, `cogs` and `benchmarks` come from `tree`, which is `TODAY` or `released()`.
    Both use this interpreter and its libraries, so only Warturn's own code differs.
    """
    command = [sys.executable, "-P", str(script), *map(str, arguments)]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tree)}, encoding="utf-8")
    return json.loads(printed.splitlines()[-1])
