// What a target gives to LLVM's pass pipeline: a selector and a frame lowering. Each pipeline owns
// its own instances, which keep their storage from function to function.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace llvm {
class Error;
class Instruction;
class MachineFunction;
class MCInstrInfo;
class MCRegisterInfo;
} // namespace llvm

namespace tessel {

/// No stack object may be larger.
inline constexpr std::uint64_t maxObjectBytes = std::uint64_t{1} << 40;
inline constexpr std::string_view oversizedObject = "a stack object is larger than 2^40 bytes";

/// Why a function is left to LLVM.
struct Refusal {
  std::string reason;
  /// Null when the function as a whole is the cause.
  const llvm::Instruction *instruction = nullptr;
};

class Inspector;

class FunctionSelector {
public:
  virtual ~FunctionSelector() = default;

  /// Fills the empty `function` from its IR, or refuses and leaves it untouched.
  virtual std::optional<Refusal> select(llvm::MachineFunction &function, bool optimizes) = 0;

  /// Repeats only the core's share of the last `select`, from graph to `Code`, for benchmarks.
  virtual void repeatCoreSelection() = 0;

  /// Nothing more will be asked about the last function.
  virtual void endFunction() = 0;

  /// A later module may have the addresses of this one, of its types and of its attributes.
  virtual void endModule() {}

  /// The author's tools, if any. Set it before the first function.
  std::shared_ptr<Inspector> inspector;
};

class FunctionFramer {
public:
  virtual ~FunctionFramer() = default;

  /// Asked before selection, because a function that Tessel has selected cannot go back.
  virtual std::optional<Refusal> check(const llvm::MachineFunction &function) = 0;

  /// Called straight after selection, for what has to be settled before registers are allocated.
  virtual void prepare(llvm::MachineFunction &function) = 0;

  /// Does the work of LLVM's prologue/epilogue pass on a function that Tessel selected.
  virtual void lower(llvm::MachineFunction &function) = 0;
};

/// A stock pass that changes nothing unless the module has a name that starts with one of the
/// signs. module_signs.hpp says which names a module has.
struct OccasionalPass {
  std::string_view name;
  /// Separated by spaces.
  std::string_view signs;
};

struct Backend {
  std::unique_ptr<FunctionSelector> selector;
  /// Null leaves frames to LLVM's prologue/epilogue pass.
  std::unique_ptr<FunctionFramer> framer;
  /// The stock selector, then the passes straight after it that only its output needs, by the names
  /// that `-stop-after` takes. They run only for refused functions. One that has no such name goes
  /// by its title.
  std::span<const std::string_view> stockSelectionPasses;
  /// Fails if libLLVM's tables are not those that the target was built against. May be null.
  llvm::Error (*checkLlvm)(const llvm::MCRegisterInfo &, const llvm::MCInstrInfo &) = nullptr;
  /// Later stock passes that would leave decisions in the target's private state, for its own frame
  /// lowering. They keep their places, and run only for refused functions.
  std::span<const std::string_view> stockOnlyPasses;
  /// The target's own, for `PassNeeds`.
  std::span<const OccasionalPass> occasionalPasses;
};

} // namespace tessel
