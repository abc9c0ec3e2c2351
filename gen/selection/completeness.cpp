// Finds the operations on legal types that no rule covers. The builder expands most of them, or
// calls the library. The rest are gaps: a function that needs one falls back.
#include "write.hpp"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/TableGen/TableGenBackend.h>

#include <set>

namespace tessel::gen {
namespace {

constexpr std::array integerConds{Cond::eq, Cond::ne,  Cond::gt,  Cond::ge,  Cond::lt,
                                  Cond::le, Cond::ugt, Cond::uge, Cond::ult, Cond::ule};

class Survey {
public:
  Survey(const Description &target, const RuleSet &rules, llvm::ArrayRef<ActionRow> actions)
      : target_(target), rules_(rules), actions_(actions) {
    for (const RegisterType &row : target.registerTypes)
      if (isSimpleInteger(row.type))
        integers_.insert(row.type);

    for (const Type type : integers_)
      surveyInteger(type);
    for (const RegisterType &row : target.registerTypes) {
      // Wider constants come from the pool.
      if (isFloat(row.type) && simpleInfo(row.type).bits <= 64)
        needSomeRule(Op::fpimm, row.type);
      if (row.type != Type::i1 && row.type != internedType)
        surveyValue(row.type);
    }
    surveyNarrowAccesses();
    surveyControl();
    surveyOwnNodes();
  }

  std::vector<std::string> gaps;
  /// What the tables cannot show to be covered, nor to be a gap.
  std::vector<std::string> doubts;
  /// By type.
  std::vector<std::string> expanded;

private:
  llvm::ArrayRef<Rule> rulesFor(Op op) const {
    const auto found = rules_.byRoot.find(op);
    if (found == rules_.byRoot.end())
      return {};
    return found->second;
  }

  std::string describe(Op op, Type type, Type second = Type::none) const {
    std::string text(target_.name(op));
    if (second != Type::none)
      return text + " between " + nameOf(type) + " and " + nameOf(second);
    return type == Type::none ? text : text + " on " + nameOf(type);
  }

  /// Under which a rule or a declaration handles it.
  std::set<Condition> conditionsOf(Op op, Type type, Type second) const {
    std::set<Condition> found;
    for (const ActionRow &row : actions_)
      if (row.op == op && row.type == type && row.action != Action::expand &&
          (!is(op, OpTraits::converts) || row.second == second))
        found.insert(row.condition);
    return found;
  }

  /// Whether some rule would take any operands but for its C++ tests.
  bool hasTestedRule(Op op, Type type, Type second) const {
    return llvm::any_of(rulesFor(op), [&](Rule rule) {
      forEachNode<Pattern>(rule.pattern, [](Pattern &node, Path) { node.predicates.clear(); });
      const std::optional<ActionRow> row = coveredBy(rule);
      return row && row->type == type && (!is(op, OpTraits::converts) || row->second == second);
    });
  }

  bool need(Op op, Type type, Type second = Type::none) {
    needed_.emplace(op, type);
    const std::set<Condition> conditions = conditionsOf(op, type, second);
    std::vector<std::string> names;
    for (const Condition condition : conditions)
      names.push_back(target_.originOf(target_.conditions.values()[index(condition)]).name);
    if (conditions.empty() && hasTestedRule(op, type, second))
      doubts.push_back(describe(op, type, second) + " has only rules with C++ tests");
    else if (conditions.empty())
      gaps.push_back(describe(op, type, second) + " has no rule that takes any operands");
    else if (!conditions.contains(Condition::always))
      doubts.push_back(describe(op, type, second) + " needs " + llvm::join(names, ", or "));
    return !conditions.empty();
  }

  /// For a node whose rules usually share its cases among them by C++ tests.
  void needSomeRule(Op op, Type type) {
    bool hasRule = false;
    for (const Rule &rule : rulesFor(op)) {
      if (rule.pattern.type() != type)
        continue;
      if (rule.pattern.predicates.empty() && !rule.pattern.payload &&
          rule.condition == Condition::always)
        return;
      hasRule = true;
    }
    if (hasRule)
      doubts.push_back(describe(op, type) + " has rules only for special cases");
    else
      gaps.push_back(describe(op, type) + " has no rule");
  }

  void surveyInteger(Type type) {
    needSomeRule(Op::imm, type);
    for (const Op op : {Op::bitAnd, Op::bitOr, Op::bitXor})
      need(op, type);
    if (type == Type::i1)
      return;
    for (const Op op : {Op::add, Op::sub, Op::shl, Op::srl, Op::sra})
      need(op, type);
    if (need(Op::setcc, *integers_.begin(), type))
      surveyComparisons(type);
    for (const Type narrow : llvm::make_range(integers_.begin(), integers_.find(type))) {
      for (const Op op : {Op::sext, Op::zext, Op::anyext})
        need(op, type, narrow);
      need(Op::trunc, narrow, type);
    }
  }

