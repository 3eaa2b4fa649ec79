"""Whether what a link reveals is what its entry sealed. None of this needs the rules of the game."""

import re

from bot.rules import proof
from bot.rules.dice.stream import commitment
from bot.rules.kind import EVERYONE
from bot.rules.record.entries import Act, Edited, Entry, Resolved, Ruled, Sealed, Stated
from bot.rules.record.file import Link, Reveal, SideOrders
from bot.rules.record.steps import Steps


class Difference(Exception):
    """The file is not what its hashes or the rules say that it should be."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Difference(otherwise)


def check_all_is_sealed(entry: Entry, link: Link) -> None:
    """Check that a link holds nothing that its type of entry has no hash for."""
    expect(link.reveal is None or isinstance(entry, Resolved), "It has orders that nothing seals.")
    expect(link.state is None or not isinstance(entry, Act | Ruled), "It has a state that nothing seals.")
    expect("known" not in link.entry or isinstance(entry, Stated), "It has a view of no state.")
    expect(link.words is None or (isinstance(entry, Ruled) and entry.is_public), "It has unsealed words.")
    expect(link.to is None or isinstance(entry, Ruled), "It has readers that nothing seals.")
    expect(link.secret_edit is None or "secret" in link.entry, "It has an edit that nothing seals.")
    expect("secret" not in link.entry or isinstance(entry, Edited), "It has the hash of no edit.")


def check_seals(entry: Resolved, reveal: Reveal, names: tuple[str, ...]) -> Steps[int]:
    """Check a window's seed, orders and submissions against its entry, and return how many submissions are erased."""
    if reveal.seed is not None:
        is_seed = re.fullmatch("[0-9a-f]{64}", reveal.seed)
        expect(is_seed and commitment(bytes.fromhex(reveal.seed)) == entry.commitment, "The seed is not as promised.")
    expect(entry.told in (None, proof.told_digest(reveal.events)), "The public report does not match its hash.")
    sealed, shown = {each.side: each for each in entry.orders}, [sheet.side for sheet in reveal.sheets]
    expect([each.side for each in entry.orders] == sorted(sealed), "Its sides are out of order.")
    expect(all(side < len(names) for side in sealed), "It has orders from a side that does not exist.")
    expect(shown == sorted(set(shown) & set(sealed)), "The sides with orders are not those that were sealed.")
    erased = 0
    for sheet in reveal.sheets:
        erased += yield from _check_sheet(sheet, sealed[sheet.side], names[sheet.side])
    return erased


def _check_sheet(sheet: SideOrders, sealed: Sealed, name: str) -> Steps[int]:
    orders, erased = sheet.by_unit(), 0
    matches = proof.orders_hash(sheet.salt, proof.orders_text(orders)) == sealed.hash
    expect(matches and len(orders) == len(sheet.orders), f"The orders of {name} do not match their hash.")
    for unit, order in orders.items():
        is_theirs = not order.words or unit.endswith(proof.words_digest(order.words))
        expect(is_theirs, f"The words of an order of {name} do not match their hash.")
    bundle = None if sheet.bundled is None else proof.bundle_digest(sheet.salt, sheet.bundled)
    expect(bundle == sealed.bundle, f"The submissions of {name} do not match their hash.")
    digests = sheet.bundled or sealed.submissions
    expect(len(sheet.submissions) == len(digests), f"A submission of {name} was added or removed.")
    for number, (message, digest) in enumerate(zip(sheet.submissions, digests, strict=True), 1):
        if message.text or message.reading:
            reading = dict(message.reading) if message.reading else {}
            found = proof.submission_digest(sheet.salt, message.text, reading, message.sent_at)
            expect(found == digest, f"Submission {number} of {name} does not match its hash.")
        erased += message.reading is None
        yield
    return erased


def check_report(entry: Resolved, reveal: Reveal) -> bool:
    """Check a report against its hash, and return whether it is whole. Part of one can hold only public events."""
    expect(reveal.events, "It has no report.")
    if len(reveal.sheets) == len(entry.orders):
        if proof.report_digest((sheet.salt for sheet in reveal.sheets), reveal.events) == entry.events:
            return True
        expect(entry.told, "The report does not match its hash.")
    expect(all(event.get("audience") == EVERYONE for event in reveal.events), "The report does not match its hash.")
    return False
