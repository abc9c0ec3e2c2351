// tessel-bench [Google Benchmark's flags] module.bc...
//
// Registers each measurement of each module as `<kind>/<module>/<level>/<compiler>`.
#include "measure.hpp"
#include "report.hpp"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <cstdlib>
#include <span>

namespace tessel::bench {
namespace {

using Level = llvm::CodeGenOptLevel;

llvm::StringRef nameOf(Compiler compiler) {
  switch (compiler) {
  case Compiler::tessel: return "Tessel";
  case Compiler::fastISel: return "FastISel";
  case Compiler::globalISel: return "GlobalISel";
  case Compiler::selectionDAG: return "SelectionDAG";
  }
  llvm_unreachable("unknown compiler");
}

auto *add(llvm::StringRef kind, Measurement (*measure)(const Subject &), const Subject &subject) {
  const std::string name = llvm::formatv("{0}/{1}/O{2}/{3}", kind, subject.module.name,
                                         static_cast<int>(subject.level), nameOf(subject.compiler));
  return benchmark::RegisterBenchmark(name.c_str(), measure(subject))
      ->Iterations(1)
      ->Unit(benchmark::kMillisecond);
}

void addLevel(const Module &module, Level level) {
  const Compiler peer = level == Level::None ? Compiler::fastISel : Compiler::selectionDAG;
  const bool isNative =
      llvm::Triple(llvm::sys::getProcessTriple()).getArchName() == module.architecture;
  for (const Compiler compiler : {Compiler::tessel, peer, Compiler::globalISel}) {
    // GlobalISel leaves most of x86 to SelectionDAG.
    if (compiler == Compiler::globalISel && module.architecture == "x86_64")
      continue;
    if (isNative && level != Level::None)
      add("native", nativeTime, {module, level, compiler})->Repetitions(1);
    add("time", compileTime, {module, level, compiler})->UseManualTime();
    add("executed", executedInstructions, {module, level, compiler})->Repetitions(1);
  }
  add("core", coreTime, {module, level, Compiler::tessel})->UseManualTime();
  for (const Compiler compiler : {Compiler::tessel, peer})
    add("memory", peakMemory, {module, level, compiler})->Repetitions(3);
}

} // namespace
} // namespace tessel::bench

int main(int argc, char **argv) {
  using namespace tessel::bench;
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();

  // Defaults go first, so that the user's flags override them.
  std::string interleave = "--benchmark_enable_random_interleaving=true";
  std::string repeat = "--benchmark_repetitions=7";
  std::vector<char *> arguments(argv, argv + argc);
  arguments.insert(arguments.begin() + 1, {interleave.data(), repeat.data()});
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());

  std::vector<std::string> names;
  bool isX86 = false;
  for (const char *path : std::span(arguments).subspan(1, count - 1)) {
    const Module module = describeModule(path);
    names.push_back(module.name);
    isX86 = module.architecture == "x86_64";
    addLevel(module, Level::None);
    if (module.optimizable)
      addLevel(module, Level::Default);
  }

  TableReporter reporter(names, isX86);
  const bool ranAny = benchmark::RunSpecifiedBenchmarks(&reporter) != 0;
  return ranAny && !reporter.sawError() ? EXIT_SUCCESS : EXIT_FAILURE;
}
