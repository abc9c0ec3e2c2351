// Table-driven exceptions, as the Itanium C++ ABI has them. Labels mark the calls that may unwind
// and the pads where they land, and LLVM's printer writes the tables from those.
#pragma once

#include "tessel/llvm/import/pseudo.hpp"
#include "tessel/llvm/import/values.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/CodeGen/Analysis.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/EHPersonalities.h>
#include <llvm/MC/MCAsmInfo.h>

namespace tessel {

/// The registers in which the unwinder hands over the exception and the number of its type.
inline std::array<llvm::MCRegister, 2> landingRegisters(const llvm::MachineFunction &function) {
  const llvm::TargetLowering &lowering = *function.getSubtarget().getTargetLowering();
  const llvm::Constant *personality = function.getFunction().getPersonalityFn();
  return {lowering.getExceptionPointerRegister(personality).asMCReg(),
          lowering.getExceptionSelectorRegister(personality).asMCReg()};
}

class ExceptionImporter {
public:
  ExceptionImporter(Builder &builder, ValueImporter &values) : b_(builder), values_(values) {}

  void begin(const llvm::MachineFunction &function) {
    function_ = &function;
    typeIds.clear();
  }

  /// `call` makes the call itself.
  void invoke(BlockId normal, BlockId pad, std::invocable auto call) {
    b_.graph.blocks[b_.currentBlock()].earlyExit = label().node;
    call();
    label();
    b_.jump(normal);
    b_.graph.addEdge(b_.currentBlock(), pad, Probability::unknown);
  }

  Value land(const llvm::LandingPadInst &pad) {
    const Type type = values_.types(pad.getType());
    const std::array registers = landingRegisters(*function_);
    if (!isTableDriven() || !registers[0] || !registers[1] || !isPairOfIntegers(type))
      return b_.refuse("this kind of exception handling is not supported", type);

    b_.graph.blocks[b_.currentBlock()].isLandingPad = true;
    b_.markRare(Rarity::never);
    label();
    const auto read = [&](unsigned i) {
      return b_.readRegister(idAt<Reg>(registers[i].id()), b_.target().pointer);
    };
    const std::array handed{read(0), read(1)};
    return b_.fromParts(type, [&](unsigned i) {
      return b_.resize(handed[i], b_.partType(type, i), Extension::zero);
    });
  }

  Value typeId(const llvm::CallBase &call) {
    const llvm::GlobalValue *type = llvm::ExtractTypeInfo(call.getArgOperand(0));
    const unsigned id = typeIds.try_emplace(type, typeIds.size() + 1).first->second;
    return b_.constant(values_.types(call.getType()), id);
  }

  /// The types whose numbers the code holds. The tables must list them first, in this order.
  llvm::MapVector<const llvm::GlobalValue *, unsigned> typeIds;

private:
  Value label() { return pseudo(b_, llvm::TargetOpcode::EH_LABEL); }

  bool isTableDriven() const {
    const auto personality =
        llvm::classifyEHPersonality(function_->getFunction().getPersonalityFn());
    return !llvm::isScopedEHPersonality(personality) &&
           function_->getTarget().getMCAsmInfo()->getExceptionHandlingType() ==
               llvm::ExceptionHandling::DwarfCFI;
  }

  bool isPairOfIntegers(Type type) {
    const auto isInteger = [&](unsigned i) { return isSimpleInteger(b_.partType(type, i)); };
    return b_.form(type) == Form::members && b_.partCount(type) == 2 && isInteger(0) &&
           isInteger(1);
  }

  Builder &b_;
  ValueImporter &values_;
  const llvm::MachineFunction *function_ = nullptr;
};

} // namespace tessel
