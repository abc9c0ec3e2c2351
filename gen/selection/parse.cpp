// Reads patterns. A dag becomes a list of trees, one for each choice among its fragments and
// productions, and nothing later knows that those existed.
#include "rule.hpp"

#include <llvm/ADT/StringExtras.h>

namespace tessel::gen {
namespace {

using llvm::DagInit;
using llvm::dyn_cast;
using llvm::Init;
using Forms = std::vector<Pattern>;

constexpr std::size_t maxForms = 4096;
constexpr unsigned maxNesting = 64;
constexpr int maxPieces = 64;

struct Scope {
  std::string prefix;
  /// A fragment's operands, by name.
  std::map<std::string, Forms, std::less<>> arguments;
};

bool isSet(const Record *fragment, llvm::StringRef field) {
  bool isUnset = false;
  return fragment->getValueAsBitOrUnset(field, isUnset) && !isUnset;
}

std::optional<Cond> condOf(llvm::StringRef name) {
  static constexpr std::array names{"",   "OEQ", "OGT", "OGE", "OLT", "OLE", "ONE", "O",
                                    "UO", "UEQ", "UGT", "UGE", "ULT", "ULE", "UNE", "",
                                    "",   "EQ",  "GT",  "GE",  "LT",  "LE",  "NE"};
  const auto *found = llvm::find(names, name.substr(std::string_view("SET").size()));
  return found == names.end() ? std::nullopt : std::optional(idAt<Cond>(found - names.begin()));
}

/// The C++ for the fields with which a fragment narrows a memory access.
std::vector<std::string> accessPredicates(const Record *fragment) {
  std::vector<std::string> bodies;
  if (!fragment->isValueUnset("MinAlignment"))
    bodies.push_back("return N.access().alignment() >= " +
                     std::to_string(fragment->getValueAsInt("MinAlignment")) + ";");
  if (!fragment->isValueUnset("AddressSpaces")) {
    std::string body = "return false";
    for (const std::int64_t space : fragment->getValueAsListOfInts("AddressSpaces"))
      body += " || N.access().addressSpace == " + std::to_string(space);
    bodies.push_back(body + ";");
  }
  return bodies;
}

class Parser {
public:
  Parser(Description &target, const Record *rule) : target_(target), rule_(rule) {}

  Forms parse(const Init *init, llvm::StringRef name, const Scope &scope) {
    if (++nesting_ > maxNesting)
      fail("the pattern nests more than 64 deep; does a fragment or a producer use itself?");
    Forms forms;
    if (const auto argument = scope.arguments.find(name); argument != scope.arguments.end())
      forms = argument->second;
    else
      forms = parseNamed(init, name, scope);
    --nesting_;
    return forms;
  }

private:
  [[noreturn]] void fail(const llvm::Twine &message) const {
    llvm::PrintFatalError(rule_, message);
  }

  void limitForms(std::size_t count) const {
    if (count > maxForms)
      fail("the pattern has more than 4096 forms");
  }

  Pattern any() const { return {.types = target_.legalTypes}; }

  Pattern leaf(Op op, std::int64_t payload) const {
    return {.op = op, .types = op == Op::imm ? target_.legalTypes : TypeSet(1), .payload = payload};
  }

  Forms parseNamed(const Init *init, llvm::StringRef name, const Scope &scope) {
    Forms forms;
    const std::string text = scope.prefix + name.str();
    if (const auto *dag = dyn_cast<DagInit>(init)) {
      forms = parseDag(dag, scope);
      if (dag->getName())
        addName(forms, {scope.prefix + dag->getNameStr().str()});
    } else if (const auto *def = dyn_cast<llvm::DefInit>(init)) {
      if (def->getDef()->isSubClassOf("Producer"))
        return parseProducer(def->getDef(), text);
      forms = parseLeaf(def->getDef(), !name.empty(), scope);
    } else if (llvm::isa<llvm::UnsetInit>(init)) {
      forms = {any()};
    } else if (const auto *number = dyn_cast<llvm::IntInit>(init)) {
      forms = {leaf(Op::imm, number->getValue())};
    } else {
      fail("a pattern cannot contain `" + init->getAsString() + "`");
    }
    if (!name.empty())
      addName(forms, {text});
    return forms;
  }

