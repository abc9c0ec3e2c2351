"""Generates C functions with random signatures, for Tessel's code and GCC's to call each other.

One source is compiled by both. Each side calls the other's functions, directly and through a
forwarding function, and every argument and result is checked field by field.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from toolchain import GCC, LEVELS, c_to_ir, emulate, expect, run, trials_of

FUNCTIONS = 40
INTEGERS = ["_Bool", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned",
            "long", "void *", "__int128", "unsigned __int128"]
FLOATS = ["_Float16", "float", "double", "long double"]
# The types that reach a variadic function as they are.
UNPROMOTED = INTEGERS[5:] + FLOATS[2:]

PRELUDE = """\
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef TESSEL_SIDE
#define OURS(name) tessel_##name
#define THEIRS(name) gcc_##name
#else
#define OURS(name) gcc_##name
#define THEIRS(name) tessel_##name
#endif

extern int checks;
void wrong(const char *function, int line);
#define CHECK(condition) (++checks, (condition) ? (void)0 : wrong(__func__, __LINE__))
"""

MAIN = """\
#ifndef TESSEL_SIDE
int checks;
void wrong(const char *function, int line) {
  fprintf(stderr, "wrong value in %s, line %d\\n", function, line);
  exit(1);
}
void tessel_callAll(void);
int main(void) {
  gcc_callAll();
  tessel_callAll();
  printf("%d values were right\\n", checks);
}
#endif
"""


@dataclass(frozen=True)
class Type:
    name: str
    # Each scalar inside: the path to it, and its type.
    leaves: tuple[tuple[str, str], ...]


def scalar(name: str) -> Type:
    return Type(name, (("", name),))


@dataclass
class Variable:
    type: Type
    name: str
    literals: list[str]

    def fields(self) -> Iterator[tuple[str, str]]:
        return zip((path for path, _ in self.type.leaves), self.literals)

    def initializer(self) -> str:
        return "{" + ", ".join(f"{path} = {literal}" if path else literal
                               for path, literal in self.fields()) + "}"

    def checks(self) -> list[str]:
        return [f"  CHECK({self.name}{path} == {literal});" for path, literal in self.fields()]


@dataclass
class Signature:
    result: Type
    fixed: list[Type]
    variadic: list[Type]


class Generator:
    def __init__(self, seed: int):
        self.random = Random(seed)
        self.lines = [PRELUDE]

    def literal(self, name: str) -> str:
        bits = self.random.getrandbits
        if name == "_Bool":
            return str(bits(1))
        if name in FLOATS:
            digits = {"_Float16": 8, "float": 20, "double": 52, "long double": 112}[name]
            sign = self.random.choice("+-")
            return f"({name}){sign}0x1.{bits(digits):0{digits // 4}x}p{bits(3)}L"
        if "128" in name:
            return f"({name})((unsigned __int128){bits(64):#x}UL << 64 | {bits(64):#x}UL)"
        return f"({name}){bits(64):#x}UL"

    def struct(self, members: list[tuple[Type, int]], member_alignment: int = 0,
               attribute: str = "") -> Type:
        """Each member is a type and an array length, which is 0 for no array."""
        name = f"struct S{len(self.lines)}"
        declarations = []
        leaves: list[tuple[str, str]] = []
        for index, (member, length) in enumerate(members):
            aligned = f"_Alignas({member_alignment}) " if member_alignment and index == 0 else ""
            declarations.append(f"{aligned}{member.name} m{index}{f'[{length}]' * (length > 0)};")
            for subscript in [f"[{i}]" for i in range(length)] or [""]:
                leaves += [(f".m{index}{subscript}{path}", leaf) for path, leaf in member.leaves]
        self.lines.append(f"{name} {{ {' '.join(declarations)} }} {attribute};")
        return Type(name, tuple(leaves))

    def homogeneous(self) -> Type:
        """Five members are one too many for registers."""
        member = scalar(self.random.choice(FLOATS))
        count = self.random.randint(1, 5)
        return self.struct(self.random.choice([[(member, count)], [(member, 0)] * count]))

    def mixed(self) -> Type:
        choice = self.random.choice
        names = choice([INTEGERS[:5], INTEGERS + FLOATS])
        members = [(scalar(choice(names)), choice([0, 0, 0, 3, 7]))
                   for _ in range(self.random.randint(1, 3))]
        match self.random.randrange(8):
            case 0:
                return self.struct(members, member_alignment=choice([16, 32, 64]))
            case 1:
                aligned = f"__attribute__((aligned({choice([16, 32])})))"
                return self.struct(members, attribute=aligned)
            case 2:
                return self.struct(members + [(self.homogeneous(), 0)])
            case _:
                return self.struct(members)

    def any_type(self, scalars: list[str]) -> Type:
        match self.random.randrange(8):
            case 0:
                return self.homogeneous()
            case 1 | 2:
                return self.mixed()
            case _:
                return scalar(self.random.choice(scalars))

    def random_signature(self) -> Signature:
        choice = self.random.choice
        scalars = choice([INTEGERS, FLOATS, INTEGERS + FLOATS])
        fixed = [self.any_type(scalars) for _ in range(self.random.randint(1, choice([4, 12, 24])))]
        variadic = [self.any_type(UNPROMOTED) for _ in range(choice([0, 0, 0, 3, 20]))]
        if variadic:
            fixed.append(scalar(choice(UNPROMOTED)))
        return Signature(self.any_type(INTEGERS + FLOATS), fixed, variadic)

    def boundary_signatures(self) -> Iterator[Signature]:
        """Arguments that arrive just as the registers run out, and `sret` with stack arguments."""
        long, wide, double = scalar("long"), scalar("__int128"), scalar("double")
        pair, large = self.struct([(long, 2)]), self.struct([(long, 9)])
        triple = self.struct([(double, 3)])
        for before in range(1, 10):
            for last in (wide, pair):
                yield Signature(last, [long] * before + [last, long, last], [])
            yield Signature(long, [long] * before, [wide, long, pair])
            yield Signature(triple, [double] * before + [triple, double], [])
        yield Signature(large, [long] * 12 + [large, wide], [])
        yield Signature(large, [large], [long] * 10 + [large])

    def variable(self, name: str, type_: Type) -> Variable:
        return Variable(type_, name, [self.literal(leaf) for _, leaf in type_.leaves])

    def value(self, variable: Variable, function: str) -> str:
        """The variable's value, as a constant or read from memory."""
        if self.random.randrange(2):
            return f"({variable.type.name}){variable.initializer()}"
        name = f"OURS({function}_{variable.name})"
        self.lines.append(f"{variable.type.name} {name} = {variable.initializer()};")
        return name

    def define(self, name: str, signature: Signature) -> None:
        """Writes the callee, a function that forwards to the other side's, and their caller."""
        result = self.variable("result", signature.result)
        fixed = [self.variable(f"a{i}", type_) for i, type_ in enumerate(signature.fixed)]
        extra = [self.variable(f"v{i}", type_) for i, type_ in enumerate(signature.variadic)]
        returned = self.value(result, name)
        arguments = [self.value(variable, name) for variable in fixed + extra]

        def head(function: str, variables: list[Variable], dots: str = "") -> str:
            parameters = ", ".join(f"{each.type.name} {each.name}" for each in variables)
            return f"{result.type.name} {function}({parameters}{dots})"

        dots = ", ..." if extra else ""
        lines = [head(f"THEIRS({name})", fixed, dots) + ";",
                 head(f"OURS({name})", fixed, dots) + " {"]
        if extra:
            lines.append(f"  va_list list;\n  va_start(list, {fixed[-1].name});")
            lines += [f"  {v.type.name} {v.name} = va_arg(list, {v.type.name});" for v in extra]
            lines.append("  va_end(list);")
        lines += [line for variable in fixed + extra for line in variable.checks()]
        lines.append(f"  return {returned};\n}}")

        # Reversing the parameters makes the forwarder move every argument.
        backwards = (fixed + extra)[::-1]
        lines += [head(f"THEIRS({name}_forward)", backwards) + ";",
                  head(f"OURS({name}_forward)", backwards) + " {",
                  f"  return THEIRS({name})({', '.join(v.name for v in fixed + extra)});\n}}",
                  f"void OURS({name}_call)(void) {{",
                  f"  {result.type.name} result = THEIRS({name})({', '.join(arguments)});",
                  *result.checks(),
                  f"  result = THEIRS({name}_forward)({', '.join(arguments[::-1])});",
                  *result.checks(), "}"]
        self.lines += lines

    def program(self) -> str:
        signatures = list(self.boundary_signatures())
        signatures += [self.random_signature() for _ in range(FUNCTIONS)]
        for index, signature in enumerate(signatures):
            self.define(f"f{index}", signature)
        self.lines.append("void OURS(callAll)(void) {")
        self.lines += [f"  OURS(f{index}_call)();" for index in range(len(signatures))]
        return "\n".join([*self.lines, "}", MAIN])


def check(seeds: range, work: Path, _: argparse.Namespace) -> int:
    source = work / "signatures.c"
    source.write_text(Generator(seeds.start).program())
    gcc_side = work / "gcc.o"
    run(*GCC, "-O1", "-fno-inline", "-c", source, "-o", gcc_side)
    reference = work / "signatures.gcc"
    run(*GCC, "-DTESSEL_SIDE", "-static", source, gcc_side, "-o", reference)
    expected = emulate(reference)
    for level in LEVELS:
        ir = c_to_ir(source, level, "-DTESSEL_SIDE", "-fno-inline-functions")
        for trial in trials_of(ir, work, [gcc_side]):
            expect(trial, work, reference, expected)
    return 1
