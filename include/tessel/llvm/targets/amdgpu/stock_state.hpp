// LLVM's printer and its later passes read an entry function's inputs and its local memory from
// private state, which only LLVM's own selectors fill in. So GlobalISel is given those two jobs, in
// a throwaway block of a function that is still empty.
#pragma once

#include <llvm/CodeGen/Analysis.h>
#include <llvm/CodeGen/FunctionLoweringInfo.h>
#include <llvm/CodeGen/GlobalISel/CallLowering.h>
#include <llvm/CodeGen/GlobalISel/GISelChangeObserver.h>
#include <llvm/CodeGen/GlobalISel/LegalizerHelper.h>
#include <llvm/CodeGen/GlobalISel/LegalizerInfo.h>
#include <llvm/CodeGen/GlobalISel/LostDebugLocObserver.h>
#include <llvm/CodeGen/GlobalISel/MachineIRBuilder.h>

namespace tessel::amdgpu {

class StockState {
public:
  explicit StockState(llvm::MachineFunction &function)
      : function_(function), block_(function.CreateMachineBasicBlock()), builder_(function) {
    function.push_back(block_);
    builder_.setMBB(*block_);
  }

  StockState(const StockState &) = delete;
  StockState &operator=(const StockState &) = delete;

  ~StockState() {
    block_->clear();
    block_->eraseFromParent();
    function_.RenumberBlocks();
    function_.getRegInfo().clearVirtRegTypes();
    function_.getRegInfo().clearVirtRegs();
  }

  void chooseInputRegisters() {
    const llvm::Function &source = function_.getFunction();
    llvm::SmallVector<llvm::SmallVector<llvm::Register, 1>, 16> parts(source.arg_size());
    for (const llvm::Argument &argument : source.args()) {
      if (argument.use_empty() && source.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL)
        continue;
      llvm::SmallVector<llvm::LLT, 1> types;
      llvm::computeValueLLTs(source.getDataLayout(), *argument.getType(), types);
      for (const llvm::LLT type : types)
        parts[argument.getArgNo()].push_back(
            function_.getRegInfo().createGenericVirtualRegister(type));
    }
    llvm::FunctionLoweringInfo lowering;
    lowering.CanLowerReturn = true;
    const llvm::SmallVector<llvm::ArrayRef<llvm::Register>, 16> arguments(parts.begin(),
                                                                          parts.end());
    function_.getSubtarget().getCallLowering()->lowerFormalArguments(builder_, source, arguments,
                                                                     lowering);
  }

  /// Nothing for a variable that is sized at launch, which comes after all the others.
  std::optional<std::uint32_t> allocateLocal(const llvm::GlobalValue &variable) {
    const llvm::LLT pointer = llvm::LLT::pointer(variable.getAddressSpace(), 32);
    llvm::GISelObserverWrapper observer;
    llvm::LostDebugLocObserver locations("tessel");
    llvm::LegalizerHelper(function_, observer, builder_)
        .legalizeInstrStep(*builder_.buildGlobalValue(pointer, &variable), locations);
    const llvm::MachineInstr &address = block_->back();
    if (address.getOpcode() != llvm::TargetOpcode::G_CONSTANT)
      return std::nullopt;
    return address.getOperand(1).getCImm()->getZExtValue();
  }

private:
  llvm::MachineFunction &function_;
  llvm::MachineBasicBlock *block_;
  llvm::MachineIRBuilder builder_;
};

} // namespace tessel::amdgpu
