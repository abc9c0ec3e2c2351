// Which attributes Tessel can compile under. A function's own must all be known to be harmless or
// honoured, as must a call's. Those of a callee matter only where they change the call.
#pragma once

#include "tessel/call/signature.hpp"
#include "tessel/llvm/import/target_importer.hpp"
#include "tessel/support/pointer_map.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Attributes.h>

#include <deque>
#include <optional>

namespace tessel {

/// An attribute list, digested once.
struct Attributes {
  /// Why a function that has these, or a call that does, must be left to LLVM.
  std::optional<std::string> definitionProblem;
  std::optional<std::string> callProblem;
  Parameter result;
  /// Stops after the last parameter that has anything to say. The types are not filled in.
  std::vector<Parameter> parameters;
  bool returnsTwice = false;
  bool copiesArguments = false;
  bool isCold = false;
  bool bindsEagerly = false;
  bool allowsJumpTables = true;
  bool allowsTailCalls = true;
  bool optimizesForSize = false;
  bool guardsBranches = false;
};

class AttributeReader {
public:
  const Attributes &operator()(llvm::AttributeList list) {
    if (const Attributes *known = digests_[list.getRawPointer()])
      return *known;
    const Attributes &fresh = storage_.emplace_back(digest(list));
    digests_[list.getRawPointer()] = &fresh;
    return fresh;
  }

  const TargetImporter *target = nullptr;

private:
  /// These are honoured here, by frame lowering or by a later pass, or do not affect the code.
  static bool isKnown(llvm::Attribute attribute) {
    using A = llvm::Attribute;
    if (!attribute.isStringAttribute()) {
      constexpr std::array unsupported{
          A::SpeculativeLoadHardening, A::StrictFP,        A::NoImplicitFloat,  A::SanitizeMemTag,
          A::FnRetThunkExtern,         A::HybridPatchable, A::SanitizeHWAddress};
      return !llvm::is_contained(unsupported, attribute.getKindAsEnum());
    }
    static const llvm::StringSet<> known{"alloc-family",
                                         "alloc-variant-zeroed",
                                         "approx-func-fp-math",
                                         "branch-protection-pauth-lr",
                                         "branch-target-enforcement",
                                         "denormal-fp-math",
                                         "denormal-fp-math-f32",
                                         "disable-tail-calls",
                                         "dontcall-error",
                                         "dontcall-warn",
                                         "fmv-features",
                                         "function-inline-cost-multiplier",
                                         "inline-remark",
                                         "memprof",
                                         "frame-pointer",
                                         "guarded-control-stack",
                                         "instrument-function-entry-inlined",
                                         "instrument-function-exit-inlined",
                                         "less-precise-fpmad",
                                         "min-legal-vector-width",
                                         "modular-format",
                                         "no-builtins",
                                         "no-infs-fp-math",
                                         "no-inline-line-tables",
                                         "no-jump-tables",
                                         "no-nans-fp-math",
                                         "no-realign-stack",
                                         "no-signed-zeros-fp-math",
                                         "no-stack-arg-probe",
                                         "no-trapping-math",
                                         "nooutline",
                                         "patchable-function-entry",
                                         "patchable-function-prefix",
                                         "prefer-vector-width",
                                         "probe-stack",
                                         "profile-sample-accurate",
                                         "ptrauth-auth-traps",
                                         "ptrauth-returns",
                                         "reciprocal-estimates",
                                         "sample-profile-suffix-elision-policy",
                                         "sign-return-address",
                                         "sign-return-address-key",
                                         "split-stack",
                                         "stack-probe-size",
                                         "stack-protector-buffer-size",
                                         "stackrealign",
                                         "target-cpu",
                                         "target-features",
                                         "tune-cpu",
                                         "unsafe-fp-math",
                                         "use-sample-profile",
                                         "vector-function-abi-variant",
                                         "warn-stack-size",
                                         "zero-call-used-regs"};
    const llvm::StringRef name = attribute.getKindAsString();
    return known.contains(name) || name.starts_with("no-builtin-");
  }

