// -gen-registers: the register file as the tables that RegisterInfo<T> reads. The fields of each
// row are in the order of tessel/registers/rows.hpp.
#include "generators.hpp"
#include "model.hpp"
#include "splits.hpp"
#include "table_writer.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/TableGen/Record.h>
#include <llvm/TableGen/TableGenBackend.h>

#include <map>

using namespace llvm;

namespace tessel::gen {
namespace {

using Rows = std::vector<std::string>;
constexpr unsigned wordBits = 32;

/// One row for each of `items`, and then the row that answers for IDs out of range.
Rows closedRows(const auto &items, auto &&spellRow, const std::string &last = "{}") {
  Rows result;
  for (const auto &item : items)
    result.push_back(spellRow(item));
  result.push_back(last);
  return result;
}

void setBit(auto &words, unsigned bit) { words[bit / wordBits] |= 1U << bit % wordBits; }

std::string braced(const Rows &rows) { return "{" + join(rows, ",") + "}"; }

class HeaderWriter {
public:
  HeaderWriter(const RecordKeeper &records, const RegisterFile &file, raw_ostream &out)
      : records_(records), file_(file), writer_(records, "tessel/registers/register_info.hpp", out),
        numClassWords_(file.classes.size() / wordBits + 1), words_(numClassWords_) {
    for (const ClassDesc &desc : file.classes)
      for (const auto &types : desc.traits.types)
        for (const Record *type : types)
          types_.insert({type, idAt<RegType>(types_.size())});
  }

  void write() {
    writeConstants();
    writer_.beginStruct("RegisterTables");
    writer_.value("std::size_t", "numModes", Twine(file_.modes.size()));
    writer_.value("HwMode", "defaultMode", Twine(index(file_.defaultMode)));
    writer_.value("LaneMask", "coveringLanes", "0x" + utohexstr(file_.coveringLanes));
    writer_.fingerprint(records_, "RegisterFingerprint");
    writeRegisters();
    writeDwarfNumbers();
    writeIndices();
    writeClasses();
    writeModalTables();
    writeGroups();
    writer_.numbers("lists", lists_.elements());
    writer_.numbers("words", words_.elements());
    writer_.finish();
  }

private:
  void writeConstants() {
    const auto namesOf = [](const auto &table) {
      return to_vector(map_range(table, [](const auto &desc) { return StringRef(desc.name); }));
    };
    writer_.constants("reg", "Reg", namesOf(file_.registers));
    writer_.constants("sub_reg", "SubRegIndex", namesOf(file_.indices));
    writer_.constants("reg_class", "RegClass", namesOf(file_.classes));
    writer_.constants("modal_class", "ModalClass", namesOf(file_.modalClasses));
    writer_.constants("reg_mask", "RegMask", namesOf(file_.masks));
    writer_.constants("reg_bank", "RegBank", namesOf(file_.banks));
    writer_.constants("pressure_set", "PressureSet", namesOf(file_.pressureSets));
    writer_.constants("hw_mode", "HwMode", namesOf(file_.modes));
    writer_.constants(
        "reg_type", "RegType",
        to_vector(map_range(types_.keys(), [](const Record *type) { return type->getName(); })));
  }

  /// `numbers` are in ascending order.
  rows::Bits addSet(const auto &numbers) {
    std::vector<char32_t> words;
    std::uint16_t firstWord = 0;
    for (const auto element : numbers) {
      const auto number = static_cast<unsigned>(element);
      if (words.empty())
        firstWord = number / wordBits;
      words.resize(number / wordBits - firstWord + 1);
      setBit(words, number - firstWord * wordBits);
    }
    const auto numWords = static_cast<std::uint16_t>(words.size());
    words.push_back(0);
    return {words_.add(words).offset, firstWord, numWords};
  }

