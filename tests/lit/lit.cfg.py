"""Settings for lit. Meson passes the paths, and docs/testing.md lists the substitutions."""

import json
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
config.test_source_root = tests
config.test_exec_root = f"{build}/tests/lit"
config.environment["PATH"] = os.pathsep.join(
    [f"{build}/src", f"{build}/gen", f"{build}/bench", params["llvm_bin"], os.environ["PATH"]]
)
for name in ("TESSEL_LLC_FLAGS", "ASAN_OPTIONS", "UBSAN_OPTIONS"):
    config.environment[name] = os.environ.get(name, "")

# A target that is not built has no tests. Most of AArch64's are in folders at the top.
with open(f"{build}/meson-info/intro-buildoptions.json", encoding="utf-8") as file:
    options = {option["name"]: option for option in json.load(file)}
targets = options["targets"]
config.excludes = ["Inputs", *set(targets["choices"]).difference(targets["value"])]
if "aarch64" not in targets["value"]:
    config.excludes += ["bench", "driver", "frame", "programs", "run", "select", "vectors"]

if options["b_sanitize"]["value"] != "none":
    config.environment["PATH"] = f"{source}/tests/sanitized{os.pathsep}{config.environment['PATH']}"
    config.environment["LLVM_BIN"] = params["llvm_bin"]

includes = [f"{source}/td", f"{build}/td", params["llvm_include"]]
comparer = f"{source}/tests/differential/main.py"
config.substitutions += [
    ("%tblgen", shlex.join(["tessel-tblgen", *(f"-I{path}" for path in includes)])),
    ("%exits-1", shlex.join(["sh", "-c", '"$@"; test $? = 1', "sh"])),
    ("%llc", "tessel-llc -mtriple=%triple --fallback=error -verify-machineinstrs"),
    ("%stock-llc", "llc -mtriple=%triple"),
    ("%clang", "clang --target=%triple"),
    ("%emit-ir", "clang --target=%triple -S -emit-llvm"),
    ("%gcc", "%triple-gcc"),
    ("%link", "clang --target=%triple -fuse-ld=lld -static"),
    ("%compare", shlex.join([sys.executable, "-B", comparer, "--jobs=1", "--reduce=0"])
     + " --work %t.work"),
    ("%corpus", shlex.quote(f"{build}/tests/corpus")),
    ("%root", shlex.quote(source)),
    ("%build", shlex.quote(build)),
    # Another target's lit.local.cfg replaces these two.
    ("%triple", "aarch64-linux-gnu"),
    ("%run", "qemu-aarch64"),
]
