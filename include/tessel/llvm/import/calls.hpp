// Signatures, incoming arguments and ordinary calls.
#pragma once

#include "tessel/llvm/import/attributes.hpp"
#include "tessel/llvm/import/stack_guard.hpp"
#include "tessel/llvm/import/vector_passing.hpp"

#include <llvm/CodeGen/Analysis.h>

namespace tessel {

class CallImporter {
public:
  CallImporter(Builder &builder, ValueImporter &values, StackGuardImporter &guard)
      : b_(builder), values_(values), guard_(guard) {
    b_.vectorPassing = [this](CallingConv convention, Type vector) {
      return b_.target().keepsAggregates ? carriers::asHeld(b_, vector)
                                         : StockVectorPassing(b_, *function_)(convention, vector);
    };
  }

  void receiveArguments(const llvm::MachineFunction &machine) {
    const llvm::Function &function = machine.getFunction();
    function_ = &machine;
    own_ = &attributes(function.getAttributes());
    returnsTwice = false;
    if (own_->definitionProblem)
      b_.refuse(*own_->definitionProblem);
    parameters_.clear();
    for (const llvm::Argument &argument : function.args())
      addParameter(argument.getType());
    Signature signature = signatureOf(function.getCallingConv(), *function.getFunctionType());
    applyAttributes(*own_, signature);
    if (own_->copiesArguments) [[unlikely]]
      measureCopies(function.getAttributes());
    signature.forwardsArguments =
        function.isVarArg() && llvm::any_of(function, [](const llvm::BasicBlock &block) {
          return block.getTerminatingMustTailCall();
        });
    if (b_.refusal())
      return;
    if (values_.target)
      values_.target->receiveArguments(machine, signature, values_.arguments);
    else
      b_.receiveArguments(signature, values_.arguments);
  }

  const Attributes &ownAttributes() const { return *own_; }

  /// Returns true if the call became a jump, so that the rest of its block is left out.
  bool import(const llvm::CallBase &call, const llvm::Function *callee) {
    arguments_.clear();
    parameters_.clear();
    for (const llvm::Use &argument : call.args()) {
      arguments_.push(values_(argument));
      addParameter(argument->getType());
    }
    Signature signature = signatureOf(call.getCallingConv(), *call.getFunctionType());
    const Attributes &atCall = attributes(call.getAttributes());
    const Attributes &atCallee = callee ? attributes(callee->getAttributes()) : atCall;
    for (const Attributes *given : {&atCall, &atCallee}) {
      applyAttributes(*given, signature);
      signature.returnsTwice |= given->returnsTwice;
      if (given->isCold)
        b_.markRare(Rarity::cold);
      if (given->callProblem) [[unlikely]]
        b_.refuse(*given->callProblem);
    }
    if (atCall.definitionProblem) [[unlikely]]
      b_.refuse(*atCall.definitionProblem);
    returnsTwice |= signature.returnsTwice;
    if (atCall.copiesArguments || atCallee.copiesArguments) [[unlikely]] {
      if (callee)
        measureCopies(callee->getAttributes());
      measureCopies(call.getAttributes());
    }
    if (call.hasOperandBundles()) [[unlikely]]
      b_.refuse("operand bundles are not supported");

    // The linker lets a branch reach any function, through a stub if need be.
    const Value target = callee && !atCallee.bindsEagerly
                             ? b_.address({.kind = Op::globaladdr, .handle = callee})
                             : values_(call.getCalledOperand());
    if (b_.refusal()) [[unlikely]]
      return false;
    if (mayJump(call, callee) && !signature.returnsTwice && !values_.target) {
      signature.mustJump = call.isMustTailCall();
      signature.forwardsArguments = signature.mustJump && signature.isVariadic;
      guard_.beforeLeaving();
      if (b_.tryTailCall(signature, target, arguments_))
        return true;
    }
    if (call.isMustTailCall()) [[unlikely]]
      b_.refuse("this musttail call is not supported");
    values_.define(call, values_.target ? values_.target->call(call, signature, arguments_)
                                        : b_.call(signature, target, arguments_));
    return false;
  }

  AttributeReader attributes;
  /// The function calls something like `setjmp`.
  bool returnsTwice = false;

private:
  bool mayJump(const llvm::CallBase &call, const llvm::Function *callee) const {
    if (!call.isTailCall() || !llvm::isa<llvm::ReturnInst>(call.getParent()->back()))
      return false;
    if (call.isMustTailCall())
      return true;
    // Linkers turn a call of a missing weak function into a no-op, and a jump would fall through.
    return own_->allowsTailCalls && !(callee && callee->hasExternalWeakLinkage()) &&
           llvm::isInTailCallPosition(call, function_->getTarget());
  }

  void addParameter(llvm::Type *type) {
    Parameter parameter{values_.types(type), flagIf(type->isPointerTy(), ArgumentFlags::pointer)};
    if (type->isArrayTy() && scalarOf(parameter.type) != Type::none) [[unlikely]] {
      parameter.flags = ArgumentFlags::consecutive;
      parameter.alignment = values_.types.alignmentOf(type);
    }
    parameters_.push(parameter);
  }

  /// The one type that all scalars of `type` have, if there is one.
  Type scalarOf(Type type) const {
    const TypeInfo info = b_.types[type];
    if (info.kind == TypeKind::array)
      return scalarOf(info.element);
    if (info.kind != TypeKind::structure)
      return type;
    const Type first = info.count == 0 ? Type::none : scalarOf(b_.types.member(type, 0).type);
    for (unsigned i = 1; i < info.count; ++i)
      if (scalarOf(b_.types.member(type, i).type) != first)
        return Type::none;
    return first;
  }

  Signature signatureOf(llvm::CallingConv::ID convention, const llvm::FunctionType &type) {
    for (std::uint32_t i = type.getNumParams(); i < parameters_.size(); ++i)
      parameters_[i].flags |= ArgumentFlags::variadic;
    return {idAt<CallingConv>(convention),
            {values_.types(type.getReturnType())},
            parameters_,
            type.isVarArg()};
  }

  void applyAttributes(const Attributes &given, Signature &signature) {
    signature.result.flags |= given.result.flags;
    const std::size_t count = std::min<std::size_t>(given.parameters.size(), parameters_.size());
    for (std::uint32_t i = 0; i < count; ++i) {
      parameters_[i].flags |= given.parameters[i].flags;
      parameters_[i].alignment = std::max(parameters_[i].alignment, given.parameters[i].alignment);
    }
  }

  [[gnu::noinline]] void measureCopies(llvm::AttributeList list) {
    for (std::uint32_t i = 0; i < parameters_.size(); ++i) {
      llvm::Type *type = list.getParamByValType(i);
      if (!type)
        continue;
      const llvm::MaybeAlign given = list.getParamStackAlignment(i);
      const llvm::Align alignment = given.value_or(list.getParamAlignment(i).value_or(
          function_->getSubtarget().getTargetLowering()->getByValTypeAlignment(
              type, function_->getDataLayout())));
      const std::uint64_t bytes = values_.types.layoutOf(type).size;
      if (bytes > INT32_MAX || alignment.value() > INT16_MAX)
        b_.refuse("a byval argument is too large or too aligned");
      parameters_[i].bytes = bytes;
      parameters_[i].alignment = alignment.value();
    }
  }

  Builder &b_;
  ValueImporter &values_;
  StackGuardImporter &guard_;
  const llvm::MachineFunction *function_ = nullptr;
  const Attributes *own_ = nullptr;
  Buffer<Parameter> parameters_;
  Buffer<Value> arguments_;
};

} // namespace tessel
