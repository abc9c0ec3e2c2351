// Frames on a 16-bit machine, with no LLVM in sight.
#include "bee.frame.hpp"
#include "bee.instructions.hpp"
#include "bee.registers.hpp"
#include "properties.hpp"

namespace tessel::test {
namespace {

struct Bee {
  using Registers = bee::RegisterTables;
  using Frame = bee::FrameTables;
  static constexpr Opcode load = bee::inst::LD;

  static constexpr std::int64_t encodeAlignment(std::int64_t alignment) { return -alignment; }

  static void execute(const Instruction &instruction, State &state) {
    using namespace bee::inst;
    const std::vector<std::int64_t> &operand = instruction.operands;
    const auto reg = [&](unsigned at) -> std::int64_t & { return state.reg(operand[at]); };
    std::int64_t &stack = state.registers[bee::reg::SP];
    switch (index(instruction.opcode)) {
    case index(ADDI): reg(0) = reg(1) + operand[2]; break;
    case index(ANDI): reg(0) = reg(1) & operand[2]; break;
    case index(ADD): reg(0) = reg(1) + reg(2); break;
    case index(LI): reg(0) = operand[1]; break;
    case index(LD): reg(0) = state.load(reg(1) + 2 * operand[2]); break;
    case index(ST): state.store(reg(1) + 2 * operand[2], reg(0)); break;
    case index(PUSH): state.store(stack -= 2, reg(0)); break;
    case index(POP): reg(0) = state.load(std::exchange(stack, stack + 2)); break;
    case index(TOUCH): state.touch(stack); break;
    case index(BNE): state.next = reg(0) == reg(1) ? state.next : operand[2]; break;
    default: FAIL("not an instruction of frame code");
    }
  }
};

TEST_CASE("random 16-bit frames run correctly") { checkRandomFrames<Bee>(11, 0xf000); }

TEST_CASE("the return address that a call pushes is part of the plan") {
  const FrameRequest request{.objects = {{2, 2}, {100, 4}}, .wantsFramePointer = true};
  CHECK(printed<Bee>(planned<Bee>(request)) == "upper 4, lower 104, frame pointer\n"
                                               "  CFA-4: FP\n"
                                               "  CFA-108: object 0\n"
                                               "  CFA-104: object 1\n");
}

TEST_CASE("only a function that calls has to align the stack") {
  CHECK(planned<Bee>({}).lowerSize == 0);
  CHECK(planned<Bee>({.makesCalls = true}).lowerSize == 2);
}

TEST_CASE("a frame past the target's limit is flagged, whatever the sizes add up to") {
  constexpr std::uint64_t half = std::uint64_t{1} << 63;
  CHECK_FALSE(planned<Bee>({.objects = {{32000}}}).isTooLarge);
  CHECK(planned<Bee>({.objects = {{32000}, {1000}}}).isTooLarge);
  CHECK(planned<Bee>({.objects = {{half}, {half}}, .clobbered = 1}).isTooLarge);
}

} // namespace
} // namespace tessel::test
