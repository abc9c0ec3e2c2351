// -gen-instructions: opcodes and descriptors as constexpr data.
#include "instructions.hpp"
#include "target_name.hpp"

#include <llvm/TableGen/Record.h>
#include <llvm/TableGen/TableGenBackend.h>

using namespace llvm;

namespace tessel::gen {
namespace {

void writeHeader(const RecordKeeper &records, raw_ostream &out) {
  const RegisterModel registers(records);
  const InstructionModel model(records, registers);
  out << "#pragma once\n#include \"tessel/registers/ids.hpp\"\nnamespace "
      << targetNamespace(records) << " {\nnamespace inst {\n";
  for (const Instruction &instruction : model.all())
    out << "inline constexpr Opcode " << identifier(instruction.record->getName()) << "{"
        << index(instruction.opcode) << "};\n";
  out << "}\nstruct InstructionTables {\n  static constexpr unsigned numOpcodes = "
      << model.all().size() << ";\n};\n}\n";
}

const TableGen::Emitter::Opt action("gen-instructions", writeHeader,
                                    "Generate the instruction tables");

} // namespace
} // namespace tessel::gen
