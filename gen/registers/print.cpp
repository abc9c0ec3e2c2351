// -print-registers and -draw-registers: the register file for people and scripts, as JSON and as a
// Graphviz drawing of the class lattice.
#include "model.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/TableGen/Record.h>
#include <llvm/TableGen/TableGenBackend.h>

using namespace llvm;

namespace tessel::gen {
namespace {

json::Value text(StringRef string) {
  return json::isUTF8(string) ? string.str() : json::fixUTF8(string);
}
json::Value lanes(LaneMask mask) { return "0x" + utohexstr(mask, /*LowerCase=*/true); }

json::Array arrayOf(const auto &items, auto &&convert) {
  json::Array result;
  for (const auto &item : items)
    result.push_back(convert(item));
  return result;
}

class JsonPrinter {
public:
  JsonPrinter(const RegisterFile &file, raw_ostream &out) : file_(file), json_(out, 1) {}

  void print() {
    json_.object([&] {
      json_.attribute("modes", names(file_.modes.ids()));
      section("registers", drop_begin(file_.registers));
      section("sub_register_indices", drop_begin(file_.indices));
      section("classes", file_.classes);
      section("modal_classes", file_.modalClasses);
      section("units", file_.units);
      section("pressure_sets", file_.pressureSets);
      section("masks", file_.masks);
      section("banks", file_.banks);
      json_.attribute("covering_lanes", lanes(file_.coveringLanes));
    });
  }

private:
  /// Writes entry by entry, so that a large file never stands in memory as JSON values.
  void section(StringRef key, const auto &entries) {
    json_.attributeArray(key, [&] {
      for (const auto &entry : entries)
        json_.value(describe(entry));
    });
  }

  json::Value name(Reg id) const { return text(file_.registers[id].name); }
  json::Value name(SubRegIndex id) const { return text(file_.indices[id].name); }
  json::Value name(PressureSet id) const { return text(file_.pressureSets[id].name); }
  json::Value name(HwMode id) const { return text(file_.modes[id].name); }
  json::Value name(const Record *record) const { return text(record->getName()); }
  json::Value name(RegClass id) const {
    return id == RegClass::none ? json::Value(nullptr) : text(file_.classes[id].name);
  }

  json::Array names(const auto &ids) const {
    return arrayOf(ids, [&](auto id) { return name(id); });
  }
  template <Id I>
  json::Array namesIn(const BitVector &set) const {
    return arrayOf(set.set_bits(), [&](unsigned number) { return name(idAt<I>(number)); });
  }

  json::Object describe(const RegisterDesc &desc) const {
    const auto has = [&](rows::RegisterFlag flag) { return (desc.flags & flag) != 0; };
    const auto subRegister = [&](SubReg sub) {
      return json::Array{name(sub.index), name(sub.reg)};
    };
    return json::Object{{"name", text(desc.name)},
                        {"encoding", desc.encoding},
                        {"sub_registers", arrayOf(desc.listing, subRegister)},
                        {"super_registers", names(desc.superRegs)},
                        {"units", arrayOf(desc.units, [](RegUnit unit) { return index(unit); })},
                        {"unit_lanes", arrayOf(desc.unitLanes, lanes)},
                        {"dwarf_numbers", json::Array(desc.dwarfNumbers)},
                        {"owns_dwarf_numbers", desc.ownsDwarfNumbers},
                        {"costs", json::Array(desc.costs)},
                        {"minimal_class", name(desc.minimalClass)},
                        {"base_class", name(desc.baseClass)},
                        {"constant", has(rows::constant)},
                        {"artificial", has(rows::artificial)},
                        {"fixed", has(rows::fixed)},
                        {"argument", has(rows::argument)},
                        {"general_purpose", has(rows::generalPurpose)},
                        {"in_allocatable_class", has(rows::inAllocatableClass)}};
  }

  json::Object describe(const IndexDesc &desc) const {
    json::Array compositions;
    for (const SubRegIndex inner : file_.realIndices())
      if (desc.compose(inner) != SubRegIndex::none)
        compositions.push_back(json::Array{name(inner), name(desc.compose(inner))});
    const auto range = [](BitRange bits) { return json::Array{bits.offset, bits.size}; };
    return json::Object{{"name", text(desc.name)},
                        {"ranges", arrayOf(desc.ranges, range)},
                        {"lanes", lanes(desc.lanes)},
                        {"compositions", std::move(compositions)}};
  }

