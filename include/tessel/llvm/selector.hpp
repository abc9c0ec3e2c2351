// A target's selector as LLVM's pipeline sees it: IR to graph, graph to `Code`, and `Code` to
// machine IR. The MachineFunction is not touched until the first two have succeeded.
#pragma once

#include "tessel/llvm/export/function.hpp"
#include "tessel/llvm/import/module_flags.hpp"
#include "tessel/llvm/inspector.hpp"
#include "tessel/select/selector.hpp"

#include <llvm/IR/Module.h>

#include <list>

namespace tessel {

/// These members are optional:
///
/// - `addFeatures(function, subtarget)` shows settings of the module to the rules.
/// - `review(function, importer)` may refuse a function whose graph has been built.
/// - `prepare(function, jumpTables)` tells LLVM's own target of the tables, before there are any
///   instructions.
template <class T>
concept LlvmTarget = SelectableTarget<T> && HasConventions<T> &&
                     requires(const llvm::MachineFunction &function, const Subtarget &subtarget) {
                       /// Why code for this module and subtarget is left to LLVM. Asked once for
                       /// each pair.
                       {
                         T::check(function, subtarget)
                       } -> std::same_as<std::optional<std::string>>;
                     };

template <LlvmTarget T>
class LlvmSelector final : public FunctionSelector {
public:
  std::optional<Refusal> select(llvm::MachineFunction &function, bool optimizes) override {
    const llvm::Function &source = function.getFunction();
    if (std::exchange(module_, source.getParent()) != source.getParent()) {
      configurations_.clear();
      work_.reset();
    }
    if (!work_) {
      work_ = std::make_unique<Workspace>();
      if constexpr (requires { typename T::Importer; })
        work_->importer.template shareWith<typename T::Importer>();
      work_->importer.beginModule(*module_);
      if (inspector)
        work_->selector.watch(inspector->watcherFor(ruleBookOf<T>));
    }
    current_ = &configurationFor(function, optimizes);
    if (current_->problem)
      return Refusal{*current_->problem};
    if (source.hasGC() || source.hasMetadata(llvm::LLVMContext::MD_pcsections))
      return Refusal{"garbage collection and PC sections are not supported"};
    if (function.getTarget().Options.EmitCallGraphSection)
      return Refusal{"the call graph section is not supported"};

    if (std::optional<Refusal> refusal = work_->importer.run(function, current_->legality))
      return undo(function, *refusal);
    if constexpr (requires { &T::review; })
      if (std::optional<Refusal> refusal = T::review(function, work_->importer))
        return undo(function, *refusal);
    const std::optional<NodeId> node =
        work_->selector.run(work_->importer.graph(), current_->legality);
    if (inspector)
      inspect(function);
    if (node)
      return undo(function,
                  {"no rule matches " + describe(*node), work_->importer.originOf(*node)});

    if constexpr (requires { &T::prepare; }) {
      const auto isTable = [](const Symbol &symbol) { return symbol.kind == Op::jumptable; };
      if (!work_->importer.graph().tableBlocks.empty())
        T::prepare(function, std::ranges::count_if(work_->importer.graph().symbols, isTable));
    }
    work_->exporter.run(function, work_->selector.code(), optimizes);
    return std::nullopt;
  }

  void repeatCoreSelection() override {
    work_->selector.run(work_->importer.graph(), current_->legality);
  }

  /// The passes that follow need the most memory on the largest functions, so those give it back.
  void endFunction() override {
    if (work_ && work_->importer.graph().nodes.size() > mostNodesKept)
      work_.reset();
  }

  /// The workspace refers to the module's metadata, which may soon be gone.
  void endModule() override {
    module_ = nullptr;
    configurations_.clear();
    work_.reset();
  }

private:
  static constexpr std::uint32_t mostNodesKept = 1 << 14;

  /// The storage that is kept from function to function.
  struct Workspace {
    FunctionImporter importer{hooksOf<T>(), registerLookupsOf<T>};
    Selector<T> selector;
    FunctionExporter exporter{importer, registerLookupsOf<T>};
  };

  using FunctionFeatures = llvm::SmallVector<std::string_view, 2>;

  struct Configuration {
    const llvm::TargetSubtargetInfo *subtarget;
    bool optimizes;
    bool optimizesForSize;
    bool guardsBranches;
    FunctionFeatures features;
    const Legality &legality;
    std::optional<std::string> problem;
  };

