"""Makes a register file from a seed: banks of registers with parts, tuples, overlapping classes,
aliases and hardware modes."""

import random
from dataclasses import dataclass

MODES = ["Fast", "Wide"]
TYPES = ["i32", "f32", "i64", "v2i32", "untyped"]


@dataclass
class Family:
    """Registers of one size that classes may mix. `members` is a set expression."""

    members: str
    count: int
    size: int


def listed(items: object) -> str:
    return str(items).replace("'", "")


class RandomFile:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.modes = MODES[: self.random.randint(0, len(MODES))]
        self.indices: set[str] = set()
        self.registers: list[str] = []
        self.families: list[Family] = []
        self.classes: list[str] = []
        self.names = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fresh_name(self) -> str:
        """Names decide ties, so they vary in length and in order."""
        self.names += 1
        return "".join(self.random.choices("ABab", k=self.random.randint(1, 4))) + f"x{self.names}"

    def define(self, name: str, parent: str, fields: dict[str, object]) -> str:
        body = "".join(f" let {field} = {listed(value)};" for field, value in fields.items())
        self.lines.append(f"def {name} : {parent} {{{body} }}")
        return name

    def unique(self, parent: str, **fields: object) -> str:
        return self.define(self.fresh_name(), parent, fields)

    def some(self, **choices: tuple[float, object]) -> dict[str, object]:
        """Each field, with its probability."""
        return {field: value for field, (odds, value) in choices.items() if self.chance(odds)}

    def by_mode(self, kind: str, usual: str, other: str) -> str:
        modes = ["DefaultMode", self.random.choice(self.modes)]
        return f"{kind}ByHwMode<{listed(modes)}, [{usual}, {other}]>"

    def is_new(self, index: str) -> bool:
        known = index in self.indices
        self.indices.add(index)
        return not known

    def index(self, name: str, size: int, offset: int) -> str:
        if self.is_new(name):
            fields: dict[str, object] = {}
            if self.modes and offset >= 0 and self.chance(0.2):
                ranges = [f"SubRegRange<{size * scale}, {offset * scale}>" for scale in (1, 2)]
                fields["SubRegRanges"] = self.by_mode("SubRegRange", *ranges)
            self.define(name, f"SubRegIndex<{size}, {offset}>", fields)
        return name

    def register(self, name: str, **fields: object) -> str:
        parent = 'Register<"">'
        fields |= self.some(
            HWEncoding=(0.5, self.random.randrange(1 << 16)),
            CostPerUse=(0.1, self.random.choices(range(4), k=self.random.randint(1, 2))),
            isConstant=(0.03, 1),
            PositionOrder=(0.03, 1),
        )
        if self.chance(0.5):
            fields["DwarfNumbers"] = self.random.choices(range(-2, 60), k=self.random.randint(1, 2))
        elif self.registers and self.chance(0.1):
            parent += f", DwarfRegAlias<{self.random.choice(self.registers)}>"
        self.registers.append(self.define(name, parent, fields))
        return name

    def family(self, names: list[str], size: int) -> Family:
        self.families.append(Family(f"(add {', '.join(names)})", len(names), size))
        return self.families[-1]

    def widen(self, prefix: str, narrow: list[str], size: int) -> list[str]:
        """Registers twice as wide as `narrow`, built in one of the ways that real targets use."""
        style = self.random.choice(["pair", "low", "halves", "artificial"])
        low = self.index(f"lo{size}", size, 0)
        wide = []
        for number in range(len(narrow) // 2 if style == "pair" else len(narrow)):
            parts = [narrow[number]]
            if style == "pair":
                parts = narrow[2 * number:][:2]
            elif style == "artificial":
                name = f"{prefix}{number}_HI"
                parts.append(self.define(name, 'Register<"">', {"isArtificial": 1}))
            elif style == "halves" and self.chance(0.8):
                parts.append(self.register(f"{prefix}{number}H"))
            indices = [low] if len(parts) == 1 else [low, self.index(f"hi{size}", size, size)]
            covered = int(len(parts) == 2 and style != "artificial" or self.chance(0.1))
            fields = {"SubRegs": parts, "SubRegIndices": indices, "CoveredBySubRegs": covered}
            wide.append(self.register(f"{prefix}{number}", **fields))
        # Some wide registers have no parts at all.
        extra = range(len(wide), len(wide) + self.random.choice([0, 0, 1, 2]))
        return wide + [self.register(f"{prefix}{number}") for number in extra]

    def tuples(self, base: Family, tag: str, widths: list[int]) -> None:
        has_offsets = self.chance(0.7)
        for width in widths:
            shift = self.random.choice(["shl", "shl", "rotl"])
            stride = self.random.choice([1, 1, 2])
            rows = base.count if shift == "rotl" else base.count - width + 1
            if base.count <= width:
                continue
            offsets = [at * base.size if has_offsets else -1 for at in range(width)]
            indices = [
                self.index(f"{tag}{base.size}_{at}", base.size, offsets[at]) for at in range(width)
            ]
            lists = [f"(decimate ({shift} {base.members}, {at}), {stride})" for at in range(width)]
            name = self.unique(f"RegisterTuples<{listed(indices)}, {listed(lists)}>")
            made = Family(f"(add {name})", -(-rows // stride), base.size * width)
            self.families.append(made)
            if width == 2 and has_offsets and self.chance(0.3):
                self.unique(f"SubRegIndex<{made.size}>", CoveringSubRegIndices=indices)
            low = f"lo{base.size // 2}"
            if self.chance(0.3) and low in self.indices and self.is_new(indices[1] + "lo"):
                self.unique(f"ComposedSubRegIndex<{indices[1]}, {low}>")
            if widths == [2] and stride == 2 and shift == "shl" and tag != "pair":
                self.tuples(made, "pair", [2])

    def bank(self, letter: str) -> None:
        size = self.random.choice([8, 16, 32])
        names = [self.register(f"{letter}{number}") for number in range(self.random.randint(2, 9))]
        levels = [self.family(names, size)]
        for suffix in "WX"[: self.random.randint(0, 2)]:
            if len(names) > 1:
                names = self.widen(letter + suffix, names, size)
                size *= 2
                levels.append(self.family(names, size))
        if self.chance(0.7):
            widths = self.random.sample([2, 3, 4], self.random.randint(1, 3))
            # A pair of registers that a wider one is made of would be that register again.
            free = [low for low, high in zip(levels, levels[1:]) if high.count >= low.count]
            base = self.random.choice([*free, levels[-1]])
            self.tuples(base, self.random.choice(["sub", letter.lower()]), widths)

    def subset(self, family: Family) -> str:
        amount = self.random.randint(1, max(1, family.count - 1))
        operator = self.random.choice(["trunc", "shl", "rotl", "decimate", None, None])
        return f"({operator} {family.members}, {amount})" if operator else family.members

    def register_class(self, family: Family) -> None:
        members = self.subset(family)
        if self.chance(0.3):
            peers = [other for other in self.families if other.size == family.size]
            members = f"(add {members}, {self.subset(self.random.choice(peers))})"
        name = self.fresh_name()
        size = family.size * self.random.choice([1, 1, 1, 1, 1, 2])
        alignment = self.random.choice([8, 32, 32, 32])
        types = self.random.sample(TYPES, self.random.randint(1, 2))
        fields = {"Size": size} | self.some(
            isAllocatable=(0.15, 0),
            GeneratePressureSet=(0.1, 0),
            CopyCost=(0.2, self.random.randint(-1, 4)),
            AllocationPriority=(0.2, self.random.randrange(32)),
            GlobalPriority=(0.1, 1),
            TSFlags=(0.3, self.random.randrange(256)),
            Weight=(0.05, self.random.randint(1, 5)),
            BaseClassOrder=(0.2, self.random.randrange(4)),
        )
        if self.chance(0.2):
            fields["AltOrders"] = [f"(rotl {name}, 1)", f"(trunc {name}, 2)"]
            fields["AltOrderSelect"] = "[{ return 1; }]"
        if self.modes and self.chance(0.3):
            infos = [f"RegInfo<{bits}, {bits}, {alignment}>" for bits in (size, 2 * size)]
            fields["RegInfos"] = self.by_mode("RegInfo", *infos)
            types.append(self.by_mode("ValueType", "i16", "f64"))
        parent = f'RegisterClass<"T", {listed(types)}, {alignment}, {members}>'
        self.classes.append(self.define(name, parent, fields))

    def groups(self) -> None:
        for _ in range(self.random.randint(0, 2)):
            saved, other = (self.subset(self.random.choice(self.families)) for _ in range(2))
            name = self.fresh_name()
            self.define(name, f"CalleeSavedRegs<{saved}>", self.some(OtherPreserved=(0.3, other)))
        for name in "FixedRegisters", "ArgumentRegisters", "GeneralPurposeRegisters":
            if self.chance(0.4):
                self.define(name, f"RegisterCategory<[{self.random.choice(self.classes)}]>", {})

    def text(self) -> str:
        for letter in self.random.sample("DRV", self.random.randint(1, 3)):
            self.bank(letter)
        for number in range(self.random.choice([0, 0, 1, 2])):
            name = f"{self.random.choice('AZ')}lias{number}"
            self.family([self.register(name, Aliases=self.random.sample(self.registers, 1))], 32)
        # llvm-tblgen wants at least one pressure set.
        base = f'RegisterClass<"T", [i32], 32, {self.families[0].members}>'
        self.classes.append(self.define("Base", base, {}))
        for family in self.families:
            for _ in range(self.random.choice([0, 1, 1, 2, 3])):
                self.register_class(family)
        self.groups()
        return "\n".join(
            [
                'include "llvm/Target/Target.td"',
                *(f"def {mode} : HwMode<[]>;" for mode in self.modes),
                *self.lines,
                "def Instructions : InstrInfo;",
                "def T : Target { let InstructionSet = Instructions; }\n",
            ]
        )
