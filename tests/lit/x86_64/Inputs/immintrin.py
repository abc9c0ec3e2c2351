"""Reads immintrin.h, preprocessed with -dD, and prints C for driver.c that calls its intrinsics."""

import re
import sys
from collections.abc import Iterator

# The name, the result's type and the operands' types.
Signature = tuple[str, str, list[str]]

# The headers, each with the macro that says whether its instructions are enabled.
HEADERS = {"xmm": "SSE", "emm": "SSE2", "pmm": "SSE3", "tmm": "SSSE3", "smm": "SSE4_2",
           "__wmm": "AES", "avx": "AVX", "avx2": "AVX2", "fma": "FMA", "f16c": "F16C",
           "bmi": "BMI", "bmi2": "BMI2"}
# What falls back, reads or writes the processor's state, or gives undefined lanes.
LEFT_OUT = re.compile(r"gather|_cmp[ie]str|maskmoveu|_m_|_MM_|monitor|mwait|csr|prefetch|clflush"
                      r"|undefined|cast\w+128_|2_m128|_mulx|mm_malloc|mm_free")
FUNCTION = re.compile(r"__attribute__\(\(__always_inline__[^{;]*?\)\)\s*(_\w+)\(([^)]*)\)\s*\{")
RESULT = re.compile(r"static\s+__inline(?:__)?\s+([\w ]+?)\s*$")
MACRO = re.compile(r"^#define (_mm\w+)\(([^)]*)\) \(\(([\w ]+)\)(.*)", re.MULTILINE)


def enabled_text(header: str) -> str:
    pieces = re.split(r'^# \d+ "([^"]*)".*$', header, flags=re.MULTILINE)
    wanted = [f"/{name}intrin" for name, macro in HEADERS.items()
              if f"#define __{macro}__ 1" in header]
    return "\n".join(text for path, text in zip(pieces[1::2], pieces[2::2])
                     if any(name in path for name in wanted))


def functions(text: str) -> Iterator[Signature]:
    for found in FUNCTION.finditer(text):
        if result := RESULT.search(text[max(found.start() - 60, 0):found.start()]):
            types = [re.sub(r"\w+$", "", each.strip()).strip() for each in found[2].split(",")]
            yield found[1], result[1], [type_ for type_ in types if type_]


def macros(text: str) -> Iterator[Signature]:
    """A macro casts each vector to its type. Its other operands can all be immediates."""
    for name, parameters, result, body in MACRO.findall(text):
        casts = (re.search(rf"\((__m\w+)\) ?\({each.strip()}\)", body)
                 for each in parameters.split(","))
        types = [cast[1] if cast else "immediate" for cast in casts]
        if types[0] != "immediate":
            yield name, result, types


def case(name: str, result: str, types: list[str]) -> str:
    lines, arguments = [], []
    for position, type_ in enumerate(types):
        if type_ == "immediate":
            arguments.append("1" if re.search("extract|insert|blend_pd", name) else "3")
        elif "*" in type_:
            arguments.append("out" if result == "void" else "a")
        else:
            # A small integer is likelier to be a shift that leaves something.
            mask = " & 63" if type_ == "int" and re.search("_s[lr][la]i", name) else ""
            source = f"(({type_} *){'abc'[position % 3]})[{position // 3}]"
            lines.append(f"{type_} x{position} = {source}{mask};")
            arguments.append(f"x{position}")
    call = f"{name}({', '.join(arguments)});"
    lines.append(call if result == "void" else f"*({result} *)out = {call}")
    if width := {"float": 32, "__m128": 32, "__m256": 32, "double": 64, "__m128d": 64,
                 "__m256d": 64}.get(result):
        lines.append(f"settle{width}(out, sizeof({result}));")
    return f"void test{name}(void *out, void *a, void *b, void *c) {{ {' '.join(lines)} }}"


def main() -> None:
    text = enabled_text(sys.stdin.read())
    chosen = [entry for entry in sorted([*functions(text), *macros(text)])
              if not LEFT_OUT.search(entry[0]) and "__m64" not in " ".join([entry[1], *entry[2]])]
    print("#include <immintrin.h>")
    print("void settle32(void *, int), settle64(void *, int);")
    for entry in chosen:
        print(case(*entry))
    rows = "".join(f'"{name}", test{name}, ' for name, _, _ in chosen)
    print(f"void *const cases[] = {{{rows}0, 0}};")


if __name__ == "__main__":
    main()
