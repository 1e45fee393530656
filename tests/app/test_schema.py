"""Keeps the JSON Schema and the manual in step with the reader, which lists its keys when it meets a strange one."""

import json
import re

import jsonschema
from command_case import ROOT, STORED_SCENE, CommandCase, Json, ball

SCHEMA = json.loads((ROOT / "schema/scene.schema.json").read_text())
PARTS = SCHEMA["definitions"]
STRANGE = "qqqqqqqqqqqq"


class Schema(CommandCase):
    def offered(self, *bodies: Json, **keys: Json) -> set[str]:
        message = self.refusal("run", self.scene(*bodies, **keys))
        return set(re.findall(r'"([^"]+)"', message)) - {STRANGE}

    def test_the_same_keys(self) -> None:
        odd = {STRANGE: 0}
        self.assertEqual(self.offered(**odd), set(SCHEMA["properties"]))
        self.assertEqual(self.offered(odd), set(PARTS["body"]["properties"]))
        self.assertEqual(self.offered({"shapes": [odd]}), set(PARTS["shape"]["properties"]))
        self.assertEqual(self.offered(script=[odd]), set(PARTS["entry"]["properties"]))
        self.assertEqual(self.offered({"shapes": [{"circle": 1, "field": odd}]}), set(PARTS["field"]["properties"]))
        chain = {"chain": [[0, 0], [1, 0]], "materials": [odd]}
        self.assertEqual(self.offered({"shapes": [chain]}), set(PARTS["material"]["properties"]))
        self.assertEqual(self.offered(script=[{"step": 1, "explode": odd}]), set(PARTS["explosion"]["properties"]))
        for kind in PARTS["joint"]["properties"]["type"]["enum"]:
            keys = {*PARTS["joint"]["properties"], *PARTS[f"{kind}_joint"]["properties"]}
            self.assertEqual(self.offered(joints=[{"type": kind, **odd}]), keys)

    def test_the_same_words(self) -> None:
        for key in ("friction_mix", "restitution_mix", "report_when"):
            self.assertEqual(self.offered(**{key: STRANGE}), set(SCHEMA["properties"][key]["enum"]))
        for key in ("type", "on_begin"):
            self.assertEqual(self.offered({key: STRANGE}), set(PARTS["body"]["properties"][key]["enum"]))
        self.assertEqual(self.offered(joints=[{"type": STRANGE}]), set(PARTS["joint"]["properties"]["type"]["enum"]))

    def test_the_same_verdict_without_each_joint_key(self) -> None:
        validator = jsonschema.Draft7Validator(SCHEMA)
        for joint in json.loads(STORED_SCENE.read_text())["joints"]:
            for key in PARTS[f"{joint['type']}_joint"]["properties"]:
                less = {name: value for name, value in joint.items() if name not in (key, "a")}
                path = self.scene(ball(joint["b"], 2), joints=[less])
                loads = self.call("run", path, "--steps", 0).returncode == 0
                self.assertEqual(validator.is_valid(json.loads(path.read_text())), loads, less)

    def test_accepts_real_scenes(self) -> None:
        jsonschema.Draft7Validator.check_schema(SCHEMA)
        for scene, steps in ((STORED_SCENE, 40), (STORED_SCENE.with_name("gameplay.json"), 5)):
            self.text("run", scene, "--steps", steps, "--export", "out.json")
            for text in (scene.read_text(), (self.folder / "out.json").read_text()):
                jsonschema.validate(json.loads(text), SCHEMA)

    def test_the_manual_has_every_key(self) -> None:
        manual = (ROOT / "docs/scenes.md").read_text()
        for part in (SCHEMA, *PARTS.values()):
            for key in part.get("properties", ()):
                self.assertIn(f"`{key}`", manual)
