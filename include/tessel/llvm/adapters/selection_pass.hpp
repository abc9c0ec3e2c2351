// Tessel's selector as a pass of a back end that is registered with LLVM. It needs none of the
// other adapters: frames, copies and spills can stay the back end's own.
//
//   bool addInstSelector() override {
//     addPass(tessel::createSelectionPass<MyTarget>(getOptLevel()));
//     return false;
//   }
#pragma once

#include "tessel/llvm/adapters/hardening.hpp"
#include "tessel/llvm/passes.hpp"
#include "tessel/llvm/selector.hpp"

namespace tessel {

/// The generated description and register tables. The hooks of `LlvmTarget` are optional.
template <class T>
concept DownstreamTarget = SelectableTarget<T> && HasConventions<T> && HasRegisters<T>;

namespace detail {

/// A back end's own frame lowering probes the fixed frame, and expects the selector to do the rest.
inline bool needsDynamicProbes(const llvm::Function &function, const Graph &graph) {
  const auto isDynamic = [](const FrameObject &object) {
    return object.kind == FrameObject::Kind::variableSized;
  };
  return std::ranges::any_of(graph.frameObjects, isDynamic) &&
         (function.hasFnAttribute("probe-stack") ||
          function.getParent()->getModuleFlag("probe-stack"));
}

/// A hook is found by its name alone, so that one with the wrong signature is a compile error.
template <DownstreamTarget T>
struct WithDefaultHooks : T {
  static std::optional<std::string> check(const llvm::MachineFunction &function,
                                          [[maybe_unused]] const Subtarget &subtarget) {
    if (std::optional<std::string> unmet = checkHardening<T>(*function.getFunction().getParent()))
      return unmet;
    if constexpr (requires { &T::check; })
      return T::check(function, subtarget);
    return std::nullopt;
  }

  static std::optional<Refusal> review(const llvm::MachineFunction &function,
                                       const FunctionImporter &importer) {
    if (std::optional<std::string> unmet = checkHardening<T>(function.getFunction()))
      return Refusal{*unmet};
    if (needsDynamicProbes(function.getFunction(), importer.graph()) &&
        !isHonoured<T>("probe-stack"))
      return Refusal{"dynamic allocations cannot be probed"};
    if constexpr (requires { &T::review; })
      return T::review(function, importer);
    return std::nullopt;
  }
};

} // namespace detail

/// For a `Pipeline` round a target machine that cannot be edited. `stockPasses` must outlive it.
template <DownstreamTarget T>
Backend makeSelectionBackend(std::span<const std::string_view> stockPasses = {}) {
  return {.selector = std::make_unique<LlvmSelector<detail::WithDefaultHooks<T>>>(),
          .stockSelectionPasses = stockPasses};
}

/// A function that Tessel refuses is an error, unless there is a `fallback`, such as the back end's
/// SelectionDAG pass. The new pass owns that one, and runs it with a warning. An
/// `inspector` comes from `makeTools`.
template <DownstreamTarget T>
llvm::FunctionPass *createSelectionPass(llvm::CodeGenOptLevel level,
                                        llvm::FunctionPass *fallback = nullptr,
                                        std::shared_ptr<Inspector> inspector = nullptr) {
  registerPassName<SelectionPass>();
  auto backend = std::make_shared<Backend>(makeSelectionBackend<T>());
  backend->selector->inspector = std::move(inspector);
  auto *pass = new SelectionPass(backend, level, fallback ? Fallback::warn : Fallback::error);
  if (fallback)
    pass->adopt(fallback);
  return pass;
}

} // namespace tessel
