// LLVM's constants and global variables as IDs of the module.
#pragma once

#include "tessel/llvm/targets/spirv/pointees.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Analysis/ConstantFolding.h>

namespace tessel::spirv {

/// Names a function or a variable, and lets other modules link to it unless it is local.
inline void publish(Lowering &lowering, ResultId id, const llvm::GlobalValue &global) {
  const std::string_view name = global.getName();
  const auto *function = llvm::dyn_cast<llvm::Function>(&global);
  if (name.contains('\0'))
    lowering.b.refuse("a name has a zero byte in it");
  if (name.empty() && !global.hasLocalLinkage())
    lowering.b.refuse("a symbol that is exported or imported needs a name");
  if (!name.empty() && (!function || lowering.registry.environment.namesFunctions))
    lowering.registry.names.emit(spv::Op::OpName, id, name);

  if (global.isDeclarationForLinker())
    lowering.registry.link(id, name, spv::LinkageType::Import);
  else if (function && function->getCallingConv() == llvm::CallingConv::SPIR_KERNEL)
    lowering.registry.addEntryPoint(id, name);
  else if (!global.hasLocalLinkage())
    lowering.registry.link(id, name, spv::LinkageType::Export);
}

class ConstantImporter {
public:
  static constexpr unsigned maxNesting = 256;

  ConstantImporter(Lowering &lowering, TypeImporter &types, Pointees &pointees)
      : lowering_(lowering), registry_(lowering.registry), types_(types), pointees_(pointees) {}

  /// `type` is either form of the constant's type, and legal. A pointer may be given any pointee,
  /// or no type at all to keep its own.
  ResultId operator()(const llvm::Constant *constant, Type type) {
    const std::pair key(constant, index(type));
    if (const ResultId known = known_.lookup(key); known != ResultId::none)
      return known;
    if (nesting_ == maxNesting || lowering_.b.refusal())
      return refuse("a constant nests more than 256 deep");
    ++nesting_;
    const ResultId made =
        constant->getType()->isPointerTy() ? pointer(*constant, type) : data(*constant, type);
    --nesting_;
    return known_[key] = made;
  }

private:
  ResultId refuse(std::string reason) {
    lowering_.b.refuse(std::move(reason));
    return registry_.undefined(registry_.pointerTo(Type::i8, Space::global));
  }

  ResultId data(const llvm::Constant &constant, Type type) {
    if (llvm::isa<llvm::UndefValue>(constant))
      return registry_.undefined(type);
    if (constant.isNullValue())
      return registry_.constant(type, 0);
    const TypeInfo info = registry_.types[type];
    if (info.kind == TypeKind::array && types_.isBytes(constant.getType()))
      return bytes(constant, type);
    if (const auto *number = llvm::dyn_cast<llvm::ConstantInt>(&constant))
      return registry_.constant(type, number->getZExtValue());
    if (const auto *number = llvm::dyn_cast<llvm::ConstantFP>(&constant))
      return registry_.constant(type, number->getValueAPF().bitcastToAPInt().getZExtValue());
    if (const auto *expression = llvm::dyn_cast<llvm::ConstantExpr>(&constant))
      return arithmetic(*expression, type);
    if (!llvm::isa<llvm::ConstantAggregate, llvm::ConstantDataSequential>(constant))
      return refuse("this kind of constant is not supported");
    // A vector of one lane.
    if (info.count == 0)
      return (*this)(constant.getAggregateElement(0U), type);

    const auto *numbers = llvm::dyn_cast<llvm::ConstantDataSequential>(&constant);
    return composite(type, [&](unsigned i, Type member) {
      if (!numbers)
        return (*this)(constant.getAggregateElement(i), member);
      return registry_.constant(
          member, isFloat(member) ? numbers->getElementAsAPFloat(i).bitcastToAPInt().getZExtValue()
                                  : numbers->getElementAsInteger(i));
    });
  }

  ResultId composite(Type type, std::invocable<unsigned, Type> auto make) {
    constexpr unsigned maxMembers = Section::maxInstructionWords - 3;
    const unsigned count = registry_.types[type].count;
    if (count > maxMembers)
      return refuse("a constant has more than 65532 elements");
    std::vector<ResultId> members;
    for (unsigned i = 0; i < count; ++i)
      members.push_back(make(i, registry_.types.member(type, i).type));
    return registry_.composite(type, members);
  }

  ResultId bytes(const llvm::Constant &constant, Type type) {
    llvm::Type *byte = llvm::Type::getInt8Ty(constant.getContext());
    return composite(type, [&](unsigned i, Type member) {
      const llvm::Constant *read = llvm::ConstantFoldLoadFromConst(
          const_cast<llvm::Constant *>(&constant), byte, llvm::APInt(64, i), types_.layout);
      return read ? (*this)(read, member) : refuse("this constant cannot be written as bytes");
    });
  }

  ResultId arithmetic(const llvm::ConstantExpr &expression, Type type) {
    spv::Op op = spv::Op::OpNop;
    switch (expression.getOpcode()) {
    case llvm::Instruction::PtrToInt: op = spv::Op::OpConvertPtrToU; break;
    case llvm::Instruction::Trunc: op = spv::Op::OpUConvert; break;
    case llvm::Instruction::Add: op = spv::Op::OpIAdd; break;
    case llvm::Instruction::Sub: op = spv::Op::OpISub; break;
    case llvm::Instruction::Xor: op = spv::Op::OpBitwiseXor; break;
    default: break;
    }
    return op == spv::Op::OpNop || !isWholeInteger(expression.getType())
               ? unsupported()
               : onOperands(op, type, expression);
  }

