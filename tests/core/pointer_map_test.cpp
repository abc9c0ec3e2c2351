#include "tessel/support/pointer_map.hpp"

#include <doctest/doctest.h>

#include <map>
#include <random>

TEST_CASE("a pointer map agrees with std::map as it grows and is cleared") {
  const std::vector<char> objects(1 << 22);
  std::mt19937 random(1);
  tessel::PointerMap<unsigned> map;
  // Keys that share a slot, keys in neighbouring slots, and keys on different pages.
  for (const std::size_t stride : {1, 32, 4096, 8, 4096}) {
    std::map<const void *, unsigned> expected;
    for (unsigned i = 1; i <= 3000; ++i) {
      const void *key = i % 100 == 0 ? nullptr : &objects[random() % 1024 * stride];
      REQUIRE(map[key] == expected[key]);
      map[key] = expected[key] = i;
    }
    for (const auto &[key, value] : expected)
      REQUIRE(map[key] == value);
    map.clear();
  }
}
