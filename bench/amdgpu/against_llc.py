"""Sets Tessel beside llc for AMDGPU, on piglit's kernels and those of darktable that use no images.

`code` compares the instructions, registers and scratch of each kernel at -O2. `speed` times
selection and frame lowering with tessel-bench. IR and llc's objects are kept in the work folder.
"""

import argparse
import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from piglit_cases import Program
from run_kernels import LIBCLC, TRIPLE, find_programs, make_ir, run

METRICS = {"instructions": None, "SGPRs": "sgpr_count", "VGPRs": "vgpr_count",
           "scratch": "private_segment_fixed_size"}
KERNEL = re.compile(r"^define .*amdgpu_kernel void @(\w+).*kernel_arg_type (!\d+)", re.M)
# By module and function, then by metric.
Figures = dict[tuple[str, str], dict[str, int]]


def darktable_ir(source: Path, output: Path) -> Path | None:
    """Keeps the kernels that take no image, if there are any."""
    if not output.exists():
        text = run("clang", "-xcl", f"--target={TRIPLE}", "-mcpu=gfx900", "-nogpulib", "-w", "-O2",
                   "-Xclang", "-mlink-builtin-bitcode", "-Xclang", LIBCLC, "-cl-std=CL1.2",
                   f"-I{source.parent}", "-S", "-emit-llvm", "-o", "-", source)
        plain = [name for name, types in KERNEL.findall(text)
                 if not re.search(f"^{types} = .*image", text, re.M)]
        text = run("opt", "-passes=internalize,globaldce", "-S",
                   f"-internalize-public-api-list={','.join(plain)}", given=text) if plain else ""
        output.write_text(re.sub(r' "target-(cpu|features)"="[^"]*"', "", text))
    return output if output.stat().st_size else None


def find_corpora(options: argparse.Namespace, every: int) -> dict[str, list[Path]]:
    folder = options.work / "ir"
    folder.mkdir(parents=True, exist_ok=True)
    piglit = [make_ir(Program.read(path), "2", folder / f"{path.stem}.O2.ll")
              for path in find_programs(options.opencl)[::every]]
    sources = sorted((options.opencl / "usr/share/darktable/kernels").glob("*.cl"))
    darktable = [darktable_ir(path, folder / f"darktable-{path.stem}.O2.ll") for path in sources]
    return {"piglit": piglit, "darktable": [path for path in darktable if path]}


def compile_all(command: list[str], modules: list[Path], processor: str, folder: Path,
                reuse: bool) -> list[Path]:
    folder.mkdir(exist_ok=True)
    objects = [folder / f"{module.name.removesuffix('.O2.ll')}.{processor}.O2.o"
               for module in modules]
    for module, output in zip(modules, objects):
        if not (reuse and output.exists()):
            run(*command, f"-mcpu={processor}", "-O2", "-filetype=obj", module, "-o", output)
    return objects


def measure(objects: list[Path], processor: str) -> Figures:
    """Functions other than kernels have only instructions. Padding is not counted."""
    figures: Figures = defaultdict(dict)
    listing = run("llvm-objdump", "-d", f"--mcpu={processor}", *objects)
    for path, text in zip(objects, listing.split("file format")[1:], strict=True):
        for name, body in re.findall(r"^\w+ <(.*)>:\n((?:\t.*\n)*)", text, re.M):
            mnemonics = re.findall(r"^\t(\w+)", body, re.M)
            while mnemonics[-1] in ("s_nop", "s_code_end"):
                mnemonics.pop()
            figures[path.name, name]["instructions"] = len(mnemonics)
    notes = run("llvm-readelf", "--notes", *objects)
    for path, text in zip(objects, notes.split("amdhsa.kernels:")[1:], strict=True):
        for kernel in re.split(r"^  - ", text.split("amdhsa.target")[0], flags=re.M)[1:]:
            fields = dict(re.findall(r"^    \.(\w+): +(\S+)", kernel, re.M))
            figures[path.name, fields["name"]] |= {
                metric: int(fields[key]) for metric, key in METRICS.items() if key}
    return figures


