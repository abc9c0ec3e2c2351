// The compiler for ORC. Setting up LLVM's passes takes longer than running them on a small module,
// so pipelines are kept, and each thread that compiles borrows one.
#include "tessel/llvm/orc.hpp"

#include "compile.hpp"
#include "tessel/llvm/pass_needs.hpp"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <mutex>

namespace tessel {
namespace {

using IRCompiler = llvm::orc::IRCompileLayer::IRCompiler;

/// Stands before a context's own handler, which by default would end the process at an error.
struct ErrorCatcher final : llvm::DiagnosticHandler {
  std::unique_ptr<llvm::DiagnosticHandler> outer;
  std::string errors;
  bool hasWarned = false;

  bool handleDiagnostics(const llvm::DiagnosticInfo &diagnostic) override {
    hasWarned |= diagnostic.getSeverity() == llvm::DS_Warning;
    if (diagnostic.getSeverity() != llvm::DS_Error)
      return outer->handleDiagnostics(diagnostic);
    llvm::raw_string_ostream out(errors);
    llvm::DiagnosticPrinterRawOStream printer(out << (errors.empty() ? "" : "\n"));
    diagnostic.print(printer);
    return true;
  }

  bool isAnalysisRemarkEnabled(llvm::StringRef pass) const override {
    return outer->isAnalysisRemarkEnabled(pass);
  }
  bool isMissedOptRemarkEnabled(llvm::StringRef pass) const override {
    return outer->isMissedOptRemarkEnabled(pass);
  }
  bool isPassedOptRemarkEnabled(llvm::StringRef pass) const override {
    return outer->isPassedOptRemarkEnabled(pass);
  }
  bool isAnyRemarkEnabled() const override { return outer->isAnyRemarkEnabled(); }
};

/// A target machine, and the passes from IR to an object.
class Worker {
public:
  Worker(std::unique_ptr<llvm::TargetMachine> machine, const Backend &sample, Fallback fallback)
      : machine_(std::move(machine)), needs_(sample.occasionalPasses), fallback_(fallback) {}

  llvm::Error buildPasses() {
    passes_.emplace();
    assumptions_ = new llvm::AssumptionCacheTracker;
    passes_->add(assumptions_);
    return addEmitPasses(*passes_, *machine_, makeBuiltinBackend(machine_->getTargetTriple()),
                         needs_, out_, {.fallback = fallback_, .verify = false});
  }

  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> compile(llvm::Module &module) {
    if (needs_.add(module, *machine_) || !passes_)
      if (llvm::Error error = buildPasses())
        return error;

    const bool isLastUse =
        !module.getModuleInlineAsm().empty() || llvm::any_of(module, leavesTraces);
    llvm::LLVMContext &context = module.getContext();
    auto owned = std::make_unique<ErrorCatcher>();
    ErrorCatcher &catcher = *owned;
    catcher.outer = context.getDiagnosticHandler();
    context.setDiagnosticHandler(std::move(owned));
    object_.clear();
    passes_->run(module);
    const auto keptAlive = context.getDiagnosticHandler();
    context.setDiagnosticHandler(std::move(catcher.outer));

    // Otherwise the thread that deletes the module would reach into this pipeline.
    assumptions_->releaseMemory();
    if (catcher.HasErrors || catcher.hasWarned || isLastUse)
      passes_.reset();
    if (catcher.HasErrors)
      return llvm::createStringError(catcher.errors);
    return llvm::MemoryBuffer::getMemBufferCopy(object_.str(), module.getModuleIdentifier() +
                                                                   "-jitted-objectbuffer");
  }

private:
  /// LLVM's passes for these keep addresses and labels, which a later module may have too.
  static bool leavesTraces(const llvm::Function &function) {
    const auto isAssembly = [](const llvm::Instruction &instruction) {
      const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      return call && call->isInlineAsm();
    };
    return function.hasGC() || function.hasStackProtectorFnAttr() ||
           llvm::any_of(llvm::instructions(function), isAssembly);
  }

  std::unique_ptr<llvm::TargetMachine> machine_;
  /// Of all the modules so far, so that the passes soon settle.
  PassNeeds needs_;
  Fallback fallback_;
  llvm::SmallString<0> object_;
  llvm::raw_svector_ostream out_{object_};
  std::optional<llvm::legacy::PassManager> passes_;
  /// Owned by `passes_`.
  llvm::AssumptionCacheTracker *assumptions_ = nullptr;
};

class OrcCompiler final : public IRCompiler {
public:
  OrcCompiler(llvm::orc::JITTargetMachineBuilder machines, Fallback fallback)
      : IRCompiler(llvm::orc::irManglingOptionsFromTargetOptions(machines.getOptions())),
        machines_(std::move(machines)), fallback_(fallback) {
    // An unwinder cannot be given compact entries at run time.
    machines_.getOptions().MCOptions.EmitDwarfUnwind = llvm::EmitDwarfUnwindType::Always;
  }

  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> operator()(llvm::Module &module) override {
    auto worker = borrow();
    if (!worker)
      return worker.takeError();
    auto object = (*worker)->compile(module);
    giveBack(std::move(*worker));
    return object;
  }

  llvm::Expected<std::unique_ptr<Worker>> borrow() {
    if (std::unique_ptr<Worker> worker = takeIdle())
      return worker;
    auto machine = llvm::orc::JITTargetMachineBuilder(machines_).createTargetMachine();
    if (!machine)
      return machine.takeError();
    const llvm::Triple &triple = (*machine)->getTargetTriple();
    const std::optional<Backend> sample = makeBuiltinBackend(triple);
    if (!sample)
      return llvm::createStringError("Tessel has no target for '" + triple.str() + "'");
    auto worker = std::make_unique<Worker>(std::move(*machine), *sample, fallback_);
    if (llvm::Error error = worker->buildPasses())
      return error;
    return worker;
  }

  void giveBack(std::unique_ptr<Worker> worker) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(worker));
  }

private:
  std::unique_ptr<Worker> takeIdle() {
    const std::lock_guard lock(mutex_);
    return idle_.empty() ? nullptr : idle_.pop_back_val();
  }

  llvm::orc::JITTargetMachineBuilder machines_;
  Fallback fallback_;
  std::mutex mutex_;
  llvm::SmallVector<std::unique_ptr<Worker>> idle_;
};

} // namespace

llvm::Expected<std::unique_ptr<IRCompiler>>
OrcCompilers::operator()(llvm::orc::JITTargetMachineBuilder machines) const {
  auto compiler = std::make_unique<OrcCompiler>(std::move(machines), fallback);
  // What cannot work should fail now, and not at the first look-up.
  auto first = compiler->borrow();
  if (!first)
    return first.takeError();
  compiler->giveBack(std::move(*first));
  return compiler;
}

} // namespace tessel
