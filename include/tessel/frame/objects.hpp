// Places stack objects side by side, whichever way the stack grows. Time is linear in their number.
#pragma once

#include "tessel/frame/plan.hpp"
#include "tessel/support/bits.hpp"

#include <algorithm>
#include <bit>

namespace tessel {

class ObjectLayout {
public:
  /// Sums saturate just above `maxSize`, so that no size can overflow.
  ObjectLayout(const FrameRequest &request, std::uint64_t maxSize)
      : objects_(request.objects), tooLarge_(maxSize + 1), alignment_(request.alignment) {
    for (const StackObject &object : objects_) {
      ranks_ |= 1U << rankOf(object);
      alignment_ = std::max(alignment_, object.alignment);
    }
  }

  std::uint64_t alignment() const { return alignment_; }
  bool hasGuard() const { return ranks_ >> rankOf({.protection = Protection::guard}) != 0; }

  /// Gives each object an offset, from `start` up, and returns the end.
  std::int64_t place(std::uint64_t start, std::vector<std::int64_t> &offsets) const {
    offsets.resize(objects_.size());
    std::uint64_t end = std::min(start, tooLarge_);
    for (unsigned ranks = ranks_; ranks != 0; ranks &= ranks - 1) {
      const unsigned rank = std::countr_zero(ranks);
      for (std::size_t at = 0; at < objects_.size(); ++at) {
        const StackObject &object = objects_[at];
        if (rankOf(object) != rank)
          continue;
        const std::uint64_t offset = roundUp(end, object.alignment);
        offsets[at] = static_cast<std::int64_t>(offset);
        end = std::min(offset + std::min(object.size, tooLarge_), tooLarge_);
      }
    }
    return static_cast<std::int64_t>(end);
  }

private:
  /// Objects are placed by rank. Small ones come first, to stay within reach of short offsets.
  static constexpr unsigned rankOf(const StackObject &object) {
    if (object.protection != Protection::none)
      return 2 + index(object.protection);
    return (object.size > 32 ? 1 : 0) + (object.size > 512 ? 1 : 0);
  }

  const std::vector<StackObject> &objects_;
  std::uint64_t tooLarge_;
  std::uint64_t alignment_;
  /// One bit for each rank that occurs.
  unsigned ranks_ = 0;
};

} // namespace tessel
