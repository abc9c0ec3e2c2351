"""Rounds for every_rule.py: what moves values about, which probes cannot make."""

from collections.abc import Iterator
from itertools import product

LANES = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "half": 16, "float": 32, "double": 64}
UPDATES = "xchg add sub and or xor max min umax umin uinc_wrap udec_wrap".split()
# With these, LLVM leaves an update to the instruction for it.
NEARBY = ('syncscope("agent") monotonic, !amdgpu.no.remote.memory !{}, '
          "!amdgpu.no.fine.grained.memory !{}, !noalias.addrspace !{i32 5, i32 6}")


def absorb(type_: str, value: str, size: int) -> list[str]:
    return [f"store {type_} {value}, ptr @result", f"call void @absorb(ptr @result, i32 {size})"]


def round_of(words: list[object], lines: list[str], attributes: str = "") -> str:
    name = ".".join("".join(filter(str.isalnum, str(word))) for word in words)
    return "\n".join([f"define internal void @round.{name}(i32 %round) {attributes} {{", *lines,
                      "ret void", "}\n"])


def moves(lane: str, count: int) -> Iterator[tuple[str, list[str]]]:
    """Each makes `%r` of `%x` and `%y`."""
    t = lane if count == 1 else f"<{count} x {lane}>"
    if lane != "i1":
        for align in ("", ", align 1"):
            yield f"memory{align}", [f"store {t} %x, ptr @result{align}",
                                     f"%r = load {t}, ptr @result{align}"]
        yield "member", [f"%s = insertvalue {{i8, {t}}} zeroinitializer, {t} %x, 1",
                         f"%r = extractvalue {{i8, {t}}} %s, 1"]
    if count == 1:
        return
    mask = ", ".join(f"i32 {(3 * i + 1) % (2 * count)}" for i in range(count))
    yield "shuffle", [f"%r = shufflevector {t} %x, {t} %y, <{count} x i32> <{mask}>"]
    yield "dynamic", [f"%i = urem i32 %round, {count}", f"%e = extractelement {t} %x, i32 %i",
                      f"%r = insertelement {t} %y, {lane} %e, i32 %i"]
    yield "splat", [f"%e = extractelement {t} %x, i32 1",
                    f"%s = insertelement {t} poison, {lane} %e, i32 0",
                    f"%r = shufflevector {t} %s, {t} poison, <{count} x i32> zeroinitializer"]
    # A longer vector is held as its lanes.
    wide = f"<{count + 17} x {lane}>"
    order = ", ".join(f"i32 {i % count}" for i in range(count + 17))
    back = ", ".join(f"i32 {count + 16 - i}" for i in range(count))
    yield "build", [f"%w = shufflevector {t} %x, {t} poison, <{count + 17} x i32> <{order}>",
                    f"%r = shufflevector {wide} %w, {wide} poison, <{count} x i32> <{back}>"]


def movements() -> str:
    """Each of SPIR-V's types, through memory, structures and lanes."""
    text = ""
    for lane, count in product(LANES, [1, 2, 3, 4, 8, 16]):
        t, small = (each if count == 1 else f"<{count} x {each}>" for each in (lane, "i8"))
        there, back = (("trunc", "zext") if lane == "i1" else ("bitcast", "bitcast") if lane == "i8"
                       else ("sext", "trunc") if lane[0] == "i" else ("sitofp", "fptosi"))
        start = [line for name, step in (("x", 1), ("y", 3)) for line in (
            f"%{name}.far = mul i32 %round, {step}", f"%{name}.at = and i32 %{name}.far, 63",
            f"%{name}.place = getelementptr i8, ptr @i8, i32 %{name}.at",
            f"%{name}.bytes = load {small}, ptr %{name}.place, align 1",
            f"%{name} = {there} {small} %{name}.bytes to {t}")]
        for name, lines in moves(lane, count):
            text += round_of([name, t], [*start, *lines, f"%bytes = {back} {t} %r to {small}",
                                         *absorb(small, "%bytes", count)])
    return text


def addresses(space: int) -> Iterator[tuple[str, list[str]]]:
    """Each makes `%p`, 16 bytes into `%buffer`. The one lane's number is 0, but not uniform."""
    pointer = f"ptr addrspace({space})" if space else "ptr"
    yield "fixed", [f"%p = getelementptr i8, {pointer} %buffer, i32 16"]
    for name, number in (("uniform", "%zero"), ("divergent", "%lane")):
        yield name, [f"%index = add i32 {number}, 16",
                     f"%p = getelementptr i8, {pointer} %buffer, i32 %index"]
        yield f"{name} unsigned", [f"%index = or i32 {number}, 16",
                                   "%wide = zext i32 %index to i64",
                                   f"%p = getelementptr i8, {pointer} %buffer, i64 %wide"]


