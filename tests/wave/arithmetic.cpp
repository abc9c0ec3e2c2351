// Turns the statements of the scalar and vector ALUs into steps.
#include "step.hpp"

#include <algorithm>

namespace tessel::wave {
namespace {

const Operation *findOperation(const std::string &name) {
  static const Operations table;
  return table.find(name);
}

void selectHalf(Operand &operand, bool isHigh, unsigned width = 16) {
  operand.offset = isHigh ? width : 0;
  operand.width = width;
}

/// Leaves the constant as the bits that the operation sees.
void encodeConstant(Source &source) {
  Operand &operand = source.operand;
  const bool isLiteral = operand.kind == Operand::Kind::integer && operand.text.contains("0x");
  if (operand.kind == Operand::Kind::real) {
    const bool isWord = source.type.bits < 32 && source.type.kind != Type::Kind::real;
    operand.integer = static_cast<i64>(encodeReal(operand.real, isWord ? 32 : source.type.bits));
    operand.kind = Operand::Kind::integer;
  } else if (isLiteral && source.type.isReal(64) && operand.integer >> 32 == 0) {
    operand.integer <<= 32;
  } else if (isLiteral && source.type.kind == Type::Kind::signed_) {
    operand.integer = static_cast<i32>(operand.integer);
  }
}

/// Matches the operands with the operation's signature, and supplies those that are implicit.
std::optional<Step> bind(const Operation *operation, const std::vector<Operand> &operands,
                         bool isVector) {
  if (!operation)
    return std::nullopt;
  Step step{.operation = operation, .flag = Operand::scalar(special::scc), .isVector = isVector};
  auto next = operands.begin();
  if (operation->result.kind != Type::Kind::none)
    step.result = *next++;
  if (operation->setsFlag && isVector)
    step.flag = *next++;
  for (const Type type : operation->sources) {
    Operand implicit = step.result;
    if (type.kind == Type::Kind::flag)
      implicit = isVector ? Operand::scalar(special::vcc, 2) : Operand::scalar(special::scc);
    step.sources.push_back({next == operands.end() ? implicit : *next++, type});
  }
  return next == operands.end() ? std::optional(step) : std::nullopt;
}

void applySelector(const std::optional<std::string> &selector, Operand &operand) {
  if (!selector || *selector == "DWORD")
    return;
  operand.width = selector->starts_with("BYTE") ? 8 : 16;
  operand.offset = operand.width * (selector->back() - '0');
}

void applySubDwords(Statement &statement, Step &step) {
  for (std::size_t at = 0; at < step.sources.size(); ++at)
    applySelector(statement.take("src" + std::to_string(at) + "_sel"), step.sources[at].operand);
  applySelector(statement.take("dst_sel"), step.result);
  if (const std::optional<std::string> unused = statement.take("dst_unused"))
    step.rest = *unused == "UNUSED_PAD"    ? Step::Rest::zeroed
                : *unused == "UNUSED_SEXT" ? Step::Rest::signExtended
                                           : Step::Rest::kept;
}

void applyHalves(Statement &statement, Step &step, const Processor &processor) {
  const std::string &name = statement.mnemonic;
  const bool isMixed = name.contains("_mix");
  const unsigned high = statement.takeBits("op_sel");
  const unsigned widened = isMixed ? statement.takeBits("op_sel_hi") : 0;
  for (std::size_t at = 0; at < step.sources.size(); ++at) {
    Source &source = step.sources[at];
    if ((widened >> at & 1) != 0)
      source.type = typeOf<f16>;
    if ((high >> at & 1) != 0 && source.type.bits <= 16)
      selectHalf(source.operand, true);
  }
  if (step.operation->result.bits != 16)
    return;
  const bool isHigh = step.result.offset != 0 || high >> step.sources.size() != 0;
  selectHalf(step.result, isHigh || name.contains("mixhi"));
  // GFX9 clears the other half, except in the encodings that it introduced.
  const bool isNew = step.sources.size() == 3 || name == "v_add_i16" || name == "v_sub_i16";
  if (processor.generation == 9 && (!isNew || name.contains("legacy")))
    step.rest = Step::Rest::zeroed;
}

class Translator {
public:
  explicit Translator(const Processor &processor) : processor_(processor) {}

