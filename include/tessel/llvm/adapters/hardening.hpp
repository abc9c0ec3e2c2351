// Requests for hardening and for patchable entries that no adapter meets, and that LLVM's shared
// passes drop without a word. Each is refused unless the target's `honours` hook takes it on.
// Requests that only change the frame are left to the frame lowering.
#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include <optional>
#include <string>

namespace tessel {

template <class T>
bool isHonoured([[maybe_unused]] std::string_view request) {
  if constexpr (requires { &T::honours; })
    return T::honours(request);
  return false;
}

/// A flag that is 0 asks for nothing.
template <class T>
std::optional<std::string> checkHardening(const llvm::Module &module) {
  for (const char *name :
       {"branch-protection-pauth-lr", "branch-target-enforcement", "cf-protection-branch",
        "cf-protection-return", "function_return_thunk_extern", "guarded-control-stack", "kcfi",
        "ptrauth-elf-got", "ptrauth-sign-personality"}) {
    const auto *value =
        llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(module.getModuleFlag(name));
    if (value && !value->isZero() && !isHonoured<T>(name))
      return std::string("the back end does not honour the module flag '") + name + "'";
  }
  return std::nullopt;
}

template <class T>
std::optional<std::string> checkHardening(const llvm::Function &function) {
  // clang-format off
  static const llvm::StringSet<> requests{
      "branch-protection-pauth-lr", "branch-target-enforcement", "fentry-call",
      "fn_ret_thunk_extern", "guarded-control-stack", "hw-shadow-stack", "patchable-function-entry",
      "patchable-function-prefix", "ptrauth-auth-traps", "ptrauth-calls", "ptrauth-indirect-gotos",
      "ptrauth-returns", "sanitize_memtag", "speculative_load_hardening"};
  // clang-format on
  for (const llvm::Attribute attribute : function.getAttributes().getFnAttrs()) {
    const bool isString = attribute.isStringAttribute();
    const llvm::StringRef name =
        isString ? attribute.getKindAsString()
                 : llvm::Attribute::getNameFromAttrKind(attribute.getKindAsEnum());
    const llvm::StringRef value = isString ? attribute.getValueAsString() : "";
    if (requests.contains(name) && value != "0" && value != "false" && !isHonoured<T>(name))
      return "the back end does not honour the attribute '" + name.str() + "'";
  }
  return std::nullopt;
}

} // namespace tessel
