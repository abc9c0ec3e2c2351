// AArch64's frame description, run by an interpreter of the instructions that it names.
#include "aarch64.instructions.hpp"
#include "properties.hpp"
#include "tessel/targets/aarch64/frame.hpp"

namespace tessel::test {
namespace {

using namespace aarch64::inst;

struct AArch64 : aarch64::FrameHooks {
  static constexpr Opcode load = LDRXui;

  enum class Indexing { offset, before, after };

  static void transfer(const Instruction &instruction, State &state, bool stores,
                       Indexing indexing) {
    const std::span<const std::int64_t> operands =
        std::span(instruction.operands).subspan(indexing == Indexing::offset ? 0 : 1);
    const std::size_t count = operands.size() - 2;
    const std::int64_t scale = count == 2 || indexing == Indexing::offset ? 8 : 1;
    const std::int64_t offset = operands.back() * scale;
    std::int64_t &base = state.reg(operands[count]);
    REQUIRE(base % 16 == 0);

    std::int64_t address = indexing == Indexing::after ? base : base + offset;
    for (const std::int64_t reg : operands.first(count)) {
      if (stores)
        state.store(address, state.reg(reg));
      else
        state.reg(reg) = state.load(address);
      address += 8;
    }
    if (indexing != Indexing::offset)
      base += offset;
  }

  static std::int64_t logicalImmediate(std::int64_t field) {
    REQUIRE((field >> 12) == 1);
    const std::uint64_t ones = lowBits(static_cast<unsigned>(field & 63) + 1);
    return static_cast<std::int64_t>(std::rotr(ones, static_cast<int>(field >> 6 & 63)));
  }

  static void execute(const Instruction &instruction, State &state) {
    const auto isOneOf = [&](auto... opcodes) { return ((instruction.opcode == opcodes) || ...); };
    if (isOneOf(STPXi, STPDi, STRXui, STRDui))
      return transfer(instruction, state, true, Indexing::offset);
    if (isOneOf(LDPXi, LDPDi, LDRXui, LDRDui))
      return transfer(instruction, state, false, Indexing::offset);
    if (isOneOf(STPXpre, STPDpre, STRXpre, STRDpre))
      return transfer(instruction, state, true, Indexing::before);
    if (isOneOf(LDPXpost, LDPDpost, LDRXpost, LDRDpost))
      return transfer(instruction, state, false, Indexing::after);

    const std::vector<std::int64_t> &operand = instruction.operands;
    const auto reg = [&](unsigned at) -> std::int64_t & { return state.reg(operand[at]); };
    switch (index(instruction.opcode)) {
    case index(ADDXri): reg(0) = reg(1) + (operand[2] << operand[3]); break;
    case index(SUBXri): reg(0) = reg(1) - (operand[2] << operand[3]); break;
    case index(ADDXrx64): reg(0) = reg(1) + reg(2); break;
    case index(ANDXri): reg(0) = reg(1) & logicalImmediate(operand[2]); break;
    case index(MOVi64imm): reg(0) = operand[1]; break;
    case index(SUBSXrx64): state.equal = reg(1) == reg(2); break;
    case index(Bcc): state.next = state.equal ? state.next : operand[1]; break;
    case index(PAUTH_PROLOGUE): state.returnIsSigned = true; break;
    case index(PAUTH_EPILOGUE): state.returnIsSigned = false; break;
    default: FAIL("not an instruction of frame code");
    }
  }
};

std::size_t prologueLength(const FrameRequest &request) {
  Code code({});
  FrameLowering<AArch64>::emitPrologue(planned<AArch64>(request), code, aarch64::reg::X16);
  return code.instructions.size();
}

TEST_CASE("random AArch64 frames run correctly") {
  checkRandomFrames<AArch64>(37, std::int64_t{1} << 47);
}

TEST_CASE("neighbouring registers of one class share a slot") {
  // X19, X21, X28 and D8, which make an odd number of each class.
  const FrameRequest request{.clobbered = 0b1'1000'0001'0100, .wantsFramePointer = true};
  CHECK(printed<AArch64>(planned<AArch64>(request)) == "upper 48, lower 0, frame pointer\n"
                                                       "  CFA-48: FP, LR\n"
                                                       "  CFA-32: X19, X21\n"
                                                       "  CFA-16: X28\n"
                                                       "  CFA-8: D8\n");
}

TEST_CASE("a prologue is as short as the frame's size allows") {
  const auto withObject = [](std::uint64_t size) {
    return prologueLength({.objects = {{size}}, .wantsFramePointer = true});
  };
  CHECK(prologueLength({}) == 0);
  CHECK(withObject(480) == 2);
  CHECK(withObject(481) == 3);
  CHECK(withObject(1 << 20) == 3);
  CHECK(withObject((1 << 20) + 16) == 4);
  CHECK(withObject(std::uint64_t{1} << 39) == 4);
}

} // namespace
} // namespace tessel::test
