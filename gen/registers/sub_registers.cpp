// Finds and names all sub-registers. A register has its parts, all that its parts have, and any
// register that straddles its parts, as D1_D2 straddles the halves of Q0_Q1. Each must have exactly
// one index.
#include "interner.hpp"
#include "phases.hpp"

#include <llvm/ADT/DenseSet.h>

using namespace llvm;

namespace tessel::gen {
namespace {

constexpr unsigned maxDepth = 256;

/// The sub-registers of the one register being worked on, by index and by number.
class Workbench {
public:
  explicit Workbench(const RegisterFile &file) : indexOf_(file.registers.size()) {}

  Reg at(SubRegIndex subIndex) const {
    return index(subIndex) < regAt_.size() ? regAt_[subIndex] : Reg::none;
  }
  SubRegIndex indexOf(Reg reg) const { return indexOf_[reg]; }

  void put(SubReg sub) {
    if (index(sub.index) >= regAt_.size())
      regAt_.resize(index(sub.index) + 1);
    regAt_[sub.index] = sub.reg;
    indexOf_[sub.reg] = sub.index;
    used_.resize(regAt_.size());
    used_.set(index(sub.index));
  }

  /// In the order of their indices.
  std::vector<SubReg> contents() const {
    std::vector<SubReg> result;
    result.reserve(used_.count());
    for (const unsigned number : used_.set_bits())
      result.push_back({idAt<SubRegIndex>(number), regAt_[idAt<SubRegIndex>(number)]});
    return result;
  }

  /// `subRegs` must be the contents.
  void clear(ArrayRef<SubReg> subRegs) {
    for (const SubReg sub : subRegs) {
      regAt_[sub.index] = Reg::none;
      indexOf_[sub.reg] = SubRegIndex::none;
    }
    used_.reset();
  }

private:
  IdTable<SubRegIndex, Reg> regAt_;
  IdTable<Reg, SubRegIndex> indexOf_;
  BitVector used_;
};

/// Gives each register its parts and everything within them, parts first.
class NestedRegisters {
public:
  explicit NestedRegisters(RegisterFile &file)
      : file_(file), bench_(file), heights_(file.registers.size(), unvisited) {}

  /// Returns how many levels of registers `reg` is made of.
  unsigned visit(Reg reg, unsigned depth = 1) {
    RegisterDesc &desc = file_.registers[reg];
    if (heights_[reg] == inProgress)
      fail(desc.record, "register '" + desc.name + "' is its own sub-register");
    if (heights_[reg] != unvisited)
      return heights_[reg];

    heights_[reg] = inProgress;
    for (const SubReg part : desc.parts)
      file_.indices[part.index].isArtificial &= file_.registers[part.reg].isArtificial();
    unsigned height = 1;
    for (const SubReg part : desc.parts) {
      if (depth <= maxDepth)
        height = std::max(height, 1 + visit(part.reg, depth + 1));
      if (depth > maxDepth || height > maxDepth)
        fail(desc.record, "sub-registers nest more than " + Twine(maxDepth) + " deep");
    }
    gather(desc);
    return heights_[reg] = height;
  }

private:
  static constexpr unsigned unvisited = 0;
  static constexpr unsigned inProgress = ~0U;

  void gather(RegisterDesc &desc) {
    for (const SubReg part : desc.parts)
      name(desc, part);

    // An inner register keeps the index it has within its part, unless an earlier one took it.
    for (const SubReg part : desc.parts) {
      for (const SubReg inner : file_.registers[part.reg].subRegs) {
        if (bench_.at(inner.index) == Reg::none)
          name(desc, inner);
        else
          unnamed_.insert(index(inner.reg));
      }
    }
    if (!unnamed_.empty())
      nameByComposition(desc);

    noteConcatenations(desc);
    desc.subRegs = bench_.contents();
    bench_.clear(desc.subRegs);
  }

  void nameByComposition(const RegisterDesc &desc) {
    std::vector<SubReg> outers = desc.parts;
    for (std::size_t next = 0; next < outers.size(); ++next) {
      const SubReg outer = outers[next];
      for (const SubReg inner : file_.registers[outer.reg].subRegs) {
        const SubRegIndex known = file_.indices[outer.index].compose(inner.index);
        if (known == SubRegIndex::none || bench_.at(known) != Reg::none)
          continue;
        if (unnamed_.erase(index(inner.reg))) {
          name(desc, {known, inner.reg});
          outers.push_back({known, inner.reg});
        }
      }
    }

    // The rest get new indices. Starting from the innermost names lets more registers share them.
    for (const SubReg outer : reverse(outers))
      for (const SubReg inner : file_.registers[outer.reg].subRegs)
        if (unnamed_.erase(index(inner.reg)))
          name(desc, {composedIndex(desc, outer.index, inner.index), inner.reg});
  }

