// Instantiates the SPIR-V back end, and says which triples it takes.
#include "tessel/llvm/targets/spirv.hpp"
#include "tessel/llvm/targets/spirv/compiler.hpp"

#include <llvm/Support/EndianStream.h>

#include <spirv-tools/libspirv.hpp>

namespace tessel::spirv {

namespace {

llvm::Expected<std::vector<Word>> wordsOf(const llvm::Module &module, bool namesFunctions,
                                          Inspector *inspector) {
  const llvm::Triple &triple = module.getTargetTriple();
  if (!triple.isSPIRV() || triple.isSPIRVLogical() || triple.isVulkanOS())
    return llvm::createStringError("Tessel compiles OpenCL kernels for spirv32 and spirv64; Vulkan "
                                   "shaders, as for '" +
                                   triple.str() + "', are not supported");
  if (triple.getVendor() != llvm::Triple::UnknownVendor)
    return llvm::createStringError("the vendor's own SPIR-V of '" + triple.str() +
                                   "' is not supported");

  Environment environment{.size = triple.isArch64Bit() ? Type::i64 : Type::i32,
                          .namesFunctions = namesFunctions};
  if (triple.getSubArch() != llvm::Triple::NoSubArch)
    environment.minorVersion = triple.getSubArch() - llvm::Triple::SPIRVSubArch_v10;
  if (environment.minorVersion > Environment::latestMinorVersion)
    return llvm::createStringError("Tessel writes SPIR-V 1.0 to 1.4, not that of '" + triple.str() +
                                   "'");

  static const Legality legality(Description::tables, {});
  return Compiler(module, environment, legality, inspector).run();
}

} // namespace

llvm::Expected<std::vector<std::uint32_t>> compile(const llvm::Module &module,
                                                   Inspector *inspector) {
  return wordsOf(module, false, inspector);
}

llvm::Error emit(const llvm::Module &module, llvm::raw_ostream &out, llvm::CodeGenFileType type,
                 Inspector *inspector) {
  const bool isText = type == llvm::CodeGenFileType::AssemblyFile;
  llvm::Expected<std::vector<Word>> words = wordsOf(module, isText, inspector);
  if (!words)
    return words.takeError();
  if (type == llvm::CodeGenFileType::ObjectFile)
    llvm::support::endian::write_array<Word>(out, *words, llvm::endianness::little);
  if (!isText)
    return llvm::Error::success();

  std::string text;
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_4);
  tools.SetMessageConsumer([&](auto, auto, auto, const char *problem) { text = problem; });
  if (!tools.Disassemble(*words, &text,
                         SPV_BINARY_TO_TEXT_OPTION_INDENT |
                             SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES))
    return llvm::createStringError("cannot write the module as text: " + text);
  out << text;
  return llvm::Error::success();
}

} // namespace tessel::spirv
