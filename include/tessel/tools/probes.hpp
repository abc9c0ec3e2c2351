// Writes a program in LLVM IR with a function, a probe, for each rule that it can. The program
// runs each probe on edge and random values, and prints the rule's place and a hash of the results.
// Built by two compilers, it must print the same.
#pragma once

#include "tessel/tools/probes/expression.hpp"

#include <functional>
#include <set>

namespace tessel::tools {

namespace probes {

/// `@run` calls a probe's round 256 times. `@memory` is filled afresh before each probe, and what
/// a round leaves in it or in `@result` is hashed.
inline constexpr std::string_view driver = R"(
@memory = internal global [192 x i8] zeroinitializer, align 64
@result = internal global [128 x i8] zeroinitializer, align 128
@kept = internal global i64 0
@hash = internal global i32 0
@format = private constant [7 x i8] c"%s %x\0A\00"
declare i32 @printf(ptr, ...)

define internal void @absorb(ptr %bytes, i32 %count) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %place = getelementptr i8, ptr %bytes, i32 %i
  %byte = load i8, ptr %place
  %wide = zext i8 %byte to i32
  %old = load i32, ptr @hash
  %mixed = xor i32 %old, %wide
  %new = mul i32 %mixed, 16777619
  store i32 %new, ptr @hash
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}

define internal void @run(ptr %round, ptr %name, ptr %values) noinline {
entry:
  store i32 1, ptr @hash
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %start = and i32 %i, 7
  %from = getelementptr i64, ptr %values, i32 %start
  call void @llvm.memcpy(ptr @memory, ptr %from, i32 192, i1 false)
  call void %round(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 256
  br i1 %more, label %loop, label %done
done:
  %sum = load i32, ptr @hash
  call i32 (ptr, ...) @printf(ptr @format, ptr %name, i32 %sum)
  ret void
}
)";

class Program {
public:
  /// Whether a function is valid IR, and calls only intrinsics with no effect.
  using Vetting = std::function<bool(const std::string &)>;

  Program(const Rules &rules, const Legality &legality, Vetting isSafe)
      : rules_(rules), finder_(rules, legality), isSafe_(std::move(isSafe)) {}

  std::string text() && {
    for (const Op op : rules_.ops())
      for (const RuleForm &form : rules_.formsOf(op))
        if (!std::ranges::all_of(form.rules, [&](RuleId rule) { return probed_.contains(rule); }))
          addForm(op, form);

    std::string out = "; Probes for " + std::to_string(probed_.size()) + " of " +
                      std::to_string(rules_.ruleCount()) + " rules.\n";
    for (const auto &[rule, problem] : problems_)
      if (!probed_.contains(rule))
        out += "; no probe: " + escaped(rules_.place(rule)) + ": " +
               escaped(rules_.spelling(rule)) + ": " + escaped(problem) + "\n";
    for (const Type lane : lanes_)
      out += tableOf(lane);
    return out + std::string(driver) + functions_ + "\ndefine i32 @main() {\n" + calls_ +
           "  ret i32 0\n}\n";
  }

private:
  /// How many values a table has, and how many of them a vector can start at.
  static constexpr unsigned tableLength = 256;
  static constexpr unsigned starts = 64;

  static std::string escaped(std::string_view text) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string out;
    for (const unsigned char letter : text) {
      if (letter < ' ' || letter == '"' || letter == '\\')
        out += {'\\', digits[letter / 16], digits[letter % 16]};
      else
        out += static_cast<char>(letter);
    }
    return out;
  }

  static std::string tableOf(Type lane) {
    Random random(index(lane));
    const std::string type = integers(lane, laneBits(lane));
    std::string text = "@" + irType(lane) + " = private constant [" + std::to_string(tableLength) +
                       " x " + type + "] [";
    for (unsigned i = 0; i < tableLength; ++i)
      text += (i == 0 ? "" : ", ") + type + " " +
              std::to_string(signExtend(sample(lane, random), laneBits(lane)));
    return text + "], align 64\n";
  }

  /// What a table of such values is made of.
  static Type entryOf(Type type) {
    return laneOf(type) == Type::i1 ? Type::i8 : type == Type::f128 ? Type::i64 : laneOf(type);
  }

  std::string table(Type type) { return "@" + irType(*lanes_.insert(entryOf(type)).first); }

  /// Booleans take a byte each.
  static std::string typeInMemory(Type type) {
    return laneOf(type) == Type::i1 ? integers(type, 8) : irType(type);
  }

  struct Argument {
    const Tree *node;
    /// It is under a shift's amount or a lane's number, so it must be less than this.
    unsigned limit;
  };

  struct Contents {
    std::vector<Argument> arguments;
    Type inMemory = Type::i8;
    const Tree *kept = nullptr;
    bool hasLooseZero = false;
  };

  static void survey(const Tree &node, unsigned limit, Contents &found) {
    if (node.sameAs != Path::none)
      return;
    if (node.op == Op::opaque)
      found.arguments.push_back({&node, isFloat(laneOf(node.type)) ? 0 : limit});
    if (node.op == Op::load)
      found.inMemory = node.type;
    if (node.isKept)
      found.kept = &node;
    found.hasLooseZero |= node.op == Op::fminnum || node.op == Op::fmaxnum;
    for (const Tree &operand : node.operands) {
      const bool isLast = &operand == &node.operands.back();
      const bool isLane = node.op == Op::extractElement || node.op == Op::insertElement;
      const unsigned own = isShift(node.op) ? laneBits(node.type)
                           : isLane         ? simpleInfo(node.operands[0].type).count
                                            : 0;
      survey(operand, isLast && own != 0 ? own : limit, found);
    }
  }

