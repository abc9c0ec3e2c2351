// Executes steps: reads sources through their modifiers, computes, follows poison, and writes.
#include "step.hpp"

#include <cmath>

namespace tessel::wave {
namespace {

using Inputs = std::array<Word, std::tuple_size_v<Sources>>;

struct Outcome {
  Word value;
  Word flag;
};

double decodeReal(u64 bits, unsigned size) {
  if (size == 16)
    return static_cast<double>(fromBits<f16>(bits));
  return size == 32 ? fromBits<float>(bits) : fromBits<double>(bits);
}

Word map(Word word, auto change) { return {change(word.bits), change(word.poison)}; }

/// The operand, or a copy in `moved` with M0 added.
const Operand &indexed(const Step &step, const Operand &operand, unsigned position, Wave &wave,
                       Operand &moved) {
  const bool followsMode = step.isVector && operand.kind == Operand::Kind::vector;
  if (((step.indexedOperands | (followsMode ? wave.indexedOperands : 0)) >> position & 1) == 0)
    return operand;
  moved = operand;
  moved.number += wave.defined(wave.read(Operand::scalar(special::m0)), "a register index") & 0xff;
  return moved;
}

Word readSource(const Step &step, const Operand &operand, Type type, unsigned lane, Wave &wave) {
  if (type.kind == Type::Kind::lane)
    return {lane};
  Word word = wave.read(operand, lane);
  if (type.kind == Type::Kind::flag)
    return map(word, [&](u64 mask) { return mask >> (step.isVector ? lane : 0) & 1; });
  word = map(word, [&](u64 bits) {
    if (operand.width != 0)
      bits = bits >> operand.offset & ones(operand.width);
    if (operand.width != 0 && operand.extendsSign)
      bits = signExtend(bits, operand.width);
    return bits & ones(type.bits);
  });
  const u64 sign = u64{1} << (type.bits - 1);
  if (operand.takesMagnitude)
    word = map(word, [&](u64 bits) { return bits & ~sign; });
  word.bits ^= operand.negates ? sign : 0;
  return word;
}

u64 flush(u64 bits, Type type) {
  return type.isReal(32) && (bits & 0x7f80'0000) == 0 ? bits & 0x8000'0000 : bits;
}

Flagged<u64> compute(const Step &step, Sources sources, bool modeFlushes) {
  const Operation &operation = *step.operation;
  const bool flushes = operation.quirk == Quirk::flushesDenormals ||
                       (modeFlushes && operation.quirk != Quirk::keepsDenormals);
  for (std::size_t at = 0; at < step.sources.size(); ++at) {
    if (step.sources[at].type.bits != operation.sources[at].bits)
      sources[at] = encodeReal(decodeReal(sources[at], 16), 32);
    if (flushes)
      sources[at] = flush(sources[at], operation.sources[at]);
  }
  Flagged<u64> result = operation.compute(sources);
  if (step.clamps || step.factor != 1) {
    const double value = decodeReal(result.value, operation.result.bits) * step.factor;
    result.value =
        encodeReal(step.clamps ? std::fmin(std::fmax(value, 0), 1) : value, operation.result.bits);
  }
  if (flushes)
    result.value = flush(result.value, operation.result);
  return result;
}

/// A bit of the result is poison if it changes when the poisoned bits of the sources do. Trials
/// find those bits, so that no operation needs a rule of its own.
Outcome computeWithPoison(const Step &step, const Inputs &inputs, bool modeFlushes) {
  constexpr unsigned trials = 12;
  Sources sources{};
  u64 poison = 0;
  for (std::size_t at = 0; at < inputs.size(); ++at) {
    sources[at] = inputs[at].bits;
    poison |= inputs[at].poison;
  }
  const Flagged<u64> result = compute(step, sources, modeFlushes);
  Outcome outcome{{result.value}, {result.flag}};
  if (poison == 0)
    return outcome;
  if (step.operation->quirk == Quirk::spreadsPoison)
    outcome.flag.poison = 1;

  u64 noise = 1;
  for (unsigned trial = 0; trial < trials; ++trial) {
    for (std::size_t at = 0; at < inputs.size(); ++at) {
      noise = noise * 6364136223846793005 + 1442695040888963407;
      const u64 filling = trial == 0 ? 0 : trial == 1 ? ~u64{0} : noise ^ noise >> 32;
      sources[at] = (inputs[at].bits & ~inputs[at].poison) | (filling & inputs[at].poison);
    }
    const Flagged<u64> other = compute(step, sources, modeFlushes);
    outcome.value.poison |= other.value ^ result.value;
    outcome.flag.poison |= other.flag != result.flag ? 1 : 0;
  }
  return outcome;
}

Outcome evaluate(const Step &step, unsigned lane, Wave &wave) {
  Inputs inputs;
  Operand moved;
  for (unsigned at = 0; at < step.sources.size(); ++at) {
    const Source &source = step.sources[at];
    const Operand &operand = indexed(step, source.operand, at, wave, moved);
    inputs[at] = readSource(step, operand, source.type, lane, wave);
  }
  const bool modeFlushes = (wave.mode >> 4 & 3) == 0;
  return computeWithPoison(step, inputs, modeFlushes);
}

void writeResult(const Step &step, Word word, unsigned lane, Wave &wave) {
  Operand moved;
  const Operand &result = indexed(step, step.result, 3, wave, moved);
  if (result.width != 0) {
    word = map(word, [&](u64 bits) {
      bits &= ones(result.width);
      return (step.rest == Step::Rest::signExtended ? signExtend(bits, result.width) : bits)
             << result.offset;
    });
    const u64 kept = step.rest == Step::Rest::kept ? ~(ones(result.width) << result.offset) : 0;
    const Word old = wave.read(result, lane);
    word = {word.bits | (old.bits & kept), word.poison | (old.poison & kept)};
  }
  wave.write(result, word, lane);
}

} // namespace

u64 encodeReal(double value, unsigned bits) {
  if (bits == 16)
    return toBits(static_cast<f16>(value));
  return bits == 32 ? toBits(static_cast<float>(value)) : toBits(value);
}

void execute(const std::vector<Step> &steps, Wave &wave) {
  std::array<Word, 2> flags;
  const auto executeLane = [&](unsigned lane) {
    std::array<Outcome, 2> outcomes;
    for (std::size_t at = 0; at < steps.size(); ++at)
      outcomes[at] = evaluate(steps[at], lane, wave);
    for (std::size_t at = 0; at < steps.size(); ++at) {
      if (steps[at].result.kind != Operand::Kind::off)
        writeResult(steps[at], outcomes[at].value, lane, wave);
      flags[at].bits |= outcomes[at].flag.bits << lane;
      flags[at].poison |= outcomes[at].flag.poison << lane;
    }
  };
  if (steps.front().isVector)
    wave.forActiveLanes(executeLane);
  else
    executeLane(0);
  for (std::size_t at = 0; at < steps.size(); ++at)
    if (steps[at].operation->setsFlag)
      wave.write(steps[at].flag, flags[at]);
}

} // namespace tessel::wave