  void writeRegisters() {
    IdTable<Reg, std::vector<char32_t>> classesOf(file_.registers.size(),
                                                  std::vector<char32_t>(numClassWords_));
    for (const RegClass id : file_.classes.ids())
      for (const Reg reg : file_.classes[id].members)
        setBit(classesOf[reg], index(id));

    const Rows registers = closedRows(file_.registers.ids(), [&](Reg reg) {
      const RegisterDesc &desc = file_.registers[reg];
      if (reg == Reg::none)
        return std::string("{}");
      const auto subRegs = map_range(desc.listing, [](SubReg sub) { return sub.reg; });
      return row(writer_.text(desc.name), lists_.addIds(subRegs, index(reg)).offset,
                 lists_.addIds(desc.superRegs, index(reg)), words_.add(classesOf[reg]).offset,
                 lists_.addIds(desc.units, index(desc.units.front())).offset, desc.units.size(),
                 desc.units.front(), desc.units.back(), shapeOf(desc), desc.encoding,
                 desc.minimalClass, desc.baseClass, desc.flags);
    });
    writer_.table("rows::Register registers[]", registers);
    writer_.table("rows::Shape shapes[]", shapes_.rows());
    writer_.table("rows::Split splits[]", splits_.rows());
    writeNumberTable("LaneMask laneMasks[]", laneMasks_.elements());
  }

  void writeNumberTable(StringRef declarator, const auto &numbers) {
    Rows rows;
    for (const auto number : numbers)
      spell(rows.emplace_back(), number);
    writer_.table(declarator, rows);
  }

  std::uint32_t shapeOf(const RegisterDesc &desc) {
    const rows::Slice indices =
        lists_.addIds(map_range(desc.listing, [](SubReg sub) { return sub.index; }));
    const rows::Slice lanes = laneMasks_.add(desc.unitLanes);
    const rows::Slice costs =
        lists_.add(std::vector<char16_t>(desc.costs.begin(), desc.costs.end()));
    const auto [known, isNew] = shapeNumbers_.try_emplace(
        {indices.offset, lanes.offset, costs.offset, desc.structure, index(desc.minimalClass)});
    if (!isNew)
      return known->second;

    std::vector<char16_t> positions(file_.indices.size());
    for (const auto [position, sub] : enumerate(desc.listing))
      positions[index(sub.index)] = position + 1;
    Rows splits;
    for (const HwMode mode : file_.modes.ids())
      for (const SplitDesc &split : splitsOf(file_, desc, mode))
        splits.push_back(row(mode, split.bits, lists_.addIds(split.indices)));
    known->second = shapes_
                        .add(row(indices, lists_.addWithoutTrailingZeros(positions), lanes,
                                 splits_.add(splits), costs))
                        .offset;
    return known->second;
  }

  void writeDwarfNumbers() {
    std::size_t numFlavours = 0;
    for (const RegisterDesc &desc : file_.registers)
      numFlavours = std::max(numFlavours, desc.dwarfNumbers.size());

    std::vector<char32_t> numbers((file_.registers.size() + 1) * numFlavours, ~0U);
    std::map<std::pair<std::size_t, int>, Reg> owners;
    for (const Reg reg : file_.realRegisters()) {
      const RegisterDesc &desc = file_.registers[reg];
      for (const auto [flavour, number] : enumerate(desc.dwarfNumbers)) {
        numbers[index(reg) * numFlavours + flavour] = number;
        if (number >= 0 && desc.ownsDwarfNumbers)
          owners[{flavour, number}] = reg;
      }
    }
    writer_.value("std::size_t", "numDwarfFlavours", Twine(numFlavours));
    writer_.numbers("dwarfNumbers", numbers);
    writer_.table("rows::DwarfName dwarfNames[]", closedRows(owners, [](const auto &entry) {
                    return row(entry.first.first, entry.first.second, entry.second);
                  }));
  }

  void writeIndices() {
    RowPool laneSteps;
    const Rows indices = closedRows(file_.indices.ids(), [&](SubRegIndex id) {
      const IndexDesc &desc = file_.indices[id];
      // None is the identity on either side.
      std::vector<SubRegIndex> composed = desc.composed;
      if (id == SubRegIndex::none)
        append_range(composed, file_.indices.ids());
      composed.resize(std::max<std::size_t>(composed.size(), 1));
      composed.front() = id;
      Rows steps;
      for (const rows::LaneStep step : desc.laneSteps)
        steps.push_back(row(step.lanes, step.rotateLeft));
      return row(writer_.text(desc.name), desc.lanes, lists_.addIds(composed),
                 laneSteps.add(steps));
    });
    writer_.table("rows::Index indices[]", indices);
    writer_.table("rows::LaneStep laneSteps[]", laneSteps.rows());
  }

