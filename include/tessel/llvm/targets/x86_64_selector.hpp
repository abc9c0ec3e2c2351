// What x86-64's selector must ask of LLVM's own x86 target.
#pragma once

#include "tessel/llvm/selector.hpp"
#include "tessel/targets/x86_64/target.hpp"

#include <llvm/CodeGen/TargetFrameLowering.h>

namespace tessel::x86 {

struct LlvmSelection : Target {
  /// After its base, an address in inline assembly has a scale, an index, an offset and a segment.
  static constexpr std::array<Operand, 4> restOfAsmAddress{
      {{.kind = Operand::Kind::immediate, .value = 1},
       {Operand::Kind::reg},
       {Operand::Kind::immediate},
       {Operand::Kind::reg}}};
  static constexpr AsmOffsets asmOffsets{.position = 2, .symbolBase = reg::RIP};

  static void addFeatures(const llvm::MachineFunction &function, Subtarget &subtarget) {
    const llvm::TargetMachine &machine = function.getTarget();
    if (machine.isPositionIndependent())
      subtarget.features.emplace_back("position-independent");
    else if (machine.getCodeModel() == llvm::CodeModel::Small)
      subtarget.features.emplace_back("low-addresses");
    if (machine.getCodeModel() == llvm::CodeModel::Large)
      subtarget.features.emplace_back("large-code-model");
    if (function.getFunction().getParent()->getModuleFlag("cf-protection-branch"))
      subtarget.features.emplace_back("cf-protection-branch");
  }

  static std::optional<std::string> check(const llvm::MachineFunction &function,
                                          const Subtarget &subtarget) {
    if (subtarget.has("large-code-model") && subtarget.has("position-independent"))
      return "position-independent code in the large code model is not supported";
    if (function.getTarget().Options.GuaranteedTailCallOpt)
      return "guaranteed tail calls are not supported";
    if (function.getSubtarget().getFrameLowering()->getStackAlign() != tables.stackAlignment)
      return "a stack alignment other than 16 is not supported";
    for (const std::string feature : {"sse2", "x87"})
      if (!subtarget.has(feature))
        return "the feature -" + feature + " is not supported";
    for (const std::string feature :
         {"retpoline-indirect-calls", "retpoline-indirect-branches", "lvi-cfi",
          "lvi-load-hardening", "tagged-globals", "soft-float", "egpr"})
      if (subtarget.has(feature))
        return "the feature +" + feature + " is not supported";
    return std::nullopt;
  }

  /// LLVM's own frames save their pointers round inline assembly that writes them.
  static std::optional<Refusal> review(const llvm::MachineFunction &function,
                                       const FunctionImporter &source) {
    const auto isDynamic = [](const FrameObject &object) {
      return object.kind == FrameObject::Kind::variableSized;
    };
    if (source.assembly().empty())
      return std::nullopt;
    const bool mayNeedBase = std::ranges::any_of(source.graph().frameObjects, isDynamic);
    for (const auto &[id, statement] : source.assembly()) {
      if (writesFramePointers(statement, mayNeedBase))
        return Refusal{"inline assembly names a pointer of the frame"};
      if (takesOtherFiles(statement, *function.getSubtarget().getRegisterInfo()))
        return Refusal{"inline assembly with MMX or mask registers is not supported"};
    }
    return std::nullopt;
  }

private:
  /// No plain copy reaches those.
  static bool takesOtherFiles(const AsmStatement &statement,
                              const llvm::TargetRegisterInfo &registers) {
    return std::ranges::any_of(statement.operands, [&](const AsmOperand &operand) {
      if (!operand.regClass || operand.kind == llvm::InlineAsm::Kind::Clobber)
        return false;
      const llvm::StringRef name = registers.getRegClassName(operand.regClass);
      return name == "VR64" || name.starts_with("VK");
    });
  }

  /// A base pointer that is only clobbered is computed again, which changes the flags.
  static bool writesFramePointers(const AsmStatement &statement, bool mayNeedBase) {
    const auto names = [&](Reg reg, bool countsClobbers) {
      return std::ranges::any_of(statement.operands, [&](const AsmOperand &operand) {
        return operand.reg && (countsClobbers || operand.kind != llvm::InlineAsm::Kind::Clobber) &&
               RegisterInfo<Target>::overlap(idAt<Reg>(operand.reg.id()), reg);
      });
    };
    const bool cannotRepair =
        names(reg::EFLAGS, false) || llvm::isa<llvm::CallBrInst>(statement.call);
    return names(reg::RBP, true) || names(reg::RSP, true) ||
           (mayNeedBase && names(reg::RBX, cannotRepair));
  }
};

} // namespace tessel::x86
