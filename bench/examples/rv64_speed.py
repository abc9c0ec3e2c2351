"""Times the RV64IM example's selection pass beside that of LLVM's RISC-V back end, in llc."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).resolve().parents[2]
SEEDS = range(1, 7)
RUNS = 5
CLANG = ["clang", "--target=riscv64-linux-gnu", "-march=rv64imafd", "-mabi=lp64d", "-w",
         "-I/usr/include/csmith", "-fno-vectorize", "-fno-slp-vectorize", "-c", "-emit-llvm"]


def microseconds(ir: Path, flags: list[str], name: str) -> int:
    """The sum, over the functions, of the best time that the pass `name` took on each."""
    trace = ir.with_suffix(".json")
    runs: list[list[int]] = []
    for _ in range(RUNS):
        subprocess.run(["llc", *flags, "-stop-after=finalize-isel", "-filetype=null", "-time-trace",
                        "-time-trace-granularity=0", f"-time-trace-file={trace}", ir], check=True)
        events = json.loads(trace.read_text())["traceEvents"]
        runs.append([event["dur"] for event in events
                     if event.get("args", {}).get("detail") == name])
    return sum(min(times) for times in zip(*runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", required=True, help="the example's library")
    plugin = parser.parse_args().plugin

    with tempfile.TemporaryDirectory() as folder:
        sources = [ROOT / "tests/corpus/xxhash.c"]
        for seed in SEEDS:
            sources.append(Path(folder, f"csmith-{seed}.c"))
            subprocess.run(["csmith", "--no-float", "--seed", str(seed), "-o", sources[-1]],
                           cwd=folder, check=True)

        print(f"{'':16}{'LLVM, us':>10}{'Tessel, us':>12}{'ratio':>8}")
        for level in ["-O0", "-O2"]:
            ratios = []
            for source in sources:
                ir = Path(folder, "module.bc")
                subprocess.run([*CLANG, level, source, "-o", ir], check=True)
                stock = microseconds(ir, [level, "-mattr=+m,+a,+f,+d"],
                                     "RISC-V DAG->DAG Pattern Instruction Selection")
                own = microseconds(ir, [level, "-load", plugin, "-march=rv64im"],
                                   "Tessel instruction selection")
                ratios.append(stock / own)
                print(f"{source.stem:12}{level:4}{stock:10}{own:12}{ratios[-1]:8.1f}", flush=True)
            print(f"{'mean':12}{level:4}{geometric_mean(ratios):30.1f}")


if __name__ == "__main__":
    main()
