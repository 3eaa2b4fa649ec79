"""What the Check the dice button says."""

from bot.render.core.post import Post, posts
from bot.rules.dice.stream import commitment


def how_to_check(turn: int, seed: str) -> list[Post]:
    """Explain how to check a report's dice. `seed` is as the report shows it."""
    lines = [
        f"### Checking turn {turn}'s dice",
        "Before anyone gave orders, I drew a secret seed and posted its hash. Every roll follows from that seed and "
        "the orders, so I could not roll again unnoticed.",
    ]
    if seed == "withheld":
        lines.append(
            "This seed would give away hidden forces, so it stays secret until the war ends. "
            f"Then run `/campaign history turn:{turn}`, and press this button there."
        )
        return posts(lines)
    lines += [
        f"1. **The seed.** The report's seed has the SHA-256 hash `{commitment(bytes.fromhex(seed))}`. "
        'It must match the "Dice seed hash" in the post that asked for these orders.',
        f"2. **The rolls.** `turn-{turn}-log.txt`, attached to the report, lists every roll. Its last lines say how "
        "to work them out from the seed, and docs/dice.md in Warturn's manual has a short script that does it.",
        "3. **The whole war.** On a computer, give the file from `/campaign export` to `warturn verify`. It plays "
        'every turn again, and prints hashes that must match each report\'s "Record".',
    ]
    return posts(lines)
