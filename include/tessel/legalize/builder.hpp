// What a front end calls to make a graph. It takes operations on values of any type and writes
// only what the target can select, so there is no later pass to legalise anything.
//
// This file is the interface and the bookkeeping. Include "tessel/legalize/legalize.hpp", which
// brings in the definitions, one file per topic.
#pragma once

#include "tessel/call/signature.hpp"
#include "tessel/graph/known_bits.hpp"
#include "tessel/graph/recent_nodes.hpp"
#include "tessel/legalize/legality.hpp"

#include <functional>
#include <map>
#include <optional>
#include <utility>

namespace tessel {

/// A value of the front end's type. `node` means what that type's `Form` says.
struct Value {
  NodeId node{};
  Type type = Type::none;

  explicit operator bool() const { return type != Type::none; }
  /// The same bits under another type of the same form.
  Value as(Type other) const { return {node, other}; }
};

/// How the target holds the values of a type.
enum class Form : std::uint8_t {
  unknown,
  /// In one node.
  legal,
  /// In the low bits of a wider integer, the `holder`, or of its lanes. The bits above are garbage.
  promoted,
  /// As several words of type `holder`, the lowest first.
  split,
  /// A floating-point value, as the integer `holder`.
  softened,
  /// As its lanes, elements or fields.
  members,
  /// A vector, as several shorter ones of type `holder`.
  sliced,
};

struct Holding {
  Form form = Form::unknown;
  Type holder = Type::none;
};

/// One step of an address: `(index ? index : constant) * stride + offset` bytes.
struct Subscript {
  Value index;
  std::int64_t constant = 0;
  std::int64_t stride = 0;
  std::int64_t offset = 0;
};

struct Successor {
  BlockId block;
  Probability probability = Probability::unknown;
};

struct Case {
  std::uint64_t value;
  Successor target;
};

struct Incoming {
  Value value;
  BlockId from;
};

class Builder;

/// A target's own lowering. A hook that returns no value leaves the job to the core.
struct Hooks {
  std::span<const Convention> conventions;
  Value (*custom)(Builder &, Op, Type, std::span<const Value>) = nullptr;
  Value (*shuffle)(Builder &, Value, Value, std::span<const int>) = nullptr;
  /// Above -O0, rewrites an "and" or "or" of booleans that is about to be tested or extended.
  Value (*condition)(Builder &, Value) = nullptr;
  /// Above -O0, whether a branch on the "and" or "or" of two booleans is better as two branches.
  bool (*branchesApart)(NodeView, NodeView) = nullptr;
  /// Take over every access for which there is no rule that takes any address.
  Value (*load)(Builder &, Type, Value pointer, Access) = nullptr;
  void (*store)(Builder &, Value, Value pointer, Access) = nullptr;
  /// Saves the argument registers that are left, and returns the contents of a fresh `va_list`.
  Value (*enterVariadic)(Builder &, const CallState &) = nullptr;
};

class Builder {
public:
  /// No integer is wider than this, and no value takes more registers.
  static constexpr unsigned maxIntegerBits = 8192;
  static constexpr unsigned maxRegistersPerValue = 2048;

  explicit Builder(const Hooks &hooks) : hooks(hooks) {}

  /// Starts a function. `legality` must last until it has been selected.
  void begin(const Legality &legality);

  /// Why the function cannot be compiled. Calls after a refusal are harmless and meaningless.
  const std::optional<std::string> &refusal() const { return refusal_; }
  /// Returns a placeholder of `type`.
  Value refuse(std::string reason, Type type = Type::none);

  // Constants and addresses (constants.hpp).
  Value undef(Type type);
  /// An integer of any width, or a vector of them, from a sign-extended number.
  Value constant(Type type, std::int64_t value);
  /// An integer or a floating-point value from its bits, the lowest word first.
  Value constantFromBits(Type type, std::span<const std::uint64_t> words);
  Value zero(Type type);
  /// The same value, with anything undefined in it fixed.
  Value freeze(Value value);
  Value address(const Symbol &symbol);
  Value externalAddress(std::string name);
  Value frameAddress(const FrameObject &object);
  Value stackSlot(std::uint64_t size, std::uint64_t alignment);

  // Arithmetic (operations.hpp).
  Value apply(Op op, Type type, std::span<const Value> operands, NodeFlags flags = {});
  Value unary(Op op, Value operand, NodeFlags flags = {});
  Value binary(Op op, Value left, Value right, NodeFlags flags = {});
  Value binary(Op op, Value left, std::int64_t right);
  Value convert(Op op, Type to, Value operand);
  /// Extends or truncates an integer, or each lane of a vector.
  Value resize(Value operand, Type to, Extension extension);
  /// Replaces all but the low `bits` by their extension.
  Value extendInPlace(Value operand, unsigned bits, Extension extension);
  Value bitcast(Value operand, Type to);
  /// The same legal integer, which the caller knows to have zeros above its low `bits`.
  Value narrowed(Value operand, unsigned bits) {
    return {graph.add(Op::narrowed, operand.type, {}, bits, operand.node), operand.type};
  }

