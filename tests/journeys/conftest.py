import pytest

from tests.builders import THREE
from tests.player import Player


@pytest.fixture
def start(tmp_path, closing):
    """A kiosk with Brann, Maud and Pip. Presses go through mock pins, and dice through pixels."""

    def start(*actions, party=THREE, camera=None):
        return closing(Player(tmp_path, *party, *actions, camera=camera))

    return start
