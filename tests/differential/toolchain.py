"""Builds IR with Tessel and with llc, runs both, and compares what they print.

TESSEL_TARGET is aarch64, the default, or x86_64. TESSEL_MARCH may name an x86-64 processor.
"""

import os
import shlex
import subprocess
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

TARGET = os.environ.get("TESSEL_TARGET", "aarch64")
MARCH = os.environ.get("TESSEL_MARCH", "").split()
TRIPLE = f"{TARGET}-linux-gnu"
EMULATOR = [] if TARGET == "x86_64" else [f"qemu-{TARGET}"]
CLANG = ["clang", f"--target={TRIPLE}", "-w", *(f"-march={name}" for name in MARCH)]
GCC = [f"{TRIPLE}-gcc", "-w", "-Wno-psabi"]
TESSEL = ["tessel-llc", "--fallback=error", "-verify-machineinstrs"]
# SelectionDAG without optimisation is the quickest of LLVM's selectors that takes all IR.
REFERENCE = ["llc", "-O0", "-global-isel=0", "-fast-isel=0"]
LEVELS = ["-O0", "-O2"]


class Failure(Exception):
    """A tool failed, or a program went wrong."""


class Timeout(Failure):
    """A command ran for too long."""


class Mismatch(Failure):
    """Two builds of one program printed different lines."""

    def __init__(self, reference: Path, program: Path, lines: list[tuple[str, str]]):
        expected, actual = lines[0]
        super().__init__(f"{program} differs from {reference} in {len(lines)} lines; the first:\n"
                         f"  expected: {expected}\n  actual:   {actual}")
        self.reference = reference
        self.program = program
        self.lines = lines


def run(*command: str | Path, cwd: Path | None = None, seconds: int = 300) -> str:
    """The command's standard output."""
    shown = shlex.join(map(str, command))
    try:
        done = subprocess.run(command, cwd=cwd, timeout=seconds, capture_output=True,
                              text=True, errors="replace")
    except subprocess.TimeoutExpired:
        raise Timeout(f"{shown}\nran for more than {seconds} seconds") from None
    if done.returncode != 0:
        raise Failure(f"{shown}\nexited with {done.returncode}\n"
                      f"{done.stdout[-300:]}{done.stderr[:4000]}")
    return done.stdout


def emulate(program: Path, *arguments: str, seconds: int = 60) -> list[str]:
    return run(*EMULATOR, program.resolve(), *arguments, seconds=seconds).splitlines()


def differences(expected: list[str], actual: list[str]) -> list[tuple[str, str]]:
    return [pair for pair in zip_longest(expected, actual, fillvalue="") if pair[0] != pair[1]]


def c_to_ir(source: Path, level: str, *flags: str) -> Path:
    ir = source.with_suffix(f".{level[1:]}.ll")
    run(*CLANG, level, *flags, "-S", "-emit-llvm", source, "-o", ir)
    return ir


def build(compiler: Sequence[str], ir: Path, program: Path, objects: Sequence[Path]) -> Path:
    code = f"{program}.o"
    run(*compiler, f"-mtriple={TRIPLE}", *(f"-mcpu={name}" for name in MARCH),
        "-relocation-model=pic", "-filetype=obj", ir, "-o", code)
    run(*CLANG, "-fuse-ld=lld", "-static", code, *objects, "-lstdc++", "-lm", "-o", program)
    return program


def compare(ir: Path, work: Path, objects: Sequence[Path] = (), patience: int = 60) -> bool:
    """Raises a Failure unless Tessel's builds of `ir` print what llc's does.

    Returns False, with nothing compared, if llc's build runs for more than `patience` seconds.
    """
    reference = build(REFERENCE, ir, work / f"{ir.stem}.llc", objects)
    try:
        expected = emulate(reference, seconds=patience)
    except Timeout:
        return False
    if not expected:
        raise Failure(f"{reference} printed nothing")
    expect(ir, work, objects, reference, expected)
    return True


def expect(ir: Path, work: Path, objects: Sequence[Path], reference: Path,
           expected: list[str]) -> None:
    """Raises a Failure unless Tessel's builds of `ir` print the lines that `reference` did."""
    builds = [(ir, level) for level in LEVELS]
    if ir.stem.endswith(".O0"):
        # Clang marks its -O0 functions `optnone`, which keeps them from the optimising selector.
        stripped = work / f"{ir.stem}.optimizable.bc"
        run("opt", "-passes=forceattrs", "-force-remove-attribute=optnone", ir, "-o", stripped)
        builds.append((stripped, "-O2"))
    for source, level in builds:
        program = build([*TESSEL, level], source, work / f"{source.stem}.tessel{level}", objects)
        if lines := differences(expected, emulate(program)):
            raise Mismatch(reference, program, lines)
