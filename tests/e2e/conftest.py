import pytest
from driver import Folder, Http


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path / "game")
    yield folder
    folder.spawn("daemon", "stop").communicate()


@pytest.fixture
def daemon(folder):
    folder.run("daemon", "start")
    return Http(folder.session())
