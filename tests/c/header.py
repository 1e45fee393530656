"""What carom.h declares, and how to build a C program against the shared library that CAROM_LIBRARY names."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMENTED = (ROOT / "include/carom/carom.h").read_text(encoding="utf-8")
CODE = " ".join(re.sub(r"//.*|^#.*", "", COMMENTED, flags=re.M).split())


def structs() -> dict[str, list[str]]:
    """The declarations of each struct's fields."""
    found = re.findall(r"typedef struct (\w+) \{ (.*?); \} \1;", CODE)
    return {name: body.split("; ") for name, body in found}


def field_name(declaration: str) -> str:
    return re.findall(r"(?<=\(\*)\w+|\w+(?=(?:\[\d+\])?$)", declaration)[0]


def constants() -> dict[str, dict[str, int]]:
    """Those of each type."""
    found = re.findall(r"typedef int32_t (\w+); enum \{(.*?)\};", CODE)
    return {name: {key: int(value) for key, value in re.findall(r"(\w+) = (\d+)", body)} for name, body in found}


def functions() -> dict[str, str]:
    """The declaration of each."""
    return {name: whole for whole, name in re.findall(r"CAROM_API ([^;(]*?(\w+)\([^;]*\));", CODE)}


def run_c(source: str) -> subprocess.CompletedProcess[str]:
    """Gives the compiler's outcome if that fails, and otherwise the program's."""
    library = Path(os.environ["CAROM_LIBRARY"])
    with tempfile.TemporaryDirectory() as folder:
        command = ["gcc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wstrict-prototypes", "-Werror", "-o", "program"]
        command += [f"-I{ROOT / 'include'}", "-xc", "-", "-xnone", str(library), f"-Wl,-rpath,{library.parent}"]
        built = subprocess.run(command, input=source, cwd=folder, capture_output=True, text=True, check=False)
        if built.returncode != 0:
            return built
        return subprocess.run(["./program"], cwd=folder, capture_output=True, text=True, timeout=60, check=False)
