"""The manual's code runs, its scenes load, and its links lead somewhere."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from blocks import FENCE, ROOT, blocks, pages


def links(page: Path) -> list[Path]:
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    targets = re.findall(r"\]\(([^)#\s]+)", prose) + re.findall(r'<img [^>]*src="([^"]+)"', prose)
    return [(page.parent / target).resolve() for target in targets if ":" not in target]


class Manual(unittest.TestCase):
    def assert_runs_cleanly(self, command: list[str], folder: str) -> None:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60, check=False)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_code_runs_without_errors(self) -> None:
        self.assertTrue(blocks("cpp"))
        for block in blocks("cpp"):
            with self.subTest(block.place), tempfile.TemporaryDirectory() as folder:
                self.assert_runs_cleanly([os.environ["CAROM_MANUAL"], block.place], folder)

    def test_scenes_load(self) -> None:
        scenes = [block for block in blocks("json") if re.search(r'"carom"\s*:\s*\d', block.code)]
        self.assertTrue(scenes)
        for block in scenes:
            with self.subTest(block.place), tempfile.TemporaryDirectory() as folder:
                Path(folder, "scene.json").write_text(block.code, encoding="utf-8")
                self.assert_runs_cleanly([os.environ["CAROM"], "run", "scene.json", "--steps", "1"], folder)

    def test_links_lead_to_files(self) -> None:
        broken = [f"{page.name}: {target}" for page in pages() for target in links(page) if not target.exists()]
        self.assertEqual(broken, [])

    def test_readme_lists_every_page(self) -> None:
        listed = {ROOT / "README.md", *links(ROOT / "README.md")}
        self.assertEqual([page.name for page in pages() if page not in listed], [])
