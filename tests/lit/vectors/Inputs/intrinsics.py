"""Reads arm_neon.h, preprocessed with -dD, and prints C for driver.c that calls its intrinsics."""

import re
import sys
from collections.abc import Iterator

# The name, the result's type and the operands' types.
Signature = tuple[str, str, list[str]]

FEATURES = {"neon", "aes", "sha2", "sha3", "dotprod", "bf16"}
# Of the intrinsics on 16-bit floats, only those that move them.
UNSUPPORTED = re.compile(r"^(?!v(ld|st)[1-4]).*(float16|_f16|_bf16)|mfloat8|_mf8|^vluti|^vldap1"
                         r"|^vstl1|^vcadd|^vcmla|^vsm[34]|^vqrdml[as]h|^vsudot|^vusdot")
CHECKSUMS = [(f"__crc32{kind}{letter}", "uint32_t", ["uint32_t", f"uint{bits}_t"])
             for kind in ("", "c") for letter, bits in zip("bhwd", (8, 16, 32, 64))]
FUNCTION = re.compile(r'target\("([^"]*)"\)\)\) (\w+) (v\w+)\(([^)]*)\) \{')
MACRO = re.compile(r"^#define (v\w+)\(([^)]*)\) __extension__ (.*)", re.MULTILINE)


def functions(header: str) -> Iterator[Signature]:
    for features, result, name, parameters in FUNCTION.findall(header):
        if set(features.split(",")) <= FEATURES:
            yield name, result, [parameter.split()[0] for parameter in parameters.split(",")]


def macros(header: str) -> Iterator[Signature]:
    """A macro copies each value to a variable. Its other operands are pointers or immediates."""
    for name, parameters, body in MACRO.findall(header):
        result = re.search(r"(\w+) __ret\w*;", body)
        types: list[str] = []
        for parameter in parameters.split(","):
            copy = re.search(rf"(\w+) __s\w+ = {parameter.strip()};", body)
            is_pointer = not types and name.startswith(("vld", "vst"))
            types.append(copy[1] if copy else "pointer" if is_pointer else "immediate")
        yield name, result[1] if result else "void", types


def immediate(name: str, types: list[str]) -> str:
    """A lane, a shift or the like. Only a single lane has no number 1."""
    if "lane" in name or name.startswith("vext"):
        return "0" if re.search(r"x1[_x]|dot", " ".join([name, *types])) else "1"
    return "3"


def case(name: str, result: str, types: list[str]) -> str:
    lines, arguments = [], []
    for position, type_ in enumerate(types):
        if type_ == "immediate":
            arguments.append(immediate(name, types))
        elif type_ == "pointer":
            arguments.append("out" if result == "void" else "a")
        else:
            lines.append(f"{type_} x{position} = *({type_} *){'abc'[position % 3]};")
            arguments.append(f"x{position}")
    call = f"{name}({', '.join(arguments)});"
    lines.append(call if result == "void" else f"*({result} *)out = {call}")
    if result.startswith(("float32", "float64")):
        lines.append(f"settle{result[5:7]}(out, sizeof({result}));")
    return f"void test_{name}(void *out, void *a, void *b, void *c) {{ {' '.join(lines)} }}"


def main() -> None:
    header = sys.stdin.read()
    everything = sorted([*functions(header), *macros(header), *CHECKSUMS])
    chosen = [entry for entry in everything
              if not UNSUPPORTED.search(" ".join([entry[0], entry[1], *entry[2]]))]
    print("#include <arm_neon.h>")
    print("#include <arm_acle.h>")
    print("void settle32(void *, int), settle64(void *, int);")
    for entry in chosen:
        print(case(*entry))
    rows = "".join(f'"{name}", test_{name}, ' for name, _, _ in chosen)
    print(f"void *const cases[] = {{{rows}0, 0}};")


if __name__ == "__main__":
    main()
