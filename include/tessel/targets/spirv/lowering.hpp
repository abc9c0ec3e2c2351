// What a front end calls, beside the builder, to make a graph for SPIR-V: the operations on
// pointers, and those for which SPIR-V has one instruction where a processor has none.
#pragma once

#include "spirv.selection.hpp"
#include "tessel/legalize/legalize.hpp"
#include "tessel/targets/spirv/registry.hpp"
#include "tessel/targets/spirv/rows.hpp"

namespace tessel::spirv {

class Lowering {
public:
  /// SPIR-V's own limit.
  static constexpr std::size_t maxCases = 16383;

  explicit Lowering(Environment environment) : registry(b.types, environment) {}

  Value known(ResultId id) { return b.leaf(op::known, registry.typeOf(id), index(id)); }
  /// The same, selected once and not at each use.
  Value parameter(ResultId id) {
    const Type type = registry.typeOf(id);
    return {b.graph.add(op::known, type, {}, index(id)), type};
  }
  /// A number that is written in place of an ID.
  Value literal(std::int64_t number) { return b.leaf(Op::imm, Type::none, number); }
  Value typeOperand(Type type) { return b.leaf(Op::vt, Type::none, index(type)); }

  /// An instruction that a table chose. It is kept even if nothing uses it.
  Value instruction(Opcode opcode, Type result, std::span<const Value> operands,
                    Type given = Type::none) {
    operands_.clear();
    operands_.push(typeOperand(given));
    operands_.push(literal(index(opcode)));
    std::ranges::copy(operands, operands_.extend(operands.size()));
    return b.node(op::tabled, result, NodeFlags::ordered, operands_);
  }

  void perform(Opcode opcode, std::span<const Value> operands) {
    instruction(opcode, registry.nothing, operands);
  }

  bool isLegal(Value value) { return b.form(value.type) == Form::legal; }

  // Pointers.

  Value toAddress(Value pointer) {
    return b.node(op::to_address, registry.environment.size, {}, pointer);
  }

  Value fromAddress(Value address, Type pointer) {
    address = b.resize(address, registry.environment.size, Extension::zero);
    return b.node(op::from_address, pointer, {}, address);
  }

  Value changeSpace(Value pointer, Type to) {
    const Space source = registry.spaceOf(pointer.type);
    const Space target = registry.spaceOf(to);
    if (source == target)
      return pointer;
    if (!canChangeSpace(source, target))
      return b.refuse(std::string(illegalSpaceChange), to);
    return b.node(target == Space::generic ? op::to_generic : op::from_generic, to, {}, pointer);
  }

  static constexpr std::string_view illegalSpaceChange =
      "SPIR-V casts only between the generic address space and the private, global or local one";
  static bool canChangeSpace(Space source, Space target) {
    return (source == Space::generic || target == Space::generic) && source != Space::constant &&
           target != Space::constant;
  }

  // Values.

  Value compare(Cond cond, Value left, Value right) {
    if (cond == Cond::never || cond == Cond::always)
      return b.constant(registry.shapedLike(left.type, Type::i1), cond == Cond::always);
    if (!registry.isPointer(left.type))
      return b.compare(cond, left, right);
    if (isEquality(cond) && registry.environment.isAtLeast14())
      return b.node(cond == Cond::eq ? op::same_address : op::other_address, Type::i1, {}, left,
                    right);
    left = toAddress(left);
    return b.compare(cond, left, toAddress(right));
  }

  /// Pointers may differ from `type` in their pointees.
  Value select(Type type, Value condition, Value ifTrue, Value ifFalse) {
    if (registry.isPointer(type))
      return b.node(Op::select, type, {}, condition, ifTrue, ifFalse);
    const TypeInfo info = b.types[type];
    const bool isAggregate = info.kind == TypeKind::structure || info.kind == TypeKind::array;
    if (info.kind != TypeKind::opaque && (!isAggregate || registry.environment.isAtLeast14()))
      return b.select(condition, ifTrue, ifFalse);

    // OpSelect cannot take these, but a phi can.
    const BlockId start = b.currentBlock();
    BlockId taken{};
    when(condition, [&] { taken = b.currentBlock(); });
    const Value chosen = b.phi(type);
    b.setIncoming(chosen, {{{ifTrue, taken}, {ifFalse, start}}});
    return chosen;
  }

  /// The builder would go through the stack for a vector that it holds in parts.
  Value bitcast(Value operand, Type to) {
    const auto isWhole = [&](Type type) {
      return b.form(type) == Form::legal && registry.laneOf(type) != Type::i1;
    };
    if (operand.type == to || (isWhole(operand.type) && isWhole(to)))
      return b.bitcast(operand, to);
    if (b.isVector(operand.type)) {
      const Value lanes = bitcastLanes(operand, vectors::asIntegers(b, operand.type));
      return bitcast(operations::packLanes(b, lanes), to);
    }
    const Value bits = b.bitcast(operand, b.types.integer(b.bits(to)));
    if (!b.isVector(to))
      return b.bitcast(bits, to);
    return bitcastLanes(operations::unpackLanes(b, bits, vectors::asIntegers(b, to)), to);
  }

