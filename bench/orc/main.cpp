// CPU time in LLJIT from `addIRModule` to a callable pointer, with its own compiler and with
// Tessel's. Each side keeps one target machine and one context. Arguments are more modules, for the
// host.
#include "../comparing_reporter.hpp"
#include "query.hpp"
#include "tessel/llvm/orc.hpp"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>

#include <ctime>

namespace tessel::bench {
namespace {

namespace orc = llvm::orc;
using ModuleMaker = std::function<std::unique_ptr<llvm::Module>(llvm::LLVMContext &)>;

/// So many make a function of 51 instructions.
constexpr unsigned filters = 7;

ModuleMaker ofQueries(unsigned count) {
  return [count](llvm::LLVMContext &context) {
    std::mt19937 random(1);
    auto module = std::make_unique<llvm::Module>("queries", context);
    for (unsigned i = 0; i < count; ++i)
      queries::generate(queries::randomQuery(random, filters), "query" + llvm::Twine(i), *module);
    return module;
  };
}

ModuleMaker ofFile(const std::string &path) {
  return [path](llvm::LLVMContext &context) {
    llvm::SMDiagnostic problem;
    std::unique_ptr<llvm::Module> module = llvm::parseIRFile(path, problem, context);
    if (!module)
      llvm::ExitOnError(path + ": ")(llvm::createStringError(problem.getMessage()));
    return module;
  };
}

std::string anyEntryOf(const llvm::Module &module) {
  for (const llvm::Function &function : module)
    if (!function.isDeclaration() && function.hasExternalLinkage() &&
        function.hasDefaultVisibility())
      return function.getName().str();
  return "main";
}

void measure(benchmark::State &state, const ModuleMaker &make, llvm::CodeGenOptLevel level,
             bool usesTessel) {
  const llvm::ExitOnError check("tessel-orc-bench: ");
  orc::LLJITBuilder builder;
  builder.setJITTargetMachineBuilder(
      check(orc::JITTargetMachineBuilder::detectHost()).setCodeGenOptLevel(level));
  if (usesTessel)
    builder.setCompileFunctionCreator(OrcCompilers{Fallback::error});
  const std::unique_ptr<orc::LLJIT> jit = check(builder.create());
  orc::ThreadSafeContext shared(std::make_unique<llvm::LLVMContext>());

  for ([[maybe_unused]] auto round : state) {
    auto module = shared.withContextDo([&](llvm::LLVMContext *context) { return make(*context); });
    const std::string entry = anyEntryOf(*module);
    const orc::ResourceTrackerSP tracker = jit->getMainJITDylib().createResourceTracker();

    const std::clock_t start = std::clock();
    check(jit->addIRModule(tracker, {std::move(module), shared}));
    check(jit->lookup(entry));
    state.SetIterationTime(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    check(tracker->remove());
  }
}

/// Many short repetitions let the best one miss the machine's other work.
void add(const std::string &name, const ModuleMaker &make, int rounds, int repetitions) {
  for (const auto level : {llvm::CodeGenOptLevel::None, llvm::CodeGenOptLevel::Default}) {
    const bool optimizes = level != llvm::CodeGenOptLevel::None;
    for (const bool usesTessel : {false, true}) {
      const std::string path =
          (optimizes ? "Default/" : "None/") + name + (usesTessel ? "/tessel" : "/llvm");
      benchmark::RegisterBenchmark(path.c_str(), measure, make, level, usesTessel)
          ->UseManualTime()
          ->Unit(benchmark::kMicrosecond)
          ->Iterations(rounds)
          ->Repetitions(optimizes ? repetitions / 3 : repetitions);
    }
  }
}

} // namespace
} // namespace tessel::bench

int main(int argc, char **argv) {
  using namespace tessel::bench;
  benchmark::Initialize(&argc, argv);
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
  add("1 query", ofQueries(1), 50, 21);
  add("500 queries", ofQueries(500), 2, 6);
  for (const char *path : std::span(argv + 1, argc - 1))
    add(llvm::sys::path::stem(path).str(), ofFile(path), 1, 6);
  ComparingReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return reporter.failed() ? 1 : 0;
}
