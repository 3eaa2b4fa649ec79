"""What is stored about a person, and erasing it, as messages."""
