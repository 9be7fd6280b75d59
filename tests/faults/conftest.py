import pytest

from tests.support.background import background_server


@pytest.fixture
def server(bus):
    """A plain notification server. List it before `daemon`."""
    with background_server() as started:
        yield started