  // Booleans (conditions.hpp).
  Value compare(Cond cond, Value left, Value right, NodeFlags flags = {});
  Value compare(Cond cond, Value left, std::int64_t right);
  /// `op` is one of `saddOverflows` and its kin.
  Value overflows(Op op, Value left, Value right);
  Value select(Value condition, Value ifTrue, Value ifFalse);

  // Vectors and aggregates (composites.hpp, vector_lanes.hpp).
  /// A lane, an element or a field.
  Value extract(Value composite, unsigned position);
  Value insert(Value composite, unsigned position, Value member);
  /// Into nested composites, with a position for each.
  Value insertAt(Value composite, std::span<const unsigned> path, Value member);
  Value extractLane(Value vector, Value position);
  Value insertLane(Value vector, Value position, Value lane);
  Value splat(Type type, Value lane);
  Value compose(Type type, std::span<const Value> members);
  /// A negative entry of `mask` is a lane that does not matter.
  Value shuffle(Value first, Value second, std::span<const int> mask);

  // Memory (memory.hpp).
  Value load(Type type, Value pointer, Access access);
  void store(Value value, Value pointer, Access access);
  Value elementAddress(Value base, Type pointee, std::span<const Subscript> subscripts);
  Value allocate(Value bytes, const FrameObject &object);
  Value readRegister(Reg reg, Type type);
  void writeRegister(Reg reg, Value value);

  // Control flow (control.hpp, switch.hpp).
  BlockId addBlock(const void *handle = nullptr) { return graph.blocks.push({handle}); }
  /// Ends the current block. Blocks are laid out in the order that they are entered.
  void enter(BlockId block);
  BlockId currentBlock() const { return block_; }
  /// Says that the current block seldom runs.
  void markRare(Rarity rarity) {
    graph.blocks[block_].rarity = std::max(graph.blocks[block_].rarity, rarity);
  }
  void jump(BlockId target);
  /// Best when `ifFalse` is entered next.
  void branch(Value condition, Successor ifTrue, Successor ifFalse);
  /// Best when `ifTrue` is entered next.
  void branchUnless(Value condition, Successor ifFalse, Successor ifTrue);
  void jumpTo(Value address, std::span<const Successor> targets);
  Value phi(Type type);
  void setIncoming(Value phi, std::span<const Incoming> incoming);
  /// Stands in for a value that is used above the block that defines it.
  Value forward(Type type);
  /// Call this right after `definition` is made.
  void resolve(Value forward, Value definition);
  void finish();

  // Calls (call/lowering.hpp).
  /// Call this first, in the entry block.
  void receiveArguments(const Signature &signature, std::span<Value> arguments);
  /// What `reg` holds on entry. Only until the entry block's first call.
  Value incoming(Reg reg, Type type) { return {graph.add(Op::liveIn, type, {}, index(reg)), type}; }
  Value call(const Signature &signature, Value callee, std::span<const Value> arguments);
  /// Ends the block with a jump to `callee`, unless that would need this function's frame.
  bool tryTailCall(const Signature &signature, Value callee, std::span<const Value> arguments);
  void ret(Value result = {});
  void startVarArgs(Value list);
  void copyVarArgs(Value to, Value from);
  /// Only in a convention that `stacksVariadics`.
  Value nextVarArg(Value list, Type type);

  // The rest is for strategies and hooks.

  const Legality &legality() const { return *legality_; }
  const TargetTables &target() const { return legality_->target(); }
  unsigned bits(Type type) const { return types[type].bits; }
  bool isVector(Type type) const { return types[type].kind == TypeKind::vector; }
  NodeView view(Value value) const { return {graph, value.node}; }

  Holding holding(Type type) {
    if (index(type) >= holdings_.size() || holdings_[type].form == Form::unknown) [[unlikely]]
      return learnHolding(type);
    return holdings_[type];
  }
  Form form(Type type) { return holding(type).form; }
  /// A promoted or softened value as its holder; any other as it is.
  Value held(Value value) {
    const Holding how = holding(value.type);
    return how.form == Form::promoted || how.form == Form::softened ? value.as(how.holder) : value;
  }
  /// The widest legal integer.
  Type word() const { return word_; }

  bool isLegal(Op op, Type type) {
    return legality_->isLegal(op, type) && (type < internedType || form(type) == Form::legal);
  }

  /// The number behind an integer constant that is held in one node, sign-extended from its type.
  std::optional<std::int64_t> constantOf(Value value) {
    const Type holder = held(value).type;
    if (holder > Type::i64 || form(holder) != Form::legal || graph[value.node].op != Op::imm)
      return std::nullopt;
    return signExtend(graph[value.node].payload, bits(value.type));
  }

  /// Whether a rule for a node made now could look into `value`.
  bool isNearby(Value value) const {
    return value.node >= blockStart_ || graph[value.node].is(NodeFlags::floating);
  }

