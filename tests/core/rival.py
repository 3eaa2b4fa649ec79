"""A process that competes for due turns and posts. It prints the id of each post that it takes."""

import asyncio
import sys
from datetime import datetime

from tests.club import Club


def say(line):
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


async def compete(url, now, role):
    club = Club(url)
    club.now, services = datetime.fromisoformat(now), club.services
    services.transactions.hears_dms = role == "listener"
    await services.open()
    say("ready")
    sys.stdin.readline()
    while (due := await services.turns.run_due()) and due <= club.now:
        pass
    say("resolved")
    sys.stdin.readline()
    while (due := await services.outbox.next_due()) and due <= club.now:
        for parcel in await services.outbox.claim(1):
            while parcel:
                say(parcel.id)
                parcel = await services.outbox.sent(parcel, next(club.ids), and_next=True)
    await services.close()


if __name__ == "__main__":
    asyncio.run(compete(*sys.argv[1:]))