  static void addName(Forms &forms, Name name) {
    for (Pattern &form : forms) {
      name.pieceCount = form.complex ? form.complex->getValueAsInt("NumOperands") : 0;
      if (!llvm::is_contained(llvm::map_range(form.names, std::mem_fn(&Name::text)), name.text))
        form.names.push_back(name);
    }
  }

  Forms parseLeaf(const Record *def, bool isNamed, const Scope &scope) {
    Pattern pattern = any();
    if (def->isSubClassOf("ValueType")) {
      if (!isNamed)
        return {leaf(Op::vt, index(target_.type(def, rule_)))};
      narrow(pattern, def);
    } else if (def->isSubClassOf("RegisterClass") || def->isSubClassOf("RegisterOperand")) {
      pattern.types &= target_.types(target_.registers.valueTypes(target_.registers.regClass(def)));
    } else if (def->isSubClassOf("AddressBase") || def->isSubClassOf("Operand")) {
      narrow(pattern, def->getValueAsDef("Type"));
      pattern.acceptsFrame = def->isSubClassOf("AddressBase");
    } else if (def->isSubClassOf("CondCode")) {
      const auto cond = condOf(def->getName());
      if (!cond)
        fail("Tessel's graph has no condition `" + def->getName() + "`");
      return {leaf(Op::cond, index(*cond))};
    } else if (def->getName() == "glued") {
      return {{.types = TypeSet().set(index(Type::none)), .isGlued = true}};
    } else if (def->getName() != "node" && def->getName() != "srcvalue") {
      return parseDag(DagInit::get(def->getDefInit(), {}), scope);
    }
    return {pattern};
  }

  void narrow(Pattern &pattern, const Record *valueType) const {
    const Type type = target_.type(valueType, rule_);
    if (type != Type::none && !target_.legalTypes[index(type)])
      fail("the pattern uses " + nameOf(type) + ", which no `RegisterType` makes legal");
    const bool isOpen = pattern.types == target_.legalTypes;
    pattern.types = TypeSet().set(index(type)) & (isOpen ? ~TypeSet() : pattern.types);
  }

  Forms parseDag(const DagInit *dag, const Scope &scope) {
    const Record *head = dag->getOperatorAsDef(rule_->getLoc());
    if (head->getName() == "null_frag")
      return {};
    if (head->isSubClassOf("ComplexPattern"))
      return {parseComplex(head, dag, scope)};

    std::vector<Forms> operands;
    for (unsigned i = 0; i < dag->getNumArgs(); ++i)
      operands.push_back(parse(dag->getArg(i), dag->getArgNameStr(i), scope));
    if (head->isSubClassOf("PatFrags"))
      return parseFragment(head, std::move(operands));
    if (head->isSubClassOf("SDNode") || head->isSubClassOf("Intrinsic"))
      return parseNode(head, operands);
    if (!head->isSubClassOf("ValueType"))
      fail("`" + head->getName() + "` is not a node, a fragment or a type");

    expectOperands(head, 1, operands.size());
    for (Pattern &form : operands[0])
      narrow(form, head);
    return operands[0];
  }

  void expectOperands(const Record *head, std::size_t wanted, std::size_t given) const {
    if (wanted != given)
      fail("`" + head->getName() + "` takes " + llvm::Twine(wanted) + " operands, not " +
           llvm::Twine(given));
  }

  Forms parseNode(const Record *node, llvm::ArrayRef<Forms> operands) {
    const bool isIntrinsic = node->isSubClassOf("Intrinsic");
    const Record *profile = isIntrinsic ? nullptr : node->getValueAsDef("TypeProfile");
    const auto count = [&](llvm::StringRef list, llvm::StringRef field) -> std::int64_t {
      return profile ? profile->getValueAsInt(field) : node->getValueAsListInit(list)->size();
    };
    if (const auto wanted = count("ParamTypes", "NumOperands"); wanted >= 0)
      expectOperands(node, wanted, operands.size());
    if (count("RetTypes", "NumResults") > 1)
      fail("`" + node->getName() + "` has several results, which rules cannot match");

    Pattern pattern{.op = target_.op(node, rule_), .node = node, .types = target_.legalTypes};
    const bool isOther = pattern.op >= Op::bb && pattern.op <= Op::vt;
    if (isOther || count("RetTypes", "NumResults") == 0)
      pattern.types = TypeSet().set(index(Type::none));

    Forms forms{pattern};
    for (const Forms &choices : operands) {
      limitForms(forms.size() * choices.size());
      Forms longer;
      for (const Pattern &start : forms)
        for (const Pattern &choice : choices)
          longer.emplace_back(start).operands.push_back(choice);
      forms = std::move(longer);
    }
    return forms;
  }

