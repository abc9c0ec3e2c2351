// What the C++ in an existing back end's patterns runs against: LLVM's arithmetic helpers, and the
// few calls with which SelectionDAG reads and makes constants. The generator reports other bodies.
#pragma once

#include "tessel/graph/node_view.hpp"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APInt.h>
#include <llvm/Support/MathExtras.h>

namespace tessel::ported {

using namespace llvm; // NOLINT(google-build-using-namespace): as in the back end's own selector

// NOLINTBEGIN(readability-identifier-naming): SelectionDAG's names

/// Each has its width for its value.
enum class MVT : std::uint8_t { i1 = 1, i8 = 8, i16 = 16, i32 = 32, i64 = 64 };

struct SDNode {
  const SDNode *operator->() const { return this; }

  std::int64_t getSExtValue() const { return view.value(); }
  std::uint64_t getZExtValue() const { return view.unsignedValue(); }
  APInt getAPIntValue() const {
    return {view.bits(), static_cast<std::uint64_t>(view.value()), true};
  }
  bool hasOneUse() const { return view.hasOneUse(); }
  MVT getValueType(unsigned) const { return static_cast<MVT>(view.bits()); }

  APFloat getValueAPF() const {
    const fltSemantics &format = view.type() == Type::f16    ? APFloat::IEEEhalf()
                                 : view.type() == Type::bf16 ? APFloat::BFloat()
                                 : view.type() == Type::f32  ? APFloat::IEEEsingle()
                                                             : APFloat::IEEEdouble();
    return {format, APInt(view.bits(), view.unsignedValue())};
  }

  NodeView view;
};

struct SDLoc {
  explicit SDLoc(SDNode) {}
};

struct SelectionDAG {
  const SelectionDAG *operator->() const { return this; }

  /// An instruction's immediate is sign-extended from the constant's type.
  static Piece getTargetConstant(std::uint64_t value, SDLoc, MVT type) {
    return SignExtend64(value, static_cast<unsigned>(type));
  }
  static Piece getTargetConstant(const APInt &value, SDLoc, MVT) { return value.getSExtValue(); }
  static Piece getSignedTargetConstant(std::int64_t value, SDLoc place, MVT type) {
    return getTargetConstant(value, place, type);
  }
};

inline constexpr SelectionDAG CurDAG;

// NOLINTEND(readability-identifier-naming)

} // namespace tessel::ported
