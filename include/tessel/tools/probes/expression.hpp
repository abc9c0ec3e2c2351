// Writes a probe's tree as LLVM IR. A guarded copy leaves by `%skip` wherever the operands would
// make the behaviour undefined, and points each address at the middle of `@memory`.
#pragma once

#include "tessel/tools/probes/tree.hpp"

namespace tessel::tools::probes {

/// A value in IR.
struct Text {
  std::string type;
  std::string name;

  std::string typed() const { return type + " " + name; }
};

/// `lane`, or a vector of it with as many lanes as `shape` has.
inline std::string shaped(Type shape, const std::string &lane) {
  const TypeInfo &info = simpleInfo(shape);
  return info.kind == TypeKind::vector ? "<" + std::to_string(info.count) + " x " + lane + ">"
                                       : lane;
}

inline std::string integers(Type shape, unsigned bits) {
  return shaped(shape, "i" + std::to_string(bits));
}

inline std::string irType(Type type) {
  constexpr std::array floats{"half", "bfloat", "float", "double", "x86_fp80", "fp128"};
  const Type lane = laneOf(type);
  return isFloat(lane) ? shaped(type, floats[index(lane) - index(Type::f16)])
                       : integers(type, laneBits(type));
}

/// In each lane.
inline Text constant(Type type, std::int64_t bits) {
  const std::string number = std::to_string(signExtend(bits, laneBits(type)));
  const Type lane = laneOf(type);
  const std::string one = isFloat(lane) ? "bitcast (" + integers(lane, laneBits(lane)) + " " +
                                              number + " to " + irType(lane) + ")"
                                        : number;
  return {irType(type), lane == type ? one : "splat (" + irType(lane) + " " + one + ")"};
}

class Expression {
public:
  Expression(Tree &root, const TargetTables &target, bool isGuarded)
      : root_(root), target_(target), isGuarded_(isGuarded) {}

  Text add(const std::string &type, const std::string &instruction) {
    Text made{type, "%v" + std::to_string(values_++)};
    body += "  " + made.name + " = " + instruction + "\n";
    return made;
  }

  Text binary(std::string_view name, const Text &left, const Text &right) {
    return add(left.type, std::string(name) + " " + left.typed() + ", " + right.name);
  }

  Text convert(std::string_view name, const Text &operand, const std::string &to) {
    return operand.type == to ? operand
                              : add(to, std::string(name) + " " + operand.typed() + " to " + to);
  }

  Text compare(Type type, std::string_view how, const Text &left, const Text &right) {
    const std::string kind = isFloat(laneOf(type)) ? "fcmp " : "icmp ";
    return add(integers(type, 1), kind + std::string(how) + " " + left.typed() + ", " + right.name);
  }

  Text choose(const Text &condition, const Text &ifTrue, const Text &ifFalse) {
    return add(ifTrue.type,
               "select " + condition.typed() + ", " + ifTrue.typed() + ", " + ifFalse.typed());
  }

  Text call(const std::string &type, std::string_view callee, const std::vector<Text> &operands) {
    std::string text = "call " + type + " @" + std::string(callee) + "(";
    for (const Text &operand : operands)
      text += (text.ends_with('(') ? "" : ", ") + operand.typed();
    return add(type, text + ")");
  }

  /// A store and a branch give an `i32`, so that every probe has a result.
  Text write(const Tree &node) {
    if (node.sameAs != Path::none)
      return write(root_.at(node.sameAs));
    if (node.op == Op::opaque)
      return arguments.at(&node);
    if (const auto done = written_.find(&node); done != written_.end())
      return done->second;
    const Text made = writeOperation(node);
    return written_[&node] = made;
  }

  std::string body;
  /// For each `Op::opaque` that repeats no other.
  std::map<const Tree *, Text> arguments;

private:
  void require(Type shape, Text condition) {
    if (laneOf(shape) != shape)
      condition = call("i1", "llvm.vector.reduce.and", {condition});
    const std::string next = "ok" + std::to_string(values_++);
    body += "  br " + condition.typed() + ", label %" + next + ", label %skip\n" + next + ":\n";
  }

  void guardDivision(const Tree &node, const Text &dividend, const Text &divisor) {
    const Type type = node.type;
    require(type, compare(type, "ne", divisor, constant(type, 0)));
    if (node.op == Op::sdiv || node.op == Op::srem) {
      const Text least = constant(type, std::int64_t{1} << (laneBits(type) - 1));
      const Text isHarmless = compare(type, "ne", dividend, least);
      require(type, binary("or", isHarmless, compare(type, "ne", divisor, constant(type, -1))));
    }
  }

