"""Calls of OpenCL's builtins with garbled names, or with types that their names belie."""

import re
from functools import cache
from pathlib import Path
from random import Random

CODES = ["c", "h", "s", "i", "j", "l", "m", "f", "d", "Dh", "Dv2_f", "Dv4_i", "Dv3_d", "Dv16_h",
         "Dv0_i", "Dv99999999999_f", "Dv", "PU3AS1i", "PU3AS3Vj", "PU3AS4KDh", "PU7_Atomici",
         "PU99", "P", "14ocl_image2d_ro", "11ocl_sampler", "S_", "v", ""]
TYPES = ["i1", "i8", "i32", "i32", "i32", "i64", "i64", "i128", "half", "float", "float", "double",
         "ptr", "ptr addrspace(1)", "ptr addrspace(2)", "ptr addrspace(3)", "ptr addrspace(4)",
         "<2 x i32>", "<4 x i32>", "<3 x float>", "<4 x float>", "<5 x i8>", "{i32, float}",
         'target("spirv.Event")', 'target("spirv.Sampler")',
         'target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)']


@cache
def rows(build: Path) -> list[tuple[str, int]]:
    """The name and arity of each builtin, from the generated table."""
    table = (build / "td/spirv.tables.hpp").read_text()
    return [(name, int(arity)) for name, arity
            in re.findall(r'{"([\w#]+)", (-?\d+),', table)]


def write(random: Random, work: Path, build: Path) -> list[str]:
    name, arity = random.choice(rows(build))
    name = name.replace("_rt#", "_rt" + random.choice("ezpnq"))
    name = name.replace("#", random.choice(["2", "3", "4", "16", "0", "5", "99999999999"]))
    length = random.choice([len(name)] * 12 + [0, len(name) + 1, 2**32 - 1, 2**70])
    symbol = random.choice([f"_Z{length}{name}{random.choice(CODES)}"] * 9 + [name])
    count = arity if arity >= 0 and random.randrange(10) else random.randrange(5)
    favourite = random.choice(TYPES)
    result, *types = (random.choice([favourite, random.choice(TYPES)]) for _ in range(count + 1))
    result = random.choice([result, result, result, "void"])
    parameters = ", ".join(f"{type_} %a{i}" for i, type_ in enumerate(types))
    arguments = ", ".join(f"{type_} {random.choice([f'%a{i}', f'%a{i}', 'poison'])}"
                          for i, type_ in enumerate(types))
    named = "" if result == "void" else "%r"
    source = work / "builtin.ll"
    source.write_text(f"""declare {result} @"{symbol}"({', '.join(types)})
define {result} @f({parameters}) {{
  {named}{' = ' if named else ''}call {result} @"{symbol}"({arguments})
  ret {result} {named}
}}
""")
    return ["tessel-llc", "-mtriple=spirv64", "-filetype=obj", str(source)]
