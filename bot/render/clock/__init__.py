"""Messages about deadlines."""
