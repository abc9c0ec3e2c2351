// tessel-llc: llc with Tessel's instruction selection and frame lowering. The output is built in
// memory and written only once all has gone well.
#include "compile.hpp"
#include "tessel/llvm/tool_options.hpp"

#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/InitializePasses.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/PassRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileOutputBuffer.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/WithColor.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

#include <algorithm>
#include <cstdlib>

namespace {

namespace cl = llvm::cl;
namespace codegen = llvm::codegen;
using tessel::Fallback;

constexpr llvm::StringLiteral toolName = "tessel-llc";

struct Flags {
  codegen::RegisterCodeGenFlags shared;
  tessel::ToolFlags tools;
  cl::opt<std::string> input{cl::Positional, cl::desc("<input .ll or .bc>"), cl::init("-")};
  cl::opt<std::string> output{"o", cl::desc("Output file"), cl::value_desc("filename")};
  cl::opt<char> level{"O", cl::desc("Optimisation level: -O0 to -O3 (default -O2)"), cl::Prefix,
                      cl::init('2')};
  cl::opt<std::string> triple{"mtriple", cl::desc("Override the module's target triple")};
  cl::list<std::string> includeDirs{"I", cl::desc("Search path of the assembler's .include")};
  cl::opt<bool> disableVerify{"disable-verify", cl::desc("Do not verify the input module")};
  cl::opt<bool> asmVerbose{"asm-verbose", cl::desc("Add comments to assembly"), cl::init(true)};
  cl::opt<bool> showEncoding{"show-mc-encoding", cl::desc("Show encodings in assembly")};
  cl::opt<bool> verifyOwn{"tessel-verify", cl::desc("Verify machine code after Tessel's passes")};
  cl::opt<bool> allPasses{"tessel-all-passes", cl::desc("Keep passes that have nothing to do")};
  cl::opt<Fallback> fallback{"fallback",
                             cl::desc("What happens to a function that Tessel cannot compile"),
                             cl::init(Fallback::warn), tessel::fallbackValues()};
};

[[noreturn]] void fail(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), toolName) << message << '\n';
  std::exit(EXIT_FAILURE);
}

void failOn(llvm::Error error, const llvm::Twine &context = "") {
  if (error)
    fail(context + llvm::toString(std::move(error)));
}

/// Prints each diagnostic and carries on, so that one run shows every refused function.
struct PrintingHandler final : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
    if (const auto *remark = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&info))
      if (!remark->isEnabled())
        return true;
    llvm::errs() << toolName << ": "
                 << llvm::LLVMContext::getDiagnosticMessagePrefix(info.getSeverity()) << ": ";
    llvm::DiagnosticPrinterRawOStream printer(llvm::errs());
    info.print(printer);
    llvm::errs() << '\n';
    return true;
  }
};

void initializeLLVM() {
  llvm::InitializeAllTargetInfos();
  // -stop-after and its like look passes up by name.
  llvm::PassRegistry &registry = *llvm::PassRegistry::getPassRegistry();
  llvm::initializeCore(registry);
  llvm::initializeCodeGen(registry);
  llvm::initializeScalarOpts(registry);
  llvm::initializeTransformUtils(registry);
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) { fail(reason); });
}

/// Only this one, as starting all of LLVM's takes longer than compiling a small file.
void initializeTarget(const llvm::Target &target) {
  const llvm::StringRef name = target.getBackendName();
#define TESSEL_START(Target, Part)                                                                 \
  if (name == #Target)                                                                             \
    LLVMInitialize##Target##Part();
#define LLVM_TARGET(Name) TESSEL_START(Name, Target) TESSEL_START(Name, TargetMC)
#include <llvm/Config/Targets.def>
#define LLVM_ASM_PRINTER(Name) TESSEL_START(Name, AsmPrinter)
#include <llvm/Config/AsmPrinters.def>
#define LLVM_ASM_PARSER(Name) TESSEL_START(Name, AsmParser)
#include <llvm/Config/AsmParsers.def>
  if (target.hasTargetMachine())
    return;
  // A few, such as PowerPC, register under another name.
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
}

/// LLVM would crash on the first kind of flag, and ignore the second.
void checkPipelineBounds() {
  const auto valueOf = [](llvm::StringRef flag) -> llvm::StringRef {
    return *static_cast<const cl::opt<std::string> *>(cl::getRegisteredOptions().lookup(flag));
  };
  for (const llvm::StringRef flag : {"start-before", "start-after"})
    if (!valueOf(flag).empty())
      fail("-" + flag + " is not supported");
  for (const llvm::StringRef flag : {"stop-before", "stop-after"})
    if (valueOf(flag).starts_with("tessel-"))
      fail("-" + flag + " takes the name of a stock pass, such as finalize-isel or prologepilog");
}

std::string outputPath(const Flags &flags) {
  if (!flags.output.empty())
    return flags.output;
  if (flags.input == "-" || codegen::getFileType() == llvm::CodeGenFileType::Null)
    return "-";
  llvm::StringRef stem = flags.input;
  if (!stem.consume_back(".ll"))
    stem.consume_back(".bc");
  return (stem + (codegen::getFileType() == llvm::CodeGenFileType::ObjectFile ? ".o" : ".s")).str();
}

std::unique_ptr<llvm::TargetMachine> makeMachine(const Flags &flags, llvm::StringRef moduleTriple) {
  const std::optional<llvm::CodeGenOptLevel> level = llvm::CodeGenOpt::parseLevel(flags.level);
  if (!level)
    fail("invalid optimisation level -O" + llvm::Twine(flags.level.getValue()));

  std::string name = flags.triple.empty() ? moduleTriple.str() : flags.triple.getValue();
  if (name.empty())
    name = llvm::sys::getDefaultTargetTriple();
  llvm::Triple triple(llvm::Triple::normalize(name));
  std::string problem;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(codegen::getMArch(), triple, problem);
  if (!target && codegen::getMArch().empty())
    fail("unknown target triple '" + name + "'");
  if (!target)
    fail(llvm::StringRef(problem).trim());
  initializeTarget(*target);

  llvm::TargetOptions options = codegen::InitTargetOptionsFromCodeGenFlags(triple);
  options.ObjectFilenameForDebug = outputPath(flags);
  options.MCOptions.AsmVerbose = flags.asmVerbose;
  options.MCOptions.ShowMCEncoding = flags.showEncoding;
  options.MCOptions.PreserveAsmComments = true;
  options.MCOptions.IASSearchPaths.assign(flags.includeDirs.begin(), flags.includeDirs.end());
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      triple, codegen::getCPUStr(), codegen::getFeaturesStr(), options,
      codegen::getExplicitRelocModel(), codegen::getExplicitCodeModel(), *level));
}

