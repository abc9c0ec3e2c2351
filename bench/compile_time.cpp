// Measures compilation in this process, from parsed IR to an object in memory.
#include "compile.hpp"
#include "measure.hpp"
#include "probes.hpp"
#include "tessel/llvm/pass_needs.hpp"

#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>

#include <cstdlib>
#include <ctime>
#include <limits>

namespace tessel::bench {
namespace {

std::unique_ptr<llvm::Module> parse(const std::string &path, llvm::LLVMContext &context) {
  llvm::SMDiagnostic diagnostic;
  std::unique_ptr<llvm::Module> module = llvm::parseIRFile(path, diagnostic, context);
  if (!module) {
    diagnostic.print("tessel-bench", llvm::errs());
    std::exit(EXIT_FAILURE);
  }
  return module;
}

std::unique_ptr<llvm::TargetMachine> makeMachine(const Subject &subject,
                                                 const llvm::Triple &triple) {
  std::string problem;
  const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, problem);
  if (!target)
    llvm::reportFatalUsageError(llvm::Twine(problem));
  std::unique_ptr<llvm::TargetMachine> machine(target->createTargetMachine(
      triple, "", "", llvm::TargetOptions(), llvm::Reloc::PIC_, std::nullopt, subject.level));
  // Without GlobalISel, LLVM takes FastISel at -O0 and SelectionDAG above.
  machine->setGlobalISel(subject.compiler == Compiler::globalISel);
  machine->setGlobalISelAbort(llvm::GlobalISelAbortMode::Disable);
  return machine;
}

/// Keeps the first error, which is a refusal unless the module is at fault.
struct FirstError final : llvm::DiagnosticHandler {
  explicit FirstError(std::string &message) : message(message) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
    if (info.getSeverity() == llvm::DS_Error && message.empty()) {
      llvm::raw_string_ostream out(message);
      llvm::DiagnosticPrinterRawOStream printer(out);
      info.print(printer);
    }
    return true;
  }

  std::string &message;
};

/// The best times of one subject, over all its runs.
struct Timings {
  Stopwatch selection;
  Stopwatch core;
  Stopwatch frame;
  double backendSeconds = std::numeric_limits<double>::infinity();
};

enum class Core : bool { untimed, timed };

/// Compiles a fresh copy of the module, with fallback forbidden.
void compileOnce(benchmark::State &state, const Subject &subject, Timings &timings, Core core) {
  std::string error;
  llvm::LLVMContext context;
  context.setDiagnosticHandler(std::make_unique<FirstError>(error));
  const std::unique_ptr<llvm::Module> module = parse(subject.module.path, context);
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream out(object);

  const std::clock_t started = std::clock();
  const auto machine = makeMachine(subject, module->getTargetTriple());
  std::optional<Backend> backend;
  if (subject.compiler == Compiler::tessel) {
    backend = makeBuiltinBackend(module->getTargetTriple());
    if (!backend)
      return state.SkipWithError("Tessel has no target for the module's triple");
    if (core == Core::timed)
      backend->selector =
          std::make_unique<CoreTimingSelector>(std::move(backend->selector), timings.core);
  }
  ProbedPasses passes(timings.selection, timings.frame);
  const PassNeeds needs = findNeeds(*module, *machine, backend);
  llvm::cantFail(addEmitPasses(passes, *machine, std::move(backend), needs, out,
                               {.fallback = Fallback::error, .verify = false}));
  passes.run(*module);
  const double seconds = static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC;

  timings.backendSeconds = std::min(timings.backendSeconds, seconds);
  state.SetIterationTime(seconds);
  if (!error.empty())
    state.SkipWithError(error.c_str());
}

} // namespace

Module describeModule(const std::string &path) {
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = parse(path, context);
  return {path, llvm::sys::path::stem(path).str(), module->getTargetTriple().getArchName().str(),
          module->getInstructionCount(),
          std::ranges::none_of(*module, &llvm::Function::hasOptNone)};
}

Measurement compileTime(const Subject &subject) {
  return [subject, timings = std::make_shared<Timings>()](benchmark::State &state) {
    while (state.KeepRunning())
      compileOnce(state, subject, *timings, Core::untimed);
    const unsigned instructions = subject.module.instructions;
    state.counters["selection"] = timings->selection.nanoseconds() / instructions;
    state.counters["frame"] = timings->frame.nanoseconds() / instructions;
    state.counters["backend"] = timings->backendSeconds * 1e9 / instructions;
  };
}

Measurement coreTime(const Subject &subject) {
  return [subject, timings = std::make_shared<Timings>()](benchmark::State &state) {
    while (state.KeepRunning())
      compileOnce(state, subject, *timings, Core::timed);
    state.counters["core"] = timings->core.nanoseconds() / subject.module.instructions;
  };
}

} // namespace tessel::bench
