"""The table tools, which work with or without a campaign."""
