"""Seeded random play: what a club does next, weighted so that wars get played, and the checks at its end."""

import itertools
import logging

from bot.rules.kinds import KINDS
from bot.storage.models import Stage
from tests.photos import picture
from tests.random_play.club import Club, Errors
from tests.random_play.commands import commands_of, fill, without_samples, works_in_dms
from tests.random_play.facts import read_game
from tests.random_play.samples import CAMPAIGNS, FIRST, FOR_A_FREE_CHANNEL, NAMES, ODD, WORDS
from tests.table import HOUR, MINUTE

_FOR_MODERATORS = ("mod", "turn")
_STEPS_BETWEEN_AUDITS = 500
_WINDOWS_A_TURN = 4
_TRIES, _TRIES_AT_A_FIRST_EDIT = 3, 20
_STEPS_TO_PLAY_EACH_KIND = 150


async def play(table, seed, steps, story=None):
    """Play, and return a tally of what was done. A fault raises AssertionError, with the steps that led to it."""
    errors = Errors()
    logging.getLogger().addHandler(errors)
    club = Club(table, seed, errors)
    try:
        await RandomPlay(club).run(steps)
    finally:
        logging.getLogger().removeHandler(errors)
        if story:
            story.write_text("\n".join(club.story), encoding="utf-8")
    club.tally.update({"marks written": len(club.secrecy.readers), "marks seen and judged": club.secrecy.sightings})
    club.tally.update({f"marked {sort} read": count for sort, count in club.secrecy.seen_by_others.items()})
    return +club.tally


