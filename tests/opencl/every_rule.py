"""Writes kernels that fire as many of a GPU target's rules as can be, as a piglit test that expects
what llc's build of the same IR gives on the host.

A round is a function of an i32 that hashes its results with `@absorb`. tessel-llc's probes come
with theirs, and rounds.py and combinations.py have those for what probes cannot make.
"""

import argparse
import re
import subprocess
from pathlib import Path

import combinations
import rounds

AMDGPU = "amdgcn-amd-amdhsa"
ROUNDS_PER_KERNEL = 64
# Of the 256 sets of values that a probe can take.
STEP = 7


def run(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def probes(flags: list[str]) -> str:
    """Without their own driver, which prints and calls through pointers."""
    text = run("tessel-llc", *flags, "-o", "/dev/null", "-tessel-write-probes", "-tessel-report=-",
               "-tessel-no-probe=llvm.amdgcn", given="define void @any() { ret void }")
    # AMDGPU's recipe for a division, llc's too, can be one ULP off on a divisor of all ones.
    text = re.sub(r"^@double = .*", lambda table: re.sub(
        f"i64 ({2**63 - 2**52 - 1}|{-2**52 - 1})\\b", f"i64 {2**63 - 2**52 - 9}", table[0]), text,
        flags=re.M)
    text = re.sub(r"^(;|@name\d+ =|@format =|declare i32 @printf).*\n", "", text, flags=re.M)
    return re.sub(r"^define [^@]*@(run|main)\(.*?^}\n", "", text, flags=re.M | re.S)


def kernel(number: int, names: list[str]) -> str:
    lines = [f"define KERNEL void @kernel{number}(ptr OUT %out) {{", "entry:", "br label %start0"]
    for i, name in enumerate(names):
        lines += [f"start{i}:", "store i32 1, ptr @hash", f"br label %loop{i}", f"loop{i}:",
                  f"%round{i} = phi i32 [0, %start{i}], [%next{i}, %loop{i}]",
                  f"call void @{name}(i32 %round{i})", f"%next{i} = add i32 %round{i}, {STEP}",
                  f"%more{i} = icmp ult i32 %next{i}, 256",
                  f"br i1 %more{i}, label %loop{i}, label %end{i}", f"end{i}:",
                  f"%hash{i} = load i32, ptr @hash",
                  f"%place{i} = getelementptr i32, ptr OUT %out, i32 {i}",
                  f"store i32 %hash{i}, ptr OUT %place{i}", f"br label %start{i + 1}"]
    return "\n".join([*lines, f"start{len(names)}:", "ret void", "}\n"])


def on_host(module: str, groups: list[list[str]], work: Path) -> list[str]:
    """Each kernel's results."""
    module = re.sub(r",? (KERNEL|OUT|addrspace\(\d\))", "", module)
    module = combinations.on_host(module.replace("addrspacecast", "bitcast"))
    run("llc", "-O0", "-fast-isel=0", "-mcpu=x86-64-v3", "-filetype=obj", "-o", work / "host.o",
        given=module)
    calls = "".join(f"kernel{number}(out); show(out, {len(names)});"
                    for number, names in enumerate(groups))
    run("clang", "-w", "-std=c89", "-no-pie", work / "host.o", "-xc", "-", "-lm",
        "-o", work / "host",
        given='show(unsigned *at, int n) { while (n--) printf(" %u", *at++); puts(""); }'
              f"main() {{ unsigned out[{ROUNDS_PER_KERNEL}]; {calls} return 0; }}")
    return run(work / "host").splitlines()


def for_amdgpu(module: str, is_uniform: bool) -> str:
    """The arguments of a call are divergent, and what is inlined into a kernel is not."""
    for name, kind in re.findall(r"^(@\S+) = \w+ (constant|global)", module, flags=re.M):
        space = "addrspace(4)" if kind == "constant" else "addrspace(1)"
        module = re.sub(rf"^({name} = \w+)", rf"\1 {space}", module, flags=re.M)
        module = re.sub(rf"ptr {name}\b", f"ptr addrspacecast (ptr {space} {name} to ptr)", module)
    passes = "always-inline,globaldce"
    if is_uniform:
        # What is loaded through a flat pointer is divergent.
        passes += ",function(infer-address-spaces)"
        module = re.sub(r"(@(probe|round)\d+\(.*\))( noinline)? \{", r"\1 alwaysinline {", module)
    module = module.replace("KERNEL", "amdgpu_kernel").replace("OUT", "addrspace(1)")
    return run("opt", f"-mtriple={AMDGPU}", f"-passes={passes}", "-S", given=module)


def for_spirv(module: str) -> str:
    module = re.sub(r"\bptr\b( OUT)?", "ptr addrspace(1)", module).replace("KERNEL", "spir_kernel")
    module = re.sub(r"^(@\S+ = \w+)", r"\1 addrspace(1)", module, flags=re.M)
    return run("opt", "-mtriple=spirv64", "-passes=globaldce", "-S", given=module)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="spirv64, or a processor such as gfx1100:+wavefrontsize64")
    parser.add_argument("folder", type=Path, help="gets rules.ll, and for SPIR-V rules.cl")
    parser.add_argument("--uniform", action=argparse.BooleanOptionalAction, default=False,
                        help="for AMDGPU's scalar unit, with its loads, stores and atomics")
    parser.add_argument("--every", type=int, default=1, help="only every Nth round")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    is_spirv = options.target == "spirv64"
    processor, _, features = options.target.partition(":")
    module = (probes(["-mtriple=spirv64"]) + rounds.movements() if is_spirv else
              probes([f"-mtriple={AMDGPU}", f"-mcpu={processor}", f"-mattr={features}"]) +
              combinations.combinations() + rounds.accesses() * options.uniform)
    module = re.sub(r"^define (?=[^@]*@probe)(?!internal)", "define internal ", module, flags=re.M)

    names = re.findall(r"^define internal void @(round[\w.]+)", module, flags=re.M)[::options.every]
    groups = [names[at:at + ROUNDS_PER_KERNEL] for at in range(0, len(names), ROUNDS_PER_KERNEL)]
    module += "".join(kernel(number, group) for number, group in enumerate(groups))
    results = on_host(module, groups, options.folder)
    tests = "".join(f"[test]\nname: {' '.join(group)}\nkernel_name: kernel{number}\n"
                    f"arg_out: 0 buffer uint[{len(group)}]{results[number]}\n"
                    for number, group in enumerate(groups))
    if is_spirv:
        (options.folder / "rules.cl").write_text(f"/*!\n[config]\n{tests}!*/\n")
        (options.folder / "rules.ll").write_text(for_spirv(module))
    else:
        (options.folder / "rules.ll").write_text(
            re.sub(r"^", ";! ", tests, flags=re.M) + "\n" + for_amdgpu(module, options.uniform))


if __name__ == "__main__":
    main()
