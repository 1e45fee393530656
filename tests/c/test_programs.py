"""The manual's C and Python, and the examples, run on the shared library."""

import ctypes
import os
import subprocess
import sys
import unittest

from header import ROOT, functions, run_c

sys.path.append(str(ROOT / "tests/docs"))
from blocks import blocks

# What the manual says that its fragments start with. A failed call counts against a fragment unless it names an error.
SURROUNDINGS = """
#include <carom/carom.h>
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    const carom_geometry circle = {.size = sizeof circle, .type = CAROM_GEOMETRY_CIRCLE, .radius = 0.5f};
    carom_world* world;
    carom_body_id ball;
    carom_world_create(NULL, &world);
    carom_body_create(world, NULL, &ball);
    carom_shape_create(world, ball, &circle, NULL, NULL);
    {%s}
    fputs(%s, stderr);
    return carom_world_destroy(world);
}
"""


def run_python(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, *arguments, os.environ["CAROM_LIBRARY"]]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)


class Programs(unittest.TestCase):
    def assert_clean(self, done: subprocess.CompletedProcess[str]) -> None:
        self.assertEqual((done.returncode, done.stderr), (0, ""), done.stderr)

    def test_the_manual_s_c(self) -> None:
        self.assertTrue(blocks("c"))
        for block in blocks("c"):
            with self.subTest(block.place):
                complaint = '""' if "CAROM_ERROR_" in block.code else "carom_error_message()"
                self.assert_clean(run_c(block.code if block.is_program else SURROUNDINGS % (block.code, complaint)))

    def test_the_manual_s_python(self) -> None:
        self.assertTrue(blocks("python"))
        for block in blocks("python"):
            with self.subTest(block.place):
                self.assert_clean(run_python("-c", block.code))

    def test_the_kill_zone(self) -> None:
        done = run_c((ROOT / "examples/kill_zone.c").read_text(encoding="utf-8"))
        self.assert_clean(done)
        self.assertIn(" is removed", done.stdout)

    def test_the_python_example(self) -> None:
        done = run_python(str(ROOT / "examples/drop.py"))
        self.assert_clean(done)
        *game, refusal = done.stdout.splitlines()
        # The lowest lands first, and each rests at the height of its radius.
        self.assertEqual(game, ["ball 2 lands", "ball 1 lands", "ball 0 lands", "they rest at 0.25 0.50 0.75"])
        self.assertRegex(refusal, "^carom_world_step: dt ")

    def test_every_function_is_exported(self) -> None:
        library = ctypes.CDLL(os.environ["CAROM_LIBRARY"])
        self.assertIn("carom_error_message", functions())
        self.assertEqual([name for name in functions() if not hasattr(library, name)], [])
