// -gen-registers: the register file as constexpr data.
#include "model.hpp"
#include "target_name.hpp"

#include <llvm/TableGen/Record.h>
#include <llvm/TableGen/TableGenBackend.h>

using namespace llvm;

namespace tessel::gen {
namespace {

void writeHeader(const RecordKeeper &records, raw_ostream &out) {
  const RegisterModel model(records);
  out << "#pragma once\n#include \"tessel/registers/register_info.hpp\"\nnamespace "
      << targetNamespace(records) << " {\n";
  const auto names = [&](StringRef space, StringRef type, ArrayRef<const Record *> list,
                         unsigned id) {
    out << "namespace " << space << " {\n";
    for (const Record *record : list)
      out << "inline constexpr " << type << " " << identifier(record->getName()) << "{" << id++
          << "};\n";
    out << "}\n";
  };
  names("reg", "Reg", model.regs, 1);
  names("reg_class", "RegClass", model.classes, 0);
  names("sub_reg", "SubRegIndex", model.indices, 1);
  names("reg_mask", "RegMask", model.masks, 0);
  out << "struct RegisterTables {\nstatic constexpr const char *names[] = {\"\"";
  for (const Record *record : model.regs)
    out << ", \"" << record->getName() << '"';
  out << "};\n";
  const auto sets = [&](StringRef name, ArrayRef<BitVector> list) {
    const unsigned words = model.regs.size() / 32 + 1;
    out << "static constexpr std::uint32_t " << name << "[][" << words << "] = {\n";
    for (const BitVector &set : list) {
      std::vector<uint32_t> row(words);
      for (const unsigned bit : set.set_bits())
        row[bit / 32] |= 1U << bit % 32;
      out << "{";
      interleaveComma(row, out);
      out << "},\n";
    }
    out << "};\n";
  };
  sets("members", model.members);
  sets("units", model.units);
  sets("masks", model.preserved);
  out << "};\n}\n";
}

const TableGen::Emitter::Opt action("gen-registers", writeHeader, "Generate the register tables");

} // namespace
} // namespace tessel::gen
