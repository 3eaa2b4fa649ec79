"""Messages about the sides' counters and notes."""
