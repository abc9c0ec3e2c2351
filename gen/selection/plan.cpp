// Reads a rule's result, innermost first, into a sequence of instructions.
#include "sequence.hpp"

#include <llvm/ADT/Sequence.h>

namespace tessel::gen {
namespace {

using llvm::DagInit;
using llvm::dyn_cast;
using llvm::Init;

constexpr unsigned maxResultDepth = 64;

class Planner {
public:
  Planner(const Rule &rule, const Description &target)
      : rule_(rule), target_(target), out_(rule, target) {
    forEachNode(rule.pattern, [&](const Pattern &node, Path path) {
      for (const Name &name : node.names)
        matched_.try_emplace(name.text, Match{&name, &node, path});
    });
  }

  Plan run() {
    const Place root{"", target_.classOf(rule_.pattern.type())};
    const Term value = single(evaluate(rule_.result, {}, root));
    return rule_.problem.empty() ? out_.finish(value) : Plan();
  }

private:
  /// Several, for an operand group or the name of a complex pattern.
  using Terms = std::vector<Term>;

  struct Match {
    const Name *name;
    const Pattern *node;
    Path path;
  };

  struct Place {
    std::string scope;
    /// The class that the user wants, which a pseudo-instruction takes for its own.
    RegClass expected = RegClass::none;
    unsigned depth = 0;

    Place expecting(RegClass regClass) const { return {scope, regClass, depth + 1}; }
  };

  Term reject(const llvm::Twine &message) const {
    rule_.reject(message);
    return {};
  }

  Term single(Terms terms) const {
    if (terms.size() != 1)
      return reject(terms[0].spelling + " stands for several operands where one is needed");
    return std::move(terms[0]);
  }

  Terms evaluate(const Init *init, llvm::StringRef name, const Place &place) {
    if (place.depth > maxResultDepth)
      reject("the result nests more than 64 deep");
    if (!rule_.problem.empty())
      return {Term()};
    if (const auto *dag = dyn_cast<DagInit>(init)) {
      if (const Record *head = dag->getOperatorAsDef(rule_.record->getLoc());
          head->isSubClassOf("OperandGroup"))
        return evaluateGroup(head, dag, place);
      const Term term = evaluateDag(dag, place);
      if (const llvm::StringRef given = dag->getName() ? dag->getNameStr() : name; !given.empty())
        computed_[place.scope + given.str()] = term;
      return {term};
    }
    const auto *def = dyn_cast<llvm::DefInit>(init);
    if (!name.empty()) {
      Terms terms = lookUp(name, place);
      if (def && def->getDef()->isSubClassOf("PatFrags"))
        return {transform(def->getDef()->getValueAsDef("OperandTransform"), single(terms))};
      return terms;
    }
    if (def && def->getDef()->getName() == "variable_ops")
      return {{.kind = Term::Kind::rest, .spelling = "`variable_ops`"}};
    if (def && def->getDef()->getName() == "zero_reg")
      return {{.kind = Term::Kind::physical, .value = index(Reg::none), .spelling = "zero_reg"}};
    if (def && def->getDef()->isSubClassOf("Register"))
      return {{.kind = Term::Kind::physical,
               .value = index(target_.registers.reg(def->getDef())),
               .spelling = def->getAsString()}};
    const Init *number = init->convertInitializerTo(llvm::IntRecTy::get(init->getRecordKeeper()));
    if (!llvm::isa_and_present<llvm::IntInit>(number))
      return {reject("a result cannot contain `" + init->getAsString() + "`")};
    return {{.kind = Term::Kind::number,
             .value = llvm::cast<llvm::IntInit>(number)->getValue(),
             .spelling = "the number " + number->getAsString()}};
  }

