"""Checks that tessel-tblgen derives the same register tables as llvm-tblgen from random files.
Both tools, and llvm-config, must be on the path."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any

from llvm_tables import Json, LlvmTables
from random_file import RandomFile

# Leaves out LLVM's intrinsics, which take ten times as long to parse as all the rest.
NO_INTRINSICS = "-DTEST_INTRINSICS_SUPPRESS_DEFS"


class Outcome(Enum):
    SAME = "gave the same tables"
    CORRECTED = "differed only where LLVM's super-register classes contradict its own members"
    REFUSED = "were refused by LLVM"
    DIFFERENT = "differed"


def differences(place: str, expected: Any, actual: Any) -> Iterator[str]:
    """`actual` may have more fields than `expected`."""
    if isinstance(expected, dict) and expected and all(isinstance(key, str) for key in expected):
        place += f"({expected['name']})" if "name" in expected else ""
        for key, value in expected.items():
            yield from differences(f"{place}.{key}", value, actual[key])
    elif isinstance(expected, list) and expected and isinstance(expected[0], dict):
        for position, pair in enumerate(zip(expected, actual)):
            yield from differences(f"{place}[{position}]", *pair)
        yield from differences(f"{place} length", len(expected), len(actual))
    elif expected != actual:
        yield f"{place}: LLVM has {expected}, Tessel has {actual}"


def restate(tables: Json) -> None:
    """LLVM keeps costs and DWARF numbers in maps, and writes no array for an empty order."""
    for entry in tables["classes"]:
        entry["other_orders"] = [order for order in entry["other_orders"] if order]
    tables |= {"costs": {}, "dwarf_numbers": {}, "dwarf_owners": {}}
    for reg in tables["registers"]:
        for model, cost in enumerate(reg["costs"]):
            if cost:
                tables["costs"][model, reg["name"]] = cost
        for flavour, number in enumerate(reg["dwarf_numbers"]):
            if number != -1:
                tables["dwarf_numbers"][flavour, reg["name"]] = f"{number}U"
            if number >= 0 and reg["owns_dwarf_numbers"]:
                tables["dwarf_owners"][flavour, f"{number}U"] = reg["name"]


def unsound_indices(tables: Json) -> set[str]:
    """The indices at which some class's super-register classes are not what the members show."""
    subs = {reg["name"]: dict(reg["sub_registers"]) for reg in tables["registers"]}
    real = {reg["name"] for reg in tables["registers"] if not reg["artificial"]}
    unsound = set()
    for index in (entry["name"] for entry in tables["sub_register_indices"]):
        images = [
            (whole["name"], {subs[reg].get(index) for reg in whole["members"]})
            for whole in tables["classes"]
            if whole["members"] and real.issuperset(whole["members"])
        ]
        for part in tables["classes"]:
            members = set() if real.isdisjoint(part["members"]) else set(part["members"])
            claims = {at["index"]: at["super_register_classes"] for at in part["at_indices"]}
            if claims.get(index, []) != [name for name, image in images if image <= members]:
                unsound.add(index)
    return unsound


def forget(tables: Json, indices: set[str]) -> None:
    """Drops the super-register classes at `indices`, and what is chosen from them."""
    for entry in tables["classes"]:
        for at in entry["at_indices"]:
            if at["index"] in indices:
                at |= {"super_register_classes": [], "sub_register_class": None}
        entry["at_indices"] = [
            at for at in entry["at_indices"] if at["subclass"] or at["super_register_classes"]
        ]


def run_llvm(flags: list[str], options: argparse.Namespace) -> LlvmTables | None:
    with tempfile.TemporaryDirectory() as folder:
        command = ["llvm-tblgen", "-gen-register-info", *flags, "-o", f"{folder}/T.inc"]
        try:
            subprocess.run(command, capture_output=True, check=True, timeout=options.patience)
        except subprocess.SubprocessError:
            return None
        return LlvmTables("".join(part.read_text() for part in sorted(Path(folder).iterdir())))


def compare(path: Path, include: str, options: argparse.Namespace) -> tuple[Outcome, list[str]]:
    flags = [f"-I{include}", NO_INTRINSICS, str(path)]
    command = ["tessel-tblgen", "-print-registers", *flags]
    ours = subprocess.run(command, capture_output=True, text=True)
    llvm = run_llvm(flags, options)
    if llvm is None and ours.returncode in (0, 1):
        return Outcome.REFUSED, []
    if llvm is None or ours.returncode != 0:
        return Outcome.DIFFERENT, [f"Tessel exits with {ours.returncode}: {ours.stderr}"]

    expected, actual = llvm.tables(), json.loads(ours.stdout)
    restate(actual)
    outcome = Outcome.SAME
    found = list(differences("", expected, actual))
    if found and (unsound := unsound_indices(expected)) and not unsound_indices(actual):
        outcome = Outcome.CORRECTED
        forget(expected, unsound)
        forget(actual, unsound)
        found = list(differences("", expected, actual))
    for outer in [] if found else actual["sub_register_indices"]:
        for inner, result in outer["compositions"]:
            theirs = llvm.composition(outer["name"], inner)
            found += differences(f"{outer['name']} then {inner}", theirs, result)
    return (Outcome.DIFFERENT if found else outcome), found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", required=True, type=Path, help="where files that differ stay")
    parser.add_argument("--count", type=int, default=1000, help="how many seeds to try")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--patience", type=float, default=60, help="seconds to wait for LLVM")
    options = parser.parse_args()

    include = subprocess.check_output(["llvm-config", "--includedir"], text=True).strip()
    options.work.mkdir(parents=True, exist_ok=True)
    counts: Counter[Outcome] = Counter()
    for seed in range(options.seed, options.seed + options.count):
        path = options.work / f"registers-{seed}.td"
        path.write_text(RandomFile(seed).text())
        outcome, found = compare(path, include, options)
        counts[outcome] += 1
        if found:
            print(f"{path}: {len(found)} differences", *found[:3], sep="\n  ", flush=True)
        else:
            path.unlink()
    for outcome in Outcome:
        print(f"{counts[outcome]:6} register files {outcome.value}")
    return 1 if counts[Outcome.DIFFERENT] or not counts[Outcome.SAME] else 0


if __name__ == "__main__":
    sys.exit(main())
