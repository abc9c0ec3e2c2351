// Flattens each `CallingConv` into rows of actions, the inner ones first.
#include "tessel/call/signature.hpp"
#include "write.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/CallingConv.h>

#include <set>

namespace tessel::gen {
namespace {

using llvm::formatv;

constexpr unsigned maxActionDepth = 64;

struct FlagTest {
  llvm::StringLiteral predicate;
  llvm::StringLiteral flag;
};

/// The predicates of TargetCallingConv.td's `CCIf` classes, each of which may have a `!` before it.
constexpr std::array flagTests{
    FlagTest{"ArgFlags.isSExt()", "signExtend"},
    FlagTest{"ArgFlags.isZExt()", "zeroExtend"},
    FlagTest{"ArgFlags.isSRet()", "structReturn"},
    FlagTest{"ArgFlags.isInReg()", "inReg"},
    FlagTest{"ArgFlags.isByVal()", "byValue"},
    FlagTest{"ArgFlags.isNest()", "nest"},
    FlagTest{"ArgFlags.isPointer()", "pointer"},
    FlagTest{"ArgFlags.isVarArg()", "variadic"},
    FlagTest{"State.isVarArg()", "ofVariadicCall"},
    FlagTest{"ArgFlags.isSplit()", "split"},
    FlagTest{"ArgFlags.isInConsecutiveRegs()", "consecutive"},
};

struct ConventionId {
  llvm::StringLiteral name;
  std::int64_t id;
};

constexpr std::array conventionIds{
    ConventionId{"C", llvm::CallingConv::C},
    ConventionId{"Fast", llvm::CallingConv::Fast},
    ConventionId{"Cold", llvm::CallingConv::Cold},
    ConventionId{"GHC", llvm::CallingConv::GHC},
    ConventionId{"PreserveMost", llvm::CallingConv::PreserveMost},
    ConventionId{"PreserveAll", llvm::CallingConv::PreserveAll},
    ConventionId{"Swift", llvm::CallingConv::Swift},
    ConventionId{"Tail", llvm::CallingConv::Tail},
};

class ConventionWriter {
public:
  ConventionWriter(llvm::raw_ostream &out, Description &target) : out_(out), target_(target) {}

  void run() {
    const auto conventions = definitionsOf(target_.records, "Convention");
    if (conventions.empty())
      llvm::PrintFatalError(target_.machine, "the target defines no `Convention`");
    assignUnits();
    std::string rows;
    std::set<std::pair<std::int64_t, Condition>> ids;
    for (const Record *convention : conventions) {
      const Record *preserved = optionalDef(convention, "Preserved");
      const RegMask mask = preserved ? target_.registers.mask(preserved) : RegMask::none;
      const Record *count = optionalDef(convention, "FloatCount");
      const Condition condition = target_.condition(convention->getValueAsListOfDefs("Predicates"));
      const std::string traits = formatv(
          "RegMask({0}), Condition({1}), Reg({2}), {3}, {4}, {5}", index(mask), index(condition),
          index(count ? target_.registers.reg(count) : Reg::none),
          convention->getValueAsBit("ReturnsAddress"), convention->getValueAsBit("StacksVariadics"),
          convention->getValueAsBit("BracketsCalls"));
      for (const std::int64_t id : convention->getValueAsListOfInts("IDs")) {
        if (!llvm::isUInt<16>(id) || !ids.emplace(id, condition).second)
          llvm::PrintFatalError(convention,
                                formatv("the ID {0} is taken, or not from 0 to 65535", id));
        id_ = id;
        const unsigned arguments = addRoot(convention->getValueAsDef("Arguments"));
        const unsigned results = addRoot(convention->getValueAsDef("Results"));
        rows +=
            formatv("    {{{{CallingConv({0}), {1}}, {2}, {3}},\n", id, traits, arguments, results);
      }
    }
    if (ids.empty())
      llvm::PrintFatalError(conventions.front(), "no `Convention` has an ID");
    out_ << "  using enum ConventionAction::Kind;\n"
         << "  static constexpr ConventionAction conventionActions[]{\n";
    for (const std::string &action : actions_.values())
      out_ << "    {" << action << "},\n";
    out_ << "  };\n  static constexpr ConventionRow conventions[]{\n" << rows << "  };\n";
  }

private:
  unsigned addRoot(const Record *convention) {
    root_ = convention;
    return addList(convention, 0);
  }

