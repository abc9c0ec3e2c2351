#include "instructions.hpp"

#include "target_name.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/TableGen/Error.h>
#include <llvm/TableGen/Record.h>

using namespace llvm;

namespace tessel::gen {
namespace {

constexpr StringLiteral specialization = "TargetSpecializedStandardPseudoInstruction";

constexpr const char *standardPseudos[] = {
#define HANDLE_TARGET_OPCODE(name) #name,
#include <llvm/Support/TargetOpcodes.def>
#undef HANDLE_TARGET_OPCODE
};

/// The standard pseudos, then the target's pseudos by name, then the rest by name.
std::vector<const Record *> inOpcodeOrder(const RecordKeeper &records) {
  const bool isStock = targetRecord(records).isSubClassOf("StockTarget");
  std::vector<const Record *> own =
      records.getAllDerivedDefinitions(isStock ? "StockInstruction" : "Instruction");
  if (isStock) {
    sort(own, LessRecordByID());
  } else {
    erase_if(own, [](const Record *record) {
      return record->getValueAsString("Namespace") == "TargetOpcode" ||
             record->isSubClassOf(specialization);
    });
    sort(own, [](const Record *a, const Record *b) {
      return std::pair(!a->getValueAsBit("isPseudo"), a->getName()) <
             std::pair(!b->getValueAsBit("isPseudo"), b->getName());
    });
  }

  std::vector<const Record *> order;
  for (const char *name : standardPseudos)
    order.push_back(records.getDef(name));
  append_range(order, own);
  return order;
}

/// `mayLoad` and `mayStore` may be left unset.
bool isSet(const Record &record, StringRef field) {
  bool unset = false;
  return record.getValueAsBitOrUnset(field, unset);
}

/// Reads one instruction, keeping the operands' names until the constraints have used them.
class InstructionReader {
public:
  InstructionReader(const Record &record, const RegisterModel &registers)
      : record_(record), registers_(registers) {}

  Instruction read() && {
    readOperandList("OutOperandList", "outs");
    result_.numDefs = result_.operands.size();
    readOperandList("InOperandList", "ins");
    for (const StringRef constraint : split(record_.getValueAsString("Constraints"), ','))
      readConstraint(constraint.trim());

    for (const Record *reg : record_.getValueAsListOfDefs("Defs"))
      result_.implicitDefs.push_back(registers_.reg(reg));
    for (const Record *reg : record_.getValueAsListOfDefs("Uses"))
      result_.implicitUses.push_back(registers_.reg(reg));
    result_.mayLoad = isSet(record_, "mayLoad");
    result_.mayStore = isSet(record_, "mayStore");
    result_.isCall = isSet(record_, "isCall");
    result_.isTerminator = isSet(record_, "isTerminator");
    return std::move(result_);
  }

private:
  [[noreturn]] void fail(const Twine &message) const {
    PrintFatalError(&record_, "instruction '" + record_.getName() + "': " + message);
  }

  void readOperandList(StringRef field, StringRef head) {
    const DagInit *list = record_.getValueAsDag(field);
    if (list->getOperator()->getAsString() != head)
      fail(field + " must start with '" + head + "'");
    for (const auto [argument, name] : zip(list->getArgs(), list->getArgNames()))
      readOperand(*argument, name ? name->getValue() : "");
  }

