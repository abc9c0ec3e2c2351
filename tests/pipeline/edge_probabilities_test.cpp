// The shortcuts in computeEdgeProbabilities must not change LLVM's answer.
#include "tessel/llvm/edge_probabilities.hpp"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <doctest/doctest.h>

namespace {

std::string describe(const llvm::BranchProbabilityInfo &probabilities) {
  std::string text;
  llvm::raw_string_ostream out(text);
  probabilities.print(out);
  return text;
}

} // namespace

TEST_CASE("edge probabilities equal LLVM's on every function of Duktape") {
  llvm::LLVMContext context;
  llvm::SMDiagnostic diagnostic;
  const auto module = llvm::parseIRFile(TESSEL_CORPUS "/duktape.O2.bc", diagnostic, context);
  REQUIRE(module.get());
  const llvm::TargetLibraryInfoImpl baseline(module->getTargetTriple());
  const llvm::TargetLibraryInfo library(baseline);

  for (llvm::Function &function : module->getFunctionDefs()) {
    // Unnamed blocks are slow to print.
    for (llvm::BasicBlock &block : function)
      block.setName("b");
    llvm::DominatorTree dominators(function);
    const llvm::BranchProbabilityInfo expected(function, llvm::LoopInfo(dominators), &library);
    llvm::BranchProbabilityInfo actual;
    tessel::computeEdgeProbabilities(actual, function, library, nullptr);
    CHECK(describe(actual) == describe(expected));
  }
}
