// The benchmarks of the register tables. Each is named "<group>/<case>/<side>", and the sides are
// "llvm" and "tessel".
#pragma once

namespace tessel::bench {

/// Groups "search", for queries that LLVM answers by a search or a virtual call, and "lookup".
void registerQueryBenchmarks();

/// Group "generate", and with no LLVM side, "compile".
void registerGeneratorBenchmarks();

} // namespace tessel::bench