  void writeClasses() {
    writer_.table("rows::Class classes[]",
                  closedRows(file_.classes.ids(), [&](RegClass id) { return classRow(id); }));
    writer_.table("rows::Slice slices[]", slices_.rows());
    writer_.table("rows::Bits classSets[]", classSets_.rows());
    const rows::Slice slice = lists_.addIds(leaders());
    writer_.value("rows::Slice", "leaders", Twine(slice.offset) + ", " + Twine(slice.size));
  }

  std::string classRow(RegClass id) {
    const ClassDesc &desc = file_.classes[id];
    Rows otherOrders;
    for (const std::vector<Reg> &order : drop_begin(desc.orders))
      spell(otherOrders.emplace_back(), lists_.addIds(order));

    std::vector<char16_t> withSubReg;
    std::vector<char16_t> subRegClasses;
    for (const auto [subClass, subRegClass] : desc.atIndex) {
      if (subClass == id || subClass == RegClass::none)
        withSubReg.push_back(subClass == id ? rows::itself : rows::noSubClass);
      else
        withSubReg.push_back(rows::firstSubClass + index(subClass));
      subRegClasses.push_back(index(subRegClass) + 1);
    }
    std::vector<char32_t> superRegClasses;
    for (const std::vector<RegClass> &wholes : desc.superRegClasses) {
      std::string spelt;
      if (!wholes.empty())
        spell(spelt, addSet(wholes));
      superRegClasses.push_back(wholes.empty() ? 0 : classSets_.add(spelt).offset);
    }

    std::vector<char32_t> subClassBits(numClassWords_);
    for (const unsigned sub : desc.subClasses.set_bits())
      setBit(subClassBits, sub);

    const ClassTraits &traits = desc.traits;
    const BitVector banks = banksOf(id);
    return row(writer_.text(desc.name), lists_.addIds(desc.orders.front()), addSet(desc.members),
               addSet(desc.subClasses.set_bits()), words_.add(subClassBits).offset,
               lists_.addIds(desc.superClasses), slices_.add(otherOrders),
               lists_.addWithoutTrailingZeros(withSubReg),
               lists_.addWithoutTrailingZeros(subRegClasses),
               words_.addWithoutTrailingZeros(superRegClasses), lists_.addIds(desc.pressureSets),
               row(desc.weight.weight, desc.weight.limit), desc.lanes,
               banks.any() ? idAt<RegBank>(banks.find_first()) : RegBank::none, flagsOf(desc),
               traits.targetFlags, traits.priority, traits.copyCost, traits.spillStack);
  }

  static unsigned flagsOf(const ClassDesc &desc) {
    return (desc.traits.isAllocatable ? rows::allocatable : 0) |
           (desc.traits.hasGlobalPriority ? rows::globalPriority : 0) |
           (desc.isCoveredBySubRegs ? rows::coveredBySubRegs : 0) |
           (desc.hasDisjunctSubRegs ? rows::disjunctSubRegs : 0) |
           (desc.baseOrder ? rows::baseClass : 0) |
           (desc.isGeneralPurpose ? rows::generalPurposeClass : 0);
  }

  BitVector banksOf(RegClass id) const {
    BitVector result;
    for (const BankDesc &bank : file_.banks)
      result.push_back(bank.classes.test(index(id)));
    return result;
  }

  /// Largest first, the allocatable classes that differ from all larger ones in flags, banks or
  /// size.
  std::vector<RegClass> leaders() const {
    auto bySize = to_vector(file_.classes.ids());
    std::ranges::stable_sort(bySize, std::greater(),
                             [&](RegClass id) { return file_.classes[id].members.size(); });
    std::vector<RegClass> result;
    Interner kinds;
    for (const RegClass id : bySize) {
      const ClassDesc &desc = file_.classes[id];
      std::vector<unsigned> kind{desc.traits.targetFlags};
      for (const ClassSize &size : desc.sizes)
        kind.push_back(size.size);
      const BitVector banks = banksOf(id);
      append_range(kind, banks.set_bits());
      if (desc.traits.isAllocatable && kinds.intern(kind).isNew)
        result.push_back(id);
    }
    return result;
  }

