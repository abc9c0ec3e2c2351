"""Writes random OpenCL kernels as piglit's programs, expecting what the same C gives on the host.

They mix uniform and divergent values of every width under nested branches and loops, with booleans
that cross the joins. Every operation is defined for all operands and rounds exactly.
"""

import argparse
import random
import subprocess
from pathlib import Path

LANES = 70
INTEGERS = ["uchar", "ushort", "uint", "ulong"]
SIGNED = {"uchar": "schar", "ushort": "short", "uint": "int", "ulong": "long"}
BITS = {"uchar": 8, "ushort": 16, "uint": 32, "ulong": 64}
EDGES = [0, 1, 2, 3, 7, 24, 31, 32, 64, 65, 0xff, 0x100, 0xffff, 0x7fffffff, 0x80000000,
         0xffffffff, 2**32, 2**63 - 1, 2**63, 2**64 - 17, 2**64 - 1]

# `{a}`, `{b}` and `{c}` are operands of the type `{U}`. `{S}` is its signed twin, of `{n}` bits.
OPERATIONS = [
    "{a} + {b}", "{a} - {b}", "1u * {a} * {b}", "{a} & {b}", "{a} | {b}", "{a} ^ {b}", "~{a}",
    "{a} + {b} + {c}", "{a} & ~{b}", "({a} & {c}) | (~{a} & {b})", "1u * {a} * {b} + {c}",
    "1u * {a} << ({b} & ({n} - 1))", "{a} >> ({b} & ({n} - 1))", "({S}){a} >> ({b} & ({n} - 1))",
    "{a} >> {k}", "(1u * {a} << {k}) | {b}", "({S}){a} >> {k}", "({a} >> {k}) & 0x3f",
    "{a} / ({b} | 1)", "{a} % ({b} | 2)", "{a} / (({b} >> {k}) | 1)", "{a} / {d}", "{a} % {d}",
    "({S}){a} / (({S}){b} & ~1 | 2)", "({S}){a} % (({S}){b} & ~1 | 2)", "({S}){a} / {d}",
    "__builtin_elementwise_min(({U}){a}, ({U}){b})",
    "__builtin_elementwise_max(({S}){a}, ({S}){b})",
    "__builtin_elementwise_add_sat(({U}){a}, ({U}){b})",
    "__builtin_elementwise_sub_sat(({U}){a}, ({U}){b})",
    "__builtin_elementwise_add_sat(({S}){a}, ({S}){b})",
    "__builtin_elementwise_sub_sat(({S}){a}, ({S}){b})",
    "__builtin_rotateleft{n}({a}, {b})", "__builtin_rotateright{n}({a}, {k})",
    "__builtin_bitreverse{n}({a})", "__builtin_bswap64({a})", "__builtin_popcountg(({U}){a})",
    "__builtin_clzg(({U}){a}, {n})", "__builtin_ctzg(({U}){a}, {n})",
    "__builtin_clzg(({U})({a} | 1))",
]
# `{x}`, `{y}` and `{z}` have the type `{F}`, and `{f}` is the C library's suffix for it.
FLOAT_OPERATIONS = [
    "{x} + {y}", "{x} - {y}", "-{x} * {y}", "{x} / {y}", "__builtin_fma{f}({x}, -{y}, {z})",
    "__builtin_sqrt{f}(__builtin_fabs{f}({x}))", "__builtin_fmin{f}({x}, {y})",
    "__builtin_floor{f}({x})", "__builtin_round{f}({x})", "__builtin_rint{f}({x})",
    "__builtin_copysign{f}({x}, {z})", "{x} < {y} ? {z} : -{x}", "(float){x}",
    "(_Float16){x}", "(_Float16)((_Float16){x} - (_Float16){y})",
    "(_Float16)((_Float16){x} * -(_Float16){y})", "(_Float16)((_Float16){x} / (_Float16){y})",
    "(_Float16){x} >= (_Float16){y} ? (_Float16){z} : (_Float16){x}",
]

