"""Folders depend on each other in one direction only."""

import re
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "src"
ENGINE = ["base", "simd", "geometry", "broadphase", "solver", "collision", "kernels", "world", "snapshot"]
# The folders and files of src/world. No sub-system comes after engine.hpp, so none can reach another through it.
WORLD = ["runtime/", "joints/", "model/", "rules/", "proximity/", "graph/", "contacts/", "dynamics/", "events/", "continuous/"]
WORLD += ["query/", "engine.", "dialect.", "edit/", "step.", "validate.", "api/"]
MOST_FILES_IN_A_FOLDER = 30
CLIENTS = {"kit": ["kit/", "world/api/refuse.hpp"], "scene": ["scene/"], "import": ["import/", "scene/"]}
CLIENTS["c"] = ["c/", "base/exceptions.hpp"]
OPTIONAL_HEADERS = {"carom/scene.hpp": ["scene", "import"], "carom/import.hpp": ["import"]}


def code_under(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.[ch]pp"))


def headers_of(file: Path) -> list[str]:
    return re.findall(r'^\s*#\s*include\s*[<"]([^>"]+)', file.read_text(encoding="utf-8"), re.M)


def internal_includes(file: Path) -> list[str]:
    """What the file includes from src/, as paths from there."""
    paths = [(base / name).resolve() for name in headers_of(file) for base in (file.parent, SOURCE)]
    return [path.relative_to(SOURCE).as_posix() for path in paths if path.is_file() and path.is_relative_to(SOURCE)]


def trespasses(folder: Path, allowed: list[str]) -> list[str]:
    return [
        f"{file.relative_to(ROOT)} includes {name}"
        for file in code_under(folder)
        for name in internal_includes(file)
        if not name.startswith(tuple(allowed))
    ]


class Includes(unittest.TestCase):
    maxDiff = None

    def test_every_folder_has_a_rule(self) -> None:
        self.assertCountEqual([path.name for path in SOURCE.iterdir() if path.is_dir()], [*ENGINE, *CLIENTS])

    def test_engine_folders_include_only_earlier_ones(self) -> None:
        for place, folder in enumerate(ENGINE):
            with self.subTest(folder):
                self.assertEqual(trespasses(SOURCE / folder, [f"{name}/" for name in ENGINE[: place + 1]]), [])

    def test_the_world_s_parts_include_only_earlier_ones(self) -> None:
        def place(name: str) -> int:
            return [name.startswith(f"world/{part}") for part in WORLD].index(True)

        found = [
            f"{file.relative_to(ROOT)} includes {name}"
            for file in code_under(SOURCE / "world")
            for name in internal_includes(file)
            if name.startswith("world/") and place(name) > place(file.relative_to(SOURCE).as_posix())
        ]
        self.assertEqual(found, [])

    def test_no_folder_is_crowded(self) -> None:
        counts = Counter(file.parent.relative_to(ROOT).as_posix() for file in code_under(SOURCE))
        self.assertEqual([folder for folder, count in counts.items() if count > MOST_FILES_IN_A_FOLDER], [])

    def test_clients_use_only_the_public_interface_and_a_few_base_files(self) -> None:
        for folder, allowed in CLIENTS.items():
            with self.subTest(folder):
                base = ["base/files.hpp", "base/float_mode.hpp", "base/memory.hpp"]
                self.assertEqual(trespasses(SOURCE / folder, [*allowed, *base]), [])

    def test_public_headers_and_examples_include_no_internals(self) -> None:
        self.assertEqual(trespasses(ROOT / "include", []) + trespasses(ROOT / "examples", []), [])

    def test_the_engine_needs_no_optional_library(self) -> None:
        found = [
            f"{file.relative_to(ROOT)} includes {name}"
            for file in code_under(SOURCE)
            for name in headers_of(file)
            if name in OPTIONAL_HEADERS and file.relative_to(SOURCE).parts[0] not in OPTIONAL_HEADERS[name]
        ]
        self.assertEqual(found, [])
