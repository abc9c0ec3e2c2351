"""Mutates a target's .td files, mostly in ways that TableGen's own parser lets through."""

import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
TARGET = ["-gen-registers", "-gen-instructions", "-gen-selector", "-gen-selector", "-gen-selector",
          "-print-completeness"]
# The folder, the file that is read, the files that are mutated, and the actions.
SUBJECTS = [
    ("examples/jit", "host.td", "*.td", TARGET),
    ("examples/rv64", "rv64.td", "*.td", [*TARGET, "-gen-frame"]),
    ("tests/core", "bee_rules.td", "bee_rules.td", TARGET),
    ("tests/core", "shade.td", "shade.td", TARGET),
    ("tests/frame", "bee.td", "bee.td", ["-gen-frame"]),
    ("tests/lit/porting/Inputs", "side.td", "[Os]*.td", [*TARGET, "-print-patterns"]),
    ("tests/registers", "sample.td", "sample.td", ["-gen-registers", "-print-registers"]),
]
NUMBERS = ["0", "1", "-1", "3", "255", "256", "4096", "65536", "2147483648", "?"]
# A match of one of these is replaced by another from the same file.
ALIKE = [r"\$\w+", r"\b[vif]\d+(?:[if]\d+)?\b", r"(?<=\()[a-z]\w*", r"(?<=\()[A-Z]\w*",
         r"\w+(?=:\$)", r"\([^()]*\)", r"\[[^\[\]]*\]", r'"[^"]*"', r"(?<=[\[ ])[A-Z]\w*(?=[,\])])"]
# A match of one of these is dropped or doubled.
PARTS = [r", [\w:$]+(?=[,)\]])", r", \([^()]*\)", r":\$\w+", r"(?m)^ *(?:let|def :) .*;$"]


def mutate(text: str, random: Random) -> str:
    pattern = random.choice([*ALIKE, *ALIKE, *PARTS, r"\b\d+\b", r"\b\d+\b", r"\[[^\[\]]*\]"])
    found = list(re.finditer(pattern, text))
    if not found:
        return text
    old = random.choice(found)
    if pattern in PARTS:
        new = random.choice(["", old[0] * 2])
    elif old[0].isdigit():
        new = random.choice(NUMBERS)
    else:
        new = random.choice([*(each[0] for each in random.choices(found, k=6)), "?",
                             old[0][0] + old[0][-1]])
    return text[:old.start()] + new + text[old.end():]


@cache
def llvm_headers() -> str:
    return subprocess.check_output(["llvm-config", "--includedir"], text=True).strip()


def write(random: Random, work: Path, build: Path) -> list[str]:
    folder, main, pattern, actions = random.choice(SUBJECTS)
    for source in (ROOT / folder).glob("*.td"):
        shutil.copy(source, work)
    victim = random.choice(sorted(work.glob(pattern)))
    text = re.sub(r"//.*", "", victim.read_text())
    for _ in range(random.choice([1, 1, 2])):
        text = mutate(text, random)
    victim.write_text(text)
    includes = [work, ROOT / "td", build / "td", llvm_headers()]
    return ["tessel-tblgen", *(f"-I{path}" for path in includes), random.choice(actions),
            str(work / main)]