  /// Making a Legality takes longer than selecting a small module, so it outlasts the module.
  const Legality &legalityFor(const Subtarget &subtarget) {
    for (const auto &[known, legality] : legalities_)
      if (known.handle == subtarget.handle && known.optimize == subtarget.optimize &&
          known.optimizeForSize == subtarget.optimizeForSize &&
          known.features == subtarget.features)
        return legality;
    return legalities_
        .emplace_back(std::piecewise_construct, std::tie(subtarget), std::tie(T::tables, subtarget))
        .second;
  }

  /// A target whose importer has to touch the function gets a fresh one for LLVM.
  static Refusal undo(llvm::MachineFunction &function, Refusal refusal) {
    if constexpr (requires { typename T::Importer; }) {
      function.reset();
      function.initTargetMachineFunctionInfo(function.getSubtarget());
      function.getTarget().registerMachineRegisterInfoCallback(function);
    }
    return refusal;
  }

  const Configuration &configurationFor(const llvm::MachineFunction &function, bool optimizes) {
    const Attributes &attributes = work_->importer.attributesOf(function.getFunction());
    const bool forSize = optimizes && attributes.optimizesForSize;
    // What else about a function its target wants rules to see as features.
    FunctionFeatures features;
    if constexpr (requires { &T::featuresOf; })
      features = T::featuresOf(function);
    for (const auto &known : configurations_)
      if (known->subtarget == &function.getSubtarget() && known->optimizes == optimizes &&
          known->optimizesForSize == forSize &&
          known->guardsBranches == attributes.guardsBranches && known->features == features)
        return *known;

    Subtarget subtarget{
        .optimize = optimizes, .optimizeForSize = forSize, .handle = &function.getSubtarget()};
    for (const llvm::SubtargetFeatureKV &feature :
         function.getSubtarget().getEnabledProcessorFeatures())
      subtarget.features.emplace_back(feature.Key);
    // Rules see this attribute, and the system, as features.
    if (attributes.guardsBranches)
      subtarget.features.emplace_back("branch-target-enforcement");
    if (function.getTarget().getTargetTriple().isOSDarwin())
      subtarget.features.emplace_back("darwin");
    if constexpr (requires { T::addFeatures(function, subtarget); })
      T::addFeatures(function, subtarget);
    subtarget.features.insert(subtarget.features.end(), features.begin(), features.end());
    subtarget.mode =
        idAt<HwMode>(function.getSubtarget().getHwMode(llvm::MCSubtargetInfo::HwMode_RegInfo));
    std::optional<std::string> problem = checkModuleFlags(*module_);
    if (!problem)
      problem = T::check(function, subtarget);
    return *configurations_.emplace_back(
        new Configuration{&function.getSubtarget(), optimizes, forSize, attributes.guardsBranches,
                          features, legalityFor(subtarget), std::move(problem)});
  }

  [[gnu::cold]] void inspect(const llvm::MachineFunction &function) const {
    const llvm::TargetSubtargetInfo &subtarget = function.getSubtarget();
    const tools::Names names{
        [&](Opcode opcode) { return subtarget.getInstrInfo()->getName(index(opcode)).str(); },
        [&](Reg reg) { return subtarget.getRegisterInfo()->getName(index(reg)); },
        [](const void *global) {
          return static_cast<const llvm::GlobalValue *>(global)->getName().str();
        }};
    inspector->selected({function.getName(), work_->importer.graph(), work_->importer.types(),
                         work_->selector.code(), names});
  }

  std::string describe(NodeId id) const {
    const NodeView node(work_->importer.graph(), id);
    std::string text = std::string(T::tables.name(node.op())) + "(";
    for (unsigned i = 0; i < node.arity(); ++i)
      text += (i == 0 ? "" : ", ") + work_->importer.types().name(node.operand(i).type());
    return text + ")" +
           (node.type() == Type::none ? "" : " to " + work_->importer.types().name(node.type()));
  }

  std::unique_ptr<Workspace> work_;
  const llvm::Module *module_ = nullptr;
  std::vector<std::unique_ptr<Configuration>> configurations_;
  std::list<std::pair<Subtarget, Legality>> legalities_;
  const Configuration *current_ = nullptr;
};

} // namespace tessel
