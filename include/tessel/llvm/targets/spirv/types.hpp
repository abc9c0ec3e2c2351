// LLVM's types as the graph's, for SPIR-V. A type has one form as a value and one in memory. Either
// is `Type::none` if SPIR-V has nothing like it, and here every pointer points to bytes.
#pragma once

#include "tessel/support/pointer_map.hpp"
#include "tessel/targets/spirv/memory.hpp"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace tessel::spirv {

inline Space spaceOf(const llvm::Type *pointer) {
  return idAt<Space>(pointer->getPointerAddressSpace());
}

class TypeImporter {
public:
  static constexpr unsigned maxNesting = 64;

  TypeImporter(Lowering &lowering, Memory &memory, const llvm::DataLayout &layout)
      : layout(layout), b_(lowering.b), registry_(lowering.registry), memory_(memory) {}

  Type value(llvm::Type *type) { return formsOf(type).value; }
  Type stored(llvm::Type *type) { return formsOf(type).stored; }

  /// Whether memory holds it as plain bytes, because SPIR-V would lay out its parts differently.
  bool isBytes(llvm::Type *type) { return formsOf(type).isBytes; }

  /// Refuses the function, and gives a placeholder, for a type that is none.
  Type require(Type imported, const llvm::Type *type) {
    if (imported != Type::none) [[likely]]
      return imported;
    std::string name;
    llvm::raw_string_ostream(name) << *type;
    b_.refuse("the type " + name + " is not supported");
    return Type::i32;
  }

  /// What an alloca of a constant size holds.
  static llvm::Type *allocated(const llvm::AllocaInst &alloca) {
    const auto *count = llvm::dyn_cast<llvm::ConstantInt>(alloca.getArraySize());
    if (!count || count->isOne() || !llvm::ArrayType::isValidElementType(alloca.getAllocatedType()))
      return alloca.getAllocatedType();
    return llvm::ArrayType::get(alloca.getAllocatedType(), count->getLimitedValue());
  }

  /// What an access chain with the same indices points to. None if the address must be worked out
  /// in bytes instead.
  Type elementOf(const llvm::GEPOperator &address) {
    const Forms source = formsOf(address.getSourceElementType());
    Type element = source.isBytes ? Type::none : source.stored;
    for (const llvm::Use *at = address.idx_begin() + 1; at < address.idx_end(); ++at) {
      if (b_.types[element].kind != TypeKind::structure)
        element = b_.types[element].element;
      else if (const auto *field = llvm::dyn_cast<llvm::ConstantInt>(at->get()))
        element = b_.types.member(element, field->getZExtValue()).type;
      else
        return Type::none;
    }
    return element;
  }

  /// 1 unless SPIR-V must be told.
  std::uint64_t extraAlignment(llvm::Type *type, llvm::MaybeAlign given) {
    const llvm::Align natural = layout.getABITypeAlign(type);
    const llvm::Align wanted = given.value_or(natural);
    return isBytes(type) || wanted > natural ? wanted.value() : 1;
  }

  const llvm::DataLayout &layout;

private:
  struct Forms {
    Type value = Type::none;
    Type stored = Type::none;
    bool isBytes = false;
    /// 0 until it has been imported.
    std::uint8_t height = 0;
  };

  Forms formsOf(llvm::Type *type, unsigned depth = 0) {
    const Forms known = forms_.find(type);
    return known.height != 0 ? known : import(type, depth);
  }

  [[gnu::noinline]] Forms import(llvm::Type *type, unsigned depth) {
    if (depth > maxNesting || type->isScalableTy())
      return {.height = 1};
    const Forms made = type->isAggregateType() ? aggregate(type, depth) : simple(type);
    return forms_[type] = made.height > maxNesting ? Forms{.height = 1} : made;
  }

  Forms simple(llvm::Type *type) {
    const Type value = simpleValue(type);
    const Type stored = value == Type::none ? Type::none : memory_.storedType(value);
    if (value != Type::none && stored == Type::none)
      return {value, bytesOf(type), true, 1};
    return {value, stored, false, 1};
  }

  Type simpleValue(llvm::Type *type) {
    switch (type->getTypeID()) {
    case llvm::Type::VoidTyID: return registry_.nothing;
    case llvm::Type::HalfTyID: return Type::f16;
    case llvm::Type::FloatTyID: return Type::f32;
    case llvm::Type::DoubleTyID: return Type::f64;
    case llvm::Type::IntegerTyID: {
      const unsigned bits = type->getIntegerBitWidth();
      return bits <= Builder::maxIntegerBits ? b_.types.integer(bits) : Type::none;
    }
    case llvm::Type::PointerTyID:
      if (type->getPointerAddressSpace() > index(Space::generic))
        return Type::none;
      return registry_.pointerTo(Type::i8, spaceOf(type));
    case llvm::Type::FixedVectorTyID: {
      const unsigned count = llvm::cast<llvm::FixedVectorType>(type)->getNumElements();
      const Type lane = type->isPtrOrPtrVectorTy() ? Type::none : value(type->getScalarType());
      const bool fits = count <= Builder::maxRegistersPerValue &&
                        count * b_.bits(lane) <= Builder::maxIntegerBits;
      return lane != Type::none && fits ? b_.types.vector(lane, count) : Type::none;
    }
    case llvm::Type::TargetExtTyID: return opaque(*llvm::cast<llvm::TargetExtType>(type));
    default: return Type::none;
    }
  }

  Type opaque(const llvm::TargetExtType &type) {
    if (type.getName() == "spirv.Sampler")
      return registry_.opaque(spv::Op::OpTypeSampler);
    if (type.getName() == "spirv.Event")
      return registry_.opaque(spv::Op::OpTypeEvent);
    if (type.getName() != "spirv.Image" || type.getNumIntParameters() != 7)
      return Type::none;
    const auto at = [&](unsigned i) { return static_cast<std::uint8_t>(type.getIntParameter(i)); };
    return registry_.image({at(0), at(1), at(2), at(3), at(4), at(5), at(6)});
  }

  Forms aggregate(llvm::Type *type, unsigned depth) {
    Forms whole{.isBytes = type->isArrayTy() && type->getArrayNumElements() == 0, .height = 1};
    if (!type->isSized())
      return whole;
    std::vector<Field> fields;
    for (llvm::Type *member : type->subtypes()) {
      const Forms part = formsOf(member, depth + 1);
      if (part.stored == Type::none)
        return whole;
      fields.push_back({part.stored});
      whole.isBytes |= part.isBytes;
      whole.height = std::max<std::uint8_t>(whole.height, part.height + 1);
    }

    if (whole.isBytes)
      whole.stored = bytesOf(type);
    else if (auto *structure = llvm::dyn_cast<llvm::StructType>(type))
      whole.stored = whole.value = b_.types.structure(fields, structure->isPacked());
    else if (type->getArrayNumElements() <= UINT32_MAX)
      whole.stored = whole.value = b_.types.array(fields[0].type, type->getArrayNumElements(), 0);
    return whole;
  }

  /// SPIR-V has no empty array.
  Type bytesOf(llvm::Type *type) {
    const std::uint64_t size = layout.getTypeAllocSize(type).getFixedValue();
    if (size == 0)
      return b_.types.structure({});
    return size <= UINT32_MAX ? b_.types.array(Type::i8, size, 0) : Type::none;
  }

  Builder &b_;
  Registry &registry_;
  Memory &memory_;
  PointerMap<Forms> forms_;
};

} // namespace tessel::spirv
