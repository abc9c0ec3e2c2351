// Compares millions of answers as plain numbers, and keeps the first difference of each query.
#pragma once

#include "tessel/registers/ids.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>

#include <map>
#include <string>

namespace tessel::test {

inline std::int64_t number(std::integral auto value) { return static_cast<std::int64_t>(value); }
inline std::int64_t number(Id auto id) { return index(id); }
inline std::int64_t number(llvm::MCRegister reg) { return reg.id(); }
inline std::int64_t number(llvm::LaneBitmask lanes) { return number(lanes.getAsInteger()); }
inline std::int64_t number(llvm::StringRef name) { return number(std::size_t{hash_value(name)}); }
inline std::int64_t number(const llvm::TargetRegisterClass *regClass) {
  return regClass ? regClass->getID() : index(RegClass::none);
}

class Tally {
public:
  /// The IDs that the comparisons which follow are about.
  void about(unsigned first, unsigned second = 0, unsigned third = 0) {
    ids_ = {first, second, third};
  }

  void same(const char *query, const auto &ours, const auto &theirs) {
    if (number(ours) != number(theirs))
      note(query, number(ours), number(theirs));
  }

  void sameList(const char *query, const auto &ours, const auto &theirs) {
    auto other = theirs.begin();
    for (const auto &element : ours) {
      if (other == theirs.end())
        return note(query, number(element), -1);
      same(query, element, *other);
      ++other;
    }
    if (other != theirs.end())
      note(query, -1, number(*other));
  }

  /// Empty if all agreed.
  std::string report() const {
    std::string result;
    for (const auto &[query, difference] : differences_)
      result += "\n" + query + ", " + llvm::utostr(difference.count) + " times, first " +
                difference.first;
    return result;
  }

private:
  struct Difference {
    std::size_t count = 0;
    std::string first;
  };

  [[gnu::noinline]] void note(const char *query, std::int64_t ours, std::int64_t theirs) {
    Difference &difference = differences_[query];
    if (difference.count++ != 0)
      return;
    llvm::raw_string_ostream(difference.first) << "at " << ids_[0] << ' ' << ids_[1] << ' '
                                               << ids_[2] << ": " << ours << ", not " << theirs;
  }

  std::array<unsigned, 3> ids_{};
  std::map<std::string, Difference> differences_;
};

} // namespace tessel::test