  static bool changesCalls(llvm::Attribute attribute) {
    if (!attribute.isStringAttribute())
      return attribute.hasAttribute(llvm::Attribute::StrictFP) ||
             attribute.hasAttribute(llvm::Attribute::NoCfCheck);
    const llvm::StringRef name = attribute.getKindAsString();
    // Each target keeps its calling-convention variants under a prefix of its own.
    const bool isTargets = name.contains('_') && !name.starts_with("no-builtin-");
    return isTargets || name.starts_with("dontcall-") || name == "trap-func-name";
  }

  static std::string unsupported(llvm::Attribute attribute) {
    return "the attribute " + attribute.getAsString() + " is not supported";
  }

  /// Empty for one that is not supported.
  static std::optional<ArgumentFlags> flagOf(llvm::Attribute attribute) {
    using A = llvm::Attribute;
    if (attribute.isStringAttribute())
      return std::nullopt;
    switch (attribute.getKindAsEnum()) {
    case A::SExt: return ArgumentFlags::signExtend;
    case A::ZExt: return ArgumentFlags::zeroExtend;
    case A::ByVal: return ArgumentFlags::byValue;
    case A::StructRet: return ArgumentFlags::structReturn;
    case A::InReg: return ArgumentFlags::inReg;
    case A::Nest: return ArgumentFlags::nest;
    case A::InAlloca:
    case A::Preallocated:
    case A::SwiftSelf:
    case A::SwiftAsync:
    case A::SwiftError: return std::nullopt;
    default: return ArgumentFlags::noFlags;
    }
  }

  static Parameter readParameter(llvm::AttributeSet set, Attributes &digest) {
    Parameter parameter{
        .alignment = static_cast<std::uint16_t>(set.getStackAlignment().valueOrOne().value())};
    for (const llvm::Attribute attribute : set) {
      if (const std::optional<ArgumentFlags> flag = flagOf(attribute))
        parameter.flags |= *flag;
      else
        digest.definitionProblem = digest.callProblem = unsupported(attribute);
    }
    digest.copiesArguments |= has(parameter.flags, ArgumentFlags::byValue);
    return parameter;
  }

  /// What a list says of the function as a whole. Many lists share that.
  const Attributes &digestOf(llvm::AttributeSet function) {
    const auto [entry, isNew] = functionDigests_.try_emplace(function);
    Attributes &digest = entry->second;
    if (!isNew)
      return digest;
    for (const llvm::Attribute attribute : function) {
      const bool isTargets = target && attribute.isStringAttribute() &&
                             target->knowsAttribute(attribute.getKindAsString());
      if (!isTargets && !isKnown(attribute))
        digest.definitionProblem = unsupported(attribute);
      if (changesCalls(attribute))
        digest.callProblem = unsupported(attribute);
    }
    digest.returnsTwice = function.hasAttribute(llvm::Attribute::ReturnsTwice);
    digest.isCold = function.hasAttribute(llvm::Attribute::Cold);
    digest.bindsEagerly = function.hasAttribute(llvm::Attribute::NonLazyBind);
    digest.allowsJumpTables = !function.getAttribute("no-jump-tables").getValueAsBool();
    digest.allowsTailCalls = !function.getAttribute("disable-tail-calls").getValueAsBool();
    digest.optimizesForSize = function.hasAttribute(llvm::Attribute::OptimizeForSize) ||
                              function.hasAttribute(llvm::Attribute::MinSize);
    digest.guardsBranches = function.hasAttribute("branch-target-enforcement");
    return digest;
  }

  [[gnu::noinline]] Attributes digest(llvm::AttributeList list) {
    Attributes digest = digestOf(list.getFnAttrs());
    digest.result = readParameter(list.getRetAttrs(), digest);
    for (unsigned i = 0; i + 2 < list.getNumAttrSets(); ++i) {
      const Parameter parameter = readParameter(list.getParamAttrs(i), digest);
      if (parameter.flags == ArgumentFlags::noFlags && parameter.alignment == 1)
        continue;
      digest.parameters.resize(i);
      digest.parameters.push_back(parameter);
    }
    return digest;
  }

  PointerMap<const Attributes *> digests_;
  llvm::SmallDenseMap<llvm::AttributeSet, Attributes, 16> functionDigests_;
  std::deque<Attributes> storage_;
};

} // namespace tessel
