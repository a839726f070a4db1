import pytest

from tests.game.streetfire.duel import Duel


@pytest.fixture
def duel():
    """The first tick of the first round, by the default rules."""
    return Duel()
