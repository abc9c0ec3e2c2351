// The graph's value for each of LLVM's, and the operations that instructions share with constant
// expressions.
#pragma once

#include "tessel/llvm/import/operations.hpp"
#include "tessel/llvm/import/target_importer.hpp"
#include "tessel/llvm/import/types.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/SaveAndRestore.h>
#include <llvm/Target/TargetMachine.h>

namespace tessel {

class ValueImporter {
public:
  explicit ValueImporter(Builder &builder) : types(builder), b_(builder) {}

  void begin(const llvm::TargetMachine &machine, const llvm::Function &function) {
    machine_ = &machine;
    known_.clear(valuesPerBlock * function.getMaxBlockNumber());
    arguments.assign(function.arg_size(), {});
  }

  [[gnu::always_inline]] Value operator()(const llvm::Value *value) {
    if (!llvm::isa<llvm::Instruction>(value))
      return argumentOrConstant(value);
    const Value known = known_.find(value);
    return known ? known : notYetDefined(value);
  }

  /// Adds nothing to the graph. No value if the graph does not have it yet.
  Value find(const llvm::Value *value) {
    const auto *argument = llvm::dyn_cast<llvm::Argument>(value);
    return argument ? arguments[argument->getArgNo()] : known_[value];
  }

  void define(const llvm::Instruction &instruction, Value value) {
    if (instruction.use_empty())
      return;
    const Value standIn = std::exchange(known_[&instruction], value);
    if (standIn && !b_.refusal()) [[unlikely]]
      b_.resolve(standIn, value);
  }

  Value binary(const llvm::User &user, Op op, NodeFlags flags = {}) {
    const Value left = (*this)(user.getOperand(0));
    return b_.binary(op, left, (*this)(user.getOperand(1)), flags);
  }

  Value cast(const llvm::Operator &cast) {
    using llvm::Instruction;
    const Value source = (*this)(cast.getOperand(0));
    const Type to = types(cast.getType());
    if (b_.refusal()) [[unlikely]]
      return b_.undef(to);
    switch (cast.getOpcode()) {
    case Instruction::BitCast: return b_.bitcast(source, to);
    case Instruction::AddrSpaceCast: {
      const auto &change = llvm::cast<llvm::AddrSpaceCastOperator>(cast);
      if (target)
        return target->cast(source, change.getSrcAddressSpace(), change.getDestAddressSpace());
      if (machine_->isNoopAddrSpaceCast(change.getSrcAddressSpace(), change.getDestAddressSpace()))
        return source;
      return b_.refuse("this cast between address spaces is not supported", to);
    }
    default: return convertNumber(b_, cast.getOpcode(), source, to);
    }
  }

  Value elementAddress(const llvm::GEPOperator &address) {
    llvm::SmallVector<Subscript, 6> steps;
    llvm::Type *type = address.getSourceElementType();
    for (const llvm::Use &index : address.indices()) {
      const llvm::ConstantInt *number = uniformNumber(index);
      const bool isSmall = number && number->getBitWidth() <= 64;
      Subscript step{isSmall ? Value{} : (*this)(index), isSmall ? number->getSExtValue() : 0};
      const bool isFirst = steps.empty();
      if (!isFirst && type->isStructTy()) {
        const llvm::StructLayout *fields = types.layoutOf(type).fields;
        step.offset = fields ? fields->getElementOffset(step.constant).getFixedValue() : 0;
        type = type->getContainedType(step.constant);
      } else {
        type = isFirst ? type : type->getContainedType(0);
        const bool isNeeded = !isSmall || step.constant != 0;
        step.stride = isNeeded ? types.layoutOf(type).size : 0;
      }
      steps.push_back(step);
    }
    Value base = (*this)(address.getPointerOperand());
    if (address.getType()->isVectorTy() && !b_.isVector(base.type)) [[unlikely]]
      base = b_.splat(types(address.getType()), base);
    return b_.refusal() ? base : b_.elementAddress(base, Type::none, steps);
  }

  TypeImporter types;
  Buffer<Value> arguments;
  /// Null for most targets.
  std::unique_ptr<TargetImporter> target;

private:
  static constexpr std::size_t valuesPerBlock = 8;
  static constexpr unsigned maxNesting = 256;
  /// Larger offsets could take a relocation out of the range that its code model promises.
  static constexpr std::uint64_t maxSymbolOffset = (1 << 20) - 1;

  /// A constant integer, or the one that fills a vector.
  static const llvm::ConstantInt *uniformNumber(const llvm::Value *value) {
    const auto *fixed = llvm::dyn_cast<llvm::Constant>(value);
    if (fixed && fixed->getType()->isVectorTy()) [[unlikely]]
      fixed = fixed->getSplatValue();
    return llvm::dyn_cast_if_present<llvm::ConstantInt>(fixed);
  }

  [[gnu::noinline]] Value argumentOrConstant(const llvm::Value *value) {
    if (const auto *argument = llvm::dyn_cast<llvm::Argument>(value))
      return arguments[argument->getArgNo()];
    const auto *number = llvm::dyn_cast<llvm::ConstantInt>(value);
    if (number && number->getBitWidth() <= 64)
      return b_.constant(types(number->getType()), number->getSExtValue());
    return constant(llvm::cast<llvm::Constant>(value));
  }

  [[gnu::noinline]] Value notYetDefined(const llvm::Value *value) {
    const Value standIn = b_.forward(types(value->getType()));
    return known_[value] = standIn;
  }

