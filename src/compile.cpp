#include "compile.hpp"

#include "tessel/llvm/pipeline.hpp"

#ifdef TESSEL_TARGET_AARCH64
#include "tessel/llvm/targets/aarch64.hpp"
#endif
#ifdef TESSEL_TARGET_AMDGPU
#include "tessel/llvm/targets/amdgpu.hpp"
#endif
#ifdef TESSEL_TARGET_SPIRV
#include "tessel/llvm/targets/spirv.hpp"
#endif
#ifdef TESSEL_TARGET_X86_64
#include "tessel/llvm/targets/x86_64.hpp"
#endif

#include <llvm/Analysis/RuntimeLibcallInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Module.h>

#include <atomic>

namespace tessel {

void refuseAll(const llvm::Module &module, const Refusal &refusal, Fallback fallback) {
  RefusalReporter reporter(module);
  for (const llvm::Function &function : module)
    if (!function.isDeclarationForLinker())
      reporter.report(function, refusal, fallback);
}

std::optional<Backend> makeBuiltinBackend([[maybe_unused]] const llvm::Triple &triple) {
#ifdef TESSEL_TARGET_AARCH64
  if (std::optional<Backend> backend = aarch64::makeBackend(triple))
    return backend;
#endif
#ifdef TESSEL_TARGET_AMDGPU
  if (std::optional<Backend> backend = amdgpu::makeBackend(triple))
    return backend;
#endif
#ifdef TESSEL_TARGET_X86_64
  if (std::optional<Backend> backend = x86_64::makeBackend(triple))
    return backend;
#endif
  return std::nullopt;
}

PassNeeds findNeeds(const llvm::Module &module, const llvm::TargetMachine &machine,
                    const std::optional<Backend> &backend) {
  PassNeeds needs(backend ? backend->occasionalPasses : std::span<const OccasionalPass>());
  needs.add(module, machine);
  return needs;
}

llvm::Error addEmitPasses(llvm::legacy::PassManagerBase &passes, llvm::TargetMachine &machine,
                          std::optional<Backend> backend, const PassNeeds &needs,
                          llvm::raw_pwrite_stream &out, const EmitOptions &options) {
  const llvm::Triple &triple = machine.getTargetTriple();
  const llvm::TargetOptions &target = machine.Options;
  passes.add(
      new llvm::TargetLibraryInfoWrapperPass(llvm::TargetLibraryInfoImpl(triple, target.VecLib)));
  passes.add(new llvm::RuntimeLibraryInfoWrapper(triple, target.ExceptionModel, target.FloatABIType,
                                                 target.EABIVersion, target.MCOptions.ABIName,
                                                 target.VecLib));

  // libLLVM's tables are constant, and reading them takes longer than selecting a small module.
  static std::atomic<decltype(Backend::checkLlvm)> passed;
  if (backend && backend->checkLlvm && backend->checkLlvm != passed) {
    if (llvm::Error error =
            backend->checkLlvm(*machine.getMCRegisterInfo(), *machine.getMCInstrInfo()))
      return error;
    passed = backend->checkLlvm;
  }

  std::optional<Pipeline> pipeline;
  if (backend) {
    backend->selector->inspector = options.inspector;
    pipeline.emplace(
        passes, machine, std::move(*backend), options.fallback,
        PipelineOptions{options.keepsIdlePasses ? nullptr : &needs, options.verifiesOwnCode});
  }
  if (machine.addPassesToEmitFile(pipeline ? *pipeline : passes, out, nullptr, options.fileType,
                                  !options.verify))
    return llvm::createStringError("the target cannot write this type of file");
  // LLVM's option -global-isel overrides the pipeline's choice, and would bypass Tessel.
  if (pipeline && machine.Options.EnableGlobalISel)
    return llvm::createStringError("-global-isel cannot be used with Tessel");
  return llvm::Error::success();
}

llvm::Error compile(llvm::Module &module, llvm::TargetMachine &machine,
                    llvm::raw_pwrite_stream &out, const EmitOptions &options) {
#ifdef TESSEL_TARGET_SPIRV
  if (machine.getTargetTriple().isSPIRV())
    return spirv::emit(module, out, options.fileType, options.inspector.get());
#endif
  std::optional<Backend> backend = makeBuiltinBackend(machine.getTargetTriple());
  if (!backend) {
    refuseAll(module, {"there is no target for '" + machine.getTargetTriple().str() + "'"},
              options.fallback);
    if (module.getContext().getDiagHandlerPtr()->HasErrors)
      return llvm::Error::success();
  }

  const PassNeeds needs = findNeeds(module, machine, backend);
  llvm::legacy::PassManager passes;
  if (llvm::Error error = addEmitPasses(passes, machine, std::move(backend), needs, out, options))
    return error;
  passes.run(module);
  return llvm::Error::success();
}

} // namespace tessel
