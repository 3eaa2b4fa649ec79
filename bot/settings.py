"""Settings, from the environment and `.env`."""

import re
from pathlib import Path
from typing import Self

from pydantic import SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.rules.errors import Refusal
from bot.shards import Shards, read_shards

_LONGEST_POLL = 3600
_LONGEST_SHOWN = 300


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: str = "sqlite+aiosqlite:///data/warturn.db"
    health_file: Path = Path("data/health.json")
    shard_ids: str | None = None
    shard_count: str | None = None
    poll_seconds: int = 3
    """How often to look in PostgreSQL for what other processes have left to do."""
    privacy_policy_url: str | None = None
    host_contact: str | None = None

    @property
    def shards(self) -> Shards:
        return read_shards(self.shard_ids, self.shard_count)

    @field_validator("poll_seconds", mode="before")
    @classmethod
    def _whole_seconds(cls, given: object) -> int:
        text = str(given).strip()
        if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= _LONGEST_POLL):
            raise Refusal(f"POLL_SECONDS must be a whole number from 1 to {_LONGEST_POLL}.")
        return int(text)

    @field_validator("privacy_policy_url")
    @classmethod
    def _web_address(cls, given: str | None) -> str | None:
        text = (given or "").strip().strip("<>")
        if text and not (re.fullmatch(r"https?://[^\s<>]+", text, re.IGNORECASE) and len(text) <= _LONGEST_SHOWN):
            raise Refusal(f"PRIVACY_POLICY_URL must start with https:// and have at most {_LONGEST_SHOWN} characters.")
        return text or None

    @field_validator("host_contact")
    @classmethod
    def _one_line(cls, given: str | None) -> str | None:
        text = " ".join((given or "").split())
        if len(text) > _LONGEST_SHOWN:
            raise Refusal(f"HOST_CONTACT can have at most {_LONGEST_SHOWN} characters.")
        return text or None

    @model_validator(mode="after")
    def _can_share(self) -> Self:
        if not self.shards.are_all and not self.database_url.startswith("postgres"):
            raise Refusal(
                "SHARD_IDS leaves some shards to other processes, and several processes need PostgreSQL. "
                "Set DATABASE_URL to a PostgreSQL database, or leave SHARD_IDS unset."
            )
        return self
