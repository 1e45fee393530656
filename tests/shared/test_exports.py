"""A shared build exports the whole interface and nothing else, and its clients need nothing else."""

import os
import re
import subprocess
import unittest
from functools import cache
from typing import NamedTuple

CAROM_NAME = re.compile(r"(?:(?:typeinfo|vtable) for )?(carom(?:::|_)[\w:~]*)")


class Symbol(NamedTuple):
    binding: str
    visibility: str
    section: str
    name: str


@cache
def symbols(variable: str, table: str = "--syms") -> list[Symbol]:
    """The symbols that are not local, of the files that the environment variable names."""
    files = [path for path in os.environ[variable].split("|") if path]
    if not files:
        return []
    command = [os.environ["READELF"], table, "--wide", "--demangle", *files]
    rows = [line.split(None, 7) for line in subprocess.check_output(command, text=True).splitlines()]
    return [Symbol(*row[4:]) for row in rows if len(row) == 8 and row[4] in ("GLOBAL", "WEAK", "UNIQUE")]


def defined(variable: str) -> set[str]:
    return {symbol.name for symbol in symbols(variable) if symbol.section != "UND"}


def visible(variable: str) -> set[str]:
    return {s.name for s in symbols(variable) if s.section != "UND" and s.visibility == "DEFAULT"}


def exported() -> set[str]:
    return {symbol.name for symbol in symbols("SHARED_ENGINE", "--dyn-syms") if symbol.section != "UND"}


class Exports(unittest.TestCase):
    maxDiff = None

    def test_the_engine_exports_no_internals(self) -> None:
        self.assertIn("carom::self_test()", exported())
        self.assertEqual([name for name in exported() if "detail::" in name or not CAROM_NAME.match(name)], [])

    def test_the_other_libraries_export_no_internals(self) -> None:
        names = filter(None, map(CAROM_NAME.match, visible("SCENE") | visible("IMPORT")))
        self.assertEqual([name.string for name in names if re.match(r"carom::[a-z_]+::", name[1])], [])

    def test_no_public_function_is_hidden(self) -> None:
        public = re.compile(r"carom_\w+$|carom::(?:[A-Z]\w*::)*[\w~=]+(?:\[abi:\w+\])?\(")
        strong = [s.name for s in symbols("ENGINE") if s.binding == "GLOBAL" and s.section != "UND"]
        self.assertEqual({name for name in strong if public.match(name)} - exported(), set())

    def test_clients_need_only_what_is_exported(self) -> None:
        offered = exported() | defined("SUPPORT")
        for client in ("SCENE", "IMPORT", "COMMAND"):
            with self.subTest(client):
                needed = {s.name for s in symbols(client) if s.section == "UND" and "carom::" in s.name}
                self.assertEqual(needed - defined(client) - offered, set())
            offered |= visible(client)
