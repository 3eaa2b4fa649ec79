"""Messages about a side's own orders."""
