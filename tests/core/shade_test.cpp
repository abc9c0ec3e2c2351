// A target that keeps aggregates gets them whole, with their types.
#include "shade.instructions.hpp"
#include "shade.registers.hpp"
#include "shade.selection.hpp"
#include "tessel/legalize/legalize.hpp"
#include "tessel/registers/instruction_info.hpp"
#include "tessel/select/selector.hpp"

#include <doctest/doctest.h>

#include <functional>

namespace tessel::shade {
namespace {

using Arguments = std::span<const Value>;

struct Target {
  using Registers = RegisterTables;
  using Instructions = InstructionTables;
};

class Shader {
public:
  /// The function's effects as nested expressions, such as `LOAD.struct(a0)`.
  std::string compile(Type result, const std::vector<Parameter> &parameters,
                      const std::function<Value(Arguments)> &body) {
    b.begin(legality_);
    b.enter(b.addBlock());
    std::vector<Value> arguments(parameters.size());
    b.receiveArguments({.result = {result}, .parameters = parameters}, arguments);
    b.ret(body(arguments));
    b.finish();
    if (b.refusal())
      return *b.refusal();
    if (const auto node = selector_.run(b.graph, legality_))
      return "no rule matches " + std::string(Description::tables.name(b.graph[*node].op));
    return print(selector_.code());
  }

  Builder b{hooksOf<Description>()};
  const Type row = b.types.array(Type::i32, 4, 4);
  const Type record = b.types.structure({{{Type::i32, 0}, {row, 4}}});

private:
  std::string print(const Code &code) const {
    std::map<Register, std::string> values;
    for (unsigned i = 0; i < 4; ++i)
      values[idAt<Register>(i + 1)] = "a" + std::to_string(i);
    std::string effects;
    for (const Instruction &instruction : code.instructionsOf(BlockId{})) {
      const auto operands = code.operandsOf(instruction);
      const bool defines = !operands.empty() && has(operands[0].use, RegisterUse::defines);
      std::string inputs;
      for (const Operand &operand : operands.subspan(defines ? 1 : 0)) {
        const bool isRegister = operand.kind == Operand::Kind::reg;
        inputs += inputs.empty() ? "" : ", ";
        inputs += isRegister ? values.at(operand.reg()) : std::to_string(operand.value);
      }
      std::string text(InstructionInfo<Target>::name(instruction.opcode));
      if (const Type type = b.graph[instruction.node].type; defines && type > internedType)
        text += "." + b.types.name(type);
      const bool isPlain = instruction.opcode == inst::COPY || instruction.opcode == inst::CONSTANT;
      text = isPlain ? inputs : text + "(" + inputs + ")";
      if (defines)
        values[operands[0].reg()] = text;
      else
        effects += (effects.empty() ? "" : "; ") + text;
    }
    return effects;
  }

  Legality legality_{Description::tables, {}};
  Selector<Description> selector_;
};

TEST_CASE_FIXTURE(Shader, "a struct is loaded and stored whole") {
  CHECK(compile(Type::none, {{Type::i32}, {Type::i32}}, [&](Arguments x) {
          b.store(b.load(record, x[1], {}), x[0], {});
          return Value{};
        }) == "STORE(LOAD.struct(a1), a0); RETURN()");
}

TEST_CASE_FIXTURE(Shader, "a struct is one argument, and its members are reached in place") {
  CHECK(compile(Type::i32, {{record}}, [&](Arguments x) {
          return b.extract(b.extract(x[0], 1), 3);
        }) == "RETURN(EXTRACT(EXTRACT.array(a0, 1), 3))");
  CHECK(compile(record, {{record}, {row}, {Type::i32}}, [&](Arguments x) {
          return b.insert(x[0], 1, b.insert(x[1], 2, x[2]));
        }) == "RETURN(INSERT.struct(a0, INSERT.array(a1, a2, 2), 1))");
}

TEST_CASE_FIXTURE(Shader, "a struct is selected, zero or undefined as a whole") {
  CHECK(compile(record, {{Type::i1}}, [&](Arguments x) {
          const Value zero = b.zero(record);
          return b.select(x[0], zero, b.undef(record));
        }) == "RETURN(SELECT.struct(a0, ZERO.struct(), IMPLICIT_DEF.struct()))");
}

TEST_CASE_FIXTURE(Shader, "an element's address keeps its type and indices") {
  const auto address = [&](unsigned count) {
    return compile(Type::i32, {{Type::i32}, {Type::i32}}, [&](Arguments x) {
      const std::array<Subscript, 3> steps{{{x[1], 0, 20}, {{}, 1, 0, 4}, {x[1], 0, 4}}};
      return b.elementAddress(x[0], record, std::span(steps).first(count));
    });
  };
  const std::string start = "RETURN(CHAIN(a0, " + std::to_string(index(record));
  CHECK(address(1) == start + ", a1))");
  CHECK(address(2) == start + ", a1, 1))");
  CHECK(address(3) == "no rule matches elementAddress");
  CHECK(address(0) == "no rule matches elementAddress");
}

TEST_CASE_FIXTURE(Shader, "a member that would need several registers is refused") {
  const Type wide = b.types.structure({{{Type::i64, 0}}});
  CHECK(compile(Type::i64, {{wide}}, [&](Arguments x) { return b.extract(x[0], 0); }) ==
        "a member of type i64 needs several registers");
}

} // namespace
} // namespace tessel::shade
