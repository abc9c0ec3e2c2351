"""Inline assembly whose constraints are well formed, but make no sense for their types."""

from pathlib import Path
from random import Random

TYPES = ["i1", "i8", "i16", "i32", "i32", "i64", "i64", "i128", "i24", "half", "float", "double",
         "fp128", "ptr", "ptr", "<2 x i32>", "<4 x float>", "<3 x i8>", "<8 x i32>", "[2 x i32]"]
COMMON = "r r r m o i n X g p < > rm ri {} {memory} {nowhere} {@cc} {@ccx} {@cclong}".split()
TARGETS = {
    "aarch64": """w x y z Q S I J K L M N Y Z @3Upa @3Uci {x0} {w3} {x29} {sp} {xzr} {v1} {d2} {s3}
                  {q31} {z0} {cc} {nzcv} {@cceq} {@ccls} wr""".split(),
    "x86_64": """a b c d S D A q Q R l f t u x v y k ^Yz ^Yi ^Ws I J K L M N O e Z G C {ax} {rbx}
                 {ah} {r15} {rsp} {xmm3} {ymm1} {st} {st(1)} {flags} {@ccz} {@ccnbe} xm""".split(),
}


def function(codes: list[str], random: Random) -> str:
    results: list[str] = []
    constraints: list[str] = []
    arguments: list[str] = []

    def indirect() -> str:
        arguments.append(f"ptr elementtype({random.choice(TYPES)}) %p")
        return "*"

    for _ in range(random.randrange(3)):
        is_result = random.randrange(4)
        results += [random.choice(TYPES)] if is_result else []
        start = random.choice(["=", "=", "=&"]) if is_result else f"={indirect()}"
        constraints.append(start + random.choice(codes))
    untied = [str(position) for position in range(len(constraints))]
    lines = []
    for position in range(random.randrange(3)):
        code = untied.pop() if untied and random.randrange(4) == 0 else random.choice(codes)
        if random.randrange(6) == 0:
            constraints.append(indirect() + code)
            continue
        type_ = random.choice(TYPES)
        lines.append(f"  %v{position} = load {type_}, ptr %p")
        known = "@data" if type_ == "ptr" else "1" if type_[0] == "i" else "zeroinitializer"
        arguments.append(f"{type_} {random.choice([f'%v{position}', f'%v{position}', known])}")
        constraints.append(code)
    constraints += [f"~{code}" for code in random.choices(codes, k=1) if code[0] == "{"]

    result = f"{{{', '.join(results)}}}" if len(results) > 1 else "".join(results)
    call = f'asm sideeffect "", "{",".join(constraints)}"({", ".join(arguments)})'
    lines += ([f"  %r = call {result} {call}", f"  store {result} %r, ptr %p"] if result
              else [f"  call void {call}"])
    return "\n".join(["define void @f(ptr %p) {", *lines, "  ret void", "}"])


def write(random: Random, work: Path, build: Path) -> list[str]:
    target = random.choice([name for name in TARGETS if (build / "src" / name).is_dir()])
    source = work / "constraints.ll"
    source.write_text("@data = global i32 0\n" + function(COMMON + TARGETS[target], random))
    return ["tessel-llc", f"-mtriple={target}-linux-gnu", random.choice(["-O0", "-O2"]),
            "--fallback=error", "-tessel-verify", "-filetype=obj", str(source)]
