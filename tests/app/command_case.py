"""Runs the command, named by the variable CAROM, in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

Json = Any
COMMAND = os.path.abspath(os.environ["CAROM"])
ROOT = Path(__file__).resolve().parents[2]
STORED_SCENE = ROOT / "tests/scene/data/version1.json"


def ball(name: str, x: float = 0, body: Json = None, /, **shape: Json) -> Json:
    return {"name": name, "position": [x, 0], "shapes": [{"circle": 0.5, **shape}], **(body or {})}


class CommandCase(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def scene(self, *bodies: Json, **keys: Json) -> Path:
        path = self.folder / "scene.json"
        path.write_text(json.dumps({"carom": 1, "bodies": bodies, **keys}))
        return path

    def call(self, *words: object) -> "subprocess.CompletedProcess[str]":
        command = [COMMAND, *map(str, words)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=300, check=False)

    def text(self, *words: object) -> str:
        done = self.call(*words)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def json(self, *words: object) -> Json:
        return json.loads(self.text(*words, "--json"))

    def refusal(self, *words: object) -> str:
        done = self.call(*words)
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        return done.stderr
