// Inline assembly with register, memory, immediate, flag and label operands. The graph sees its
// values, and the rest waits here until the machine instruction is made.
#pragma once

#include "tessel/llvm/import/asm_constants.hpp"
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
  /// How many values of the graph it takes or gives, one for each register. The flags give none.
  unsigned values = 0;
  /// The position of the output whose register an input shares.
  std::optional<unsigned> tiedTo;
  std::optional<llvm::MachineOperand> constant;
  /// A memory operand is its address: a register or else a frame object or a symbol, and an offset.
  llvm::InlineAsm::ConstraintCode memory = llvm::InlineAsm::ConstraintCode::Unknown;
  std::optional<FrameObjectId> object;
  const llvm::GlobalValue *symbol = nullptr;
  std::int64_t offset = 0;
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

  void begin(const llvm::MachineFunction &function) {
    function_ = &function;
    constants_.reset();
    statements.clear();
  }

  [[gnu::noinline]] Value import(const llvm::CallBase &call) {
    const auto &assembly = *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
    resultType_ = values_.types(call.getType());
    if (assembly.canThrow() || call.hasOperandBundles() || b_.refusal())
      return b_.refuse("this kind of inline assembly is not supported", resultType_);

    statement_ = {&call, extraInfoOf(call, assembly)};
    inputs_.clear();
    outputs_.clear();
    addresses_.clear();
    labels_ = results_ = 0;
    for (Constraint &constraint : lowering().ParseConstraints(
             call.getDataLayout(), function_->getSubtarget().getRegisterInfo(), call))
      if (!addOperand(constraint) || b_.refusal())
        return b_.refuse("the constraint \"" + constraint.ConstraintCode + "\" is not supported",
                         resultType_);
    return emit();
  }

  llvm::SmallDenseMap<std::uint32_t, AsmStatement, 1> statements;

