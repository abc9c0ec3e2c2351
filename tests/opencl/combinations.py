"""Rounds for every_rule.py: AMDGPU's fused operations and intrinsics, which probes cannot make."""

from collections.abc import Iterator
from itertools import product

from rounds import absorb, round_of

Recipes = Iterator[tuple[str, list[str]]]

# What each intrinsic comes to in a wave of one lane, as `%r` of `%0`, `%1` and `%2`.
ON_HOST = {
    "i32 @llvm.amdgcn.workitem.id.x()": "%r = add i32 0, 0",
    "i64 @llvm.amdgcn.ballot.i64(i1)": "%r = zext i1 %0 to i64",
    **{f"{t} @llvm.amdgcn.{name}.{suffix}({parameters})": f"%r = freeze {t} %0"
       for t, suffix in (("half", "f16"), ("float", "f32"), ("i64", "i64"), ("double", "f64"))
       for name, parameters in (("readfirstlane", t), ("readlane", f"{t}, i32"),
                                ("writelane", f"{t}, i32, {t}"))},
    **{f"{t} @llvm.amdgcn.{name}.{sign}24{suffix}(i32, i32)":
       f"%a = trunc i32 %0 to i24  %b = trunc i32 %1 to i24  %x = {extend} i24 %a to i64 "
       f"%y = {extend} i24 %b to i64  %p = mul i64 %x, %y  %s = lshr i64 %p, {shift} "
       f"%r = {'trunc' if t == 'i32' else 'bitcast'} i64 %s to {t}"
       for sign, extend in (("u", "zext"), ("i", "sext"))
       for t, name, suffix, shift in (("i32", "mul", ".i32", 0), ("i64", "mul", ".i64", 0),
                                      ("i32", "mulhi", "", 32))},
}


def on_host(module: str) -> str:
    module += "".join(f"\ndefine {head} {{ entry: {body} ret {head.split()[0]} %r }}"
                      for head, body in ON_HOST.items())
    return module.replace("@llvm.amdgcn.", "@host.")


def apply(result: str, name: str, x: str, y: str) -> str:
    if name.endswith(("min", "max")):
        return f"{result} = call i32 @llvm.{name}(i32 {x}, i32 {y})"
    return f"{result} = {name} i32 {x}, {y}"


def integers() -> Recipes:
    nested = [("add", "xor"), ("xor", "xor"), *product(["smin", "smax"], repeat=2),
              *product(["umin", "umax"], repeat=2)]
    for outer, inner in nested:
        yield outer + inner, [apply("%t", inner, "%a", "%b"), apply("%r", outer, "%t", "%c")]
    yield "clamp", [apply("%t", "umax", "%a", "9"), apply("%r", "umin", "%t", "70000")]
    yield "merge", ["%t = xor i32 %a, %b", "%u = and i32 %t, %c", "%r = xor i32 %u, %b"]
    yield "short", ["%t = ashr i32 %a, 9", "%u = ashr i32 %b, 9", "%r = mul i32 %t, %u"]
    for sign in "ui":
        call = f"@llvm.amdgcn.mul.{sign}24"
        yield f"mul{sign}", [f"%r = call i32 {call}.i32(i32 %a, i32 %b)"]
        yield f"mad{sign}", [f"%t = call i32 {call}.i32(i32 %a, i32 %b)", "%r = add i32 %t, %c"]
        yield f"mulhi{sign}", [f"%r = call i32 @llvm.amdgcn.mulhi.{sign}24(i32 %a, i32 %b)"]
        yield f"wide{sign}", [f"%w = call i64 {call}.i64(i32 %a, i32 %b)", *folded("%w")]


def folded(pair: str) -> list[str]:
    return [f"%top = lshr i64 {pair}, 29", f"%both = add i64 {pair}, %top",
            "%r = trunc i64 %both to i32"]


def pairs() -> Recipes:
    yield "mad", ["%s = sext i32 %a to i64", "%t = sext i32 %b to i64", "%p = mul i64 %s, %t",
                  "%w = add i64 %p, %x", *folded("%w")]
    yield "ashr", ["%n = and i64 %y, 63", "%w = ashr i64 %x, %n", *folded("%w")]
    # Nothing reads the high word of these.
    for name in ("sub", "and", "or", "xor", "shl"):
        first = f"%t = {name} i64 %x, {5 if name == 'shl' else '%y'}"
        yield f"low {name}", [first, "%r = trunc i64 %t to i32"]
        yield f"shared {name}", [first, "%u = add i64 %t, %y", "%v = sub i64 %t, %x",
                                 "%w = xor i64 %u, %v", "%r = trunc i64 %w to i32"]


def lanes() -> Recipes:
    for t, suffix, bits in (("half", "f16", 16), ("float", "f32", 32), ("i64", "i64", 64),
                            ("double", "f64", 64)):
        start = [f"%bits = {'bitcast' if bits == 64 else 'trunc'} i64 %x to i{bits}",
                 f"%v = bitcast i{bits} %bits to {t}"]
        end = [f"%got = bitcast {t} %read to i{bits}",
               f"%w = {'bitcast' if bits == 64 else 'zext'} i{bits} %got to i64", *folded("%w")]
        forms = {"readfirstlane": f"{t} %v", "readlane": f"{t} %v, i32 0",
                 "writelane": f"{t} %v, i32 0, {t} zeroinitializer"}
        for name, arguments in list(forms.items())[:1 if bits == 16 else 3]:
            yield name + t, [*start, f"%read = call {t} @llvm.amdgcn.{name}.{suffix}({arguments})",
                             *end]
    yield "ballot", ["%t = icmp ult i32 %a, %b", "%w = call i64 @llvm.amdgcn.ballot.i64(i1 %t)",
                     *folded("%w")]


def combinations() -> str:
    """Each recipe makes the i32 `%r` of the i32s `%a`, `%b` and `%c`, or the i64s `%x` and `%y`."""
    start = []
    for step, (name, t) in enumerate(zip("abcxy", ["i32"] * 3 + ["i64"] * 2)):
        start += [f"%{name}.far = mul i32 %round, {2 * step + 1}",
                  f"%{name}.at = and i32 %{name}.far, 63",
                  f"%{name}.place = getelementptr {t}, ptr @{t}, i32 %{name}.at",
                  f"%{name} = load {t}, ptr %{name}.place"]
    return "".join(round_of([kind.__name__, name], [*start, *lines, *absorb("i32", "%r", 4)],
                            "alwaysinline")
                   for kind in (integers, pairs, lanes) for name, lines in kind())
