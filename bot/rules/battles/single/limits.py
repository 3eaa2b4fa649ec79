"""The limits on what /battle accepts. They keep a battle's odds quick to sample."""

TEXT = 300
MEMBERS = 200
HULL = 1_000
BASES = 10
CANNON = 30
PLATFORMS = 10
COUNT = 100_000
"""This is the most that any one number in a force can be."""

MODIFIER = 10
SKILL = 10
TECH = 20
HUNTING_FLEETS = 10
