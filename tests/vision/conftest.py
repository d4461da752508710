import pytest

from kiosk.vision.reader import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()
