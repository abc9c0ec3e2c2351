#include "reader.hpp"

#include "phases.hpp"
#include "target_name.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/TableGen/Error.h>

using namespace llvm;

namespace tessel::gen {
namespace {

template <Id I>
I lookUp(const DenseMap<const Record *, I> &ids, const Record *record, const Record *user,
         StringRef kind) {
  const auto found = ids.find(record);
  if (found == ids.end())
    fail(user, "'" + record->getName() + "' is not " + kind + " of the target");
  return found->second;
}

/// Names are cut into runs of digits and of other letters. Those with fewer runs come first; then
/// the letters decide, and then the numbers by value.
auto nameRank(StringRef name) {
  unsigned numRuns = 0;
  std::string letters;
  std::string numbers;
  for (; !name.empty(); ++numRuns) {
    const bool isNumber = isDigit(name.front());
    const StringRef run = name.take_while([&](char c) { return isDigit(c) == isNumber; });
    name = name.drop_front(run.size());
    if (numRuns % 2 == 0)
      letters.append(run).push_back('\0');
    else
      numbers.append(1, static_cast<char>(run.size())).append(run);
  }
  return std::tuple(numRuns, letters, numbers);
}

unsigned boundedField(const Record *record, StringRef field, std::int64_t limit) {
  const std::int64_t value = record->getValueAsInt(field);
  if (value < 0 || value > limit)
    fail(record, field + " is " + Twine(value) + ", outside 0 to " + Twine(limit));
  return value;
}

std::uint64_t bitsField(const Record *record, StringRef field) {
  return record->getValueAsBitsInit(field)->convertKnownBitsToInt();
}

ClassTraits readTraits(const Record *record) {
  const bool hasStack = record->getValue("SpillStackID") != nullptr;
  ClassTraits traits;
  traits.targetFlags = bitsField(record, "TSFlags");
  traits.priority = boundedField(record, "AllocationPriority", 31);
  const std::int64_t cost = record->getValueAsInt("CopyCost");
  traits.copyCost = cost < 0 ? cost : boundedField(record, "CopyCost", 255);
  traits.spillStack = hasStack ? boundedField(record, "SpillStackID", 255) : 0;
  traits.isAllocatable = record->getValueAsBit("isAllocatable");
  traits.hasGlobalPriority = record->getValueAsBit("GlobalPriority");
  traits.makesPressureSet = record->getValueAsBit("GeneratePressureSet");
  return traits;
}

/// From the mode's `RegInfo`, or if that is null from the class's own fields and first type.
ClassSize readSize(const ClassDesc &desc, const Record *info) {
  const auto field = [](const Record *record, StringRef name) {
    return static_cast<std::uint32_t>(record->getValueAsInt(name));
  };
  if (info)
    return {field(info, "RegSize"), field(info, "SpillSize"), field(info, "SpillAlignment")};
  std::uint32_t size = field(desc.record, "Size");
  if (size == 0) {
    const auto firstOf = [](const auto &types) { return types.empty() ? nullptr : types.front(); };
    const Record *type = firstOf(desc.traits.types.front());
    if (!type || !all_equal(map_range(desc.traits.types, firstOf)))
      fail(desc.record,
           "class '" + desc.name + "' needs Size or RegInfos, as its types give no one size");
    size = field(type, "Size");
  }
  return {size, size, field(desc.record, "Alignment")};
}

} // namespace

void fail(const Record *record, const Twine &message) { PrintFatalError(record, message); }

class RegisterReader::TupleExpander : public SetTheory::Expander {
public:
  explicit TupleExpander(RegisterReader &reader) : reader_(reader) {}

  void expand(SetTheory &sets, const Record *source, SetTheory::RecSet &result) override {
    const std::size_t width = source->getValueAsListInit("SubRegIndices")->size();
    const ListInit &lists = *source->getValueAsListInit("SubRegs");
    if (width != lists.size() || width < 2)
      fail(source, "tuple '" + source->getName() + "' has " + Twine(width) + " indices and " +
                       Twine(lists.size()) + " lists; it needs as many of each, and at least 2");

    std::vector<SetTheory::RecSet> columns(width);
    std::size_t length = SIZE_MAX;
    for (const auto [list, column] : zip(lists, columns)) {
      sets.evaluate(list, column, source->getLoc());
      length = std::min(length, column.size());
    }
    const std::size_t numNames = source->getValueAsListInit("RegAsmNames")->size();
    if (numNames != 0 && numNames < length)
      fail(source, "tuple '" + source->getName() + "' has " + Twine(length) + " registers but " +
                       Twine(numNames) + " names");
    for (std::size_t row = 0; row < length; ++row)
      result.insert(makeTuple(source, columns, row));
  }

private:
  const Record *makeTuple(const Record *source, ArrayRef<SetTheory::RecSet> columns,
                          std::size_t row) {
    Tuple tuple{.source = source};
    std::string name;
    for (const SetTheory::RecSet &column : columns) {
      tuple.parts.push_back(column[row]);
      name.append(name.empty() ? "" : "_").append(column[row]->getName());
    }
    if (!names_.insert(name).second)
      fail(source, "tuple register '" + name + "' is made twice");
    tuple.standIn = std::make_unique<Record>(name, source->getLoc(), source->getRecords());
    const Record *standIn = tuple.standIn.get();
    reader_.tuples_[standIn] = std::move(tuple);
    return standIn;
  }

