"""One fight at a time. Each serves alone, for /battle, and inside the monthly war."""
