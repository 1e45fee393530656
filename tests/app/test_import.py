"""`carom import`, from outside. The formats themselves are tested in tests/import."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

LEVEL = Path(__file__).resolve().parents[2] / "examples" / "level.tmx"


def carom(*arguments: object) -> subprocess.CompletedProcess[str]:
    command = [os.environ["CAROM"], *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)


class ImportTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scene = Path(folder.name) / "scene.json"

    def test_a_level_holds_its_ball(self) -> None:
        done = carom("import", LEVEL, "-o", self.scene, "--solid", "Ground", "--solid", "Things")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        bodies = json.loads(carom("run", self.scene, "--steps", 600, "--json").stdout)["bodies"]
        self.assertEqual([body["name"] for body in bodies], ["Ground", "ball"])
        self.assertAlmostEqual(bodies[1]["position"][1], 80 - 6, delta=0.2)

    def test_warnings_stay_out_of_standard_output(self) -> None:
        self.scene.write_text('<map tilewidth="8" tileheight="8"><objectgroup name="sky"/></map>')
        done = carom("import", self.scene, "-o", "-")
        self.assertEqual(done.returncode, 0)
        self.assertEqual(json.loads(done.stdout)["units_per_meter"], 8)
        self.assertRegex(done.stderr, r'warning: .*nothing in the map is solid.*"sky"')

    def test_a_failure_leaves_the_old_scene(self) -> None:
        self.scene.write_text("old")
        done = carom("import", LEVEL, "-o", self.scene, "--solid", "Grund")
        self.assertEqual((done.returncode, done.stdout, self.scene.read_text()), (2, "", "old"))
        self.assertRegex(done.stderr, r'level\.tmx: .*"Grund"')

    def test_the_source_is_never_replaced(self) -> None:
        self.scene.write_bytes(LEVEL.read_bytes())
        self.assertEqual(carom("import", self.scene, "-o", self.scene).returncode, 2)
        self.assertEqual(self.scene.read_bytes(), LEVEL.read_bytes())
