"""Runs batches of seeds side by side, until enough programs have been compared."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from toolchain import Failure


def run(name: str, attempt: Callable[[range], int], seed: int, count: int, batch: int,
        jobs: int) -> bool:
    """`attempt` counts the programs that it could compare. Further seeds replace the others."""

    def report(seeds: range) -> int | None:
        label = f"{name} --seed {seeds.start} --count {len(seeds)}"
        try:
            compared = attempt(seeds)
        except Failure as failure:
            print(f"{label}: FAILED", failure, *failure.notes, sep="\n", flush=True)
            return None
        print(f"{label}: {compared} matched", flush=True)
        return compared

    matched, failed, limit = 0, 0, seed + 2 * count + 10
    with ThreadPoolExecutor(jobs) as pool:
        while missing := count - matched - failed:
            if seed > limit:
                sys.exit(f"{name}: too many programs cannot be compared")
            wanted = range(seed, seed + missing)
            batches = [wanted[start:start + batch] for start in range(0, missing, batch)]
            for seeds, compared in zip(batches, pool.map(report, batches)):
                matched += compared or 0
                failed += len(seeds) if compared is None else 0
            seed = wanted.stop
    print(f"{name}: {matched} programs matched, and {failed} were in batches that failed")
    return failed == 0
