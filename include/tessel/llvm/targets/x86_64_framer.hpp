// What x86-64's frame lowering takes from LLVM's own x86 target.
#pragma once

#include "tessel/llvm/framer.hpp"
#include "tessel/targets/x86_64/frame.hpp"
#include "x86_64.instructions.hpp"

namespace tessel::x86 {

struct LlvmFrames : FrameHooks {
  /// The stock loop takes a size, and leaves the stack pointer for `copy` to set.
  static void probeDownTo(llvm::MachineInstr &copy, const llvm::MCInstrDesc &loop) {
    llvm::MachineFunction &function = *copy.getMF();
    const llvm::TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
    const auto define = [&](unsigned opcode) {
      const llvm::Register result =
          function.getRegInfo().createVirtualRegister(instructions.getRegClass(loop, 0));
      return BuildMI(*copy.getParent(), copy, copy.getDebugLoc(), instructions.get(opcode), result);
    };
    const llvm::Register top = define(llvm::TargetOpcode::COPY).addReg(index(reg::RSP)).getReg(0);
    const llvm::Register size =
        define(index(inst::SUB64rr)).addReg(top).add(copy.getOperand(1)).getReg(0);
    copy.getOperand(1).setReg(define(loop.getOpcode()).addReg(size).getReg(0));
  }
};

} // namespace tessel::x86
