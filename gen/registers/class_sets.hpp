// Set algebra on register classes, 64 registers at a time. Tuples are numbered in step with their
// parts, so "take the sub-register at this index" slides whole words of a bit set by one distance.
// That makes the cost of a question proportional to a class's words, not to its members.
#pragma once

#include "file.hpp"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

namespace tessel::gen {

/// The members of a set among the registers from `64 * word` up.
struct Chunk {
  std::uint64_t word;
  std::uint64_t bits;
};

/// Chunks that are not empty, in ascending order.
using RegSet = llvm::SmallVector<Chunk, 24>;

std::size_t sizeOf(const RegSet &set);
std::vector<Reg> elementsOf(const RegSet &set);

/// Registers of one word whose images all lie `distance` further on.
struct Slide {
  std::uint32_t word;
  std::int32_t distance;
  std::uint64_t bits;
};

/// A map from registers to registers, in ascending order of words.
using RegMap = llvm::ArrayRef<Slide>;

RegSet domainOf(RegMap map);

/// For one class, the map from its real members to their sub-registers at each index. That at
/// `SubRegIndex::none` takes every member to itself.
using Projections = IdTable<SubRegIndex, std::vector<Slide>>;

class ClassSets {
public:
  /// Starts with the classes that `file` has now.
  explicit ClassSets(const RegisterFile &file);

  /// Takes in the class that was just appended to the file.
  void addLastClass() { add(idAt<RegClass>(file_.classes.size() - 1)); }

  /// The class with these members and sizes, or none. Of several, the first by name.
  RegClass find(const RegSet &members, const ClassSize &size) const;

  /// Overwrites `result`, reusing its storage.
  void project(RegClass regClass, Projections &result) const;
  std::vector<Slide> identity(RegClass regClass) const;

  /// At least every class that holds an image of `map`.
  llvm::BitVector classesNear(RegMap map) const;
  /// The classes that hold all images of `map`, which is not empty, in ascending order.
  void classesHolding(RegMap map, std::vector<RegClass> &result) const;

  /// The registers whose images are in `regClass`.
  RegSet preimage(RegMap map, RegClass regClass) const;
  bool mapsInto(RegMap map, RegClass regClass) const;

private:
  struct IndexedSlide {
    SubRegIndex index;
    Slide slide;
  };

  void add(RegClass regClass);
  std::uint64_t imagesIn(Slide slide, RegClass regClass) const;

  const RegisterFile &file_;
  /// By word.
  std::vector<std::vector<IndexedSlide>> slides_;
  /// By word: the classes with a member there.
  std::vector<llvm::BitVector> classesByWord_;
  IdTable<Reg, llvm::BitVector> classesByRegister_;
  IdTable<RegClass, RegSet> members_;
  /// The same as whole arrays of words, with an empty word at either end.
  IdTable<RegClass, std::vector<std::uint64_t>> denseMembers_;
  llvm::StringMap<llvm::SmallVector<RegClass, 1>> classesByMembers_;
};

} // namespace tessel::gen
