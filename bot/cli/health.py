"""`warturn health`: reading the status file that the running bot keeps."""

import json
import time
from pathlib import Path

import typer
from pydantic import BaseModel, ValidationError

from bot.cli.common import AsJson
from bot.settings import Settings

_STALE_SECONDS = 60


class _Status(BaseModel):
    at: float
    problems: list[str]


def health(as_json: AsJson = False) -> None:
    """Say whether the running bot is connected and doing its work. Exits 1 if it is not."""
    problems = read_problems(Settings().health_file)
    summary = {"healthy": not problems, "problems": problems}
    typer.echo(json.dumps(summary) if as_json else " ".join(problems) or "Healthy.")
    raise typer.Exit(1 if problems else 0)


def read_problems(path: Path) -> list[str]:
    try:
        status = _Status.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return [f"Not running: there is no {path.absolute()}."]
    except OSError as error:
        return [f"Cannot read {path}: {error.strerror}."]
    except ValidationError:
        return [f"{path} is not Warturn's status file."]
    if (age := time.time() - status.at) > _STALE_SECONDS:
        return [f"Stopped or frozen: no sign of life for {age:.0f} seconds."]
    return status.problems
