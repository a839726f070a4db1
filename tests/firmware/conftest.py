from contextlib import closing

import pytest

from tests.firmware.room import Room, Simulator


@pytest.fixture(scope="session")
def simulator():
    with closing(Simulator()) as shared:
        yield shared


@pytest.fixture
def room(simulator):
    return Room(simulator)
