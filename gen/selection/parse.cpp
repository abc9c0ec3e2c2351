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
  bool isExisting = false;
  /// A fragment's operands, by name.
  std::map<std::string, Forms, std::less<>> arguments;
};

bool endsInRest(const DagInit *dag) {
  const auto *last = dag->arg_empty() ? nullptr : dyn_cast<llvm::DefInit>(dag->getArgs().back());
  return last && last->getDef()->getName() == "variable_ops";
}

std::optional<Cond> condOf(llvm::StringRef name) {
  const auto *found = llvm::find(condNames, std::string_view(name).substr(std::strlen("SET")));
  if (found == condNames.end() || name.contains("TRUE") || name.contains("FALSE"))
    return std::nullopt;
  return idAt<Cond>(found - condNames.begin());
}

/// The dag in a result that has a node, not an instruction, at its head.
const DagInit *nodeIn(const Init *result) {
  const auto *dag = dyn_cast<DagInit>(result);
  if (!dag)
    return nullptr;
  const auto *head = dyn_cast<llvm::DefInit>(dag->getOperator());
  if (head && head->getDef()->isSubClassOf("SDNode"))
    return dag;
  for (const Init *operand : dag->getArgs())
    if (const DagInit *found = nodeIn(operand))
      return found;
  return nullptr;
}

class Parser {
public:
  Parser(Description &target, const Record *rule, llvm::ArrayRef<Rule> imported)
      : target_(target), rule_(rule), imported_(imported),
        isExisting_(target.existing.contains(rule)) {}

  /// An existing pattern that cannot be read has one form, which is only its obstacle.
  Forms run(const RuleText &text) {
    Forms forms =
        text.problem.empty() ? parseText(text, {.isExisting = isExisting_}) : fail(text.problem);
    if (!problem_.empty())
      return {{.obstacle = problem_}};
    return forms;
  }

private:
  Forms parseText(const RuleText &text, const Scope &scope) {
    const DagInit *node = scope.isExisting ? nullptr : nodeIn(text.result);
    return node ? parseLowering(text, node, scope) : parse(text.pattern, text.name, scope);
  }

  /// Each existing pattern for `node` gives a form. Its operands take the places of their names.
  Forms parseLowering(const RuleText &text, const DagInit *node, const Scope &scope) {
    const Record *head = node->getOperatorAsDef(rule_->getLoc());
    Forms forms;
    for (const Rule &inner : imported_) {
      const Pattern &root = inner.pattern;
      if (root.node != head || !root.predicates.empty() || !root.names.empty())
        continue;
      expectOperands(head, root.operands.size(), node->getNumArgs());
      const std::string prefix = freshScope(head).prefix;
      Scope bound = scope;
      for (auto [name, operand] : llvm::zip(node->getArgNames(), root.operands)) {
        if (!name ||
            !llvm::StringRef(text.pattern->getAsString()).contains("$" + name->getValue().str()))
          fail("each operand of `" + head->getName() + "` must be a name from the pattern");
        Forms &argument = bound.arguments[name->getValue().str()] = {operand};
        forEachNode<Pattern>(argument[0], [&](Pattern &part, Path) {
          for (Name &own : part.names)
            own.text.insert(0, prefix);
        });
      }
      for (Pattern &form : parse(text.pattern, text.name, bound)) {
        form.names.push_back({scope.prefix + std::string(loweredName), inner.record, prefix});
        forms.push_back(std::move(form));
      }
      limitForms(forms.size());
    }
    if (forms.empty())
      fail("`" + head->getName() +
           "` is not an instruction, a transform or a type, and no "
           "existing pattern selects it");
    return forms;
  }

  Forms parse(const Init *init, llvm::StringRef name, const Scope &scope) {
    if (++nesting_ > maxNesting)
      fail("the pattern nests more than 64 deep; does a fragment or a producer use itself?");
    if (!problem_.empty())
      return {};
    Forms forms;
    if (const auto argument = scope.arguments.find(name); argument != scope.arguments.end())
      forms = argument->second;
    else
      forms = parseNamed(init, name, scope);
    --nesting_;
    return forms;
  }

  /// Returns only for an existing pattern, of which nothing more is then read.
  Forms fail(const llvm::Twine &message) {
    if (!isExisting_)
      llvm::PrintFatalError(rule_, message);
    if (problem_.empty())
      problem_ = message.str();
    return {};
  }