  /// Whether it is fused makes no difference to a product that is exact.
  void guardProduct(Type type, const Text &left, const Text &right) {
    constexpr int normal = 0x108;
    const Text product = binary("fmul", left, right);
    const Text negated = add(product.type, "fneg " + product.typed());
    const Text error = call(product.type, "llvm.fma", {left, right, negated});
    require(type, compare(type, "oeq", error, constant(type, 0)));
    require(type,
            call(integers(type, 1), "llvm.is.fpclass", {product, constant(Type::i32, normal)}));
  }

  void guard(const Tree &node, const std::vector<Text> &operands) {
    const Type type = node.operands[0].type;
    if (isShift(node.op))
      require(type, compare(type, "ult", operands[1], constant(type, laneBits(type))));
    if (isDivision(node.op))
      guardDivision(node, operands[0], operands[1]);
    if (node.op == Op::fmuladd || (node.op == Op::fmul && has(node.flags, NodeFlags::contract)))
      guardProduct(type, operands[0], operands[1]);
    if (node.op != Op::fpToSint && node.op != Op::fpToUint &&
        operationOf(node.op)->kind != Kind::rounding)
      return;
    // Where the limit has room to spare, saturating changes nothing.
    const std::string name = node.op == Op::fpToUint ? "llvm.fptoui.sat" : "llvm.fptosi.sat";
    const Text magnitude = call(irType(type), "llvm.fabs", {operands[0]});
    const Text whole = call(irType(node.type), name, {magnitude});
    require(type, compare(node.type, "ult", whole,
                          constant(node.type, lowBits(laneBits(node.type) - 1))));
    require(type,
            compare(type, "oeq", node.op == Op::fpToUint ? magnitude : operands[0], operands[0]));
  }

  Text writeOperation(const Tree &node) {
    const Operation *operation = operationOf(node.op);
    if (operation && operation->kind == Kind::special)
      return is(node.op, OpTraits::accesses) ? writeAccess(node) : writeSpecial(node);
    std::vector<Text> operands;
    for (const Tree &operand : node.operands)
      operands.push_back(write(operand));
    const std::string type = irType(node.type);
    if (!operation)
      return call(type, target_.name(node.op), operands);
    if (isGuarded_)
      guard(node, operands);

    const bool fuses = !isGuarded_ && has(node.flags, NodeFlags::contract);
    const std::string name = std::string(operation->name) + (fuses ? " contract" : "");
    if (operation->kind == Kind::conversion)
      return convert(name, operands[0], type);
    if (operation->kind == Kind::instruction)
      return operands.size() == 2 ? binary(name, operands[0], operands[1])
                                  : add(type, name + " " + operands[0].typed());
    if (node.op == Op::mulhs || node.op == Op::mulhu) {
      const unsigned bits = laneBits(node.type);
      const std::string wide = integers(node.type, 2 * bits);
      const Text left = convert(name, operands[0], wide);
      const Text product = binary("mul", left, convert(name, operands[1], wide));
      const Text amount = convert("zext", constant(node.type, bits), wide);
      return convert("trunc", binary("lshr", product, amount), type);
    }
    if (node.op == Op::rotl || node.op == Op::rotr)
      operands = {operands[0], operands[0], operands[1]};
    else if (operation->kind == Kind::derived)
      operands.push_back({"i1", "false"});
    return call(type, "llvm." + name, operands);
  }

  /// As one bit for each lane.
  Text writeCondition(const Tree &node) {
    if (node.op != Op::setcc)
      return convert("trunc", write(node), integers(node.type, 1));
    constexpr std::array names{"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                               "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true",
                               "",      "eq",  "sgt", "sge", "slt", "sle", "ne"};
    const Text left = write(node.operands[0]);
    return compare(node.operands[0].type, names[node.operands[2].payload], left,
                   write(node.operands[1]));
  }

  Text shuffle(const Tree &node, const Text &first, const std::string &second, unsigned from) {
    std::string mask;
    for (unsigned i = 0; i < simpleInfo(node.type).count; ++i)
      mask += (i == 0 ? "i32 " : ", i32 ") + std::to_string(from + i);
    return add(irType(node.type), "shufflevector " + first.typed() + ", " + first.type + " " +
                                      second + ", " + integers(node.type, 32) + " <" + mask + ">");
  }

