"""Messages of the table tools."""