  /// Adds a node as it is, or finds it in this block. The operands are held in one node each.
  [[gnu::always_inline]] Value node(Op op, Type type, NodeFlags flags,
                                    std::same_as<Value> auto... operands) {
    const NodeId id = graph.add(op, type, flags | context_, 0, operands.node...);
    const bool isShared =
        legality_->optimizes() && op >= Op::add && !has(flags, NodeFlags::ordered);
    return {isShared ? recent_.share(graph, id, blockStart_) : id, type};
  }
  Value node(Op op, Type type, NodeFlags flags, std::span<const Value> operands);
  Value leaf(Op op, Type type, std::int64_t payload) {
    return {graph.add(op, type, NodeFlags::floating, payload), type};
  }
  [[gnu::always_inline]] Value effect(Op op, Type type, std::int64_t payload,
                                      std::same_as<Value> auto... operands) {
    if (isFloating()) [[unlikely]]
      refuseEffect();
    return {graph.add(op, type, NodeFlags::ordered, payload, operands.node...), type};
  }

  /// Runs `make`, whose nodes all float: they depend on nothing in the function.
  Value floating(std::invocable auto make) {
    const NodeFlags outer = std::exchange(context_, NodeFlags::floating);
    const Value made = make();
    context_ = outer;
    return made;
  }
  bool isFloating() const { return has(context_, NodeFlags::floating); }

  // Values whose form is `split`, `members` or `sliced`.
  unsigned partCount(Type type) {
    const Holding how = holding(type);
    return how.form == Form::members ? types[type].count : bits(type) / bits(how.holder);
  }
  Type partType(Type type, unsigned position) {
    const Holding how = holding(type);
    return how.form == Form::members ? types.member(type, position).type : how.holder;
  }
  Value part(Value whole, unsigned position) const { return parts_[index(whole.node) + position]; }
  Value fromParts(Type type, std::invocable<unsigned> auto make) {
    const std::uint32_t first = parts_.size();
    const unsigned count = partCount(type);
    parts_.extend(count);
    for (unsigned i = 0; i < count; ++i) {
      const Value made = make(i);
      parts_[first + i] = made;
    }
    return {idAt<NodeId>(first), type};
  }

  /// A value of any type, from one call of `make` for each of its registers.
  Value fromRegisters(Type type, const std::invocable<Type> auto &make) {
    const Holding how = holding(type);
    if (how.form == Form::legal)
      return make(type);
    if (how.form == Form::promoted || how.form == Form::softened)
      return fromRegisters(how.holder, make).as(type);
    return fromParts(type, [&](unsigned i) { return fromRegisters(partType(type, i), make); });
  }

  /// Visits the nodes of a value, in the order of `fromRegisters`.
  void forEachRegister(Value value, const std::invocable<Value> auto &visit) {
    const Form how = form(value.type);
    if (how == Form::legal)
      return visit(value);
    if (how == Form::promoted || how == Form::softened)
      return forEachRegister(held(value), visit);
    for (unsigned i = 0, count = partCount(value.type); i < count; ++i)
      forEachRegister(part(value, i), visit);
  }

  Graph graph;
  TypeTable types;
  const Hooks hooks;
  /// How vectors cross a call, if not as they are held.
  std::function<VectorPassing(CallingConv, Type)> vectorPassing;
  /// The mask behind each vector of booleans that has one (vector_masks.hpp).
  std::map<std::pair<NodeId, Type>, Value> masks;

private:
  friend class ArgumentReceiver;
  friend class CallLowering;
  friend class CallParts;

  const Convention &conventionOf(CallingConv id);
  [[gnu::noinline]] void refuseEffect() { refuse("a constant needs memory or a call"); }
  Value constantOfOtherType(Type type, std::int64_t value);
  Holding learnHolding(Type type);
  Holding chooseHolding(Type type);
  Holding chooseVectorHolding(TypeInfo info);

  /// What the function being built needs to remember of its own signature.
  struct Entry {
    const Convention *convention = nullptr;
    Parameter result;
    /// Where a result that does not fit in registers goes.
    Value resultAddress;
    /// The address that a return hands back, if the convention wants one.
    Value returnedAddress;
    Value varArgs;
    std::uint64_t stackBytes = 0;
    bool overwritesArguments = false;
    bool isInCallFrame = false;
    /// The registers that a variadic thunk hands on.
    std::vector<std::pair<Reg, Value>> forwarded;
  };

  const Legality *legality_ = nullptr;
  Type word_ = Type::none;
  NodeFlags context_ = NodeFlags::noFlags;
  BlockId block_ = BlockId::none;
  NodeId blockStart_{};
  Entry entry_;
  RecentNodes recent_;
  std::optional<std::string> refusal_;
  Buffer<Holding, Type> holdings_;
  Buffer<Value> parts_;
  Buffer<Part> callParts_;
  Buffer<Value> callValues_;
};

} // namespace tessel
