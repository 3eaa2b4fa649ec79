"""Messages about lost channels and lost turns."""