PRELUDE = """
#ifdef __OPENCL_C_VERSION__
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#else
#include <stdbool.h>
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;
#endif
#pragma clang fp contract(off)
typedef signed char schar;
// NaNs have no fixed bits, and a minimum may give either zero.
static ulong bits(double x) { return x != x ? 1 : (union { double x; ulong n; }){x + 0}.n; }
static float tame_float(uint n) { return (union { uint n; float x; }){n & ~0x800000u}.x; }
static double tame_double(ulong n) { return (union { ulong n; double x; }){n & ~(1ul << 52)}.x; }
__attribute__((noinline)) static ulong mix(uchar a, ulong b, short c, bool d) {
  return d ? a * b + c : b >> 3;
}
"""
ENTRIES = """
#ifdef __OPENCL_C_VERSION__
kernel void random{seed}(global ulong *out, ulong seed) {{
  out[get_global_id(0)] = compute{seed}(get_global_id(0), seed);
}}
#else
__attribute__((constructor)) static void print{seed}(void) {{
  __builtin_printf("[test]\\nname: {seed}\\nkernel_name: random{seed}\\n"
                   "global_size: {lanes} 0 0\\n"
                   "arg_in: 1 ulong {argument}\\narg_out: 0 buffer ulong[{lanes}]");
  for (uint lane = 0; lane < {lanes}; ++lane)
    __builtin_printf(" %lu", compute{seed}(lane, {argument}ul));
  __builtin_printf("\\n");
}}
#endif
"""


class Generator:
    """The variables `u0`... start uniform, and most of what is written to them is too."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.loops = 0

    def variable(self, uniform: bool) -> str:
        return f"{'u' if uniform else self.random.choice('uvv')}{self.random.randrange(3)}"

    def integer(self, depth: int, uniform: bool) -> str:
        pick = self.random
        if depth == 0:
            return f"{pick.choice(EDGES)}ul" if pick.random() < 0.15 else self.variable(uniform)
        kind = pick.choice(INTEGERS + ["uint", "ulong"])
        chance = pick.random()
        if chance < 0.12:
            return (f"({self.condition(depth - 1, uniform)} ? {self.integer(depth - 1, uniform)}"
                    f" : {self.integer(0, uniform)})")
        if chance < 0.2:
            return f"bits({self.floating(pick.choice(['float', 'double']), depth, uniform)})"
        if chance < 0.24:
            number = self.floating(pick.choice(["float", "double"]), 0, uniform)
            return f"(__builtin_fabs({number}) < 0x1p62 ? (ulong)(long){number} : 5)"
        operands = {name: f"(({kind}){self.integer(pick.randrange(depth), uniform)})"
                    for name in "abc"}
        text = pick.choice(OPERATIONS).format(
            **operands, U=kind, S=SIGNED[kind], n=BITS[kind], k=pick.randrange(1, BITS[kind]),
            d=pick.choice([3, 7, 8, 10, 100]))
        return f"(ulong)({pick.choice([kind, SIGNED[kind]])})({text})"

    def floating(self, kind: str, depth: int, uniform: bool) -> str:
        pick = self.random
        if depth == 0:
            source = pick.choice(["(int)", "(uint)", "(long)", "(uchar)", "", f"tame_{kind}"])
            return f"(({kind}){source}({self.integer(0, uniform)}))"
        operands = {name: self.floating(kind, 0 if name == "z" else depth - 1, uniform)
                    for name in "xyz"}
        text = pick.choice(FLOAT_OPERATIONS).format(**operands, F=kind, f="f" * (kind == "float"))
        return f"(({kind})({text}))"

    def condition(self, depth: int, uniform: bool) -> str:
        pick = self.random
        chance = pick.random()
        if depth and chance < 0.3:
            sides = [self.condition(depth - 1, uniform) for _ in range(2)]
            return f"({sides[0]} {pick.choice(['&&', '||', '!=', '& !'])} {sides[1]})"
        if chance < 0.5 and not uniform:
            return f"b{pick.randrange(3)}"
        if chance < 0.65:
            return f"(({self.variable(uniform)} >> {pick.randrange(64)} & 1) != 0)"
        relation = pick.choice(["<", "<=", ">", ">=", "==", "!="])
        kind = pick.choice([*INTEGERS, *SIGNED.values(), "float", "double"])
        left, right = self.integer(depth, uniform), self.integer(0, uniform)
        return f"(({kind}){left} {relation} ({kind}){right})"

    def statement(self, depth: int, in_loop: bool) -> str:
        pick = self.random
        uniform = pick.random() < 0.35
        chance = pick.random()
        test = self.condition(1, uniform)
        if depth and chance < 0.2:
            otherwise = f" else {self.block(depth - 1, in_loop)}" if pick.random() < 0.6 else ""
            return f"if ({test}) {self.block(depth - 1, in_loop)}{otherwise}"
        if depth and chance < 0.33:
            self.loops += 1
            i = f"i{self.loops}"
            return (f"for (uint {i} = 0, n = {self.variable(uniform)} >> 7 & 3; {i} <= n; ++{i}) "
                    f"{{ u2 += {i}; {self.block(depth - 1, True)} }}")
        if in_loop and chance < 0.43:
            return f"if ({test}) {pick.choice(['break', 'break', 'continue', 'return sum'])};"
        if chance < 0.58:
            return f"b{pick.randrange(3)} = {test};"
        if chance < 0.62:
            written, read = self.variable(uniform), self.variable(uniform)
            return f"cells[{written} % 40] = v0; v1 += cells[{read} % 40];"
        if chance < 0.65:
            return f"v2 ^= mix(v0, u1, v1, {test});"
        target = f"{'u' if uniform else 'v'}{pick.randrange(3)}"
        return f"{target} += {self.integer(2, uniform)}; sum = (sum ^ {target}) * 0x100000001b3ul;"

    def block(self, depth: int, in_loop: bool, length: int = 0) -> str:
        count = length or self.random.randint(1, 4)
        return "{\n" + "\n".join(self.statement(depth, in_loop) for _ in range(count)) + "\n}"

    def kernel(self, length: int) -> str:
        return f"""
