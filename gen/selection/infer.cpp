// Narrows each node's set of types until every constraint is met. Afterwards the root and each
// named value have one type. Other nodes may be left open, and then match at any type.
#include "constraints.hpp"

#include <functional>

namespace tessel::gen {
namespace {

using Relation = std::function<bool(Type, Type)>;

const TypeInfo &scalarOf(Type type) {
  const TypeInfo &info = simpleInfo(type);
  return info.kind == TypeKind::vector ? simpleInfo(info.element) : info;
}

/// What `constraint` asks of its two values. Nothing, for one that says nothing of node types.
Relation relationOf(const Record *constraint, const Description &target) {
  const auto is = [&](llvm::StringRef name) { return constraint->isSubClassOf(name); };
  const auto named = [&] { return target.findType(constraint->getValueAsDef("VT")); };
  if (is("SDTCisVT"))
    return [wanted = named()](Type a, Type) { return a == wanted; };
  if (is("SDTCisPtrTy"))
    return [wanted = target.pointers](Type a, Type) { return wanted[index(a)]; };
  if (is("SDTCisInt") || is("SDTCisFP"))
    return [kind = is("SDTCisFP") ? TypeKind::floating : TypeKind::integer](Type a, Type) {
      return scalarOf(a).kind == kind;
    };
  if (is("SDTCisVec"))
    return [](Type a, Type) { return simpleInfo(a).kind == TypeKind::vector; };
  if (is("SDTCVecEltisVT"))
    return [wanted = named()](Type a, Type) { return simpleInfo(a).element == wanted; };
  if (is("SDTCisSameAs"))
    return std::equal_to();
  if (is("SDTCisOpSmallerThanOp"))
    return [](Type a, Type b) { return scalarOf(a).bits < scalarOf(b).bits; };
  if (is("SDTCisEltOfVec"))
    return [](Type a, Type b) { return simpleInfo(b).element == a; };
  if (is("SDTCisSubVecOfVec"))
    return [](Type a, Type b) {
      return simpleInfo(a).element == simpleInfo(b).element &&
             simpleInfo(a).count < simpleInfo(b).count;
    };
  if (is("SDTCisSameNumEltsAs"))
    return [](Type a, Type b) { return simpleInfo(a).count == simpleInfo(b).count; };
  if (is("SDTCisSameSizeAs"))
    return [](Type a, Type b) { return simpleInfo(a).bits == simpleInfo(b).bits; };
  return {};
}

class Inference {
public:
  Inference(Rule &rule, const Description &target) : rule_(rule), target_(target) {}

  /// Says what is wrong, if the types clash.
  std::optional<std::string> run() {
    forEachNode<Pattern>(rule_.pattern, [&](Pattern &node, Path) { collect(node); });
    if (!settle())
      return clash_;
    if (rule_.isExisting)
      takeHints(rule_.result);
    if (!settle())
      return clash_;
    // Only a pattern that is still open takes a hint from the instruction at its root.
    if (rule_.pattern.types.count() > 1) {
      rule_.pattern.types &= resultTypes();
      if (rule_.pattern.types.none() || !settle())
        return "the pattern's type is not one that its result's instruction defines";
    }
    return std::nullopt;
  }

private:
  struct Link {
    Pattern *subject;
    Pattern *other;
    Relation holds;
    std::string source;
  };

  void collect(Pattern &node) {
    const std::string source = node.node ? "`" + node.node->getName().str() + "`" : "a constant";
    if (node.types.none())
      clash_ = "a value is given two different types";
    forEachConstraint(node, [&](const Record *constraint, Pattern &subject, Pattern &other) {
      // A pointer that keeps its pointee is an `Any`, which the pattern must say.
      if (constraint->isSubClassOf("SDTCisPtrTy") && subject.type() == internedType)
        return;
      // An operand that is no value, such as a block, may be written as a bare name.
      if (constraint->isSubClassOf("SDTCisVT") && subject.types == target_.legalTypes) {
        subject.types.set(index(Type::none));
        if (rule_.isExisting)
          subject.types |= target_.types({constraint->getValueAsDef("VT")});
      }
      if (Relation holds = relationOf(constraint, target_))
        links_.push_back({&subject, &other, std::move(holds), source});
    });
    if (rule_.isExisting && node.node && node.node->isSubClassOf("Intrinsic"))
      takeSignature(node);
    // An aggregate that is kept whole has one constant, zero, which a rule must ask for by type.
    if (node.op == Op::imm && node.type() != internedType)
      links_.push_back({&node, &node, [](Type a, Type) { return isSimpleInteger(a); }, source});
    const bool changesWidth =
        node.op > Op::load && node.op <= Op::truncstore && node.op != Op::store;
    if (node.memoryType != Type::none && changesWidth) {
      Pattern *value = node.op == Op::truncstore ? node.operands.data() : &node;
      // LLVM lets a pattern extend a type to itself, although no node does.
      const unsigned least = simpleInfo(node.memoryType).bits + (rule_.isExisting ? 0 : 1);
      const auto isWider = [least](Type a, Type) { return simpleInfo(a).bits >= least; };
      links_.push_back({value, value, isWider, source});
    }
    for (const Name &name : node.names)
      if (const auto [first, isNew] = named_.try_emplace(name.text, &node); !isNew)
        links_.push_back({first->second, &node, std::equal_to(), "`$" + name.text + "`"});
  }

