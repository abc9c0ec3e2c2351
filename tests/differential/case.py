"""Writes one small IR function that reads operands, computes without undefined behaviour, and
stores the result. Values reach an operation, and leave it, by a random route."""

from collections.abc import Callable
from random import Random

from scalars import (FLOATS, I1, I8, I64, INTEGERS, NATIVE, Type, Value, constant, edges, integer,
                     quiet_nan, random_pattern)

INPUTS = 3
Operation = Callable[["Case", Type], Value]


class Case:
    def __init__(self, name: str, random: Random, constant_at: int = -1):
        """The operand numbered `constant_at`, if any, is a constant."""
        self.name = name
        self.random = random
        self.constant_at = constant_at
        self.operands = 0
        # The type that each input was first read as, which decides the values that it is given.
        self.input_types: dict[int, Type] = {}
        self.attributes = ""
        self.helpers: set[str] = set()
        self.allocas: list[str] = []
        self.lines: list[str] = []
        self.block = "entry"

    def text(self) -> str:
        inputs = "".join(f", ptr %in{index}" for index in range(INPUTS))
        return "\n".join([f"define void @{self.name}(ptr %out{inputs}) {self.attributes}{{",
                          "entry:", *self.allocas, *self.lines, "  ret void", "}"])

    def emit(self, type_: Type, instruction: str) -> Value:
        value = Value(type_, f"%v{len(self.lines)}")
        self.lines.append(f"  {value.text} = {instruction}")
        return value

    def perform(self, instruction: str) -> None:
        self.lines.append(f"  {instruction}")

    def labels(self, count: int) -> list[str]:
        return [f"b{len(self.lines)}.{index}" for index in range(count)]

    def begin(self, label: str) -> None:
        self.lines.append(f"{label}:")
        self.block = label

    def alloca(self, type_: str) -> str:
        name = f"%slot{len(self.allocas)}"
        self.allocas.append(f"  {name} = alloca {type_}")
        return name

    def binary(self, opcode: str, left: Value, right: Value | int) -> Value:
        if isinstance(right, int):
            right = constant(left.type, right)
        result = I1 if "cmp" in opcode else left.type
        return self.emit(result, f"{opcode} {left}, {right.text}")

    def cast(self, opcode: str, value: Value, type_: Type) -> Value:
        return self.emit(type_, f"{opcode} {value} to {type_}")

    def select(self, condition: Value, yes: Value, no: Value) -> Value:
        return self.emit(yes.type, f"select {condition}, {yes}, {no}")

    def intrinsic(self, name: str, result: Type, *arguments: Value) -> Value:
        """The parser declares the intrinsic, and completes its name from the types."""
        return self.emit(result, f"call {result} @llvm.{name}({', '.join(map(str, arguments))})")

    def settle_nan(self, value: Value) -> Value:
        """Which NaN an operation gives is unspecified, so its bits must not be seen."""
        is_nan = self.binary("fcmp uno", value, value)
        return self.select(is_nan, constant(value.type, quiet_nan(value.type)), value)

    def convert(self, value: Value, type_: Type) -> Value:
        """Any value as any type, by way of its bits."""
        if value.type == type_:
            return value
        if value.type.is_float:
            value = self.cast("bitcast", self.settle_nan(value), integer(value.type.bits))
        if value.type.bits != type_.bits:
            widen = self.random.choice(["zext", "sext"])
            opcode = widen if value.type.bits < type_.bits else "trunc"
            value = self.cast(opcode, value, integer(type_.bits))
        return self.cast("bitcast", value, type_) if type_.is_float else value

    def any_constant(self, type_: Type) -> Value:
        if self.random.randrange(3) == 0:
            return constant(type_, self.random.choice(edges(type_)))
        return constant(type_, random_pattern(type_, self.random))

    def any_integer_type(self) -> Type:
        return self.random.choice(self.random.choice([NATIVE, NATIVE, INTEGERS]))

    def operand(self, type_: Type) -> Value:
        if self.operands == self.constant_at:
            self.operands += 1
            return self.any_constant(type_)
        return self.variable(type_)

    def variable(self, type_: Type) -> Value:
        """An operand that is never a constant. Above its width, an input holds random bits."""
        index = self.operands % INPUTS
        self.operands += 1
        self.input_types.setdefault(index, type_)
        if type_.is_float or (type_.bits % 8 == 0 and self.random.randrange(2)):
            return self.detour(self.emit(type_, f"load {type_}, ptr %in{index}"))
        wide = integer(next(bits for bits in (32, 64, 128, 256) if bits >= type_.bits))
        return self.detour(self.convert(self.emit(wide, f"load {wide}, ptr %in{index}"), type_))

    def detour(self, value: Value) -> Value:
        """The same value, at times after a trip through another block, memory or a call."""
        routes = [self.through_block, self.through_memory, self.through_call]
        return self.random.choice(routes)(value) if self.random.randrange(4) == 0 else value

    def through_block(self, value: Value) -> Value:
        source, (label,) = self.block, self.labels(1)
        self.perform(f"br label %{label}")
        self.begin(label)
        if self.random.randrange(2):
            return value
        return self.emit(value.type, f"phi {value.type} [{value.text}, %{source}]")

    def through_memory(self, value: Value) -> Value:
        slot = self.alloca(value.type.name)
        self.perform(f"store {value}, ptr {slot}")
        volatile = self.random.choice(["", "volatile "])
        return self.emit(value.type, f"load {volatile}{value.type}, ptr {slot}")

    def through_call(self, value: Value) -> Value:
        """With enough padding before it, the value is passed on the stack."""
        type_ = value.type
        extension = self.random.choice(["", "zeroext", "signext"]) if type_.is_integer else ""
        count = self.random.choice([0, 0, 7, 9])
        padding = FLOATS[2] if type_.is_float else self.random.choice([I8, I64])
        function = f"{extension} {type_} @\"pass.{count}{padding}.{extension}{type_}\""
        self.helpers.add(f"define {function}({f'{padding}, ' * count}{type_} {extension} %value) "
                         f"{{\n  ret {type_} %value\n}}")
        arguments = f"{f'{constant(padding, 1)}, ' * count}{type_} {extension} {value.text}"
        return self.emit(type_, f"call {function}({arguments})")

    def output(self, value: Value, offset: int = 0) -> None:
        """Stores a result in the 32 bytes at `offset`."""
        value = self.detour(value)
        if value.type == I1 and self.random.randrange(2):
            value = self.merge(value, constant(I8, 5), constant(I8, 9))
        if value.type.is_float:
            value = self.settle_nan(value)
        else:
            widths = [bits for bits in (8, 16, 32, 64, 128, 256) if bits >= value.type.bits]
            value = self.convert(value, integer(self.random.choice(widths[:3])))
        self.perform(f"store {value}, ptr {self.address('i8', '%out', constant(I64, offset))}")

    def address(self, element: str, base: str, index: Value) -> str:
        return self.emit(I64, f"getelementptr {element}, ptr {base}, {index}").text

    def merge(self, condition: Value, yes: Value, no: Value) -> Value:
        """A select made of a branch and a phi, with one critical edge."""
        source, (side, join) = self.block, self.labels(2)
        self.perform(f"br {condition}, label %{side}, label %{join}")
        self.begin(side)
        self.perform(f"br label %{join}")
        self.begin(join)
        return self.emit(yes.type, f"phi {yes.type} [{yes.text}, %{side}], [{no.text}, %{source}]")


class Tree(Case):
    """A case whose operands are themselves operations, so that selectors can fold them."""

    def __init__(self, name: str, random: Random, choose: Callable[[Type], Operation]):
        super().__init__(name, random)
        self.choose = choose
        self.budget = random.randint(1, 6)
        self.computed: list[Value] = []

    def operand(self, type_: Type) -> Value:
        shared = [value for value in self.computed if value.type == type_]
        roll = self.random.random()
        if shared and roll < 0.15:
            return self.random.choice(shared)
        if self.budget > 0 and roll < 0.7:
            self.budget -= 1
            inner = type_ if self.random.randrange(4) else self.any_integer_type()
            value = self.convert(self.choose(inner)(self, inner), type_)
        elif self.operands > 0 and self.random.randrange(2):
            return self.any_constant(type_)
        else:
            value = self.variable(type_)
        self.computed.append(value)
        return value
