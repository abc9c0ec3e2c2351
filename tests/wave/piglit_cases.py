"""Reads the test descriptions of piglit's OpenCL programs, and judges results by them."""

import math
import re
import shlex
import struct
from dataclasses import dataclass, field
from pathlib import Path

# The `struct` module's letter for each of OpenCL's scalar types.
LETTERS = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I",
           "long": "q", "ulong": "Q", "half": "e", "float": "f", "double": "d"}
# The bits after the point, and the exponent of the smallest normal number.
FLOAT_FORMATS = {"e": (10, -14), "f": (23, -126), "d": (52, -1022)}
ARGUMENT = re.compile(
    r"(?P<index>\d+)\s+(?P<buffer>buffer\s+)?(?P<type>[a-z]+)(?P<lanes>\d*)(\[(?P<count>\d+)\])?"
    r"\s+(repeat\s+)?(?P<values>.*?)(\s+tolerance\s+(?P<tolerance>\S+)(?P<ulp>\s+ulp)?)?")

# Mistakes in piglit's tests, by kernel. It accepts anything where it expects a NaN, and these
# expect one wrongly, as for 4 / 0. Nor is pow(2^31, -infinity) infinite.
WRONG_VALUES = {r"test_\d+_(copysign|fmod|[lt]gamma)_.*|fdiv_(neg_?)?4_y_.*": math.isnan,
                r"test_\d+_pow_.*": math.isinf}
# All work-items of these share one local variable, so each needs a group to itself.
RACY = re.compile(r"test_\d+_\w+_local_float")
# These take s40 and v32 to be callee-saved, which they no longer are.
OUTDATED = {"call_clobber_s40", "conditional_call"}


def encode(letter: str, text: str) -> bytes:
    if letter not in FLOAT_FORMATS:
        size = struct.calcsize(letter)
        base = 16 if "x" in text.lower() else 8 if text.lstrip("-").startswith("0") else 10
        return (int(text, base) % (1 << 8 * size)).to_bytes(size, "little")
    value = float.fromhex(text) if "x" in text.lower() else float(text)
    try:
        return struct.pack(letter, value)
    except OverflowError:
        return struct.pack(letter, math.copysign(math.inf, value))


@dataclass
class Argument:
    index: int
    is_buffer: bool
    letter: str
    # One for each element. None for the fourth lane of a 3-vector, and throughout if NULL.
    elements: list[bytes | None]
    tolerance: float
    counts_ulps: bool

    @staticmethod
    def parse(text: str) -> "Argument":
        match = ARGUMENT.fullmatch(text)
        if not match:
            raise ValueError(f"cannot read the argument '{text}'")
        letter, lanes = LETTERS[match["type"]], int(match["lanes"] or 1)
        values = [None if word == "NULL" else encode(letter, word)
                  for word in match["values"].split()]
        elements = [values[(vector * lanes + lane) % len(values)] if lane < lanes else None
                    for vector in range(int(match["count"] or 1))
                    for lane in range(4 if lanes == 3 else lanes)]
        return Argument(int(match["index"]), bool(match["buffer"]), letter, elements,
                        float(match["tolerance"] or 0), bool(match["ulp"]))

    def digits(self, defined: bool) -> str:
        """Two for each byte, and `??` for one that is poison."""
        poison = "??" * struct.calcsize(self.letter)
        return "".join(value.hex() if value and defined else poison for value in self.elements)

    def accepts(self, got: float, wanted: float) -> bool:
        if not (math.isfinite(got) and math.isfinite(wanted)):
            return got == wanted or (math.isnan(got) and math.isnan(wanted))
        unit = 1.0
        if self.counts_ulps:
            fraction, least = FLOAT_FORMATS[self.letter]
            exponent = max(math.frexp(wanted)[1] - 1, least) if wanted else least
            unit = math.ldexp(1, exponent - fraction)
        return abs(got - wanted) <= self.tolerance * unit

    def find_mismatch(self, digits: str, kernel: str) -> str | None:
        width = 2 * struct.calcsize(self.letter)
        for position, element in enumerate(self.elements):
            if element is None:
                continue
            text = digits[position * width:(position + 1) * width]
            wanted = struct.unpack(self.letter, element)[0]
            if any(re.fullmatch(kernels, kernel) and is_wrong(wanted)
                   for kernels, is_wrong in WRONG_VALUES.items()):
                continue
            got = None if "?" in text else struct.unpack(self.letter, bytes.fromhex(text))[0]
            if got is None or not self.accepts(got, wanted):
                shown = "poison" if got is None else got
                return f"argument {self.index}[{position}] is {shown}, not {wanted}"
        return None


@dataclass
class Section:
    """A [config] or a [test]. A test inherits the settings of the configuration."""

    settings: dict[str, str]
    inputs: list[Argument] = field(default_factory=list)
    outputs: list[Argument] = field(default_factory=list)

    @property
    def kernel(self) -> str:
        return self.settings["kernel_name"]

    def sizes(self, key: str, default: int) -> list[int]:
        given = [int(word) for word in self.settings.get(key, "").split()]
        return (given[:int(self.settings.get("dimensions", 1))] + [default] * 3)[:3]

    def launch(self) -> dict[str, object]:
        """The test as the interpreter takes it."""
        grid = self.sizes("global_size", 1)
        group = self.sizes("local_size", 1)
        if "local_size" not in self.settings and not RACY.fullmatch(self.kernel):
            group[0] = math.gcd(grid[0], 256)
        arguments = {output.index: output.digits(False) for output in self.outputs}
        arguments |= {given.index: given.digits(True) for given in self.inputs}
        return {"kernel": self.kernel, "grid": grid, "group": group,
                "dimensions": int(self.settings.get("dimensions", 1)),
                "offset": self.sizes("global_offset", 0),
                "arguments": [arguments[index] for index in sorted(arguments)]}


@dataclass
class Program:
    source: Path
    options: list[str]
    tests: list[Section]

    @staticmethod
    def read(path: Path) -> "Program":
        """The description is a whole .program_test, `/*! !*/` in C, or the `;!` lines of IR."""
        text = path.read_text(errors="replace")
        if path.suffix == ".cl":
            text = text[text.index("/*!") + 3:text.index("!*/")]
        elif path.suffix == ".ll":
            text = "\n".join(re.findall(r"^;!(.*)", text, re.MULTILINE))
        config = Section({})
        sections = [config]
        for line in re.sub(r"\\[ \t]*\n", " ", re.sub(r"#.*", "", text)).splitlines():
            key, colon, value = (part.strip() for part in line.partition(":"))
            if key == "[test]":
                sections.append(Section(dict(config.settings)))
            elif key == "arg_in":
                sections[-1].inputs.append(Argument.parse(value))
            elif key == "arg_out":
                sections[-1].outputs.append(Argument.parse(value))
            elif colon:
                sections[-1].settings[key] = value
        version = "CL2.0" if config.settings.get("clc_version_min") == "20" else "CL1.2"
        options = [f"-cl-std={version}", *shlex.split(config.settings.get("build_options", ""))]
        source = path.parent / config.settings.get("program_source_file", path.name)
        tests = [test for test in sections[1:] if test.kernel not in OUTDATED]
        return Program(source, options, tests)
