"""The database's tables and engines. Only the services use this package."""

# Importing the models is what puts their tables in the metadata.
from bot.storage import desk_models, models, tool_models

__all__ = ["desk_models", "models", "tool_models"]
