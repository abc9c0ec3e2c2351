"""Runs every scalar operation at every width, then random trees of them, on edge and random values.

Each case is a function of its own. operations_driver.c calls it on all pairs of values from its
inputs' pools and prints a hash, so a wrong result names a few lines of IR.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import catalogue
from case import INPUTS, Case, Operation, Tree
from scalars import FLOATS, I8, INTEGERS, NATIVE, Type, edges, integer, random_pattern
from toolchain import CLANG, TRIPLE, Mismatch, compare, differences, emulate, run

POOL_SIZE = 24
TREES = 1000


def single_operations(random: Random) -> Iterator[Case]:
    """Each operation on variables, and where it has two operands, once more with a constant."""
    integers = dict.fromkeys([*INTEGERS, integer(random.randint(3, 63)),
                              integer(random.randint(66, 255))])
    for type_ in [*integers, *FLOATS]:
        for name, operation in catalogue.operations_on(type_).items():
            case = Case(f"{name}.{type_}", random)
            case.output(operation(case, type_))
            yield case
            if case.operands > 1:
                position = random.choice([1, random.randrange(case.operands)])
                case = Case(f"{name}.{type_}.constant", random, position)
                case.output(operation(case, type_))
                yield case


def chooser(random: Random) -> Callable[[Type], Operation]:
    def choose(type_: Type) -> Operation:
        common = catalogue.COMMON_FLOAT if type_.is_float else catalogue.COMMON_INTEGER
        offered = common if random.randrange(4) else catalogue.operations_on(type_)
        return random.choice(list(offered.values()))

    return choose


def trees(random: Random) -> Iterator[Case]:
    choose = chooser(random)
    for index in range(TREES):
        case = Tree(f"tree.{index}", random, choose)
        type_ = random.choice(random.choice([NATIVE, NATIVE, NATIVE[2:], INTEGERS, FLOATS]))
        case.output(choose(type_)(case, type_))
        yield case


def pool(type_: Type, random: Random, size: int) -> str:
    patterns = edges(type_)
    patterns += [random_pattern(type_, random) for _ in range(POOL_SIZE - len(patterns))]
    patterns = patterns if size == POOL_SIZE else random.sample(patterns, size)
    padded = (pattern % (1 << type_.bits) | random.getrandbits(256 - type_.bits) << type_.bits
              for pattern in patterns)
    entries = ", ".join(f"i256 {pattern}" for pattern in padded)
    return f"@pool.{type_} = constant [{size} x i256] [{entries}], align 32"


def module(cases: Sequence[Case], seed: int, pool_size: int) -> str:
    """The functions, and the table that the driver reads."""
    types = {I8, *(type_ for case in cases for type_ in case.input_types.values())}
    row = f"[{2 + INPUTS} x ptr]"
    lines = [pool(type_, Random(f"{seed}.{type_}"), pool_size) for type_ in sorted(types, key=str)]
    rows = []
    for case in cases:
        lines += [f'@name.{case.name} = constant [{len(case.name) + 1} x i8] c"{case.name}\\00"',
                  case.text()]
        pools = (f"ptr @pool.{case.input_types.get(index, I8)}" for index in range(INPUTS))
        rows.append(f"{row} [ptr @name.{case.name}, ptr @{case.name}, {', '.join(pools)}]")
    lines += sorted({helper for case in cases for helper in case.helpers})
    lines += [f"@cases = constant [{len(rows)} x {row}] [", ",\n".join(rows), "]",
              f"@caseCount = constant i32 {len(rows)}\n"]
    return "\n".join(lines)


def explain(mismatch: Mismatch, case: Case) -> str:
    """Shows operands that the case fails on."""
    runs = (emulate(program, case.name) for program in (mismatch.reference, mismatch.program))
    expected, actual = differences(*runs)[0]
    return f"llc:    {expected}\nTessel: {actual}"


def compare_cases(cases: Sequence[Case], seed: int, work: Path, pool_size: int = POOL_SIZE,
                  prelude: str = "", passes: str = "verify") -> None:
    """If some are wrong, it is the shortest of them that fails, alone."""
    driver = work / "driver.o"
    run(*CLANG, "-O2", f"-DPOOL_SIZE={pool_size}", "-c",
        Path(__file__).with_name("operations_driver.c"), "-o", driver)

    def attempt(chosen: Sequence[Case], name: str) -> None:
        written, ir = work / f"{name}.written.ll", work / f"{name}.bc"
        written.write_text(prelude + module(chosen, seed, pool_size))
        run("opt", f"-passes={passes}", f"-mtriple={TRIPLE}", written, "-o", ir)
        compare(ir, work, [driver], appeals=[ir, written])

    try:
        attempt(cases, "all")
    except Mismatch as mismatch:
        names = {expected.split()[0] for expected, _ in mismatch.lines}
        shortest = min((case for case in cases if case.name in names),
                       key=lambda case: len(case.lines))
        try:
            attempt([shortest], "shortest")
        except Mismatch as alone:
            alone.notes += [explain(alone, shortest), f"Wrong: {' '.join(sorted(names))}"]
            raise
        raise


def check(seeds: range, work: Path, _: argparse.Namespace) -> int:
    random = Random(seeds.start)
    compare_cases([*single_operations(random), *trees(random)], seeds.start, work)
    return 1