  Pattern parseComplex(const Record *complex, const DagInit *dag, const Scope &scope) const {
    Pattern pattern = any();
    pattern.complex = complex;
    narrow(pattern, complex->getValueAsDef("Ty"));
    if (const auto count = complex->getValueAsInt("NumOperands"); count < 1 || count > maxPieces)
      fail("`" + complex->getName() + "` must give from 1 to 64 operands");
    if (dag->getNumArgs() != 0)
      expectOperands(complex, complex->getValueAsInt("NumOperands"), dag->getNumArgs());
    for (unsigned i = 0; i < dag->getNumArgs(); ++i)
      pattern.names.push_back(
          {.text = scope.prefix + dag->getArgNameStr(i).str(), .firstPiece = i, .pieceCount = 1});
    return pattern;
  }

  Scope freshScope() { return {std::to_string(++scopes_) + "."}; }

  Forms parseFragment(const Record *fragment, std::vector<Forms> operands) {
    const DagInit *parameters = fragment->getValueAsDag("Operands");
    expectOperands(fragment, parameters->getNumArgs(), operands.size());
    Scope inner = freshScope();
    for (unsigned i = 0; i < operands.size(); ++i) {
      if (!parameters->getArgName(i))
        fail("an operand of the fragment `" + fragment->getName() + "` has no name");
      inner.arguments[parameters->getArgNameStr(i).str()] = std::move(operands[i]);
    }

    Forms forms;
    for (const Init *body : *fragment->getValueAsListInit("Fragments")) {
      llvm::append_range(forms, parse(body, {}, inner));
      limitForms(forms.size());
    }
    for (Pattern &form : forms)
      applyFragment(fragment, form);
    return forms;
  }

  void applyFragment(const Record *fragment, Pattern &pattern) const {
    for (const llvm::RecordVal &field : fragment->getValues()) {
      const llvm::StringRef name = field.getName();
      const bool isUnsupported =
          name == "ScalarMemoryVT" || name == "HasNoUse" || name.starts_with("IsAtomicOrdering");
      if (isUnsupported && !llvm::isa<llvm::UnsetInit>(field.getValue()))
        fail("`" + fragment->getName() + "` sets " + name + "; write it as a predicate on `N`");
    }
    std::vector<std::string> bodies = accessPredicates(fragment);
    for (const llvm::StringRef field : {"PredicateCode", "ImmediateCode"})
      if (const llvm::StringRef body = fragment->getValueAsString(field).trim(); !body.empty())
        bodies.push_back(body.str());
    llvm::append_range(pattern.predicates, bodies);
    pattern.needsOneUse |= isSet(fragment, "HasOneUse");
    pattern.isNarrowed |=
        !bodies.empty() || pattern.needsOneUse || is(pattern.op, OpTraits::accesses);

    // Each kind of extension and truncation is an operation of its own in the graph.
    if (pattern.op == Op::load && isSet(fragment, "IsZeroExtLoad"))
      pattern.op = Op::zextload;
    if (pattern.op == Op::load && isSet(fragment, "IsSignExtLoad"))
      pattern.op = Op::sextload;
    if (pattern.op == Op::load && isSet(fragment, "IsAnyExtLoad"))
      pattern.op = Op::extload;
    if (pattern.op == Op::store && isSet(fragment, "IsTruncStore"))
      pattern.op = Op::truncstore;
    if (const Record *type = optionalDef(fragment, "MemoryVT")) {
      pattern.memoryType = target_.type(type, rule_);
      if (pattern.op == Op::store)
        pattern.op = Op::truncstore;
    }
  }

  Forms parseProducer(const Record *producer, const std::string &name) {
    Forms forms;
    for (const Record *production : definitionsOf(target_.records, "Produce")) {
      if (production->getValueAsDef("For") != producer)
        continue;
      const Scope inner = freshScope();
      const Record *user = std::exchange(rule_, production);
      Forms produced = parse(production->getValueAsDag("PatternToMatch"), {}, inner);
      rule_ = user;
      for (Pattern &form : produced)
        form.names.push_back({name, production, inner.prefix});
      llvm::append_range(forms, produced);
      limitForms(forms.size());
    }
    if (forms.empty())
      fail("no `Produce` is for `" + producer->getName() + "`");
    return forms;
  }

