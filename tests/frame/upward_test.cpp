// Properties of frames that grow up, over random requests.
#include "tessel/frame/upward.hpp"

#include <doctest/doctest.h>

#include <random>

namespace tessel {
namespace {

constexpr UpwardStack stack{
    .entryAlignment = 16, .callAlignment = 16, .leafAlignment = 4, .maxFrameSize = 1 << 24};

FrameRequest randomRequest(std::mt19937_64 &random) {
  FrameRequest request{.incomingSize = random() % 2 * (random() % 100),
                       .makesCalls = random() % 2 == 0,
                       .hasDynamicObjects = random() % 4 == 0};
  request.objects.resize(random() % 8);
  for (StackObject &object : request.objects)
    object = {1 + random() % (std::uint64_t{2} << random() % 12), std::uint64_t{1} << random() % 7};
  return request;
}

TEST_CASE("an upward frame keeps its objects aligned, apart, and below the callee's frame") {
  std::mt19937_64 random(1);
  UpwardPlan plan;
  for (int round = 0; round < 5000; ++round) {
    const FrameRequest request = randomRequest(random);
    planUpward(stack, request, plan);
    const std::uint64_t entry = random() % 1024 * stack.entryAlignment;
    const std::uint64_t base = roundUp(entry, std::max<std::int64_t>(plan.realignment, 1));

    std::vector<std::pair<std::uint64_t, std::uint64_t>> spans;
    for (std::size_t at = 0; at < request.objects.size(); ++at) {
      const std::uint64_t start = base + plan.offsets[at];
      REQUIRE(start % request.objects[at].alignment == 0);
      spans.emplace_back(start, start + request.objects[at].size);
    }
    std::ranges::sort(spans);
    std::uint64_t end = entry + request.incomingSize;
    for (const auto &[first, last] : spans) {
      REQUIRE(first >= end);
      end = last;
    }
    REQUIRE(end <= entry + plan.size);
    if (request.makesCalls) {
      REQUIRE(plan.size % stack.callAlignment == 0);
      REQUIRE((plan.hasFramePointer || plan.size == 0));
    }
  }
}

TEST_CASE("an upward frame's size cannot overflow") {
  UpwardPlan plan;
  planUpward(stack, {.objects = {{~std::uint64_t{0}, 4}, {~std::uint64_t{0}, 4}}}, plan);
  CHECK(plan.isTooLarge);
}

} // namespace
} // namespace tessel
