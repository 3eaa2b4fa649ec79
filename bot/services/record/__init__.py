"""A campaign's record: reading, exporting and importing it."""
