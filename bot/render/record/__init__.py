"""Messages and pages about a campaign's record."""
