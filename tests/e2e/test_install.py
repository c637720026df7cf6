"""The Debian package, unpacked outside the checkout and used from there."""

import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
import yaml
from driver import BIN, ROOT, Folder
from git import commit, git
from programs import output_of


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    output_of("cpack", "--config", BIN.parent / "CPackConfig.cmake", "-B", folder,
              "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=none")
    [deb] = folder.glob("satchel_*.deb")
    return deb


@pytest.fixture(scope="module")
def usr(package):
    output_of("dpkg-deb", "--extract", package, package.parent / "root")
    return package.parent / "root" / "usr"


def in_shell(usr, script, cwd, **variables):
    env = {**os.environ, "PATH": f"{usr / 'bin'}:/usr/bin:/bin", **variables}
    return output_of("bash", "-ec", script, cwd=cwd, env=env)


def test_it_depends_on_every_library_that_it_loads(package, usr):
    listed = output_of("dpkg-deb", "--field", package, "Depends").split(",")
    files = output_of("dpkg-query", "--listfiles", *(entry.split()[0] for entry in listed)).split()
    binaries = [usr / "bin" / "satchel", usr / "bin" / "satcheld", next(usr.glob("lib/**/libsatchel.so"))]
    needed = set(re.findall(r"NEEDED +(\S+)", output_of("objdump", "--private-headers", *binaries)))
    assert "libsqlite3.so.0" in needed
    assert needed <= {os.path.basename(file) for file in files}


def test_the_installed_programs_do_the_main_job(usr, tmp_path):
    version = output_of(BIN / "satchel", "--version")
    assert in_shell(usr, "satchel --version", tmp_path) == version
    assert "0 failed" in in_shell(usr, f"'{usr}/share/doc/satchel/examples/demo.sh'", tmp_path)
    daemon = "satchel init; satchel daemon start; trap 'satchel daemon stop' EXIT; satchel daemon status"
    in_shell(usr, daemon, tmp_path)


def test_every_schema_is_installed(usr):
    def schemas(folder):
        return sorted(path.relative_to(folder) for path in folder.glob("**/*.json"))

    assert schemas(usr / "share" / "satchel" / "schemas") == schemas(ROOT / "schemas") != []


def test_the_man_page_has_every_verb_and_option(usr):
    pages = sorted((usr / "share" / "man" / "man1").iterdir())
    groff = ["groff", "-man", "-k", "-ww", "-Tutf8", "-rLL=200n", "-P-cbou"]
    rendered = subprocess.run([*groff, *pages], capture_output=True, text=True)
    assert rendered.stderr == ""
    verbs = re.findall(r"^  ([a-z]+)  ", output_of(BIN / "satchel", "--help"), re.MULTILINE)
    assert "conform" in verbs
    for verb in verbs:
        assert f"satchel {verb}" in rendered.stdout
        usage = output_of(BIN / "satchel", verb, "--help")
        for option in re.findall(r"^  (--[a-z-]+)", usage, re.MULTILINE):
            assert option in rendered.stdout


def test_completions_are_where_the_shells_look(usr):
    places = {"bash": "bash-completion/completions/satchel", "zsh": "zsh/vendor-completions/_satchel"}
    for shell, place in places.items():
        assert (usr / "share" / place).read_text() == output_of(BIN / "satchel", "completion", shell)


def github_lines(workflow):
    return [step.get("run", "") for step in workflow["jobs"]["content"]["steps"]]


def gitlab_lines(pipeline):
    return pipeline["content"]["script"]


@pytest.mark.parametrize("name, read", [
    ("github-actions.yml", github_lines),
    ("gitlab-ci.yml", gitlab_lines),
])
def test_each_line_of_an_example_job_fails_when_a_sheet_breaks_the_game(usr, tmp_path, name, read):
    game = Folder(shutil.copytree(ROOT / "examples" / "pipeline", tmp_path / "game"))
    git(game, "init")
    base = commit(game)
    git(game, "update-ref", "refs/remotes/origin/main", base)
    lines = read(yaml.safe_load((ROOT / "examples" / "ci" / name).read_text()))
    lines = [line for line in lines if line.startswith("satchel ")]
    assert [line.split()[1] for line in lines] == ["check", "test", "diff"]
    variables = {"GITHUB_BASE_REF": "main", "CI_MERGE_REQUEST_DIFF_BASE_SHA": base}
    in_shell(usr, "\n".join(lines), game.path, **variables)
    assert len(list(ElementTree.parse(game.path / "report.xml").iter("testcase"))) == 1

    game.write("items.csv", (game.path / "items.csv").read_text().replace("0.5", "40"))
    for line in lines:
        in_shell(usr, f"{line} && exit 9; test $? = 1", game.path, **variables)
