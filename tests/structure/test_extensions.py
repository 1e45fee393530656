"""The libraries are standard C++. What a compiler spells in its own way is in a few files, each use behind an #if."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXTENSION = re.compile(r"\b(__builtin_\w+|__attribute__|__declspec|__int128|__restrict\w*|typeof|asm|M_PI)\b|\[\[(gnu|clang|msvc)::")
COMPILER_FILES = ["include/carom/api.hpp", "src/base/platform.hpp", "src/base/processor.cpp", "src/base/processor.hpp"]
COMPILER_FILES += ["src/kernels/simd128.cpp"]  # Only clang compiles for WebAssembly.


class Extensions(unittest.TestCase):
    def test_only_the_files_for_that_name_a_compiler_s_extensions(self) -> None:
        files = [file for folder in ("include", "src") for file in (ROOT / folder).rglob("*.[ch]*") if file.is_file()]
        found = [file.relative_to(ROOT).as_posix() for file in files if EXTENSION.search(file.read_text("utf-8"))]
        self.assertEqual([name for name in found if name not in COMPILER_FILES], [])
