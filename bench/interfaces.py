"""Usage: interfaces.py BUILD. Times whole processes beside the stock ones, on a one-line function
and on GoogleMock's largest test, which is not in the corpus."""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GOOGLE = Path("/usr/src/googletest")
Command = list[str | Path]
LARGE: Command = [GOOGLE / "googlemock/test/gmock-actions_test.cc", "-w",
                  *(f"-I{GOOGLE / part}" for part in ("googlemock", "googlemock/include",
                                                      "googletest/include"))]


def compare(label: str, stock: Command, own: Command, runs: int, work: Path) -> None:
    results = work / "results.json"
    subprocess.run(["hyperfine", "--shell=none", "--style=none", f"--runs={runs}",
                    f"--export-json={results}",
                    *(shlex.join(map(str, [*each, "-o", "/dev/null"])) for each in (stock, own))],
                   check=True)
    theirs, ours = (1000 * each["min"] for each in json.loads(results.read_text())["results"])
    print(f"{label:44}{theirs:10.1f}{ours:10.1f}{theirs / ours:8.2f}x", flush=True)


def time_compilers(build: Path, work: Path) -> None:
    (work / "tiny.c").write_text("int triple(int x) { return 3 * x; }")
    plugin = [f"-fpass-plugin={build}/src/tessel-plugin.so", "-mllvm=-tessel-fallback=error"]
    inputs: list[tuple[str, Command, int]] = [("tiny", [work / "tiny.c"], 30), ("large", LARGE, 2)]
    for target in ("aarch64", "x86_64"):
        for level in ("-O0", "-O2"):
            for size, source, runs in inputs:
                clang: Command = ["clang", f"--target={target}-linux-gnu", level, "-c"]
                ir = work / "module.bc"
                subprocess.run([*clang, "-emit-llvm", *source, "-o", ir], check=True)
                flags: Command = [level, "-filetype=obj", "-disable-verify", ir]
                compare(f"tessel-llc, {target} {level}, {size}", ["llc", "-global-isel=0", *flags],
                        ["tessel-llc", "--fallback=error", *flags], runs, work)
                # Only code generation differs, so the front end's work is not repeated.
                flags = [*clang, "-Xclang", "-disable-llvm-passes", ir]
                compare(f"plugin, {target} {level}, {size}", flags, [*flags, *plugin], runs, work)


def time_generator(work: Path) -> None:
    headers = subprocess.check_output(["llvm-config", "--includedir"], text=True).strip()
    flags: Command = [f"-I{headers}", f"-I{ROOT}/tests/lit/porting/Inputs", f"-I{ROOT}/td"]
    inputs = ROOT / "tests/lit/porting/Inputs"
    compare("generator, a small target's patterns",
            ["llvm-tblgen", *flags, "-gen-dag-isel", inputs / "Otter.td"],
            ["tessel-tblgen", *flags, "-print-patterns", inputs / "side.td"], 5, work)


def main(build: str) -> None:
    print(f"{'The best run, in ms':44}{'stock':>10}{'Tessel':>10}{'ratio':>9}")
    with tempfile.TemporaryDirectory() as work:
        time_compilers(Path(build).resolve(), Path(work))
        time_generator(Path(work))


if __name__ == "__main__":
    main(*sys.argv[1:])
