"""Shrinks the IR of a failed trial with llvm-reduce, which runs this file as its test."""

import dataclasses
import os
import pickle
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import toolchain
from toolchain import REFERENCE, Failure, Trial, build, compile_ir, emulate

SECONDS_PER_RUN = 5


def symptom(trial: Trial, work: Path) -> str:
    """What is wrong with Tessel's build, in words that hold as the IR shrinks. Empty if nothing is,
    or if the IR has come to have undefined behaviour, as far as two of llc's builds can tell."""
    try:
        compile_ir([*toolchain.TESSEL, trial.level], trial.ir, work / "tessel.o")
    except Failure as failure:
        cause = re.search(r"Bad machine code.*|(?<=': ).*", str(failure))
        return re.sub(r"\d+", "N", cause[0]) if cause else "a crash"
    if not trial.runs:
        return ""
    try:
        builds = (build(llc, trial.ir, work / "llc", trial.objects)
                  for llc in (REFERENCE, ["llc", "-O2"]))
        first, second = (emulate(llc, *trial.arguments, seconds=SECONDS_PER_RUN) for llc in builds)
    except Failure:
        return ""
    try:
        is_right = trial.output(work, SECONDS_PER_RUN) == first
    except Failure:
        is_right = False
    return "a wrong result" if first == second and not is_right else ""


def reduce(trial: Trial, work: Path, seconds: int) -> str:
    """Says what came of it."""
    found = symptom(trial, work)
    if not found:
        return "Not reduced: llc's own builds differ, or agree with Tessel's."
    saved, reduced = work / "trial.pickle", work / "reduced.ll"
    saved.write_bytes(pickle.dumps((trial, toolchain.TESSEL, found)))
    text = toolchain.run("opt", "-S", trial.ir)
    reduced.write_text(text)
    subprocess.run(["timeout", str(seconds), "llvm-reduce", "--in-place", "--test", sys.executable,
                    "--test-arg=-B", f"--test-arg={__file__}", f"--test-arg={saved}", reduced],
                   capture_output=True, check=False)
    lines = (len(each.splitlines()) for each in (text, reduced.read_text()))
    return "Reduced from {} to {} lines, ".format(*lines) + f"with {found}: {reduced}"


def main(saved: str, candidate: str) -> None:
    trial, toolchain.TESSEL[:], wanted = pickle.loads(Path(saved).read_bytes())
    with tempfile.TemporaryDirectory(dir=os.path.dirname(saved)) as work:
        sys.exit(symptom(dataclasses.replace(trial, ir=Path(candidate)), Path(work)) != wanted)


if __name__ == "__main__":
    main(*sys.argv[1:])
