"""Prints the attributes, bundles and options of LLVM's headers that the audit does not name, and
writes a function for each attribute that it says falls back."""

import re
import subprocess
import sys
from pathlib import Path

headers = Path(subprocess.check_output(["llvm-config", "--includedir"], text=True).strip())
audit, output = Path(sys.argv[1]).read_text(), Path(sys.argv[2])
named = {re.sub(r"[-.]", "_", name) for name in re.findall(r'`"?([^`"]+)', audit)}

for header, pattern in [("IR/Attributes.td", r'\bdef \w+ *:\s*\w+Attr<"([^"]+)"'),
                        ("IR/LLVMContext.h", r"\bOB_(\w+) = \d"),
                        ("Target/TargetOptions.h", r"\bunsigned (\w+) : \d")]:
    found = re.findall(pattern, (headers / "llvm" / header).read_text())
    missing = [name for name in found if name.replace("-", "_") not in named]
    print(f"{header}: {len(found)} found, missing {missing}")

row = next(line for line in audit.splitlines() if line.startswith("| Falls back | `"))
attributes = [f'{name}="all"' if "zero-call" in name else name
              for name in re.findall(r"`([^`]+)`", row)]
output.write_text("".join(f"define void @f{i}() {attribute} {{ unreachable }}\n"
                          for i, attribute in enumerate(attributes)))
print(f"{len(attributes)} fall back")
