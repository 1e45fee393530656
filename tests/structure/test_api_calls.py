"""Each of World's calls that may change it starts an Edit, which the step and a failed allocation both rely on."""

import re
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "src"
DEFINITION = re.compile(r"^\w[^\n;{}]*? World::(\w+)\([^;{}]*\) \{\n(.*?)^\}", re.M | re.S)
EXEMPT = ["step", "set_error_handler", "clear_error"]


class ApiCalls(unittest.TestCase):
    def test_every_call_that_is_not_const_starts_an_edit(self) -> None:
        calls = [call for file in SOURCE.rglob("*.cpp") for call in DEFINITION.findall(file.read_text("utf-8"))]
        self.assertCountEqual([name for name, body in calls if "detail::Edit edit(" not in body], EXEMPT)
