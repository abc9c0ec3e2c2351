"""Checks that the manual's code is code that the build compiles.

A block names its source after its language, as in ```cpp examples/jit/main.cpp. Its lines must be
in that file, in order and next to each other, except where a line of the block is `...`.
The reference of headers must also name only what each header has.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"^```(\w*) ?(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
HEADER_ROW = re.compile(r"^\| `(\w+/\S+\.hpp)` \| (.*?) \|", re.MULTILINE)
COMPILED = {"cmake", "cpp", "meson", "tablegen"}
# Every block of these pages must name its source. On the others, it may.
STRICT = {"adapters.md", "hooks.md", "packaging.md", "porting.md", "rules.md", "tools.md",
          "tutorial.md"}


def is_excerpt(code: str, source: str) -> bool:
    """Spaces and line breaks do not count."""
    rest = " ".join(source.split())
    for part in re.split(r"^ *\.\.\.$", code, flags=re.MULTILINE):
        wanted = " ".join(part.split())
        if wanted not in rest:
            return False
        rest = rest[rest.index(wanted) + len(wanted):]
    return True


def problems(root: Path, page: Path) -> Iterator[str]:
    text = page.read_text()
    for block in BLOCK.finditer(text):
        language, name, code = block.groups()
        line = text.count("\n", 0, block.start()) + 1
        if not name and language in COMPILED and page.name in STRICT:
            yield f"{page}:{line}: the block names no source"
        elif name and not is_excerpt(code, (root / name).read_text()):
            yield f"{page}:{line}: the block is not in {name}"

    for header, names in HEADER_ROW.findall(text) if page.name == "headers.md" else []:
        words = re.findall(r"\w+", (root / "include/tessel" / header).read_text())
        for name in re.findall(r"\w+", names):
            if name not in words:
                yield f"{page}: {header} has no {name}"


def main() -> None:
    root, *pages = map(Path, sys.argv[1:])
    sys.exit("\n".join(problem for page in pages for problem in problems(root, page)) or None)


if __name__ == "__main__":
    main()