  /// As `fail`, but an existing pattern keeps its other forms.
  void obstruct(Pattern &pattern, const llvm::Twine &message) {
    if (!isExisting_)
      fail(message);
    if (pattern.obstacle.empty())
      pattern.obstacle = message.str();
  }

  bool limitForms(std::size_t count) {
    if (count > maxForms)
      fail("the pattern has more than 4096 forms");
    return problem_.empty();
  }

  Type typeOf(const Record *valueType, Pattern &user) {
    const std::optional<Type> type = target_.findType(valueType);
    if (!type)
      obstruct(user, "rules cannot name the type " + valueType->getName());
    return type.value_or(Type::none);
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
    } else if (const auto *number = llvm::dyn_cast_if_present<llvm::IntInit>(
                   init->convertInitializerTo(llvm::IntRecTy::get(init->getRecordKeeper())))) {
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
      if (!std::ranges::contains(form.names, name.text, &Name::text))
        form.names.push_back(name);
    }
  }

  Forms parseLeaf(const Record *def, bool isNamed, const Scope &scope) {
    Pattern pattern = any();
    if (def->isSubClassOf("ValueType")) {
      if (isNamed) {
        narrow(pattern, def);
      } else {
        pattern = leaf(Op::vt, 0);
        pattern.payload = index(typeOf(def, pattern));
      }
    } else if (def->isSubClassOf("RegisterClassLike") || def->isSubClassOf("RegisterOperand")) {
      pattern.isInRegister = isExisting_;
      pattern.types &= target_.types(target_.registers.valueTypes(target_.registers.regClass(def)));
      if (pattern.types.none())
        obstruct(pattern, "no `RegisterType` makes a type of " + def->getName() + " legal");
    } else if (def->isSubClassOf("Register") && isExisting_) {
      pattern.pinned = target_.registers.reg(def);
      for (const RegisterType &row : target_.registerTypes)
        pattern.types[index(row.type)] = target_.registers.contains(row.regClass, pattern.pinned);
    } else if (def->isSubClassOf("AddressBase") ||
               (def->isSubClassOf("Operand") && !def->isSubClassOf("SDPatternOperator"))) {
      narrow(pattern, def->getValueAsDef("Type"));
      pattern.acceptsFrame = def->isSubClassOf("AddressBase");
    } else if (def->isSubClassOf("CondCode")) {
      const auto cond = condOf(def->getName());
      if (!cond)
        return fail("Tessel's graph has no condition `" + def->getName() + "`");
      return {leaf(Op::cond, index(*cond))};
    } else if (def->getName() == "glued") {
      return {{.types = TypeSet().set(index(Type::none)), .isGlued = true}};
    } else if (def->getName() != "node" && def->getName() != "srcvalue") {
      return parseDag(DagInit::get(def->getDefInit(), {}), scope);
    }
    return {pattern};
  }

  void narrow(Pattern &pattern, const Record *valueType) {
    // These say nothing that the nodes round them do not.
    if (llvm::is_contained({"iAny", "fAny", "vAny"}, valueType->getName()))
      return;
    const Type type = typeOf(valueType, pattern);
    // Existing nodes take constants of any type, so that is settled with the types.
    if (type != Type::none && !target_.legalTypes[index(type)] && !isExisting_)
      fail("the pattern uses " + nameOf(type) + ", which no `RegisterType` makes legal");
    const bool isOpen = pattern.types == target_.legalTypes;
    pattern.types = TypeSet().set(index(type)) & (isOpen ? ~TypeSet() : pattern.types);
  }

  Forms parseDag(const DagInit *dag, const Scope &scope) {
    const Record *head = dag->getOperatorAsDef(rule_->getLoc());
    if (scope.isExisting)
      head = target_.existing.reading(head);
    if (head->getName() == "null_frag")
      return {};
    if (head->isSubClassOf("ComplexPattern"))
      return parseComplex(head, dag, scope);

    const bool takesRest = head->isSubClassOf("SDNode") && endsInRest(dag);
    std::vector<Forms> operands;
    for (unsigned i = 0; i < dag->getNumArgs() - takesRest; ++i)
      operands.push_back(parse(dag->getArg(i), dag->getArgNameStr(i), scope));
    if (head->isSubClassOf("PatFrags"))
      return parseFragment(head, std::move(operands));
    if (head->isSubClassOf("SDNode") || head->isSubClassOf("Intrinsic"))
      return parseNode(head, operands, takesRest);
    if (!head->isSubClassOf("ValueType"))
      return fail("`" + head->getName() + "` is not a node, a fragment or a type");

    if (!expectOperands(head, 1, operands.size()))
      return {};
    for (Pattern &form : operands[0])
      narrow(form, head);
    return operands[0];
  }

  bool expectOperands(const Record *head, std::size_t wanted, std::size_t given) {
    if (wanted != given)
      fail("`" + head->getName() + "` takes " + llvm::Twine(wanted) + " operands, not " +
           llvm::Twine(given));
    return problem_.empty();
  }

  Forms parseNode(const Record *node, llvm::ArrayRef<Forms> operands, bool takesRest) {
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
    pattern.takesRest = takesRest;
    const bool isOther = pattern.op >= Op::bb && pattern.op <= Op::vt;
    if (isOther || count("RetTypes", "NumResults") == 0)
      pattern.types = TypeSet().set(index(Type::none));

    Forms forms{pattern};
    for (const Forms &choices : operands) {
      if (!limitForms(forms.size() * choices.size()))
        return {};
      Forms longer;
      for (const Pattern &start : forms)
        for (const Pattern &choice : choices)
          longer.emplace_back(start).operands.push_back(choice);
      forms = std::move(longer);
    }
    return forms;
  }

  Forms parseComplex(const Record *complex, const DagInit *dag, const Scope &scope) {
    Pattern pattern = any();
    pattern.complex = complex;
    narrow(pattern, complex->getValueAsDef("Ty"));
    const Body function = target_.existing.functionOf(complex);
    if (!function.obstacle.empty())
      obstruct(pattern, function.obstacle);
    pattern.complexMatch =
        "std::array<Piece, " + std::to_string(complex->getValueAsInt("NumOperands")) +
        "> pieces; [[maybe_unused]] const bool matches = " + function.text + "(N, pieces); ";
    const std::string test = pattern.complexMatch + "return matches;";
    target_.noteOrigin(test, complex, test);
    if (const auto count = complex->getValueAsInt("NumOperands");
        count < (isExisting_ ? 0 : 1) || count > maxPieces)
      fail("`" + complex->getName() + "` must give from 1 to 64 operands");
    if (dag->getNumArgs() != 0)
      expectOperands(complex, complex->getValueAsInt("NumOperands"), dag->getNumArgs());
    for (unsigned i = 0; i < dag->getNumArgs(); ++i)
      pattern.names.push_back(
          {.text = scope.prefix + dag->getArgNameStr(i).str(), .firstPiece = i, .pieceCount = 1});
    return {pattern};
  }

  Scope freshScope(const Record *owner) {
    return {std::to_string(++scopes_) + ".", isExisting_ && target_.existing.contains(owner)};
  }

  Forms parseFragment(const Record *fragment, std::vector<Forms> operands) {
    const DagInit *parameters = fragment->getValueAsDag("Operands");
    if (!expectOperands(fragment, parameters->getNumArgs(), operands.size()))
      return {};
    Scope inner = freshScope(fragment);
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
      if (const std::string obstacle = applyFragment(fragment, form, target_); !obstacle.empty())
        obstruct(form, obstacle);
    return forms;
  }

  Forms parseProducer(const Record *producer, const std::string &name) {
    Forms forms;
    for (const Record *production : definitionsOf(target_.records, "Produce")) {
      if (production->getValueAsDef("For") != producer)
        continue;
      const Scope inner = freshScope(production);
      const Record *user = std::exchange(rule_, production);
      Forms produced = parseText(textOf(production), inner);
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
  llvm::ArrayRef<Rule> imported_;
  bool isExisting_;
  std::string problem_;
  unsigned nesting_ = 0;
  unsigned scopes_ = 0;
};

} // namespace

std::vector<Pattern> parsePattern(const RuleText &text, llvm::ArrayRef<Rule> imported,
                                  Description &target) {
  return Parser(target, text.record, imported).run(text);
}

} // namespace tessel::gen
