// Numbers sequences, giving equal ones the same number.
#pragma once

#include <llvm/ADT/StringMap.h>

#include <iterator>
#include <type_traits>

namespace tessel::gen {

/// A contiguous sequence of padding-free values, as the key of a `StringMap`.
llvm::StringRef bytesOf(const auto &values) {
  using Value = std::remove_cvref_t<decltype(*std::data(values))>;
  static_assert(std::has_unique_object_representations_v<Value>);
  return {reinterpret_cast<const char *>(std::data(values)), std::size(values) * sizeof(Value)};
}

class Interner {
public:
  struct Result {
    unsigned number;
    bool isNew;
  };

  Result intern(const auto &values) {
    const auto [entry, isNew] = numbers_.try_emplace(bytesOf(values), numbers_.size());
    return {entry->second, isNew};
  }

private:
  llvm::StringMap<unsigned> numbers_;
};

} // namespace tessel::gen
