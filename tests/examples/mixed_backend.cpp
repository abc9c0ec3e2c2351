// `rv64im-mixed`: the RV64IM example with a frame lowering and a fallback selector of its own. It
// shows that the other adapters do not need Tessel's frame lowering.
#include "printer.hpp"
#include "target_machine.hpp"

#include <llvm/CodeGen/TargetPassConfig.h>
#include <tessel/llvm/adapters/selection_pass.hpp>

namespace {

using namespace llvm;
namespace rv64 = tessel::rv64;

/// For frames of a fixed size. LLVM saves the registers and places the objects.
class PlainFrames final : public TargetFrameLowering {
public:
  PlainFrames() : TargetFrameLowering(StackGrowsDown, Align(16), 0, Align(16)) {}

  void emitPrologue(MachineFunction &function, MachineBasicBlock &block) const override {
    moveStack(block, block.begin(), -function.getFrameInfo().getStackSize());
  }

  void emitEpilogue(MachineFunction &function, MachineBasicBlock &block) const override {
    moveStack(block, block.getFirstTerminator(), function.getFrameInfo().getStackSize());
  }

  void processFunctionBeforeFrameFinalized(MachineFunction &function,
                                           RegScavenger *scavenger) const override {
    scavenger->addScavengingFrameIndex(function.getFrameInfo().CreateSpillStackObject(8, Align(8)));
  }

  MachineBasicBlock::iterator
  eliminateCallFramePseudoInstr(MachineFunction &, MachineBasicBlock &block,
                                MachineBasicBlock::iterator pseudo) const override {
    return block.erase(pseudo);
  }

private:
  bool hasFPImpl(const MachineFunction &) const override { return false; }

  static void moveStack(MachineBasicBlock &block, MachineBasicBlock::iterator position,
                        std::int64_t bytes) {
    const TargetInstrInfo &instructions = *block.getParent()->getSubtarget().getInstrInfo();
    BuildMI(block, position, {}, instructions.get(Rv64::LI), Rv64::T6).addImm(bytes);
    BuildMI(block, position, {}, instructions.get(Rv64::ADD), Rv64::SP)
        .addReg(Rv64::SP)
        .addReg(Rv64::T6);
  }
};

/// Stands in for a SelectionDAG pass.
struct SelectTrap final : MachineFunctionPass {
  static inline char id = 0;
  SelectTrap() : MachineFunctionPass(id) {}

  bool runOnMachineFunction(MachineFunction &function) override {
    function.push_back(function.CreateMachineBasicBlock(&function.getFunction().front()));
    BuildMI(&function.front(), {}, function.getSubtarget().getInstrInfo()->get(Rv64::UNIMP));
    return true;
  }
};

/// Claims one request, so that a test can tell that the hook is asked.
struct MixedTarget : rv64::Target {
  static bool honours(std::string_view request) { return request == "guarded-control-stack"; }
};

struct MixedPasses final : TargetPassConfig {
  using TargetPassConfig::TargetPassConfig;

  bool addInstSelector() override {
    addPass(tessel::createSelectionPass<MixedTarget>(getOptLevel(), new SelectTrap));
    return false;
  }
};

struct MixedSubtarget final : rv64::MachineSubtarget {
  using MachineSubtarget::MachineSubtarget;
  const TargetFrameLowering *getFrameLowering() const override { return &frames; }

  PlainFrames frames;
};

struct MixedMachine final : rv64::TargetMachine {
  using rv64::TargetMachine::TargetMachine;
  const TargetSubtargetInfo *getSubtargetImpl(const Function &) const override { return &own; }
  TargetPassConfig *createPassConfig(legacy::PassManagerBase &passes) override {
    return new MixedPasses(*this, passes);
  }

  MixedSubtarget own{*this};
};

struct Registration {
  Registration() {
    TargetRegistry::RegisterTarget(target, "rv64im-mixed", "", "Rv64",
                                   [](Triple::ArchType) { return false; });
    const RegisterTargetMachine<MixedMachine> machine(target);
    rv64::registerPrinter(target);
  }

  Target target{};
} registration;

} // namespace
