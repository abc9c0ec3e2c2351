"""LLVM's scalar types, and the edge and random bit patterns that each is tried on."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Type:
    name: str
    bits: int
    # The width of the exponent field, which is 0 for an integer.
    exponent_bits: int = 0

    def __str__(self) -> str:
        return self.name

    @property
    def is_float(self) -> bool:
        return self.exponent_bits > 0

    @property
    def is_integer(self) -> bool:
        return self.name.startswith("i")


def integer(bits: int) -> Type:
    return Type(f"i{bits}", bits)


I1, I8, I32, I64 = (integer(bits) for bits in (1, 8, 32, 64))
NATIVE = [integer(bits) for bits in (8, 16, 32, 64)]
INTEGERS = [integer(bits) for bits in (1, 2, 7, 8, 9, 16, 17, 24, 31, 32, 33, 48, 63, 64, 65, 96,
                                       127, 128, 129, 192, 256)]
FLOATS = [Type("half", 16, 5), Type("float", 32, 8), Type("double", 64, 11), Type("fp128", 128, 15)]


@dataclass(frozen=True)
class Value:
    type: Type
    text: str

    def __str__(self) -> str:
        return f"{self.type} {self.text}"


def constant(type_: Type, pattern: int) -> Value:
    pattern %= 1 << type_.bits
    if type_.is_float:
        return Value(type_, f"bitcast (i{type_.bits} {pattern} to {type_})")
    return Value(type_, str(pattern))


def float_pattern(type_: Type, exponent: int, fraction: float = 0, negative: bool = False) -> int:
    """(1 + fraction) * 2**exponent. Past the exponent's range it is an infinity or a NaN."""
    fraction_bits = type_.bits - type_.exponent_bits - 1
    all_ones = (1 << type_.exponent_bits) - 1
    field = max(0, min(all_ones, exponent + all_ones // 2))
    return negative << type_.bits - 1 | field << fraction_bits | int(fraction * 2**fraction_bits)


HUGE = 1 << 20


def quiet_nan(type_: Type) -> int:
    return float_pattern(type_, HUGE, 0.5)


def edges(type_: Type) -> list[int]:
    sign = 1 << type_.bits - 1
    if not type_.is_float:
        half = 1 << type_.bits // 2
        return [0, 1, 2, 3, -1, -2, sign, sign - 1, sign + 1, half, half - 1, -half,
                type_.bits - 1, type_.bits]
    infinity = float_pattern(type_, HUGE)
    one, half = float_pattern(type_, 0), float_pattern(type_, -1)
    return [0, sign, 1, one, one | sign, half, half - 1, float_pattern(type_, 1, 0.25, True),
            infinity, infinity | sign, infinity - 1, quiet_nan(type_), infinity + 1,
            float_pattern(type_, 31), float_pattern(type_, 63, negative=True)]


def random_pattern(type_: Type, random: Random) -> int:
    """Favours the shapes that instructions can encode: short values, runs of ones, few digits."""
    if type_.is_float:
        exponent = random.choice([random.randint(-4, 8), random.randint(-30, 130)])
        pattern = float_pattern(type_, exponent, random.randrange(16) / 16, random.random() < 0.4)
        noisy_bits = random.choice([0, type_.bits - type_.exponent_bits - 1])
        return pattern | random.getrandbits(noisy_bits)
    length, shift = random.randint(1, type_.bits), random.randrange(type_.bits)
    pattern = random.choice([random.getrandbits(type_.bits), random.getrandbits(length),
                             random.getrandbits(5), random.getrandbits(12) << shift // 12 * 12,
                             (1 << length) - 1, (1 << length) - 1 << shift, 1 << shift])
    return random.choice([pattern, pattern, -pattern, ~pattern])
