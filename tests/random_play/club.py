"""People who use the real bot, with every check made after each thing that any of them does."""

import json
import logging
import random
from collections import Counter, defaultdict

from discord import ComponentType

from bot.rules.dice.stream import Dice
from bot.rules.record.packing import unpack
from bot.rules.record.verify import verify
from bot.storage.models import Phase, Stage
from tests.photos import picture
from tests.random_play.facts import read_facts, read_game
from tests.random_play.samples import NAMES
from tests.random_play.screen import Screen
from tests.random_play.secrecy import Secrecy
from tests.table import manager

_STEPS_SHOWN = 25


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))


class Club:
    def __init__(self, table, seed, errors):
        self.table, self.chance, self._errors = table, random.Random(seed), errors
        self.manager, self.unreachable = manager(table), table.person("shy")
        others = map(table.person, ("carol", "dan", "eve", "fay", "gus"))
        self.people = [table.mod, table.alice, table.bob, table.spectator, *others, self.unreachable, self.manager]
        self.channels = [table.channel, *map(table.guild.create_text_channel, ("east", "west", "north", "south"))]
        self.unreachable.close_dms()
        self.screen, self.secrecy = Screen(table, self.people), Secrecy(table, self.people)
        self.facts, self.story, self.tally = None, [], Counter()
        self.news, self.controls, self.modals, self.sent = [], [], [], []
        self.downloads, self.was_refused = defaultdict(list), False

    def require(self, holds, fault):
        assert holds, "\n".join((fault, "The last steps were:", *self.story[-_STEPS_SHOWN:]))

    def with_ids(self, ids):
        return [person for person in self.people if person.id in ids]

    async def observe(self, actor=None):
        """Check all that the bot has done since the last look."""
        before, self.facts = self.facts, await read_facts(self.table)
        self.require(not self._errors.logged, "\n".join(("The bot logged an error:", *self._errors.logged)))
        self.require(not self.table.env.error_cursor, f"The bot raised an error: {self.table.env.errors}")
        if before:
            await self.secrecy.follow(before, self.facts, actor)
            for window in self.facts.windows.values():
                if window.phase is Phase.RESOLVED and before.windows.get(window.id) != window:
                    self.tally[f"resolved {self.facts.campaigns[window.campaign_id].kind}"] += 1
                    *_, scenario = await read_game(self.table, window.campaign_id)
                    self.tally["resolved under fog"] += bool(scenario.get("fog"))
        self.news = self.screen.news()
        for shown in self.news:
            self.story.append(f"      {_names(shown.viewers, self.people)}: {shown.content[:160]!r}")
            self._keep_secrets(shown.text, shown.viewers)
            self.controls += shown.controls
            self._verify({name: data for name, data in shown.files.items() if name.startswith("record")})
        if before:
            self.secrecy.note_requests(before, self.facts, self.news)
            echoes = self.secrecy.echoes(before, self.facts, actor, self.news)
            self.require(not echoes, f"Orders leaked: {echoes}")

    def _keep_secrets(self, text, viewers):
        leaks = self.secrecy.leaks(text, viewers)
        if leaks:
            written = [line for line in self.story if leaks[0][0] in line]
            self.require(False, "\n".join((f"Orders leaked: {leaks}. The first mark was in:", *written)))

    def _verify(self, record):
        if record:
            verdict = verify(unpack(list(record.items())))
            self.require(not verdict.difference, f"An export does not verify: {verdict.difference}")
            self.tally["exports verified in part" if verdict.not_replayed else "exports verified"] += 1

    async def _interact(self, person, what, told, doing, channel_id):
        self.story.append(f"{person.member.name} {told}")
        result = await doing
        await self.observe(person)
        self.require(self.screen.is_answered(result), "An interaction was not answered.")
        if result.modal:
            self._keep_secrets(json.dumps(result.modal), [person])
            self.modals.append((person, channel_id, result))
        answers = [each for each in (result.response, *result.followups) if each]
        self.tally[what] += 1
        self.was_refused = any(each.content.startswith("❌") for each in answers)
        self.tally[f"{what} refused"] += self.was_refused

    async def slash(self, person, channel, command, /, **given):
        """Run a command in a channel, or with none in the person's DM."""
        member = person.member
        for _, data in (each for each in given.values() if isinstance(each, tuple)):
            self.secrecy.give_away(data)
        doing = member.slash(channel, command, **given) if channel else member.user.slash(command, **given)
        told = f"in {channel.name if channel else 'a DM'}: /{command} {str(given)[:200]}"
        await self._interact(person, f"/{command}", told, doing, (channel or person.dm_channel).id)
        self.downloads[command] += [next(iter(shown.files.items())) for shown in self.news if shown.files]

    async def suggestions(self, person, channel, command, option, given):
        if channel is None:
            return []
        filled = {name: value for name, value in given.items() if not isinstance(value, tuple)}
        for typed in (*self.chance.choice(((), (), (), ("r",), ("zq",))), ""):
            self.story.append(f"{person.member.name} in {channel.name}: types {typed!r} for /{command} {option}")
            offered = await person.member.autocomplete(channel, command, option, typed, **filled)
            self.require(len(offered) <= 25, "Discord takes at most 25 suggestions.")
            self._keep_secrets(json.dumps(offered), [person])
            self.tally["suggestions"] += 1
        return [each["value"] for each in offered]

    async def press(self, person, control):
        offered = [option["value"] for option in control.part.get("options", ())]
        values = offered and self.chance.sample(offered, self.chance.randint(1, min(3, control.part["max_values"])))
        doing, told = self.screen.press(person, control, values), f"presses {control} {values or ''}"
        await self._interact(person, f"press {control.action}", told, doing, control.shown.stored.channel_id)
        if not self.was_refused:
            self.secrecy.note_answer(person, control.shown)

    async def submit(self, person, channel_id, opened):
        modal, values = opened.modal, {}
        for label in modal["components"]:
            if label["component"]["type"] == ComponentType.file_upload.value:
                values[label["component"]["custom_id"]] = [("map.png", picture())] * (self.chance.random() < 0.3)
                continue
            is_orders = "orders" in label["label"].lower()
            channel = next((each for each in self.channels if each.id == channel_id), None)
            text = await self.orders_of(person, channel) if is_orders else self.chance.choice(NAMES)
            values[label["component"]["custom_id"]] = text
        doing = self.screen.hand(person, channel_id).submit_modal(opened, values)
        action = modal["custom_id"].split(":")[1]
        await self._interact(person, f"submit {action}", f"submits {modal['custom_id']} {values}", doing, channel_id)

    async def dm(self, person, text, *, as_file=False, heard=True):
        self.story.append(f"{person.member.name} DMs {text!r}{' as a file' * as_file}")
        message = await (person.send(attach=[("orders.txt", text.encode())]) if as_file else person.send(text))
        self.sent.append((person, message, text))
        self.tally["DMs"] += 1
        if heard:
            await self.observe(person)
            is_answered = any(shown.viewers == (person,) for shown in self.news)
            self.require(is_answered or person is self.unreachable, "A DM was not answered.")

    async def edit(self, person, message, text):
        self.story.append(f"{person.member.name} edits {message.content!r} to {text!r}")
        await person.member.user.edit(message, text)
        self.tally["edits"] += 1
        await self.observe(person)

    async def wait(self, seconds):
        self.story.append(f"{seconds} s pass")
        self.modals.clear()
        await self.table.wait(seconds)
        self.tally["clock jumps"] += 1
        await self.observe()

    async def orders_of(self, person, channel=None, side_name=None):
        """Write orders for the named side, or one that the person plays, or else any in the channel."""
        facts, chance, mark = self.facts, self.chance, self.secrecy.mark(person)
        running = [each for each in facts.campaigns.values() if each.stage is Stage.RUNNING]
        seats = [
            seat for each in running if not channel or each.channel_id == channel.id for seat in facts.seated(each.id)
        ]
        own = [seat for seat in seats if seat.user_id == person.id] or seats
        seat = chance.choice(own) if own else None
        if seat is None or facts.campaigns[seat.campaign_id].kind == "freeform":
            return f"We march on {mark}{chance.choice(('', ' [[2d6]]'))}."
        kind, state, _ = await read_game(self.table, seat.campaign_id)
        side = kind.situation(state).sides.index(side_name) if side_name in kind.situation(state).sides else seat.side
        orders = {}
        if side in kind.situation(state).awaited:
            orders = kind.random_orders(kind.known(state, side), side, Dice(chance.randbytes(8)))
        lines = [" ".join((each.unit.partition(">")[0], each.verb, *each.targets)) for each in orders.values()]
        return "\n".join((*lines[:12], chance.choice((f"# {mark}", f"U1 attack {mark}"))))


def _names(viewers, everyone):
    return "all" if len(viewers) == len(everyone) else ", ".join(person.member.name for person in viewers)