  SubRegIndex composedIndex(const RegisterDesc &user, SubRegIndex outer, SubRegIndex inner) {
    if (const SubRegIndex known = file_.indices[outer].compose(inner); known != SubRegIndex::none)
      return known;
    const SubRegIndex result =
        file_.indices.add({.name = file_.indices[outer].name + "_then_" + file_.indices[inner].name,
                           .record = user.record,
                           .ranges = ByMode<BitRange>(file_.modes.size())});
    addComposition(file_, outer, inner, result);
    return result;
  }

  void name(const RegisterDesc &desc, SubReg sub) {
    const std::string &indexName = file_.indices[sub.index].name;
    const std::string &regName = file_.registers[sub.reg].name;
    if (const Reg other = bench_.at(sub.index); other != Reg::none && other != sub.reg)
      fail(desc.record, "in register '" + desc.name + "', index '" + indexName + "' names both '" +
                            file_.registers[other].name + "' and '" + regName + "'");
    const SubRegIndex other = bench_.indexOf(sub.reg);
    if (other != SubRegIndex::none && other != sub.index)
      fail(desc.record, "in register '" + desc.name + "', sub-register '" + regName +
                            "' has two indices, '" + file_.indices[other].name + "' and '" +
                            indexName + "'");
    bench_.put(sub);
  }

  /// The index of a part that its own pieces cover spells those pieces side by side.
  void noteConcatenations(const RegisterDesc &desc) {
    for (const SubReg part : desc.parts) {
      const RegisterDesc &whole = file_.registers[part.reg];
      std::vector<SubRegIndex> &pieces = file_.indices[part.index].concatenationOf;
      const auto isArtificial = [&](SubReg sub) { return file_.indices[sub.index].isArtificial; };
      if (pieces.empty() && whole.isCoveredBySubRegs && !whole.isArtificial() &&
          none_of(whole.parts, isArtificial))
        for (const SubReg piece : whole.parts)
          pieces.push_back(bench_.indexOf(piece.reg));
    }
  }

  RegisterFile &file_;
  Workbench bench_;
  IdTable<Reg, unsigned> heights_;
  DenseSet<unsigned> unnamed_;
};

/// Gives each covered register the covered registers that lie across its parts.
class StraddlingRegisters {
public:
  explicit StraddlingRegisters(RegisterFile &file)
      : file_(file), bench_(file), startingWith_(file.registers.size()),
        layouts_(file.registers.size()) {
    for (const SubRegIndex subIndex : file.realIndices()) {
      std::vector<SubRegIndex> &pieces = file.indices[subIndex].concatenationOf;
      if (!pieces.empty()) {
        pieces = flattened(subIndex, 0);
        concatenations_.try_emplace(bytesOf(pieces), subIndex);
      }
    }
    for (const Reg reg : file.realRegisters()) {
      const RegisterDesc &desc = file.registers[reg];
      if (desc.isCoveredBySubRegs && desc.parts.size() > 1)
        startingWith_[desc.parts.front().reg].push_back(reg);
      noteLayout(reg);
    }
  }

  void visit(Reg reg) {
    RegisterDesc &desc = file_.registers[reg];
    std::vector<SubReg> found = desc.subRegs;
    const std::size_t numNested = found.size();
    for (const SubReg sub : found)
      bench_.put(sub);

    for (std::size_t next = 0; next < found.size(); ++next) {
      for (const Reg candidate : startingWith_[found[next].reg]) {
        if (candidate == reg || bench_.indexOf(candidate) != SubRegIndex::none)
          continue;
        const SubRegIndex subIndex = indexAcross(desc, file_.registers[candidate]);
        if (subIndex == SubRegIndex::none || bench_.at(subIndex) != Reg::none)
          continue;
        found.push_back({subIndex, candidate});
        bench_.put(found.back());
      }
    }

    if (found.size() > numNested) {
      desc.subRegs = bench_.contents();
      noteLayout(reg);
      for (const SubReg sub : drop_begin(found, numNested))
        addCompositions(reg, sub);
    }
    bench_.clear(found);
  }

private:
  /// The pieces of an index, down to those that have none.
  std::vector<SubRegIndex> flattened(SubRegIndex subIndex, unsigned depth) const {
    const IndexDesc &desc = file_.indices[subIndex];
    if (desc.concatenationOf.empty())
      return {subIndex};
    if (depth > maxDepth)
      fail(desc.record, "sub-register index '" + desc.name + "' is a piece of itself");
    std::vector<SubRegIndex> result;
    for (const SubRegIndex piece : desc.concatenationOf)
      append_range(result, flattened(piece, depth + 1));
    return result;
  }

