// Puts a vector into the registers that carry it across a call, and takes it out again. They need
// not be those that the builder holds it in.
#pragma once

#include "tessel/legalize/memory.hpp"

#include <numeric>

namespace tessel::carriers {

/// For a front end that has no other compiler's ABI to match.
inline VectorPassing asHeld(Builder &b, Type type) {
  const Holding how = b.holding(type);
  if (how.form == Form::legal || how.form == Form::promoted)
    return {how.holder, 1, vectors::laneCount(b, type)};
  const Type piece = b.partType(type, 0);
  const unsigned lanes = how.form == Form::sliced ? vectors::laneCount(b, piece) : 1;
  return {b.held({{}, piece}).type, b.partCount(type), lanes};
}

/// `count` lanes from `first` on. Those past the end are undefined.
inline Value window(Builder &b, Value vector, unsigned first, unsigned count) {
  const unsigned all = vectors::laneCount(b, vector.type);
  if (first == 0 && count == all)
    return vector;
  std::vector<int> mask(count, -1);
  const unsigned present = first < all ? std::min(count, all - first) : 0;
  std::iota(mask.begin(), mask.begin() + present, first);
  return b.shuffle(vector, b.undef(vector.type), mask);
}

/// Between two scalars, or two vectors of one length.
inline Value reinterpret(Builder &b, Value value, Type to) {
  if (b.bits(value.type) == b.bits(to))
    return b.bitcast(value, to);
  if (b.isVector(to) && isFloat(vectors::laneType(b, to)))
    return b.refuse("no vector is passed as " + b.types.name(to), to);
  if (b.isVector(to))
    return b.resize(value, to, Extension::any);
  if (isFloat(value.type) && isFloat(to))
    return b.refuse("no lane is passed as " + b.types.name(to), to);
  const Value bits = b.bitcast(value, b.types.integer(b.bits(value.type)));
  return b.bitcast(b.resize(bits, b.types.integer(b.bits(to)), Extension::any), to);
}

/// What carrier number `position` takes of `vector`.
inline Value pack(Builder &b, Value vector, VectorPassing how, unsigned position) {
  if (how.lanes == 1 && !b.isVector(how.carrier)) {
    const bool isPadding = position >= vectors::laneCount(b, vector.type);
    return isPadding ? b.undef(how.carrier)
                     : reinterpret(b, b.extract(vector, position), how.carrier);
  }
  Value piece = window(b, vector, position * how.lanes, how.lanes);
  if (b.isVector(how.carrier) && b.bits(piece.type) != b.bits(how.carrier))
    piece = window(b, piece, 0, vectors::laneCount(b, how.carrier));
  return reinterpret(b, piece, how.carrier);
}

/// The inverse of `pack`, for a carrier of a vector of type `piece`.
inline Value unpackPiece(Builder &b, Value carrier, Type piece) {
  if (!b.isVector(carrier.type)) {
    const bool isLane = vectors::laneCount(b, piece) == 1;
    const Type scalar = isLane ? vectors::laneType(b, piece) : b.types.integer(b.bits(piece));
    const Value bits = reinterpret(b, carrier, scalar);
    return isLane ? b.compose(piece, {{bits}}) : b.bitcast(bits, piece);
  }
  if (b.bits(carrier.type) == b.bits(piece))
    return b.bitcast(carrier, piece);
  const Type padded = vectors::withCount(b, piece, vectors::laneCount(b, carrier.type));
  return window(b, reinterpret(b, carrier, padded), 0, vectors::laneCount(b, piece));
}

/// A vector of `type`, from one call of `next` for each of its carriers.
inline Value unpack(Builder &b, Type type, VectorPassing how, std::invocable auto next) {
  const Type piece = vectors::withCount(b, type, how.lanes);
  std::vector<Value> pieces;
  for (unsigned i = 0; i < how.count; ++i)
    pieces.push_back(unpackPiece(b, next(), piece));
  if (piece == type)
    return pieces[0];
  if (b.form(type) == Form::sliced && b.holding(type).holder == piece)
    return b.fromParts(type, [&](unsigned i) { return pieces[i]; });
  return composites::generate(
      b, type, [&](unsigned i) { return b.extract(pieces[i / how.lanes], i % how.lanes); });
}

} // namespace tessel::carriers
