// -gen-instructions: opcodes and descriptors as the tables that InstructionInfo<T> reads.
#include "generators.hpp"
#include "instructions.hpp"
#include "table_writer.hpp"
#include "target_name.hpp"

#include <llvm/TableGen/Record.h>
#include <llvm/TableGen/TableGenBackend.h>

using namespace llvm;

namespace tessel::gen {
namespace {

std::vector<std::string> operandRows(const Instruction &instruction) {
  std::vector<std::string> result;
  for (const InstructionOperand &operand : instruction.operands)
    result.push_back(row(operand.regClass, operand.modalClass, operand.tiedTo, operand.isRegister,
                         operand.isEarlyClobber));
  return result;
}

unsigned flagsOf(const Instruction &instruction) {
  return (instruction.isVariadic ? rows::variadic : 0) | (instruction.mayLoad ? rows::mayLoad : 0) |
         (instruction.mayStore ? rows::mayStore : 0) | (instruction.isCall ? rows::call : 0) |
         (instruction.isTerminator ? rows::terminator : 0);
}

} // namespace

void writeInstructionHeader(const RecordKeeper &records, raw_ostream &out) {
  const RegisterModel registers(records);
  const InstructionModel model(records, registers);
  TableWriter writer(records, "tessel/registers/instruction_info.hpp", out);

  std::vector<StringRef> names;
  std::vector<char32_t> nameStarts{0};
  std::vector<char32_t> descriptorOf;
  Pool<char16_t> lists;
  RowPool operands;
  RowPool descriptors;
  for (const Instruction &instruction : model.all()) {
    names.push_back(instruction.record->getName());
    nameStarts.push_back(nameStarts.back() + writer.text(names.back()).size);
    const std::string descriptor =
        row(operands.add(operandRows(instruction)), lists.addIds(instruction.implicitDefs),
            lists.addIds(instruction.implicitUses), instruction.numDefs, flagsOf(instruction));
    descriptorOf.push_back(descriptors.add(descriptor).offset);
  }
  // An opcode out of range has an empty name and the empty descriptor.
  nameStarts.push_back(nameStarts.back());
  descriptorOf.push_back(0);

  writer.constants("inst", "Opcode", names);
  writer.beginStruct("InstructionTables");
  writer.value("std::size_t", "numOpcodes", Twine(names.size()));
  writer.fingerprint(records, "InstructionFingerprint");
  writer.table("rows::Descriptor descriptors[]", descriptors.rows());
  writer.table("rows::Operand operands[]", operands.rows());
  writer.numbers("descriptorOf", descriptorOf);
  writer.numbers("nameStarts", nameStarts);
  writer.numbers("lists", lists.elements());
  writer.finish();
}

const TableGen::Emitter::Opt instructionsAction("gen-instructions", writeInstructionHeader,
                                                "Generate the instruction tables");

} // namespace tessel::gen