  Description &target_;
  const Record *rule_;
  unsigned nesting_ = 0;
  unsigned scopes_ = 0;
};

void checkSize(const Rule &rule, const Pattern &pattern, unsigned depth) {
  if (depth > maxPathLength || pattern.operands.size() >= maxPathOperands)
    rule.fail("a pattern can be at most 8 nodes deep and 14 operands wide");
  for (const Pattern &operand : pattern.operands)
    checkSize(rule, operand, depth + 1);
}

void addForms(const Record *record, const Init *source, llvm::StringRef sourceName,
              const DagInit *result, Description &target, std::vector<Rule> &rules) {
  for (Pattern &form : Parser(target, record).parse(source, sourceName, {})) {
    Rule rule{record, std::move(form), result};
    checkSize(rule, rule.pattern, 0);
    rule.complexity = static_cast<int>(record->getValueAsInt("AddedComplexity"));
    auto predicates = record->getValueAsListOfDefs("Predicates");
    forEachNode<const Pattern>(rule.pattern, [&](const Pattern &node, Path) {
      for (const Name &name : node.names) {
        if (!name.production)
          continue;
        rule.productions.push_back(name.production);
        rule.complexity += static_cast<int>(name.production->getValueAsInt("AddedComplexity"));
        llvm::append_range(predicates, name.production->getValueAsListOfDefs("Predicates"));
      }
    });
    rule.condition = target.condition(predicates);

    // A production that takes any value would only ask for the root again.
    if (rule.pattern.op != Op::opaque)
      rules.push_back(std::move(rule));
    else if (rule.productions.empty())
      rule.fail("a pattern must have an operation at its root");
  }
}

/// An instruction's `Pattern` is a rule whose result is the instruction on its own inputs.
void addInstructionPattern(const Record *instruction, Description &target,
                           std::vector<Rule> &rules) {
  if (instruction->isValueUnset("Pattern") || instruction->getValueAsListInit("Pattern")->empty())
    return;
  const llvm::ListInit *list = instruction->getValueAsListInit("Pattern");
  const auto *dag = dyn_cast<DagInit>(list->getElement(0));
  const bool isSet = dag && dag->getOperator()->getAsString() == "set";
  if (!dag || list->size() != 1 || (isSet && dag->getNumArgs() != 2))
    llvm::PrintFatalError(instruction, "an instruction's pattern must be one dag with one result");

  const DagInit *inputs = instruction->getValueAsDag("InOperandList");
  const DagInit *result =
      DagInit::get(instruction->getDefInit(), inputs->getArgs(), inputs->getArgNames());
  if (isSet)
    addForms(instruction, dag->getArg(1), dag->getArgNameStr(1), result, target, rules);
  else
    addForms(instruction, dag, {}, result, target, rules);
}

} // namespace

Type Pattern::type() const {
  for (std::size_t id = 0; types.count() == 1 && id < types.size(); ++id)
    if (types[id])
      return idAt<Type>(id);
  return Type::none;
}

void Rule::fail(const llvm::Twine &message) const {
  if (productions.empty())
    llvm::PrintFatalError(record, message);
  llvm::PrintError(record, message);
  llvm::PrintFatalNote(productions.back(), "with this production");
}

std::vector<Rule> parseRules(Description &target) {
  std::vector<Rule> rules;
  for (const Record *instruction : definitionsOf(target.records, "Instruction"))
    addInstructionPattern(instruction, target, rules);
  for (const Record *record : definitionsOf(target.records, "Pattern")) {
    const llvm::ListInit *results = record->getValueAsListInit("ResultInstrs");
    if (results->size() != 1 || !llvm::isa<DagInit>(results->getElement(0)))
      llvm::PrintFatalError(record,
                            "a rule must have one result; `seq` emits several instructions");
    addForms(record, record->getValueAsDag("PatternToMatch"), {},
             llvm::cast<DagInit>(results->getElement(0)), target, rules);
  }
  return rules;
}

} // namespace tessel::gen
