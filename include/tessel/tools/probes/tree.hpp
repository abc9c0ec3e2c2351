// Works back from a rule's row to a tree that it matches, and that no better rule does. The row
// gives the operations and some of the types, and constants are found by trial.
#pragma once

#include "tessel/tools/probes/operations.hpp"
#include "tessel/tools/probes/values.hpp"
#include "tessel/tools/trace.hpp"

namespace tessel::tools::probes {

struct Tree {
  /// `Op::opaque` is an argument of the probe.
  Op op = Op::opaque;
  Type type = Type::none;
  Type memoryType = Type::none;
  std::int64_t payload = 0;
  bool isPayloadGiven = false;
  bool hasPredicate = false;
  /// It has a user after the root.
  bool isKept = false;
  NodeFlags flags{};
  /// The node that this one repeats.
  Path sameAs = Path::none;
  std::vector<Tree> operands;

  Tree &at(Path path) {
    if (path == Path::root)
      return *this;
    operands.resize(std::max<std::size_t>(operands.size(), firstStep(path) + 1));
    return operands[firstStep(path)].at(otherSteps(path));
  }
};

class TreeFinder {
public:
  TreeFinder(const Rules &rules, const Legality &legality) : rules_(rules) {
    state_.begin(graph_, legality);
  }

  /// Says why not, if there is no tree.
  std::optional<std::string> find(Op root, const RuleForm &form, Tree &tree) {
    tree = {root};
    problem_.reset();
    for (std::size_t i = 0; i < form.tests.size(); ++i)
      read(form.tests[i], form.testNames[i], tree);
    if (root == Op::globaladdr)
      problem_ = "an address differs from build to build";
    if (!problem_)
      addOperands(tree);
    for (unsigned round = 0; round <= maxPathLength && !problem_; ++round)
      spreadTypes(tree);
    if (!problem_)
      checkTypes(tree);
    if (problem_)
      return problem_;

    for (unsigned attempt = 0; attempt < maxAttempts; ++attempt) {
      graph_.clear();
      added_.clear();
      if (chosenFor(add(tree, nullptr, Path::root), root) == &form)
        return std::nullopt;
      if (!hasChoices_)
        break;
    }
    return "no operands were found that it takes and no better rule does";
  }

private:
  static constexpr unsigned maxAttempts = 2000;

  void read(const Test &test, std::string_view name, Tree &tree) {
    Tree &node = tree.at(test.path);
    switch (test.check) {
    case Check::op: node.op = idAt<Op>(test.value); break;
    case Check::type: node.type = idAt<Type>(test.value); break;
    case Check::memoryType: node.memoryType = idAt<Type>(test.value); break;
    case Check::sameAs: node.sameAs = idAt<Path>(test.value); break;
    case Check::predicate: node.hasPredicate = true; break;
    case Check::definable: node.isKept = true; break;
    case Check::divergent: node.flags = flagIf(test.value != 0, NodeFlags::divergent); break;
    case Check::payload:
      node.payload = test.value;
      node.isPayloadGiven = true;
      break;
    case Check::condition:
      if (!state_.legality->holds(idAt<Condition>(test.value)))
        problem_ = "it needs a subtarget where " + std::string(name);
      break;
    default: break;
    }
  }

  /// Rows do not test what an operation implies of its operands.
  void addOperands(Tree &node) {
    if (node.op == Op::opaque)
      return;
    const std::string name(rules_.tables().name(node.op));
    if (const Operation *operation = operationOf(node.op))
      node.operands.resize(operation->arity);
    else if (!name.starts_with("llvm.") || node.type == Type::none || node.type >= internedType)
      problem_ = "probes cannot make " + name;
    for (Tree &operand : node.operands)
      addOperands(operand);
    if (node.op == Op::setcc || node.op == Op::brcond || node.op == Op::sextInReg)
      node.operands.back().op = node.op == Op::setcc    ? Op::cond
                                : node.op == Op::brcond ? Op::bb
                                                        : Op::vt;
  }

  static void share(Tree &first, Tree &second) {
    first.type = second.type = std::max(first.type, second.type);
  }

  Type impliedType(const Tree &node) const {
    const TypeInfo &source = simpleInfo(node.operands.empty() ? Type::none : node.operands[0].type);
    if (node.op == Op::lowLanes || node.op == Op::highLanes)
      return simpleVector(source.element, source.count / 2);
    if (node.op != Op::setcc || source.kind == TypeKind::none)
      return Type::none;
    if (source.kind == TypeKind::vector) {
      const Type booleans = simpleVector(Type::i1, source.count);
      return booleans != Type::none && state_.legality->hasRegisters(booleans)
                 ? booleans
                 : simpleVector(simpleInteger(source.bits / source.count), source.count);
    }
    Type holder = Type::i1;
    while (holder < Type::i64 && !state_.legality->hasRegisters(holder))
      holder = idAt<Type>(index(holder) + 1);
    return holder;
  }

