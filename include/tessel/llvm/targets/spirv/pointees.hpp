// Deduces what each of a module's pointers points to, in one pass.
//
// Pointers that flow into each other, through a phi, a call or memory, form a class with one
// pointee. A definition fixes its class's pointee; otherwise the first use does. Two classes that
// disagree stay apart, and the writer casts between them. A pointee that is itself a pointer is
// another class, so the type of a variable that holds a pointer follows from that pointer's uses.
#pragma once

#include "tessel/llvm/targets/spirv/types.hpp"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Module.h>

namespace tessel::spirv {

class Pointees {
public:
  Pointees(TypeImporter &types, Registry &registry) : types_(types), registry_(registry) {
    classes_.push({});
  }

  void deduce(const llvm::Module &module) {
    for (const llvm::Function &function : module)
      readParameters(function);
    for (const llvm::GlobalVariable &global : module.globals())
      if (global.hasInitializer() && global.getValueType()->isPointerTy())
        holds(&global, global.getInitializer());
    for (const llvm::Function &function : module)
      for (const llvm::BasicBlock &block : function)
        for (const llvm::Instruction &instruction : block)
          visit(instruction);
  }

  /// A function stands for its result.
  Type of(const llvm::Value *pointer) {
    const ClassId found = classOf(pointer);
    return found == ClassId::none ? Type::i8 : resolve(found, 0);
  }

private:
  /// Deeper pointers to pointers end in bytes, as do those that point to themselves.
  static constexpr unsigned maxIndirection = 16;

  enum class ClassId : std::uint32_t { none };

  struct Class {
    ClassId parent;
    std::uint8_t rank = 0;
    /// Of the pointers that it points to, if `inner` is their class.
    Space innerSpace{};
    Type pointee = Type::none;
    ClassId inner = ClassId::none;

    bool isOpen() const { return pointee == Type::none && inner == ClassId::none; }
  };

  ClassId fresh() { return classes_.push({classes_.next()}); }

  ClassId root(ClassId id) {
    while (classes_[id].parent != id)
      id = classes_[id].parent = classes_[classes_[id].parent].parent;
    return id;
  }

  /// None for null and its like, which fit any class.
  ClassId classOf(const llvm::Value *pointer) {
    if (const ClassId known = members_.find(pointer); known != ClassId::none)
      return root(known);
    if (llvm::isa<llvm::Constant>(pointer) &&
        !llvm::isa<llvm::GlobalObject, llvm::GEPOperator>(pointer))
      return ClassId::none;

    const ClassId id = members_[pointer] = fresh();
    if (const auto *address = llvm::dyn_cast<llvm::GEPOperator>(pointer)) {
      const Type element = types_.elementOf(*address);
      classes_[id].pointee = element == Type::none ? Type::i8 : element;
    } else if (const auto *alloca = llvm::dyn_cast<llvm::AllocaInst>(pointer)) {
      contains(id, TypeImporter::allocated(*alloca));
    } else if (const auto *global = llvm::dyn_cast<llvm::GlobalVariable>(pointer)) {
      contains(id, global->getValueType());
    } else if (llvm::isa<llvm::ExtractValueInst>(pointer)) {
      classes_[id].pointee = Type::i8;
    }
    return id;
  }

  /// The class must be open.
  void contains(ClassId id, llvm::Type *type) {
    const Type stored = types_.stored(type);
    if (!registry_.isPointer(stored)) {
      classes_[id].pointee = stored;
      return;
    }
    const ClassId inner = fresh();
    classes_[id].inner = inner;
    classes_[id].innerSpace = spaceOf(type);
  }

  void suggest(const llvm::Value *pointer, Type pointee) {
    if (const ClassId id = classOf(pointer); id != ClassId::none && classes_[id].isOpen())
      classes_[id].pointee = pointee;
  }

  void holds(const llvm::Value *pointer, const llvm::Value *value) {
    const ClassId id = classOf(pointer);
    if (id == ClassId::none)
      return;
    llvm::Type *type = value->getType();
    if (classes_[id].isOpen())
      contains(id, type);
    const Class place = classes_[id];
    if (place.inner != ClassId::none && type->isPointerTy() && place.innerSpace == spaceOf(type))
      unite(place.inner, classOf(value), 0);
  }

  void flows(const llvm::Value *from, const llvm::Value *to) {
    if (!from->getType()->isPointerTy())
      return;
    const ClassId source = classOf(from);
    unite(source, classOf(to), 0);
  }

  /// Says whether they are one class now.
  bool unite(ClassId left, ClassId right, unsigned depth) {
    if (left == ClassId::none || right == ClassId::none || root(left) == root(right))
      return true;
    if (const Class a = classes_[root(left)], b = classes_[root(right)];
        !a.isOpen() && !b.isOpen()) {
      const bool bothIndirect = a.inner != ClassId::none && b.inner != ClassId::none;
      if (!bothIndirect || a.innerSpace != b.innerSpace || depth == maxIndirection ||
          !unite(a.inner, b.inner, depth + 1))
        return false;
    }

    Class *kept = &classes_[root(left)];
    Class *joined = &classes_[root(right)];
    if (kept->rank < joined->rank)
      std::swap(kept, joined);
    kept->rank += kept != joined && kept->rank == joined->rank;
    if (kept->isOpen())
      *kept = {kept->parent, kept->rank, joined->innerSpace, joined->pointee, joined->inner};
    joined->parent = kept->parent;
    return true;
  }

