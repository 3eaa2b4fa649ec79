"""What Discord's errors mean: which will pass, and which only the host can mend."""

import logging
from http import HTTPStatus

import aiohttp
import discord

from bot.services.core.error_log import alarms

log = logging.getLogger(__name__)

NETWORK_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
UNKNOWN_MESSAGE = 10008
UPLOADS_LIMITED = 400001
_FLAGGED = 20026
_PASSING = (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
_SLOW_DOWN = {20028, 20029, 40003}
_CLOUDFLARE = 40333
_APPEAL = (
    "Discord has flagged the bot as spam (error 20026), and refuses its messages. "
    "Ask Discord's developer support to lift the flag."
)


def is_final(error: BaseException) -> bool:
    """Say whether Discord would answer the same however often it was asked."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status < HTTPStatus.INTERNAL_SERVER_ERROR
        and error.status not in _PASSING
        and error.code not in (*_SLOW_DOWN, _CLOUDFLARE)
        # Discord's own refusals have a code. One without comes from Cloudflare, which stands in front of it.
        and (error.status, error.code) != (HTTPStatus.FORBIDDEN, 0)
    )


def report_if_flagged(error: BaseException) -> bool:
    """Tell the host if the error means that Discord takes the bot for a spammer, and say whether it does."""
    flagged = isinstance(error, discord.HTTPException) and error.code == _FLAGGED
    if flagged:
        log.warning(_APPEAL)
        alarms.add(_APPEAL)
    return flagged