  Terms lookUp(llvm::StringRef name, const Place &place) {
    const std::string text = place.scope + name.str();
    if (const auto known = computed_.find(text); known != computed_.end())
      return {known->second};
    const auto found = matched_.find(text);
    if (found == matched_.end())
      return {reject("the result uses `$" + name + "`, which the pattern does not name")};

    const auto [binding, node, path] = found->second;
    if (binding->production) {
      const Place inner{binding->scope, place.expected, place.depth + 1};
      return {computed_[text] = evaluateDag(textOf(binding->production).result, inner)};
    }
    Term term{
        .kind = Term::Kind::node, .node = node, .path = path, .spelling = "`$" + name.str() + "`"};
    if (binding->pieceCount == 0)
      return {term};
    Terms pieces;
    term.kind = Term::Kind::transformed;
    for (unsigned i = 0; i < binding->pieceCount; ++i)
      pieces.emplace_back(term).body =
          node->complexMatch + "return pieces[" + std::to_string(binding->firstPiece + i) + "];";
    return pieces;
  }

  Terms evaluateGroup(const Record *group, const DagInit *dag, const Place &place) {
    expectOperands(dag, 1);
    const Term node = operand(dag, 0, place.expecting(RegClass::none));
    const std::int64_t count = group->getValueAsInt("Count");
    if (node.kind != Term::Kind::node || count < 1 || count > UINT8_MAX)
      rule_.fail(group->getName() + " must make from 1 to 255 operands of a matched node");
    Terms terms(
        count,
        {.kind = Term::Kind::grouped, .path = node.path, .spelling = group->getName().str()});
    terms[0].body = group->getValueAsString("Function");
    for (std::int64_t i = 0; i < count; ++i)
      terms[i].value = i;
    return terms;
  }

  /// A transform of a transform sees the same `N`, and the inner one's number as `Imm`.
  Term transform(const Record *xform, Term term) const {
    const Body written = target_.existing.transformOf(xform);
    if (!written.obstacle.empty())
      return reject(written.obstacle);
    const std::string &body = written.located;
    if (body.empty())
      return term;
    if (term.kind == Term::Kind::number)
      term.body = "Imm = " + std::to_string(term.value) + "; " + body;
    else if (term.kind == Term::Kind::node)
      term.body = body;
    else if (term.kind == Term::Kind::transformed)
      term.body = "Imm = [&]() -> Piece { " + term.body + "\n }().value; " + body;
    else
      return reject(xform->getName() + " cannot transform " + term.spelling);
    term.kind = Term::Kind::transformed;
    term.spelling = "the immediate from " + xform->getName().str();
    return term;
  }

  Term operand(const DagInit *dag, unsigned position, const Place &place) {
    if (!rule_.problem.empty())
      return {};
    return single(evaluate(dag->getArg(position), dag->getArgNameStr(position), place));
  }

  void expectOperands(const DagInit *dag, unsigned wanted) const {
    if (dag->getNumArgs() != wanted)
      reject(dag->getOperator()->getAsString() + " takes " + llvm::Twine(wanted) +
             " operands, not " + llvm::Twine(dag->getNumArgs()));
  }

  Term evaluateDag(const DagInit *dag, const Place &place) {
    const Record *head = dag->getOperatorAsDef(rule_.record->getLoc());
    const Place open = place.expecting(RegClass::none);
    if (head->getName() == "seq") {
      Term last{.spelling = "an empty `seq`"};
      for (unsigned i = 0; i < dag->getNumArgs(); ++i)
        last = operand(dag, i, i + 1 == dag->getNumArgs() ? place.expecting(place.expected) : open);
      return last;
    }
    if (head->getName() == "assign") {
      expectOperands(dag, 2);
      const Term reg = operand(dag, 0, open);
      return out_.assign(reg, operand(dag, 1, open));
    }
    if (head->getName() == "second") {
      expectOperands(dag, 1);
      return out_.secondResult(operand(dag, 0, open));
    }
    if (head->getName() == "also") {
      expectOperands(dag, 2);
      const Term node = operand(dag, 0, open);
      return out_.alsoDefine(node, operand(dag, 1, open));
    }
    if (head->isSubClassOf("ValueType")) {
      expectOperands(dag, 1);
      return operand(dag, 0, place.expecting(target_.classOf(target_.type(head, rule_.record))));
    }
    if (head->isSubClassOf("SDNodeXForm")) {
      expectOperands(dag, 1);
      return transform(head, operand(dag, 0, open));
    }
    if (head->isSubClassOf("PatFrags"))
      return evaluateFragment(head, dag, place);
    if (head->isSubClassOf("SDNode") && dag->arg_empty() && dag->getName() && rule_.isExisting)
      return single(lookUp(dag->getNameStr(), place));
    if (head->getName() == "imm" && dag->getNumArgs() == 1)
      return operand(dag, 0, open);
    if (head->isSubClassOf("SDNode") && !rule_.isExisting)
      return evaluateNode(head, place);
    if (!head->isSubClassOf("Instruction"))
      return reject("`" + head->getName() + "` is not an instruction, a transform or a type");
    if (const auto made = evaluatePseudo(head->getName(), dag, place))
      return *made;
    return evaluateInstruction(target_.instructions.get(head), dag, place);
  }