  Text writeSpecial(const Tree &node) {
    const std::string type = node.type == Type::none ? "" : irType(node.type);
    const auto operand = [&](unsigned i) { return write(node.operands[i]); };
    const auto lane = [&](unsigned i) {
      return convert("trunc", operand(i), irType(laneOf(node.type)));
    };
    switch (node.op) {
    case Op::setcc: {
      const bool isMask =
          laneOf(node.type) != node.type || target_.booleans == Booleans::zeroOrAllOnes;
      return convert(isMask ? "sext" : "zext", writeCondition(node), type);
    }
    case Op::select:
    case Op::vselect: {
      const Text condition = writeCondition(node.operands[0]);
      const Text ifTrue = operand(1);
      return choose(condition, ifTrue, operand(2));
    }
    case Op::brcond: {
      // The builder inverts a branch whose true side comes next.
      const Text condition = writeCondition(node.operands[0]);
      if (!isGuarded_)
        body += "  br " + condition.typed() +
                ", label %taken, label %passed\npassed:\n  store volatile i8 1, ptr @memory\n"
                "  br label %taken\ntaken:\n";
      return {"i32", "0"};
    }
    case Op::sextInReg: {
      const std::string narrow =
          integers(node.type, laneBits(idAt<Type>(node.operands[1].payload)));
      return convert("sext", convert("trunc", operand(0), narrow), type);
    }
    case Op::extractElement: {
      const Text vector = operand(0);
      return convert("zext",
                     add(irType(laneOf(node.operands[0].type)),
                         "extractelement " + vector.typed() + ", " + operand(1).typed()),
                     type);
    }
    case Op::insertElement: {
      const Text vector = operand(0);
      const Text value = lane(1);
      return add(type, "insertelement " + vector.typed() + ", " + value.typed() + ", " +
                           operand(2).typed());
    }
    case Op::splatVector: {
      if (node.operands[0].op == Op::imm || node.operands[0].op == Op::fpimm)
        return constant(node.type, node.operands[0].payload);
      const Text one =
          add(type, "insertelement " + type + " poison, " + lane(0).typed() + ", i32 0");
      return add(type, "shufflevector " + one.typed() + ", " + type + " poison, " +
                           integers(node.type, 32) + " zeroinitializer");
    }
    case Op::concatVectors: {
      const Text first = operand(0);
      return shuffle(node, first, operand(1).name, 0);
    }
    case Op::globaladdr: return middleOfMemory(node.type);
    case Op::lowLanes: return shuffle(node, operand(0), "poison", 0);
    case Op::highLanes: return shuffle(node, operand(0), "poison", simpleInfo(node.type).count);
    default: return constant(node.type, node.payload);
    }
  }

  Text middleOfMemory(Type type) {
    return convert("ptrtoint", {"ptr", "getelementptr (i8, ptr @memory, i8 64)"}, irType(type));
  }

  /// Changes the first argument that the address adds, so that the sum is `wanted`.
  void aim(const Tree &address, const Text &wanted) {
    const Tree *base = &address;
    while (base->op == Op::add)
      base = &base->operands[base->operands[0].op == Op::opaque || base->operands[0].op == Op::add
                                 ? 0
                                 : 1];
    if (!arguments.contains(base))
      return;
    const auto before = written_;
    arguments[base] = constant(base->type, 0);
    const Text rest = write(address);
    arguments[base] = binary("sub", wanted, rest);
    written_ = before;
  }

  Text writeAccess(const Tree &node) {
    const Tree &address = node.operands.back();
    if (isGuarded_) {
      const Text middle = middleOfMemory(address.type);
      aim(address, middle);
      require(address.type, compare(address.type, "eq", write(address), middle));
    }
    const bool isStore = node.operands.size() == 2;
    const Text value = isStore ? write(node.operands[0]) : Text{irType(node.type)};
    const std::string inMemory =
        node.memoryType == Type::none ? value.type : irType(node.memoryType);
    const std::string place = convert("inttoptr", write(address), "ptr").typed() + ", align 64";
    if (!isStore)
      return convert(node.op == Op::sextload ? "sext" : "zext",
                     add(inMemory, "load " + inMemory + ", " + place), value.type);
    const Text stored = convert("trunc", value, inMemory);
    if (!isGuarded_)
      body += "  store " + stored.typed() + ", " + place + "\n";
    return {"i32", "0"};
  }

  Tree &root_;
  const TargetTables &target_;
  bool isGuarded_;
  unsigned values_ = 0;
  std::map<const Tree *, Text> written_;
};

} // namespace tessel::tools::probes
