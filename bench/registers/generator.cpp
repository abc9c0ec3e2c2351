// Times both generators on gpu.td as whole processes, and the compiler on Tessel's header for it.
#include "benchmarks.hpp"

#include <benchmark/benchmark.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

namespace tessel::bench {
namespace {

using Command = std::vector<std::string>;
/// Makes a command that works in the given folder.
using CommandIn = Command (*)(const std::string &);

constexpr const char *description = TESSEL_SOURCE "/bench/registers/gpu.td";
constexpr const char *llvmTblgen = TESSEL_LLVM_BIN "/llvm-tblgen";

Command llvmGenerator(const std::string &folder) {
  return {llvmTblgen, "-gen-register-info", "-I", TESSEL_LLVM_INCLUDE, description,
          "-o",       folder + "/Gpu.inc"};
}

Command tesselGenerator(const std::string &folder) {
  return {TESSEL_TBLGEN,
          "-gen-registers",
          "-I",
          TESSEL_LLVM_INCLUDE,
          description,
          "-o",
          folder + "/gpu.registers.hpp"};
}

Command compiler(const std::string &folder) {
  const std::string source = TESSEL_SOURCE;
  return {"/usr/bin/env",
          TESSEL_COMPILER,
          "-std=c++23",
          "-O2",
          "-I" + source + "/include",
          "-I" + folder,
          "-c",
          source + "/bench/registers/gpu_user.cpp",
          "-o",
          folder + "/gpu.o"};
}

bool run(const Command &command) {
  const std::vector<llvm::StringRef> arguments(command.begin(), command.end());
  return llvm::sys::ExecuteAndWait(arguments.front(), arguments) == 0;
}

/// `preparation` may be null.
void measure(benchmark::State &state, CommandIn preparation, CommandIn command) {
  llvm::SmallString<128> path;
  llvm::cantFail(
      llvm::errorCodeToError(llvm::sys::fs::createUniqueDirectory("tessel-bench", path)));
  const std::string folder(path);
  bool succeeded = !preparation || run(preparation(folder));
  for ([[maybe_unused]] const auto iteration : state)
    succeeded &= run(command(folder));
  if (!succeeded)
    state.SkipWithError("the command failed");
  llvm::sys::fs::remove_directories(folder);
}

void add(const char *name, CommandIn preparation, CommandIn command) {
  benchmark::RegisterBenchmark(name, measure, preparation, command)
      ->Iterations(1)
      ->Repetitions(3)
      ->Unit(benchmark::kSecond);
}

} // namespace

void registerGeneratorBenchmarks() {
  add("generate/gpu.td/llvm", nullptr, llvmGenerator);
  add("generate/gpu.td/tessel", nullptr, tesselGenerator);
  add("compile/gpu.registers.hpp/tessel", tesselGenerator, compiler);
}

} // namespace tessel::bench