  void addForm(Op op, const RuleForm &form) {
    Tree tree;
    std::optional<std::string> problem = finder_.find(op, form, tree);
    if (!problem)
      problem = addProbe(tree, form);
    for (const RuleId rule : form.rules) {
      if (problem)
        problems_.try_emplace(rule, *problem);
      else
        probed_.insert(rule);
    }
  }

  std::optional<std::string> addProbe(Tree &tree, const RuleForm &form) {
    Contents contents;
    survey(tree, 0, contents);
    const std::string number = std::to_string(count_);
    Expression probe(tree, rules_.tables(), false);
    std::string parameters;
    for (const auto [node, limit] : contents.arguments) {
      const Text &argument = probe.arguments[node] = {
          irType(node->type), "%a" + std::to_string(probe.arguments.size())};
      parameters += (parameters.empty() ? "" : ", ") + argument.typed();
    }
    const Text result = probe.write(tree);
    if (contents.kept)
      probe.body += "  store " + probe.write(*contents.kept).typed() + ", ptr @kept\n";
    const std::string function = "define " + result.type + " @probe" + number + "(" + parameters +
                                 ") noinline {\n" + probe.body + "  ret " + result.typed() +
                                 "\n}\n";
    if (!isSafe_("@memory = external global i8\n@kept = external global i8\n" + function))
      return "its intrinsic has an effect, has other types in IR, or is excluded";

    std::string name = "probe" + number;
    for (const RuleId rule : form.rules)
      name += ", " + std::string(rules_.place(rule));
    functions_ += "\n@name" + number + " = private constant [" + std::to_string(name.size() + 1) +
                  " x i8] c\"" + escaped(name) + "\\00\"\n" + function +
                  "define internal void @round" + number + "(i32 %round) {\n" +
                  roundOf(tree, contents, result.type) + "  br label %skip\nskip:\n  ret void\n}\n";
    calls_ += "  call void @run(ptr @round" + number + ", ptr @name" + number + ", ptr " +
              table(contents.inMemory) + ")\n";
    ++count_;
    return std::nullopt;
  }

  /// In the first rounds all arguments are equal. Then each moves on through the table by its own
  /// step.
  std::string roundOf(Tree &tree, const Contents &contents, const std::string &resultType) {
    Expression out(tree, rules_.tables(), true);
    const Text round{"i32", "%round"};
    const Text step = out.binary("lshr", round, constant(Type::i32, 5));
    Text position = round;
    for (const auto [node, limit] : contents.arguments) {
      const Text start = out.binary("and", position, constant(Type::i32, starts - 1));
      const Type entry = entryOf(node->type);
      const Text place = out.add("ptr", "getelementptr " + irType(entry) + ", ptr " + table(entry) +
                                            ", " + start.typed());
      const std::string type = typeInMemory(node->type);
      const Text loaded = out.add(type, "load " + type + ", " + place.typed() + ", align " +
                                            std::to_string(laneBits(entry) / 8));
      const Text value = out.convert("trunc", loaded, irType(node->type));
      out.arguments[node] =
          limit == 0 ? value : out.binary("and", value, constant(node->type, limit - 1));
      position = out.binary("add", position, step);
    }
    out.write(tree);

    std::vector<Text> arguments;
    for (const Argument &argument : contents.arguments)
      arguments.push_back(out.arguments[argument.node]);
    Text result = out.call(resultType, "probe" + std::to_string(count_), arguments);
    // It may be an address, so what counts is how far it is from the right value.
    if (contents.kept) {
      const Text right = out.write(*contents.kept);
      const Text kept = out.add(right.type, "load " + right.type + ", ptr @kept");
      absorb(out, out.binary("xor", kept, right), contents.kept->type);
    }
    if (tree.type == Type::none)
      return out.body + "  call void @absorb(ptr @memory, i32 192)\n";

    // IR does not say which NaN an operation gives, nor which zero is the smaller.
    if (isFloat(laneOf(tree.type)) && laneOf(tree.type) != Type::bf16 && tree.type != Type::f128) {
      if (contents.hasLooseZero)
        result = out.binary("fadd", result, constant(tree.type, 0));
      result =
          out.choose(out.compare(tree.type, "uno", result, result), constant(tree.type, 1), result);
    }
    absorb(out, result, tree.type);
    return out.body;
  }

  static void absorb(Expression &out, const Text &value, Type type) {
    const unsigned bytes = simpleInfo(type).bits / (laneOf(type) == Type::i1 ? 1 : 8);
    const Text stored = out.convert("zext", value, typeInMemory(type));
    out.body += "  store " + stored.typed() +
                ", ptr @result\n  call void @absorb(ptr @result, i32 " + std::to_string(bytes) +
                ")\n";
  }

  const Rules &rules_;
  TreeFinder finder_;
  Vetting isSafe_;
  std::set<RuleId> probed_;
  std::map<RuleId, std::string> problems_;
  std::set<Type> lanes_;
  unsigned count_ = 0;
  std::string functions_;
  std::string calls_;
};

} // namespace probes

/// For the rules that `legality`'s subtarget has.
inline std::string writeProbes(const Rules &rules, const Legality &legality,
                               probes::Program::Vetting isSafe) {
  return probes::Program(rules, legality, std::move(isSafe)).text();
}

} // namespace tessel::tools
