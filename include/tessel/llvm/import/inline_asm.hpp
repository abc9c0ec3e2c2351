// Inline assembly with register, memory, immediate and label operands. The graph sees its values,
// and the rest waits here until the machine instruction is made.
#pragma once

#include "tessel/llvm/import/values.hpp"
#include "tessel/llvm/register_lookups.hpp"

#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/InlineAsm.h>

namespace tessel {

struct AsmOperand {
  llvm::InlineAsm::Kind kind;
  /// If the constraint names one register.
  llvm::MCRegister reg;
  const llvm::TargetRegisterClass *regClass = nullptr;
  /// The position of the output whose register an input shares.
  std::optional<unsigned> tiedTo;
  std::int64_t immediate = 0;
  /// A memory operand is its address, in one register.
  llvm::InlineAsm::ConstraintCode memory = llvm::InlineAsm::ConstraintCode::Unknown;
  const llvm::BasicBlock *label = nullptr;
  /// A clobbered register that is also an input.
  bool isRead = false;
};

struct AsmStatement {
  const llvm::CallBase *call;
  unsigned extraInfo = 0;
  /// In the order of the constraints, which is that of the instruction's outputs and inputs.
  std::vector<AsmOperand> operands;
};

class AsmImporter {
public:
  AsmImporter(Builder &builder, ValueImporter &values, const RegisterLookups &registers)
      : b_(builder), values_(values), registers_(registers) {}

  void begin(const llvm::TargetSubtargetInfo &subtarget) {
    subtarget_ = &subtarget;
    statements.clear();
  }

  [[gnu::noinline]] Value import(const llvm::CallBase &call) {
    const auto &assembly = *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
    const Type type = values_.types(call.getType());
    if (assembly.canThrow() || call.hasOperandBundles() || b_.refusal())
      return b_.refuse("this kind of inline assembly is not supported", type);

    statement_ = {&call, extraInfoOf(call, assembly)};
    inputs_.clear();
    outputTypes_.clear();
    labels_ = 0;
    for (Constraint &constraint : subtarget_->getTargetLowering()->ParseConstraints(
             call.getDataLayout(), subtarget_->getRegisterInfo(), call)) {
      subtarget_->getTargetLowering()->ComputeConstraintToUse(constraint, llvm::SDValue());
      if (!addOperand(constraint, type))
        return b_.refuse("the constraint \"" + constraint.ConstraintCode + "\" is not supported",
                         type);
    }
    return emit(type);
  }

  llvm::SmallDenseMap<std::uint32_t, AsmStatement, 1> statements;

private:
  using Constraint = llvm::TargetLowering::AsmOperandInfo;
  using Kind = llvm::InlineAsm::Kind;

  static unsigned extraInfoOf(const llvm::CallBase &call, const llvm::InlineAsm &assembly) {
    using llvm::InlineAsm;
    const auto bitIf = [](bool isSet, unsigned bit) { return isSet ? bit : 0; };
    return bitIf(assembly.hasSideEffects(), InlineAsm::Extra_HasSideEffects) |
           bitIf(assembly.isAlignStack(), InlineAsm::Extra_IsAlignStack) |
           bitIf(call.isConvergent(), InlineAsm::Extra_IsConvergent) |
           bitIf(assembly.getDialect() == InlineAsm::AD_Intel, InlineAsm::Extra_AsmDialect);
  }

  /// Fills in the register or class. Returns the type that the value must have there, if any will
  /// do.
  Type chooseRegister(const Constraint &constraint, Type type, AsmOperand &operand) {
    const llvm::TargetRegisterInfo &registers = *subtarget_->getRegisterInfo();
    std::tie(operand.reg, operand.regClass) =
        subtarget_->getTargetLowering()->getRegForInlineAsmConstraint(
            &registers, constraint.ConstraintCode, constraint.ConstraintVT);
    const Type held = b_.held({{}, type}).type;
    if (!operand.regClass || b_.form(held) != Form::legal)
      return Type::none;
    const unsigned bits = registers_.sizeInBits(idAt<RegClass>(operand.regClass->getID()));
    if (bits == b_.bits(held))
      return held;
    const bool canWiden =
        isSimpleInteger(held) && bits > b_.bits(held) && bits <= b_.bits(b_.word());
    return canWiden ? simpleInteger(bits) : Type::none;
  }

  bool addClobber(const Constraint &constraint) {
    if (constraint.ConstraintType == llvm::TargetLowering::C_Memory) {
      statement_.extraInfo |= llvm::InlineAsm::Extra_MayLoad | llvm::InlineAsm::Extra_MayStore;
      return true;
    }
    AsmOperand operand{Kind::Clobber};
    chooseRegister(constraint, Type::none, operand);
    operand.isRead = llvm::any_of(statement_.operands, [&](const AsmOperand &other) {
      return other.kind == Kind::RegUse && other.reg &&
             registers_.overlap(idAt<Reg>(other.reg.id()), idAt<Reg>(operand.reg.id()));
    });
    // Clang names registers that the subtarget may not have.
    if (operand.reg)
      statement_.operands.push_back(operand);
    return true;
  }

