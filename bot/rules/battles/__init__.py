"""The rules of single fights, which both /battle and the rebellion use."""