  /// The parser has chosen the existing pattern that selects it.
  Term evaluateNode(const Record *node, const Place &place) {
    const std::string text = place.scope + std::string(loweredName);
    if (!matched_.contains(text) || computed_.contains(text))
      rule_.fail("a result can have one node, and not in a fragment; `" + node->getName() +
                 "` is another");
    return single(lookUp(loweredName, place));
  }

  /// An `OutPatFrag`: its operands are computed once, and its body uses them by name.
  Term evaluateFragment(const Record *fragment, const DagInit *dag, const Place &place) {
    const DagInit *parameters = fragment->getValueAsDag("Operands");
    const llvm::ListInit *bodies = fragment->getValueAsListInit("Fragments");
    expectOperands(dag, parameters->getNumArgs());
    if (bodies->size() != 1)
      reject("`" + fragment->getName() + "` has several forms, so a result cannot use it");
    if (!rule_.problem.empty())
      return {};
    const Place inner{"out" + std::to_string(++fragments_) + ".", place.expected, place.depth + 1};
    for (unsigned i = 0; i < dag->getNumArgs(); ++i)
      computed_[inner.scope + parameters->getArgNameStr(i).str()] =
          operand(dag, i, place.expecting(RegClass::none));
    return single(evaluate(bodies->getElement(0), {}, inner));
  }

  const Record *defAt(const DagInit *dag, unsigned position, llvm::StringRef className) const {
    if (!rule_.problem.empty())
      return nullptr;
    const auto *def = dyn_cast<llvm::DefInit>(dag->getArg(position));
    if (def && def->getDef()->isSubClassOf(className))
      return def->getDef();
    reject("operand " + llvm::Twine(position + 1) + " of " + dag->getOperator()->getAsString() +
           " must be a " + className);
    return nullptr;
  }

  std::optional<Term> evaluatePseudo(llvm::StringRef name, const DagInit *dag, const Place &place) {
    const RegisterModel &registers = target_.registers;
    const Place open = place.expecting(RegClass::none);
    const auto part = [&](unsigned position) {
      const Record *def = defAt(dag, position, "SubRegIndex");
      return def ? registers.subRegIndex(def) : SubRegIndex::none;
    };
    const auto expected = [&] {
      if (place.expected == RegClass::none)
        reject("cannot infer the type of " + name + "; write it, as in (i64 ...)");
      return place.expected;
    };

    if (name == "COPY") {
      expectOperands(dag, 1);
      return out_.copy(operand(dag, 0, open), expected());
    }
    if (name == "COPY_TO_REGCLASS") {
      expectOperands(dag, 2);
      const Record *to = defAt(dag, 1, "RegisterClass");
      return to ? out_.copy(operand(dag, 0, open), registers.regClass(to)) : Term();
    }
    if (name == "EXTRACT_SUBREG") {
      expectOperands(dag, 2);
      return out_.extractSubRegister(operand(dag, 0, open), part(1));
    }
    if (name == "INSERT_SUBREG" || name == "SUBREG_TO_REG") {
      expectOperands(dag, 3);
      const Term base = operand(dag, 0, place.expecting(expected()));
      return out_.insertSubRegister(base, operand(dag, 1, open), part(2), expected());
    }
    if (name == "REG_SEQUENCE") {
      expectOperands(dag, std::max(dag->getNumArgs() | 1, 3U));
      const Record *to = defAt(dag, 0, "RegisterClass");
      std::vector<std::pair<Term, SubRegIndex>> parts;
      for (unsigned i = 1; i < dag->getNumArgs(); i += 2)
        parts.emplace_back(operand(dag, i, open), part(i + 1));
      return rule_.problem.empty() ? out_.join(registers.regClass(to), parts) : Term();
    }
    if (name == "IMPLICIT_DEF") {
      expectOperands(dag, 0);
      return out_.undefined(expected());
    }
    return std::nullopt;
  }

