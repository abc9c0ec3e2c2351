// Compiles a module: deduces its pointees, then imports, selects and writes each function in turn.
#pragma once

#include "spirv.registers.hpp"
#include "tessel/llvm/backend.hpp"
#include "tessel/llvm/inspector.hpp"
#include "tessel/llvm/targets/spirv/function.hpp"
#include "tessel/select/selector.hpp"
#include "tessel/targets/spirv/writer.hpp"
#include "tessel/tools/spelling.hpp"

namespace tessel::spirv {

class Compiler {
public:
  Compiler(const llvm::Module &module, Environment environment, const Legality &legality,
           Inspector *inspector)
      : module_(module), legality_(legality), inspector_(inspector), in_(module, environment) {
    if (inspector)
      selector_.watch(inspector->watcherFor(ruleBookOf<Description>));
  }

  llvm::Expected<std::vector<Word>> run() {
    in_.b.begin(legality_);
    if (!module_.getModuleInlineAsm().empty() || !module_.ifunc_empty())
      return llvm::createStringError("SPIR-V has no module-level assembly and no ifuncs");
    for (const llvm::GlobalAlias &alias : module_.aliases())
      if (!alias.hasLocalLinkage())
        return failure("alias", alias, {"SPIR-V cannot export a second name"});
    in_.pointees.deduce(module_);
    describeSource();

    for (const llvm::Function &function : module_)
      if (!function.isDeclarationForLinker())
        if (const std::optional<Refusal> refusal = compile(function))
          return failure("function", function, *refusal);
    for (const llvm::GlobalVariable &global : module_.globals())
      if (const std::optional<Refusal> refusal = compile(global))
        return failure("variable", global, *refusal);

    std::vector<Word> words = registry_.finish();
    if (registry_.hasOverflowed())
      return llvm::createStringError("a kernel uses more variables than SPIR-V can list");
    return words;
  }

private:
  struct Tables {
    using Registers = RegisterTables;
    using Instructions = InstructionTables;
  };

  static llvm::Error failure(std::string_view kind, const llvm::GlobalValue &global,
                             const Refusal &refusal) {
    std::string message;
    llvm::raw_string_ostream out(message);
    out << "Tessel cannot compile " << kind << " '" << global.getName() << "': " << refusal.reason;
    if (refusal.instruction)
      out << '\n' << *refusal.instruction;
    return llvm::createStringError(message);
  }

  std::optional<Refusal> compile(const llvm::Function &function) {
    Builder &b = in_.b;
    b.begin(legality_);
    const ResultId id = importer_.run(function);
    if (std::optional<Refusal> limit = checkLimits())
      return limit;
    if (b.refusal())
      return Refusal{*b.refusal(), importer_.culprit()};
    const std::optional<NodeId> node = selector_.run(b.graph, legality_);
    if (inspector_)
      inspector_->selected(
          {function.getName(), b.graph, b.types, selector_.code(), tools::namesOf<Tables>()});
    if (node)
      return Refusal{"no rule matches " + std::string(Description::tables.name(b.graph[*node].op)),
                     importer_.originOf(*node)};
    if (auto failure = writer_.write(id, b.graph, selector_.code()))
      return Refusal{std::move(failure->reason), importer_.originOf(failure->node)};
    registry_.definitions.emit(spv::Op::OpFunctionEnd);
    if (function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL)
      return describeKernel(function, id);
    return checkLimits();
  }

  /// A local variable is written when it is used, and LLVM's lists of used ones not at all.
  std::optional<Refusal> compile(const llvm::GlobalVariable &global) {
    if (global.hasLocalLinkage() || global.isDeclarationForLinker() ||
        global.getSection() == "llvm.metadata")
      return std::nullopt;
    if (global.hasAppendingLinkage())
      return Refusal{"constructors and other appended lists are not supported"};
    in_.constants(&global, Type::none);
    return in_.b.refusal() ? Refusal{*in_.b.refusal()} : checkLimits();
  }

  std::optional<Refusal> checkLimits() const {
    if (registry_.hasOverflowed())
      return Refusal{"an instruction would be longer than 65535 words"};
    if (in_.isOutOfTypes())
      return Refusal{"the module has more than 65535 types"};
    return std::nullopt;
  }

  static Word numberAt(const llvm::MDNode &node, unsigned position) {
    if (position >= node.getNumOperands())
      return 0;
    const auto *number =
        llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(node.getOperand(position));
    return number ? number->getLimitedValue(UINT32_MAX) : 0;
  }

  void describeSource() {
    const llvm::NamedMDNode *versions = module_.getNamedMetadata("opencl.ocl.version");
    if (!versions || versions->getNumOperands() == 0)
      return;
    const llvm::MDNode &version = *versions->getOperand(0);
    registry_.names.emit(spv::Op::OpSource, spv::SourceLanguage::OpenCL_C,
                         100'000 * numberAt(version, 0) + 1'000 * numberAt(version, 1));
  }

  std::optional<Refusal> describeKernel(const llvm::Function &kernel, ResultId id) {
    using Mode = spv::ExecutionMode;
    if (!kernel.getReturnType()->isVoidTy())
      return Refusal{"a kernel cannot return a value"};
    // The host could not set these as one argument of the type's size.
    for (llvm::Type *type : kernel.getFunctionType()->params())
      if (in_.types.isBytes(type) || type->isIntOrIntVectorTy(1))
        return Refusal{"a kernel cannot take a boolean, a wide integer or an odd vector"};
    if (kernel.getMetadata("intel_reqd_sub_group_size"))
      return Refusal{"a required sub-group size is not supported"};
    // What may be fused is an `llvm.fmuladd` already.
    registry_.modes.emit(spv::Op::OpExecutionMode, id, Mode::ContractionOff);
    for (const auto &[name, mode] : {std::pair("reqd_work_group_size", Mode::LocalSize),
                                     std::pair("work_group_size_hint", Mode::LocalSizeHint)}) {
      const llvm::MDNode *size = kernel.getMetadata(name);
      if (!size)
        continue;
      const std::array lengths{numberAt(*size, 0), numberAt(*size, 1), numberAt(*size, 2)};
      if (std::ranges::contains(lengths, 0U))
        return Refusal{std::string(name) + " must be three numbers above 0"};
      registry_.modes.emit(spv::Op::OpExecutionMode, id, mode, std::span<const Word>(lengths));
    }
    return checkLimits();
  }

  const llvm::Module &module_;
  const Legality &legality_;
  Inspector *inspector_;
  Context in_;
  Registry &registry_ = in_.registry;
  FunctionImporter importer_{in_};
  Selector<Description> selector_;
  BodyWriter writer_{registry_};
};

} // namespace tessel::spirv