  void surveyComparisons(Type type) {
    std::vector<std::string> missing;
    for (const Cond cond : integerConds) {
      const auto covers = [&](const Rule &rule) {
        const std::optional<ActionRow> row = coveredBy(rule);
        return row && row->second == type &&
               rule.pattern.operands[2].payload.value_or(index(cond)) == index(cond);
      };
      if (llvm::none_of(rulesFor(Op::setcc), covers))
        missing.push_back("SET" + std::string(condNames[index(cond)]));
    }
    if (!missing.empty())
      gaps.push_back(describe(Op::setcc, type) + " has no rule for " + llvm::join(missing, ", "));
  }

  void surveyValue(Type type) {
    need(Op::load, type);
    need(Op::store, type);
    const Type lane = simpleInfo(type).kind == TypeKind::vector ? simpleInfo(type).element : type;
    const auto [first, last] =
        isFloat(lane) ? std::pair(Op::fadd, Op::fldexp) : std::pair(Op::add, Op::ctpop);
    std::vector<std::string> names;
    for (const auto id : llvm::seq_inclusive(index(first), index(last)))
      if (conditionsOf(idAt<Op>(id), type, Type::none).empty() &&
          !needed_.contains({idAt<Op>(id), type}))
        names.emplace_back(target_.name(idAt<Op>(id)));
    if (!names.empty())
      expanded.push_back(nameOf(type) + ": " + llvm::join(names, " "));
  }

  /// An integer that is not legal is loaded into the next one that is.
  void surveyNarrowAccesses() {
    for (const Type narrow : {Type::i8, Type::i16, Type::i32}) {
      const auto holder = integers_.lower_bound(narrow);
      if (holder == integers_.end() || *holder == narrow)
        continue;
      if (conditionsOf(Op::extload, *holder, narrow).empty() &&
          conditionsOf(Op::sextload, *holder, narrow).empty())
        need(Op::zextload, *holder, narrow);
      need(Op::truncstore, *holder, narrow);
    }
  }

  void surveyControl() {
    for (const Op op : {Op::frameindex, Op::globaladdr})
      needSomeRule(op, target_.pointer);
    for (const Op op : {Op::ret, Op::callseqStart, Op::callseqEnd})
      needSomeRule(op, Type::none);
    need(Op::br, Type::none);
    need(Op::call, target_.pointer);
    if (!integers_.empty())
      need(Op::brcond, *integers_.begin());
  }

  void surveyOwnNodes() {
    std::set<Op> matched;
    for (const auto &[op, forms] : rules_.byRoot)
      for (const Rule &rule : forms)
        forEachNode(rule.pattern, [&](const Pattern &node, Path) { matched.insert(node.op); });
    for (const Record *node : target_.targetNodes)
      if (!target_.existing.contains(node) && !matched.contains(target_.ownOp(node)))
        doubts.push_back(node->getName().str() + " is in no rule, so no hook may make it");
  }

  const Description &target_;
  const RuleSet &rules_;
  llvm::ArrayRef<ActionRow> actions_;
  /// The legal ones. The narrowest holds booleans.
  std::set<Type> integers_;
  std::set<std::pair<Op, Type>> needed_;
};

void printCompleteness(const llvm::RecordKeeper &records, llvm::raw_ostream &out) {
  Description target(records);
  const RuleSet rules = readRules(target);
  const std::vector<ActionRow> actions = collectActions(rules, target);
  const Survey survey(target, rules, actions);
  const auto print = [&](llvm::StringRef heading, llvm::ArrayRef<std::string> lines) {
    out << heading << (lines.empty() ? ": none\n" : ":\n");
    for (const std::string &line : lines)
      out << "  " << line << "\n";
  };
  print("Gaps, where a function falls back", survey.gaps);
  print("Perhaps covered", survey.doubts);
  print("Expanded or called", survey.expanded);
}

const llvm::TableGen::Emitter::Opt completenessAction("print-completeness", printCompleteness,
                                                      "Print the operations that no rule covers");

} // namespace

unsigned warnOfGaps(const Description &target, const RuleSet &rules,
                    llvm::ArrayRef<ActionRow> actions, bool areErrors) {
  const Survey survey(target, rules, actions);
  for (const std::string &gap : survey.gaps) {
    if (areErrors)
      llvm::PrintError(target.machine, gap);
    else
      llvm::PrintWarning(target.machine->getLoc(), gap);
  }
  return survey.gaps.size();
}

} // namespace tessel::gen
