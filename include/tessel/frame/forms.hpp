// Turns a step of frame code into one of the target's instructions. MP11 gathers each step's forms
// into a list, and Hana matches a form's operands with the step's values while compiling, so what
// runs is a few comparisons and one call to the sink.
#pragma once

#include "tessel/frame/description.hpp"
#include "tessel/frame/sink.hpp"
#include "tessel/registers/register_info.hpp"

#include <boost/hana/at_key.hpp>
#include <boost/hana/contains.hpp>
#include <boost/hana/map.hpp>
#include <boost/hana/pair.hpp>
#include <boost/hana/type.hpp>
#include <boost/mp11/algorithm.hpp>

#include <cassert>

namespace tessel {

/// Names a value of a step: `role::imm(16)`.
template <FormRole>
struct Role {
  constexpr auto key() const { return boost::hana::type_c<Role>; }
  constexpr auto operator()(auto value) const { return boost::hana::make_pair(key(), value); }
};

namespace role {
inline constexpr Role<FormRole::dst> dst;
inline constexpr Role<FormRole::src> src;
inline constexpr Role<FormRole::index> index;
inline constexpr Role<FormRole::first> first;
inline constexpr Role<FormRole::second> second;
inline constexpr Role<FormRole::imm> imm;
inline constexpr Role<FormRole::label> label;
} // namespace role

template <FrameTarget T>
class FrameForms {
  static constexpr const auto &forms = T::Frame::forms;

  template <FrameStep step>
  struct Does {
    template <class Row>
    using fn = boost::mp11::mp_bool<forms[Row::value].step == step>; // NOLINT: MP11's name
  };

  template <FrameStep step>
  using RowsOf = boost::mp11::mp_copy_if_q<boost::mp11::mp_iota_c<forms.size()>, Does<step>>;

public:
  template <FrameStep... steps>
  static constexpr bool has = !(boost::mp11::mp_empty<RowsOf<steps>>::value || ...);

  /// The immediate fields of a step's forms.
  template <FrameStep step>
  static constexpr auto fields = []<class... Row>(boost::mp11::mp_list<Row...>) {
    return std::array<ScaledField, sizeof...(Row)>{forms[Row::value].field...};
  }(RowsOf<step>{});

  template <FrameStep step>
  static constexpr bool worksInPlace =
      !forms[boost::mp11::mp_front<RowsOf<step>>::value].names(FormRole::src);

  /// The first form of `step` that transfers `first`, along with `second` unless that is none.
  static constexpr const FrameForm *findTransfer(FrameStep step, Reg first, Reg second) {
    for (const FrameForm &form : forms)
      if (form.step == step && transfers(form, first, second))
        return &form;
    return nullptr;
  }

  /// Emits the first form of `step` that takes `values`, if there is one.
  template <FrameStep step>
  static bool tryEmit(FrameSink auto &sink, auto... values) {
    const auto arguments = boost::hana::make_map(values...);
    return [&]<class... Row>(boost::mp11::mp_list<Row...>) {
      return (tryForm<Row::value>(sink, arguments) || ...);
    }(RowsOf<step>{});
  }

  /// For the cases that the generator has checked to have a form.
  template <FrameStep step>
  static void emit(FrameSink auto &sink, auto... values) {
    [[maybe_unused]] const bool emitted = tryEmit<step>(sink, values...);
    assert(emitted && "the frame description has no form for this step");
  }

private:
  static constexpr bool transfers(const FrameForm &form, Reg first, Reg second) {
    if (form.takesPair() != (second != Reg::none))
      return false;
    return RegisterInfo<T>::contains(form.regClass, first) &&
           (second == Reg::none || RegisterInfo<T>::contains(form.regClass, second));
  }

  template <class Arguments, class Key>
  static constexpr bool gives =
      decltype(boost::hana::contains(std::declval<Arguments>(), Key{}.key()))::value;

  template <std::size_t row, class Arguments>
  static bool tryForm(FrameSink auto &sink, const Arguments &arguments) {
    static constexpr FrameForm form = forms[row];
    if constexpr (gives<Arguments, Role<FormRole::first>>) {
      if (!transfers(form, arguments[role::first.key()], arguments[role::second.key()]))
        return false;
    }
    if constexpr (gives<Arguments, Role<FormRole::imm>>) {
      if (!form.field.holds(arguments[role::imm.key()]))
        return false;
    }
    [&]<class... Position>(boost::mp11::mp_list<Position...>) {
      sink.instruction(form.opcode, operand<row, Position::value>(arguments)...);
    }(boost::mp11::mp_iota_c<form.numOperands>{});
    return true;
  }

  /// One operand of a form, in the type that tells the sink what it is.
  template <std::size_t row, std::size_t position>
  static auto operand(const auto &arguments) {
    constexpr FormOperand source = forms[row].operands[position];
    constexpr auto key = Role<source.role>{}.key();
    if constexpr (source.role == FormRole::constant)
      return source.value;
    else if constexpr (source.role == FormRole::imm)
      return forms[row].field.encode(arguments[key]);
    else if constexpr (source.role == FormRole::label)
      return arguments[key];
    else if constexpr (source.role == FormRole::reg)
      return FrameRegister{idAt<Reg>(source.value), source.isDef};
    else
      return FrameRegister{arguments[key], source.isDef};
  }
};

} // namespace tessel