  /// The indices at which a class has anything to say.
  json::Array describeIndices(const ClassDesc &desc) const {
    json::Array result;
    for (const SubRegIndex id : file_.realIndices())
      if (desc.atIndex[id].subClass != RegClass::none || !desc.superRegClasses[id].empty())
        result.push_back(json::Object{{"index", name(id)},
                                      {"subclass", name(desc.atIndex[id].subClass)},
                                      {"sub_register_class", name(desc.atIndex[id].subRegClass)},
                                      {"super_register_classes", names(desc.superRegClasses[id])}});
    return result;
  }

  json::Object describe(const ClassDesc &desc) const {
    const auto nameList = [&](const auto &list) { return names(list); };
    const auto size = [](const ClassSize &bits) {
      return json::Array{bits.size, bits.spillSize, bits.spillAlignment};
    };
    return json::Object{{"name", text(desc.name)},
                        {"members", names(desc.orders.front())},
                        {"other_orders", arrayOf(drop_begin(desc.orders), nameList)},
                        {"subclasses", namesIn<RegClass>(desc.subClasses)},
                        {"superclasses", names(desc.superClasses)},
                        {"at_indices", describeIndices(desc)},
                        {"sizes", arrayOf(desc.sizes, size)},
                        {"types", arrayOf(desc.traits.types, nameList)},
                        {"lanes", lanes(desc.lanes)},
                        {"weight", desc.weight.weight},
                        {"weight_limit", desc.weight.limit},
                        {"pressure_sets", names(desc.pressureSets)},
                        {"allocation_priority", desc.traits.priority},
                        {"global_priority", desc.traits.hasGlobalPriority},
                        {"copy_cost", desc.traits.copyCost},
                        {"flags", desc.traits.targetFlags},
                        {"spill_stack_id", desc.traits.spillStack},
                        {"allocatable", desc.traits.isAllocatable},
                        {"base_class", desc.baseOrder.has_value()},
                        {"covered_by_sub_registers", desc.isCoveredBySubRegs},
                        {"disjunct_sub_registers", desc.hasDisjunctSubRegs}};
  }

  json::Object describe(const ModalClassDesc &desc) const {
    return json::Object{{"name", text(desc.name)}, {"classes", names(desc.classes)}};
  }
  json::Object describe(const UnitDesc &desc) const {
    return json::Object{{"roots", names(desc.roots)},
                        {"weight", desc.weight},
                        {"pressure_sets", names(desc.pressureSets)}};
  }
  json::Object describe(const PressureSetDesc &desc) const {
    return json::Object{{"name", text(desc.name)}, {"limit", desc.limit}};
  }
  json::Object describe(const MaskDesc &desc) const {
    return json::Object{{"name", text(desc.name)},
                        {"saved", names(desc.saved)},
                        {"preserved", namesIn<Reg>(desc.preserved)}};
  }
  json::Object describe(const BankDesc &desc) const {
    return json::Object{{"name", text(desc.name)}, {"classes", namesIn<RegClass>(desc.classes)}};
  }

  const RegisterFile &file_;
  json::OStream json_;
};

void printRegisters(const RecordKeeper &records, raw_ostream &out) {
  JsonPrinter(RegisterModel(records).file(), out).print();
  out << '\n';
}

/// Within the quotes of a Graphviz label.
std::string escapedLabel(StringRef name) {
  std::string result;
  for (const char letter : name) {
    if (letter == '"' || letter == '\\')
      result += '\\';
    result += letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return result;
}

/// An arrow leads from each class to its nearest sub-classes. Inferred classes are dashed.
void drawRegisters(const RecordKeeper &records, raw_ostream &out) {
  const RegisterModel model(records);
  const RegisterFile &file = model.file();
  out << "digraph classes {\n  node [shape=box];\n";
  for (const RegClass id : file.classes.ids()) {
    const ClassDesc &desc = file.classes[id];
    out << "  c" << index(id) << " [label=\"" << escapedLabel(desc.name) << "\\n"
        << desc.members.size() << " x " << desc.sizes[file.defaultMode].size << " bits\""
        << (desc.isInferred ? ", style=dashed" : "") << "];\n";

    // Equal classes are each other's sub-classes. Going only forwards draws them as a chain.
    BitVector nearest = desc.subClasses;
    for (int sub = nearest.find_next(index(id)); sub >= 0; sub = nearest.find_next(sub)) {
      out << "  c" << index(id) << " -> c" << sub << ";\n";
      nearest.reset(file.classes[idAt<RegClass>(sub)].subClasses);
    }
  }
  out << "}\n";
}

const TableGen::Emitter::Opt print("print-registers", printRegisters,
                                   "Print the registers as JSON");
const TableGen::Emitter::Opt draw("draw-registers", drawRegisters,
                                  "Draw the lattice of register classes for Graphviz");

} // namespace
} // namespace tessel::gen
