"""Messages about what is stored."""
