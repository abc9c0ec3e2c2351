"""Builds C programs with the RV64IM example and with GCC, and compares what they print."""

import argparse
import os
import shutil
import sys
from functools import partial
from pathlib import Path

import campaign
from toolchain import Failure, Timeout, run

TRIPLE = "riscv64-linux-gnu"
INCLUDE = "-I/usr/include/csmith"
GCC = [f"{TRIPLE}-gcc", "-w", INCLUDE]
# Debian's C library is for lp64d only. Integer programs do not show the difference from lp64.
CLANG = ["clang", f"--target={TRIPLE}", "-march=rv64imafd", "-mabi=lp64d", "-w", INCLUDE,
         "-fno-vectorize", "-fno-slp-vectorize"]


def output_of(program: Path, seconds: int = 60) -> str:
    return run("qemu-riscv64", "-L", f"/usr/{TRIPLE}", program, seconds=seconds)


def compare(source: Path, work: Path, options: argparse.Namespace, patience: int = 60) -> bool:
    """False, with nothing compared, if GCC's build runs for more than `patience` seconds."""
    run(*GCC, source, *options.link, "-o", work / "gcc")
    try:
        expected = output_of(work / "gcc", patience)
    except Timeout:
        return False
    if not expected:
        raise Failure(f"GCC's build of {source} printed nothing")

    for level in ["-O0", "-O2"]:
        ir, assembly, program = (work / f"{level[1:]}{suffix}" for suffix in (".bc", ".s", ""))
        run(*CLANG, level, *options.cflag, "-c", "-emit-llvm", source, "-o", ir)
        run("llc", "-load", options.plugin, f"-march={options.march}", level,
            "-verify-machineinstrs", *options.flag, ir, "-o", assembly)
        run(*GCC, assembly, *options.link, "-o", program)
        if (actual := output_of(program)) != expected:
            raise Failure(f"{program} printed\n{actual}and GCC's build printed\n{expected}")
    return True


def attempt(options: argparse.Namespace, seeds: range) -> int:
    """Leaves the files of a failure behind."""
    work: Path = options.work / f"rv64-{seeds.start}"
    work.mkdir(parents=True, exist_ok=True)
    source = work / "csmith.c"
    source.write_text(run("csmith", "--no-float", "--seed", str(seeds.start), cwd=work))
    has_ended = compare(source, work, options, patience=2)
    shutil.rmtree(work)
    return int(has_ended)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True, help="the example's library")
    parser.add_argument("--march", default="rv64im", help="the name that it registers")
    parser.add_argument("--work", type=Path, required=True, help="where files are built")
    parser.add_argument("--file", type=Path, help="compare this C file, not Csmith's programs")
    parser.add_argument("--link", action="append", default=[], help="a file for GCC to add")
    parser.add_argument("--flag", action="append", default=[], help="a flag for llc")
    parser.add_argument("--cflag", action="append", default=[], help="a flag for clang")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="the first program's seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if options.file:
        options.work.mkdir(parents=True, exist_ok=True)
        try:
            if not compare(options.file, options.work, options):
                sys.exit(f"GCC's build of {options.file} does not end")
        except Failure as failure:
            sys.exit(str(failure))
        return

    sys.exit(not campaign.run("rv64", partial(attempt, options), options.seed, options.count, 1,
                              options.jobs))


if __name__ == "__main__":
    main()
