"""Grows a module in one way at a time, to ten times a size that is already large, and compares the
time and the memory of Tessel's passes. Both should grow about tenfold, on a small stack."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

# More than this many times the cost, for ten times the input, is not linear. Caches explain less.
GOAL = 20
STACK_KIB = 512
RUNS = 3
# The triple, and the stock pass in whose place Tessel's selection runs.
TARGETS = {"aarch64": ("aarch64-linux-gnu", "aarch64-isel"),
           "x86_64": ("x86_64-linux-gnu", "x86-isel")}


def function(lines: Iterable[str], result: str = "%v0") -> str:
    return "\n".join(["define i64 @f(i64 %v0, ptr %p) {", "entry:", *lines,
                      f"ret i64 {result}", "}"])


def long_block(n: int) -> str:
    return function(f"%a{i} = getelementptr i8, ptr %p, i64 {8 * i}\n"
                    f"%l{i} = load i64, ptr %a{i}\n%s{i} = add i64 %l{i}, %v0\n"
                    f"store i64 %s{i}, ptr %a{i}" for i in range(n // 4))


def many_blocks(n: int) -> str:
    return function([*(f"%c{i} = icmp eq i64 %v0, {i}\nbr i1 %c{i}, label %t{i}, label %b{i}\n"
                       f"t{i}:\nstore i64 {i}, ptr %p\nbr label %b{i}\nb{i}:"
                       for i in range(n // 2))])


def switch_cases(n: int) -> str:
    """Half of the cases are dense and half are scattered."""
    cases = (f"i64 {i if i < n // 2 else i * i}, label %t{i % 16}" for i in range(n))
    arms = (f"t{i}:\nstore i64 {i}, ptr %p\nbr label %end" for i in range(16))
    return function(["switch i64 %v0, label %end [", *cases, "]", *arms, "end:"])


def phi_inputs(n: int) -> str:
    tests = (f"b{i}:\n%l{i} = load volatile i64, ptr %p\n%c{i} = icmp eq i64 %l{i}, 0\n"
             f"br i1 %c{i}, label %b{n}, label %b{i + 1}" for i in range(n - 1))
    inputs = ", ".join(f"[{i}, %b{i}]" for i in range(n))
    return function(["br label %b0", *tests, f"b{n - 1}:\nbr label %b{n}\nb{n}:",
                     f"%phi = phi i64 {inputs}"], "%phi")


def arguments(n: int) -> str:
    listed = ", ".join(f"{'double' if i % 3 == 0 else 'i64'} %a{i}" for i in range(n))
    return f"define void @f({listed}) {{\ncall void @f({listed})\nret void\n}}"


def stack_objects(n: int) -> str:
    return function([*(f"%s{i} = alloca [{1 + i % 5} x i{8 << i % 4}]" for i in range(n)),
                     *(f"store volatile i8 1, ptr %s{i}" for i in range(n))])


def deep_arithmetic(n: int) -> str:
    steps = ["add i64 {}, %v0", "shl i64 {}, 1", "xor i64 {}, %v0", "mul i64 {}, %v0",
             "and i64 {}, -3", "or i64 {}, 64"]
    return function((f"%v{i + 1} = {steps[i % 6].format(f'%v{i}')}" for i in range(n)), f"%v{n}")


def deep_condition(n: int) -> str:
    steps = (f"%t{i} = icmp ne i64 %v0, {i}\n%c{i + 1} = {'and' if i % 2 else 'or'} i1 %c{i}, %t{i}"
             for i in range(n // 2))
    return function(["%c0 = icmp eq ptr %p, null", *steps,
                     f"%r = select i1 %c{n // 2}, i64 %v0, i64 5"], "%r")


def deep_address(n: int) -> str:
    steps = (f"%p{i + 1} = getelementptr i32, ptr %p{i}, i64 {'%v0' if i % 4 == 0 else 1}"
             for i in range(n))
    return function(["%p0 = load ptr, ptr %p", *steps, f"%r = load i64, ptr %p{n}"], "%r")


def many_functions(n: int) -> str:
    return "\n".join(f"define i64 @f{i}(i64 %a) {{\n%r = call i64 @f{i // 2}(i64 %a)\n"
                     "ret i64 %r\n}" for i in range(n))


# Each with the smaller of its two sizes.
SHAPES: list[tuple[Callable[[int], str], int]] = [
    (long_block, 10_000), (many_blocks, 2_000), (switch_cases, 5_000), (phi_inputs, 1_000),
    (arguments, 6_000), (stack_objects, 2_000), (deep_arithmetic, 10_000), (deep_condition, 10_000),
    (deep_address, 10_000), (many_functions, 1_000)]


def compile_once(ir: Path, flags: list[str]) -> tuple[dict[str, float], int]:
    """The milliseconds of each pass, and the peak of memory in KiB."""
    report = ir.with_suffix(".txt")
    done = subprocess.run(["prlimit", f"--stack={STACK_KIB << 10}", "time", "-f%M", "tessel-llc",
                           "--fallback=error", "-disable-verify", "-filetype=null", "-time-passes",
                           f"-info-output-file={report}", *flags, ir],
                          stderr=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stderr)
    rows = (line.replace("(", " ").split("%)") for line in report.read_text().splitlines())
    times = {row[-1].strip(): 1000 * float(row[-2].split()[0]) for row in rows if len(row) > 2}
    report.unlink()
    return times, int(done.stderr)


def measure(ir: Path, target: str) -> dict[str, float]:
    triple, selector = TARGETS[target]

    def best(name: str, *flags: str) -> tuple[float, int]:
        runs = [compile_once(ir, [f"-mtriple={triple}", *flags]) for _ in range(RUNS)]
        return min(times.get(name, 0) for times, _ in runs), min(peak for _, peak in runs)

    # LLVM's own passes that come first are not all linear.
    optimising = ["-O2", "-disable-cgp", "-disable-lsr", "-stop-after=finalize-isel"]
    plain, peak = best("Tessel instruction selection", "-O0", "-stop-after=finalize-isel")
    return {"-O0, ms": plain,
            "-O2, ms": best("Tessel instruction selection", *optimising)[0],
            "frames, ms": best("Tessel frame lowering", "-O0", "-stop-after=prologepilog")[0],
            "memory, MiB": (peak - best("", "-O0", f"-stop-before={selector}")[1]) / 1024}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", choices=TARGETS, default="aarch64")
    parser.add_argument("--only", help="one shape")
    options = parser.parse_args()
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        ir = Path(folder, "scale.ll")
        for shape, size in SHAPES:
            if options.only not in (None, shape.__name__):
                continue
            figures = []
            for n in (size, 10 * size):
                ir.write_text(shape(n))
                figures.append(measure(ir, options.target))
            small, large = figures
            # LLVM prints tenths of a millisecond. Under five, or a mebibyte, a figure is noise.
            growth = {key: large[key] / max(small[key], 1 if "MiB" in key else 0.5)
                      for key in large}
            worst = max(worst, *growth.values())
            print(f"{shape.__name__:16}{10 * size:8}",
                  *(f"{key} {large[key]:6.1f} ({growth[key]:4.1f}x)" for key in large),
                  sep="   ", flush=True)
    print(f"goal: at most {GOAL}x: {'met' if worst <= GOAL else 'MISSED'} ({worst:.1f}x)")


if __name__ == "__main__":
    main()
