"""No code built for AVX2 can run on a processor that lacks it.

The linker keeps one copy of each inline function. If a kernel file holds a copy of one that other files use too,
the linker may keep that copy. A constructor of a global would run at start-up on any processor.
"""

import os
import platform
import subprocess
import unittest


def defined_symbols(instruction_set: str) -> list[tuple[str, str]]:
    """The kind and name of each symbol in the instruction set's object file."""
    objects = [path for path in os.environ["CAROM_OBJECTS"].split("|") if path.endswith(f"/{instruction_set}.cpp.o")]
    command = [os.environ["NM"], "--defined-only", "--demangle", *objects]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return [(kind, name) for _, kind, name in (line.split(" ", 2) for line in lines)]


@unittest.skipUnless(platform.machine() == "x86_64", "only x86-64 picks its kernels at run time")
class KernelSymbols(unittest.TestCase):
    maxDiff = None

    def test_wide_code_stays_in_its_namespace(self) -> None:
        symbols = defined_symbols("avx2")
        namespace = "carom::detail::avx2::"
        self.assertTrue(any(namespace in name for _, name in symbols))
        # nm cannot demangle some templates over lambdas.
        weak = [name for kind, name in symbols if kind == "W" and not name.startswith("_ZN5carom6detail4avx2")]
        self.assertEqual([name for name in weak if namespace not in name], [])
        self.assertEqual([name for _, name in symbols if name.startswith("_GLOBAL__sub_I")], [])
