"""Compiles OpenCL programs for AMDGPU with an llc-like command, and runs them in the interpreter.

The programs are piglit's execution tests, or files of LLVM IR that describe their tests likewise.
"""

import argparse
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from piglit_cases import Program

TRIPLE = "amdgcn-amd-amdhsa"
LIBCLC = f"/usr/lib/clc/{TRIPLE}.bc"
PIGLIT = "usr/lib/x86_64-linux-gnu/piglit"
# Images are out of scope, and one program checks that piglit itself skips an impossible launch.
LEFT_OUT = re.compile(r"image-|sampler|should-skip")


class Failure(Exception):
    pass


def run(*command: str | Path, given: str = "") -> str:
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        lines = done.stderr.splitlines()
        cause = next((line for line in lines if re.search("error|Bad machine", line, re.I)), "")
        raise Failure(f"{Path(command[0]).name}: {cause or done.stderr[:300]}")
    return done.stdout


def find_programs(opencl: Path) -> list[Path]:
    folders = [opencl / PIGLIT / "tests/cl/program/execute", opencl / PIGLIT / "generated_tests/cl"]
    return sorted(path for folder in folders for path in folder.rglob("*")
                  if path.suffix in (".cl", ".program_test") and not LEFT_OUT.search(path.name))


def make_ir(program: Program, level: str, output: Path) -> Path:
    """One module serves every processor: it is optimised for gfx900, and then names none."""
    if program.source.suffix == ".ll":
        return program.source
    if not output.exists():
        text = run("clang", "-xcl", f"--target={TRIPLE}", "-mcpu=gfx900", "-nogpulib", "-w",
                   "-Wno-incompatible-pointer-types", f"-O{level}",
                   "-Xclang", "-mlink-builtin-bitcode", "-Xclang", LIBCLC,
                   *program.options, "-S", "-emit-llvm", "-o", "-", program.source)
        output.parent.mkdir(parents=True, exist_ok=True)
        partial = output.with_suffix(f".{os.getpid()}")
        partial.write_text(re.sub(r' "target-(cpu|features)"="[^"]*"', "", text))
        partial.rename(output)
    return output


def execute(program: Program, code_object: Path, processor: str) -> None:
    launches = json.dumps([test.launch() for test in program.tests])
    results = json.loads(run("tessel-wave", processor, code_object, given=launches))
    for test, buffers in zip(program.tests, results, strict=True):
        for output in test.outputs:
            if mismatch := output.find_mismatch(buffers[output.index], test.kernel):
                raise Failure(f"{test.settings.get('name')}: {mismatch}")


def check(path: Path, level: str, target: str, options: argparse.Namespace) -> str | None:
    """Returns what went wrong, if anything did."""
    processor, _, features = target.partition(":")
    stem = options.work / f"{path.stem}.{target}.O{level}"
    relocatable, linked = Path(f"{stem}.o"), Path(f"{stem}.so")
    try:
        program = Program.read(path)
        module = make_ir(program, level, (options.ir or options.work) / f"{path.stem}.O{level}.ll")
        if options.stop_after == "ir":
            return None
        if not (options.reuse and linked.exists()):
            run(*shlex.split(options.llc), f"-mtriple={TRIPLE}", f"-mcpu={processor}", f"-O{level}",
                f"-mattr={features}", "-filetype=obj", module, "-o", relocatable)
            run("ld.lld", "-shared", "--no-undefined", "--threads=1", relocatable, *options.link,
                "-o", linked)
        if options.stop_after != "link":
            execute(program, linked, processor)
    except Failure as failure:
        return f"FAIL {stem.name}: {failure}"
    return None


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--opencl", type=Path, help="add piglit's programs, unpacked here")
    parser.add_argument("--filter", default="", help="only programs whose names match this")
    parser.add_argument("--every", type=int, default=1, help="only every Nth program")
    parser.add_argument("--llc", default="tessel-llc --fallback=error -verify-machineinstrs")
    parser.add_argument("--targets", default="gfx900,gfx1100",
                        help="processors, each perhaps with a feature: gfx1100:+wavefrontsize64")
    parser.add_argument("--levels", default="0,2")
    parser.add_argument("--link", type=Path, action="append", default=[], help="a further object")
    parser.add_argument("--stop-after", choices=["ir", "link"])
    parser.add_argument("--work", type=Path, required=True, help="the folder for code objects")
    parser.add_argument("--ir", type=Path, help="the folder that caches IR, if not that one")
    parser.add_argument("--reuse", action="store_true", help="keep the code objects of a past run")
    parser.add_argument("--jobs", type=int, default=1)
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    options.work.mkdir(parents=True, exist_ok=True)
    paths = options.files + (find_programs(options.opencl) if options.opencl else [])
    paths = [path for path in paths if re.search(options.filter, path.stem)][::options.every]
    builds = list(itertools.product(options.targets.split(","), options.levels.split(","), paths))
    failures = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for failure in pool.map(lambda build: check(build[2], build[1], build[0], options), builds):
            if failure:
                failures += 1
                print(failure, flush=True)
    print(f"{len(builds) - failures} of {len(builds)} builds passed")
    return 0 if builds and not failures else 1


if __name__ == "__main__":
    sys.exit(main())
