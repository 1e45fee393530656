"""carom render: where things land in the picture, and what is refused."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from images import is_vivid, read_gif, read_png

CAROM = os.environ["CAROM"]
# Ten pixels to the unit, with the origin in the middle.
TEN_BY_TEN = ("--region", "-5,-5,5,5", "--width", "100", "--height", "100")
FLOOR = {"name": "floor", "type": "static", "position": [0, -0.5], "shapes": [{"box": [20, 1]}]}


def ball(x: float, y: float, radius: float = 1, **keys: Any) -> dict[str, Any]:
    return {"position": [x, y], "shapes": [{"circle": radius}], **keys}


class RenderTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def carom(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([CAROM, *arguments], cwd=self.folder, capture_output=True, text=True, timeout=120)

    def write_scene(self, bodies: list[dict[str, Any]], **keys: Any) -> str:
        (self.folder / "scene.json").write_text(json.dumps({"carom": 1, "bodies": bodies, **keys}))
        return "scene.json"

    def render(self, source: str, output: str, *arguments: str) -> bytes:
        result = self.carom("render", source, "-o", output, *arguments)
        if "built without Cairo" in result.stderr:
            self.skipTest("this build writes only SVG")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return (self.folder / output).read_bytes()

    def svg(self, source: str, *arguments: str) -> ElementTree.Element:
        return ElementTree.fromstring(self.render(source, "out.svg", *arguments))

    def circles(self, source: str, *arguments: str) -> list[tuple[float, ...]]:
        found = self.svg(source, *arguments).findall("{*}circle")
        return [tuple(float(circle.attrib[key]) for key in ("cx", "cy", "r")) for circle in found]

    def assert_near(self, actual: tuple[float, ...] | None, expected: tuple[float, ...], within: float) -> None:
        assert actual is not None
        self.assertLessEqual(max(abs(a - b) for a, b in zip(actual, expected, strict=True)), within, actual)

    def test_y_points_up_unless_the_scene_says_down(self) -> None:
        self.assertEqual(self.circles(self.write_scene([ball(2, 3)]), *TEN_BY_TEN), [(70, 20, 10)])
        self.assertEqual(self.circles(self.write_scene([ball(2, 3)], y_down=True), *TEN_BY_TEN), [(70, 80, 10)])

    def test_png_shows_the_scene_after_its_steps(self) -> None:
        scene = self.write_scene([ball(-3, 3, velocity=[4, -2])], gravity=[0, 0])
        image = read_png(self.render(scene, "out.PNG", "--steps", "60", *TEN_BY_TEN))
        self.assertEqual((image.width, image.height), (100, 100))
        self.assert_near(image.box_of(is_vivid), (50, 30, 70, 50), 1)

    def test_a_snapshot_is_drawn_as_its_scene_would_be(self) -> None:
        scene = self.write_scene([FLOOR, ball(0, 4)], y_down=True)
        self.assertEqual(self.carom("run", scene, "--steps", "20", "--save", "saved").returncode, 0)
        self.assertEqual(
            self.render("saved", "a.svg", *TEN_BY_TEN), self.render(scene, "b.svg", "--steps", "20", *TEN_BY_TEN)
        )

    def test_gif_follows_the_motion_in_real_time(self) -> None:
        scene = self.write_scene([ball(-3, 0, velocity=[6, 0])], gravity=[0, 0])
        frames = read_gif(self.render(scene, "out.gif", "--skip", "2", "--steps", "60", *TEN_BY_TEN))
        self.assertEqual(len(frames), 30)
        self.assertEqual(sum(delay for _, delay in frames), 100)
        for index, (image, _) in enumerate(frames):
            self.assert_near(image.box_of(is_vivid), (12 + 2 * index, 40, 32 + 2 * index, 60), 1)

    def test_gif_of_a_scene_in_which_nothing_moves(self) -> None:
        scene = self.write_scene([ball(0, 0)], gravity=[0, 0])
        for steps, count in (("0", 1), ("4", 3)):
            frames = read_gif(self.render(scene, "out.gif", "--steps", steps, *TEN_BY_TEN))
            self.assertEqual(len(frames), count)
            self.assert_near(frames[-1][0].box_of(is_vivid), (40, 40, 60, 60), 1)

    def test_the_view_fits_the_scene_in_any_units_and_place(self) -> None:
        for unit, origin in ((1, 0), (100, 0), (1, 5000)):
            balls = [ball(origin + x * unit, origin, unit) for x in (-9, 9)]
            left, right = self.circles(self.write_scene(balls, units_per_meter=unit), "--width", "1000")
            self.assertTrue(0 < left[0] - left[2] < 60 and 940 < right[0] + right[2] < 1000, (left, right))

    def test_a_body_that_fell_off_does_not_shrink_the_rest(self) -> None:
        for steps in ("120", "600"):
            (kept,) = self.circles(self.write_scene([FLOOR, ball(0, 1), ball(11.5, 1)]), "--steps", steps)
            self.assertGreater(kept[2], 40)

    def test_an_endless_floor_does_not_shrink_the_rest(self) -> None:
        floor = {**FLOOR, "shapes": [{"box": [50000, 1]}]}
        scene = self.write_scene([floor, ball(0, 1)])
        ((x, y, radius),) = self.circles(scene, "--width", "200")
        self.assertGreater(radius, 10)
        image = read_png(self.render(scene, "out.png", "--width", "200"))
        under_ball = image.at(x, y + 1.5 * radius)
        self.assertNotEqual(under_ball, image.at(0, 0))
        self.assertEqual([image.at(edge, y + 1.5 * radius) for edge in (0, 199)], [under_ball] * 2)

    def test_a_followed_body_stays_in_the_middle_while_the_scenery_passes(self) -> None:
        runner = ball(0, 0, name="runner", velocity=[600, 0])
        scene = self.write_scene([runner, ball(303, 2, 0.5, type="static")], gravity=[0, 0])
        post, followed = self.circles(scene, "--follow", "runner", "--steps", "30", *TEN_BY_TEN)
        self.assert_near(followed + post, (50, 50, 10, 80, 30, 5), 0.1)
        ((x, y, radius),) = self.circles(scene, "--follow", "runner", "--steps", "300")
        self.assert_near((x, y), (512, 288), 0.1)
        self.assertGreater(radius, 20)
        for image, _ in read_gif(self.render(scene, "out.gif", "--follow", "runner", "--steps", "20", *TEN_BY_TEN)):
            self.assert_near(image.box_of(is_vivid), (40, 40, 60, 60), 1)

    def test_a_followed_body_may_come_and_go_but_must_be_seen(self) -> None:
        script = [{"step": 3, "add": {"bodies": [ball(90, 0, name="guest")]}}, {"step": 7, "remove": "guest"}]
        scene = self.write_scene([ball(93, 0)], gravity=[0, 0], script=script)
        frames = read_gif(self.render(scene, "out.gif", "--follow", "guest", "--steps", "10", *TEN_BY_TEN))
        for index, left in ((0, 70), (2, 40), (5, 70)):
            self.assert_near(frames[index][0].box_of(is_vivid), (left, 40, 90, 60), 1)
        refused = self.carom("render", scene, "-o", "out.svg", "--follow", "gust", "--steps", "4")
        self.assertEqual(refused.returncode, 2)
        self.assertRegex(refused.stderr, 'no body named "gust".*did you mean "guest"')

    def test_a_long_level_or_a_tower_is_cut_into_strips_that_show_it_all(self) -> None:
        for dx, dy, y_down in ((1, 0, False), (1, 0, True), (0, 1, False), (0, -1, True)):
            balls = [ball(dx * along, dy * along, type="static") for along in range(0, 1000, 7)]
            picture = self.svg(self.write_scene(balls, y_down=y_down))
            width, height = (float(picture.attrib[key]) for key in ("width", "height"))
            circles = [c for c in self.circles("scene.json") if 0 <= c[0] <= width and 0 <= c[1] <= height]
            self.assertIn(len(circles) - len(balls), range(4))  # One that is cut shows in two strips.
            self.assertGreater(circles[0][2], 8)
            reading_order = (lambda c: (c[1], c[0])) if dx else (lambda c: (c[0], -c[1]))
            self.assertEqual(circles, sorted(circles, key=reading_order))

    def test_a_pendulum_is_shown_with_its_pivot(self) -> None:
        scene = self.write_scene([ball(0, 0, name="bob")], joints=[{"type": "pin", "b": "bob", "anchor": [0, 10]}])
        bob, pivot = self.circles(scene)
        self.assertAlmostEqual(bob[1] - pivot[1], 10 * bob[2], delta=0.1)

    def test_an_empty_scene_gives_a_blank_picture(self) -> None:
        self.assertEqual(len(self.svg(self.write_scene([]), "--show", "all")), 1)

    def test_names_stay_text(self) -> None:
        names = ["</svg><script>", "a&amp;b \"q\" 'r' ]]>", "硬币 %s%n", "bell\a\ufffe"]
        layers = ["<script>x</script>", "--><b>"]
        bodies = [ball(0, 3 * i, name=name) for i, name in enumerate(names)]
        bodies[0]["shapes"][0]["category"] = [layers[1]]
        scene = self.write_scene(bodies, layers=layers)
        picture = self.svg(scene, "--show", "names", "--width", "600")
        self.assertEqual({element.tag.split("}")[1] for element in picture}, {"rect", "circle", "line", "polygon", "text"})
        texts = [text.text for text in picture.findall("{*}text")]
        self.assertEqual(texts[:3] + texts[4:], names[:3] + layers)
        self.assertRegex(str(texts[3]), "^bell\ufffd+$")
        self.render(scene, "out.png", "--show", "names", "--width", "200")

    def test_colours_follow_layers_or_groups(self) -> None:
        filters = [{"category": 2, "group": -1}, {"category": 2, "group": 1}, {"category": 4, "group": -1}]
        scene = self.write_scene([{"position": [3 * i, 0], "shapes": [{"circle": 1, **f}]} for i, f in enumerate(filters)])
        for color_by, pattern in (("layer", [0, 0, 2]), ("auto", [0, 0, 2]), ("group", [0, 1, 0]), ("body", [0, 1, 2])):
            colors = [circle.attrib["fill"] for circle in self.svg(scene, "--color", color_by).findall("{*}circle")]
            self.assertEqual([colors.index(color) for color in colors[:3]], pattern, color_by)

    def test_every_overlay_changes_the_picture(self) -> None:
        bodies = [FLOOR, ball(0, 1), ball(5, 5, name="flier", gravity_scale=0, velocity=[1, 0])]
        scene = self.write_scene(bodies, joints=[{"type": "limit", "b": "flier", "max": 50}])
        overlays = ["joints", "contacts", "normals", "velocities", "angles", "bounds", "sleep", "names"]
        pictures = {self.render(scene, "out.svg", "--steps", "120", "--show", name) for name in overlays}
        pictures.add(self.render(scene, "out.svg", "--steps", "120", "--hide", "joints"))
        self.assertEqual(len(pictures), len(overlays) + 1)

    def test_bad_requests_are_named_and_leave_the_old_file(self) -> None:
        scene = self.write_scene([ball(0, 0)])
        (self.folder / "old.svg").write_text("old")
        for arguments, cause in (
            ((scene, "-o", "out.jpg"), ".png, .svg or .gif"),
            (("missing.json", "-o", "old.svg"), "missing.json"),
            ((scene, "-o", "old.svg", "--show", "contacts,normal"), '"normal"'),
            ((scene, "-o", "old.svg", "--region", "0,0,1"), "--region"),
            ((scene, "-o", "old.svg", "--region", "0,0,0,1"), "--region"),
            ((scene, "-o", "old.svg", "--region", "0,0,nan,1"), "--region"),
            ((scene, "-o", "old.svg", "--width", "100000"), "--width"),
            ((scene, "-o", "old.svg", "--every", "2"), "for a GIF"),
        ):
            with self.subTest(arguments):
                result = self.carom("render", *arguments)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(cause, result.stderr)
                self.assertEqual((self.folder / "old.svg").read_text(), "old")

    def test_an_oversized_gif_is_refused(self) -> None:
        scene = self.write_scene([ball(0, 0)])
        self.render(scene, "small.gif", "--steps", "0")
        for arguments, cause in (
            (("--steps", "1000000"), "the limit is 3000"),
            (("--width", "8192", "--height", "8192"), "2 billion pixels"),
            (("--steps", "10", "--skip", "20"), "nothing to show"),
        ):
            result = self.carom("render", scene, "-o", "out.gif", *arguments)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)
