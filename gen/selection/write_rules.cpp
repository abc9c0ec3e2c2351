// Writes one group of rules. Everything in it is numbered within the group and only C++ bodies have
// source lines, so editing a rule mostly leaves the other groups' files as they were.
#include "places.hpp"
#include "target_name.hpp"
#include "write.hpp"

#include <llvm/ADT/SetVector.h>

namespace tessel::gen {
namespace {

using llvm::formatv;

std::string literal(std::int64_t value) {
  return value == INT64_MIN ? "INT64_MIN" : std::to_string(value);
}

/// An array whose rows are added in runs. A run that is there already is shared.
class Table {
public:
  unsigned add(const std::vector<std::string> &run) {
    const auto [start, isNew] = starts_.try_emplace(run, rows_.size());
    if (isNew)
      llvm::append_range(rows_, run);
    return start->second;
  }

  /// C++ has no empty arrays, so an unused table gets one blank row.
  void write(llvm::raw_ostream &out, llvm::StringRef type, llvm::StringRef name) const {
    out << "  static constexpr " << type << " " << name << "[]{\n";
    for (const std::string &row : rows_)
      out << "    " << row << ",\n";
    out << (rows_.empty() ? "    {}\n" : "") << "  };\n";
  }

private:
  std::map<std::vector<std::string>, unsigned> starts_;
  std::vector<std::string> rows_;
};

class GroupWriter {
public:
  GroupWriter(llvm::raw_ostream &out, const Description &target, const RuleSet &rules)
      : out_(out), target_(target), rules_(rules) {}

  void writeOp(Op op) {
    Table rows;
    Table tests;
    for (const Rule &rule : rules_.byRoot.at(op)) {
      const unsigned first = tests.add(spell(rule.tests));
      rows.add({formatv("{{{0}, {1}, {2}}", first, rule.tests.size(), addRecipe(rule))});
    }
    out_ << formatv("// {0}\nstruct Op{1} {{\n  static constexpr Op op = Op({1});\n",
                    inQuotes(target_.name(op)), index(op));
    rows.write(out_, "RuleRow", "rules");
    tests.write(out_, "Test", "tests");
    out_ << "};\n\n";
  }

  void writeShared(llvm::ArrayRef<Op> ops) {
    out_ << "struct Group {\n  using Ops = boost::mp11::mp_list<";
    llvm::interleaveComma(ops, out_, [&](Op op) { out_ << "Op" << index(op); });
    out_ << ">;\n  using Shapes = boost::mp11::mp_list<";
    llvm::interleaveComma(shapes_.values(), out_, [&](const std::vector<Source> &shape) {
      out_ << "\n    Shape<";
      llvm::interleaveComma(shape, out_,
                            [&](Source source) { out_ << "Source(" << +index(source) << ")"; });
      out_ << ">";
    });
    out_ << ">;\n";
    recipes_.write(out_, "Recipe", "recipes");
    steps_.write(out_, "Step", "steps");
    operands_.write(out_, "OperandRow", "operands");
    temporaries_.write(out_, "RegClass", "temporaries");
    predicates_.write(out_, "NodePredicate", "predicates");
    transforms_.write(out_, "NodeTransform", "transforms");
    groups_.write(out_, "OperandGroup", "groups");
    out_ << "};\n\n";
  }

private:
  static unsigned addBody(Table &table, llvm::StringRef result, const std::string &body) {
    return table.add({"[]([[maybe_unused]] NodeView N, [[maybe_unused]] std::int64_t Imm) -> " +
                      result.str() + " { " + body + "\n    }"});
  }

  std::vector<std::string> spell(llvm::ArrayRef<Test> tests) {
    std::vector<std::string> rows;
    for (auto [check, path, value] : tests) {
      if (check == Check::predicate)
        value = addBody(predicates_, "bool",
                        target_.originOf(rules_.predicates.values()[value]).located);
      rows.push_back(
          formatv("{{Check({0}), Path({1:x}), {2}}", +index(check), index(path), literal(value)));
    }
    return rows;
  }