def compare_code(options: argparse.Namespace) -> None:
    print("Tessel's figure over llc's at -O2, in geometric mean (goal: at most 1.10). For scratch,")
    print("over the kernels where either has any, with none counted as 4 bytes.\n")
    print(f"{'':22}{'functions':>10}" + "".join(f"{metric:>14}" for metric in METRICS))
    for corpus, modules in find_corpora(options, options.every).items():
        for processor in options.processors.split(","):
            ours, theirs = (
                measure(compile_all(command, modules, processor, options.work / command[0],
                                    reuse=command[0] == "llc"), processor)
                for command in (["tessel-llc", "--fallback=error"], ["llc"]))
            row = f"{corpus:12}{processor:10}{len(theirs):10}"
            for metric in METRICS:
                pairs = {key: (ours[key][metric], its[metric]) for key, its in theirs.items()
                         if its.get(metric) or ours[key].get(metric)}
                least = 4 if metric == "scratch" else 1
                ratios = {key: max(a, least) / max(b, least) for key, (a, b) in pairs.items()}
                row += f"{geometric_mean(ratios.values()):14.3f}" if ratios else f"{'none':>14}"
                for key in sorted(ratios, key=lambda key: -ratios[key])[:options.worst]:
                    print(f"  {metric} {pairs[key][0]}/{pairs[key][1]}", *key)
            print(row, flush=True)


def time_modules(modules: list[Path], options: argparse.Namespace) -> dict[str, dict[str, float]]:
    """By level, compiler and counter, the best nanoseconds per instruction of each module."""
    inputs = [options.work / f"{module.stem.replace('.', '-')}.bc" for module in modules]
    for module, output in zip(modules, inputs):
        run("opt", "-mcpu=gfx900", module, "-o", output)
    results = options.work / "speed.json"
    run("tessel-bench", "--benchmark_filter=^time/", f"--benchmark_out={results}",
        f"--benchmark_repetitions={options.repetitions}", *inputs)
    best: dict[str, dict[str, float]] = defaultdict(dict)
    for result in json.loads(results.read_text())["benchmarks"]:
        if result["run_type"] == "iteration":
            _, name, level, compiler, *_ = result["name"].split("/")
            # At -O0 too, LLVM has only SelectionDAG beside GlobalISel for this target.
            compiler = compiler.replace("FastISel", "SelectionDAG")
            for counter in ("selection", "frame"):
                known = best[f"{level} {compiler} {counter}"]
                known[name] = min(known.get(name, result[counter]), result[counter])
    return best


def compare_speed(options: argparse.Namespace) -> None:
    print("Nanoseconds per IR instruction for gfx900, in geometric mean over the modules. Goals:")
    print("selection 5 times as fast as the faster of LLVM's selectors, and frames 2 times.\n")
    heads = ["Tessel", "SelectionDAG", "GlobalISel", "speed-up",
             "Tessel frame", "LLVM frame", "speed-up"]
    print(f"{'':16}" + "".join(f"{head:>14}" for head in heads))
    for corpus, modules in find_corpora(options, 4 * options.every).items():
        mean = {key: geometric_mean(times.values())
                for key, times in time_modules(modules, options).items()}
        for level in ("O0", "O2"):
            selection = [mean[f"{level} {compiler} selection"] for compiler in heads[:3]]
            frame = [mean[f"{level} {compiler} frame"] for compiler in heads[:2]]
            row = f"{corpus:12}-{level} "
            for times in (selection, frame):
                row += "".join(f"{time:14.0f}" for time in times)
                row += f"{min(times[1:]) / times[0]:14.1f}"
            print(row, flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=["code", "speed"])
    parser.add_argument("--opencl", type=Path, required=True, help="where they are unpacked")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--every", type=int, default=7,
                        help="compare every Nth of piglit's programs, and time a quarter of those")
    parser.add_argument("--processors", default="gfx900,gfx1100", help="for comparing code")
    parser.add_argument("--worst", type=int, default=0, help="list the N worst by each metric")
    parser.add_argument("--repetitions", type=int, default=2, help="of each timing")
    options = parser.parse_args()
    if options.only != "speed":
        compare_code(options)
    if options.only is None:
        print()
    if options.only != "code":
        compare_speed(options)
    return 0


if __name__ == "__main__":
    sys.exit(main())