  /// Writes an array, unless it has been written, and returns its name.
  std::string list(llvm::StringRef type, llvm::ArrayRef<std::string> elements) {
    if (elements.empty())
      return "{}";
    const std::string text = "[]{" + llvm::join(elements, ", ") + "};\n";
    const std::size_t before = lists_.values().size();
    const std::string name = "list" + std::to_string(lists_(type.str() + text));
    if (lists_.values().size() != before)
      out_ << "  static constexpr " << type << " " << name << text;
    return name;
  }

  /// Two registers have a unit in common exactly if they overlap. A unit is a set of registers
  /// that all overlap one another, grown from a pair that has none yet.
  void assignUnits() {
    for (const Record *action : definitionsOf(target_.records, "CCAction"))
      for (const llvm::StringRef field : {"RegList", "ShadowRegList"})
        if (action->getValue(field))
          for (const Record *record : action->getValueAsListOfDefs(field))
            units_[target_.registers.reg(record)] = 0;

    std::uint64_t next = 1;
    for (const auto &[first, firstUnits] : units_) {
      for (const auto &[second, secondUnits] : units_) {
        if ((firstUnits & secondUnits) != 0 || !target_.registers.overlap(first, second))
          continue;
        if (next == 0)
          llvm::PrintFatalError(target_.machine,
                                "conventions can use at most 64 separate registers");
        addUnit({first, second}, std::exchange(next, next << 1));
      }
    }
  }

  void addUnit(std::vector<Reg> members, std::uint64_t unit) {
    for (auto &[reg, units] : units_) {
      const auto overlaps = [&, reg = reg](Reg member) {
        return target_.registers.overlap(reg, member);
      };
      if (llvm::all_of(members, overlaps)) {
        members.push_back(reg);
        units |= unit;
      }
    }
  }

  std::string registers(const Record *action, llvm::StringRef field) {
    std::vector<std::string> elements;
    if (action->getValue(field))
      for (const Record *record : action->getValueAsListOfDefs(field)) {
        const Reg reg = target_.registers.reg(record);
        elements.push_back(formatv("{{Reg({0}), {1:x}}", index(reg), units_.at(reg)));
      }
    return list("ArgumentRegister", elements);
  }

  std::string types(llvm::ArrayRef<const Record *> valueTypes) {
    std::vector<std::string> elements;
    for (const Record *valueType : valueTypes)
      // An existing list may have types that no part ever has.
      if (valueTypes.size() == 1 || target_.findType(valueType) ||
          !target_.existing.contains(root_))
        elements.push_back(formatv("Type({0})", index(target_.type(valueType, root_))));
    return list("Type", elements);
  }

  std::string inner(llvm::ArrayRef<const Record *> actions, unsigned depth) {
    std::vector<std::string> rows;
    for (const Record *action : actions)
      rows.push_back(std::to_string(add(target_.existing.reading(action), depth + 1)));
    return list("std::uint16_t", rows);
  }

  unsigned addList(const Record *convention, unsigned depth) {
    return actions_("firstOf, " + inner(convention->getValueAsListOfDefs("Actions"), depth));
  }

  std::string sizes(const Record *action, llvm::StringRef first, llvm::StringRef second) const {
    const std::int64_t alignment = action->getValueAsInt(second);
    const std::int64_t size = action->getValueAsInt(first);
    if (!llvm::isUInt<16>(size | alignment) || (alignment != 0 && !llvm::isPowerOf2_64(alignment)))
      llvm::PrintFatalError(root_, "a stack slot's size and alignment must be under 65536, and the "
                                   "alignment a power of two");
    if (action->isSubClassOf("CCAssignToBlock") && (!llvm::isPowerOf2_64(size) || size > alignment))
      llvm::PrintFatalError(root_, "a block's alignments must be powers of two, the least first");
    return formatv(".size = {0}, .alignment = {1}", size, alignment);
  }

