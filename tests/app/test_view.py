"""carom view, on a virtual screen of its own, with real mouse and key events."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from images import Image, is_vivid, read_xwd

CAROM = Path(os.environ["CAROM"])
HAS_VIEWER = (CAROM.parent / "carom-view").exists()
WIDTH, HEIGHT = 900, 560
STAGE = (WIDTH - 340, HEIGHT - 48)
BAR = HEIGHT - 24


def scene_text(ball_x: float = -3) -> str:
    """A ball adrift between two walls, the right one of which it ignores."""
    bodies = [
        {"name": "ball", "position": [ball_x, 0], "linear_damping": 20, "shapes": [{"circle": 1, "group": -1}]},
        {"name": "left", "type": "static", "position": [-6, 0], "shapes": [{"box": [1, 8]}]},
        {"name": "right %s", "type": "static", "position": [6, 0], "shapes": [{"box": [1, 8], "group": -1}]},
    ]
    return json.dumps({"carom": 1, "gravity": [0, 0], "bodies": bodies})


def without_display() -> dict[str, str]:
    return {key: value for key, value in os.environ.items() if not re.search("DISPLAY|^SDL_|^XDG_|^DBUS_", key)}


class NoWindowTest(unittest.TestCase):
    def assert_points_to_render(self, command: Path, cause: str) -> None:
        result = subprocess.run([command, "view", "cradle"], env=without_display(), capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(cause, result.stderr)
        self.assertIn("carom render cradle", result.stderr)

    @unittest.skipUnless(HAS_VIEWER, "this build has no viewer")
    def test_no_display(self) -> None:
        self.assert_points_to_render(CAROM, "no display")

    def test_viewer_missing_or_unable_to_start(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            command = Path(shutil.copy(CAROM, folder))
            self.assert_points_to_render(command, "no viewer")
            # This is how a program ends when one of its shared libraries is missing.
            viewer = command.with_name("carom-view")
            viewer.write_text("#!/bin/sh\nexit 127\n")
            viewer.chmod(0o755)
            self.assert_points_to_render(command, "cannot start")


@unittest.skipUnless(HAS_VIEWER and shutil.which("Xvfb") and shutil.which("xdotool"), "needs Xvfb and xdotool")
class WindowTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.scene = self.folder / "scene.json"
        self.scene.write_text(scene_text())

        screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder.name]
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-nocursor", "-nolisten", "tcp", "-extension", "GLX", *screen],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.addCleanup(self.stop, server)
        assert server.stdout
        self.environment = without_display() | {
            "DISPLAY": ":" + server.stdout.readline().strip(),
            "SDL_RENDER_DRIVER": "software",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }
        with open(self.folder / "output", "w") as output:
            command = [CAROM, "view", self.scene, "--paused", "--color", "body"]
            self.viewer = subprocess.Popen(command, env=self.environment, stdout=output, stderr=output, text=True)
        self.addCleanup(self.stop, self.viewer)
        self.wait_for("the first frame", lambda: self.paused_step() == 0 and self.ball() is not None)
        self.xdotool(f"search --name carom windowfocus mousemove {STAGE[0] // 2} 20")

    @staticmethod
    def stop(process: subprocess.Popen[str]) -> None:
        process.terminate()
        process.communicate(timeout=30)

    def xdotool(self, words: str) -> str:
        return subprocess.run(["xdotool", *words.split()], env=self.environment, capture_output=True, text=True).stdout

    def output(self) -> str:
        return (self.folder / "output").read_text()

    def wait_for(self, what: str, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}; ball {self.ball()}\n{self.output()}")
            time.sleep(0.03)

    def paused_step(self) -> int | None:
        match = re.search(r"paused at step (\d+)", self.xdotool("search --name carom getwindowname"))
        return int(match[1]) if match else None

    def screen(self) -> Image:
        return read_xwd((self.folder / "Xvfb_screen0").read_bytes())

    def ball(self) -> tuple[int, int, int] | None:
        """Its centre and radius, in pixels."""
        box = self.screen().cropped(*STAGE).box_of(is_vivid, step=4)
        return box and ((box[0] + box[2]) // 2, (box[1] + box[3]) // 2, (box[2] - box[0]) // 2)

    def wait_for_ball(self, *expected: float) -> None:
        def arrived() -> bool:
            ball = self.ball()
            return ball is not None and all(abs(a - b) <= 5 for a, b in zip(ball, expected))

        self.wait_for(f"the ball at {expected}", arrived)

    @staticmethod
    def pixel(x: float, y: float) -> tuple[int, int]:
        """The scene is 13 wide, and fitted with a margin of 4% on each side."""
        scale = STAGE[0] / (13 * 1.08)
        return round(STAGE[0] / 2 + x * scale), round(STAGE[1] / 2 - y * scale)

    def click(self, place: tuple[int, int]) -> None:
        self.xdotool("mousemove {} {} click 1".format(*place))

    def hold(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        self.xdotool("mousemove {} {} mousedown 1 mousemove {} {}".format(*start, *end))

    def test_drag_rewind_and_step(self) -> None:
        start, end = self.pixel(-3, 0), self.pixel(2, 2)
        self.wait_for_ball(*start)
        # The test returns to step 2 below, and must find the ball unmoved there however soon the drag begins.
        self.xdotool("key Right Right space")
        self.hold(start, end)
        self.wait_for_ball(*end)
        self.xdotool("mouseup 1 key space")
        self.wait_for("the pause", lambda: bool(self.paused_step()))
        last = self.paused_step() or 0

        self.hold((WIDTH // 2, BAR), (0, BAR))
        self.wait_for("the timeline's start", lambda: self.paused_step() == 0)
        self.wait_for_ball(*start)
        self.xdotool(f"mousemove {WIDTH - 1} {BAR}")
        self.wait_for("the timeline's end", lambda: self.paused_step() == last)
        self.wait_for_ball(*end)
        self.xdotool("mouseup 1")

        self.xdotool("key Home Right Right Right Left")
        self.wait_for("two steps", lambda: self.paused_step() == 2)
        self.hold(start, self.pixel(0, -2))
        self.wait_for_ball(*self.pixel(0, -2))

        self.viewer.terminate()
        self.assertEqual(self.viewer.wait(timeout=30), 0, self.output())

    def test_pan_zoom_fit_and_overlays(self) -> None:
        x, y = self.pixel(-3, 0)
        radius = self.pixel(1, 0)[0] - self.pixel(0, 0)[0]
        self.hold((200, 30), (300, 80))
        self.wait_for_ball(x + 100, y + 50, radius)
        self.xdotool(f"mouseup 1 mousemove {x + 100} {y + 50} click --repeat 5 --delay 20 4")
        self.wait_for_ball(x + 100, y + 50, radius * 1.15**5)
        self.xdotool("key f")
        self.wait_for_ball(x, y, radius)

        def sees_names() -> bool:
            return self.screen().cropped(*STAGE).box_of(lambda color: min(color) > 200, step=2) is not None

        self.assertFalse(sees_names())
        self.xdotool("key 8")
        self.wait_for("names", sees_names)

    def test_explain_and_reload(self) -> None:
        self.click(self.pixel(-3, 0))
        self.click(self.pixel(6, 0))
        explained = subprocess.check_output([CAROM, "explain", self.scene, "ball", "right %s", "--json"], text=True)
        line = "ball and right %s: " + json.loads(explained)["reason"]
        self.wait_for("the explanation", lambda: line in self.output())

        self.scene.write_text('{"carom": 1, "bodys": []}')
        self.wait_for("the complaint", lambda: "bodys" in self.output())
        self.assertIsNone(self.viewer.poll())
        self.scene.write_text(scene_text(ball_x=3))
        self.wait_for_ball(*self.pixel(3, 0))
