"""Exports, loaded by the programs that they are for."""

import hashlib
import json
import sqlite3
import subprocess

import pytest
from driver import Folder

AWKWARD = 'a"]]\\ ??/ é */ --'


@pytest.fixture
def game(folder):
    folder.command("item.batch", {"items": [
        {"id": "iron_sword", "name": 'The "end"\n', "value": -2**63, "cures": ["wet"],
         "properties": {"end": {"tiers": [1, 2.5]}, "rare": True}},
        {"id": AWKWARD}]})
    return folder


def run(folder, *words):
    return subprocess.run(words, cwd=folder.path, capture_output=True, text=True)


def test_lua_loads_the_module(game):
    game.run("export", "items.lua")
    done = run(game, "lua5.4", "-e", """
        local items = dofile("items.lua")
        local sword = items.iron_sword
        assert(sword.value == math.mininteger and math.type(sword.value) == "integer")
        assert(sword.name == 'The "end"\\n' and sword.cures[1] == "wet" and sword.slot == nil)
        assert(sword.properties["end"].tiers[2] == 2.5 and sword.properties.rare == true)
        for id in pairs(items) do if id ~= "iron_sword" then io.write(id) end end""")
    assert (done.stdout, done.stderr) == (AWKWARD, "")


@pytest.fixture(scope="module")
def large_module(tmp_path_factory):
    """Too much for one function in each way: many items, one huge item, and long lists inside each other."""
    folder = Folder(tmp_path_factory.mktemp("large"))
    rows = "".join(f"i{row},Item {row},{row}\n" for row in range(140_000))
    folder.write("items.csv", "id,name,value\n" + rows)
    folder.run("import", "items.csv")
    nested = "innermost"
    for _ in range(30):
        nested = [*range(48), nested]
    wide = {f"p{part}": [[f"{part}.{index}"] for index in range(4000)] for part in range(20)}
    items = [{"id": "wide", "properties": wide}, {"id": "deep", "properties": {"nested": nested}}]
    folder.run("run", "-", stdin=json.dumps({"command": "item.batch", "params": {"items": items}}))
    folder.run("export", "items.lua")
    return folder


@pytest.mark.parametrize("lua", ["luajit", "lua5.1", "lua5.2", "lua5.3", "lua5.4"])
def test_every_lua_loads_a_large_module(large_module, lua):
    done = run(large_module, lua, "-e", """
        local items, count = dofile("items.lua"), 0
        for id, item in pairs(items) do count = count + 1; assert(item.id == id) end
        local nested = items.deep.properties.nested
        for _ = 1, 30 do assert(#nested == 49 and nested[48] == 47); nested = nested[49] end
        print(count, items.i139999.value, items.wide.properties.p19[4000][1], nested)""")
    assert (done.stdout.split(), done.stderr) == (["140002", "139999", "19.3999", "innermost"], "")


def test_godot_loads_a_constant_for_every_id(folder):
    def godot(body):
        folder.write("main.gd", f"extends SceneTree\nfunc _init():\n\t{body}\n\tquit()\n")
        done = run(folder, "godot3-server", "--script", "main.gd")
        assert "SCRIPT ERROR" not in done.stdout + done.stderr
        return [line[1:] for line in done.stdout.splitlines() if line.startswith(">")]

    folder.write("project.godot", "")
    inherited = godot('for name in ClassDB.class_get_integer_constant_list("Reference"): print(">", name)')
    assert "CONNECT_DEFERRED" in inherited
    ids = [name.lower() for name in inherited]
    ids += ["pi", "tau", "inf", "nan", "aabb", "rid", "os", "ok", "key_a", "null", "7", "🗡a🗡", AWKWARD]
    folder.command("item.batch", {"items": [{"id": id} for id in ids]})
    folder.run("export", "ids.gd")
    constants = 'load("res://ids.gd").get_script_constant_map()'
    loaded = godot(f'for id in {constants}.values(): print(">", id.sha256_text())')
    assert sorted(loaded) == sorted(hashlib.sha256(id.encode()).hexdigest() for id in ids)


def test_sqlite_has_typed_columns_and_stable_bytes(game):
    game.run("export", "a.sqlite")
    game.run("export", "b.sqlite")
    assert (game.path / "a.sqlite").read_bytes() == (game.path / "b.sqlite").read_bytes()
    database = sqlite3.connect(game.path / "a.sqlite")
    assert database.execute("SELECT id, value, slot, cures ->> 0 FROM items ORDER BY id").fetchall() == [
        (AWKWARD, 0, None, None), ("iron_sword", -2**63, None, "wet")]
    assert database.execute("SELECT name, value FROM properties").fetchall() == [
        ("end", '{"tiers":[1,2.5]}'), ("rare", 1)]
    assert "would replace the project" in game.run("export", "satchel.db", "--force", status=2).stderr


def test_a_removed_item_breaks_the_compile(game):
    game.run("export", "ids.h")
    awkward = next(line.split()[3] for line in (game.path / "ids.h").read_text().splitlines() if "]]" in line)
    game.write("game.cpp", f"""
        #include <cstdio>
        #include "ids.h"
        static_assert(item_ids::kIronSword == "iron_sword");
        int main() {{ std::fputs(item_ids::{awkward}.data(), stdout); }}""")
    compile_game = ("c++", "-std=c++17", "-Wall", "-Werror", "game.cpp", "-o", "game")
    assert run(game, *compile_game).stderr == ""
    assert run(game, "./game").stdout == AWKWARD
    game.command("item.remove", {"id": "iron_sword"})
    game.run("export", "ids.h")
    assert "kIronSword" in run(game, *compile_game).stderr
