"""Messages about battles at the table."""
