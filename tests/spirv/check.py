"""Compiles Debian's OpenCL programs with Tessel, validates them, and runs piglit's on PoCL."""

import argparse
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from corpora import CORPORA, LEVELS, Program, piglit_root, piglit_settings, setting

# The validator's OpenCL environments forbid 64-bit atomics, which an extension allows.
ENVIRONMENTS = {"spirv64": "spv1.4", "spirv32v1.0": "spv1.0"}
FAILURE = "FAILED"


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def piglit_result(build: Path, test: Path, module: Path | None) -> str:
    """Runs the test on the module, or on its own source."""
    root = piglit_root(build / "opencl")
    settings = [f"LD_LIBRARY_PATH={root}/lib"]
    if module:
        preload = (build / "tests/spirv/libsubstitute-module.so").resolve()
        settings += [f"LD_PRELOAD={preload}", f"SPIRV_MODULE={module}"]
    output = run("env", *settings, root / "bin/cl-program-tester", test).stdout
    found = re.search(r'PIGLIT: {"result": "(\w+)"', output)
    if not found:
        return "crash"
    # A library that cannot be preloaded is only a warning.
    return "not built" if module and "Built from SPIR-V" not in output else found[1]


def check(options: argparse.Namespace, corpus: str, program: Program, level: str) -> str:
    """Says what became of the program."""
    architecture = options.triple[:len("spirv64")]
    try:
        ir = program.compile(options.work / "ir" / architecture / corpus, level, architecture)
    except subprocess.CalledProcessError:
        if program.test and setting(piglit_settings(program.test), "device_regex"):
            return "not runnable: it is for one vendor's devices"
        return f"{FAILURE}: clang rejects it"
    if options.only_ir:
        return "compiled to IR"

    module = options.work / options.triple / corpus / f"{program.name}.{level}.spv"
    module.parent.mkdir(parents=True, exist_ok=True)
    for step in (["tessel-llc", f"-mtriple={options.triple}", "-filetype=obj", ir, "-o", module],
                 ["spirv-val", "--target-env", ENVIRONMENTS[options.triple], module]):
        if (done := run(*step)).returncode != 0:
            return f"{FAILURE}: {done.stderr.strip() or step[0]}"
    if not options.run or not program.test:
        return "valid"

    if (result := piglit_result(options.build, program.test, module)) == "pass":
        return "passed"
    if (from_source := piglit_result(options.build, program.test, None)) != "pass":
        return f"not runnable: '{from_source}' on PoCL from its source"
    return f"{FAILURE}: '{result}' on PoCL"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", choices=CORPORA)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--triple", choices=ENVIRONMENTS, default="spirv64")
    parser.add_argument("--level", choices=LEVELS, help="by default, both")
    parser.add_argument("--match", default="", help="a regular expression for programs' names")
    parser.add_argument("--run", action="store_true", help="also run piglit's programs")
    parser.add_argument("--only-ir", action="store_true", help="stop after clang")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    cases = [(corpus, program, level) for corpus in options.corpora
             for program in CORPORA[corpus](options.build / "opencl")
             if re.search(options.match, program.name)
             for level in LEVELS if options.level in (None, level)]
    tally: Counter[str] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for (corpus, program, level), outcome in zip(
                cases, pool.map(lambda case: check(options, *case), cases)):
            kind, _, reason = outcome.partition(":")
            tally[f"{corpus} -{level}: {kind}"] += 1
            if reason:
                print(f"{program.name} -{level}: {outcome}", flush=True)
    for line, count in sorted(tally.items()):
        print(f"{line}: {count}")
    return 1 if not cases or any(FAILURE in line for line in tally) else 0


if __name__ == "__main__":
    sys.exit(main())
