// What a function's attributes, its subtarget and the module's flags ask of its frame. Whatever
// changes frames is either honoured here or refused.
#pragma once

#include "tessel/frame/lowering.hpp"
#include "tessel/llvm/backend.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include <limits>

namespace tessel {

struct FramePolicy {
  enum class FramePointer : std::uint8_t { asNeeded, withCalls, always };

  FramePointer framePointer = FramePointer::asNeeded;
  ReturnSigning signing = ReturnSigning::never;
  /// The least that the function needs: debug information or exceptions may ask for more.
  UnwindTables unwind = UnwindTables::none;
  bool optimizesSize = false;
  bool allowsRedZone = true;
  std::int64_t probeInterval = 0;
  std::uint64_t warningSize = std::numeric_limits<std::uint32_t>::max();
  /// Empty unless the function must be left to LLVM.
  std::string refusal;
};

template <FrameTarget T>
class FramePolicyReader {
  using Tables = typename T::Frame;

public:
  static FramePolicy read(const llvm::MachineFunction &function) {
    FramePolicyReader reader(function.getFunction());
    reader.readAttributes();
    reader.readProbes();
    const llvm::StringRef features = function.getSubtarget().getFeatureString();
    for (const FrameObstacle &feature : Tables::refusedFeatures)
      if (features.contains(feature.name))
        reader.refuse("feature", feature);
    return std::move(reader.policy_);
  }

private:
  static constexpr bool canProbe =
      FrameLowering<T>::canProbe && Tables::probedStackMove != Opcode{};

  static constexpr FrameObstacle refusedEverywhere[] = {
      {"naked", "every function gets a prologue"},
      {"shadowcallstack", "there is no shadow call stack"},
      {"split-stack", "stacks cannot be segmented"}};

  explicit FramePolicyReader(const llvm::Function &function) : function_(function) {}

  void refuse(llvm::StringRef kind, const FrameObstacle &obstacle) {
    policy_.refusal = (kind + " '" + obstacle.name + "': " + obstacle.reason).str();
  }

  void readAttributes() {
    for (const llvm::Attribute attribute : function_.getAttributes().getFnAttrs()) {
      if (attribute.isStringAttribute())
        readAttribute(attribute.getKindAsString(), attribute.getValueAsString());
      else
        readAttribute(llvm::Attribute::getNameFromAttrKind(attribute.getKindAsEnum()), "");
    }
    if (function_.getFnStackAlign() && function_.hasFnAttribute("no-realign-stack"))
      refuse("attribute", {"alignstack", "it contradicts 'no-realign-stack'"});

    policy_.optimizesSize = function_.hasMinSize();
    // LLVM's later passes take the tables of a `minsize` function to be synchronous.
    if (function_.getUWTableKind() == llvm::UWTableKind::Async && !function_.hasMinSize())
      policy_.unwind = UnwindTables::asynchronous;
    else if (function_.hasUWTable())
      policy_.unwind = UnwindTables::synchronous;
  }

  void readAttribute(std::string_view name, llvm::StringRef value) {
    if (name == "frame-pointer") {
      if (value == "all")
        policy_.framePointer = FramePolicy::FramePointer::always;
      else if (value.starts_with("non-leaf"))
        policy_.framePointer = FramePolicy::FramePointer::withCalls;
    } else if (name == "sign-return-address" && value != "none") {
      policy_.signing = value == "all" ? ReturnSigning::always : ReturnSigning::whenSaved;
      if (!FrameLowering<T>::canSign || (value != "all" && value != "non-leaf"))
        refuse("attribute", {name, "the target cannot sign return addresses in that way"});
    } else if (name == "noredzone") {
      policy_.allowsRedZone = false;
    } else if (name == "warn-stack-size") {
      value.getAsInteger(10, policy_.warningSize);
    } else if (name == "zero-call-used-regs" && value != "skip") {
      refuse("attribute", {name, "registers are not cleared on return"});
    }
    for (const FrameObstacle &obstacle :
         llvm::concat<const FrameObstacle>(refusedEverywhere, Tables::refusedAttributes))
      if (name == obstacle.name)
        refuse("attribute", obstacle);
  }

  /// Each of the two settings is an attribute or, failing that, a flag of the module.
  void readProbes() {
    const llvm::Module &module = *function_.getParent();
    llvm::StringRef method;
    if (const llvm::Attribute given = function_.getFnAttribute("probe-stack"); given.isValid())
      method = given.getValueAsString();
    else if (auto *flag =
                 llvm::dyn_cast_or_null<llvm::MDString>(module.getModuleFlag("probe-stack")))
      method = flag->getString();
    if (method.empty())
      return;

    std::uint64_t interval = 4096;
    if (auto *flag = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
            module.getModuleFlag("stack-probe-size")))
      interval = flag->getLimitedValue();
    interval = function_.getFnAttributeAsParsedInteger("stack-probe-size", interval);
    interval = std::min<std::uint64_t>(interval, Tables::maxFrameSize);
    policy_.probeInterval =
        static_cast<std::int64_t>(llvm::alignDown(interval, Tables::stackAlignment));

    if (!canProbe || method != "inline-asm")
      refuse("attribute", {"probe-stack", "the target cannot probe the stack in that way"});
    // A leaf may add its own unprobed stretch to its caller's.
    else if (policy_.probeInterval < std::max(2 * Tables::maxUnprobed, Tables::stackAlignment))
      refuse("attribute", {"stack-probe-size", "the guard region is too small for the ABI"});
  }

  const llvm::Function &function_;
  FramePolicy policy_;
};

/// Most functions of a module share a few sets of attributes, so each set is read once.
template <FrameTarget T>
class FramePolicies {
public:
  const FramePolicy &get(const llvm::MachineFunction &function) {
    const Key key{function.getFunction().getAttributes().getFnAttrs(), &function.getSubtarget()};
    const auto [entry, isNew] = policies_.try_emplace(key);
    if (isNew)
      entry->second = FramePolicyReader<T>::read(function);
    return entry->second;
  }

  /// For a new module, which has flags of its own and may reuse the addresses of the keys.
  void clear() { policies_.clear(); }

private:
  using Key = std::pair<llvm::AttributeSet, const llvm::TargetSubtargetInfo *>;
  llvm::SmallDenseMap<Key, FramePolicy, 16> policies_;
};

} // namespace tessel
