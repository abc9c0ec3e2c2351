// The addresses of frames and of their returns, found by following the frame pointers outwards.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel::frames {

inline constexpr std::uint64_t maxDepth = 1 << 12;

inline Value frameAt(Builder &b, std::uint64_t depth) {
  if (depth > maxDepth)
    return b.refuse("a frame more than 4096 calls away is not supported", b.target().pointer);
  Value frame = b.effect(Op::ownFrame, b.target().pointer, 0);
  for (; depth != 0; --depth)
    frame = b.effect(Op::outerFrame, frame.type, 0, frame);
  return frame;
}

/// A saved address may be signed. The target takes the signature off in `link`, if it has one.
inline Value returnAddressAt(Builder &b, std::uint64_t depth, Reg link) {
  const Value saved = b.effect(Op::savedLink, b.target().pointer, 0, frameAt(b, depth));
  if (link == Reg::none)
    return saved;
  b.writeRegister(link, saved);
  return b.effect(Op::plainLink, saved.type, 0);
}

} // namespace tessel::frames