  /// Keeps the types of each side that some type of the other agrees with.
  static bool narrow(const Link &link) {
    TypeSet subjects;
    TypeSet others;
    for (std::size_t a = 0; a < subjects.size(); ++a)
      for (std::size_t b = 0; link.subject->types[a] && b < others.size(); ++b)
        if (link.other->types[b] && (link.subject != link.other || a == b) &&
            link.holds(idAt<Type>(a), idAt<Type>(b))) {
          subjects.set(a);
          others.set(b);
        }
    const bool changed = subjects != link.subject->types || others != link.other->types;
    link.subject->types = subjects;
    link.other->types = others;
    return changed;
  }

  static std::string describe(const Pattern &node) {
    return node.types.count() == 1 ? nameOf(node.type()) : "any type that is left";
  }

  bool settle() {
    for (bool changed = true; changed && clash_.empty();) {
      changed = false;
      for (const Link &link : links_) {
        const Pattern before[]{{.types = link.subject->types}, {.types = link.other->types}};
        changed |= narrow(link);
        if (link.subject->types.any())
          continue;
        clash_ = link.source + " does not allow " + describe(before[0]) +
                 (link.subject == link.other ? " here" : " together with " + describe(before[1]));
        break;
      }
    }
    return clash_.empty();
  }

  TypeSet typesOf(const Record *kind) const {
    if (kind->isSubClassOf("RegisterClassLike") || kind->isSubClassOf("RegisterOperand"))
      return target_.types(target_.registers.valueTypes(target_.registers.regClass(kind)));
    return target_.types({kind->isSubClassOf("Operand") ? kind->getValueAsDef("Type") : kind});
  }

  void takeSignature(Pattern &call) const {
    const auto take = [&](Pattern &value, const Record *declared) {
      const TypeSet fixed = value.types & target_.types({declared->getValueAsDef("VT")});
      value.types = fixed.any() ? fixed : value.types;
    };
    for (const Record *result : call.node->getValueAsListOfDefs("RetTypes"))
      take(call, result);
    for (auto [operand, declared] :
         llvm::zip(call.operands, call.node->getValueAsListOfDefs("ParamTypes")))
      take(operand, declared);
  }

  /// As in LLVM, a name in the result takes a type from the operand that it is given to. If that
  /// operand is an immediate, the name is a constant.
  void takeHints(const llvm::DagInit *result) {
    const Record *head = result->getOperatorAsDef(rule_.record->getLoc());
    std::vector<const Record *> kinds;
    if (head->isSubClassOf("ValueType"))
      kinds.push_back(head);
    else if (head->isSubClassOf("Instruction"))
      for (const Record *kind : inputKinds(head))
        if (!kind->isSubClassOf("OperandWithDefaultOps"))
          kinds.push_back(kind);

    for (unsigned i = 0; i < result->getNumArgs(); ++i) {
      if (const auto *inner = llvm::dyn_cast<llvm::DagInit>(result->getArg(i)))
        takeHints(inner);
      const auto found = named_.find(result->getArgNameStr(i).str());
      if (found == named_.end() || kinds.size() != result->getNumArgs())
        continue;
      Pattern &node = *found->second;
      const TypeSet hinted = node.types & typesOf(kinds[i]);
      node.types = hinted.any() ? hinted : node.types;
      const bool isImmediate = kinds[i]->isSubClassOf("Operand") &&
                               !node.types[index(Type::none)] &&
                               kinds[i]->getValueAsDag("MIOperandInfo")->arg_empty();
      if (isImmediate && node.op == Op::opaque && !node.complex && !node.isInRegister)
        node.op = Op::imm;
    }
  }

  TypeSet resultTypes() const {
    const Record *head = rule_.result->getOperatorAsDef(rule_.record->getLoc());
    if (head->isSubClassOf("ValueType"))
      return target_.types({head});
    if (head->isSubClassOf("Instruction")) {
      const Instruction &root = target_.instructions.get(head);
      if (root.numDefs != 0 && root.operands[0].regClass != RegClass::none)
        return target_.types(target_.registers.valueTypes(root.operands[0].regClass));
    }
    return ~TypeSet();
  }

  Rule &rule_;
  const Description &target_;
  std::vector<Link> links_;
  std::map<std::string, Pattern *> named_;
  std::string clash_;
};

} // namespace

bool inferTypes(Rule &rule, const Description &target) {
  if (const auto clash = Inference(rule, target).run()) {
    if (rule.productions.empty())
      rule.reject("type error: " + *clash);
    return false;
  }
  forEachNode<Pattern>(rule.pattern, [&](Pattern &node, Path path) {
    if (rule.isExisting && hasOtherAmountType(node) && node.operands[1].op == Op::imm)
      node.operands[1].types = node.types;
    const bool needsRegister = node.op != Op::imm || path == Path::root;
    if (needsRegister && node.type() != Type::none && !target.legalTypes[index(node.type())])
      rule.reject("the pattern uses " + nameOf(node.type()) +
                  ", which no `RegisterType` makes legal");
    if (node.op == Op::imm && node.payload && isSimpleInteger(node.type()))
      node.payload = signExtend(*node.payload, simpleInfo(node.type()).bits);
    const bool isNamedValue = node.op == Op::opaque && !node.names.empty();
    const bool mayStayOpen = path != Path::root && !isNamedValue;
    if (node.types.count() == 1 || mayStayOpen)
      return;
    std::string what = node.names.empty() ? "the root" : "$" + node.names[0].text;
    what = node.node ? node.node->getName().str() : what;
    rule.reject("cannot infer the type of `" + what + "`; write it, as in (i32 ...)");
  });
  return rule.problem.empty();
}

} // namespace tessel::gen
