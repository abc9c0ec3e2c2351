"""llvm-stress's functions have undefined behaviour, so they are compiled and verified, not run."""

import argparse
from pathlib import Path

from toolchain import LEVELS, Trial, run


def check(seeds: range, work: Path, _: argparse.Namespace) -> int:
    texts = (run("llvm-stress", f"-seed={seed}", "-size=150") for seed in seeds)
    ir = work / "stress.ll"
    ir.write_text("".join(text[text.index("define"):] for text in texts))
    for level in LEVELS:
        Trial(ir, level, runs=False).output(work)
    return len(seeds)