  bool usesProduction(const Init *init, llvm::StringRef name, const Place &place) const {
    if (const auto *dag = dyn_cast<DagInit>(init))
      return llvm::any_of(llvm::seq(dag->getNumArgs()), [&](unsigned i) {
        return usesProduction(dag->getArg(i), dag->getArgNameStr(i), place);
      });
    const auto found = matched_.find(place.scope + name.str());
    return found != matched_.end() && found->second.name->production;
  }

  Term evaluateInstruction(const Instruction &instruction, const DagInit *dag, const Place &place) {
    // Productions go last, so that the flags they set reach the instruction.
    std::vector<Terms> operands(dag->getNumArgs());
    for (const bool produced : {false, true}) {
      for (unsigned i = 0; i < dag->getNumArgs(); ++i) {
        if (usesProduction(dag->getArg(i), dag->getArgNameStr(i), place) != produced)
          continue;
        const std::size_t position = instruction.numDefs + i;
        const RegClass wanted = position < instruction.operands.size()
                                    ? instruction.operands[position].regClass
                                    : RegClass::none;
        operands[i] = evaluate(dag->getArg(i), dag->getArgNameStr(i), place.expecting(wanted));
      }
    }
    Terms inputs;
    for (const Terms &terms : operands)
      llvm::append_range(inputs, terms);
    return out_.emit(instruction, withDefaults(instruction, std::move(inputs), place));
  }

  /// If inputs are missing, each `OperandWithDefaultOps` is filled in, bar those at the end for
  /// which there are inputs left.
  Terms withDefaults(const Instruction &instruction, Terms inputs, const Place &place) {
    if (instruction.numDefs + inputs.size() >= instruction.operands.size())
      return inputs;
    const auto missing =
        llvm::drop_begin(instruction.operands, instruction.numDefs + inputs.size());
    if (target_.machine->getValueAsBit("OmitsZeroOperands") &&
        llvm::none_of(missing, std::mem_fn(&InstructionOperand::isRegister))) {
      inputs.resize(instruction.operands.size() - instruction.numDefs,
                    {.kind = Term::Kind::number});
      return inputs;
    }
    const std::vector<const Record *> kinds = inputKinds(instruction.record);
    const auto hasDefault = [](const Record *kind) {
      return kind->isSubClassOf("OperandWithDefaultOps");
    };
    std::size_t position = 0;
    for (const auto [i, kind] : llvm::enumerate(kinds)) {
      const bool isGiven =
          position < inputs.size() && llvm::all_of(llvm::drop_begin(kinds, i), hasDefault);
      if (hasDefault(kind) && !isGiven && position <= inputs.size()) {
        const DagInit *defaults = kind->getValueAsDag("DefaultOps");
        for (unsigned part = 0; part < defaults->getNumArgs(); ++part)
          inputs.insert(inputs.begin() + static_cast<std::ptrdiff_t>(position + part),
                        operand(defaults, part, place.expecting(RegClass::none)));
      }
      const bool hasParts = kind->isSubClassOf("Operand");
      position += std::max(1U, hasParts ? kind->getValueAsDag("MIOperandInfo")->getNumArgs() : 0);
    }
    return inputs;
  }

  const Rule &rule_;
  const Description &target_;
  Sequence out_;
  std::map<std::string, Match> matched_;
  /// Parts of the result that have a name, and are emitted once however often it is used.
  std::map<std::string, Term> computed_;
  unsigned fragments_ = 0;
};

} // namespace

Plan planResult(const Rule &rule, const Description &target) { return Planner(rule, target).run(); }

} // namespace tessel::gen
