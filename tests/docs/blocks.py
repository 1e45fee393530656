"""Finds the code blocks of the manual. As a program, writes the C++ ones into two source files in a given folder."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.M | re.S)
INCLUDE = re.compile(r"^#include .*$", re.M)
MAIN = re.compile(r"^int main\(\) \{$(.*?)^\}$", re.M | re.S)
LIVE_ASSERT = "#undef NDEBUG\n#include <cassert>\n"
STANDARD_HEADERS = (
    "algorithm array cmath cstdint cstdio cstdlib iostream map memory memory_resource optional string thread vector"
)


@dataclass(frozen=True)
class Block:
    page: Path
    line: int
    code: str

    @property
    def place(self) -> str:
        return f"{self.page.relative_to(ROOT).as_posix()}:{self.line}"

    @property
    def is_program(self) -> bool:
        return "int main(" in self.code


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language: str) -> list[Block]:
    found = []
    for page in pages():
        text = page.read_text(encoding="utf-8")
        for match in FENCE.finditer(text):
            if match[2] == language:
                found.append(Block(page, text.count("\n", 0, match.start(3)) + 1, match[3]))
    return found


def located(block: Block) -> str:
    """The code without its includes, marked so that the compiler's errors point into the manual."""
    return f'#line {block.line} "{block.page.as_posix()}"\n{INCLUDE.sub("", block.code)}'


def includes(group: list[Block]) -> str:
    return "".join(f"{line}\n" for line in sorted({line for block in group for line in INCLUDE.findall(block.code)}))


def programs_source(programs: list[Block]) -> str:
    """Each program gets a namespace, and sees only what the programs themselves include."""
    text = LIVE_ASSERT + includes(programs)
    for number, block in enumerate(programs):
        code, count = MAIN.subn(r"int run() {\1return 0; }", located(block))
        if count != 1:
            sys.exit(f"{block.place}: a program needs `int main() {{` and its closing brace on lines of their own")
        text += f"namespace program_{number} {{\n{code}}}\n"
    return text


def fragments_source(fragments: list[Block], programs: list[Block]) -> str:
    """Each fragment becomes a function. The main function runs the block whose place it is given."""
    headers = [f"carom/{header.name}" for header in sorted((ROOT / "include/carom").glob("*.hpp"))]
    text = LIVE_ASSERT + "".join(f"#include <{header}>\n" for header in headers + STANDARD_HEADERS.split())
    text += includes(fragments) + "using namespace carom;\n"
    calls = ""
    for number, block in enumerate(fragments):
        text += f"static void fragment_{number}() {{\n{located(block)}}}\n"
        calls += f'if (place == "{block.place}") {{ fragment_{number}(); return 0; }}\n'
    for number, block in enumerate(programs):
        text += f"namespace program_{number} {{ int run(); }}\n"
        calls += f'if (place == "{block.place}") {{ return program_{number}::run(); }}\n'
    return text + f"int main(int, char** arguments) {{\nconst std::string place = arguments[1];\n{calls}return 1;\n}}\n"


def main(folder: Path) -> None:
    programs = [block for block in blocks("cpp") if block.is_program]
    fragments = [block for block in blocks("cpp") if not block.is_program]
    (folder / "programs.cpp").write_text(programs_source(programs), encoding="utf-8")
    (folder / "fragments.cpp").write_text(fragments_source(fragments, programs), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
