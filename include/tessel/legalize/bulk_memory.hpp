// memcpy, memmove and memset: inline when they are short, else by a rule or the C library.
#pragma once

#include "tessel/legalize/memory.hpp"

namespace tessel::bulk {

struct Request {
  Value destination;
  /// A pointer to copy from, or the byte to fill with.
  Value source;
  Value bytes;
  /// Its alignment is that which both pointers have.
  Access access;
  bool mustBeInline = false;
};

struct Chunk {
  Type type;
  std::uint32_t offset;
};

/// No more than this is done inline, even on request.
inline constexpr std::uint32_t maxInlineBytes = 1 << 16;

/// The accesses that cover the request, or nothing if a call is better.
inline std::optional<std::vector<Chunk>> chunksFor(Builder &b, const Request &request) {
  // No size needs more bits than a pointer has.
  const Type pointer = b.target().pointer;
  const bool isWide = b.bits(request.bytes.type) > b.bits(pointer);
  const auto known =
      b.constantOf(isWide ? b.resize(request.bytes, pointer, Extension::any) : request.bytes);
  if (!known || std::uint64_t(*known) > maxInlineBytes || b.target().keepsAggregates)
    return std::nullopt;
  const auto bytes = static_cast<std::uint32_t>(*known);
  const Access access = request.access;
  const Type wide = simpleVector(Type::i8, 16);
  const bool hasVectors = b.isLegal(Op::load, wide) && b.isLegal(Op::store, wide);
  const std::uint32_t wordBytes = memory::bytesOf(b, b.word());

  std::vector<Chunk> chunks;
  for (std::uint32_t offset = 0; offset < bytes;) {
    if (chunks.size() == b.target().maxInlineAccesses && !request.mustBeInline)
      return std::nullopt;
    const std::uint32_t left = bytes - offset;
    // One access that overlaps the last is cheaper than several short ones.
    const bool mayOverlap = !access.isVolatile && std::bit_ceil(left) <= bytes &&
                            b.legality().holds(b.target().unalignedAccess);
    std::uint32_t size = mayOverlap ? std::bit_ceil(left) : std::bit_floor(left);
    size = hasVectors && size >= 16 ? 16 : std::min(size, wordBytes);
    while (!memory::isAllowed(b, access.at(offset), size))
      size = std::min(size / 2, wordBytes);
    offset = std::min(offset, bytes - size);
    chunks.push_back({size > wordBytes ? wide : simpleInteger(8 * size), offset});
    offset += size;
  }
  return chunks;
}

inline void doWhole(Builder &b, Op op, std::string name, const Request &request, Value source) {
  const Value bytes = b.resize(request.bytes, b.target().pointer, Extension::zero);
  if (b.isLegal(op, request.destination.type)) {
    b.effect(op, Type::none, 0, request.destination, source, bytes);
    return;
  }
  if (request.mustBeInline) {
    b.refuse("an inline " + name + " of this size is not supported");
    return;
  }
  runtime::call(b, std::move(name), Type::none, {{request.destination, source, bytes}});
}

inline void copy(Builder &b, const Request &request, bool mayOverlap) {
  const auto chunks = chunksFor(b, request);
  if (!chunks)
    return doWhole(b, mayOverlap ? Op::bulkMove : Op::bulkCopy, mayOverlap ? "memmove" : "memcpy",
                   request, request.source);

  // Loading first makes overlap harmless. Only a long forced copy needs several rounds.
  const std::size_t round = mayOverlap ? chunks->size() : b.target().maxInlineAccesses;
  std::vector<Value> loaded;
  for (std::span left = *chunks; !left.empty(); left = left.subspan(loaded.size())) {
    loaded.clear();
    for (const auto [type, offset] : left.first(std::clamp<std::size_t>(round, 1, left.size())))
      loaded.push_back(
          b.load(type, memory::offsetBy(b, request.source, offset), request.access.at(offset)));
    for (std::size_t i = 0; i < loaded.size(); ++i) {
      const std::uint32_t offset = left[i].offset;
      b.store(loaded[i], memory::offsetBy(b, request.destination, offset),
              request.access.at(offset));
    }
  }
}

inline Value repeated(Builder &b, Value byte, Type type) {
  if (b.isVector(type))
    return b.splat(type, byte);
  constexpr std::uint64_t everyByte = ~std::uint64_t{0} / 0xff;
  Value pattern = b.resize(byte, type, Extension::zero);
  if (b.isLegal(Op::mul, b.held(pattern).type) && b.bits(type) <= 64)
    return b.binary(Op::mul, pattern, everyByte);
  for (unsigned filled = 8; filled < b.bits(type); filled *= 2)
    pattern = b.binary(Op::bitOr, pattern, b.binary(Op::shl, pattern, filled));
  return pattern;
}

inline void fill(Builder &b, const Request &request) {
  const auto chunks = chunksFor(b, request);
  if (!chunks)
    return doWhole(b, Op::bulkFill, "memset", request,
                   b.resize(request.source, b.target().cInt, Extension::zero));
  Value pattern;
  for (const auto [type, offset] : *chunks) {
    if (pattern.type != type)
      pattern = repeated(b, request.source, type);
    b.store(pattern, memory::offsetBy(b, request.destination, offset), request.access.at(offset));
  }
}

} // namespace tessel::bulk