  bool translate(Statement &statement) {
    std::string &name = statement.mnemonic;
    std::vector<Operand> &operands = statement.operands;
    replace(name, "_dual");
    replace(name, "_nc");
    if (replace(name, "_cmpx", "_cmp"))
      operands.insert(operands.begin(), Operand::scalar(special::exec, 2));
    if (replace(name, "_saveexec")) {
      const Operand exec = Operand::scalar(special::exec, operands[0].count);
      return add({"s_mov" + name.substr(name.rfind('_')), {operands[0], exec}}) &&
             add({name, {exec, operands[1], exec}});
    }
    if (replace(name, "v_swap", "v_mov"))
      return add({name, operands}) && add({name, {operands[1], operands[0]}});
    if (replace(name, "v_pk_", "v_"))
      return addPacked(statement);
    const unsigned indexed =
        (replace(name, "movrels", "mov") ? 1 : 0) | (replace(name, "movreld", "mov") ? 8 : 0);
    if (!addWithModifiers(statement))
      return false;
    steps.back().indexedOperands = indexed;
    return true;
  }

  std::vector<Step> steps;

private:
  bool add(Statement statement) { return addWithModifiers(statement); }

  static std::optional<Step> bindClamped(const Statement &statement, bool clamps) {
    const Operation *operation = findOperation(statement.mnemonic);
    const bool saturates = clamps && operation && operation->result.kind != Type::Kind::real;
    std::optional<Step> step =
        bind(saturates ? findOperation(statement.mnemonic + "_clamp") : operation,
             statement.operands, statement.mnemonic.starts_with('v'));
    if (step)
      step->clamps = clamps && !saturates;
    return step;
  }

  bool addWithModifiers(Statement &statement) {
    std::optional<Step> step = bindClamped(statement, statement.take("clamp").has_value());
    if (!step)
      return false;
    if (const i64 factor = statement.takeInteger("mul"))
      step->factor = static_cast<double>(factor);
    if (statement.take("div"))
      step->factor = 0.5;
    applyHalves(statement, *step, processor_);
    applySubDwords(statement, *step);
    std::ranges::for_each(step->sources, encodeConstant);
    steps.push_back(*step);
    return true;
  }

  bool addPacked(Statement &statement) {
    // The packed move takes the low half from its first source, and the high from its second.
    const bool isMove = statement.mnemonic == "v_mov_b32";
    const bool clamps = statement.take("clamp").has_value();
    for (const bool isHigh : {false, true}) {
      Statement half = statement;
      unsigned high = isHigh ? statement.takeBits("op_sel_hi", ~0U) : half.takeBits("op_sel");
      const unsigned negated = statement.takeBits(isHigh ? "neg_hi" : "neg_lo");
      if (isMove)
        half.operands.erase(half.operands.begin() + (isHigh ? 1 : 2));
      if (isMove && isHigh)
        high = half.takeBits("op_sel") >> 1;
      std::optional<Step> step = bindClamped(half, clamps);
      if (!step)
        return false;
      const unsigned width = step->operation->result.bits;
      selectHalf(step->result, isHigh, width);
      for (std::size_t at = 0; at < step->sources.size(); ++at) {
        selectHalf(step->sources[at].operand, (high >> at & 1) != 0, width);
        step->sources[at].operand.negates = (negated >> at & 1) != 0;
        encodeConstant(step->sources[at]);
      }
      steps.push_back(*step);
    }
    statement.take("op_sel");
    return true;
  }

  const Processor &processor_;
};

} // namespace

Action translateArithmetic(std::vector<Statement> &statements, const Processor &processor) {
  Translator translator(processor);
  for (Statement &statement : statements)
    if (!translator.translate(statement))
      return {};
  return [steps = std::move(translator.steps)](Wave &wave) { execute(steps, wave); };
}

} // namespace tessel::wave
