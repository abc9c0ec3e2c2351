"""Compares Tessel with llc on generated programs, or on a file of IR that has a `main`."""

import argparse
import os
import shutil
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import operations
import signatures
from toolchain import LEVELS, Failure, c_to_ir, compare, run


def check_csmith(seed: int, work: Path) -> bool:
    source = work / "csmith.c"
    source.write_text(run("csmith", "--seed", str(seed), cwd=work))
    return all(compare(c_to_ir(source, level, "-I/usr/include/csmith"), work, patience=3)
               for level in LEVELS)


# Each returns False if its program does not end, and so shows nothing.
Check = Callable[[int, Path], bool]
# The check, and how many programs a soak runs unless told.
KINDS: dict[str, tuple[Check, int]] = {
    "csmith": (check_csmith, 500),
    "signatures": (signatures.check, 50),
    "operations": (operations.check, 20),
}


def attempt(kind: str, root: Path, seed: int) -> str:
    """Leaves the files of a failure behind."""
    work = root / f"{kind}-{seed}"
    work.mkdir(parents=True, exist_ok=True)
    try:
        outcome = "passed" if KINDS[kind][0](seed, work) else "endless"
    except Failure as failure:
        print(f"{kind} --seed {seed}: FAILED\n{failure}", flush=True)
        return "failed"
    shutil.rmtree(work)
    print(f"{kind} --seed {seed}: {outcome}", flush=True)
    return outcome


def campaign(kind: str, count: int, options: argparse.Namespace) -> list[str]:
    """Takes further seeds in place of endless programs, up to a limit."""
    outcomes: list[str] = []
    seed = options.seed
    with ThreadPoolExecutor(options.jobs) as pool:
        while len(outcomes) < count:
            if seed - options.seed > 2 * count + 10:
                sys.exit(f"{kind}: too many programs do not end")
            seeds = range(seed, seed + count - len(outcomes))
            results = pool.map(partial(attempt, kind, options.work), seeds)
            outcomes += [result for result in results if result != "endless"]
            seed = seeds.stop
    return outcomes


def check_file(ir: Path, work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    try:
        if not compare(ir, work):
            sys.exit(f"llc's build of {ir} does not end")
    except Failure as failure:
        sys.exit(str(failure))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", choices=KINDS, help="default: all kinds")
    parser.add_argument("--file", type=Path, help="compare this IR instead")
    parser.add_argument("--count", type=int, help="programs of each kind")
    parser.add_argument("--seed", type=int, default=1, help="the first program's seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--work", type=Path, required=True, help="where files are built")
    options = parser.parse_args()
    if options.file:
        check_file(options.file, options.work)
        return

    outcomes = []
    for kind in [options.kind] if options.kind else KINDS:
        outcomes += campaign(kind, options.count or KINDS[kind][1], options)
    print(f"{outcomes.count('passed')} programs matched, {outcomes.count('failed')} did not")
    sys.exit("failed" in outcomes)


if __name__ == "__main__":
    main()
