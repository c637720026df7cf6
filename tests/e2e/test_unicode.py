"""A name is the same name, however Unicode spells its accents."""

import json

import pytest

JOINED, APART = "\u00e9p\u00e9e", "e\u0301pe\u0301e"
CATEGORY_JOINED, CATEGORY_APART = "M\u00e9tal", "Me\u0301tal"


def items(folder):
    return {item["id"]: item for item in folder.command("item.get")["result"]["items"]}


def open_export(folder, **sections):
    """Version 0.1 stored names as it was given them, and an export still opens as it is written."""
    folder.run("import", folder.write("project.json", json.dumps({"satchel": 1, **sections})))


def test_two_spellings_are_never_two_records(folder):
    table = folder.write("items.csv", f"id\n{APART}\n{JOINED}\n")
    report = folder.run("import", table, status=1).stderr
    assert "appears more than once; the first is at items.csv:2" in report
    refusal = folder.command("item.batch", {"items": [{"id": JOINED}, {"id": APART}]}, status=1)
    assert "more than once" in refusal["error"]["message"]

    folder.command("item.upsert", {"value": {"id": APART, "name": APART}})
    assert not folder.command("item.upsert", {"value": {"id": JOINED, "value": 3}})["result"]["created"]
    [item] = items(folder).values()
    assert (item["id"], item["name"], item["value"]) == (JOINED, APART, 3)
    folder.command("item.upsert", {"value": {"id": "other"}})
    refusal = folder.command("item.rename", {"from": "other", "to": APART}, status=1)
    assert refusal["error"]["code"] == "conflict"


def test_tables_join_and_refer_in_either_spelling(folder):
    folder.write("items.csv", f"id,category\n{APART},{CATEGORY_APART}\nore,{CATEGORY_JOINED}\n")
    folder.write("names.csv", f"id,text\n{JOINED},Sword\nore,Ore\n")
    folder.write("recipes.csv", f"inputs,outputs\nore,{APART}\n")
    folder.write("map.yaml", """tables:
      - {file: items.csv, columns: {name: {from: id, lookup: {file: names.csv, key: id, value: text}}}}
      - {file: recipes.csv}""")
    assert folder.json("import", "--map", "map.yaml")["result"]["categories_added"] == [CATEGORY_JOINED]
    assert items(folder)[JOINED]["name"] == "Sword"
    assert folder.json("import", "--map", "map.yaml")["result"]["unchanged"] == 3
    assert "ore" in folder.run("items", "--category", CATEGORY_APART).stdout


@pytest.mark.parametrize("stored, given", [(JOINED, APART), (APART, JOINED)])
def test_commands_find_a_record_by_its_other_spelling(folder, stored, given):
    open_export(folder, items=[{"id": stored}])
    before = folder.hash()
    assert folder.command("item.get", {"id": given})["result"]["item"]["id"] == stored
    assert folder.json("import", folder.write("items.csv", f"id\n{given}\n"))["result"]["unchanged"] == 1

    folder.command("inventory.set", {"patch": {"start": {given: 2}}})
    assert folder.command("inventory.get")["result"]["start"] == {stored: 2}
    folder.command("inventory.set", {"patch": {"start": {given: None}}})
    assert folder.hash() == before

    folder.command("property.upsert", {"value": {"id": "parts", "type": "item", "list": True}})
    edit = {"command": "item.upsert", "params": {"value": {"id": "kit", "properties": {"parts": [given]}}}}
    folder.command("batch", {"commands": [edit]})
    assert items(folder)["kit"]["properties"] == {"parts": [stored]}

    folder.command("item.remove", {"id": "kit"})
    folder.command("item.remove", {"id": given})
    assert items(folder) == {}


@pytest.mark.parametrize("stored, given", [(JOINED, APART), (APART, JOINED)])
def test_play_takes_both_spellings_for_one_item(folder, stored, given):
    steps = [{"project.import": {"project": {"satchel": 1, "items": [{"id": stored}]}}},
             {"play.start": {}},
             {"play.give": {"item": stored}},
             {"play.give": {"item": given}, "events": [{"item": given}]},
             {"expect": {"player": {"items": {given: 2}}}}]
    folder.run("test", folder.write("both.scenario.yaml", json.dumps({"steps": steps}, ensure_ascii=False)))


def test_an_export_that_has_both_spellings_opens_whole(folder):
    open_export(folder, inventory={"categories": [CATEGORY_APART], "start": {APART: 1, JOINED: 2}},
                items=[{"id": APART, "value": 1}, {"id": JOINED, "value": 2}])
    for name, value in [(APART, 1), (JOINED, 2)]:
        assert folder.command("item.get", {"id": name})["result"]["item"]["value"] == value
    before = folder.hash()
    folder.run("export", "again.json")
    folder.run("import", "again.json")
    assert folder.hash() == before
    folder.command("item.upsert", {"value": {"id": "ore", "category": CATEGORY_JOINED}})
    assert items(folder)["ore"]["category"] == CATEGORY_APART


def test_objects_and_properties_are_found_as_they_were_named(folder):
    folder.command("item.upsert", {"value": {"id": APART}})
    folder.command("scene.add", {"value": {"name": APART, "pickup": {"item": APART}}})
    assert folder.command("scene.get", {"id": APART})["result"]["object"]["pickup"]["item"] == JOINED
    folder.command("property.upsert", {"value": {"id": CATEGORY_APART}})
    folder.command("property.remove", {"id": CATEGORY_APART})