  Type resolve(ClassId id, unsigned depth) {
    const Class known = classes_[id];
    if (known.pointee != Type::none)
      return known.pointee;
    if (known.isOpen())
      return Type::i8;
    classes_[id].pointee = registry_.pointerTo(Type::i8, known.innerSpace);
    const Type inner = depth < maxIndirection ? resolve(root(known.inner), depth + 1) : Type::i8;
    if (indirectionOf(inner) < maxIndirection)
      classes_[id].pointee = registry_.pointerTo(inner, known.innerSpace);
    return classes_[id].pointee;
  }

  unsigned indirectionOf(Type type) const {
    unsigned count = 0;
    for (; registry_.isPointer(type); type = registry_.pointeeOf(type))
      ++count;
    return count;
  }

  void visit(const llvm::Instruction &instruction) {
    using I = llvm::Instruction;
    switch (instruction.getOpcode()) {
    case I::Load: return holds(instruction.getOperand(0), &instruction);
    case I::Store: return holds(instruction.getOperand(1), instruction.getOperand(0));
    case I::AtomicRMW:
    case I::AtomicCmpXchg: return holds(instruction.getOperand(0), instruction.getOperand(1));
    case I::GetElementPtr: {
      // The optimiser writes most constant offsets in bytes, which says nothing of the base.
      llvm::Type *source = llvm::cast<llvm::GetElementPtrInst>(instruction).getSourceElementType();
      if (!source->isIntegerTy(8) && !types_.isBytes(source))
        suggest(instruction.getOperand(0), types_.stored(source));
      return;
    }
    case I::PHI:
    case I::Select:
    case I::Freeze:
    case I::BitCast:
    case I::AddrSpaceCast:
      if (instruction.getType()->isPointerTy())
        for (const llvm::Value *input : instruction.operand_values())
          flows(input, &instruction);
      return;
    case I::ICmp: return flows(instruction.getOperand(0), instruction.getOperand(1));
    case I::Ret:
      if (instruction.getNumOperands() != 0)
        flows(instruction.getOperand(0), instruction.getFunction());
      return;
    case I::Call: return visitCall(llvm::cast<llvm::CallInst>(instruction));
    default: return;
    }
  }

  void visitCall(const llvm::CallInst &call) {
    const llvm::Function *callee = call.getCalledFunction();
    // One declaration of these serves every pointee.
    if (!callee || callee->isIntrinsic() || callee->getName().starts_with("__to_"))
      return;
    for (const llvm::Argument &parameter : callee->args())
      flows(call.getArgOperand(parameter.getArgNo()), &parameter);
    flows(&call, callee);
  }

  void readParameters(const llvm::Function &function) {
    const bool isKernel = function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
    const llvm::MDNode *names = isKernel ? function.getMetadata("kernel_arg_base_type") : nullptr;
    for (const llvm::Argument &parameter : function.args()) {
      if (!parameter.getType()->isPointerTy())
        continue;
      if (llvm::Type *passed = parameter.getPointeeInMemoryValueType())
        suggest(&parameter, types_.stored(passed));
      else if (names && parameter.getArgNo() < names->getNumOperands())
        if (const auto *name = llvm::dyn_cast_if_present<llvm::MDString>(
                names->getOperand(parameter.getArgNo()).get()))
          suggest(&parameter, pointeeNamed(name->getString()));
    }
  }

  /// From OpenCL C such as `uint*`. None for a struct, whose name does not lead to its type.
  static Type pointeeNamed(llvm::StringRef name) {
    if (!name.consume_back("*"))
      return Type::none;
    if (name.consume_front("_Atomic("))
      name.consume_back(")");
    auto [scalar, length] = name.split(" __attribute__((ext_vector_type(");
    scalar.consume_front("u");
    const Type lane = llvm::StringSwitch<Type>(scalar)
                          .Case("char", Type::i8)
                          .Case("short", Type::i16)
                          .Case("int", Type::i32)
                          .Case("long", Type::i64)
                          .Case("half", Type::f16)
                          .Case("float", Type::f32)
                          .Case("double", Type::f64)
                          .Default(Type::none);
    unsigned count = 0;
    if (length.consumeInteger(10, count))
      return lane;
    return count > 1 && count <= 16 ? simpleVector(lane, count) : Type::none;
  }

  TypeImporter &types_;
  Registry &registry_;
  Buffer<Class, ClassId> classes_;
  PointerMap<ClassId> members_;
};

} // namespace tessel::spirv
