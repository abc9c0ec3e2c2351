"""Csmith's programs, many to a file, as starting the tools takes longer than compiling one."""

import argparse
import re
from pathlib import Path

from toolchain import REFERENCE, Failure, Trial, build, c_to_ir, emulate, expect, run

FILE_SCOPE = re.compile(r"\b(g_\d+|func_\d+|[SU]\d+|__undefined|main)\b")
# In milliseconds. A program that llc's build does not finish in the first is taken to be endless.
PATIENCE, LIMIT = "200", "20000"


def join(seeds: range, work: Path, functions: int) -> Path:
    parts = [FILE_SCOPE.sub(rf"\1_{seed}",
                            run("csmith", "--max-funcs", str(functions), "--seed", str(seed),
                                cwd=work)) for seed in seeds]
    table = ", ".join(f"main_{seed}" for seed in seeds)
    source = work / "csmith.c"
    source.write_text("\n".join([*parts, f"int (*programs[])(int, char **) = {{{table}}};",
                                 f"const int firstSeed = {seeds.start};",
                                 Path(__file__).with_name("csmith_driver.c").read_text()]))
    return source


def check(seeds: range, work: Path, options: argparse.Namespace) -> int:
    source = join(seeds, work, options.functions)
    plain = c_to_ir(source, "-O0", "-I/usr/include/csmith")
    reference = build(REFERENCE, plain, work / "llc")
    lines = emulate(reference, PATIENCE, *map(str, seeds))
    expected = [line for line in lines if "checksum" in line]
    if len(expected) + sum("endless" in line for line in lines) != len(seeds):
        raise Failure(f"{reference} printed {lines}")

    levels = options.levels.split(",")
    level = levels[seeds.start // len(seeds) % len(levels)]
    optimised = c_to_ir(source, f"-O{level}", "-I/usr/include/csmith")
    arguments = [LIMIT, *(line.split()[0] for line in expected)]
    expect(Trial(plain, "-O0", arguments=arguments), work, reference, expected)
    expect(Trial(optimised, f"-O{level}" if level.isdigit() else "-O2", arguments=arguments),
           work, reference, expected)
    return len(expected)
