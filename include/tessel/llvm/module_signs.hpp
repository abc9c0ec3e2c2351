// Lists what a module has, as names: those of its opcodes, intrinsics, function attributes,
// subtarget features, flags and named metadata. What has no name gets one in parentheses.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <array>

namespace tessel {

class SignReader {
public:
  using Listener = llvm::function_ref<void(llvm::StringRef)>;

  /// A subtarget's features are listed only for the first module that has it.
  void read(const llvm::Module &module, const llvm::TargetMachine &machine, Listener note) {
    readMetadata(module, note);
    // Attributes and their lists are uniqued, and most functions share a few.
    llvm::SmallPtrSet<const void *, 32> seen;
    llvm::SmallDenseSet<llvm::AttributeSet, 8> ofDefinitions;
    Bodies bodies;
    for (const llvm::Function &function : module) {
      if (function.isIntrinsic() || function.getName().starts_with("__llvm_"))
        note(function.getName());
      if (function.isIntrinsic())
        continue;
      const llvm::AttributeSet attributes = function.getAttributes().getFnAttrs();
      if (seen.insert(function.getAttributes().getRawPointer()).second)
        for (const llvm::Attribute attribute : attributes)
          if (seen.insert(attribute.getRawPointer()).second)
            note(nameOf(attribute));
      if (function.isDeclaration())
        continue;
      if (ofDefinitions.insert(attributes).second)
        readFeatures(*machine.getSubtargetImpl(function), note);
      bodies.add(function);
    }
    bodies.list(note);
  }

private:
  class Bodies {
  public:
    void add(const llvm::Function &function) {
      hasCollector_ |= function.hasGC();
      hasDebugInfo_ |= function.getSubprogram() != nullptr;
      hasSections_ |= function.hasMetadata(llvm::LLVMContext::MD_pcsections);
      for (const llvm::BasicBlock &block : function)
        for (const llvm::Instruction &instruction : block)
          add(instruction);
    }

    void list(Listener note) const {
      for (unsigned opcode = 0; opcode < opcodes_.size(); ++opcode)
        if (opcodes_[opcode])
          note(llvm::Instruction::getOpcodeName(opcode));
      const std::pair<bool, llvm::StringRef> facts[]{{hasCollector_, "(gc)"},
                                                     {hasDebugInfo_, "(debug)"},
                                                     {hasSections_, "(pcsections)"},
                                                     {hasAtomics_, "(atomic)"},
                                                     {hasWideWork_, "(wide)"}};
      for (const auto &[holds, sign] : facts)
        if (holds)
          note(sign);
    }

  private:
    void add(const llvm::Instruction &instruction) {
      using I = llvm::Instruction;
      const unsigned opcode = instruction.getOpcode();
      opcodes_[opcode] = true;
      if (const auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
        hasAtomics_ |= load->isAtomic();
      else if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
        hasAtomics_ |= store->isAtomic();
      else if (opcode >= I::Fence && opcode <= I::AtomicRMW)
        hasAtomics_ = true;
      else if (I::isIntDivRem(opcode) || (opcode >= I::FPToUI && opcode <= I::SIToFP))
        hasWideWork_ |= isWide(instruction) || isWide(*instruction.getOperand(0));
    }

    /// No runtime library divides or converts such an integer.
    static bool isWide(const llvm::Value &value) {
      return value.getType()->getScalarSizeInBits() > 128;
    }

    std::array<bool, llvm::Instruction::OtherOpsEnd> opcodes_{};
    bool hasCollector_ = false;
    bool hasDebugInfo_ = false;
    bool hasSections_ = false;
    bool hasAtomics_ = false;
    bool hasWideWork_ = false;
  };

  static void readMetadata(const llvm::Module &module, Listener note) {
    llvm::SmallVector<llvm::Module::ModuleFlagEntry> flags;
    module.getModuleFlagsMetadata(flags);
    for (const llvm::Module::ModuleFlagEntry &flag : flags)
      note(flag.Key->getString());
    for (const llvm::NamedMDNode &metadata : module.named_metadata())
      note(metadata.getName());
    llvm::LLVMContext &context = module.getContext();
    if (context.getLLVMRemarkStreamer() ||
        context.getDiagHandlerPtr()->isAnalysisRemarkEnabled("stack-frame-layout"))
      note("(remarks)");
  }

  static llvm::StringRef nameOf(llvm::Attribute attribute) {
    return attribute.isStringAttribute()
               ? attribute.getKindAsString()
               : llvm::Attribute::getNameFromAttrKind(attribute.getKindAsEnum());
  }

  void readFeatures(const llvm::TargetSubtargetInfo &subtarget, Listener note) {
    if (subtargets_.insert(&subtarget).second)
      for (const llvm::SubtargetFeatureKV &feature : subtarget.getEnabledProcessorFeatures())
        note(feature.Key);
  }

  /// A target machine keeps its subtargets for life.
  llvm::SmallPtrSet<const llvm::TargetSubtargetInfo *, 2> subtargets_;
};

} // namespace tessel
