// What LLVM's AMDGPU target privately knows of a function's ABI: where its inputs arrive, and which
// registers are set aside for the frame. Selection and frame lowering both come through here.
#pragma once

#include "tessel/llvm/private_fields.hpp"
#include "tessel/targets/amdgpu/tuples.hpp"

#include <llvm/ADT/StringSwitch.h>

#include <array>

namespace tessel::amdgpu {

/// What the hardware or the caller gives a function besides its arguments.
enum class Input : std::uint8_t {
  privateSegmentBuffer,
  dispatchPtr,
  queuePtr,
  kernargSegmentPtr,
  dispatchID,
  flatScratchInit,
  privateSegmentSize,
  workGroupIDX,
  workGroupIDY,
  workGroupIDZ,
  ldsKernelId,
  privateSegmentWaveByteOffset,
  implicitArgPtr,
  implicitBufferPtr,
  workItemIDX,
  workItemIDY,
  workItemIDZ
};

/// In step with `Input`.
inline constexpr std::array<llvm::StringLiteral, 17> inputKeys{
    "privateSegmentBuffer", "dispatchPtr",       "queuePtr",
    "kernargSegmentPtr",    "dispatchID",        "flatScratchInit",
    "privateSegmentSize",   "workGroupIDX",      "workGroupIDY",
    "workGroupIDZ",         "LDSKernelId",       "privateSegmentWaveByteOffset",
    "implicitArgPtr",       "implicitBufferPtr", "workItemIDX",
    "workItemIDY",          "workItemIDZ"};

struct InputPlace {
  /// None if the function does not get this input.
  Reg reg = Reg::none;
  /// The bits of the register that hold it.
  std::uint32_t mask = ~0U;
};

/// A register that LLVM has not chosen, or has only a placeholder for, is none.
struct FunctionState {
  bool isEntry = false;
  Reg scratchDescriptor = Reg::none;
  Reg stackPointer = Reg::none;
  Reg framePointer = Reg::none;
  std::array<InputPlace, inputKeys.size()> inputs;

  // The rest is settled during register allocation.

  /// VGPRs whose inactive lanes the function writes.
  llvm::SmallVector<Reg, 4> wholeWave;
  Reg agprCopy = Reg::none;
  Reg execCopy = Reg::none;
  Reg longBranch = Reg::none;

  const InputPlace &input(Input which) const { return inputs[index(which)]; }
};

class StateAccess {
public:
  FunctionState read(const llvm::MachineFunction &function) {
    FunctionState state;
    fields_.read(function, [&](PrivateFields::Path path, llvm::StringRef value) {
      if (path.size() == 1)
        readField(state, path[0], value);
      else if (path.size() == 3)
        readInput(state, path[1], path[2], value);
    });
    return state;
  }

  /// The keys are those of `machineFunctionInfo` in MIR. `spell` gives the value for a register.
  void write(llvm::MachineFunction &function, llvm::ArrayRef<PrivateFields::Change> changes) {
    fields_.write(function, changes);
  }

  static std::string spell(Reg reg) {
    return reg == Reg::none ? "$noreg" : "$" + llvm::StringRef(Regs::name(reg)).lower();
  }

private:
  /// A tuple's name lists its parts: `$sgpr4_sgpr5`.
  static Reg registerNamed(llvm::StringRef name) {
    llvm::StringRef rest = name;
    const bool isScalar = rest.consume_front("$sgpr");
    unsigned number = 0;
    if (!(isScalar || rest.consume_front("$vgpr")) || rest.consumeInteger(10, number))
      return Reg::none;
    return tupleAt(nth(isScalar ? reg::SGPR0 : reg::VGPR0, number), 1 + rest.count('_'));
  }

  static void readField(FunctionState &state, llvm::StringRef key, llvm::StringRef value) {
    Reg *field = llvm::StringSwitch<Reg *>(key)
                     .Case("scratchRSrcReg", &state.scratchDescriptor)
                     .Case("stackPtrOffsetReg", &state.stackPointer)
                     .Case("frameOffsetReg", &state.framePointer)
                     .Case("vgprForAGPRCopy", &state.agprCopy)
                     .Case("sgprForEXECCopy", &state.execCopy)
                     .Case("longBranchReservedReg", &state.longBranch)
                     .Default(nullptr);
    if (field)
      *field = registerNamed(value);
    else if (key == "isEntryFunction")
      state.isEntry = value == "true";
    else if (key == "wwmReservedRegs")
      state.wholeWave.push_back(registerNamed(value));
  }

  static void readInput(FunctionState &state, llvm::StringRef input, llvm::StringRef key,
                        llvm::StringRef value) {
    const auto *found = llvm::find(inputKeys, input);
    if (found == inputKeys.end())
      return;
    InputPlace &place = state.inputs[found - inputKeys.begin()];
    if (key == "reg")
      place.reg = registerNamed(value);
    else if (key == "mask")
      value.getAsInteger(0, place.mask);
  }

  static constexpr std::array<llvm::StringLiteral, 2> optionalKeys{"argumentInfo", "scavengeFI"};
  PrivateFields fields_{optionalKeys};
};

} // namespace tessel::amdgpu
