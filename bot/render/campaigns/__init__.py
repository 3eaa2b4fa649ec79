"""Messages about a campaign as a whole."""
