// The clang plugin: with -fpass-plugin, clang hands each optimised module over for code generation.
#include "compile.hpp"
#include "tessel/llvm/tool_options.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Target/TargetMachine.h>

namespace {

namespace cl = llvm::cl;
using tessel::Fallback;

// NOLINTBEGIN(*-avoid-non-const-global-variables): -mllvm reaches a plugin in no other way
cl::opt<Fallback> fallback("tessel-fallback", cl::init(Fallback::warn), tessel::fallbackValues(),
                           cl::desc("What happens to a function that Tessel cannot compile"));
tessel::ToolFlags tools;
// NOLINTEND(*-avoid-non-const-global-variables)

/// Returns false to leave the module to clang.
bool generateCode(llvm::Module &module, llvm::TargetMachine &machine, llvm::CodeGenFileType type,
                  llvm::raw_pwrite_stream &out) {
  if (!machine.Options.MCOptions.SplitDwarfFile.empty()) {
    tessel::refuseAll(module, {"the plugin cannot write split DWARF"}, fallback);
    return false;
  }
  const tessel::EmitOptions options{type, fallback, false, tessel::makeInspector(tools)};
  if (llvm::Error error = tessel::compile(module, machine, out, options))
    module.getContext().emitError(llvm::toString(std::move(error)));
  return true;
}

} // namespace

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {.APIVersion = LLVM_PLUGIN_API_VERSION,
          .PluginName = "Tessel",
          .PluginVersion = TESSEL_VERSION,
          .PreCodeGenCallback = generateCode};
}
