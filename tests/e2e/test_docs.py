"""The guides work as they are written, and the manual's links lead somewhere."""

import re
import shutil
import subprocess

import pytest
from driver import ROOT
from git import ENVIRONMENT

PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
AUTHOR = {"GIT_AUTHOR_NAME": "Test", "GIT_AUTHOR_EMAIL": "test@example.invalid",
          "GIT_COMMITTER_NAME": "Test", "GIT_COMMITTER_EMAIL": "test@example.invalid"}
END_OF_STEP = "-- end of step --"


def steps_of(guide):
    """Each `sh` block, with the `text` block after it, which shows some of its output."""
    steps = []
    for language, text in CODE_BLOCK.findall(guide.read_text()):
        if language == "sh":
            steps.append({"script": text, "shown": ""})
        elif language == "text" and steps:
            steps[-1]["shown"] += text
    return steps


def assert_shows(output, shown):
    """The lines that are shown must be in the output, in order. An ellipsis stands for any text."""
    remaining = iter(output.splitlines())
    for line in shown.splitlines():
        pattern = ".*".join(re.escape(part) for part in line.split("…"))
        assert any(re.fullmatch(pattern, printed) for printed in remaining), f"{line}\nis not in\n{output}"


@pytest.mark.parametrize("name", ["guide-scenes.md", "guide-testing.md"])
def test_a_guide_runs_as_written_and_prints_what_it_shows(folder, name):
    shutil.copytree(ROOT / "examples/pipeline", folder.path, dirs_exist_ok=True)
    steps = steps_of(ROOT / "docs" / name)
    assert steps

    # One shell runs them all, because a step may define a function or change folder.
    script = "".join(f"{step['script']}echo '{END_OF_STEP}'\n" for step in steps)
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script], cwd=folder.path, env={**ENVIRONMENT, **AUTHOR},
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300)
    assert done.returncode == 0, done.stdout
    for step, output in zip(steps, done.stdout.split(f"{END_OF_STEP}\n")):
        assert_shows(output, step["shown"])


def prose_of(page):
    return CODE_BLOCK.sub("", page.read_text())


def anchors_of(page):
    """The anchors that GitHub makes from a page's headings. It numbers those that repeat."""
    anchors = set()
    for heading in re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE):
        plain = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        anchor, repeats = plain, 0
        while anchor in anchors:
            repeats += 1
            anchor = f"{plain}-{repeats}"
        anchors.add(anchor)
    return anchors


def relative_links_of(page):
    without_code = re.sub(r"`[^`\n]*`", "", prose_of(page))
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", without_code) if not re.match(r"[a-z]+:", link)]


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_resolves(page):
    assert [link for link in relative_links_of(page) if not resolves(page, link)] == []


def test_the_readme_links_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in relative_links_of(ROOT / "README.md")}
    assert [page.name for page in PAGES if page.parent.name == "docs" and page not in linked] == []
