"""libsatchel as a game's team would meet it: installed, and used from outside the checkout."""

import json
import os
import shutil
import sys

import pytest
from driver import BIN, ROOT
from programs import SHARED, output_of, require_plain_library

ARCADE = ROOT / "examples" / "arcade" / "project.json"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Moved after the install, so that no path from before can be relied on."""
    require_plain_library()
    folder = tmp_path_factory.mktemp("installed")
    output_of("cmake", "--install", BIN.parent, "--component", "library", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture
def game(tmp_path):
    return shutil.copytree(ROOT / "examples" / "embedding", tmp_path / "my game")


@pytest.fixture(scope="module")
def cli_hash():
    """The examples' walk, as requests."""
    requests = [("play.start", {"seed": 7})]
    for frame in range(1, 241):
        requests += [("play.teleport", {"to": [frame / 32, 0]}), ("play.step", {})]
        if frame in (33, 97, 118, 120, 161):  # Where something comes in reach.
            requests.append(("play.interact", {}))
        if frame == 97:
            requests.append(("play.use", {"item": "lodestone"}))
    requests.append(("play.state", {"only": ["hash"]}))
    lines = "".join(json.dumps({"command": name, "params": params}) + "\n" for name, params in requests)
    replies = output_of(BIN / "satchel", "--project", ARCADE, "--format", "json", "run", "-", input=lines)
    return json.loads(replies.splitlines()[-1])["result"]["hash"]


def check_walk(output, cli_hash):
    lines = output.splitlines()
    assert lines[:2] == ["tick 33: 2 small_tonic", "tick 97: 1 lodestone"]
    assert any(line.endswith("15 coin") for line in lines), "the magnet pulls during frames"
    assert cli_hash in lines[-1]


def test_a_c_game_builds_with_find_package(prefix, game, cli_hash):
    output_of("cmake", "-G", "Ninja", "-S", game, "-B", game / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", game / "build")
    for program in ("game_loop", "game_loop_static"):
        check_walk(output_of(game / "build" / program, ARCADE), cli_hash)
    assert str(prefix) in output_of("ldd", game / "build" / "game_loop")
    assert "libsatchel" not in output_of("ldd", game / "build" / "game_loop_static")


@pytest.mark.parametrize("static", [False, True])
def test_a_c_game_builds_with_pkg_config(prefix, game, cli_hash, static):
    lib = next(prefix.glob("**/pkgconfig")).parent
    env = {**os.environ, "PKG_CONFIG_PATH": str(lib / "pkgconfig")}
    flags = output_of("pkg-config", "--cflags", "--libs", *["--static"] * static, "satchel", env=env).split()
    if static:
        flags[flags.index("-lsatchel")] = "-l:libsatchel.a"
    else:
        env["LD_LIBRARY_PATH"] = str(lib)
    output_of("cc", game / "game_loop.c", "-o", game / "game_loop", *flags)
    check_walk(output_of(game / "game_loop", ARCADE, env=env), cli_hash)


def test_python_plays_through_ctypes(prefix, game, cli_hash):
    env = {**os.environ, "LD_LIBRARY_PATH": str(next(prefix.glob("**/libsatchel.so")).parent)}
    check_walk(output_of(sys.executable, game / "game_loop.py", ARCADE, env=env), cli_hash)


@pytest.mark.parametrize("kind, name", [("--dynamic", "libsatchel.so"), ("--extern-only", "libsatchel.a")])
def test_only_the_functions_of_the_header_are_exported(kind, name):
    require_plain_library()
    symbols = output_of("nm", kind, "--defined-only", "--just-symbols", SHARED.with_name(name)).split()
    header = (ROOT / "core" / "capi" / "satchel.h").read_text()
    assert "satchel_open" in symbols
    assert [symbol for symbol in symbols if f" {symbol}(" not in header] == []


def test_no_http_or_spreadsheet_library_comes_with_it():
    require_plain_library()
    needed = {line.split()[0].split(".so")[0] for line in output_of("ldd", SHARED).splitlines()}
    system = {name for name in needed if "ld-linux" in name or "vdso" in name}
    runtime = {"libc", "libm", "libgcc_s", "libstdc++"}
    assert needed - system - runtime == {"libfmt", "libsimdjson", "libsqlite3", "libutf8proc"}
