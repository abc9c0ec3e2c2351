// LLVM's types as Tessel's, and their sizes. Answers are kept for as long as the module.
#pragma once

#include "tessel/legalize/legalize.hpp"
#include "tessel/support/pointer_map.hpp"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>

namespace tessel {

class TypeImporter {
public:
  static constexpr unsigned maxNesting = 64;

  struct Layout {
    bool isKnown = false;
    std::uint64_t size = 0;
    /// Null unless it is a struct.
    const llvm::StructLayout *fields = nullptr;
  };

  explicit TypeImporter(Builder &builder) : b_(builder) {}

  /// Unless `takesAnyPointer`, all must have the width of those in address space 0.
  void beginModule(const llvm::DataLayout &dataLayout, bool takesAnyPointer) {
    dataLayout_ = &dataLayout;
    pointer_ = simpleInteger(dataLayout.getPointerSizeInBits());
    takesAnyPointer_ = takesAnyPointer;
  }

  /// Refuses the function, and gives a placeholder, if values of this type cannot be held.
  Type operator()(llvm::Type *type) {
    if (type->isPointerTy() && type->getPointerAddressSpace() == 0)
      return pointer_;
    if (const auto *integer = llvm::dyn_cast<llvm::IntegerType>(type))
      if (const Type simple = simpleInteger(integer->getBitWidth()); simple != Type::none)
        return simple;
    return type->isVoidTy() ? Type::none : importOrRefuse(type);
  }

  Layout layoutOf(llvm::Type *type) {
    const Layout known = layouts_[type];
    return known.isKnown ? known : measure(type);
  }

  std::uint64_t alignmentOf(llvm::Type *type) const {
    return dataLayout_->getABITypeAlign(type).value();
  }

private:
  struct Imported {
    Type type = Type::none;
    /// An upper bound on the registers that a value takes.
    std::uint64_t scalars = 0;
  };

  [[gnu::noinline]] Type importOrRefuse(llvm::Type *type) {
    const Type imported = import(type, 0).type;
    if (imported != Type::none)
      return imported;
    std::string name;
    llvm::raw_string_ostream(name) << *type;
    b_.refuse("values of type " + name + " are not supported");
    return b_.target().pointer;
  }

  [[gnu::noinline]] Layout measure(llvm::Type *type) {
    if (type->isScalableTy()) {
      b_.refuse("scalable types are not supported");
      return {};
    }
    auto *structure = llvm::dyn_cast<llvm::StructType>(type);
    return layouts_[type] = {true, dataLayout_->getTypeAllocSize(type).getFixedValue(),
                             structure ? dataLayout_->getStructLayout(structure) : nullptr};
  }

  Imported import(llvm::Type *type, unsigned depth) {
    if (const Imported known = imported_[type]; known.type != Type::none)
      return known;
    const Imported fresh = depth < maxNesting ? convert(type, depth + 1) : Imported{};
    return fresh.scalars <= Builder::maxRegistersPerValue ? imported_[type] = fresh : Imported{};
  }

  Imported convert(llvm::Type *type, unsigned depth) {
    switch (type->getTypeID()) {
    case llvm::Type::HalfTyID: return {Type::f16, 1};
    case llvm::Type::BFloatTyID: return {Type::bf16, 1};
    case llvm::Type::FloatTyID: return {Type::f32, 1};
    case llvm::Type::DoubleTyID: return {Type::f64, 1};
    case llvm::Type::X86_FP80TyID:
      return b_.form(Type::f80) == Form::legal ? Imported{Type::f80, 1} : Imported{};
    case llvm::Type::FP128TyID: return {Type::f128, 1};
    case llvm::Type::IntegerTyID: {
      const unsigned bits = type->getIntegerBitWidth();
      if (bits > Builder::maxIntegerBits)
        return {};
      return {b_.types.integer(bits), llvm::divideCeil(bits, b_.bits(b_.word()))};
    }
    case llvm::Type::PointerTyID: {
      const Type integer = simpleInteger(dataLayout_->getPointerTypeSizeInBits(type));
      const bool isHeld = integer == pointer_ || (takesAnyPointer_ && integer <= Type::i64);
      return isHeld ? Imported{integer, 1} : Imported{};
    }
    case llvm::Type::FixedVectorTyID:
    case llvm::Type::ArrayTyID: return convertSequence(type, depth);
    case llvm::Type::StructTyID: return convertStruct(llvm::cast<llvm::StructType>(type), depth);
    default: return {};
    }
  }

  Imported convertSequence(llvm::Type *type, unsigned depth) {
    const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
    const std::uint64_t count = vector ? vector->getNumElements() : type->getArrayNumElements();
    const Imported element = import(type->getContainedType(0), depth);
    if (element.type == Type::none || count > Builder::maxRegistersPerValue)
      return {};
    const std::uint64_t stride = layoutOf(type->getContainedType(0)).size;
    return {vector ? b_.types.vector(element.type, count)
                   : b_.types.array(element.type, count, stride),
            count * std::max<std::uint64_t>(element.scalars, 1)};
  }

  Imported convertStruct(llvm::StructType *type, unsigned depth) {
    std::vector<Field> fields;
    std::uint64_t scalars = 0;
    for (llvm::Type *field : type->elements()) {
      const Imported imported = import(field, depth);
      if (imported.type == Type::none)
        return {};
      fields.push_back({imported.type});
      scalars += std::max<std::uint64_t>(imported.scalars, 1);
    }
    for (unsigned i = 0; i < fields.size(); ++i)
      fields[i].offset = layoutOf(type).fields->getElementOffset(i);
    return {b_.types.structure(fields), scalars};
  }

  Builder &b_;
  const llvm::DataLayout *dataLayout_ = nullptr;
  Type pointer_ = Type::none;
  bool takesAnyPointer_ = false;
  PointerMap<Imported> imported_;
  PointerMap<Layout> layouts_;
};

} // namespace tessel
