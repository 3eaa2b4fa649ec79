"""Discord's ids, which hold the time at which they were made."""

from datetime import UTC, datetime, timedelta

_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)
_TICK = timedelta(milliseconds=1)
_SERIAL_BITS = 22


def time_of(snowflake: int) -> datetime:
    return _EPOCH + (snowflake >> _SERIAL_BITS) * _TICK


def first_id_at(moment: datetime) -> int:
    return (moment - _EPOCH) // _TICK << _SERIAL_BITS