  /// An operand is `kind:$name`, or `(kind $part, ...)` to name its parts.
  void readOperand(const Init &argument, StringRef name) {
    const auto *partNames = dyn_cast<DagInit>(&argument);
    const Record &kind = kindOf(partNames ? *partNames->getOperator() : argument);
    if (kind.getName() == "variable_ops") {
      result_.isVariadic = true;
      return;
    }
    nameNextOperand(name.str());
    const DagInit *parts =
        kind.isSubClassOf("Operand") ? kind.getValueAsDag("MIOperandInfo") : nullptr;
    if (!parts || parts->arg_empty()) {
      addOperand(kind);
      return;
    }
    if (partNames && partNames->getNumArgs() != parts->getNumArgs())
      fail("'" + kind.getName() + "' has " + Twine(parts->getNumArgs()) + " parts");
    for (unsigned i = 0; i < parts->getNumArgs(); ++i) {
      if (partNames)
        nameNextOperand(partNames->getArgNameStr(i).str());
      if (!name.empty() && parts->getArgName(i))
        nameNextOperand((name + "." + parts->getArgNameStr(i)).str());
      addOperand(kindOf(*parts->getArg(i)));
    }
  }

  const Record &kindOf(const Init &argument) const {
    const auto *def = dyn_cast<DefInit>(&argument);
    if (!def)
      fail("'" + argument.getAsString() + "' is not an operand");
    return *def->getDef();
  }

  void nameNextOperand(const std::string &name) {
    if (!name.empty() && !positions_.try_emplace(name, result_.operands.size()).second)
      fail("two operands are named $" + name);
  }

  void addOperand(const Record &kind) {
    InstructionOperand operand{.record = &kind};
    if (kind.isSubClassOf("RegisterClassLike") || kind.isSubClassOf("RegisterOperand")) {
      operand.regClass = registers_.regClass(&kind);
      operand.modalClass = registers_.modalClass(&kind);
      operand.isRegister = true;
    } else if (kind.isSubClassOf("unknown_class") || kind.isSubClassOf("PointerLikeRegClass")) {
      operand.isRegister = true;
    } else if (!kind.isSubClassOf("Operand") && !kind.isSubClassOf("ValueType")) {
      fail("'" + kind.getName() + "' is neither an Operand nor a register class");
    }
    result_.operands.push_back(operand);
  }

  unsigned positionOf(StringRef name) const {
    name = name.trim();
    const auto found = positions_.find(name.substr(1));
    if (!name.starts_with('$') || found == positions_.end())
      fail("the constraints name '" + name + "', which is not an operand");
    return found->second;
  }

  void readConstraint(StringRef constraint) {
    if (constraint.empty())
      return;
    if (constraint.consume_front("@earlyclobber")) {
      result_.operands[positionOf(constraint)].isEarlyClobber = true;
      return;
    }
    const auto [left, right] = constraint.split('=');
    if (right.empty())
      fail("the constraint '" + constraint + "' is neither '$a = $b' nor '@earlyclobber $a'");
    const auto [def, use] = std::minmax({positionOf(left), positionOf(right)});
    if (def >= result_.numDefs || use < result_.numDefs)
      fail("the constraint '" + constraint + "' must tie an input to an output");
    result_.operands[use].tiedTo = static_cast<int>(def);
  }

  const Record &record_;
  const RegisterModel &registers_;
  Instruction result_;
  StringMap<unsigned> positions_;
};

} // namespace

InstructionModel::InstructionModel(const RecordKeeper &records, const RegisterModel &registers) {
  // A target may restate a standard pseudo with its own operand classes.
  DenseMap<const Record *, const Record *> restated;
  for (const Record *record : records.getAllDerivedDefinitionsIfDefined(specialization))
    restated[record->getValueAsDef("Instruction")] = record;

  for (const Record *record : inOpcodeOrder(records)) {
    Instruction instruction =
        InstructionReader(*restated.lookup_or(record, record), registers).read();
    instruction.record = record;
    instruction.opcode = idAt<Opcode>(instructions_.size());
    opcodes_[record] = instruction.opcode;
    instructions_.push_back(std::move(instruction));
  }
}

const Instruction &InstructionModel::get(const Record *record) const {
  const auto found = opcodes_.find(record);
  if (found == opcodes_.end())
    PrintFatalError(record, "'" + record->getName() + "' is not an instruction of the target");
  return instructions_[index(found->second)];
}

} // namespace tessel::gen
