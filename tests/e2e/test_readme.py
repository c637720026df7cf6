import os
import re
import subprocess

from driver import BIN, ROOT


def test_the_first_project_works_as_written(folder):
    section = (ROOT / "README.md").read_text().split("## A first project")[1]
    script = re.search(r"```sh\n(.*?)```", section, re.DOTALL).group(1)
    environment = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}"}
    shown = subprocess.check_output(["bash", "-ec", script], cwd=folder.path, env=environment, text=True)
    assert "1 passed, 0 failed" in shown and "removed object 1" in shown
