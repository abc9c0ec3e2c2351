"""Reads the C++ that `llvm-tblgen -gen-register-info` writes into the form of Tessel's JSON."""

import re
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import Any

Json = dict[str, Any]
NO_CLASS = "InvalidRegClassID"


def number(text: str) -> int:
    return {"true": 1, "false": 0}[text] if text.isalpha() else int(text.rstrip("U"), 0)


def items(text: str) -> list[str]:
    """The elements of an initialiser, however it is nested."""
    return re.findall(r"[-\w]+", text)


def rows(text: str) -> list[list[str]]:
    return [items(row) for row in re.findall(r"\{([^{}]*)\}", text)]


def set_bits(words: list[int]) -> list[int]:
    return [at for at in range(32 * len(words)) if words[at // 32] >> at % 32 & 1]


class LlvmTables:
    """The target must be named T."""

    def __init__(self, source: str) -> None:
        source = re.sub(r"//.*|/\*.*?\*/|\bT::|MVT::", "", source)
        source = source.replace("LaneBitmask::getAll()", hex(2**64 - 1))
        self.source = re.sub(r"LaneBitmask\((\w+)\)", r"\1", source)
        self.arrays: dict[str, list[str]] = {}
        for name, body in re.findall(r"(\w+)(?:\[\d*\])* = \{([^;]*)\};", self.source):
            self.arrays.setdefault(name, []).append(body)
        self.registers = ["", *re.findall(r"(\w+) = \d+", self.between("NoRegister,", "}"))]
        self.classes = re.findall(r"(\w+)RegClassID = \d+", self.source)
        self.indices = ["", *self.words("SubRegIndexNameTable")]
        self.sets = self.words("PressureNameTable")
        self.differences = self.numbers("TRegDiffLists")
        self.lane_lists = self.numbers("TLaneMaskLists")
        self.with_sub_register = self.class_table("getSubClassWithSubReg")
        self.sub_register_class = self.class_table("getSubRegisterClass")

    @lru_cache(maxsize=256)
    def between(self, start: str, end: str) -> str:
        return self.source.partition(start)[2].partition(end)[0]

    @lru_cache(maxsize=256)
    def words(self, array: str, namesake: int = 0) -> list[str]:
        """Two inferred classes can get one name. `namesake` says which is meant."""
        return items(self.arrays[array][namesake]) if array in self.arrays else []

    @lru_cache(maxsize=256)
    def numbers(self, array: str, namesake: int = 0) -> list[int]:
        return [number(word) for word in self.words(array, namesake)]

    @lru_cache(maxsize=256)
    def rows(self, array: str) -> list[list[str]]:
        return rows(self.arrays.get(array, [""])[0])

    def class_table(self, function: str) -> list[list[str | None]]:
        table = self.between(f"::{function}(", "};").partition("= {")[2]
        names = [None, *self.classes]
        return [[names[int(entry)] for entry in row] for row in rows(table)]

    def walk(self, start: int, offset: int) -> list[int]:
        """`start`, and the numbers that a list of differences leads to from there."""
        return list(accumulate(takewhile(bool, self.differences[offset:]), initial=start))

    def pressure_sets(self, array: str, position: int) -> list[str]:
        entries = self.numbers("RCSetsTable")[self.numbers(array)[position]:]
        return [self.sets[entry] for entry in entries[: entries.index(-1)]]

    def in_category(self, function: str, name: str) -> bool:
        start = f"\n{function}(const MachineFunction &MF, MCRegister PhysReg) const {{\n"
        classes = re.findall(r"(\w+)RegClass\.contains", self.between(start, "}"))
        return any(name in self.words(listed) for listed in classes)

    def register(self, reg: int, desc: list[int]) -> Json:
        _, subs, supers, indices, packed_units, lanes, constant, artificial = desc
        name = self.registers[reg]
        units = self.walk(packed_units & 0xFFF, packed_units >> 12)
        sub_registers = zip(self.numbers("TSubRegIdxLists")[indices:], self.walk(reg, subs)[1:])
        base = self.words("Mapping")[reg] if "Mapping" in self.arrays else NO_CLASS
        return {
            "name": name,
            "encoding": self.numbers("TRegEncodingTable")[reg],
            "sub_registers": [[self.indices[at], self.registers[sub]] for at, sub in sub_registers],
            "super_registers": [self.registers[other] for other in self.walk(reg, supers)[1:]],
            "units": units,
            "unit_lanes": [hex(mask) for mask in self.lane_lists[lanes:][: len(units)]],
            "base_class": None if base == NO_CLASS else base.removesuffix("RegClassID"),
            "constant": constant,
            "artificial": artificial,
            "fixed": self.in_category("isFixedRegister", name),
            "argument": self.in_category("isArgumentRegister", name),
            "general_purpose": self.in_category("isGeneralPurposeRegister", name),
            "in_allocatable_class": self.numbers("InAllocatableClassTable")[reg],
        }

    def index(self, at: int) -> Json:
        ranges = self.rows("SubRegIdxRangeTable")[at:: len(self.indices)]
        return {
            "name": self.indices[at],
            "ranges": [[int(field) for field in pair] for pair in ranges],
            "lanes": hex(self.numbers("SubRegIndexLaneMaskTable")[at]),
        }

    def composition(self, outer: str, inner: str) -> str:
        """Meaningful only for indices that do compose: LLVM fills the gaps to share rows."""
        row = (self.numbers("RowMap") or [0] * len(self.indices))[self.indices.index(outer) - 1]
        return self.rows("Rows")[row][self.indices.index(inner) - 1]

    def class_masks(self, name: str, namesake: int) -> list[list[str]]:
        words = self.numbers(f"{name}SubClassMask", namesake)
        size = -(-len(self.classes) // 32)
        masks = [words[start:][:size] for start in range(0, len(words), size)]
        return [[self.classes[bit] for bit in set_bits(mask)] for mask in masks]

    def at_indices(self, position: int, sequence: int, masks: list[list[str]]) -> list[Json]:
        supers = dict(zip(takewhile(bool, self.numbers("SuperRegIdxSeqs")[sequence:]), masks))
        entries: list[Json] = [
            {
                "index": self.indices[at],
                "subclass": self.with_sub_register[position][at - 1],
                "sub_register_class": self.sub_register_class[position][at - 1],
                "super_register_classes": supers.get(at, []),
            }
            for at in range(1, len(self.indices))
        ]
        return [entry for entry in entries if entry["subclass"] or entry["super_register_classes"]]

    def register_class(self, position: int, name: str) -> Json:
        namesake = self.classes[:position].count(name)
        fields = [number(field) for field in self.words(f"{name}RegClass", namesake)[4:11]]
        sequence, lanes, priority, is_global, flags, disjunct, covered = fields
        cost, allocatable, is_base = map(number, self.rows("TMCRegisterClasses")[position][-3:])
        by_mode = self.rows("RegClassInfos")[position:: len(self.classes)]
        infos = [list(map(int, row)) for row in by_mode]
        superclasses = self.words(f"{name}Superclasses", namesake)
        types = [word.replace("Untyped", "untyped") for word in self.words("VTLists")]
        subclasses, *masks = self.class_masks(name, namesake)
        weight, limit = map(int, self.rows("RCWeightTable")[position])
        orders = ""
        if self.words(f"{name}RegClass", namesake)[-1] != "nullptr":
            pattern = rf" {name}GetRawAllocationOrder\(const(.*?)const MCRegisterClass"
            earlier = [self.words(f"{name}RegClass", at)[-1] for at in range(namesake)]
            orders = re.findall(pattern, self.source, re.S)[namesake - earlier.count("nullptr")]
        return {
            "name": name,
            "members": self.words(name, namesake),
            "other_orders": [items(order) for order in re.findall(r"\[\] = \{(.*?)\}", orders)],
            "subclasses": subclasses,
            "superclasses": [word.removesuffix("RegClassID") for word in superclasses],
            "at_indices": self.at_indices(position, sequence, masks),
            "sizes": [info[:3] for info in infos],
            "types": [types[info[3]: types.index("Other", info[3])] for info in infos],
            "lanes": hex(lanes),
            "weight": weight,
            "weight_limit": limit,
            "pressure_sets": self.pressure_sets("RCSetStartTable", position),
            "allocation_priority": priority,
            "global_priority": is_global,
            "copy_cost": cost,
            "flags": flags,
            "allocatable": allocatable,
            "base_class": is_base,
            "covered_by_sub_registers": covered,
            "disjunct_sub_registers": disjunct,
        }

    def unit(self, position: int, roots: list[str]) -> Json:
        weights = self.numbers("RUWeightTable")
        return {
            "roots": roots,
            "weight": weights[position] if weights else 1,
            "pressure_sets": self.pressure_sets("RUSetStartTable", position),
        }

    def mask(self, name: str) -> Json:
        preserved = [self.registers[bit] for bit in set_bits(self.numbers(f"{name}_RegMask"))]
        return {"name": name, "saved": self.words(f"{name}_SaveList")[:-1], "preserved": preserved}

    def dwarf_maps(self, kind: str) -> dict[tuple[int, str], str]:
        found = {}
        for flavour in map(int, re.findall(rf"DwarfFlavour(\d+){kind}\[\] =", self.source)):
            for key, value in self.rows(f"DwarfFlavour{flavour}{kind}"):
                found[flavour, key] = value
        return found

    def costs(self) -> dict[tuple[int, str], int]:
        count = len(self.registers)
        entries = enumerate(self.numbers("CostPerUseTable"))
        return {(at // count, self.registers[at % count]): cost for at, cost in entries if cost}

    def tables(self) -> Json:
        descs = [list(map(int, row)) for row in self.rows("TRegDesc")]
        limits = zip(self.sets, self.numbers("PressureLimitTable"))
        covering = self.between("SubRegIndexLaneMaskTable,", ",")
        return {
            "registers": [self.register(reg, descs[reg]) for reg in range(1, len(self.registers))],
            "sub_register_indices": [self.index(at) for at in range(1, len(self.indices))],
            "classes": [self.register_class(*entry) for entry in enumerate(self.classes)],
            "units": [self.unit(*entry) for entry in enumerate(self.rows("TRegUnitRoots"))],
            "pressure_sets": [{"name": name, "limit": limit} for name, limit in limits],
            "masks": [self.mask(name) for name in self.words("Names")],
            "covering_lanes": hex(int(covering, 16)),
            "costs": self.costs(),
            "dwarf_numbers": self.dwarf_maps("L2Dwarf"),
            "dwarf_owners": self.dwarf_maps("Dwarf2L"),
        }