  static bool isWholeInteger(const llvm::Type *type) {
    const unsigned bits = type->isIntegerTy() ? type->getIntegerBitWidth() : 0;
    return bits >= 8 && bits <= 64 && std::has_single_bit(bits);
  }

  ResultId unsupported() { return refuse("this constant expression is not supported"); }

  ResultId onOperands(spv::Op op, Type type, const llvm::User &expression, Type first = {}) {
    std::vector<ResultId> operands;
    for (const llvm::Value *operand : expression.operand_values()) {
      llvm::Type *own = operand->getType();
      if (!own->isPointerTy() && !isWholeInteger(own))
        return unsupported();
      operands.push_back((*this)(llvm::cast<llvm::Constant>(operand),
                                 own->isPointerTy() ? first : types_.value(own)));
    }
    return registry_.linked(op, type, operands);
  }

  ResultId pointer(const llvm::Constant &constant, Type wanted) {
    const Type plain = types_.require(types_.value(constant.getType()), constant.getType());
    if (lowering_.b.refusal())
      return unsupported();
    const Type type = wanted == Type::none ? plain : wanted;
    if (llvm::isa<llvm::UndefValue, llvm::ConstantPointerNull>(constant))
      return data(constant, type);
    if (const auto *cast = llvm::dyn_cast<llvm::AddrSpaceCastOperator>(&constant))
      return changeSpace(*cast, type);
    if (llvm::Operator::getOpcode(&constant) == llvm::Instruction::IntToPtr)
      return onOperands(spv::Op::OpConvertUToPtr, type, constant);

    // The rest have a pointee of their own. A variable is cast even to that, to make it a constant.
    if (wanted != Type::none) {
      const ResultId own = (*this)(&constant, Type::none);
      const bool fits = registry_.typeOf(own) == wanted && registry_.kindOf(own) == IdKind::linked;
      return fits ? own : registry_.linked(spv::Op::OpBitcast, wanted, {{own}});
    }
    if (const auto *global = llvm::dyn_cast<llvm::GlobalVariable>(&constant))
      return variable(*global);
    if (const auto *address = llvm::dyn_cast<llvm::GEPOperator>(&constant))
      return elementAddress(*address, plain);
    if (const auto *alias = llvm::dyn_cast<llvm::GlobalAlias>(&constant))
      return (*this)(alias->getAliasee(), Type::none);
    return refuse("the address of a function or a block cannot be taken");
  }

  ResultId changeSpace(const llvm::AddrSpaceCastOperator &cast, Type type) {
    const Space source = spaceOf(cast.getPointerOperand()->getType());
    if (cast.getSrcAddressSpace() > index(Space::generic) ||
        !Lowering::canChangeSpace(source, registry_.spaceOf(type)))
      return refuse(std::string(Lowering::illegalSpaceChange));
    const spv::Op op =
        source == Space::generic ? spv::Op::OpGenericCastToPtr : spv::Op::OpPtrCastToGeneric;
    return onOperands(op, type, cast, registry_.pointerTo(registry_.pointeeOf(type), source));
  }

  /// In bytes, as the optimiser would write it.
  ResultId elementAddress(const llvm::GEPOperator &address, Type bytes) {
    llvm::APInt offset(types_.layout.getIndexTypeSizeInBits(address.getType()), 0);
    if (!address.accumulateConstantOffset(types_.layout, offset))
      return unsupported();
    const ResultId base = (*this)(llvm::cast<llvm::Constant>(address.getPointerOperand()), bytes);
    const ResultId distance = registry_.constant(registry_.environment.size, offset.getSExtValue());
    return registry_.linked(spv::Op::OpPtrAccessChain, bytes, {{base, distance}});
  }

  ResultId variable(const llvm::GlobalVariable &global) {
    const Space space = spaceOf(global.getType());
    const auto refuseIt = [&](const char *reason) {
      return refuse("the variable '" + global.getName().str() + "' " + reason);
    };
    types_.require(types_.stored(global.getValueType()), global.getValueType());
    if (space == Space::function || space == Space::generic || global.isThreadLocal())
      return refuseIt("is not in the global, constant or local address space");
    if (lowering_.b.refusal() || !started_.insert(&global).second)
      return refuseIt("is reached from its own initialiser");

    const Type type = pointees_.of(&global);
    const llvm::Constant *value =
        global.isDeclarationForLinker() ? nullptr : global.getInitializer();
    ResultId initializer = ResultId::none;
    if (value && llvm::isa<llvm::UndefValue>(value))
      initializer = space == Space::local ? ResultId::none : registry_.constant(type, 0);
    else if (value && space == Space::local)
      return refuseIt("is local, and cannot have an initialiser");
    else if (value)
      initializer = (*this)(value, type);

    const ResultId id = registry_.variable(registry_.pointerTo(type, space), initializer);
    publish(lowering_, id, global);
    if (global.isConstant())
      registry_.decorate(id, spv::Decoration::Constant);
    if (const Word alignment = types_.extraAlignment(global.getValueType(), global.getAlign());
        alignment > 1)
      registry_.decorate(id, spv::Decoration::Alignment, alignment);
    return id;
  }

  Lowering &lowering_;
  Registry &registry_;
  TypeImporter &types_;
  Pointees &pointees_;
  llvm::DenseMap<std::pair<const llvm::Constant *, unsigned>, ResultId> known_;
  llvm::SmallPtrSet<const llvm::GlobalVariable *, 8> started_;
  unsigned nesting_ = 0;
};

} // namespace tessel::spirv
