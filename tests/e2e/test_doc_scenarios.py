"""Runs the scenarios that the manual shows, so that a reader can copy any of them as it stands."""

import re
import shutil

import pytest
from driver import ROOT

# The example game that a page tells its reader to work in. Other pages start from an empty folder.
EXAMPLE_FOR_PAGE = {"sweeping.md": "arcade", "terminal.md": "adventure"}
PAGES = [
    "scenarios.md", "play.md", "arena.md", "roguelike.md", "scripts.md", "checking.md", "diffing.md",
    "sweeping.md", "conformance.md", "embedding.md", "terminal.md",
]

# A complete scenario is a YAML block that starts with its name.
SCENARIO = re.compile(r"^```yaml\n(name:.*?)^```", re.DOTALL | re.MULTILINE)
# A file that scenarios include or import is a block that starts with the file's name in a comment.
SUPPORT_FILE = re.compile(r"^```\w+\n((?:#|--) ([\w-]+\.(?:yaml|lua))\n.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(page):
    return (ROOT / "docs" / page).read_text()


def scenarios():
    for page in PAGES:
        text = text_of(page)
        for block in SCENARIO.finditer(text):
            line = text.count("\n", 0, block.start(1)) + 1
            yield pytest.param(page, block.group(1), id=f"{page}:{line}")


def test_the_page_on_scenarios_shows_some():
    assert SCENARIO.search(text_of("scenarios.md"))


@pytest.mark.parametrize("page, scenario", list(scenarios()))
def test_a_scenario_in_the_manual_passes_as_written(folder, page, scenario):
    if page in EXAMPLE_FOR_PAGE:
        shutil.copy(ROOT / "examples" / EXAMPLE_FOR_PAGE[page] / "project.json", folder.path)
        folder.run("import", "project.json")
    for text, name in SUPPORT_FILE.findall(text_of(page)):
        folder.write(name, text)
    assert "1 passed, 0 failed" in folder.run("test", folder.write("shown.scenario.yaml", scenario)).stdout