  Value shuffle(Value first, Value second, std::span<const int> mask) {
    const Type type = vectors::withCount(b, first.type, mask.size());
    if (!isLegal(first) || b.form(type) != Form::legal)
      return vectors::shuffleByLanes(b, first, second, mask);
    operands_.clear();
    operands_.push(first);
    operands_.push(second);
    for (const int lane : mask)
      operands_.push(literal(lane));
    return b.node(op::shuffle_lanes, type, {}, operands_);
  }

  Value swapBytes(Value value) {
    const Type lane = registry.laneOf(value.type);
    const unsigned each = b.bits(lane) / 8;
    if (each == 2 && isLegal(value))
      return b.binary(Op::rotl, value, 8);
    std::vector<int> mask(b.bits(value.type) / 8);
    const Type bytes = b.types.vector(Type::i8, mask.size());
    if (b.isVector(value.type) && b.form(bytes) != Form::legal)
      return composites::generate(b, value.type,
                                  [&](unsigned i) { return swapBytes(b.extract(value, i)); });
    for (unsigned i = 0; i < mask.size(); ++i)
      mask[i] = i - i % each + each - 1 - i % each;
    const Value all = bitcast(value, bytes);
    return bitcast(shuffle(all, all, mask), value.type);
  }

  Value extractLane(Value vector, Value position) {
    const Type lane = registry.laneOf(vector.type);
    if (b.constantOf(position))
      return b.extractLane(vector, position);
    position = b.resize(position, Type::i32, Extension::zero);
    if (isLegal(vector))
      return b.node(op::extract_lane, lane, {}, vector, position);
    Value chosen = b.extract(vector, 0);
    for (unsigned i = 1; i < b.types[vector.type].count; ++i) {
      const Value candidate = b.extract(vector, i);
      chosen = b.select(b.compare(Cond::eq, position, i), candidate, chosen);
    }
    return chosen;
  }

  Value insertLane(Value vector, Value position, Value lane) {
    if (b.constantOf(position))
      return b.insertLane(vector, position, lane);
    position = b.resize(position, Type::i32, Extension::zero);
    if (isLegal(vector))
      return b.node(op::insert_lane, vector.type, {}, vector, lane, position);
    return composites::generate(b, vector.type, [&](unsigned i) {
      const Value old = b.extract(vector, i);
      return b.select(b.compare(Cond::eq, position, i), lane, old);
    });
  }

  // Control flow.

  void branch(Value condition, BlockId ifTrue, BlockId ifFalse) {
    const Value first = label(ifTrue);
    b.effect(op::branch_if, Type::none, 0, condition, first, label(ifFalse));
  }

  void switchOn(Value value, BlockId otherwise, std::span<const Case> cases) {
    value = b.resize(value, b.holding(value.type == Type::i1 ? Type::i8 : value.type).holder,
                     Extension::zero);
    const SymbolId table =
        b.graph.symbols.push({.kind = Op::constpool,
                              .elementBits = static_cast<std::uint8_t>(b.bits(value.type)),
                              .extent = static_cast<std::uint32_t>(2 * cases.size()),
                              .first = b.graph.constantElements.size()});
    for (const Case &entry : cases) {
      b.graph.constantElements.push(entry.value);
      b.graph.constantElements.push(index(entry.target.block));
    }
    const Value symbol{b.graph.addSymbol(table, b.target().pointer, NodeFlags::floating, 0)};
    b.effect(op::switch_on, Type::none, 0, value, label(otherwise), symbol);
  }

  void when(Value condition, std::invocable auto body) {
    const BlockId taken = b.addBlock();
    const BlockId after = b.addBlock();
    branch(condition, taken, after);
    b.enter(taken);
    body();
    b.jump(after);
    b.enter(after);
  }

  /// Runs `body` on each number below `count`.
  void repeat(Value count, std::invocable<Value> auto body) {
    const BlockId before = b.currentBlock();
    const BlockId test = b.addBlock();
    const BlockId step = b.addBlock();
    const BlockId after = b.addBlock();
    b.jump(test);
    b.enter(test);
    const Value position = b.phi(count.type);
    branch(b.compare(Cond::ult, position, count), step, after);
    b.enter(step);
    body(position);
    const Value next = b.binary(Op::add, position, 1);
    b.setIncoming(position, {{{b.constant(count.type, 0), before}, {next, step}}});
    b.jump(test);
    b.enter(after);
  }

  Builder b{Hooks{}};
  Registry registry;

private:
  Value label(BlockId block) { return b.leaf(Op::bb, Type::none, index(block)); }

  Value bitcastLanes(Value vector, Type to) {
    if (vector.type == to)
      return vector;
    return composites::generate(
        b, to, [&](unsigned i) { return b.bitcast(b.extract(vector, i), registry.laneOf(to)); });
  }

  Buffer<Value> operands_;
};

} // namespace tessel::spirv
