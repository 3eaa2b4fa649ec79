"""The stated limits. Input beyond one is refused before any work is done on it."""

from bot.rules.errors import Refusal

KIB = 1024
MIB = 1024 * KIB

ORDERS_BYTES = 64 * KIB
SUBMISSIONS_A_MINUTE = 30
FILE_BYTES = MIB
FILE_DEPTH = 12
FILE_TABLES = 20_000
FILE_VALUES = 60_000

LINKS = 100_000
LINK_BYTES = 12 * MIB
LINK_VALUES = 500_000
"""The most values in one link of a record without its submissions, and in each submission. Keys count as values."""
SCENARIO_VALUES = 150_000
RECORD_ROWS = 200_000
IMPORT_FILE_BYTES = 16 * MIB

PICTURE_BYTES = 20 * MIB
OTHER_FILE_BYTES = 8 * MIB
FILES_A_MESSAGE_BYTES = 40 * MIB
FILES_A_MINUTE = 20
OWN_FILES_A_TURN = 32 * MIB
OWN_FILES_A_CAMPAIGN = 256 * MIB
OWN_FILES = 512 * MIB
CAMPAIGN_FILES = 1024 * MIB

LETTER_BYTES = 16 * KIB
LETTERS_A_MINUTE = 10
LETTERS_A_TURN = 100
DRAFTS = 50
TALE_LENGTH = 1_000

SIDES = 20
UNITS = 400
ELEMENTS = 10_000
POINTS = 200
REGIONS = 60
NAME_LENGTH = 80

DICE_TEXT = 500
DICE_DEPTH = 20
DICE = 1_000
DIE_SIDES = 1_000_000
ROLLS = 100
ROLL_LINES = 20
DICE_TOTAL = 10**15
"""The largest total of a roll. It is within the integers that any reader of JSON holds exactly."""


def check_count(what: str, count: int, limit: int) -> None:
    if count > limit:
        raise Refusal(f"A campaign can have at most {limit:,} {what}.")
