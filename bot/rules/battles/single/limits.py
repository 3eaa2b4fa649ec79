"""What /battle accepts. The sizes keep a battle's odds quick to sample."""

TEXT = 300
MEMBERS = 200
HULL = 1_000
BASES = 10
CANNON = 30
PLATFORMS = 10
COUNT = 100_000
"""Any one number in a force."""

MODIFIER = 10
SKILL = 10
TECH = 20
HUNTING_FLEETS = 10
