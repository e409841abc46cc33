import pytest

from tests.server.live import serving


@pytest.fixture(scope="session")
def client(nlp):
    with serving(nlp) as client:
        yield client
