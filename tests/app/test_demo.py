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
        self.assertGreaterEqual(len(self.names()), 12)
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
