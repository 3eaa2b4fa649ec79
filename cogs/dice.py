"""The /roll and /odds commands. The dice are read before the defer, so that a refusal stays private."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.rules.dice.odds import ask
from bot.rules.dice.parse import parse
from bot.services import Services
from cogs.replies import begin, command, reply


class DiceCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._rolls = services.rolls

    @command("Roll dice, and see every die")
    @app_commands.describe(
        dice="Such as 2d6+1, 4d6 drop lowest, d20 adv, 10d6 hits on 4+, d66, d8 vs d6 or 6x 4d6kh3",
        private="Only you see the result. A campaign's channel is told that you rolled",
    )
    async def roll(self, interaction: Interaction, dice: str, private: bool = False) -> None:
        expressions = parse(dice)
        actor = await begin(interaction, private=private)
        async with self._rolls.rolling(actor, expressions, private=private) as rolled:
            await reply(interaction, rolled)

    @command("Work out the exact odds of a roll")
    @app_commands.describe(
        dice="Such as 2d6+1, 4d6kh3, 2d6 8+ or d8 vs d6",
        target="Give the chance of this total or more",
        private="Only you see the answer",
    )
    async def odds(self, interaction: Interaction, dice: str, target: int | None = None, private: bool = False) -> None:
        question = ask(dice, target)
        actor = await begin(interaction, private=private)
        await reply(interaction, await self._rolls.odds(actor, question))