  unsigned addFlagTest(const Record *action, const std::string &then) {
    llvm::StringRef predicate = action->getValueAsString("Predicate");
    // Each ID has its own actions, so `CCIfCC` is settled here.
    if (llvm::StringRef name = predicate;
        name.consume_front("State.getCallingConv() == CallingConv::"))
      if (const auto *known = std::ranges::find(conventionIds, name, &ConventionId::name);
          known != conventionIds.end())
        return actions_("firstOf, " + (known->id == id_ ? then : "{}"));
    const bool isNegated = predicate.consume_front("!");
    const auto *test = std::ranges::find(flagTests, predicate, &FlagTest::predicate);
    if (test == flagTests.end())
      llvm::PrintFatalError(root_, "a convention cannot test `" + predicate + "`");
    return actions_(formatv(".kind = {0}, .inner = {1}, .flag = ArgumentFlags::{2}",
                            isNegated ? "ifNotFlag" : "ifFlag", then, test->flag));
  }

  unsigned add(const Record *action, unsigned depth) {
    const auto is = [&](llvm::StringRef name) { return action->isSubClassOf(name); };
    if (depth > maxActionDepth)
      llvm::PrintFatalError(root_, "the convention nests more than 64 deep");
    if (is("CCDelegateTo"))
      return addList(action->getValueAsDef("CC"), depth);
    if (is("CCPredicateAction")) {
      const std::string then = inner({action->getValueAsDef("SubAction")}, depth);
      if (is("CCIfMorePartsThan"))
        return actions_(
            formatv(".kind = ifMoreParts, .inner = {0}, .size = {1}", then,
                    std::clamp<std::int64_t>(action->getValueAsInt("Count"), 0, UINT16_MAX)));
      if (!is("CCIfType") && !is("CCIfDeclaredType"))
        return addFlagTest(action, then);
      return actions_((is("CCIfType") ? "ifType, " : "ifDeclared, ") + then + ", " +
                      types(action->getValueAsListOfDefs("VTs")));
    }
    if (is("CCPromoteToType") || is("CCBitConvertToType") || is("CCTruncToType"))
      return actions_(".kind = passAs, .types = " + types({action->getValueAsDef("DestTy")}));
    if (is("CCPassIndirect"))
      return actions_(".kind = byAddress, .types = " + types({action->getValueAsDef("DestTy")}));
    if (is("CCPassByVal"))
      return actions_(".kind = toCopy, " + sizes(action, "Size", "Align"));

    const std::string taken = ", .registers = " + registers(action, "RegList");
    const std::string shadows = ", .shadows = " + registers(action, "ShadowRegList");
    if (is("CCAssignToBlock"))
      return actions_(".kind = toBlock" + taken + ", " + sizes(action, "LeastAlign", "MostAlign") +
                      (action->getValueAsBit("KeepsRegisters") ? ", .keepsRegisters = true" : ""));
    if (is("CCAssignToStack") || is("CCAssignToStackWithShadow"))
      return actions_(".kind = toStack" + shadows + ", " + sizes(action, "Size", "Align"));
    if (is("CCAssignToRegWithShadow") && action->getValueAsListInit("RegList")->size() !=
                                             action->getValueAsListInit("ShadowRegList")->size())
      llvm::PrintFatalError(root_, "each register of the convention needs one shadow");
    if (is("CCAssignToRegWithShadow") || (is("CCAssignToReg") && !is("CCAssignToRegAndStack")))
      return actions_(".kind = toRegister" + taken + shadows);
    llvm::PrintFatalError(root_, "a convention cannot use " +
                                     action->getDirectSuperClasses().back().first->getName());
  }

  llvm::raw_ostream &out_;
  Description &target_;
  const Record *root_ = nullptr;
  std::int64_t id_ = 0;
  Numbering<std::string> lists_;
  Numbering<std::string> actions_;
  std::map<Reg, std::uint64_t> units_;
};

} // namespace

void writeConventions(llvm::raw_ostream &out, Description &target) {
  ConventionWriter(out, target).run();
}

} // namespace tessel::gen
