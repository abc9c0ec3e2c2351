// The imported tables of five targets agree with the live libLLVM, and a libLLVM with other tables
// is refused.
#include "live_comparison.hpp"
#include "stock_aarch64.instructions.hpp"
#include "stock_aarch64.registers.hpp"
#include "stock_amdgpu.instructions.hpp"
#include "stock_amdgpu.registers.hpp"
#include "stock_riscv.instructions.hpp"
#include "stock_riscv.registers.hpp"
#include "stock_spirv.instructions.hpp"
#include "stock_spirv.registers.hpp"
#include "stock_x86.instructions.hpp"
#include "stock_x86.registers.hpp"
#include "tessel/llvm/fingerprint.hpp"

#include <doctest/doctest.h>

#include <set>

namespace tessel::test {
namespace {

template <class RegisterTables, class InstructionTables>
struct Stock {
  using Registers = RegisterTables;
  using Instructions = InstructionTables;

  static std::string check(const llvm::MCRegisterInfo &registers,
                           const llvm::MCInstrInfo &instructions) {
    return toString(checkStockTables<Registers, Instructions>(registers, instructions));
  }
};
using AArch64 = Stock<aarch64::RegisterTables, aarch64::InstructionTables>;
using Amdgpu = Stock<amdgpu::RegisterTables, amdgpu::InstructionTables>;
using Riscv = Stock<riscv::RegisterTables, riscv::InstructionTables>;
using Spirv = Stock<spirv::RegisterTables, spirv::InstructionTables>;
using X86 = Stock<x86::RegisterTables, x86::InstructionTables>;

struct Subtarget {
  const char *triple;
  const char *cpu = "";
  const char *features = "";
};

std::unique_ptr<gen::LiveTarget> load(const Subtarget &subtarget) {
  return llvm::cantFail(
      gen::LiveTarget::create(subtarget.triple, subtarget.cpu, subtarget.features));
}

/// The first subtarget is the one that was imported. Together they must reach `numModes` modes.
template <class T>
void compare(llvm::ArrayRef<Subtarget> subtargets, std::size_t numModes) {
  std::set<unsigned> modes;
  for (const Subtarget &subtarget : subtargets) {
    const auto target = load(subtarget);
    LiveComparison<T> comparison(*target);
    if (modes.empty())
      comparison.compareAll();
    else
      comparison.compareMode();
    modes.insert(target->mode());
    CHECK(comparison.report() == "");
    CHECK(T::check(target->registers(), target->instructions()) == "");
  }
  CHECK(modes.size() == numModes);
}

TEST_CASE("AArch64") { compare<AArch64>({{"aarch64-linux-gnu"}}, 1); }
TEST_CASE("SPIR-V") { compare<Spirv>({{"spirv64"}}, 1); }
TEST_CASE("RISC-V") { compare<Riscv>({{"riscv64-linux-gnu"}, {"riscv32-linux-gnu"}}, 2); }
TEST_CASE("X86") {
  compare<X86>({{"x86_64-linux-gnu"}, {"x86_64-linux-gnux32"}, {"i686-linux-gnu"}}, 3);
}
TEST_CASE("AMDGPU") {
  const char *triple = "amdgcn-amd-amdhsa";
  compare<Amdgpu>({{triple}, {triple, "gfx90a"}, {triple, "gfx1030"}, {triple, "gfx1250"}}, 4);
}

TEST_CASE("real registers split as their instruction sets do") {
  using namespace amdgpu::sub_reg;
  CHECK(std::ranges::equal(RegisterInfo<Amdgpu>::split(amdgpu::reg_class::VReg_192, 64),
                           std::array{sub0_sub1, sub2_sub3, sub4_sub5}));
  CHECK(RegisterInfo<Amdgpu>::split(amdgpu::reg_class::VReg_1024, 32).size() == 32);
  CHECK(RegisterInfo<AArch64>::split(aarch64::reg::Q31_Q0_Q1, 128).size() == 3);
  CHECK(RegisterInfo<AArch64>::split(aarch64::reg::X0, 32).empty());
  CHECK(RegisterInfo<X86>::split(x86::reg::AX, 8).size() == 2);
}

TEST_CASE("a libLLVM whose tables differ is refused") {
  const auto target = load({"aarch64-linux-gnu"});
  const llvm::MCInstrInfo &live = target->instructions();
  const std::string ending = " tables of this libLLVM differ from those that Tessel was built "
                             "against; rebuild Tessel with this LLVM";
  CHECK(AArch64::check(load({"riscv64-linux-gnu"})->registers(), live) == "the register" + ending);

  // The same descriptors, over names that can be rearranged.
  const char *names = live.getName(0).data();
  for (unsigned opcode = 0; opcode < live.getNumOpcodes(); ++opcode)
    names = std::min(names, live.getName(opcode).data());
  std::vector<unsigned> offsets;
  for (unsigned opcode = 0; opcode < live.getNumOpcodes(); ++opcode)
    offsets.push_back(live.getName(opcode).data() - names);
  llvm::MCInstrInfo copy;
  copy.InitMCInstrInfo(&live.get(offsets.size() - 1), offsets.data(), names, nullptr, nullptr,
                       offsets.size());
  CHECK(AArch64::check(target->registers(), copy) == "");
  std::swap(offsets[index(aarch64::inst::ADDXri)], offsets[index(aarch64::inst::SUBXri)]);
  CHECK(AArch64::check(target->registers(), copy) == "the instruction" + ending);
}

} // namespace
} // namespace tessel::test
