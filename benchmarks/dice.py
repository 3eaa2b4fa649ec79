"""Our dice against Avrae's d20, text in and total out: uv run python -m benchmarks.dice."""

import subprocess
import sys
import time
from collections.abc import Callable
from statistics import geometric_mean

EXPRESSIONS = ["1d20", "1d20+5", "4d6kh3", "2d20kl1+7", "8d6", "1d6ro1", "(1d8+4)*2", "2d6+1d4+3", "100d6"]
ROUNDS, ROLLS = 7, 200
# d20 pins a lark that would overwrite ours, so it runs this same file in an environment of its own.
PEER = ["uv", "run", "--quiet", "--isolated", "--no-project", "--python", sys.executable, "--with", "d20"]

Roller = Callable[[str], int]


def ours() -> list[Roller]:
    """Return our two rollers: one with a parse cache, then one without."""
    from bot.rules.dice.evaluate import evaluate
    from bot.rules.dice.parse import parse, read
    from bot.rules.dice.stream import Dice

    roll = Dice(bytes(32)).stream("roll")
    return [
        lambda text: evaluate(parse(text), roll)[0].throws[0].total,
        lambda text: evaluate(read(text), roll)[0].throws[0].total,
    ]


def theirs() -> list[Roller]:
    import d20  # type: ignore[import-not-found]

    class NoCache(dict[str, object]):
        def __setitem__(self, key: str, value: object) -> None:
            """Keep nothing."""

    cached, uncached = d20.Roller(), d20.Roller()
    uncached._parse_cache = NoCache()
    return [lambda text: cached.roll(text).total, lambda text: uncached.roll(text).total]


def seconds(roller: Roller, text: str) -> float:
    roller(text)
    start = time.process_time()
    for _ in range(ROLLS):
        roller(text)
    return (time.process_time() - start) / ROLLS


def serve() -> None:
    rollers = theirs()
    for line in sys.stdin:
        mode, text = line.split()
        print(seconds(rollers[int(mode)], text), flush=True)


def main() -> None:
    command = [*PEER, "python", __file__, "--peer"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        assert peer.stdout
        answers = peer.stdout

        def race(mode: int, roller: Roller, text: str) -> tuple[float, float]:
            """Return d20's best time for a roll, then ours. The two take turns, so that both meet the same load."""
            rounds = []
            for _ in range(ROUNDS):
                print(mode, text, file=peer.stdin, flush=True)
                rounds.append((float(answers.readline()), seconds(roller, text)))
            return min(other for other, _ in rounds), min(own for _, own in rounds)

        for mode, roller in enumerate(ours()):
            print(f"{('With a parse cache', 'Without')[mode]:<20}{'ours/s':>9}{'d20/s':>9}  ratio")
            ratios = []
            for text in EXPRESSIONS:
                other, own = race(mode, roller, text)
                ratios.append(other / own)
                print(f"{text:<20}{1 / own:>9,.0f}{1 / other:>9,.0f}{ratios[-1]:>7.2f}")
            print(f"{'geometric mean':<38}{geometric_mean(ratios):>7.2f}\n")


if __name__ == "__main__":
    if "--peer" in sys.argv:
        serve()
    else:
        main()