  [[gnu::noinline]] Value constant(const llvm::Constant *value) {
    if (value->getType()->isPointerTy() && llvm::isa<llvm::ConstantPointerNull>(value))
      return b_.constant(types(value->getType()), 0);
    if (const Value known = known_[value])
      return known;
    const Type type = types(value->getType());
    if (nesting_ == maxNesting || b_.refusal())
      return b_.refuse("a constant nests more than 256 deep", type);

    const auto *global = llvm::dyn_cast<llvm::GlobalValue>(value);
    if (global && global->isThreadLocal())
      return threadLocalAddress(*global);
    if (global)
      return known_[value] = target ? target->address(*global) : globalAddress(*global);

    const llvm::SaveAndRestore deeper(nesting_, nesting_ + 1);
    // An address within a thread's variable is computed where it is used, as an instruction would
    // be.
    if (llvm::isa<llvm::GEPOperator>(value) && !b_.isFloating() && value->isThreadDependent())
      return makeConstant(*value, type);
    const Value made = b_.floating([&] { return makeConstant(*value, type); });
    return known_[value] = made;
  }

  Value fromBits(Type type, const llvm::APInt &bits) {
    const std::span words(bits.getRawData(), bits.getNumWords());
    if (!b_.isVector(type))
      return b_.constantFromBits(type, words);
    return b_.splat(type, b_.constantFromBits(b_.types[type].element, words));
  }

  Value makeConstant(const llvm::Constant &value, Type type) {
    if (llvm::isa<llvm::UndefValue>(value))
      return b_.undef(type);
    if (llvm::isa<llvm::ConstantAggregateZero>(value))
      return b_.zero(type);
    if (const auto *number = llvm::dyn_cast<llvm::ConstantInt>(&value))
      return fromBits(type, number->getValue());
    if (const auto *number = llvm::dyn_cast<llvm::ConstantFP>(&value))
      return fromBits(type, number->getValueAPF().bitcastToAPInt());
    if (llvm::isa<llvm::BlockAddress>(value))
      return b_.address({.kind = Op::blockaddress, .handle = &value});
    if (const auto *expression = llvm::dyn_cast<llvm::ConstantExpr>(&value))
      return evaluate(*expression, type);
    if (!llvm::isa<llvm::ConstantAggregate, llvm::ConstantDataSequential>(value))
      return b_.refuse("this kind of constant is not supported", type);

    return composites::generate(b_, type,
                                [&](unsigned i) { return (*this)(value.getAggregateElement(i)); });
  }

  Value evaluate(const llvm::ConstantExpr &expression, Type type) {
    if (expression.isCast())
      return cast(llvm::cast<llvm::Operator>(expression));
    switch (expression.getOpcode()) {
    case llvm::Instruction::GetElementPtr:
      return elementAddress(llvm::cast<llvm::GEPOperator>(expression));
    case llvm::Instruction::Add: return binary(expression, Op::add);
    case llvm::Instruction::Sub: return binary(expression, Op::sub);
    case llvm::Instruction::Xor: return binary(expression, Op::bitXor);
    default: return b_.refuse("this constant expression is not supported", type);
    }
  }

  Value globalAddress(const llvm::GlobalValue &global) {
    if (global.isTagged())
      return b_.refuse("tagged globals are not supported", b_.target().pointer);
    if (global.isAbsoluteSymbolRef())
      return b_.refuse("absolute symbols are not supported", b_.target().pointer);
    // A weak symbol that is missing is null, which may be too far away to reach directly.
    const bool isDirect =
        machine_->shouldAssumeDSOLocal(&global) && !global.hasExternalWeakLinkage();
    Symbol symbol{Op::globaladdr, isDirect ? Reach::direct : Reach::throughTable};
    symbol.handle = &global;
    if (isDirect && machine_->isLargeGlobalValue(&global)) [[unlikely]]
      symbol.reach = Reach::absolute;
    if (const auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
        variable && isDirect) {
      symbol.alignLog2 = llvm::Log2(variable->getAlign().valueOrOne());
      if (variable->getValueType()->isSized())
        symbol.extent = std::min(types.layoutOf(variable->getValueType()).size, maxSymbolOffset);
    }
    return b_.address(symbol);
  }

  Value threadLocalAddress(const llvm::GlobalValue &global) {
    if (machine_->useEmulatedTLS())
      return b_.refuse("emulated thread-local storage is not supported", b_.target().pointer);
    constexpr std::array reaches{Reach::generalDynamic, Reach::localDynamic, Reach::initialExec,
                                 Reach::localExec};
    const Value address = b_.address({.kind = Op::globaltlsaddr,
                                      .reach = reaches[machine_->getTLSModel(&global)],
                                      .handle = &global});
    if (!machine_->getTargetTriple().isOSDarwin() || b_.refusal())
      return address;
    // There the symbol is a descriptor, whose first word is a routine that finds the variable.
    const Parameter pointer{address.type};
    const Access access = Access::aligned(memory::bytesOf(b_, address.type));
    return b_.call({CallingConv::threadLocal, pointer, {&pointer, 1}},
                   b_.load(address.type, address, access), {{address}});
  }

  Builder &b_;
  const llvm::TargetMachine *machine_ = nullptr;
  PointerMap<Value> known_;
  unsigned nesting_ = 0;
};

} // namespace tessel
