import pytest

from tests.services.club import Club


@pytest.fixture
async def club(database_url):
    club = Club(database_url)
    await club.open()
    yield club
    await club.services.close()
