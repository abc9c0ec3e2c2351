// -gen-target: all the tables of a target in one call. It writes the files that -gen-selector does,
// and its header also has the other tables, and a struct `Tables` that names them.
#include "generators.hpp"
#include "target_name.hpp"

#include <llvm/TableGen/TableGenBackend.h>

namespace tessel::gen {
namespace {

llvm::TableGenOutputFiles generate(llvm::StringRef stem, const llvm::RecordKeeper &records) {
  llvm::TableGenOutputFiles files = generateSelector(stem, records);
  llvm::raw_string_ostream out(files.MainFile);
  writeRegisterHeader(records, out);
  writeInstructionHeader(records, out);
  const bool hasFrames = !records.getAllDerivedDefinitionsIfDefined("FrameDescription").empty();
  if (hasFrames)
    writeFrameHeader(records, out);

  out << "\nnamespace " << targetNamespace(records) << " {\n\nstruct Tables : Description {\n"
      << "  using Registers = RegisterTables;\n"
      << "  using Instructions = InstructionTables;\n"
      << (hasFrames ? "  using Frame = FrameTables;\n" : "") << "};\n\n}\n";
  return files;
}

const llvm::TableGen::Emitter::Opt targetAction("gen-target", generate,
                                                "Generate all the tables of a target");

} // namespace
} // namespace tessel::gen
