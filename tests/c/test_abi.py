"""Programs that were built against a released carom.h keep working: what released.json records may only be added to.

As a program, this records the header's additions, if they keep to that.
"""

import json
import re
import sys
import unittest
from pathlib import Path

from header import CODE, COMMENTED, constants, field_name, functions, run_c, structs

RECORD = Path(__file__).with_name("released.json")


def unnamed(declaration: str) -> str:
    """Without the names of its parameters."""
    return re.sub(r"(?<=[\w*]) \w+(?=[,)])", "", declaration)


def layouts() -> dict[str, list[int]]:
    """The offset of each field, and then the struct's size. They are the same on all 64-bit platforms."""
    terms = {
        struct: [*(f"offsetof({struct}, {field_name(field)})" for field in fields), f"sizeof({struct})"]
        for struct, fields in structs().items()
    }
    prints = "".join(f'printf("%zu ", {term});' for group in terms.values() for term in group)
    done = run_c(f"#include <carom/carom.h>\n#include <stdio.h>\nint main(void) {{ {prints} return 0; }}\n")
    numbers = map(int, done.stdout.split())
    return {struct: [next(numbers) for _ in group] for struct, group in terms.items()}


def interface() -> dict[str, str]:
    facts = {name: unnamed(declaration) for name, declaration in functions().items()}
    facts |= {name: unnamed(whole) for whole, name in re.findall(r"typedef ([\w*]+ \(\*(\w+)\)\(.*?\));", CODE)}
    facts |= {name: str(value) for group in constants().values() for name, value in group.items()}
    for struct, layout in layouts().items():
        fields = (f"{offset} {unnamed(field)}; " for offset, field in zip(layout, structs()[struct]) if "reserved" not in field)
        facts[struct] = "".join(fields) + str(layout[-1])
    return facts


def may_grow(struct: str) -> bool:
    values = re.findall(r"@name Values(.*?)@\}", COMMENTED, re.S)[0]
    return f" {struct} " not in values and f"never grows.\ntypedef struct {struct} " not in COMMENTED


def has_only_grown(name: str, old: str, new: str) -> bool:
    """A new field may not lie in the old struct's padding, which an old program need not have set. `reserved` may."""
    if name not in structs() or not may_grow(name):
        return False
    fields, _, size = old.rpartition(" ")
    return new.startswith(fields) and int(new.removeprefix(fields).split()[0]) >= int(size)


def breaks(old: dict[str, str], new: dict[str, str]) -> list[str]:
    return [name for name in old if name not in new or (old[name] != new[name] and not has_only_grown(name, old[name], new[name]))]


@unittest.skipUnless(sys.maxsize > 2**32, "the record is of a 64-bit platform")
class Abi(unittest.TestCase):
    maxDiff = None

    def test_the_header_is_as_it_was_recorded(self) -> None:
        released, now = json.loads(RECORD.read_text(encoding="utf-8")), interface()
        self.assertEqual(breaks(released, now), [])
        self.assertEqual(released, now, "run this file, to record the additions")

    def test_only_growth_past_the_old_end_is_no_break(self) -> None:
        def is_break(struct: str, new: str) -> bool:
            return bool(breaks({struct: "0 size_t size; 8 float a; 16"}, {struct: f"0 size_t size; {new}"}))

        self.assertFalse(is_break("carom_runner", "8 float a; 16 double b; 24"))
        self.assertTrue(is_break("carom_runner", "8 float a; 12 float b; 16"))
        self.assertTrue(is_break("carom_runner", "8 double a; 16"))
        self.assertTrue(is_break("carom_filter", "8 float a; 16 double b; 24"))
        self.assertTrue(is_break("carom_vec2", "8 float a; 16 double b; 24"))


if __name__ == "__main__":
    if broken := breaks(json.loads(RECORD.read_text(encoding="utf-8")), interface()):
        sys.exit(f"These would break old programs: {', '.join(broken)}")
    RECORD.write_text(json.dumps(interface(), indent=0) + "\n", encoding="utf-8")
