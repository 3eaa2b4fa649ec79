"""Settling one battle for /battle. It takes typed forces and options, and gives an account or the odds."""
