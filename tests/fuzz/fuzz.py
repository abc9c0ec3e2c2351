"""Feeds Tessel's tools the text that they parse themselves, mutated at random. Each input must be
accepted or get an error that says why: a crash, a hang or a sanitizer's report is a failure."""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import builtin_names
import constraints
import records

# Each writes an input into the folder, and returns the command that reads it.
KINDS: dict[str, Callable[[Random, Path, Path], list[str]]] = {
    "builtins": builtin_names.write,
    "constraints": constraints.write,
    "records": records.write,
}
SECONDS = 60


def attempt(kind: str, options: argparse.Namespace, seed: int) -> str:
    """Leaves the files of a failure behind."""
    work: Path = options.work.resolve() / f"{kind}-{seed}"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    command = KINDS[kind](Random(seed), work, options.build.resolve())
    done = subprocess.run(["timeout", str(SECONDS), *command, "-o", work / "output"],
                          capture_output=True, text=True, errors="replace", check=False)
    is_clean = not re.search(r"Sanitizer|runtime error:|Bad machine code", done.stderr)
    has_output = (work / "output").exists()
    if is_clean and done.returncode == 0 and has_output:
        outcome = "accepted"
    elif is_clean and done.returncode == 1 and "error" in done.stderr and not has_output:
        outcome = "refused"
    else:
        print(f"{kind} --seed {seed}: FAILED with status {done.returncode}",
              shlex.join(command), done.stderr[:1500], sep="\n", flush=True)
        return "failed"
    shutil.rmtree(work)
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", choices=KINDS, help="default: all kinds")
    parser.add_argument("--count", type=int, default=500, help="inputs of each kind")
    parser.add_argument("--seed", type=int, default=1, help="the first input's seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True, help="where files are written")
    options = parser.parse_args()
    failures = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for kind in [options.kind] if options.kind else KINDS:
            seeds = range(options.seed, options.seed + options.count)
            tally = Counter(pool.map(partial(attempt, kind, options), seeds))
            print(f"{kind}: {tally['accepted']} accepted, {tally['refused']} refused,",
                  f"{tally['failed']} failed", flush=True)
            failures += tally["failed"]
    sys.exit(failures != 0)


if __name__ == "__main__":
    main()
