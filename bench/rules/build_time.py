"""Measures what rules cost to build: 5,000 of them, and one edit to AArch64's."""

import argparse
import os
import shutil
import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMPILERS = ["clang++-22", "g++"]
JOBS = 2
GROUPS = 8
NEW_RULE = "def : Pat<(i64 (load (add i64:$p, 8))), (LDRXui $p, 1)>;\n"

Command = Sequence[str | Path]


def run(command: Command) -> tuple[float, int]:
    """Returns the CPU seconds, and the peak KiB of the largest process."""
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, env=os.environ | {"CCACHE_DISABLE": "1"}
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"error: {command[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def measure(name: str, *stages: Sequence[Command]) -> None:
    """Runs the stages in turn, and the commands of each side by side."""
    start = time.monotonic()
    with ThreadPoolExecutor(JOBS) as pool:
        costs = [cost for stage in stages for cost in pool.map(run, stage)]
    seconds, peaks = zip(*costs)
    wall = time.monotonic() - start
    print(f"{name:28}{wall:8.1f}{sum(seconds):8.1f}{max(peaks) // 1024:10}", flush=True)


def build_synthetic(build: Path, compiler: str) -> None:
    work = build / "rule-bench"
    work.mkdir(exist_ok=True)
    llvm = subprocess.check_output(["llvm-config-22", "--includedir"], text=True).strip()
    generate: Command = [
        build / "gen/tessel-tblgen", "-I", ROOT / "td", "-I", llvm, "-gen-selector",
        f"-groups={GROUPS}", "-warnings-are-errors", ROOT / "bench/rules/synthetic.td",
        "-o", work / "synthetic.hpp",
    ]
    units = [work / f"synthetic.{group}.cpp" for group in range(GROUPS)] + [work / "synthetic.cpp"]
    compile_units: list[Command] = [
        [compiler, "-std=c++23", "-O2", "-I", ROOT / "include", "-c", unit, "-o", f"{unit}.o"]
        for unit in units
    ]
    measure(f"5,000 rules, {compiler}", [generate], compile_units)


def rebuild_after_edit(build: Path) -> None:
    """Works on a copy of the sources, which it first builds untimed."""
    copy = build / "rule-bench/edited"
    for name in subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, copy / name)
    rules = copy / "td/aarch64/memory.td"
    rules.touch()
    ninja: Command = ["ninja", "-C", copy / "build", f"-j{JOBS}", "src/tessel-llc"]
    environment = {"CXX": COMPILERS[0]} | dict(os.environ)
    setup: Command = ["meson", "setup", copy / "build", copy]
    for command in (setup, ninja):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
    rules.write_text(rules.read_text() + NEW_RULE)
    measure("tessel-llc after one edit", [ninja])


def main() -> None:
    cases = [*COMPILERS, "edit"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--only", choices=cases, action="append")
    options = parser.parse_args()
    print(f"{'':28}{'wall s':>8}{'CPU s':>8}{'peak MiB':>10}")
    for case in options.only or cases:
        if case == "edit":
            rebuild_after_edit(options.build)
        else:
            build_synthetic(options.build, case)


if __name__ == "__main__":
    main()
