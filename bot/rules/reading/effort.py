"""A cap on the work that one message can cause. It counts steps, not time, so a text always reads the same."""

# A step is roughly a microsecond. Sound orders use less than their length allows.
_STEPS = 400_000
_STEPS_A_CHARACTER = 12
_MOST_TERMS = 2_500
"""The most in one line. The largest side needs fewer to give every unit its own order."""


class Exhausted(Exception):
    """Not a Refusal, which a reader would take as a cue to try another reading."""


class Effort:
    def __init__(self, text: str) -> None:
        self._left = _STEPS + _STEPS_A_CHARACTER * len(text)

    def weigh(self, terms: int) -> None:
        """Charge for matching patterns against a line or a statement, which can cost the square of its length."""
        if terms > _MOST_TERMS:
            raise Exhausted
        self.spend(terms + terms * terms // 50)

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise Exhausted