  RegisterReader &reader_;
  StringSet<> names_;
};

RegisterReader::RegisterReader(const RecordKeeper &records, RegisterFile &file)
    : records_(records), file_(file), isStock_(targetRecord(records).isSubClassOf("StockTarget")) {
  sets_.addFieldExpander("RegisterClass", "MemberList");
  sets_.addFieldExpander("CalleeSavedRegs", "SaveList");
  sets_.addExpander("RegisterTuples", std::make_unique<TupleExpander>(*this));
}

std::vector<const Record *> RegisterReader::inOrder(StringRef kind) const {
  std::vector<const Record *> result =
      records_.getAllDerivedDefinitionsIfDefined(isStock_ ? "Stock" + kind.str() : kind.str());
  if (isStock_)
    sort(result, LessRecordByID());
  return result;
}

Reg RegisterReader::reg(const Record *record, const Record *user) const {
  return lookUp(registers_, record, user, "a register");
}

SubRegIndex RegisterReader::subIndex(const Record *record, const Record *user) const {
  return lookUp(indices_, record, user, "a sub-register index");
}

RegClass RegisterReader::regClass(const Record *record, const Record *user) const {
  return lookUp(classes_, record, user, "a register class");
}

std::vector<Reg> RegisterReader::evaluate(const Init *expression, const Record *user) {
  SetTheory::RecSet elements;
  sets_.evaluate(expression, elements, user->getLoc());
  std::vector<Reg> result;
  for (const Record *element : elements)
    result.push_back(reg(element, user));
  return result;
}

ByMode<const Record *> RegisterReader::choices(const Record *select) const {
  ByMode<const Record *> result(file_.modes.size());
  if (!select)
    return result;
  for (const auto [mode, object] :
       zip(select->getValueAsListOfDefs("Modes"), select->getValueAsListOfDefs("Objects")))
    for (const auto [known, choice] : zip(file_.modes, result))
      if (known.record == mode && !choice)
        choice = object;
  return result;
}

ByMode<const Record *> RegisterReader::choicesOrDefault(const Record *select) const {
  ByMode<const Record *> result = choices(select);
  const Record *fallback = result.front();
  std::ranges::replace(result, nullptr, fallback);
  return result;
}

void RegisterReader::readDeclarations() {
  const Record *defaultMode = records_.getDef("DefaultMode");
  file_.modes.add({"DefaultMode", defaultMode});
  for (const Record *record : inOrder("HwMode"))
    if (record != defaultMode)
      file_.modes.add({record->getName().str(), record});

  readIndices();
  readRegisters();
  for (const Record *record : inOrder("RegisterClass"))
    readClass(record);
  if (file_.classes.empty())
    fail(&targetRecord(records_), "the target has no register class");
}

void RegisterReader::numberClasses() {
  for (const RegClass id : file_.classes.ids())
    if (!file_.classes[id].isInferred)
      classes_[file_.classes[id].record] = id;
}

void RegisterReader::readIndices() {
  file_.indices.front().ranges.resize(file_.modes.size());
  for (const Record *record : inOrder("SubRegIndex")) {
    IndexDesc desc{record->getName().str(), record};
    for (const Record *range : choicesOrDefault(record->getValueAsOptionalDef("SubRegRanges"))) {
      const Record *holder = range ? range : record;
      desc.ranges.push_back({static_cast<std::uint16_t>(holder->getValueAsInt("Offset")),
                             static_cast<std::uint16_t>(holder->getValueAsInt("Size"))});
    }
    indices_[record] = file_.indices.add(std::move(desc));
  }

  for (const SubRegIndex id : file_.realIndices()) {
    IndexDesc &desc = file_.indices[id];
    for (const Record *piece : desc.record->getValueAsListOfDefs("CoveringSubRegIndices"))
      desc.concatenationOf.push_back(subIndex(piece, desc.record));
    if (desc.concatenationOf.size() == 1)
      fail(desc.record, "CoveringSubRegIndices needs at least two indices");

    const std::vector<const Record *> steps = desc.record->getValueAsListOfDefs("ComposedOf");
    if (steps.empty())
      continue;
    if (steps.size() != 2)
      fail(desc.record, "ComposedOf needs exactly two indices");
    const SubRegIndex outer = subIndex(steps[0], desc.record);
    const SubRegIndex inner = subIndex(steps[1], desc.record);
    if (const SubRegIndex other = file_.indices[outer].compose(inner); other != SubRegIndex::none)
      fail(desc.record, "'" + desc.name + "' is composed of the same indices as '" +
                            file_.indices[other].name + "'");
    addComposition(file_, outer, inner, id);
  }
}

/// The declared register that a tuple, or a tuple of tuples, takes its fields from.
const Record *RegisterReader::prototypeOf(const Record *record) const {
  const auto tuple = tuples_.find(record);
  if (tuple == tuples_.end())
    return record;
  const Record *first = prototypeOf(tuple->second.parts.front());
  reg(first, tuple->second.source);
  return first;
}

void RegisterReader::numberRegisters(ArrayRef<const Record *> records) {
  using Rank = std::pair<std::int64_t, decltype(nameRank(""))>;
  std::vector<std::pair<Rank, const Record *>> ranked;
  for (const Record *record : records)
    ranked.push_back(
        {{prototypeOf(record)->getValueAsInt("PositionOrder"), nameRank(record->getName())},
         record});
  if (!isStock_)
    stable_sort(ranked, less_first());
  for (const Record *record : make_second_range(ranked))
    registers_[record] = file_.registers.add({record->getName().str(), record});
}

void RegisterReader::readRegisters() {
  numberRegisters(inOrder("Register"));
  for (const Record *source : inOrder("RegisterTuples"))
    numberRegisters(*sets_.expand(source));

  for (const Reg id : file_.realRegisters()) {
    RegisterDesc &desc = file_.registers[id];
    readRegister(prototypeOf(desc.record), desc);
    if (const auto tuple = tuples_.find(desc.record); tuple != tuples_.end()) {
      desc.record = tuple->second.source;
      desc.isCoveredBySubRegs = true;
      readParts(desc, tuple->second.parts);
      continue;
    }
    readParts(desc, desc.record->getValueAsListOfDefs("SubRegs"));
    append_range(desc.dwarfNumbers, desc.record->getValueAsListOfInts("DwarfNumbers"));
    for (const Record *alias : desc.record->getValueAsListOfDefs("Aliases")) {
      desc.aliases.push_back(reg(alias, desc.record));
      file_.registers[desc.aliases.back()].aliases.push_back(id);
    }
  }
}

/// The fields that a tuple shares with its first part.
void RegisterReader::readRegister(const Record *record, RegisterDesc &desc) {
  append_range(desc.costs, record->getValueAsListOfInts("CostPerUse"));
  desc.encoding = bitsField(record, "HWEncoding");
  desc.isCoveredBySubRegs = record->getValueAsBit("CoveredBySubRegs");
  if (record->getValueAsBit("isConstant"))
    desc.flags |= rows::constant;
  if (record->getValueAsBit("isArtificial"))
    desc.flags |= rows::artificial;
}

void RegisterReader::readParts(RegisterDesc &desc, ArrayRef<const Record *> parts) {
  const std::vector<const Record *> indices = desc.record->getValueAsListOfDefs("SubRegIndices");
  if (indices.size() != parts.size())
    fail(desc.record, "register '" + desc.name + "' has " + Twine(parts.size()) + " SubRegs but " +
                          Twine(indices.size()) + " SubRegIndices");
  for (const auto [name, part] : zip(indices, parts))
    desc.parts.push_back({subIndex(name, desc.record), reg(part, desc.record)});
}

void RegisterReader::readClass(const Record *record) {
  ClassDesc desc{.name = record->getName().str(), .record = record, .traits = readTraits(record)};
  desc.members = desc.orders.emplace_back(evaluate(record->getDefInit(), record));
  sort(desc.members);
  desc.isArtificial = file_.areArtificial(desc.members);
  for (const Init *order : *record->getValueAsListInit("AltOrders"))
    for (const Reg reg : desc.orders.emplace_back(evaluate(order, record)))
      if (!binary_search(desc.members, reg))
        fail(record, "'" + file_.registers[reg].name + "' is in an allocation order of '" +
                         desc.name + "' but not in the class");

  desc.traits.types.resize(file_.modes.size());
  for (const Record *type : record->getValueAsListOfDefs("RegTypes")) {
    const ByMode<const Record *> chosen = type->isSubClassOf("HwModeSelect")
                                              ? choicesOrDefault(type)
                                              : ByMode<const Record *>(file_.modes.size(), type);
    for (const auto [types, choice] : zip(desc.traits.types, chosen))
      if (choice)
        types.push_back(choice);
  }
  for (const Record *info : choicesOrDefault(record->getValueAsOptionalDef("RegInfos")))
    desc.sizes.push_back(readSize(desc, info));
  if (!record->isValueUnset("BaseClassOrder"))
    desc.baseOrder = record->getValueAsInt("BaseClassOrder");
  file_.classes.add(std::move(desc));
}

} // namespace tessel::gen
