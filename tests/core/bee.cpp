#include "bee.hpp"

#include <cstring>

namespace tessel::bee {
namespace {

constexpr std::uint16_t stackAtEntry = 0xf000;
constexpr std::uint16_t resultArea = 0xff00;
constexpr unsigned maxBlocksRun = 100'000;
constexpr std::array argumentRegisters{reg::R0, reg::R1, reg::R2};
constexpr unsigned resultRegisters = 2;

constexpr unsigned wordCount(unsigned bits) { return (bits + 15) / 16; }

struct Target : Description {
  /// Takes `bswap`, and leaves `abs` to the core.
  static Value custom(Builder &b, Op op, Type type, std::span<const Value> operands) {
    return op == Op::bswap ? b.node(op::swap_bytes, type, {}, operands) : Value{};
  }
};

TargetTables tablesFor(const Options &options) {
  TargetTables tables = Description::tables;
  tables.booleans = options.booleans;
  tables.isBigEndian = options.isBigEndian;
  return tables;
}

/// Cheaper than REQUIRE, which would count every instruction as an assertion.
void expect(bool holds, const char *problem) {
  if (!holds)
    FAIL(std::string(problem));
}

bool holds(Cond cond, std::uint16_t a, std::uint16_t b) {
  switch (cond) {
  case Cond::eq: return a == b;
  case Cond::ne: return a != b;
  case Cond::ult: return a < b;
  case Cond::ule: return a <= b;
  case Cond::ugt: return a > b;
  case Cond::uge: return a >= b;
  default: break;
  }
  expect(isSigned(cond), "not a condition on integers");
  return holds(toUnsigned(cond), a ^ 0x8000, b ^ 0x8000);
}

} // namespace

Machine::Machine(const Options &options)
    : tables_(tablesFor(options)), legality_(tables_, {options.features, options.optimizes}),
      builder_(hooksOf<Target>()) {
  const auto bulk = [&](std::span<const Wide> in) {
    std::memmove(&memory[in[0]], &memory[in[1]], in[2]);
    return in[0];
  };
  routines["memcpy"] = routines["memmove"] = {16, {16, 16, 16}, bulk};
  routines["memset"] = {16, {16, 16, 16}, [&](std::span<const Wide> in) {
                          std::fill_n(&memory[in[0]], std::size_t(in[2]), in[1]);
                          return in[0];
                        }};
}

std::optional<std::string> Machine::tryCompile(const Signature &signature, const Body &body) {
  builder_.begin(legality_);
  builder_.enter(builder_.addBlock());
  std::vector<Value> arguments(signature.parameters.size());
  builder_.receiveArguments(signature, arguments);
  const Value result = body(builder_, arguments);
  if (graph().nodes[idAt<NodeId>(graph().nodes.size() - 1)].op != Op::tailCall)
    builder_.ret(result);
  builder_.finish();
  if (builder_.refusal())
    return builder_.refusal();
  if (const auto node = selector_.run(graph(), legality_))
    return "no rule matches " + std::string(tables_.name(graph()[*node].op));
  return std::nullopt;
}

void Machine::compile(Type result, const std::vector<Type> &types, const Body &body) {
  std::vector<Parameter> parameters;
  for (const Type type : types)
    parameters.push_back({type});
  if (const auto problem = tryCompile({.result = {result}, .parameters = parameters}, body))
    FAIL(*problem);
}

unsigned Machine::count(Opcode opcode) const {
  return std::ranges::count(selector_.code().instructions, opcode, &Instruction::opcode);
}

Wide Machine::sample(unsigned bits) {
  const Wide any = Wide{random()} << 64 | random();
  const Wide power = Wide{1} << random() % bits;
  const Wide top = Wide{1} << (bits - 1);
  const std::array<Wide, 12> choices{any, any,   any,       any & (power - 1), 0,      1,
                                     top, power, power - 1, ~Wide{0},          -power, top - 1};
  return truncated(choices[random() % choices.size()], bits);
}

std::vector<Machine::Word> Machine::wordsOf(Bits bits) {
  const Wide value = bits.value | (Wide{random()} << (bits.width - 1) << 1);
  std::vector<Word> words;
  for (unsigned i = 0; i < wordCount(bits.width); ++i)
    words.insert(tables_.isBigEndian ? words.begin() : words.end(), value >> 16 * i);
  return words;
}

Wide Machine::fromWords(unsigned width, const std::function<Word(unsigned)> &word) const {
  Wide value = 0;
  for (unsigned i = 0, count = wordCount(width); i < count; ++i)
    value = value << 16 | word(tables_.isBigEndian ? i : count - 1 - i);
  return width == 0 ? 0 : truncated(value, width);
}

Machine::Word Machine::getArgument(unsigned position) {
  if (position < argumentRegisters.size())
    return read(Operand::of(physical(argumentRegisters[position])));
  const unsigned offset = 2 * (position - argumentRegisters.size());
  expect(offset < argumentBytes_, "the call left no room for an argument");
  return loadWord(*slot(physical(reg::SP)) + offset);
}

void Machine::setArgument(unsigned position, Word value) {
  if (position < argumentRegisters.size())
    slot(physical(argumentRegisters[position])) = value;
  else
    storeWord(stackAtEntry + 2 * (position - argumentRegisters.size()), value);
}

Wide Machine::run(unsigned resultWidth, const std::vector<Bits> &arguments) {
  physical_.clear();
  called.clear();
  const bool isIndirect = wordCount(resultWidth) > resultRegisters;
  unsigned position = 0;
  if (isIndirect)
    setArgument(position++, resultArea);
  for (const Bits &argument : arguments)
    for (const Word word : wordsOf(argument))
      setArgument(position++, word);
  execute();
  if (!isIndirect)
    return fromWords(resultWidth, [&](unsigned i) { return getArgument(i); });

  Wide result = 0;
  for (unsigned i = 0, count = (resultWidth + 7) / 8; i < count; ++i)
    result = result << 8 | memory[resultArea + (tables_.isBigEndian ? i : count - 1 - i)];
  return truncated(result, resultWidth);
}

void Machine::callRoutine(const std::string &name) {
  called.push_back(name);
  if (!routines.contains(name))
    FAIL("no routine is called ", name);
  const Routine &routine = routines.at(name);
  const bool isIndirect = wordCount(routine.resultWidth) > resultRegisters;
  const Word resultAddress = isIndirect ? getArgument(0) : 0;
  unsigned position = isIndirect ? 1 : 0;
  std::vector<Wide> arguments;
  for (const unsigned width : routine.widths) {
    arguments.push_back(fromWords(width, [&](unsigned i) { return getArgument(position + i); }));
    position += wordCount(width);
  }
  const Wide result = truncated(routine.compute(arguments), routine.resultWidth);
  std::erase_if(physical_, [](const auto &entry) { return entry.first != physical(reg::SP); });
  position = 0;
  for (const Word word : wordsOf({routine.resultWidth, result})) {
    if (isIndirect)
      storeWord(resultAddress + 2 * position++, word);
    else
      setArgument(position++, word);
  }
}

std::optional<Machine::Word> &Machine::slot(Register reg) {
  return isVirtual(reg) ? virtual_[virtualIndex(reg)] : physical_[reg];
}

Machine::Word Machine::read(const Operand &operand) {
  switch (operand.kind) {
  case Operand::Kind::immediate: return operand.value;
  case Operand::Kind::frameObject: return frameObjects_[operand.id];
  case Operand::Kind::reg:
    expect(slot(operand.reg()).has_value(), "a register is read before it is written");
    return *slot(operand.reg());
  default: return operand.id;
  }
}

void Machine::checkAlignment(Word address) const {
  expect(address % 2 == 0 || legality_.holds(tables_.unalignedAccess), "a misaligned access");
}

Machine::Word Machine::loadWord(Word address) {
  checkAlignment(address);
  return std::rotl<Word>(memory[address] | memory[address + 1] << 8, tables_.isBigEndian ? 8 : 0);
}

void Machine::storeWord(Word address, Word value) {
  checkAlignment(address);
  value = std::rotl(value, tables_.isBigEndian ? 8 : 0);
  memory[address] = value;
  memory[address + 1] = value >> 8;
}

void Machine::execute() {
  const Code &code = selector_.code();
  virtual_.assign(code.registerClasses.size(), std::nullopt);
  frameObjects_.clear();
  Word top = stackAtEntry;
  for (const FrameObject &object : graph().frameObjects) {
    const bool isArgument = object.kind == FrameObject::Kind::incomingArgument;
    top = isArgument ? top : (top - object.size) & -object.alignment;
    frameObjects_.push_back(isArgument ? stackAtEntry + object.offset : top);
  }
  slot(physical(reg::SP)) = top & -tables_.stackAlignment;

  BlockId block = graph().layout[0];
  for (unsigned visits = 0; visits < maxBlocksRun; ++visits) {
    std::optional<BlockId> next;
    for (const Instruction &instruction : code.instructionsOf(block))
      if ((next = step(instruction)))
        break;
    if (next == BlockId::none)
      return;
    if (!next) {
      const BlockId *following = std::ranges::find(graph().layout, block) + 1;
      expect(following != graph().layout.end(), "the code runs off its end");
      next = *following;
    }
    takePhis(block, *next);
    block = *next;
  }
  FAIL("the function does not return");
}

void Machine::takePhis(BlockId from, BlockId to) {
  const auto isThisEdge = [&](const Edge &edge) { return edge.from == from && edge.to == to; };
  expect(std::ranges::count_if(graph().edges, isThisEdge) == 1, "a jump needs exactly one edge");
  std::vector<std::pair<Register, Word>> writes;
  for (const Instruction &instruction : selector_.code().instructionsOf(to)) {
    if (instruction.opcode != inst::PHI)
      break;
    const auto operands = selector_.code().operandsOf(instruction);
    const std::size_t before = writes.size();
    for (std::size_t i = 1; i < operands.size(); i += 2)
      if (operands[i + 1].id == index(from))
        writes.emplace_back(operands[0].reg(), read(operands[i]));
    expect(writes.size() == before + 1, "a phi needs exactly one input for each edge");
  }
  for (const auto &[reg, value] : writes)
    slot(reg) = value;
}

Machine::Word Machine::compute(Opcode opcode, Word a, Word b) {
  switch (opcode) {
  case inst::COPY:
  case inst::LI:
  case inst::LONGLI: return a;
  case inst::ADD:
  case inst::ADDI: return a + b;
  case inst::SUB: return a - b;
  case inst::AND: return a & b;
  case inst::ANDNI: return a & ~b;
  case inst::OR: return a | b;
  case inst::XOR: return a ^ b;
  case inst::SHL: return b < 16 ? a << b : random();
  case inst::SRL: return b < 16 ? a >> b : random();
  case inst::SRA: return b < 16 ? std::int16_t(a) >> b : random();
  case inst::ROL: return std::rotl(a, b);
  case inst::SWAB: return std::rotl(a, 8);
  case inst::LD: return loadWord(a + b);
  case inst::LDB: return memory[Word(a + b)];
  default: expect(opcode == inst::IMPLICIT_DEF, "an unknown instruction"); return random();
  }
}

std::optional<BlockId> Machine::step(const Instruction &instruction) {
  const auto operands = selector_.code().operandsOf(instruction);
  const auto in = [&](unsigned i) -> Word { return i < operands.size() ? read(operands[i]) : 0; };
  const auto symbol = [&]() -> const Symbol & { return graph().symbols[idAt<SymbolId>(in(0))]; };
  // Every instruction overwrites the flags.
  const auto flags = std::exchange(flags_, std::nullopt);
  const auto passes = [&](Word code) {
    expect(flags.has_value(), "the flags are stale");
    return holds(idAt<Cond>(code), flags->first, flags->second);
  };
  const Word truth = tables_.booleans == Booleans::zeroOrAllOnes ? 0xffff : 1;
  const Word noise = tables_.booleans == Booleans::lowBitOnly ? 0xfffe : 0;
  Word &stack = *slot(physical(reg::SP));

  switch (instruction.opcode) {
  case inst::PHI: break;
  case inst::ST: storeWord(in(1) + in(2), in(0)); break;
  case inst::STB: memory[Word(in(1) + in(2))] = in(0); break;
  case inst::ADDM: slot(operands[0].reg()) = in(1) + loadWord(in(2) + in(3)); break;
  case inst::CMP: flags_ = {in(0), in(1)}; break;
  case inst::TEST:
    expect(in(0) == 0 || in(0) == truth || noise != 0, "not a boolean");
    flags_ = {in(0) & 1, 0};
    break;
  case inst::SET: slot(operands[0].reg()) = (passes(in(1)) ? truth : 0) | (random() & noise); break;
  case inst::BCC: return passes(in(0)) ? std::optional(idAt<BlockId>(in(1))) : std::nullopt;
  case inst::JMP: return idAt<BlockId>(in(0));
  case inst::JTAB:
    expect(in(1) < symbol().extent, "a jump leaves its table");
    return graph().tableBlocks[symbol().first + in(1)];
  case inst::ARGUMENTS: stack -= argumentBytes_ = in(0); break;
  case inst::RESULTS: stack += std::exchange(argumentBytes_, 0); break;
  case inst::CALL:
  case inst::CALLR: callRoutine(graph().names[symbol().first]); break;
  case inst::TAIL:
    stack = stackAtEntry;
    argumentBytes_ = stackAtEntry;
    callRoutine(graph().names[symbol().first]);
    argumentBytes_ = 0;
    return BlockId::none;
  case inst::RET: return BlockId::none;
  default: slot(operands[0].reg()) = compute(instruction.opcode, in(1), in(2));
  }
  return std::nullopt;
}

} // namespace tessel::bee
