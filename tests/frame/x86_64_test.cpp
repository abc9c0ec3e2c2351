// x86-64's frame description, run by an interpreter of the instructions that it names.
#include "properties.hpp"
#include "tessel/targets/x86_64/frame.hpp"
#include "x86_64.instructions.hpp"

namespace tessel::test {
namespace {

using namespace x86::inst;

struct X86 : x86::FrameHooks {
  static constexpr Opcode load = MOV64rm;

  static void execute(const Instruction &instruction, State &state) {
    const std::vector<std::int64_t> &operand = instruction.operands;
    const auto reg = [&](unsigned at) -> std::int64_t & { return state.reg(operand[at]); };
    const auto immediate = [&](unsigned at) {
      REQUIRE(std::in_range<std::int32_t>(operand[at]));
      return operand[at];
    };
    // No register reads as zero.
    const auto address = [&](unsigned at) { return reg(at) + reg(at + 2) + immediate(at + 3); };
    const auto tied = [&]() -> std::int64_t & {
      REQUIRE(operand[0] == operand[1]);
      return reg(0);
    };
    std::int64_t &stack = state.registers[x86::reg::RSP];
    switch (index(instruction.opcode)) {
    case index(MOV64rr): reg(0) = reg(1); break;
    case index(MOV64ri): reg(0) = operand[1]; break;
    case index(LEA64r): reg(0) = address(1); break;
    case index(ADD64ri32): tied() += immediate(2); break;
    case index(SUB64ri32): tied() -= immediate(2); break;
    case index(AND64ri32): tied() &= immediate(2); break;
    case index(PUSH64r): state.store(stack -= 8, reg(0)); break;
    case index(POP64r): reg(0) = state.load(std::exchange(stack, stack + 8)); break;
    case index(MOV64mr): state.store(address(0), reg(5)); break;
    case index(MOV64rm): reg(0) = state.load(address(1)); break;
    case index(TEST64mr): state.touch(address(0)); break;
    case index(CMP64rr): state.equal = reg(0) == reg(1); break;
    case index(JCC_1): state.next = state.equal ? state.next : operand[0]; break;
    default: FAIL("not an instruction of frame code");
    }
  }
};

TEST_CASE("random x86-64 frames run correctly") {
  checkRandomFrames<X86>(37, std::int64_t{1} << 47);
}

TEST_CASE("the frame pointer is pushed first") {
  const FrameRequest request{.clobbered = 0b10'0010, .makesCalls = true, .wantsFramePointer = true};
  CHECK(printed<X86>(planned<X86>(request)) == "upper 32, lower 0, frame pointer\n"
                                               "  CFA-32: RBX\n"
                                               "  CFA-24: R15\n"
                                               "  CFA-16: RBP\n");
}

TEST_CASE("only a small leaf uses the red zone") {
  const auto usesRedZone = [](std::uint64_t size, bool makesCalls) {
    const FrameRequest request{
        .objects = {{size}}, .makesCalls = makesCalls, .allowsRedZone = true};
    return planned<X86>(request).redZoneSize != 0;
  };
  CHECK(usesRedZone(120, false));
  CHECK_FALSE(usesRedZone(129, false));
  CHECK_FALSE(usesRedZone(8, true));
}

} // namespace
} // namespace tessel::test
