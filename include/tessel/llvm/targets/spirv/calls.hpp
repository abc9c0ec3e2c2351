// Functions as the module knows them, and calls of them. A function gets its ID and its type from
// whichever comes first, its body or a call.
#pragma once

#include "tessel/llvm/targets/spirv/context.hpp"

namespace tessel::spirv {

class CallImporter {
public:
  explicit CallImporter(Context &context)
      : in_(context), b_(context.b), registry_(context.registry) {}

  /// Writes the start of a function's definition, and gives its parameters their values.
  ResultId open(const llvm::Function &function) {
    const ResultId id = idOf(function);
    writeHeader(function, id, registry_.definitions);
    return id;
  }

  Value import(const llvm::CallInst &call, const llvm::Function &callee) {
    const Type type = in_.typeOf(call);
    const Builtin builtin = callee.isDeclaration() ? builtinOf(callee, call.arg_size()) : Builtin{};
    operands_.clear();
    if (!builtin.row) {
      if (callee.getCallingConv() == llvm::CallingConv::SPIR_KERNEL)
        return b_.refuse("a kernel cannot be called", type);
      const ResultId id = idOf(callee);
      operands_.push(in_.lowering.typeOperand(registry_.typeOf(id)));
      operands_.push(in_.lowering.known(id));
    }
    for (const llvm::Use &argument : call.args()) {
      if (builtin.row)
        operands_.push(in_(argument));
      else
        b_.forEachRegister(in_(argument), [&](Value part) { operands_.push(part); });
    }
    if (b_.refusal())
      return {};
    if (builtin.row)
      return in_.builtins.lower(builtin, type, operands_);
    const Type result = registry_.resultOf(idAt<Type>(b_.view(operands_[0]).value()));
    const Value made = b_.node(op::call_function, result, NodeFlags::ordered, operands_);
    return b_.fromRegisters(type, [&](Type) { return made; })
        .as(registry_.isPointer(type) ? result : type);
  }

  void ret(ResultId function, Value result) {
    const Value type = in_.lowering.typeOperand(registry_.resultOf(registry_.typeOf(function)));
    b_.forEachRegister(result,
                       [&](Value part) { b_.effect(op::return_value, Type::none, 0, type, part); });
  }

private:
  struct Callee {
    ResultId id = ResultId::none;
    std::optional<Builtin> builtin;
  };

  Builtin builtinOf(const llvm::Function &function, unsigned arity) {
    std::optional<Builtin> &builtin = callees_[&function].builtin;
    if (!builtin || function.isVarArg())
      builtin = findBuiltin(function.getName(), arity);
    return *builtin;
  }

  ResultId idOf(const llvm::Function &function) {
    if (const ResultId known = callees_[&function].id; known != ResultId::none)
      return known;
    if (function.isVarArg())
      b_.refuse("only printf can take a varying number of arguments");

    // A value that the builder holds in parts is that many parameters.
    std::vector<Field> parts;
    const auto add = [&](Type type) {
      b_.forEachRegister(b_.undef(type), [&](Value part) { parts.push_back({part.type}); });
    };
    add(in_.typeOf(function.getReturnType(), function));
    if (parts.size() != 1)
      b_.refuse("a function cannot return an integer of over 64 bits or a vector of odd length");
    for (const llvm::Argument &parameter : function.args())
      add(in_.typeOf(parameter));
    if (parts.size() > maxParameters + 1)
      b_.refuse("a function has more than 253 parameters");

    const ResultId id = registry_.fresh(registry_.signature(parts), IdKind::function);
    publish(in_.lowering, id, function);
    if (function.isDeclarationForLinker()) {
      writeHeader(function, id, registry_.declarations);
      registry_.declarations.emit(spv::Op::OpFunctionEnd);
    }
    return callees_[&function].id = id;
  }

  void writeHeader(const llvm::Function &function, ResultId id, Section &out) {
    using Control = spv::FunctionControlMask;
    const Type signature = registry_.typeOf(id);
    const Control control = function.hasFnAttribute(llvm::Attribute::NoInline) ? Control::DontInline
                            : function.hasFnAttribute(llvm::Attribute::AlwaysInline)
                                ? Control::Inline
                                : Control::MaskNone;
    const ResultId result = registry_.idOfValues(registry_.resultOf(signature));
    out.emit(spv::Op::OpFunction, result, id, control, registry_.idOf(signature));
    decorate(id, function.getAttributes().getRetAttrs(), function.getReturnType());

    // The host sets a kernel's numbers, so their extension says nothing.
    const bool isKernel = function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
    for (const llvm::Argument &parameter : function.args()) {
      const Value value = b_.fromRegisters(in_.typeOf(parameter), [&](Type type) {
        const ResultId part = registry_.fresh(type);
        out.emit(spv::Op::OpFunctionParameter, registry_.idOfValues(type), part);
        if (!isKernel || registry_.isPointer(type))
          decorate(part, parameter.getAttributes(), parameter.getType());
        return in_.lowering.parameter(part);
      });
      in_.define(parameter, value);
    }
  }

  /// With what changes how a value is passed, and with `restrict`.
  void decorate(ResultId id, llvm::AttributeSet attributes, llvm::Type *type) {
    using Attribute = spv::FunctionParameterAttribute;
    static constexpr std::pair<llvm::Attribute::AttrKind, Attribute> kept[]{
        {llvm::Attribute::ZExt, Attribute::Zext},
        {llvm::Attribute::SExt, Attribute::Sext},
        {llvm::Attribute::ByVal, Attribute::ByVal},
        {llvm::Attribute::StructRet, Attribute::Sret},
        {llvm::Attribute::NoAlias, Attribute::NoAlias}};
    if (!attributes.hasAttributes() || b_.form(in_.typeOf(type)) != Form::legal)
      return;
    for (const auto &[kind, attribute] : kept)
      if (attributes.hasAttribute(kind))
        registry_.decorate(id, spv::Decoration::FuncParamAttr, attribute);
    if (llvm::Type *copied = attributes.getByValType()) {
      in_.types.require(in_.types.stored(copied), copied);
      if (const Word alignment = in_.types.extraAlignment(copied, attributes.getAlignment());
          alignment > 1)
        registry_.decorate(id, spv::Decoration::Alignment, alignment);
    }
  }

  /// A call's node also has the type and the callee.
  static constexpr std::size_t maxParameters = UINT8_MAX - 2;

  Context &in_;
  Builder &b_;
  Registry &registry_;
  llvm::DenseMap<const llvm::Function *, Callee> callees_;
  Buffer<Value> operands_;
};

} // namespace tessel::spirv
