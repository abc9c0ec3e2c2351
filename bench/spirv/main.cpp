// Times Tessel's SPIR-V back end beside LLVM's, from a parsed module to words in memory, and
// compares the modules' sizes. Each argument is a corpus: a folder of `*.O0.bc` and `*.O2.bc`.
#include "tessel/llvm/targets/spirv.hpp"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <cmath>
#include <ctime>
#include <filesystem>
#include <span>

namespace {

constexpr double goalForEach = 10;
constexpr double goalForMean = 20;

struct Cost {
  unsigned instructions = 0;
  double seconds = 0;
  std::size_t bytes = 0;

  void operator+=(Cost more) {
    instructions += more.instructions;
    seconds += more.seconds;
    bytes += more.bytes;
  }
};

struct Totals {
  unsigned modules = 0;
  /// How many of Tessel's modules are larger than LLVM's.
  unsigned larger = 0;
  Cost tessel;
  Cost llvm;
};

/// Parses the file and compiles it once. `compile` returns the size of its output.
Cost costOf(const std::string &file, std::invocable<llvm::Module &> auto compile) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic diagnostic;
  const std::unique_ptr<llvm::Module> module = llvm::parseIRFile(file, diagnostic, context);
  if (!module)
    llvm::ExitOnError(file + ": ")(llvm::createStringError(diagnostic.getMessage()));
  const unsigned instructions = module->getInstructionCount();
  const std::clock_t start = std::clock();
  const std::size_t bytes = compile(*module);
  return {instructions, double(std::clock() - start) / CLOCKS_PER_SEC, bytes};
}

Cost costOfTessel(const std::string &file) {
  const llvm::ExitOnError check(file + ": ");
  return costOf(file, [&](llvm::Module &module) {
    return sizeof(std::uint32_t) * check(tessel::spirv::compile(module)).size();
  });
}

/// Making the target machine is not counted.
Cost costOfLlvm(const std::string &file, llvm::CodeGenOptLevel level) {
  std::string problem;
  const llvm::Triple triple("spirv64");
  const std::unique_ptr<llvm::TargetMachine> machine(
      llvm::TargetRegistry::lookupTarget(triple, problem)
          ->createTargetMachine(triple, "", "", {}, {}, {}, level));
  return costOf(file, [&](llvm::Module &module) {
    llvm::SmallString<0> bytes;
    llvm::raw_svector_ostream out(bytes);
    llvm::legacy::PassManager passes;
    machine->addPassesToEmitFile(passes, out, nullptr, llvm::CodeGenFileType::ObjectFile);
    passes.run(module);
    return bytes.size();
  });
}

/// One back end does the whole corpus and then the other, so neither empties the other's caches.
Totals measureAll(const std::filesystem::path &folder, std::string_view suffix,
                  llvm::CodeGenOptLevel level) {
  std::vector<std::pair<std::string, Cost>> compiled;
  for (const std::filesystem::path &file : std::filesystem::directory_iterator(folder)) {
    const auto measure = [&] { compiled.emplace_back(file, costOfLlvm(file, level)); };
    if (file.string().ends_with(suffix) && !llvm::CrashRecoveryContext().RunSafely(measure))
      llvm::errs() << "Left out, because LLVM crashed: " << file.filename().string() << '\n';
  }

  Totals totals;
  for (const auto &[file, theirs] : compiled) {
    const Cost ours = costOfTessel(file);
    ++totals.modules;
    totals.larger += ours.bytes > theirs.bytes;
    totals.tessel += ours;
    totals.llvm += theirs;
  }
  return totals;
}

const char *verdict(bool isMet) { return isMet ? "met" : "MISSED"; }

} // namespace

int main(int argc, char **argv) {
  llvm::CrashRecoveryContext::Enable();
  LLVMInitializeSPIRVTargetInfo();
  LLVMInitializeSPIRVTarget();
  LLVMInitializeSPIRVTargetMC();
  LLVMInitializeSPIRVAsmPrinter();

  constexpr const char *columns =
      "{0,-16} {1,7} {2,12} {3,10:f0} {4,10:f0} {5,8:f1} {6,6:f2} {7,6}\n";
  llvm::outs()
      << "Nanoseconds of CPU time per IR instruction, and Tessel's size over LLVM's.\n\n"
      << "Corpus           Modules Instructions     Tessel       LLVM Speed-up   Size Larger\n";
  std::vector<double> speedUps;
  unsigned larger = 0;
  for (const std::filesystem::path folder : std::span(argv + 1, argv + argc)) {
    for (const auto &[name, level] : {std::pair(".O0", llvm::CodeGenOptLevel::None),
                                      std::pair(".O2", llvm::CodeGenOptLevel::Default)}) {
      const Totals all = measureAll(folder, name + std::string(".bc"), level);
      const double scale = 1e9 / all.llvm.instructions;
      speedUps.push_back(all.llvm.seconds / all.tessel.seconds);
      larger += all.larger;
      llvm::outs() << llvm::formatv(columns, folder.filename().string() + name, all.modules,
                                    all.llvm.instructions, all.tessel.seconds * scale,
                                    all.llvm.seconds * scale, speedUps.back(),
                                    double(all.tessel.bytes) / all.llvm.bytes, all.larger);
    }
  }
  if (speedUps.empty())
    return EXIT_FAILURE;

  double mean = 1;
  for (const double speedUp : speedUps)
    mean *= std::pow(speedUp, 1.0 / speedUps.size());
  const double least = std::ranges::min(speedUps);
  llvm::outs() << llvm::formatv("\ngoal: {0:f0}x on each corpus: {1:f1}x, {2}\n", goalForEach,
                                least, verdict(least >= goalForEach))
               << llvm::formatv("goal: {0:f0}x in geometric mean: {1:f1}x, {2}\n", goalForMean,
                                mean, verdict(mean >= goalForMean))
               << llvm::formatv("goal: no module larger: {0} larger, {1}\n", larger,
                                verdict(larger == 0));
}
