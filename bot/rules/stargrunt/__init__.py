"""Stargrunt: drawing activation markers, and the tests that squads take with them."""
