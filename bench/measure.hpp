// The measurements. Each is a Google Benchmark function that reports through counters.
#pragma once

#include <llvm/Support/CodeGen.h>

#include <benchmark/benchmark.h>

#include <cstdint>
#include <functional>
#include <string>

namespace tessel::bench {

enum class Compiler : std::uint8_t { tessel, fastISel, globalISel, selectionDAG };

struct Module {
  std::string path;
  /// The file's name without its extension.
  std::string name;
  /// `aarch64` or `x86_64`.
  std::string architecture;
  unsigned instructions;
  /// False if it has `optnone` functions, which are compiled as at -O0 whatever the level.
  bool optimizable;
};

/// One module, compiled one way.
struct Subject {
  Module module;
  llvm::CodeGenOptLevel level;
  Compiler compiler;
};

using Measurement = std::function<void(benchmark::State &)>;

/// Exits with a message if `path` holds no module.
Module describeModule(const std::string &path);

/// `selection`, `frame` and `backend`, in nanoseconds per IR instruction, the best so far.
Measurement compileTime(const Subject &subject);
/// `core`, in the same unit. For Tessel only.
Measurement coreTime(const Subject &subject);
/// `memory`: the peak resident size of tessel-llc or llc, in MiB.
Measurement peakMemory(const Subject &subject);
/// `executed`: how many million instructions the compiled program runs. `size`: its code, in KiB.
Measurement executedInstructions(const Subject &subject);
/// `native`: the best of several runs of the compiled program on this processor, in milliseconds.
Measurement nativeTime(const Subject &subject);

} // namespace tessel::bench
