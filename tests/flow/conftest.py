import pytest

from tests.builders import THREE
from tests.player import BlindPlayer


@pytest.fixture
def start(tmp_path, closing):
    """A kiosk with Brann, Maud and Pip on its board, after these further actions."""

    def start(*actions, party=THREE, fault=None):
        return closing(BlindPlayer(tmp_path, *party, *actions, fault=fault))

    return start
