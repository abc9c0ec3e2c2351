// What the processor and a function's attributes ask of its frame. Whatever changes frames is
// either honoured or refused.
#pragma once

#include "tessel/llvm/liveness.hpp"
#include "tessel/targets/amdgpu/tuples.hpp"

#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Module.h>

#include <limits>

namespace tessel::amdgpu {

using RegSet = RegisterSet<RegisterFile>;

/// For one subtarget, and either its entry functions or the others.
struct ScratchModel {
  /// 0 if it is none of 9, 10 and 11.
  unsigned generation = 0;
  unsigned waveSize = 64;
  /// Scratch is reached by `scratch_` instructions, and not through a buffer descriptor.
  bool isFlat = false;
  /// The hardware sets up FLAT_SCRATCH.
  bool isArchitected = false;
  /// A `scratch_` instruction may do without any address register.
  bool hasAbsoluteForm = false;
  bool hasAgprs = false;
  bool storesAgprs = false;
  RegSet calleeSaved;
  std::vector<Reg> calleeSavedVectors;

  explicit ScratchModel(const llvm::MachineFunction &function) {
    for (const llvm::MCPhysReg *next = function.getRegInfo().getCalleeSavedRegs(); *next != 0;
         ++next) {
      const Reg reg = idAt<Reg>(*next);
      calleeSaved.add(reg);
      if (!Regs::contains(reg_class::SGPR_32, reg))
        calleeSavedVectors.push_back(reg);
    }
    const llvm::TargetSubtargetInfo &subtarget = function.getSubtarget();
    const auto has = [&](llvm::StringRef feature) { return subtarget.checkFeatures(feature); };
    if (has("+gfx9-insts") && !has("+gfx12-insts"))
      generation = !has("+gfx10-insts") ? 9 : has("+gfx11-insts") ? 11 : 10;
    waveSize = has("+wavefrontsize32") ? 32 : 64;
    isArchitected = has("+architected-flat-scratch");
    isFlat = isArchitected || has("+enable-flat-scratch");
    hasAbsoluteForm = isArchitected || has("+gfx10-3-insts");
    hasAgprs = has("+mai-insts");
    storesAgprs = has("+gfx90a-insts");
  }

  /// With a buffer, the stack's pointers count the bytes of all lanes together.
  std::int64_t scale() const { return isFlat ? 1 : waveSize; }

  bool holdsOffset(std::int64_t offset) const {
    return offset >= 0 && offset < (isFlat && generation == 10 ? 2048 : 4096);
  }
};

struct FrameWishes {
  bool wantsFramePointer = false;
  bool wantsFramePointerWithCalls = false;
  std::uint64_t warningSize = std::numeric_limits<std::uint32_t>::max();
  /// The high half of the address of PAL's global information table, if it is not the code's own.
  std::optional<std::uint32_t> tableHigh;
  /// Empty unless the function must be left to LLVM.
  std::string refusal;

  explicit FrameWishes(const llvm::Function &function) {
    const auto valueOf = [&](llvm::StringRef name) {
      return function.getFnAttribute(name).getValueAsString();
    };
    wantsFramePointer = valueOf("frame-pointer") == "all";
    wantsFramePointerWithCalls = valueOf("frame-pointer").starts_with("non-leaf");
    valueOf("warn-stack-size").getAsInteger(10, warningSize);
    if (std::uint32_t high = 0;
        !valueOf("amdgpu-git-ptr-high").getAsInteger(0, high) && high != ~0U)
      tableHigh = high;

    if (function.hasFnAttribute(llvm::Attribute::Naked))
      refusal = "attribute 'naked': every function gets a prologue";
    for (const llvm::StringRef name : {"split-stack", "probe-stack", "zero-call-used-regs"})
      if (function.hasFnAttribute(name) && valueOf(name) != "skip")
        refusal = ("attribute '" + name + "': frames on AMDGPU do not provide it").str();
  }
};

inline bool isEntryConvention(llvm::CallingConv::ID convention) {
  using namespace llvm::CallingConv;
  return convention == AMDGPU_KERNEL || convention == SPIR_KERNEL || convention == AMDGPU_CS;
}

inline bool isCallableConvention(llvm::CallingConv::ID convention) {
  using namespace llvm::CallingConv;
  return convention == C || convention == Fast || convention == Cold;
}

} // namespace tessel::amdgpu
