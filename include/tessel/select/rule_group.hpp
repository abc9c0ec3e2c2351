// Compiles a group of rules: a matcher for each operation, and an emitter for each shape of
// operand list. All rules of a shape share its emitter, and differ only in their rows.
#pragma once

#include "tessel/select/matcher.hpp"
#include "tessel/select/placement.hpp"

#include <boost/hana/for_each.hpp>
#include <boost/hana/tuple.hpp>

namespace tessel {

namespace recipes {

/// One use of a recipe.
struct Activation {
  NodeId root;
  Register result;
  Register firstTemporary;
};

inline Operand valueOrFrame(Emitter &out, NodeId id, const OperandRow &row) {
  if (out[id].op == Op::frameindex)
    return Operand::of(Operand::Kind::frameObject, out[id].payload);
  return Operand::of(out.use(id, row));
}

inline void addRest(Emitter &out, NodeId root, unsigned first, Operand *operand) {
  for (unsigned i = first; i < out[root].arity; ++i) {
    const NodeId id = out.graph->operand(root, i);
    *operand++ = out[id].type == Type::none ? out.leaf(id) : Operand::of(out.use(id));
  }
}

inline Operand withSubRegister(Operand operand, const OperandRow &row) {
  operand.detail = index(row.subRegister);
  return operand;
}

template <RuleGroupTables G>
Piece transform(const Emitter &out, NodeId root, const OperandRow &row) {
  const NodeId id = out.follow(root, row.path);
  return G::transforms[std::uint16_t(row.value)]({*out.graph, id}, out[id].payload);
}

template <RuleGroupTables G, Source S>
[[gnu::always_inline]] inline Operand makeOperand(Emitter &out, const Activation &rule,
                                                  const OperandRow &row) {
  if constexpr (S == Source::result) {
    return Operand::of(rule.result, row.use);
  } else if constexpr (S == Source::temporary) {
    const auto reg = idAt<Register>(index(rule.firstTemporary) + row.value);
    return withSubRegister(Operand::of(reg, row.use), row);
  } else if constexpr (S == Source::physical) {
    return Operand::of(idAt<Register>(row.value), row.use);
  } else if constexpr (S == Source::immediate) {
    return Operand::immediate(row.value);
  } else if constexpr (S == Source::value) {
    return withSubRegister(Operand::of(out.use(out.follow(rule.root, row.path), row)), row);
  } else if constexpr (S == Source::valueOrFrame) {
    return valueOrFrame(out, out.follow(rule.root, row.path), row);
  } else if constexpr (S == Source::placed) {
    return place(out, out.follow(rule.root, row.path), row);
  } else if constexpr (S == Source::transformedPlaced) {
    return place(out, transform<G>(out, rule.root, row).node, row);
  } else if constexpr (S == Source::definedNode) {
    return Operand::of(out.define(out.follow(rule.root, row.path)), row.use);
  } else if constexpr (S == Source::leaf) {
    return out.leaf(out.follow(rule.root, row.path));
  } else if constexpr (S == Source::transformedLeaf) {
    const Piece piece = transform<G>(out, rule.root, row);
    if (piece.pooledBytes != 0)
      return {.kind = Operand::Kind::pooled, .id = piece.pooledBytes, .value = piece.value};
    return piece.isNode ? out.leaf(piece.node, piece.targetFlags) : Operand::immediate(piece.value);
  } else {
    const Piece piece = transform<G>(out, rule.root, row);
    return piece.isNode ? valueOrFrame(out, piece.node, row)
                        : Operand::of(idAt<Register>(piece.value));
  }
}

template <RuleGroupTables G, Source... Sources>
void emitStep(Emitter &out, const Activation &rule, const Step &step) {
  const NodeId access = step.access == Path::none ? NodeId{} : out.follow(rule.root, step.access);
  [[maybe_unused]] const OperandRow *row = G::operands + step.firstOperand;
  std::uint32_t count = sizeof...(Sources);
  if constexpr (((Sources == Source::rest) || ...))
    count += out[rule.root].arity - row[count - 1].value - 1;
  [[maybe_unused]] Operand *operand =
      out.add(step.opcode, count, rule.root, access, step.hasLiveImplicitDefs);
  boost::hana::for_each(boost::hana::make_tuple(std::integral_constant<Source, Sources>{}...),
                        [&]<Source S>(std::integral_constant<Source, S>) {
                          if constexpr (S == Source::group)
                            G::groups[row->value](out, out.follow(rule.root, row->path), operand);
                          else if constexpr (S == Source::rest)
                            addRest(out, rule.root, row->value, operand);
                          else if constexpr (S != Source::restOfGroup)
                            *operand = makeOperand<G, S>(out, rule, *row);
                          ++operand;
                          ++row;
                        });
}

using StepEmitter = void (*)(Emitter &, const Activation &, const Step &);

template <RuleGroupTables G, Source... Sources>
constexpr StepEmitter emitterFor(Shape<Sources...>) {
  return emitStep<G, Sources...>;
}

template <RuleGroupTables G, class... Shapes>
constexpr std::array<StepEmitter, sizeof...(Shapes)> emittersFor(boost::mp11::mp_list<Shapes...>) {
  return {emitterFor<G>(Shapes{})...};
}

template <RuleGroupTables G>
[[gnu::noinline]] void follow(Emitter &out, const Recipe &recipe, NodeId root, Register result) {
  static constexpr auto emitters = emittersFor<G>(typename G::Shapes{});
  if (!recipe.mayDefinePhysical && !isVirtual(result)) [[unlikely]] {
    const Register reg = out.addRegisterFor(root);
    out.copy(std::exchange(result, reg), reg, root);
  }
  const auto firstTemporary = index(Register::firstVirtual) + out.code.registerClasses.size();
  const Activation rule{root, result, idAt<Register>(firstTemporary)};
  for (unsigned i = 0; i < recipe.temporaryCount; ++i)
    out.code.addRegister(out.legality->resolve(G::temporaries[recipe.firstTemporary + i]));
  for (const Step &step : std::span(G::steps + recipe.firstStep, recipe.stepCount))
    emitters[step.shape](out, rule, step);
  // It is pushed last and so selected first, below the floating operands.
  if (recipe.glued != Path::none) [[unlikely]]
    out.pending.push({out.follow(root, recipe.glued), Register::none});
}

template <RuleGroupTables G, class Slice>
bool select(Emitter &out, NodeId root, Register result) {
  // A copy, so that the rest of the tree stays out of the binary.
  static constexpr auto recipes = std::to_array(Slice::tree.recipes);
  const unsigned found = matchers::MatcherFor<G, Slice>::match(out, root, 1);
  if (found != 0)
    follow<G>(out, G::recipes[recipes[found - 1]], root, result);
  else if constexpr (!Slice::isLast)
    return select<G, typename Slice::Next>(out, root, result);
  return found != 0;
}

template <RuleGroupTables G, OpRules... R>
constexpr std::array<OpSelector, sizeof...(R)> selectorsFor(boost::mp11::mp_list<R...>) {
  return {OpSelector{R::op, select<G, RuleSlice<R>>, R::rules, R::tests, G::predicates}...};
}

} // namespace recipes

template <RuleGroupTables G>
inline constexpr auto compiledGroup = recipes::selectorsFor<G>(typename G::Ops{});

} // namespace tessel
