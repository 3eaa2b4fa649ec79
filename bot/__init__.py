"""Warturn: a Discord bot that referees play-by-post war campaigns."""
