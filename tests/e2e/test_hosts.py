"""libsatchel inside a game that has a Lua and a locale of its own."""

import json
import os
from pathlib import Path

import pytest
from driver import ROOT
from programs import SHARED, output_of, require_plain_library

SCRIPT = """
local function observe()
  local keys = ""
  for key in pairs { a = 1, B = 1, c = 1 } do keys = keys .. key end
  return { keys, tostring(0.5), tostring(2.0), ("%.2f"):format(0.25), tonumber("1,5") or "no number",
           #("\\xE4"):upper():gsub("[%a\\xC4]", ""), pcall(error, "caught") }
end

function start() state.request = observe(); after(1, "later") end
function later() state.frame = observe() end
"""
OBSERVED = ["Bac", "0.5", "2.0", "0.25", "no number", 1, False, "caught"]

STATIC = [SHARED.with_name("libsatchel.a"), "-lfmt", "-lsimdjson", "-lsqlite3", "-lutf8proc",
          "-lstdc++", "-lm"]
LIBRARIES = {"shared": [SHARED, f"-Wl,-rpath,{SHARED.parent}"], "static": STATIC}


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    """The environment of a German desktop, in which letters have one byte."""
    locales = tmp_path_factory.mktemp("locales")
    output_of("localedef", "--inputfile", "de_DE", "--charmap", "ISO-8859-1", locales / "de_DE")
    return {**os.environ, "LOCPATH": str(locales), "LC_ALL": "de_DE"}


@pytest.fixture
def cli_state(folder):
    folder.run("import", folder.write("world.lua", SCRIPT))
    requests = [{"command": "play.start"}, {"command": "play.step", "params": {"ticks": 120}},
                {"command": "play.state"}]
    replies = folder.run("run", "-", "--format", "json", stdin="\n".join(map(json.dumps, requests)))
    return json.loads(replies.stdout.splitlines()[-1])["result"]


def build_game(folder, lua, libraries):
    require_plain_library()
    headers = output_of("pkg-config", "--cflags", lua).split()
    output_of("cc", Path(__file__).with_name("host_game.c"), "-I", ROOT / "core" / "capi", *headers,
              "-o", folder.path / "game", *libraries)


def play(folder, env):
    """Gives the game's state, and what the game's own Lua and locale make of things afterwards."""
    state, own = output_of("./game", "satchel.db", cwd=folder.path, env=env).splitlines()
    return json.loads(state)["result"], own


@pytest.mark.parametrize("kind", LIBRARIES)
@pytest.mark.parametrize("lua, flag", [
    ("luajit", "-lluajit-5.1"),
    ("luajit", "-l:libluajit-5.1.a"),
    ("lua5.4", "-l:liblua5.4.a"),
])
def test_a_game_can_have_its_own_lua(folder, cli_state, kind, lua, flag):
    build_game(folder, lua, [flag, *LIBRARIES[kind], "-lm", "-rdynamic"])
    assert play(folder, {**os.environ, "LC_ALL": "C"}) == (cli_state, "42 0.5 .")


@pytest.mark.parametrize("kind", LIBRARIES)
def test_the_games_locale_neither_matters_nor_changes(folder, cli_state, german, kind):
    build_game(folder, "lua5.4", [*LIBRARIES[kind], "-llua5.4-c++"])
    assert cli_state["script"] == {"request": OBSERVED, "frame": OBSERVED}
    assert play(folder, german) == (cli_state, "42 0,5 ,")
