"""Usage: report.py COUNTS UNFIRED. Judges each target's share of fired rules, and lists the others
with the reason that no probe fired them."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

# The goal, and the flags of a subtarget that has most of the rules.
TARGETS = {
    "aarch64": (0.95, "-mtriple=aarch64-linux-gnu -mattr=+fullfp16,+lse,+crc,+aes,+sha3,+dotprod"),
    "x86_64": (0.95, "-mtriple=x86_64-linux-gnu -mcpu=x86-64-v3"),
    "amdgpu": (0.90, "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100"),
    "spirv": (0.90, "-mtriple=spirv64"),
}
REWRITTEN = "the builder turns its probe into something else"


def reasons(flags: str) -> dict[str, str]:
    """By place and text."""
    probes = subprocess.run(["tessel-llc", *flags.split(), "-o", "/dev/null", "-tessel-report=-",
                             "-tessel-write-probes"], input="define void @any() { ret void }",
                            stdout=subprocess.PIPE, text=True, check=True).stdout
    return dict(re.findall(r"^; no probe: (.*?\d: .*?): (.*)", probes, flags=re.M))


def main(counts: str, unfired: str) -> None:
    rows = [line.split("\t") for line in Path(counts).read_text().splitlines() if line]
    listed, has_missed = [], False
    for target, (goal, flags) in TARGETS.items():
        own = [row for row in rows if f"td/{target}/" in row[1]]
        known = reasons(flags)
        idle = [(place, known.get(f"{place}: {rule}", REWRITTEN), rule)
                for count, place, rule in own if count == "0"]
        share = 1 - len(idle) / len(own)
        has_missed |= share < goal
        print(f"{target}: {len(own) - len(idle)} of {len(own)} rules fired, {share:.1%}",
              f"(goal {goal:.0%}: {'met' if share >= goal else 'MISSED'})")
        kinds = Counter(re.sub(r"(make|where|type) .*", r"\1 ...", why) for _, why, _ in idle)
        print(*(f"{count:6} {why}" for why, count in kinds.most_common()), sep="\n")
        listed += idle
    Path(unfired).write_text("".join("\t".join(row) + "\n" for row in listed))
    print(f"The others are listed in {unfired}")
    sys.exit(has_missed)


if __name__ == "__main__":
    main(*sys.argv[1:])
