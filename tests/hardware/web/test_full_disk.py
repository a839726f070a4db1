"""What phones are told is true, also when the server's disk refuses."""

from random import Random

import pytest

from tests.disks import bound_by_permissions
from tests.hardware.web.server import PASSWORD, serving, take_turn


async def test_what_is_refused_never_happens_and_what_is_granted_holds(disk):
    async with serving(disk.path) as club:
        fox = await club.phone("Fox")
        disk.fill()
        assert (await club.post("register", name="Otter", password=PASSWORD))[0] == 503
        assert (await club.post("logout", fox.token))[0] == 503
        assert (await club.post("password", fox.token, password=PASSWORD, new_password="x" * 8))[0] == 503
        granted = [fox, await club.phone("Heron", "guest"), await club.phone("Fox", "login")]
        assert [await phone.ask("tables") for phone in granted] == [None] * 3
        disk.mend()
        assert (await club.post("logout", granted.pop().token))[0] == 200
    async with serving(disk.path) as club:
        assert [(await club.connect(phone.token)).refusal for phone in granted] == [None] * 2
        assert (await club.post("login", name="Otter", password=PASSWORD))[0] == 401
        assert (await club.post("login", name="Fox", password=PASSWORD))[0] == 200


@pytest.mark.parametrize("refuse", ["fill", "protect"])
async def test_a_server_that_starts_on_such_a_disk_plays_on_and_saves_later(disk, refuse):
    async with serving(disk.path) as club:
        phones = await club.table()
        await phones[0].ask("start")
    getattr(disk, refuse)()
    async with serving(disk.path) as club:
        phones = [await club.connect(phone.token) for phone in phones]
        for _ in range(3):
            state = await take_turn(phones, Random(1))
        assert (await club.post("register", name="Otter", password=PASSWORD))[0] == 503
        disk.mend()
        assert (await club.post("register", name="Otter", password=PASSWORD))[0] == 200
    async with serving(disk.path) as club:
        assert await (await club.connect(phones[0].token)).now("GameState") == state


async def test_a_file_that_may_not_be_read_makes_no_password_wrong(tmp_path):
    async with serving(tmp_path) as club:
        fox = await club.phone("Fox")
    (tmp_path / "online.db").chmod(0)
    with bound_by_permissions():
        async with serving(tmp_path) as club:
            answers = (
                (await club.post("login", name="Fox", password=PASSWORD))[0],
                (await club.connect(fox.token)).refusal,
            )
    assert answers == (503, "busy")