class RandomPlay:
    def __init__(self, club):
        self.club, self.chance = club, club.chance
        self.commands = commands_of(club.table.bot)
        self._deck = []
        self._campaigns = itertools.cycle(CAMPAIGNS)

    async def run(self, steps):
        club = self.club
        missing = without_samples(self.commands)
        club.require(not missing, f"Add to tests/random_play/samples.py: {missing}")
        await club.observe()
        for name, given in FIRST:
            await club.slash(club.manager, club.channels[0], name, **given)
        await self.play_each_kind()
        for channel, wanted in zip(club.channels[1:], ("resolved under fog", "results tried"), strict=False):
            await self.play_until(channel, wanted)
        weights = {
            self.move_a_campaign_on: 36,
            self.run_next_command: 22,
            self.meddle: 10,
            self.press_something: 16,
            self.send_a_dm: 6,
            self.write_a_letter: 3,
            self.send_a_private_picture: 2,
            self.write_a_note: 2,
            self.edit_a_dm: 4,
            self.send_an_old_modal: 2,
            self.let_time_pass: 4,
            self.restart: 2,
        }
        # Dealt like cards, so that even a short play has some of each.
        cards = [step for step, weight in weights.items() for _ in range(weight)]
        dealt = itertools.chain.from_iterable(self.chance.sample(cards, len(cards)) for _ in itertools.count())
        for step in range(1, steps + 1):
            await next(dealt)()
            if step % _STEPS_BETWEEN_AUDITS == 0 and step < steps:
                await self.audit()
        await self.audit()
        # This comes last, since it ends or deletes a campaign if nobody has yet.
        await self.use_the_rest()

    async def play_each_kind(self):
        """Play in earnest until a turn of every kind has been resolved."""
        for _ in range(_STEPS_TO_PLAY_EACH_KIND):
            if all(self.club.tally[f"resolved {kind}"] for kind in KINDS):
                return
            waiting = [each for each in self.channels(taken=True) if not self.has_resolved(each)]
            await self.move_a_campaign_on(*waiting[:1] or self.channels(taken=False)[:1])
        self.club.require(False, "A kind was never played. Is it among the campaigns in tests/random_play/samples.py?")

    async def play_until(self, channel, wanted):
        """Play one campaign until something has happened that a short play could miss."""
        for _ in range(_STEPS_TO_PLAY_EACH_KIND):
            if not self.club.tally[wanted]:
                await self.move_a_campaign_on(channel)

    def has_resolved(self, channel):
        return self.club.tally[f"resolved {self.club.facts.live_in(channel.id).kind}"]

    # Steps

    async def move_a_campaign_on(self, channel=None):
        club, chance = self.club, self.chance
        # One channel is left free, for a campaign that is moved or imported.
        channel = channel or chance.choice(self.channels(taken=True) + self.channels(taken=False)[:-1])
        campaign = club.facts.live_in(channel.id)
        if campaign is None:
            given = {"name": chance.choice(NAMES)} | next(self._campaigns)
            await club.slash(chance.choice(club.people), channel, "campaign create", **given)
            return
        seats = club.facts.seated(campaign.id)
        for _ in range(
            2 - len({seat.side for seat in seats}) if campaign.stage is Stage.LOBBY else chance.random() < 0.2
        ):
            await self.join(channel, campaign.id)
        if campaign.stage is Stage.LOBBY:
            await self.edit_the_lobby(channel)
            await club.slash(self.moderator_in(channel), channel, "campaign start")
            await self.follow_through()
        elif await club.suggestions(self.moderator_in(channel), channel, "turn result", "battle", {}):
            await self.run_command("turn result", self.someone_in(channel), channel)
            club.tally["results tried"] += 1
            await self.answer_the_news()
            await self.next_window(channel)
        elif chance.random() < 0.25 or not seats:
            await self.next_window(channel)
        else:
            await self.give_orders(*club.with_ids({chance.choice(seats).user_id}), channel)

    async def edit_the_lobby(self, channel):
        """Most edits are refused, so the first lobbies get many tries, until one is taken."""
        for _ in range(_TRIES_AT_A_FIRST_EDIT):
            await self.run_command("mod edit", self.moderator_in(channel), channel)
            self.club.tally["lobby edits"] += not self.club.was_refused
            if self.club.tally["lobby edits"]:
                return

    async def join(self, channel, campaign_id):
        """Have someone, most often with no other war to play, take an empty side or ask to share one."""
        club, chance = self.club, self.chance
        kind, state, _ = await read_game(club.table, campaign_id)
        taken = {kind.situation(state).sides[seat.side] for seat in club.facts.seated(campaign_id)}
        sides = kind.situation(state).sides if len(kind.situation(state).sides) > 1 else ("Red", "Blue")
        empty = [name for name in sides if name not in taken]
        running = [each.id for each in club.facts.campaigns.values() if each.stage is not Stage.ENDED]
        busy = {seat.user_id for each in running for seat in club.facts.seated(each)}
        person = chance.choice([person for person in club.people if person.id not in busy] * 5 + club.people)
        await club.slash(person, channel, "campaign join", side=chance.choice(empty or sides))
        await self.answer_the_news()

    async def give_orders(self, player, channel):
        club, chance = self.club, self.chance
        if player is club.unreachable or chance.random() < 0.25:
            await club.slash(player, channel, "orders")
            await self.follow_through(0.8)
            return
        await club.dm(player, await club.orders_of(player, channel), as_file=chance.random() < 0.1)
        await self.follow_through()
        if chance.random() < 0.5:
            await club.dm(player, "ready")
            await self.follow_through()
        else:
            await self.snoop(channel)

    async def snoop(self, channel):
        """Have someone look around while orders are open."""
        names = [name for name, each in self.commands.items() if name.startswith(("campaign", "orders", "privacy"))]
        harmless = [name for name in names if name.split()[-1] not in ("create", "join", "leave", "start")]
        await self.run_command(self.chance.choice(harmless), self.someone_in(channel), channel)

    async def run_next_command(self):
        """Deal commands from a shuffled deck, so that none is left out by chance."""
        self._deck = self._deck or self.chance.sample(sorted(self.commands), len(self.commands))
        await self.try_command(self._deck.pop())

    async def meddle(self):
        names = [name for name in sorted(self.commands) if name.split()[0] in _FOR_MODERATORS]
        await self.try_command(self.chance.choice([*names, *["mod seat", "mod proxy", "turn undo"] * 3]))

    async def try_command(self, name):
        """Run a command, and after a refusal try it in other ways."""
        club, chance, group = self.club, self.chance, name.split()[0]
        for _ in range(_TRIES):
            is_usual = chance.random() < 0.9
            fitting = self.channels(taken=name not in FOR_A_FREE_CHANNEL) if is_usual else []
            channel = chance.choice(fitting or club.channels)
            if is_usual and group in _FOR_MODERATORS:
                person = self.moderator_in(channel)
            elif is_usual and group in {first.split()[0] for first, _ in FIRST}:
                person, channel = club.manager, club.channels[0] if group == "markers" else channel
            else:
                person = self.someone_in(channel)
            in_dm = works_in_dms(self.commands[name]) and chance.random() < 0.25
            await self.run_command(name, person, None if in_dm else channel)
            if not club.was_refused:
                break
        await self.follow_through(0.8)
        await self.answer_the_news()

    async def run_command(self, name, person, channel):
        await self.club.slash(person, channel, name, **await fill(self.club, person, channel, self.commands[name]))

    async def press_something(self):
        """Press something recent, or something from any time; and sometimes twice."""
        controls = self.club.controls if self.chance.random() < 0.4 else self.club.controls[-60:]
        if controls:
            control = self.choose(controls)
            person = self.presser_of(control)
            for _ in range(1 + (self.chance.random() < 0.25)):
                await self.club.press(person, control)
            await self.follow_through()

    async def follow_through(self, likelihood=0.7):
        """Go on with a panel, a confirmation or a text box that someone has just been shown."""
        club = self.club
        while self.chance.random() < likelihood:
            private = [control for shown in club.news if len(shown.viewers) == 1 for control in shown.controls]
            if club.modals and not club.news:
                await club.submit(*club.modals.pop())
            elif private:
                control = self.choose(private)
                for _ in range(1 + (self.chance.random() < 0.1)):
                    await club.press(*control.shown.viewers, control)
            else:
                return

    async def answer_the_news(self):
        """Let those whom a new post names press something on it."""
        for shown in self.club.news:
            for person in self.named_in(shown) if shown.controls else ():
                if self.chance.random() < 0.8:
                    # The first button is the one that agrees.
                    await self.club.press(person, self.chance.choice([shown.controls[0], self.choose(shown.controls)]))

    async def send_a_dm(self):
        person = self.chance.choice(self.club.people)
        text = self.chance.choice((*WORDS, *ODD)) if self.chance.random() < 0.7 else await self.club.orders_of(person)
        await self.club.dm(person, text)
        await self.follow_through()

    async def write_a_letter(self):
        club, chance = self.club, self.chance
        if found := await self.a_played_side():
            channel, seat, name = found
            others = {each.user_id for each in club.facts.seated(seat.campaign_id) if each.side != seat.side}
            [writer] = club.with_ids({chance.choice(sorted(others))}) if others else [self.moderator_in(channel)]
            mark, to = club.secrecy.mark(writer, "letters"), chance.choice((name, name, "Umpire"))
            if chance.random() < 0.5:
                await club.dm(writer, f"To {to}: do you know {mark}?")
            else:
                await club.slash(writer, channel, "letter", to=to, text=mark, file=(f"{mark}.png", picture()))
            await self.follow_through()
            await self.run_command("letters", self.someone_in(channel), channel)

    async def send_a_private_picture(self):
        if found := await self.a_played_side():
            channel, seat, name = found
            mark = self.club.secrecy.mark(moderator := self.moderator_in(channel), "pictures")
            self.club.secrecy.keep_for(mark, seat.campaign_id, seat.side)
            given = {self.chance.choice(("file", "map")): (f"{mark}.png", picture())}
            await self.club.slash(
                moderator, channel, "mod ruling", side=name, draft=self.chance.random() < 0.3, **given
            )
            await self.snoop(channel)

    async def write_a_note(self):
        if found := await self.a_played_side("freeform"):
            channel, seat, name = found
            mark = self.club.secrecy.mark(moderator := self.moderator_in(channel), "notes")
            self.club.secrecy.keep_for(mark, seat.campaign_id, seat.side)
            await self.club.slash(moderator, channel, "mod edit", target=name, field="plan", value=f"Find {mark}")
            for person in (*self.club.with_ids({seat.user_id}), self.someone_in(channel)):
                await self.run_command("sheet show", person, channel)
            await self.snoop(channel)

    async def a_played_side(self, *kinds):
        """Choose a seat in a running campaign. Give its channel, the seat and its side's name."""
        facts = self.club.facts
        seats = [
            (channel, seat)
            for channel in self.channels(taken=True)
            if (campaign := facts.live_in(channel.id)).stage is Stage.RUNNING and campaign.kind in (kinds or KINDS)
            for seat in facts.seated(campaign.id)
        ]
        if not seats:
            return None
        channel, seat = self.chance.choice(seats)
        kind, state, _ = await read_game(self.club.table, seat.campaign_id)
        return channel, seat, kind.situation(state).sides[seat.side]

    async def edit_a_dm(self):
        if self.club.sent:
            person, message, text = self.chance.choice(self.club.sent[-10:])
            kept = self.chance.choice(("", f"{text}\n"))
            await self.club.edit(person, message, kept + await self.club.orders_of(person))

    async def send_an_old_modal(self):
        if modals := self.club.modals:
            await self.club.submit(*modals.pop(self.chance.randrange(len(modals))))

    async def let_time_pass(self):
        await self.club.wait(self.chance.choice((MINUTE, MINUTE, 11 * MINUTE, 11 * MINUTE, 13 * HOUR, 49 * HOUR)))

    async def restart(self):
        club, person = self.club, self.chance.choice(self.club.people)
        text, seconds = await club.orders_of(person), self.chance.choice((1, HOUR, 60 * HOUR))
        club.story.append(f"The bot is down for {seconds} s")
        async with club.table.bot_down():
            await club.dm(person, text, heard=False)
            club.table.skip(seconds)
        if seconds > MINUTE:
            club.modals.clear()
        club.tally["restarts"] += 1
        await club.observe(person)

    # Who and what

    def choose(self, controls):
        """Favour the actions that were pressed least, and go easy on red buttons."""
        by_action = {}
        for control in controls:
            by_action.setdefault(control.action, []).append(control)
        weights = [
            (0.3 if alike[-1].is_dangerous else 1) / (1 + self.club.tally[f"press {action}"]) ** 0.5
            for action, alike in by_action.items()
        ]
        return self.chance.choice(self.chance.choices(list(by_action.values()), weights)[0])

    def channels(self, *, taken):
        return [each for each in self.club.channels if bool(self.club.facts.live_in(each.id)) == taken]

    def named_in(self, shown):
        return [person for person in shown.viewers if person.mention in shown.content]

    def presser_of(self, control):
        shown = control.shown
        if len(shown.viewers) == 1:
            return shown.viewers[0]
        channel = next(each for each in self.club.channels if each.id == shown.stored.channel_id)
        return self.chance.choice([*self.named_in(shown), self.someone_in(channel)])

    def moderator_in(self, channel):
        campaign = self.club.facts.live_in(channel.id)
        moderators = self.club.with_ids(self.club.facts.moderating(campaign.id)) if campaign else []
        return self.chance.choice(moderators or [self.club.manager])

    def someone_in(self, channel):
        club, campaign = self.club, self.club.facts.live_in(channel.id)
        players = club.with_ids({seat.user_id for seat in club.facts.seated(campaign.id)}) if campaign else []
        return self.chance.choice([*players, self.moderator_in(channel), self.chance.choice(club.people)])

    # The end

    async def next_window(self, channel):
        """Do what a moderator would, to get past the present window."""
        club, moderator = self.club, self.moderator_in(channel)
        before = club.facts.live_in(channel.id)
        if before is None:  # The step before has ended the campaign.
            return
        if not club.facts.moderating(before.id):
            # Where moderators are umpires, a manager must give up any side before taking over.
            await club.slash(moderator, channel, "campaign leave")
            before = club.facts.live_in(channel.id)
        for name, given in (("turn resolve", {"force": True}), ("turn open", {}), ("turn resume", {})) * 2:
            await club.slash(moderator, channel, name, **given)
            if club.facts.live_in(channel.id) != before:
                return
        club.require(False, f"The campaign in {channel.name} is stuck: its moderator cannot get past this window.")

    async def audit(self):
        """Bring each running campaign to its next turn, and have each campaign exported."""
        club = self.club
        for channel in club.channels:
            campaign = club.facts.live_in(channel.id)
            if campaign and campaign.stage is Stage.RUNNING:
                await self.finish_turn(channel, campaign.id)
            await club.slash(club.table.spectator, channel, "campaign export")
            is_exported = any(name.startswith("record") for shown in club.news for name in shown.files)
            club.require(is_exported or not campaign or campaign.stage is Stage.LOBBY, "An export was refused.")

    async def finish_turn(self, channel, campaign_id):
        club, turn = self.club, self.club.facts.turn_of(campaign_id)
        for _ in range(_WINDOWS_A_TURN):
            await self.next_window(channel)
            if club.facts.campaigns[campaign_id].stage is Stage.ENDED or club.facts.turn_of(campaign_id) > turn:
                club.tally["campaigns shown not to be stuck"] += 1
                return
        club.require(False, f"The campaign in {channel.name} is stuck in turn {turn}.")

    async def use_the_rest(self):
        """Press each kind of control that was shown and never pressed, and see that every command has run."""
        club = self.club
        for name in self.commands:
            if not club.tally[f"/{name}"]:
                await self.try_command(name)
        while True:
            if club.modals:
                await club.submit(*club.modals.pop())
            elif unpressed := [each for each in club.controls if not club.tally[f"press {each.action}"]]:
                await club.press(self.presser_of(unpressed[-1]), unpressed[-1])
            else:
                break
        never = [name for name in self.commands if not club.tally[f"/{name}"]]
        club.require(not never, f"These commands never ran: {never}")
