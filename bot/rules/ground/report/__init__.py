"""A played turn in words. `account.py` puts the parts together."""
