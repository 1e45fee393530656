import math
import os
import pty
import subprocess

from command_case import COMMAND, CommandCase, Json


class Demos(CommandCase):
    def names(self) -> list[str]:
        return [line.split()[0] for line in self.text("demo").splitlines() if line.startswith("  ")]

    def end(self, name: str) -> dict[str, Json]:
        return {body["name"]: body for body in self.json("demo", name)["bodies"]}

    def test_each_is_an_ordinary_scene(self) -> None:
        self.assertGreaterEqual(len(self.names()), 17)
        for name in self.names():
            with self.subTest(name):
                (self.folder / "demo.json").write_text(self.text("demo", name, "--print"))
                self.assertEqual(self.json("run", "demo.json", "--steps", 40), self.json("demo", name, "--steps", 40))

    def test_groups(self) -> None:
        def on_top(name: str) -> int:
            heights = [480 - body["position"][1] for body in self.end(name).values() if body["mass"] > 0]
            self.assertEqual(sum(height > 0 for height in heights), 48)
            return sum(height > 51 for height in heights)  # No body's radius is over 50.

        self.assertEqual(on_top("negative-group"), 0)
        self.assertGreaterEqual(on_top("positive-group"), 24)

    def test_masks(self) -> None:
        end = self.end("masks")
        for name, height in (("ghost1", 45), ("ghost2", 30), ("crate", 45), ("both", 120)):
            self.assertAlmostEqual(end[name]["position"][1] + 180, height, delta=1)

    def test_the_kill_zone_takes_what_touches_it(self) -> None:
        out = self.json("demo", "kill-zone")
        touched = {event[side] for event in out["events"] for side in "ab"} - {"zone"}
        gone = {f"ball{i}" for i in range(40)} - {body["name"] for body in out["bodies"]}
        self.assertEqual(touched, gone)
        self.assertGreater(len(gone), 10)

    def test_the_bridge_holds_until_the_boulder(self) -> None:
        breaks = [event["step"] for event in self.json("demo", "bridge")["events"]]
        self.assertGreater(min(breaks), 150)

    def test_the_car_crosses_the_hills(self) -> None:
        self.assertGreater(self.end("car")["chassis"]["position"][0], 24)

    def test_no_bullet_leaves_the_room(self) -> None:
        shots = [body["position"] for name, body in self.end("bullets").items() if name.startswith("shot")]
        self.assertEqual(sum(0 < x < 20 and 0 < y < 9 for x, y in shots), 24)

    def test_the_shelf_keeps_the_crate(self) -> None:
        self.assertAlmostEqual(self.end("platforms")["crate"]["position"][1], 5 + 0.075 + 0.6, delta=0.02)

    def test_the_raft_displaces_its_load_and_sleeps(self) -> None:
        end = self.end("raft")
        load = end["raft"]["mass"] + sum(end[f"crate{i}"]["mass"] for i in range(5))
        self.assertAlmostEqual(0.35 - end["raft"]["position"][1], load / 6, delta=0.01)
        self.assertFalse(end["raft"]["awake"])
        self.assertLess(end["stone"]["position"][1], -2.9)

    def test_the_orbits_keep_their_size(self) -> None:
        frames = self.json("demo", "orbit", "--every", 2)["frames"]
        for name, near, far in (("moon", 4, 4), ("comet", 5, 11)):
            radii = [math.hypot(*body["position"]) for f in frames for body in f["bodies"] if body["name"] == name]
            self.assertAlmostEqual(min(radii), near, delta=0.05)
            self.assertAlmostEqual(max(radii), far, delta=0.05)

    def test_the_crane_lifts_its_load_half_as_far_as_the_counterweight_sinks(self) -> None:
        frames = self.json("demo", "crane", "--every", 10)["frames"]
        heights = {f["step"]: {body["name"]: body["position"][1] for body in f["bodies"]} for f in frames}
        # Until the counterweight lands and the rope goes slack.
        for step in range(10, 241, 10):
            sunk = 7.3 - heights[step]["counterweight"]
            self.assertAlmostEqual(heights[step]["pallet"] - 0.125, sunk / 2, delta=0.01)
        self.assertLess(heights[240]["counterweight"], 2)
        # The anvil brings it down again.
        self.assertAlmostEqual(min(at["pallet"] for step, at in heights.items() if step > 300), 0.125, delta=0.02)

    def test_the_wall_shields_a_tower_from_the_blast(self) -> None:
        bodies = self.json("demo", "blast", "--steps", 46)["bodies"]
        speeds = {body["name"]: math.hypot(*body["velocity"]) for body in bodies}
        self.assertLess(max(speeds[f"sheltered{i}"] for i in range(10)), 0.01)
        self.assertGreater(max(speeds[f"exposed{i}"] for i in range(14)), 3)

    def test_the_pinball_passes_the_gate_and_stays_on_the_table(self) -> None:
        frames = self.json("demo", "pinball", "--every", 1)["frames"]
        path = [body["position"] for frame in frames for body in frame["bodies"] if body["name"] == "ball"]
        self.assertTrue(all(-3 < x < 4.6 and -0.4 < y < 13.8 for x, y in path))
        self.assertTrue(any(x < 3 and y > 5 for x, y in path))

    def test_a_terminal_gets_an_animation(self) -> None:
        reader, writer = pty.openpty()
        words = [COMMAND, "demo", "cradle", "--steps", "12"]
        shown = b""
        with subprocess.Popen(words, stdout=writer, env={**os.environ, "TERM": "xterm"}):
            os.close(writer)
            while b"hash" not in shown and (more := os.read(reader, 65536)):
                shown += more
        os.close(reader)
        self.assertRegex(shown.decode(), "[\u2801-\u28ff]{10}")
        self.assertNotIn("\x1b", self.text(*words[1:]))

    def test_a_slip_is_corrected(self) -> None:
        self.assertIn('"ragdoll"', self.refusal("demo", "ragdol"))
