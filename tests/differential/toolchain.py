"""Builds IR with Tessel and with llc, runs both, and compares what they print.

TESSEL_TARGET is aarch64, the default, or x86_64. TESSEL_MARCH may name an x86-64 processor.
"""

import os
import shlex
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product, zip_longest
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

    def __init__(self, message: str):
        super().__init__(message)
        self.notes: list[str] = []
        # Set if it is Tessel that failed.
        self.trial: Trial | None = None


class NoReference(Failure):
    """llc cannot build a program that runs."""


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
    ir = source.with_suffix(f".{level[1:]}.bc")
    run(*CLANG, level, *flags, "-c", "-emit-llvm", source, "-o", ir)
    return ir


def compile_ir(compiler: Sequence[str], ir: Path, code: Path) -> Path:
    run(*compiler, f"-mtriple={TRIPLE}", *(f"-mcpu={name}" for name in MARCH),
        "-relocation-model=pic", "-filetype=obj", ir, "-o", code)
    return code


def build(compiler: Sequence[str], ir: Path, program: Path, objects: Sequence[Path] = ()) -> Path:
    code = compile_ir(compiler, ir, Path(f"{program}.o"))
    run(*CLANG, "-fuse-ld=lld", "-static", code, *objects, "-lstdc++", "-lm", "-latomic",
        "-o", program)
    return program


@dataclass(frozen=True)
class Trial:
    """One of Tessel's builds of some IR, and how to run it."""

    ir: Path
    level: str
    objects: Sequence[Path] = ()
    arguments: Sequence[str] = ()
    runs: bool = True

    def program(self, work: Path) -> Path:
        return work / f"{self.ir.stem}.tessel{self.level}"

    def output(self, work: Path, seconds: int = 60) -> list[str]:
        try:
            if not self.runs:
                compile_ir([*TESSEL, self.level], self.ir, self.program(work))
                return []
            program = build([*TESSEL, self.level], self.ir, self.program(work), self.objects)
            return emulate(program, *self.arguments, seconds=seconds)
        except Failure as failure:
            failure.trial = self
            raise


def expect(trial: Trial, work: Path, reference: Path, expected: list[str]) -> None:
    """Raises a Failure unless the trial prints the lines that `reference` did."""
    if lines := differences(expected, trial.output(work)):
        mismatch = Mismatch(reference, trial.program(work), lines)
        mismatch.trial = trial
        raise mismatch


def trials_of(ir: Path, work: Path, objects: Sequence[Path]) -> list[Trial]:
    trials = [Trial(ir, level, objects) for level in LEVELS]
    if ir.stem.endswith(".O0"):
        # Clang marks its -O0 functions `optnone`, which keeps them from the optimising selector.
        stripped = work / f"{ir.stem}.optimizable.bc"
        run("opt", "-passes=forceattrs", "-force-remove-attribute=optnone", ir, "-o", stripped)
        trials.append(Trial(stripped, "-O2", objects))
    return trials


def second_opinions(sources: Sequence[Path], work: Path, objects: Sequence[Path]) -> set[str]:
    """What llc's -O2 builds print, with their vectors and without."""
    lines: set[str] = set()
    for source, passes in product(sources, ["verify", "scalarizer<load-store>"]):
        with suppress(Failure):
            run("opt", f"-passes={passes}", f"-mtriple={TRIPLE}", source, "-o", work / "appeal.bc")
            program = build(["llc", "-O2"], work / "appeal.bc", work / "appeal", objects)
            lines.update(emulate(program))
    return lines


def compare(ir: Path, work: Path, objects: Sequence[Path] = (),
            appeals: Sequence[Path] = ()) -> None:
    """Raises a Failure unless Tessel's builds of `ir` print what llc's does.

    LLVM has faults of its own, so a line is also right if another of llc's builds prints it, of
    one of the `appeals`. Those are the same program.
    """
    try:
        reference = build(REFERENCE, ir, work / f"{ir.stem}.llc", objects)
        expected = emulate(reference)
    except Failure as failure:
        raise NoReference(str(failure)) from None
    if not expected:
        raise Failure(f"{reference} printed nothing")
    for trial in trials_of(ir, work, objects):
        try:
            expect(trial, work, reference, expected)
        except Mismatch as mismatch:
            upheld = second_opinions(appeals, work, objects)
            if any(actual not in upheld for _, actual in mismatch.lines):
                raise
            print(f"LLVM's builds differ, and one is as Tessel's: {mismatch.lines}", flush=True)