  bool addInput(const Constraint &constraint) {
    const Value value = values_(constraint.CallOperandVal);
    AsmOperand operand{Kind::RegUse};
    Type wanted = Type::none;
    if (constraint.isMatchingInputConstraint()) {
      operand.tiedTo = constraint.getMatchedOperand();
      const auto earlier = std::span(statement_.operands).first(*operand.tiedTo + 1);
      if (earlier.back().kind == Kind::Mem)
        return false;
      operand.regClass = earlier.back().regClass;
      wanted =
          outputTypes_[*operand.tiedTo - std::ranges::count(earlier, Kind::Mem, &AsmOperand::kind)];
    } else if (constraint.ConstraintCode == "i" || constraint.ConstraintCode == "n") {
      const auto number = b_.constantOf(value);
      const std::int64_t immediate = value.type == Type::i1 ? number != 0 : number.value_or(0);
      statement_.operands.push_back({.kind = Kind::Imm, .immediate = immediate});
      return number.has_value();
    } else {
      wanted = chooseRegister(constraint, value.type, operand);
    }

    const bool areIntegers =
        isSimpleInteger(wanted) && b_.types[value.type].kind == TypeKind::integer;
    if (!areIntegers && wanted != value.type)
      return false;
    inputs_.push_back(b_.resize(value, wanted, Extension::any));
    statement_.operands.push_back(operand);
    return true;
  }

  bool addMemory(const Constraint &constraint) {
    if (!constraint.CallOperandVal)
      return false;
    Value address = values_(constraint.CallOperandVal);
    if (!constraint.isIndirect) {
      const std::uint64_t alignment = b_.target().stackAlignment;
      const Value slot =
          b_.stackSlot(std::max<std::uint64_t>(
                           values_.types.layoutOf(constraint.CallOperandVal->getType()).size, 1),
                       alignment);
      b_.store(std::exchange(address, slot), slot, Access::aligned(alignment));
    }
    const bool isInput = constraint.Type == llvm::InlineAsm::isInput;
    statement_.extraInfo |=
        isInput ? llvm::InlineAsm::Extra_MayLoad : llvm::InlineAsm::Extra_MayStore;
    inputs_.push_back(address);
    statement_.operands.push_back(
        {.kind = Kind::Mem,
         .regClass = subtarget_->getRegisterInfo()->getPointerRegClass(),
         .memory = subtarget_->getTargetLowering()->getInlineAsmMemConstraint(
             constraint.ConstraintCode)});
    return statement_.operands.back().memory != llvm::InlineAsm::ConstraintCode::Unknown;
  }

  bool addLabel() {
    const auto &call = llvm::cast<llvm::CallBrInst>(*statement_.call);
    statement_.operands.push_back({.kind = Kind::Imm, .label = call.getIndirectDest(labels_++)});
    return true;
  }

  bool addOperand(const Constraint &constraint, Type resultType) {
    if (constraint.Type == llvm::InlineAsm::isClobber)
      return addClobber(constraint);
    const bool isFlag = constraint.ConstraintType == llvm::TargetLowering::C_Other;
    if (constraint.Type == llvm::InlineAsm::isLabel)
      return addLabel();
    if (constraint.ConstraintType == llvm::TargetLowering::C_Memory)
      return addMemory(constraint);
    if (constraint.isIndirect)
      return false;
    if (constraint.Type == llvm::InlineAsm::isInput)
      return addInput(constraint);

    AsmOperand operand{constraint.isEarlyClobber ? Kind::RegDefEarlyClobber : Kind::RegDef};
    outputTypes_.push_back(
        chooseRegister(constraint, resultAt(resultType, outputTypes_.size()), operand));
    statement_.operands.push_back(operand);
    return !isFlag && outputTypes_.back() != Type::none;
  }

  Type resultAt(Type resultType, unsigned position) const {
    const bool hasSeveral = b_.types[resultType].kind == TypeKind::structure;
    return hasSeveral ? b_.types.member(resultType, position).type : resultType;
  }

  Value emit(Type type) {
    Graph &graph = b_.graph;
    const CallId id = graph.calls.push(
        {graph.bindings.size(), std::uint16_t(inputs_.size()), std::uint16_t(outputTypes_.size())});
    for (const Value input : inputs_) {
      graph.bindings.push({Reg::none, input.node});
      graph.countUse(input.node);
    }
    const Value statement = b_.effect(Op::inlineAsm, Type::none, index(id));
    if (labels_ != 0)
      graph.blocks[b_.currentBlock()].earlyExit = statement.node;
    statements[index(id)] = std::move(statement_);

    std::vector<Value> results;
    for (const Type held : outputTypes_) {
      const Value result = b_.node(Op::result, held, {});
      graph.bindings.push({Reg::none, result.node});
      results.push_back(b_.resize(result, resultAt(type, results.size()), Extension::any));
    }
    if (results.empty())
      return {};
    return results.size() == 1 ? results[0] : b_.compose(type, results);
  }

  Builder &b_;
  ValueImporter &values_;
  const RegisterLookups &registers_;
  const llvm::TargetSubtargetInfo *subtarget_ = nullptr;
  AsmStatement statement_{};
  std::vector<Value> inputs_;
  std::vector<Type> outputTypes_;
  unsigned labels_ = 0;
};

} // namespace tessel
