// What the importers of one module share, and the graph's value for each of LLVM's.
#pragma once

#include "tessel/llvm/targets/spirv/constants.hpp"
#include "tessel/targets/spirv/builtins.hpp"

namespace tessel::spirv {

class Context {
public:
  Context(const llvm::Module &module, Environment environment)
      : lowering(environment), types(lowering, memory, module.getDataLayout()) {}

  void beginFunction(const llvm::Function &function) {
    constexpr std::size_t valuesPerBlock = 8;
    values_.clear(valuesPerBlock * function.getMaxBlockNumber());
    builtins.beginFunction();
  }

  /// Blocks are imported after their dominators, so an instruction has its value by now.
  Value operator()(const llvm::Value *value) {
    const auto *fixed = llvm::dyn_cast<llvm::Constant>(value);
    return fixed ? constant(*fixed) : values_.find(value);
  }

  void define(const llvm::Value &source, Value value) { values_[&source] = value; }

  bool isOutOfTypes() const { return b.types.size() > UINT16_MAX; }

  /// Refuses the function if SPIR-V has nothing like it.
  Type typeOf(llvm::Type *type) { return types.require(types.value(type), type); }

  /// With the pointee that was deduced for `owner`.
  Type typeOf(llvm::Type *type, const llvm::Value &owner) {
    const Type plain = typeOf(type);
    if (!registry.isPointer(plain))
      return plain;
    return registry.pointerTo(pointees.of(&owner), registry.spaceOf(plain));
  }
  Type typeOf(const llvm::Value &value) { return typeOf(value.getType(), value); }

  Value elementAddress(const llvm::GEPOperator &address) {
    const Type type = typeOf(address);
    const Value base = (*this)(address.getPointerOperand());
    const Type source = types.stored(address.getSourceElementType());
    types.require(source, address.getSourceElementType());
    if (b.refusal() || !address.hasIndices())
      return base;
    if (types.elementOf(address) == Type::none)
      return memory.byteAddress(base, offsetOf(address));

    llvm::SmallVector<Value, 8> indices;
    for (const llvm::Use &operand : address.indices()) {
      // Consumers differ on whether a narrow index is signed.
      const Value position = (*this)(operand);
      const bool isKept = position.type == Type::i32 && b.constantOf(position) >= 0;
      indices.push_back(isKept ? position : toSize(position));
    }
    return memory.elementAddress(type, base, source, indices, address.isInBounds());
  }

  Lowering lowering;
  Builder &b = lowering.b;
  Registry &registry = lowering.registry;
  Memory memory{lowering};
  BuiltinLowering builtins{lowering, memory};
  TypeImporter types;
  Pointees pointees{types, registry};
  ConstantImporter constants{lowering, types, pointees};

private:
  Value constant(const llvm::Constant &value) {
    const Type type = typeOf(value.getType());
    if (b.refusal() || llvm::isa<llvm::UndefValue>(value))
      return b.undef(type);
    if (const auto *number = llvm::dyn_cast<llvm::ConstantInt>(&value))
      return fromBits(type, number->getValue());
    if (const auto *number = llvm::dyn_cast<llvm::ConstantFP>(&value))
      return fromBits(type, number->getValueAPF().bitcastToAPInt());
    if (llvm::isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator>(value))
      return address(value, type);
    if (b.form(type) == Form::legal)
      return lowering.known(constants(&value, registry.isPointer(type) ? Type::none : type));
    if (llvm::isa<llvm::ConstantExpr>(value))
      return b.refuse("this constant expression is not supported", type);
    return b.floating([&] {
      return composites::generate(
          b, type, [&](unsigned i) { return constant(*value.getAggregateElement(i)); });
    });
  }

  /// As instructions, which consumers handle better than constants that hold addresses.
  Value address(const llvm::Constant &value, Type type) {
    if (nesting_ == ConstantImporter::maxNesting)
      return b.refuse("a constant nests more than 256 deep", type);
    ++nesting_;
    const Value made = b.floating([&] {
      if (const auto *element = llvm::dyn_cast<llvm::GEPOperator>(&value))
        return elementAddress(*element);
      const Value source = (*this)(value.getOperand(0));
      const Type to = registry.pointerTo(registry.pointeeOf(source.type), registry.spaceOf(type));
      return b.refusal() ? source : lowering.changeSpace(source, to);
    });
    --nesting_;
    return made;
  }

  Value toSize(Value number) {
    return b.resize(number, registry.environment.size, Extension::sign);
  }

  Value offsetOf(const llvm::GEPOperator &address) {
    const Type size = registry.environment.size;
    llvm::SmallMapVector<llvm::Value *, llvm::APInt, 4> scaled;
    llvm::APInt fixed(b.bits(size), 0);
    address.collectOffset(types.layout, b.bits(size), scaled, fixed);
    Value offset = b.constant(size, fixed.getSExtValue());
    for (const auto &[position, stride] : scaled)
      offset = b.binary(Op::add, offset,
                        b.binary(Op::mul, toSize((*this)(position)), stride.getSExtValue()));
    return offset;
  }

  Value fromBits(Type type, const llvm::APInt &bits) {
    const Value lane =
        b.constantFromBits(registry.laneOf(type), {bits.getRawData(), bits.getNumWords()});
    return b.isVector(type) ? b.splat(type, lane) : lane;
  }

  PointerMap<Value> values_;
  unsigned nesting_ = 0;
};

} // namespace tessel::spirv