  void spreadTypes(Tree &node) const {
    const Operation *operation = operationOf(node.op);
    std::vector<Tree> &operands = node.operands;
    if (operation && operation->kind <= Kind::derived) {
      for (Tree &operand : operands)
        share(node, operand);
    } else if (node.op == Op::setcc || node.op == Op::concatVectors) {
      share(operands[0], operands[1]);
    } else if (node.op == Op::select || node.op == Op::vselect) {
      share(node, operands[1]);
      share(node, operands[2]);
    } else if (node.op == Op::sextInReg || node.op == Op::insertElement) {
      share(node, operands[0]);
    }
    if (node.type == Type::none)
      node.type = impliedType(node);
    if (node.op == Op::splatVector && operands[0].type == Type::none)
      operands[0].type = laneOf(node.type);
    const bool endsInPointer = is(node.op, OpTraits::accesses) || node.op == Op::extractElement ||
                               node.op == Op::insertElement;
    if (endsInPointer && operands.back().type == Type::none)
      operands.back().type = rules_.tables().pointer;
    for (Tree &operand : operands)
      spreadTypes(operand);
  }

  void checkTypes(const Tree &node) {
    const bool isValue = !(node.op >= Op::bb && node.op <= Op::vt) && node.op != Op::brcond &&
                         node.op != Op::store && node.op != Op::truncstore;
    if (isValue && node.type == Type::none)
      problem_ = "its row leaves a type open";
    else if (node.type >= internedType ||
             (laneBits(node.type) > 64 && (node.type != Type::f128 || node.op == Op::fpimm)))
      problem_ = "probes have no values of type " + TypeTable().name(node.type);
    for (const Tree &operand : node.operands)
      checkTypes(operand);
  }

  /// One that IR allows there, and that the builder does not fold away.
  std::int64_t choose(const Tree &node, const Tree *user) {
    hasChoices_ = true;
    if (node.op == Op::cond) {
      constexpr std::array onIntegers{Cond::eq, Cond::ne,  Cond::gt,  Cond::ge,  Cond::lt,
                                      Cond::le, Cond::ugt, Cond::uge, Cond::ult, Cond::ule};
      return isFloat(laneOf(user->operands[0].type)) ? 1 + random_() % index(Cond::une)
                                                     : index(onIntegers[random_() % 10]);
    }
    if (user && isShift(user->op) && &node == &user->operands[1])
      return laneBits(user->type) == 1 ? 0 : 1 + random_() % (laneBits(user->type) - 1);
    const bool isLane = user && (user->op == Op::extractElement || user->op == Op::insertElement);
    if (isLane && &node == &user->operands.back())
      return random_() % simpleInfo(user->operands[0].type).count;
    // The row does not say what range an intrinsic allows.
    if (user && user->op >= Op::firstTargetOp && !node.hasPredicate)
      return 1;
    std::int64_t value = sample(node.type, random_);
    while (node.op == Op::imm && node.type != Type::i1 && !node.hasPredicate && value >= -1 &&
           value <= 1)
      value = sample(node.type, random_);
    return value;
  }

  NodeId add(Tree &node, const Tree *user, Path path, unsigned depth = 0) {
    hasChoices_ = hasChoices_ && user;
    if (const auto same = added_.find(node.sameAs); same != added_.end())
      return same->second;
    std::vector<NodeId> operands;
    for (unsigned i = 0; i < node.operands.size(); ++i)
      operands.push_back(
          add(node.operands[i], &node, idAt<Path>(index(path) | (i + 1) << 4 * depth), depth + 1));
    if (!node.isPayloadGiven && (node.op == Op::imm || node.op == Op::fpimm || node.op == Op::cond))
      node.payload = choose(node, user);

    // What a predicate asks of such a node is leave to fuse it.
    if (node.hasPredicate && canFuse(node.op))
      node.flags |= NodeFlags::contract;
    const NodeId id = addNode(node, operands);
    if (node.isKept)
      kept_.push_back(id);
    if (is(node.op, OpTraits::accesses)) {
      const Type value = node.type == Type::none ? node.operands[0].type : node.type;
      const Access access{node.memoryType == Type::none ? value : node.memoryType, 6};
      graph_.nodes[id].payload = std::bit_cast<std::int64_t>(access);
    }
    if (!user)
      graph_.countUse(id);
    return added_[path] = id;
  }

  NodeId addNode(const Tree &node, std::span<const NodeId> operands) {
    const NodeFlags flags = node.flags | flagIf(isLeaf(node.op), NodeFlags::floating);
    if (node.op == Op::globaladdr)
      return graph_.addSymbol(graph_.symbols.push({.kind = node.op, .alignLog2 = 6}), node.type,
                              flags, 0);
    const NodeId id =
        graph_.add(node.op == Op::opaque ? Op::liveIn : node.op, node.type, flags, operands);
    if (isLeaf(node.op))
      graph_.nodes[id].payload = node.payload;
    return id;
  }

  const RuleForm *chosenFor(NodeId id, Op op) {
    state_.registers.assign(graph_.nodes.size(), Register::none);
    for (const NodeId kept : std::exchange(kept_, {})) {
      graph_.countUse(kept);
      state_.registers[kept] = Register::firstVirtual;
    }
    for (const RuleForm &form : rules_.formsOf(op))
      if (firstFailure(state_, id, form) == form.tests.size())
        return &form;
    return nullptr;
  }

  const Rules &rules_;
  Graph graph_;
  Emitter state_;
  Random random_; // NOLINT(cert-msc32-c,cert-msc51-cpp): the same rules give the same probes
  std::map<Path, NodeId> added_;
  std::vector<NodeId> kept_;
  bool hasChoices_ = false;
  std::optional<std::string> problem_;
};

} // namespace tessel::tools::probes
