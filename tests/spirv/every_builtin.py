"""Writes IR with a function that calls each overload of each builtin in clang's opencl-c.h."""

import re
import subprocess
import sys

EXTENSIONS = """fp16 fp64 depth_images 3d_image_writes subgroups int64_base_atomics
    int64_extended_atomics global_int32_base_atomics global_int32_extended_atomics
    local_int32_base_atomics local_int32_extended_atomics""".split()
# Enqueueing from the device, and extensions that the header declares whatever is asked for.
UNSUPPORTED = re.compile(r"""ndrange|event_profiling|_event$|enqueue_marker|_queue$|user_event
    |reserve_id|^intel_|^amd_|^arm_|^dot_(acc|4x8)|non_uniform|clustered|ballot|^bit(field)?_
    |^sub_group_(elect|shuffle|rotate|broadcast_first)|^get_sub_group_.._mask
    |^clock_""", re.VERBOSE)
PROTOTYPE = re.compile(r"(?:^|(?<=[;}]))\s*([\w\s*]+?)\s*\b(\w+)\s*\(([^()]*)\)\s*;")
UNNAMED = re.compile(r"[*]$|^(const )?\w+$|_t$")


def wrapper(number: int, result: str, name: str, parameters: str) -> str:
    declared = [" ".join(each.split()) for each in parameters.split(",")
                if each not in ("", "void")]
    types = [each if UNNAMED.search(each) else re.sub(r"\w+$", "", each) for each in declared]
    own = ", ".join(f"{type} a{i}" for i, type in enumerate(types))
    arguments = ", ".join(f"a{i}" for i in range(len(types)))
    return f"{result} f{number}({own}) {{ return {name}({arguments}); }}\n"


def main() -> None:
    standard, output = sys.argv[1:]
    extensions = ",".join(["-all", *(f"+cl_khr_{name}" for name in EXTENSIONS)])
    clang = ["clang", "--target=spirv64", f"-cl-std={standard}", "-w", "-Xclang",
             f"-cl-ext={extensions}", "-x", "cl", "-"]
    header = subprocess.run([*clang, "-E", "-P"], input="#include <opencl-c.h>", text=True,
                            stdout=subprocess.PIPE, check=True).stdout
    header = re.sub(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)|(?m:^#.*)", "", header)
    # Clang has its own declaration of this one, for a private pointer.
    header = header.replace("(int, event_t *)", "(int, private event_t *)")
    prototypes = [found for found in PROTOTYPE.findall(header)
                  if "..." not in found[2] and not UNSUPPORTED.search(found[1])]
    assert len(prototypes) > 10_000, len(prototypes)
    source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    source += "".join(wrapper(number, *found) for number, found in enumerate(prototypes))
    subprocess.run([*clang, "-c", "-emit-llvm", "-o", output], input=source, text=True, check=True)


if __name__ == "__main__":
    main()
