"""GitHub finds a problem by its path from the repository's root, and by its line."""

import pytest
from driver import Folder

TABLE = 'id;description;stack\r\nrope;"Long.\r\n\r\nStrong.";1\r\n\r\nhook;;many\r\n'


@pytest.mark.parametrize("root", ["git", "workspace"])
def test_a_row_is_placed_by_path_and_line(tmp_path, monkeypatch, root):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    if root == "git":
        (tmp_path / ".git").mkdir()
    else:
        monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    Folder(tmp_path / "data").write("gear.csv", TABLE)
    report = Folder(tmp_path / "build").run("import", "../data/gear.csv", "--github", status=1)
    assert report.stdout.startswith("::error file=data/gear.csv,line=6,title=stack::")
    assert report.stderr.startswith("../data/gear.csv:4:stack: ")


def test_a_pipe_is_read_once_and_keeps_its_name(folder):
    report = folder.run("import", "/dev/stdin", "--github", stdin="id,stack\nhook,many\n", status=1)
    assert report.stdout.startswith("::error file=/dev/stdin,line=2,title=stack::")
