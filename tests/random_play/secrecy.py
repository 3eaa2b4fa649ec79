"""Who may read each marked order, letter, note or private picture, judged from what people did and agreed to.

A seat counts only if its holder's own act moved it, and an act of someone who already held that side. A mark may be
read by its author, by those whose seats counted when it was handed in, and by others once the rules reveal it.
"""

import re
from collections import Counter, defaultdict

from bot.storage.desk_models import Fate
from bot.storage.models import Phase, Seating, Stage
from tests.random_play.facts import read_game

_MARK = re.compile(r"zqmarked\d+x")
_SAVED_ORDER = re.compile(r"^✅ (`.+)$", re.MULTILINE)
_HOLDING = (Seating.SEATED, Seating.NEXT_TURN)
_GOVERNMENT = 1


class Secrecy:
    def __init__(self, table, people):
        self._table, self._everyone = table, {person.id for person in people}
        self.readers = {}
        self.sightings = 0
        self._movers, self._agreed = defaultdict(set), {}
        self._moderators_at_opening = {}
        self._sealed = set()
        self._requests = {}
        self._kept, self._sorts, self.seen_by_others = [], {}, Counter()

    def mark(self, author, sort="orders"):
        mark = f"zqmarked{len(self.readers)}x"
        self.readers[mark], self._sorts[mark] = {author.id}, (author, sort)
        return mark

    def keep_for(self, mark, campaign_id, side):
        """Let a side read a note or a private picture."""
        self._kept.append((mark, campaign_id, side))

    def give_away(self, data):
        """Stop following the marks in a file that one of their readers hands in elsewhere."""
        for mark in _MARK.findall(data.decode(errors="replace")):
            self.readers[mark] |= self._everyone

    def leaks(self, text, viewers):
        marks = set(_MARK.findall(text.lower()))
        self.sightings += len(marks)
        self.seen_by_others.update(sort for author, sort in map(self._sorts.get, marks) if author not in viewers)
        return sorted(
            (mark, each.member.name) for mark in marks for each in viewers if each.id not in self.readers[mark]
        )

    def echoes(self, before, after, actor, news):
        """Find lines of the actor's receipt that an outsider got too, since a unit's order carries no mark."""
        handed = after.submissions - before.submissions
        if not actor or not handed or before.windows != after.windows:
            return []
        insiders = {actor.id}.union(*(self._side_of(row, before, after) for row in handed))
        saved = {line for shown in news if shown.viewers == (actor,) for line in _SAVED_ORDER.findall(shown.content)}
        return [
            (line, each.member.name)
            for shown in news
            for line in saved
            for each in shown.viewers
            if each.id not in insiders and line in shown.content
        ]

    def note_requests(self, before, after, news):
        """Remember the posts that came with a wish for a seat. Where several must agree, only the last moves it."""
        for seat in after.seats.values():
            if seat.seating is not Seating.ASKING:
                continue
            # Asking again after a request has lapsed leaves the seat as it was, so only the post shows it.
            again = after.campaigns[seat.campaign_id].channel_id, f"<@{seat.user_id}> wants to change sides"
            for shown in news:
                is_again = (shown.stored.channel_id, shown.content.partition(",")[0]) == again
                if is_again or before.seats.get(seat.id) != seat:
                    self._requests[shown.stored.id] = seat.id

    def note_answer(self, person, shown):
        """Count a press that was taken as agreement. One that refuses ends the request, so no seat comes of it."""
        if seat_id := self._requests.get(shown.stored.id):
            self._movers[seat_id].add(person.id)

    async def follow(self, before, after, actor):
        """Take in what one person's act, or the passing of time, has changed."""
        for row in after.submissions - before.submissions:
            self._hand_in(row, before, after)
        self._follow_seats(before, after, actor)
        for window in after.windows.values():
            self._moderators_at_opening.setdefault(window.seed, after.moderating(window.campaign_id))
        for sealed in list(self._sealed):
            await self._reveal(sealed, after)
        for letter in after.letters.values():
            if before.letters.get(letter.id) != letter:
                self._post(letter, after)
        for mark, campaign_id, side in self._kept:
            if campaign := after.campaigns.get(campaign_id):
                self.readers[mark] |= await self._keepers(
                    campaign, side, after, is_note=self._sorts[mark][1] == "notes"
                )

    def _post(self, letter, facts):
        if letter.fate is Fate.ASKING:
            return
        readers = facts.playing(letter.campaign_id, [letter.side, *letter.to_sides * (letter.fate is Fate.DELIVERED)])
        readers |= facts.moderating(letter.campaign_id) if letter.to_umpire else set()
        readers |= facts.looking_on(letter.campaign_id) if letter.fate is Fate.HELD else set()
        for mark in _MARK.findall(letter.text):
            self.readers[mark] |= readers

    async def _keepers(self, campaign, side, facts, *, is_note):
        if is_note and campaign.stage is Stage.ENDED:
            return self._everyone
        *_, scenario = await read_game(self._table, campaign.id)
        sees_all = is_note or campaign.umpired or scenario.get("reveal") == "moderators"
        return facts.playing(campaign.id, [side]) | (facts.looking_on(campaign.id) if sees_all else set())

    def _hand_in(self, row, before, after):
        window = after.windows[row.window_id]
        for mark in _MARK.findall(row.text):
            self.readers[mark] |= self._side_of(row, before, after)
            self._sealed.add((mark, window.id, window.seed, row.side))

    def _side_of(self, row, before, after):
        """Say whom a submission was written for. One with no seat is a moderator's proxy."""
        if row.seat_id is not None and not self._agreed.get(row.seat_id):
            return set()
        seats = before.seated(after.windows[row.window_id].campaign_id)
        return {seat.user_id for seat in seats if seat.side == row.side and self._agreed[seat.id]}

    def _follow_seats(self, before, after, actor):
        for gone in before.seats.keys() - after.seats.keys():
            self._movers.pop(gone, None)
            self._agreed.pop(gone, None)
        for seat in after.seats.values():
            if actor and before.seats.get(seat.id) != seat:
                self._movers[seat.id].add(actor.id)
            if seat.seating in _HOLDING and seat.id not in self._agreed:
                holders = {
                    other.user_id
                    for other in after.seats.values()
                    if (other.campaign_id, other.side) == (seat.campaign_id, seat.side)
                    if other.seating in _HOLDING and other.id != seat.id
                }
                movers = self._movers[seat.id]
                self._agreed[seat.id] = seat.user_id in movers and (not holders or bool(holders & movers))

    async def _reveal(self, sealed, facts):
        mark, window_id, seed, side = sealed
        window = facts.windows.get(window_id)
        if window is None or window.seed != seed:
            self._sealed.remove(sealed)
            return
        campaign = facts.campaigns[window.campaign_id]
        if window.phase not in (Phase.RESOLVED, Phase.UNDONE):
            return
        *_, scenario = await read_game(self._table, campaign.id)
        is_kept = scenario.get("fog") or (campaign.kind == "rebellion" and side == _GOVERNMENT)
        self.readers[mark] |= self._moderators_at_opening[seed] if campaign.umpired else set()
        if not is_kept or campaign.stage is Stage.ENDED:
            is_private = scenario.get("reveal") == "moderators"
            self.readers[mark] |= self._moderators_at_opening[seed] if is_private else self._everyone
            self._sealed.remove(sealed)
