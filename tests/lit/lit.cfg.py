"""Settings for lit. Meson passes the paths, and docs/testing.md lists the substitutions."""

import os
import shlex
import sys
from typing import Any

import lit.formats

# lit defines these two before it runs this file.
config: Any = globals()["config"]
params: dict[str, str] = globals()["lit_config"].params

tests = os.path.dirname(__file__)
source = os.path.dirname(os.path.dirname(tests))
build = params["build"]

config.name = "Tessel"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".c", ".td", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = tests
config.test_exec_root = f"{build}/tests/lit"
config.environment["PATH"] = os.pathsep.join(
    [f"{build}/src", f"{build}/gen", f"{build}/bench", params["llvm_bin"], os.environ["PATH"]]
)

TRIPLE = "aarch64-linux-gnu"
includes = [f"{source}/td", f"{build}/td/aarch64", params["llvm_include"]]
comparer = f"{source}/tests/differential/main.py"
config.substitutions += [
    ("%tblgen", shlex.join(["tessel-tblgen", *(f"-I{path}" for path in includes)])),
    ("%exits-1", shlex.join(["sh", "-c", '"$@"; test $? = 1', "sh"])),
    ("%llc", f"tessel-llc -mtriple={TRIPLE} --fallback=error -verify-machineinstrs"),
    ("%stock-llc", f"llc -mtriple={TRIPLE}"),
    ("%clang", f"clang --target={TRIPLE}"),
    ("%emit-ir", f"clang --target={TRIPLE} -S -emit-llvm -fno-vectorize -fno-slp-vectorize"),
    ("%gcc", f"{TRIPLE}-gcc"),
    ("%link", f"clang --target={TRIPLE} -fuse-ld=lld -static"),
    ("%run", "qemu-aarch64"),
    ("%compare", shlex.join([sys.executable, "-B", comparer, "--jobs=1"]) + " --work %t.work"),
    ("%corpus", shlex.quote(f"{build}/tests/corpus")),
    ("%root", shlex.quote(source)),
    ("%build", shlex.quote(build)),
]