  /// The index that `candidate` would have in `user`. None unless all its parts are there.
  SubRegIndex indexAcross(const RegisterDesc &user, const RegisterDesc &candidate) {
    const auto isMissing = [&](SubReg part) {
      return bench_.indexOf(part.reg) == SubRegIndex::none;
    };
    if (any_of(reverse(candidate.parts), isMissing))
      return SubRegIndex::none;

    pieces_.clear();
    for (const SubReg part : candidate.parts) {
      const SubRegIndex subIndex = bench_.indexOf(part.reg);
      const std::vector<SubRegIndex> &smaller = file_.indices[subIndex].concatenationOf;
      if (smaller.empty())
        pieces_.push_back(subIndex);
      for (const SubRegIndex piece : smaller)
        pieces_.push_back(piece);
    }
    SubRegIndex &result = concatenations_[bytesOf(pieces_)];
    if (result == SubRegIndex::none)
      result = file_.indices.add(concatenate(user, pieces_));
    return result;
  }

  IndexDesc concatenate(const RegisterDesc &user, ArrayRef<SubRegIndex> pieces) const {
    const IndexDesc &first = file_.indices[pieces.front()];
    IndexDesc result{first.name, user.record, first.ranges, {}, pieces};
    for (const auto [before, piece] : zip(pieces, drop_begin(pieces))) {
      result.name += "_" + file_.indices[piece].name;
      for (const HwMode mode : file_.modes.ids()) {
        BitRange &range = result.ranges[mode];
        const BitRange left = file_.indices[before].ranges[mode];
        const BitRange right = file_.indices[piece].ranges[mode];
        const bool isSized = range.size != BitRange::unknown && right.size != BitRange::unknown;
        range.size = isSized ? range.size + right.size : BitRange::unknown;
        if (left.size == BitRange::unknown || right.offset != left.offset + left.size)
          range.offset = BitRange::unknown;
      }
    }
    return result;
  }

  void noteLayout(Reg reg) {
    pieces_.clear();
    for (const SubReg sub : file_.registers[reg].subRegs)
      pieces_.push_back(sub.index);
    layouts_[reg] = layoutNumbers_.intern(pieces_).number;
  }

  /// What lies within `outer` teaches the same as it did in any other register of this layout, so a
  /// GPU's million straddling registers come down to a few thousand cases.
  void addCompositions(Reg reg, SubReg outer) {
    if (!seen_.insert({layouts_[reg], index(outer.index), layouts_[outer.reg]}).second)
      return;
    for (const SubReg inner : file_.registers[outer.reg].subRegs) {
      const SubRegIndex result = bench_.indexOf(inner.reg);
      if (result == SubRegIndex::none)
        failUnnamed(file_, reg, inner.reg);
      // A new range may let a case already seen give another.
      if (addComposition(file_, outer.index, inner.index, result))
        seen_.clear();
    }
  }

  RegisterFile &file_;
  Workbench bench_;
  IdTable<Reg, std::vector<Reg>> startingWith_;
  StringMap<SubRegIndex> concatenations_;
  Interner layoutNumbers_;
  /// Registers with equal numbers here have the same indices.
  IdTable<Reg, unsigned> layouts_;
  DenseSet<std::tuple<unsigned, unsigned, unsigned>> seen_;
  std::vector<SubRegIndex> pieces_;
};

/// Lists each part followed by its own listing, and then whatever straddles the parts.
void list(RegisterFile &file, Reg reg, IdTable<Reg, SubRegIndex> &unlisted) {
  RegisterDesc &desc = file.registers[reg];
  if (!desc.listing.empty())
    return;
  for (const SubReg part : desc.parts)
    list(file, part.reg, unlisted);

  for (const SubReg sub : desc.subRegs)
    unlisted[sub.reg] = sub.index;
  desc.listing.reserve(desc.subRegs.size());
  const auto add = [&](SubReg sub) {
    if (const SubRegIndex subIndex = std::exchange(unlisted[sub.reg], {}); index(subIndex) != 0)
      desc.listing.push_back({subIndex, sub.reg});
  };
  for (const SubReg part : desc.parts) {
    add(part);
    for_each(file.registers[part.reg].listing, add);
  }
  for_each(desc.subRegs, add);
}

} // namespace

void nameSubRegisters(RegisterFile &file) {
  NestedRegisters nested(file);
  for (const Reg reg : file.realRegisters())
    nested.visit(reg);

  StraddlingRegisters straddling(file);
  for (const Reg reg : file.realRegisters())
    if (file.registers[reg].isCoveredBySubRegs)
      straddling.visit(reg);

  IdTable<Reg, SubRegIndex> unlisted(file.registers.size());
  for (const Reg reg : file.realRegisters())
    list(file, reg, unlisted);
}

} // namespace tessel::gen