struct Input {
  std::unique_ptr<llvm::TargetMachine> machine;
  std::unique_ptr<llvm::Module> module;
};

Input readInput(const Flags &flags, llvm::LLVMContext &context) {
  Input input;
  // The parser needs the data layout, which depends on the triple that it has just read.
  const auto chooseLayout = [&](llvm::StringRef triple, llvm::StringRef) {
    input.machine = makeMachine(flags, triple);
    return std::optional(input.machine->createDataLayout().getStringRepresentation());
  };
  llvm::SMDiagnostic diagnostic;
  input.module =
      llvm::parseIRFile(flags.input, diagnostic, context, llvm::ParserCallbacks(chooseLayout));
  if (!input.module) {
    diagnostic.print(toolName.data(), llvm::errs());
    std::exit(EXIT_FAILURE);
  }

  llvm::Module &module = *input.module;
  module.setTargetTriple(input.machine->getTargetTriple());
  if (!codegen::getExplicitCodeModel())
    if (const std::optional<llvm::CodeModel::Model> model = module.getCodeModel())
      input.machine->setCodeModel(*model);
  if (const std::optional<std::uint64_t> threshold = module.getLargeDataThreshold())
    input.machine->setLargeDataThreshold(*threshold);
  if (const std::optional<std::uint64_t> threshold = codegen::getExplicitLargeDataThreshold())
    input.machine->setLargeDataThreshold(*threshold);

  std::string faults;
  llvm::raw_string_ostream faultStream(faults);
  if (!flags.disableVerify && llvm::verifyModule(module, &faultStream))
    fail(flags.input + ": invalid IR: " + llvm::StringRef(faults).trim());
  codegen::setFunctionAttributes(codegen::getCPUStr(), codegen::getFeaturesStr(), module);
  return input;
}

llvm::SmallString<0> compileInput(const Flags &flags) {
  llvm::LLVMContext context;
  context.setDiagnosticHandler(std::make_unique<PrintingHandler>());
  const Input input = readInput(flags, context);

  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream out(bytes);
  failOn(tessel::compile(*input.module, *input.machine, out,
                         {.fileType = codegen::getFileType(),
                          .fallback = flags.fallback,
                          .verify = !flags.disableVerify,
                          .inspector = tessel::makeInspector(flags.tools),
                          .verifiesOwnCode = flags.verifyOwn,
                          .keepsIdlePasses = flags.allPasses}));
  if (context.getDiagHandlerPtr()->HasErrors)
    std::exit(EXIT_FAILURE);
  return bytes;
}

void writeOutput(const std::string &path, llvm::StringRef bytes) {
  // The file is replaced by a rename, which must not replace a symbolic link to it.
  llvm::SmallString<0> resolved;
  if (path == "-" || llvm::sys::fs::real_path(path, resolved))
    resolved = path;

  const std::string context = "cannot write '" + path + "': ";
  auto file = llvm::FileOutputBuffer::create(resolved, bytes.size());
  failOn(file.takeError(), context);
  std::ranges::copy(bytes, (*file)->getBufferStart());
  failOn((*file)->commit(), context);
}

} // namespace

int main(int argc, char **argv) {
  Flags flags;
  const llvm::InitLLVM init(argc, argv);
  initializeLLVM();
  cl::ParseCommandLineOptions(argc, argv, "LLVM IR compiler with Tessel's back ends\n", nullptr,
                              nullptr, "TESSEL_LLC_FLAGS");
  checkPipelineBounds();
  writeOutput(outputPath(flags), compileInput(flags));
}