def uses(pointer: str, is_shared: bool) -> Iterator[tuple[str, list[str]]]:
    """Each works on `%p`, and absorbs any result."""
    p = f"{pointer} %p"
    for t, size in (("i8", 1), ("i16", 2), ("i32", 4), ("float", 4), ("i64", 8), ("<3 x i32>", 12),
                    ("<4 x i32>", 16)):
        yield f"load {t}", [f"%r = load {t}, {p}, align 16", *absorb(t, "%r", size)]
        yield f"store {t}", [f"%v = load {t}, ptr @i8, align 16", f"store {t} %v, {p}, align 16"]
        if size < 4:
            yield f"signed {t}", [f"%n = load {t}, {p}", f"%r = sext {t} %n to i32",
                                  *absorb("i32", "%r", 4)]
    if not is_shared:
        return
    yield from float_updates(pointer)
    for t, is_used in product(["i32", "i64"], [False, True]):
        start = [f"%v = {'sext' if t == 'i64' else 'bitcast'} i32 %value to {t}"]
        end = absorb(t, "%r", int(t[1:]) // 8) * is_used
        for name in UPDATES:
            update = f"%r = atomicrmw {name} {p}, {t} %v {NEARBY}"
            yield f"{name} {t} {is_used}", [*start, update, *end]
        yield f"cmpxchg {t} {is_used}", [
            *start, f"%old = load volatile {t}, {p}",
            f"%pair = cmpxchg {p}, {t} %old, {t} %v {NEARBY.replace(',', ' monotonic,', 1)}",
            f"%r = extractvalue {{{t}, i1}} %pair, 0", *end]


def float_updates(pointer: str) -> Iterator[tuple[str, list[str]]]:
    for (t, size), is_used in product([("float", 4), ("double", 8)], [False, True]):
        yield f"fadd {t} {is_used}", [
            f"%v = sitofp i32 %value to {t}", f"store volatile {t} 3.5, {pointer} %p",
            f"%r = atomicrmw fadd {pointer} %p, {t} %v {NEARBY},",
            "!amdgpu.ignore.denormal.mode !{}", *absorb(t, "%r", size) * is_used]


def accesses() -> str:
    """Each of AMDGPU's loads, stores and atomics, in each memory and by each kind of address."""
    text = """@local = internal addrspace(3) global [32 x i8] poison, align 16
@shared = internal addrspace(1) global [32 x i8] zeroinitializer, align 16
@hidden = internal addrspace(1) global ptr null
"""
    buffers = {
        # LLVM must not see where a flat pointer comes from.
        0: ["%known = addrspacecast ptr addrspace(1) @shared to ptr",
            "store volatile ptr %known, ptr addrspace(1) @hidden",
            "%buffer = load volatile ptr, ptr addrspace(1) @hidden"],
        1: ["%buffer = getelementptr i8, ptr addrspace(1) @shared, i32 0"],
        3: ["%buffer = getelementptr i8, ptr addrspace(3) @local, i32 0"],
        5: ["%buffer = alloca [32 x i8], align 16, addrspace(5)"]}
    for space, buffer in buffers.items():
        pointer = f"ptr addrspace({space})" if space else "ptr"
        start = [*buffer, "%lane = call i32 @llvm.amdgcn.workitem.id.x()",
                 "%zero = lshr i32 %round, 8", "%seed = mul i32 %round, 625341585",
                 "%value = xor i32 %seed, -1640531527",
                 "%first = insertelement <4 x i32> splat (i32 -99), i32 %seed, i32 0",
                 f"%middle = getelementptr i8, {pointer} %buffer, i32 16",
                 f"store volatile <4 x i32> %first, {pointer} %middle, align 16"]
        end = [f"%left = load volatile <4 x i32>, {pointer} %middle, align 16",
               *absorb("<4 x i32>", "%left", 16)]
        for (form, address), (name, lines) in product(addresses(space), uses(pointer, space != 5)):
            if "unsigned" not in form or space == 1:
                text += round_of([space, form, name], [*start, *address, *lines, *end],
                                 "alwaysinline")
    return text