private:
  using Constraint = llvm::TargetLowering::AsmOperandInfo;
  using Kind = llvm::InlineAsm::Kind;

  struct Output {
    /// Its position among the operands.
    unsigned operand;
    Type type;
    /// Of each of its registers.
    Type held = Type::none;
    /// Where it is stored, unless it is a result of the call.
    Value address;
    /// For a flag, the name of its condition.
    std::int64_t condition = 0;
  };

  const llvm::TargetLowering &lowering() const {
    return *function_->getSubtarget().getTargetLowering();
  }

  static unsigned extraInfoOf(const llvm::CallBase &call, const llvm::InlineAsm &assembly) {
    using llvm::InlineAsm;
    const auto bitIf = [](bool isSet, unsigned bit) { return isSet ? bit : 0; };
    return bitIf(assembly.hasSideEffects(), InlineAsm::Extra_HasSideEffects) |
           bitIf(assembly.isAlignStack(), InlineAsm::Extra_IsAlignStack) |
           bitIf(call.isConvergent(), InlineAsm::Extra_IsConvergent) |
           bitIf(assembly.getDialect() == InlineAsm::AD_Intel, InlineAsm::Extra_AsmDialect);
  }

  void findRegister(llvm::StringRef code, llvm::MVT type, AsmOperand &operand) const {
    // LLVM leaves the type of an output invalid if it has no simple one, as for `i24`.
    if (type == llvm::MVT::INVALID_SIMPLE_VALUE_TYPE)
      type = llvm::MVT::Other;
    std::tie(operand.reg, operand.regClass) = lowering().getRegForInlineAsmConstraint(
        function_->getSubtarget().getRegisterInfo(), code, type);
  }

  unsigned sizeOf(const AsmOperand &operand) const {
    return registers_.sizeInBits(idAt<RegClass>(operand.regClass->getID()));
  }

  /// Fills in the register or class, and their number. Returns the type that each one holds of a
  /// value of `type`, if any will do.
  Type chooseRegisters(const Constraint &constraint, Type type, AsmOperand &operand) {
    findRegister(constraint.ConstraintCode, constraint.ConstraintVT, operand);
    // A target may answer with its narrow class for a type that it does not expect.
    if (operand.regClass && b_.bits(type) > b_.bits(b_.word()) &&
        sizeOf(operand) < b_.bits(b_.word()))
      findRegister(constraint.ConstraintCode, llvm::MVT::getIntegerVT(b_.bits(b_.word())), operand);
    const Type held = b_.held({{}, type}).type;
    if (!operand.regClass || b_.bits(type) == 0)
      return Type::none;
    const unsigned bits = sizeOf(operand);
    operand.values = 1;
    if (b_.form(held) == Form::legal && bits == b_.bits(held) &&
        (held == type || !b_.isVector(type)))
      return held;
    if (bits == 80 && (type == Type::f32 || type == Type::f64))
      return Type::f80;
    const Type integer = simpleInteger(bits);
    if (integer == Type::none || b_.form(integer) != Form::legal)
      return Type::none;
    operand.values = llvm::divideCeil(b_.bits(type), bits);
    const bool canSplit = !operand.reg && !b_.target().isBigEndian;
    return operand.values == 1 || canSplit ? integer : Type::none;
  }

  void addInputValues(Value value, Type held, unsigned count) {
    if (held == Type::f80 && isFloat(value.type) && value.type != held)
      value = b_.convert(Op::fpextend, held, value);
    if (count == 1)
      return inputs_.push_back(carriers::reinterpret(b_, value, held));
    const Value bits = carriers::reinterpret(b_, value, b_.types.integer(count * b_.bits(held)));
    for (unsigned i = 0; i < count; ++i)
      inputs_.push_back(
          b_.resize(b_.binary(Op::srl, bits, i * b_.bits(held)), held, Extension::any));
  }

  Value joinOutputValues(std::span<const Value> pieces, Type type) {
    if (pieces[0].type == Type::f80 && type != Type::f80)
      return b_.convert(Op::fpround, type, pieces[0]);
    if (pieces.size() == 1 && (!b_.isVector(type) || b_.bits(type) == b_.bits(pieces[0].type)))
      return carriers::reinterpret(b_, pieces[0], type);
    const unsigned each = b_.bits(pieces[0].type);
    Value bits = b_.constant(b_.types.integer(b_.bits(type)), 0);
    for (unsigned i = 0; i < pieces.size(); ++i) {
      const Value piece = b_.resize(pieces[i], bits.type, Extension::zero);
      bits = b_.binary(Op::bitOr, bits, b_.binary(Op::shl, piece, i * each));
    }
    return b_.bitcast(bits, type);
  }

  bool addClobber(const Constraint &constraint) {
    if (constraint.ConstraintType == llvm::TargetLowering::C_Memory) {
      statement_.extraInfo |= llvm::InlineAsm::Extra_MayLoad | llvm::InlineAsm::Extra_MayStore;
      return true;
    }
    AsmOperand operand{Kind::Clobber};
    findRegister(constraint.ConstraintCode, constraint.ConstraintVT, operand);
    operand.isRead = llvm::any_of(statement_.operands, [&](const AsmOperand &other) {
      return other.kind == Kind::RegUse && other.reg &&
             registers_.overlap(idAt<Reg>(other.reg.id()), idAt<Reg>(operand.reg.id()));
    });
    // Clang names registers that the subtarget may not have.
    if (operand.reg)
      statement_.operands.push_back(operand);
    return true;
  }

  /// An input that shares a memory output is put there, and is that operand again.
  bool addInputInMemory(const Constraint &constraint, Value value) {
    const auto earlier = std::span(statement_.operands).first(constraint.getMatchedOperand() + 1);
    const AsmOperand output = earlier.back();
    if (output.kind != Kind::Mem || constraint.isIndirect)
      return false;
    const Value address = addresses_[std::ranges::count(earlier, Kind::Mem, &AsmOperand::kind) - 1];
    b_.store(value, address, {});
    addAddress(address, output.memory);
    statement_.extraInfo |= llvm::InlineAsm::Extra_MayLoad;
    return true;
  }

  bool isUniformClass(const llvm::TargetRegisterClass &regClass, Type type) const {
    const RegisterType &own = b_.legality().registerType(type);
    const llvm::TargetRegisterInfo &registers = *function_->getSubtarget().getRegisterInfo();
    return own.divergentClass != own.regClass &&
           registers.getCommonSubClass(&regClass, registers.getRegClass(index(own.regClass)));
  }

  bool addInput(const Constraint &constraint) {
    const Value value = values_(constraint.CallOperandVal);
    AsmOperand operand{Kind::RegUse};
    Type held = Type::none;
    if (constraint.isMatchingInputConstraint()) {
      operand.tiedTo = constraint.getMatchedOperand();
      const auto output = std::ranges::find(outputs_, *operand.tiedTo, &Output::operand);
      if (output == outputs_.end())
        return addInputInMemory(constraint, value);
      operand.regClass = statement_.operands[output->operand].regClass;
      operand.values = statement_.operands[output->operand].values;
      held = output->held;
    } else if (!AsmConstants::isImmediate(constraint.ConstraintType)) {
      held = chooseRegisters(constraint, value.type, operand);
    }
    const bool isReshaped = b_.isVector(held) && b_.bits(held) != b_.bits(value.type);
    if (held == Type::none || b_.bits(value.type) == 0 || isReshaped || constraint.isIndirect)
      return false;
    addInputValues(value, held, operand.values);
    if (isUniformClass(*operand.regClass, held))
      for (Value &input : std::span(inputs_).last(operand.values))
        input = b_.node(Op::firstLane, input.type, {}, input);
    statement_.operands.push_back(operand);
    return true;
  }

  bool addMemory(const Constraint &constraint) {
    if (!constraint.CallOperandVal ||
        (constraint.isIndirect &&
         constraint.CallOperandVal->getType()->getPointerAddressSpace() != 0))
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
    addAddress(address, lowering().getInlineAsmMemConstraint(constraint.ConstraintCode));
    return statement_.operands.back().memory != llvm::InlineAsm::ConstraintCode::Unknown;
  }

  void addAddress(Value address, llvm::InlineAsm::ConstraintCode code) {
    addresses_.push_back(address);
    AsmOperand operand{.kind = Kind::Mem,
                       .regClass =
                           function_->getSubtarget().getRegisterInfo()->getPointerRegClass(),
                       .values = 1,
                       .memory = code};
    const Value base = registers_.asmOffsets ? foldAddress(address, operand) : address;
    if (operand.values != 0)
      inputs_.push_back(base);
    statement_.operands.push_back(operand);
  }

  /// Assembly that takes every other register counts on such addresses taking none.
  Value foldAddress(Value address, AsmOperand &operand) const {
    constexpr std::int64_t reach = 1 << 22;
    const auto isNear = [](std::int64_t offset) { return offset > -reach && offset < reach; };
    NodeView base = b_.view(address);
    if (base.op() == Op::add && base.operand(1).op() == Op::imm &&
        isNear(base.operand(1).value())) {
      operand.offset = base.operand(1).value();
      base = base.operand(0);
    }
    if (base.op() == Op::frameindex) {
      operand.object = idAt<FrameObjectId>(base.value());
    } else if (base.op() == Op::globaladdr && base.symbol().reach == Reach::direct &&
               function_->getTarget().getCodeModel() != llvm::CodeModel::Large) {
      operand.symbol = static_cast<const llvm::GlobalValue *>(base.symbol().handle);
      operand.offset += base.value();
    }
    operand.values = operand.object || operand.symbol ? 0 : 1;
    return {base.id(), address.type};
  }

  bool addLabel() {
    const auto &call = llvm::cast<llvm::CallBrInst>(*statement_.call);
    statement_.operands.push_back({.kind = Kind::Imm, .label = call.getIndirectDest(labels_++)});
    return true;
  }

  /// The constraint is `{@ccNAME}`. A target that has no register for it calls that one `flags`.
  bool findFlag(const Constraint &constraint, AsmOperand &operand, Output &output) {
    llvm::StringRef name = constraint.ConstraintCode;
    findRegister(name, constraint.ConstraintVT, operand);
    if (!operand.reg)
      findRegister("{flags}", llvm::MVT::Other, operand);
    if (!name.consume_front("{@cc") || !name.consume_back("}") || name.size() > 3)
      return false;
    output.condition = conditionNamed(name);
    return operand.reg && !llvm::isa<llvm::CallBrInst>(statement_.call) &&
           b_.types[output.type].kind == TypeKind::integer;
  }

  bool addOutput(const Constraint &constraint) {
    const auto position = static_cast<unsigned>(statement_.operands.size());
    Output output{position, Type::none};
    if (constraint.isIndirect) {
      // The indirect outputs are the call's first arguments.
      output.type = values_.types(statement_.call->getParamElementType(position - results_));
      output.address = values_(constraint.CallOperandVal);
      if (llvm::isa<llvm::CallBrInst>(statement_.call))
        return false;
    } else {
      const bool hasSeveral = b_.types[resultType_].kind == TypeKind::structure;
      output.type = hasSeveral ? b_.types.member(resultType_, results_).type : resultType_;
      ++results_;
    }

    AsmOperand operand{constraint.isEarlyClobber ? Kind::RegDefEarlyClobber : Kind::RegDef};
    const bool isFlag = constraint.ConstraintType == llvm::TargetLowering::C_Other;
    if (isFlag && !findFlag(constraint, operand, output))
      return false;
    if (!isFlag)
      output.held = chooseRegisters(constraint, output.type, operand);
    statement_.operands.push_back(operand);
    outputs_.push_back(output);
    return isFlag || output.held != Type::none;
  }

  /// Null unless the operand is known now, and the constraint could take it as an immediate.
  const llvm::Constant *immediateFor(const Constraint &constraint) {
    const auto isImmediate = [&](const std::string &code) {
      return AsmConstants::isImmediate(lowering().getConstraintType(code));
    };
    if (constraint.Type != llvm::InlineAsm::isInput || constraint.isIndirect ||
        llvm::none_of(constraint.Codes, isImmediate))
      return nullptr;
    const llvm::Value *operand = constraint.CallOperandVal;
    if (const auto *constant = llvm::dyn_cast<llvm::Constant>(operand))
      return constant;
    const auto number = b_.constantOf(values_(operand));
    auto *type = llvm::dyn_cast<llvm::IntegerType>(operand->getType());
    return number && type ? llvm::ConstantInt::getSigned(type, *number) : nullptr;
  }

  bool addOperand(Constraint &constraint) {
    if (const llvm::Constant *known = immediateFor(constraint)) {
      if (!constants_)
        constants_ = std::make_unique<AsmConstants>(*function_);
      if (const auto constant = constants_->choose(constraint, *known)) {
        statement_.operands.push_back({.kind = Kind::Imm, .constant = constant});
        return true;
      }
    } else {
      lowering().ComputeConstraintToUse(constraint, llvm::SDValue());
    }
    if (constraint.Type == llvm::InlineAsm::isClobber)
      return addClobber(constraint);
    if (constraint.Type == llvm::InlineAsm::isLabel)
      return addLabel();
    if (constraint.ConstraintType == llvm::TargetLowering::C_Memory)
      return addMemory(constraint);
    return constraint.Type == llvm::InlineAsm::isInput ? addInput(constraint)
                                                       : addOutput(constraint);
  }

  Value emit() {
    Graph &graph = b_.graph;
    const CallId id = graph.calls.push({graph.bindings.size(), std::uint16_t(inputs_.size()), 0});
    for (const Value input : inputs_) {
      graph.bindings.push({Reg::none, input.node});
      graph.countUse(input.node);
    }
    const Value statement = b_.effect(Op::inlineAsm, Type::none, index(id));
    if (labels_ != 0)
      graph.blocks[b_.currentBlock()].earlyExit = statement.node;

    // The flags are read before anything is computed from the other outputs.
    std::vector<std::vector<Value>> raw;
    const Type cInt = b_.target().cInt;
    for (const Output &output : outputs_) {
      std::vector<Value> &pieces = raw.emplace_back();
      if (output.condition != 0)
        pieces.push_back(b_.effect(Op::asmFlag, cInt, 0, b_.constant(cInt, output.condition)));
      for (unsigned i = 0; i < statement_.operands[output.operand].values; ++i) {
        pieces.push_back(b_.node(Op::result, output.held, {}));
        graph.bindings.push({Reg::none, pieces.back().node});
        ++graph.calls[id].outputs;
      }
    }
    statements[index(id)] = std::move(statement_);

    std::vector<Value> results;
    for (const auto [output, pieces] : llvm::zip(outputs_, raw)) {
      const Value value = output.condition != 0 ? b_.resize(pieces[0], output.type, Extension::zero)
                                                : joinOutputValues(pieces, output.type);
      if (output.address)
        b_.store(value, output.address, {});
      else
        results.push_back(value);
    }
    if (results.empty())
      return {};
    return results.size() == 1 ? results[0] : b_.compose(resultType_, results);
  }

  Builder &b_;
  ValueImporter &values_;
  const RegisterLookups &registers_;
  const llvm::MachineFunction *function_ = nullptr;
  std::unique_ptr<AsmConstants> constants_;
  AsmStatement statement_{};
  Type resultType_ = Type::none;
  std::vector<Value> inputs_;
  /// Of the memory operands.
  std::vector<Value> addresses_;
  std::vector<Output> outputs_;
  unsigned results_ = 0;
  unsigned labels_ = 0;
};

} // namespace tessel
