"""Holds real traffic to the committed schemas, with a validator that shares no code with Satchel."""

import json

import pytest
import yaml
from driver import ROOT
from jsonschema import Draft202012Validator

SCENARIOS = sorted(path for folder in ("tests/scenarios", "examples")
                   for path in (ROOT / folder).rglob("*.yaml") if path.name != "satchel.yaml")


def schema(name):
    return json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text())


def steps_of(path):
    scenario = yaml.safe_load(path.read_text())
    for name in scenario.get("include", []):
        yield from steps_of(path.parent / name)
    for step in scenario["steps"]:
        yield from steps_of(path.parent / step["include"]) if "include" in step else [step]


class CheckedDaemon:
    def __init__(self, http):
        self.http = http
        self.succeeded = set()
        self.envelope = Draft202012Validator(schema("reply"))
        self.commands = {one["name"]: one for one in http.result("protocol.describe")["commands"]}

    def send(self, name, params, **options):
        request = {"command": name, "params": params, **options}
        reply = json.loads(self.http.raw(json.dumps(request).encode())[1])
        self.envelope.validate(reply)
        if reply["ok"]:
            described = schema(f"commands/{name}")
            Draft202012Validator(described).validate(request)
            Draft202012Validator(described["$defs"]["result"]).validate(reply["result"])
            self.succeeded.add(name)
        return reply


def test_every_command_is_exercised_and_matches_its_schemas(daemon):
    checked = CheckedDaemon(daemon)
    checked.send("project.init", {})
    for path in (ROOT / "tests/scenarios").rglob("*.scenario.yaml"):
        checked.send("project.import", {"project": {"satchel": 1}})
        for step in steps_of(path):
            name = next(key for key in step if key == "expect" or key in checked.commands)
            if name == "expect":
                checked.send("play.state", {"session": step.get("session", "default")})
            elif "error" not in step or not name.startswith("history"):
                developer = {"developer": True} if name in ("play.start", "play.load") else {}
                checked.send(name, {**step[name], **developer}, dry_run=step.get("dry_run", False))

    example = json.loads((ROOT / "examples/adventure/project.json").read_text())
    checked.send("files.take", {"content": {"project": example}, "force": True, "preview": True})
    checked.send("play.start", {})
    checked.send("play.goto", {"object": "chest"})
    recording = checked.send("play.recording", {})["result"]["recording"]
    Draft202012Validator(schema("recording")).validate(recording)
    assert checked.send("play.replay", {"recording": recording})["result"]["same"]
    for name in "rules.get loot.get script.get project.export play.sessions protocol.describe".split():
        checked.send(name, {})
    checked.send("history.trim", {"keep": 1})
    checked.send("script.remove", {"name": "world"})
    checked.send("scene.update", {"id": "brambles", "patch": {"loot": None}})
    checked.send("loot.remove", {"id": "nest"})
    assert checked.succeeded == set(checked.commands)


def test_the_daemon_describes_what_is_committed_and_its_examples_are_valid(daemon):
    for command in daemon.result("protocol.describe")["commands"]:
        committed = schema(f"commands/{command['name']}")
        Draft202012Validator.check_schema(committed)
        assert committed["$defs"] == {"params": command["params"], "result": command["result"]}
        Draft202012Validator(command["params"]).validate(command["example"])


@pytest.mark.parametrize(
    "value", [{"stack": 0}, {"stakc": 1}, {"cures": ["sad"]}, {"value": 1.5}, {"id": ""}]
)
def test_the_schema_refuses_what_the_daemon_refuses(daemon, value):
    request = {"command": "item.upsert", "params": {"value": {"id": "a", **value}}}
    assert not Draft202012Validator(schema("commands/item.upsert")).is_valid(request)
    assert not daemon.send(request["command"], request["params"])["ok"]


def test_project_and_scenario_files_match_their_schemas():
    for path in (ROOT / "examples").glob("*/project.json"):
        Draft202012Validator(schema("project")).validate(json.loads(path.read_text()))
    manifest = yaml.safe_load((ROOT / "examples/pipeline/satchel.yaml").read_text())
    Draft202012Validator(schema("mapping")).validate(manifest)
    validator = Draft202012Validator(schema("scenario"))
    for path in SCENARIOS:
        scenario = yaml.safe_load(path.read_text())
        scenario["steps"] = [step for step in scenario["steps"] if step.get("error") != "invalid"]
        validator.validate(scenario)
    for step in ({"play.strat": {}}, {"expect": {"player": {"helth": 1}}}, {"play.step": {"tick": 1}}):
        assert not validator.is_valid({"steps": [step]})
