// Tells a stock target what its own frame lowering would have noted in its private function info.
// The only public way in is that of the MIR parser, which is slow, so it is taken only when a later
// pass will ask.
#pragma once

#include "tessel/frame/plan.hpp"

#include <llvm/AsmParser/SlotMapping.h>
#include <llvm/CodeGen/MIRParser/MIParser.h>
#include <llvm/CodeGen/MIRYamlMapping.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetFrameLowering.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Target/TargetMachine.h>

#include <optional>

namespace tessel {

template <FrameTarget T>
class StockFrameState {
  using Tables = typename T::Frame;

public:
  /// The outliner and branch relaxation may push a register, which needs to be declared safe.
  bool mayPushLater(const llvm::MachineFunction &function, bool optimizesSize) const {
    // Relaxation pushes only for a branch to another section, or over many megabytes.
    constexpr unsigned manyBlocks = 4096;
    const llvm::TargetMachine &machine = function.getTarget();
    return optimizesSize || outlinerRequested_ || machine.Options.EnableMachineFunctionSplitter ||
           machine.getBBSectionsType() != llvm::BasicBlockSection::None ||
           function.getNumBlockIDs() > manyBlocks;
  }

  void declareNoRedZone(llvm::MachineFunction &function) {
    write(function, Tables::noRedZoneState, noRedZone_);
  }

  /// Debug information takes each slot's address from the stock frame lowering. Left alone, that
  /// counts from the bottom of the frame, which does not reach every object.
  void correctDebugAddresses(llvm::MachineFunction &function, const FramePlan &plan) {
    if (plan.realignment == 0 && (!plan.hasDynamicObjects || plan.hasBasePointer))
      return;
    write(function, Tables::framePointerState, framePointer_);

    // Its idea of where the frame pointer points may differ. No code reads the offsets any more.
    llvm::MachineFrameInfo &frame = function.getFrameInfo();
    const llvm::TargetFrameLowering &stock = *function.getSubtarget().getFrameLowering();
    for (int object = frame.getObjectIndexBegin(); object < frame.getObjectIndexEnd(); ++object) {
      if (frame.isDeadObjectIndex(object) || frame.isCalleeSavedObjectIndex(object))
        continue;
      const std::int64_t offset = frame.getObjectOffset(object);
      llvm::Register base;
      const std::int64_t answer = stock.getFrameIndexReference(function, object, base).getFixed();
      if (base == index(Tables::framePointer))
        frame.setObjectOffset(object, offset + (offset + plan.framePointerDepth - answer));
    }
  }

private:
  using State = std::unique_ptr<llvm::yaml::MachineFunctionInfo>;

  void write(llvm::MachineFunction &function, llvm::StringRef yaml, State &parsed) {
    if (yaml.empty())
      return;
    const llvm::TargetMachine &machine = function.getTarget();
    if (!parsed) {
      parsed.reset(machine.createDefaultFuncInfoYAML());
      llvm::yaml::Input input(yaml);
      input >> parsed;
    }
    if (!target_)
      target_.emplace(function.getSubtarget());
    llvm::SourceMgr sources;
    const llvm::SlotMapping slots;
    llvm::PerFunctionMIParsingState state(function, sources, slots, *target_);
    llvm::SMDiagnostic error;
    llvm::SMRange range;
    if (machine.parseMachineFunctionInfo(*parsed, state, error, range))
      function.getFunction().getContext().emitError(error.getMessage());
  }

  static bool isGiven(llvm::StringRef option) {
    const llvm::cl::Option *found = llvm::cl::getRegisteredOptions().lookup(option);
    return found && found->getNumOccurrences() != 0;
  }

  bool outlinerRequested_ = isGiven("enable-machine-outliner");
  std::optional<llvm::PerTargetMIParsingState> target_;
  State noRedZone_;
  State framePointer_;
};

} // namespace tessel