  std::string spell(const PlannedStep &step) {
    std::vector<Source> shape;
    std::vector<std::string> rows;
    for (const auto &[source, row, transform] : step.operands) {
      shape.push_back(source);
      std::int64_t value = row.value;
      if (source == Source::group)
        value = groups_.add({transform});
      else if (!transform.empty())
        value |= addBody(transforms_, "Piece", transform);
      rows.push_back(formatv("{{Path({0:x}), RegisterUse({1}), {2}, {3}, SubRegIndex({4}), {5}}",
                             index(row.path), +index(row.use), bool{row.takesZero},
                             bool{row.takesStackPointer}, index(row.subRegister), literal(value)));
    }
    return formatv("{{Opcode({0}), {1}, {2}, {3}, Path({4:x})}", index(step.instruction->opcode),
                   operands_.add(rows), shapes_(shape), step.hasLiveImplicitDefs,
                   index(step.access));
  }

  unsigned addRecipe(const Rule &rule) {
    std::vector<std::string> steps;
    for (const PlannedStep &step : llvm::reverse(rule.plan.steps))
      steps.push_back(spell(step));
    std::vector<std::string> temporaries;
    for (const RegClass regClass : rule.plan.temporaries)
      temporaries.push_back(formatv("RegClass({0})", index(regClass)));
    const unsigned recipe = recipes_.add({formatv(
        "{{{0}, {1}, {2}, {3}, {4}, Path({5:x})}", steps_.add(steps), temporaries_.add(temporaries),
        steps.size(), temporaries.size(), rule.plan.mayDefinePhysical, index(rule.plan.glued))});
    if (recipe > UINT16_MAX)
      rule.fail("a group can have at most 65536 different results; raise -groups");
    return recipe;
  }

  llvm::raw_ostream &out_;
  const Description &target_;
  const RuleSet &rules_;
  Numbering<std::vector<Source>> shapes_;
  Table recipes_;
  Table steps_;
  Table operands_;
  Table temporaries_;
  Table predicates_;
  Table transforms_;
  Table groups_;
};

/// Makes a mistake in a complex pattern's function one sentence, at the pattern's line.
void writeComplexChecks(llvm::raw_ostream &out, const Description &target, const RuleSet &rules,
                        llvm::ArrayRef<Op> ops) {
  llvm::SetVector<const Record *> used;
  for (const Op op : ops)
    for (const Rule &rule : rules.byRoot.at(op))
      forEachNode(rule.pattern, [&](const Pattern &node, Path) {
        if (node.complex)
          used.insert(node.complex);
      });
  for (const auto [number, complex] : llvm::enumerate(used)) {
    const std::string function = target.existing.functionOf(complex).text;
    const std::string check = formatv(
        "template <class N> concept Complex{0} = requires(N node, std::array<Piece, {1}> pieces) "
        "{{ {{ {2}(node, pieces) } -> std::same_as<bool>; }; static_assert(Complex{0}<NodeView>, "
        "{3});",
        number, complex->getValueAsInt("NumOperands"), function,
        inQuotes("a ComplexPattern needs `bool " + function +
                 "(NodeView, std::span<Piece>)` in one of the Machine's Headers"));
    out << located(complex, function, check);
  }
}

} // namespace

void writeGroup(llvm::raw_ostream &out, const Description &target, const RuleSet &rules,
                llvm::ArrayRef<Op> ops, unsigned group) {
  std::string tables;
  llvm::raw_string_ostream tablesOut(tables);
  GroupWriter writer(tablesOut, target, rules);
  for (const Op op : ops)
    writer.writeOp(op);
  writer.writeShared(ops);

  out << generatedNotice << "#include \"tessel/select/rule_group.hpp\"\n";
  if (llvm::StringRef(tables).contains("ported::SDNode"))
    out << "#include \"tessel/llvm/ported_bodies.hpp\"\n";
  writeIncludes(out, target);
  out << "\nnamespace " << targetNamespace(target.records) << " {\nnamespace {\n\n";
  writeComplexChecks(out, target, rules, ops);
  out << tables;
  out << "}\n\nextern constinit const RuleGroup ruleGroup" << group
      << " = compiledGroup<Group>;\n\n}\n";
}

} // namespace tessel::gen
