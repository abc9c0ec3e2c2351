// -gen-tables: the `Table`s of tessel/tables.td as constexpr arrays.
#include "selection/write.hpp"
#include "target_name.hpp"

#include <llvm/TableGen/TableGenBackend.h>

namespace tessel::gen {
namespace {

using llvm::dyn_cast;
using llvm::Init;

constexpr unsigned maxListDepth = 64;

class RowWriter {
public:
  RowWriter(const Record &row, llvm::raw_ostream &out) : row_(row), out_(out) {}

  void writeFields(const Record &record) {
    if (!record.isSubClassOf("Row"))
      fail("`" + record.getName() + "` is not a `Row`, a `Spelt` or an instruction");
    std::vector<const Init *> values;
    for (const llvm::StringRef field : record.getValueAsListOfStrings("Fields"))
      values.push_back(record.getValueInit(field));
    writeList(values);
  }

private:
  [[noreturn]] void fail(const llvm::Twine &message) const {
    llvm::PrintFatalError(&row_, message);
  }

  void writeList(llvm::ArrayRef<const Init *> values) {
    if (++nesting_ > maxListDepth)
      fail("the row nests more than 64 deep");
    out_ << '{';
    llvm::interleaveComma(values, out_, [&](const Init *value) { write(value); });
    out_ << '}';
    --nesting_;
  }

  void writeRecord(const Record &record) {
    if (record.isSubClassOf("Spelt"))
      out_ << record.getValueAsString("Spelling");
    else if (record.isSubClassOf("Instruction"))
      out_ << "inst::" << identifier(record.getName());
    else
      writeFields(record);
  }

  void write(const Init *value) {
    if (llvm::isa<llvm::UnsetInit>(value)) {
      out_ << "{}";
    } else if (llvm::isa<llvm::IntInit, llvm::BitInit>(value)) {
      out_ << value->getAsString();
    } else if (const auto *text = dyn_cast<llvm::StringInit>(value)) {
      out_ << inQuotes(text->getValue());
    } else if (const auto *def = dyn_cast<llvm::DefInit>(value)) {
      writeRecord(*def->getDef());
    } else if (const auto *list = dyn_cast<llvm::ListInit>(value)) {
      writeList(list->getElements());
    } else if (const auto *dag = dyn_cast<llvm::DagInit>(value)) {
      out_ << '{';
      write(dag->getOperator());
      out_ << ", ";
      writeList(dag->getArgs());
      out_ << '}';
    } else {
      fail("a row cannot hold `" + value->getAsString() + "`");
    }
  }

  const Record &row_;
  llvm::raw_ostream &out_;
  unsigned nesting_ = 0;
};

void writeTable(const Record &table, llvm::raw_ostream &out) {
  const llvm::StringRef rowClass = table.getValueAsString("RowClass");
  std::vector<const Record *> rows = definitionsOf(table.getRecords(), rowClass);
  if (rows.empty())
    llvm::PrintFatalError(&table, "no record has the class `" + rowClass + "`");
  const llvm::StringRef key = table.getValueAsString("SortedBy");
  std::ranges::stable_sort(rows, std::less(), [&](const Record *row) {
    return key.empty() ? row->getName() : row->getValueAsString(key);
  });

  out << "inline constexpr " << table.getValueAsString("RowType") << ' '
      << identifier(table.getName()) << "[]{\n";
  for (const Record *row : rows) {
    RowWriter(*row, out << "  ").writeFields(*row);
    out << ",\n";
  }
  out << "};\n\n";
}

void writeTables(const llvm::RecordKeeper &records, llvm::raw_ostream &out) {
  const std::vector<const Record *> tables = definitionsOf(records, "Table");
  out << generatedNotice << "#pragma once\n\n";
  for (const Record *table : tables)
    out << "#include " << inQuotes(table->getValueAsString("Header")) << '\n';
  out << "\nnamespace " << targetNamespace(records) << " {\n\n";
  for (const Record *table : tables)
    writeTable(*table, out);
  out << "}\n";
}

const llvm::TableGen::Emitter::Opt tablesAction("gen-tables", writeTables,
                                                "Generate the tables that the target declares");

} // namespace
} // namespace tessel::gen
