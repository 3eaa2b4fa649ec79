"""A cap on the work that one message can cause. It counts steps, not time, so a text always reads the same."""

# A step is roughly a microsecond. Sound orders use less than their length allows.
_STEPS = 400_000
_STEPS_A_CHARACTER = 12


class Exhausted(Exception):
    """Not a Refusal, which a reader would take as a cue to try another reading."""


class Effort:
    def __init__(self, text: str) -> None:
        self._left = _STEPS + _STEPS_A_CHARACTER * len(text)

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise Exhausted