  /// A table with a row for each mode and a column for each of `items`.
  void writeByMode(StringRef declarator, const auto &items, auto &&spellCell,
                   const std::string &empty) {
    const auto spellMode = [&](HwMode mode) {
      return braced(
          closedRows(items, [&](const auto &item) { return spellCell(item, mode); }, empty));
    };
    writer_.table(declarator + "[][" + Twine(items.size() + 1) + "]",
                  closedRows(file_.modes.ids(), spellMode, braced(Rows(items.size() + 1, empty))));
  }

  void writeModalTables() {
    const auto rangeCell = [](const IndexDesc &desc, HwMode mode) {
      return row(desc.ranges[mode].offset, desc.ranges[mode].size);
    };
    const auto classCell = [&](const ClassDesc &desc, HwMode mode) {
      const auto types =
          map_range(desc.traits.types[mode], [&](const Record *type) { return types_[type]; });
      const ClassSize &size = desc.sizes[mode];
      return row(size.size, size.spillSize, size.spillAlignment, lists_.addIds(types));
    };
    const auto modalCell = [](const ModalClassDesc &desc, HwMode mode) {
      return utostr(index(desc.classes[mode]));
    };
    writeByMode("BitRange ranges", file_.indices, rangeCell, "{}");
    writeByMode("rows::ClassInMode classesInModes", file_.classes, classCell, "{}");
    writeByMode("std::uint16_t modalClasses", file_.modalClasses, modalCell,
                utostr(index(RegClass::none)));
  }

  void writeGroups() {
    Pool<std::uint32_t> maskWords;
    const auto maskRow = [&](const MaskDesc &desc) {
      std::vector<std::uint32_t> words(divideCeil(file_.registers.size(), wordBits));
      for (const unsigned reg : desc.preserved.set_bits())
        setBit(words, reg);
      return row(writer_.text(desc.name), lists_.addIds(desc.saved), maskWords.add(words));
    };
    const auto typeRow = [&](const Record *type) {
      return row(writer_.text(type->getName()), type->getValueAsInt("Size"));
    };
    const auto bankRow = [&](const BankDesc &desc) {
      return row(writer_.text(desc.name), addSet(desc.classes.set_bits()));
    };
    const auto unitRow = [&](const UnitDesc &desc) {
      return row(lists_.addIds(desc.roots), lists_.addIds(desc.pressureSets), desc.weight);
    };
    const auto pressureRow = [&](const PressureSetDesc &desc) {
      return row(writer_.text(desc.name), desc.limit);
    };
    writer_.table("rows::Mask masks[]", closedRows(file_.masks, maskRow));
    writeNumberTable("std::uint32_t maskWords[]", maskWords.elements());
    writer_.table("rows::Type types[]", closedRows(types_.keys(), typeRow));
    writer_.table("rows::Bank banks[]", closedRows(file_.banks, bankRow));
    writer_.table("rows::Unit units[]", closedRows(file_.units, unitRow));
    writer_.table("rows::Pressure pressureSets[]", closedRows(file_.pressureSets, pressureRow));
  }

  const RecordKeeper &records_;
  const RegisterFile &file_;
  TableWriter writer_;
  MapVector<const Record *, RegType> types_;
  /// Enough for one bit for each class, and one for IDs out of range.
  std::size_t numClassWords_;
  Pool<char32_t> words_;
  Pool<char16_t> lists_;
  Pool<LaneMask> laneMasks_;
  RowPool shapes_;
  RowPool splits_;
  RowPool slices_;
  RowPool classSets_;
  std::map<std::array<std::uint32_t, 5>, std::uint32_t> shapeNumbers_;
};

} // namespace

void writeRegisterHeader(const RecordKeeper &records, raw_ostream &out) {
  const RegisterModel model(records);
  HeaderWriter(records, model.file(), out).write();
}

const TableGen::Emitter::Opt registersAction("gen-registers", writeRegisterHeader,
                                             "Generate the register tables");

} // namespace tessel::gen
