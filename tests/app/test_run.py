import json
import math
import subprocess
import unittest
from pathlib import Path

from command_case import COMMAND, STORED_SCENE, CommandCase, ball


class Run(CommandCase):
    def test_reports_free_flight(self) -> None:
        scene = self.scene(ball("stone", 1, {"velocity": [3, 0], "angular_velocity": 10}), {"type": "static"})
        out = self.json("run", scene, "--steps", 60)
        self.assertEqual((out["steps"], out["joints"], out["events"]), (60, [], []))
        self.assertEqual(set(out), {"steps", "hash", "bodies", "joints", "events"})
        stone, unnamed = out["bodies"]
        self.assertAlmostEqual(stone["position"][0], 4, delta=1e-3)
        self.assertAlmostEqual(stone["velocity"][1], -10, delta=1e-3)
        self.assertAlmostEqual(stone["angle"], 10, delta=1e-2)
        self.assertAlmostEqual(stone["mass"], math.pi / 4, delta=1e-5)
        self.assertEqual((unnamed["name"], unnamed["mass"]), (None, 0))
        self.assertIn(out["hash"], self.text("run", scene, "--steps", 60))

    def test_names_the_parties_to_events(self) -> None:
        moth = ball("moth", 0, {"velocity": [6, 0]}, name="wing")
        lamp = ball("lamp", 2.05, {"type": "static", "on_begin": "remove_other"})
        begin, separate = self.json("run", self.scene(moth, lamp, gravity=[0, 0]), "--steps", 30)["events"]
        for event, kind in ((begin, "begin"), (separate, "separate")):
            self.assertEqual(event["type"], kind)
            sides = {event["a"]: event["shape_a"], event["b"]: event["shape_b"]}
            self.assertEqual(sides, {"moth": "wing", "lamp": 0})
        self.assertAlmostEqual(begin["normal"][0], 1 if begin["a"] == "moth" else -1, delta=1e-4)
        self.assertAlmostEqual(begin["points"][0][0], 1.55, delta=0.1)

    def test_reports_joint_loads_and_breaks(self) -> None:
        joints = [
            {"type": "pin", "name": "strong", "b": "a"},
            {"type": "pin", "name": "weak", "b": "b", "break_force": 5},
        ]
        out = self.json("run", self.scene({"name": "a", "mass": 2}, {"name": "b"}, joints=joints), "--steps", 20)
        self.assertEqual([(e["type"], e["joint"]) for e in out["events"]], [("joint_break", "weak")])
        self.assertEqual([joint["name"] for joint in out["joints"]], ["strong"])
        self.assertAlmostEqual(out["joints"][0]["force"], 20, delta=0.2)

    def test_the_same_bytes_on_any_hardware(self) -> None:
        words = ("run", STORED_SCENE, "--steps", 100, "--json")
        expected = self.text(*words)
        for simd in self.json("info")["simd"]:
            self.assertEqual(self.text(*words, "--simd", simd, "--threads", 3), expected)

    def test_profile(self) -> None:
        profile = self.json("run", STORED_SCENE, "--steps", 9, "--profile", "--simd=scalar", "--threads=2")["profile"]
        self.assertEqual((profile["simd"], profile["threads"]), ("scalar", 2))
        self.assertTrue(0 < profile["max_step_ms"] <= profile["step_ms"])
        self.assertTrue(0 < sum(profile["phases"].values()) <= 1.001 * profile["step_ms"])

    def test_a_snapshot_goes_on(self) -> None:
        whole = self.json("run", STORED_SCENE, "--steps", 100, "--every", 30)
        self.text("run", STORED_SCENE, "--steps", 5, "--save", "saved")
        self.text("run", "saved", "--steps", 20, "--save", "saved")
        rest = self.json("run", "saved", "--steps", 75, "--every", 30)
        self.assertEqual([frame["step"] for frame in rest["frames"]], [30, 60, 90])
        self.assertEqual(rest, {**whole, "events": [event for event in whole["events"] if event["step"] > 25]})

    def test_an_export_starts_where_the_run_ended(self) -> None:
        end = self.json("run", STORED_SCENE, "--steps", 50, "--export", "end.json")
        self.assertEqual(self.json("run", "end.json", "--steps", 0)["bodies"], end["bodies"])

    def test_never_overwrites_the_scene(self) -> None:
        scene = self.scene()
        for flag in ("--save", "--export"):
            self.assertIn("overwrite", self.refusal("run", scene, flag, "./scene.json"))
        self.assertEqual(json.loads(scene.read_text())["carom"], 1)
        self.assertIn("share", self.refusal("run", scene, "--save", "x", "--export", "./x"))

    def test_bad_input_names_file_place_and_cause(self) -> None:
        message = self.refusal("run", self.scene(ball("b", friction="high")), "--json", "--every", 1)
        self.assertIn("scene.json: bodies[0].shapes[0].friction: expected a number", message)
        self.assertIn("nowhere.json", self.refusal("run", "nowhere.json"))
        self.assertIn("no folder", self.refusal("run", self.scene(), "--save", "missing/file"))

    def test_bad_arguments(self) -> None:
        for flag, value in (("--steps", -1), ("--steps", 1.5), ("--threads", 65), ("--every", 0), ("--simd", "mmx")):
            self.assertIn(flag, self.refusal("run", self.scene(), f"{flag}={value}"))
        self.assertIn('"run"', self.refusal("rnu"))
        self.assertIn("SCENE", self.refusal("run"))

    @unittest.skipUnless(Path("/dev/full").exists(), "needs a full device")
    def test_a_failed_write_is_a_failure(self) -> None:
        with open("/dev/full", "w", encoding="utf-8") as full:
            done = subprocess.run([COMMAND, "info"], stdout=full, stderr=subprocess.PIPE, text=True, check=False)
        self.assertEqual((done.returncode, done.stderr), (1, "carom: cannot write to standard output\n"))

    def test_help_and_version(self) -> None:
        self.assertEqual(self.text("--version"), f"carom {self.json('info')['version']}\n")
        for verb in ("demo", "run", "explain", "check", "info"):
            self.assertIn(verb, self.text("--help"))
            self.assertIn("--json", self.text(verb, "--help"))
