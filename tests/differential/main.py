"""Compares Tessel with llc on generated programs, or on a file of IR that has a `main`."""

import argparse
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import atomics
import campaign
import csmith
import modules
import operations
import signatures
import stress
import toolchain
from reduce import reduce
from toolchain import Failure, compare

# Takes the seeds of one batch, and says how many of their programs ended and so were compared.
Check = Callable[[range, Path, argparse.Namespace], int]
# The check, the programs in a batch, and how many a soak runs unless told.
KINDS: dict[str, tuple[Check, int, int]] = {
    "atomics": (atomics.check, 1, 1),
    "csmith": (csmith.check, 20, 500),
    "modules": (modules.check, 100, 2000),
    "operations": (operations.check, 1, 20),
    "signatures": (signatures.check, 1, 50),
    "stress": (stress.check, 50, 1000),
}


@contextmanager
def reducing(work: Path, seconds: int) -> Iterator[None]:
    work.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except Failure as failure:
        if failure.trial and seconds:
            failure.notes.append(reduce(failure.trial, work, seconds))
        raise


def soak(kind: str, options: argparse.Namespace) -> bool:
    check, batch, count = KINDS[kind]

    def attempt(seeds: range) -> int:
        """Leaves the files of a failure behind."""
        work = options.work / f"{kind}-{seeds.start}"
        with reducing(work, options.reduce):
            compared = check(seeds, work, options)
        shutil.rmtree(work)
        return compared

    return campaign.run(kind, attempt, options.seed, options.count or count, batch, options.jobs)


def check_file(options: argparse.Namespace) -> None:
    try:
        with reducing(options.work, options.reduce):
            compare(options.file, options.work)
    except Failure as failure:
        sys.exit("\n".join([str(failure), *failure.notes]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", choices=KINDS, help="default: all kinds")
    parser.add_argument("--file", type=Path, help="compare this IR instead")
    parser.add_argument("--count", type=int, help="programs of each kind")
    parser.add_argument("--seed", type=int, default=1, help="the first program's seed")
    parser.add_argument("--functions", type=int, default=10, help="the most in a Csmith program")
    parser.add_argument("--levels", default="1,2,3,s,z",
                        help="besides -O0, each batch of Csmith's programs takes one of these")
    parser.add_argument("--quick", action="store_true",
                        help="verify the machine code only after Tessel's own passes")
    parser.add_argument("--reduce", type=int, default=600, metavar="SECONDS",
                        help="the time that llvm-reduce gets for each failure")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--work", type=Path, required=True, help="where files are built")
    options = parser.parse_args()
    if options.quick:
        toolchain.TESSEL[-1] = "-tessel-verify"
    if options.file:
        check_file(options)
    else:
        sys.exit(not all([soak(kind, options) for kind in KINDS if options.kind in (None, kind)]))


if __name__ == "__main__":
    main()
