"""Usage: idle_passes.py TRIPLE WORK. Compiles a module for each thing that wakes a stock pass."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Waker:
    # The title of a pass that must be absent for a plain function, and present for this one.
    title: str
    attributes: str = ""
    body: str = ""
    rest: str = ""
    flag: str = "-O2"

    def text(self) -> str:
        return (f"declare void @g(ptr)\ndefine void @f(ptr %p) {self.attributes} {{\n"
                f"%array = alloca [99 x i8]\ncall void @g(ptr %array)\n{self.body}\n"
                f"ret void\n}}\n{self.rest}\n")


def features(title: str, listed: str) -> Waker:
    return Waker(title, f'"target-features"="{listed}"', "call void %p()")


def module_flag(name: str) -> str:
    return f'!llvm.module.flags = !{{!0}}\n!0 = !{{i32 4, !"{name}", i32 1}}'


def through_memory(type_: str, operation: str) -> str:
    return f"%x = load {type_}, ptr %p\n%y = {operation}\nstore {type_} %y, ptr %p"


SHARED = [
    Waker("Expand IR instructions", body=through_memory("i256", "udiv i256 77, %x")),
    Waker("Expand Atomic", body="atomicrmw nand ptr %p, i32 1 seq_cst"),
    Waker("Shadow Stack GC", 'gc "shadow-stack"',
          "%root = alloca ptr\ncall void @llvm.gcroot(ptr %root, ptr null)"),
    Waker("Instrument function entry", '"instrument-function-entry-inlined"="mcount"'),
    Waker("Scalarize Masked", body="%m = load <2 x i1>, ptr %p\ncall void @llvm.masked.store("
                                   "<2 x i8> splat (i8 1), ptr %p, <2 x i1> %m)"),
    Waker("Expand reduction", body="%v = load <4 x i32>, ptr %p\n"
                                   "%r = call i32 @llvm.vector.reduce.mul(<4 x i32> %v)\n"
                                   "store i32 %r, ptr %p"),
    Waker("Exception handling preparation", "personality ptr @g",
          "invoke void @g(ptr %p) to label %on unwind label %pad\n"
          "pad: %e = landingpad {ptr, i32} cleanup\nresume {ptr, i32} %e\non:"),
    Waker("Prepare callbr", body='callbr void asm "", "!i"() to label %on [label %on]\non:'),
    Waker("Safe Stack", "safestack"),
    Waker("Insert KCFI", body='call void %p() ["kcfi"(i32 7)]', rest=module_flag("kcfi")),
    Waker("Insert XRay", '"function-instrument"="xray-always"'),
    Waker("'patchable-function'", '"patchable-function-entry"="2"'),
    Waker("StackMap Liveness",
          body="call void (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.void("
               "i64 1, i32 16, ptr null, i32 0)"),
    Waker("Stack Frame Layout", flag="-pass-remarks-analysis=stack-frame-layout"),
]
OWN = {
    "aarch64": [
        Waker("AArch64 Stack Tagging", 'sanitize_memtag "target-features"="+mte"'),
        Waker("AArch64 speculation hardening", "speculative_load_hardening"),
        Waker("AArch64 Pointer Authentication", '"sign-return-address"="all"'),
        Waker("AArch64 Pointer Authentication", '"ptrauth-returns"'),
        Waker("AArch64 Branch Targets", '"branch-target-enforcement"'),
        Waker("Machine SME ABI", '"aarch64_new_za" "target-features"="+sme"'),
        Waker("Machine Outliner", "minsize"),
        Waker("Falkor", '"tune-cpu"="falkor"'),
        features("AArch64 sls hardening", "+harden-sls-retbr"),
        features("AArch64 sls hardening", "+harden-sls-blr"),
        features("A53 erratum", "+fix-cortex-a53-835769"),
    ],
    "x86_64": [
        Waker("X86 speculative load hardening", "speculative_load_hardening"),
        Waker("X86 speculative load hardening", flag="-x86-speculative-load-hardening"),
        Waker("X86 Return Thunks", "fn_ret_thunk_extern"),
        Waker("Insert fentry", '"fentry-call"="true"'),
        Waker("X86 vzeroupper", '"target-cpu"="haswell"',
              through_memory("<8 x i32>", "add <8 x i32> %x, %x")),
        Waker("Atom pad", '"tune-cpu"="atom"'),
        features("X86 Indirect Thunks", "+retpoline"),
        features("Ret-Hardening", "+lvi-cfi"),
        features("Load Hardening", "+lvi-load-hardening"),
        features("Side Effect Suppression", "+seses"),
    ],
}


def compile_(triple: str, waker: Waker, output: Path, *flags: str) -> tuple[str, bytes]:
    """The passes, and the object."""
    done = subprocess.run(["tessel-llc", f"-mtriple={triple}", "-filetype=obj", waker.flag, *flags,
                           "-debug-pass=Structure", "-o", output], input=waker.text(), text=True,
                          capture_output=True, check=False)
    assert done.returncode == 0, (waker, done.stderr[-2000:])
    return done.stderr, output.read_bytes()


def main(triple: str, work: str) -> None:
    output = Path(work)
    plain, _ = compile_(triple, Waker(""), output)
    for waker in SHARED + OWN[triple.partition("-")[0]]:
        passes, code = compile_(triple, waker, output)
        assert waker.title in passes and waker.title not in plain, waker
        assert code == compile_(triple, waker, output, "-tessel-all-passes")[1], waker


if __name__ == "__main__":
    main(*sys.argv[1:])
