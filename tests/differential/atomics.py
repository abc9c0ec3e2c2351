"""Every atomic operation at every width and ordering, under each way that the target has of doing
it. One thread runs them, so this shows their values and not their order."""

import argparse
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random

import operations
from case import Case
from scalars import NATIVE, Type, constant, integer
from toolchain import TARGET

POOL_SIZE = 6
FEATURES = {"aarch64": ["-outline-atomics", "+outline-atomics", "+lse,+lse2"],
            "x86_64": ["+cx16", "+cx16,+avx"]}
UPDATES = "xchg add sub and nand or xor max min umax umin".split()
# By operation, those that it can have.
ORDERINGS = {"load": ["monotonic", "acquire", "seq_cst"],
             "store": ["monotonic", "release", "seq_cst"]}
ANY_ORDERING = ["monotonic", "acquire", "release", "acq_rel", "seq_cst"]
# Targets have instructions for an update that is used in one of these ways.
USES = ["value", "nothing", "constant", "zero", "sign", "bit", "any bit"]


def update(case: Case, name: str, type_: Type, ordering: str, use: str) -> None:
    operand = constant(type_, 5) if use == "constant" else case.variable(type_)
    bit = constant(type_, 8)
    if use == "any bit":
        bit = case.binary("shl", constant(type_, 1), case.binary("and", operand, type_.bits - 1))
    if "bit" in use:
        operand = bit
    if "bit" in use and name == "and":
        operand = case.binary("xor", bit, -1) if use == "any bit" else constant(type_, ~8)
    old = case.emit(type_, f"atomicrmw {name} ptr %out, {operand} {ordering}")
    if use in ("zero", "sign"):
        test = "icmp eq" if use == "zero" else "icmp slt"
        old = case.binary(test, case.binary(name, old, operand), 0)
    elif "bit" in use:
        old = case.binary("and", old, bit)
    if use not in ("nothing", "constant"):
        case.output(old, 32)


def perform(case: Case, name: str, type_: Type, ordering: str, use: str) -> None:
    """On the first 32 bytes of the output."""
    place = f"ptr %out {ordering}, align {type_.bits // 8}"
    case.perform(f"store {case.variable(type_)}, ptr %out")
    if name == "load":
        case.output(case.emit(type_, f"load atomic {type_}, {place}"), 32)
    elif name == "store":
        case.perform(f"store atomic {case.variable(type_)}, {place}")
    elif name == "cmpxchg":
        case.operands = case.random.randrange(2)
        expected, desired = case.variable(type_), case.variable(type_)
        pair = case.emit(Type(f"{{{type_}, i1}}", 0),
                         f"cmpxchg ptr %out, {expected}, {desired} {ordering} monotonic")
        case.output(case.emit(type_, f"extractvalue {pair}, 0"), 32)
    else:
        update(case, name, type_, ordering, use)
    if ordering != "monotonic":
        case.perform(f"fence {ordering}")


def every_case(random: Random) -> Iterator[Case]:
    for features, name, type_ in product(FEATURES[TARGET], ["load", "store", "cmpxchg", *UPDATES],
                                         [*NATIVE, integer(128)]):
        forms = [(ordering, "value") for ordering in ORDERINGS.get(name, ANY_ORDERING)]
        if name in ("add", "sub", "and", "or", "xor"):
            forms += [("seq_cst", use) for use in USES[1:]]
        for ordering, use in forms:
            words = [name, type_.name, ordering, use, features]
            case = Case(".".join(word.translate(str.maketrans(" +,", "___")) for word in words),
                        random)
            case.attributes = f'"target-features"="{features}" '
            perform(case, name, type_, ordering, use)
            yield case


def check(seeds: range, work: Path, _: argparse.Namespace) -> int:
    operations.compare_cases(list(every_case(Random(seeds.start))), seeds.start, work, POOL_SIZE)
    return 1