static ulong compute{self.seed}(uint lane, ulong seed) {{
ulong u0 = seed, u1 = seed * seed >> 20, u2 = ~seed * 977, sum = 0;
ulong v0 = (lane + seed) * 0x9e3779b97f4a7c15ul, v1 = v0 * v0 >> lane % 64, v2 = lane;
bool b0 = lane % 3, b1 = v0 >> 63, b2 = false;
ushort cells[40] = {{0}};
{self.block(3, False, length)}
return sum + u0 + 3 * u1 + 5 * u2 + 7 * v0 + 9 * v1 + 11 * v2 + b0 + 2 * b1 + 4 * b2;
}}
""" + ENTRIES.format(seed=self.seed, lanes=LANES, argument=self.random.getrandbits(64))


def write_program(seeds: range, length: int, folder: Path) -> None:
    """The same text, built for the host, prints the descriptions of the tests."""
    text = PRELUDE + "".join(Generator(seed).kernel(length) for seed in seeds)
    host = folder / "host"
    subprocess.run(["clang", "-w", "-xc", "-", "-lm", "-o", host], input=text + "int main() {}",
                   text=True, check=True)
    tests = subprocess.run([host], capture_output=True, text=True, check=True).stdout
    (folder / f"random-{seeds.start}.cl").write_text(
        f"/*!\n[config]\nbuild_options: -cl-fp32-correctly-rounded-divide-sqrt\n{tests}!*/{text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="that of the first kernel")
    parser.add_argument("--length", type=int, default=14, help="statements at a kernel's top level")
    parser.add_argument("--batch", type=int, default=20, help="kernels in a file")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    seeds = range(options.seed, options.seed + options.count)
    for start in range(0, len(seeds), options.batch):
        write_program(seeds[start:start + options.batch], options.length, options.folder)


if __name__ == "__main__":
    main()
