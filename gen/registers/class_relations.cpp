// The relations between classes. Stock and derived classes go through the same code, which looks
// only at members, sizes and sub-registers.
#include "class_sets.hpp"
#include "phases.hpp"

using namespace llvm;

namespace tessel::gen {
namespace {

/// Whether a register that is spilled as `sub` may stand where `super` is wanted.
bool canStandFor(const ClassSize &sub, const ClassSize &super) {
  return super.size <= sub.size && super.spillSize <= sub.spillSize && super.spillAlignment != 0 &&
         sub.spillAlignment % super.spillAlignment == 0;
}

class Relations {
public:
  explicit Relations(RegisterFile &file) : file_(file), sets_(file) {}

  void deriveSubClasses() {
    const std::size_t count = file_.classes.size();
    std::vector<std::vector<Slide>> members;
    for (const RegClass regClass : file_.classes.ids())
      members.push_back(sets_.identity(regClass));

    for (std::size_t own = count; own-- > 0;) {
      ClassDesc &desc = at(own);
      desc.subClasses.resize(count);
      desc.subClasses.set(own);
      const auto holds = [&](std::size_t other) {
        return !desc.isArtificial && sets_.mapsInto(members[other], idAt<RegClass>(own)) &&
               canStandFor(at(other).size(), desc.size());
      };
      for (std::size_t later = own + 1; later < count; ++later)
        if (!desc.subClasses.test(later) && holds(later))
          desc.subClasses |= at(later).subClasses;
      // Equal classes are sub-classes of each other, but LLVM sees only those that are neighbours.
      for (std::size_t earlier = own; earlier > 0 && holds(earlier - 1); --earlier)
        desc.subClasses.set(earlier - 1);
    }

    for (const RegClass super : file_.classes.ids())
      for (const unsigned sub : file_.classes[super].subClasses.set_bits())
        if (sub != index(super))
          at(sub).superClasses.push_back(super);
  }

  void deriveSubRegClasses() {
    for (ClassDesc &desc : file_.classes) {
      desc.atIndex.resize(file_.indices.size());
      desc.superRegClasses.resize(file_.indices.size());
    }
    for (const RegClass regClass : file_.classes.ids())
      followIndices(regClass);
    for (const RegClass regClass : file_.classes.ids()) {
      file_.classes[regClass].atIndex.front() = {regClass, regClass};
      for (const SubRegIndex subIndex : file_.realIndices())
        if (file_.classes[regClass].atIndex[subIndex].subClass != RegClass::none)
          chooseSubRegClass(regClass, subIndex);
    }
  }

private:
  ClassDesc &at(std::size_t number) const { return file_.classes[idAt<RegClass>(number)]; }
  std::size_t numMembers(RegClass regClass) const { return file_.classes[regClass].members.size(); }

  void followIndices(RegClass regClass) {
    ClassDesc &desc = file_.classes[regClass];
    auto &holders = holders_.emplace_back(file_.indices.size());
    sets_.project(regClass, projections_);
    for (const SubRegIndex subIndex : file_.realIndices()) {
      const RegMap map = projections_[subIndex];
      if (map.empty())
        continue;
      if (const RegSet domain = domainOf(map); sizeOf(domain) < desc.members.size()) {
        if (!file_.indices[subIndex].isArtificial)
          desc.atIndex[subIndex].subClass = sets_.find(domain, desc.size());
        continue;
      }
      desc.atIndex[subIndex].subClass = regClass;
      sets_.classesHolding(map, found_);
      erase_if(found_, [&](RegClass holder) { return file_.classes[holder].isArtificial; });
      for (const RegClass holder : found_)
        file_.classes[holder].superRegClasses[subIndex].push_back(regClass);
      holders[subIndex] = found_;
    }
  }

  /// Finds the largest sub-class whose sub-registers fit in some class. Of the classes they fit in,
  /// takes the largest that is no larger than that sub-class, or else the smallest.
  void chooseSubRegClass(RegClass regClass, SubRegIndex subIndex) {
    const auto isLarger = [&](RegClass a, RegClass b) {
      const auto rank = [&](RegClass id) {
        return std::tuple(numMembers(id), id == regClass, -index(id));
      };
      return rank(a) > rank(b);
    };
    ClassAtIndex &answer = file_.classes[regClass].atIndex[subIndex];

    RegClass whole = answer.subClass;
    if (whole != regClass || holders_[whole][subIndex].empty()) {
      whole = RegClass::none;
      for (const unsigned number : file_.classes[answer.subClass].subClasses.set_bits()) {
        const RegClass sub = idAt<RegClass>(number);
        if (!holders_[sub][subIndex].empty() && (whole == RegClass::none || isLarger(sub, whole)))
          whole = sub;
      }
      if (whole == RegClass::none)
        return;
    }

    found_ = holders_[whole][subIndex];
    sort(found_, isLarger);
    const auto snug =
        find_if(found_, [&](RegClass id) { return numMembers(id) <= numMembers(whole); });
    answer.subRegClass = snug == found_.end() ? found_.back() : *snug;
  }

  RegisterFile &file_;
  ClassSets sets_;
  /// The classes that hold all of a class's sub-registers at an index.
  IdTable<RegClass, IdTable<SubRegIndex, std::vector<RegClass>>> holders_;
  Projections projections_;
  std::vector<RegClass> found_;
};

} // namespace

void relateClasses(RegisterFile &file) {
  Relations relations(file);
  relations.deriveSubClasses();
  relations.deriveSubRegClasses();
}

void summariseClasses(RegisterFile &file) {
  for (const RegClass regClass : file.classes.ids()) {
    ClassDesc &desc = file.classes[regClass];
    for (const SubRegIndex subIndex : file.realIndices())
      if (desc.atIndex[subIndex].subClass != RegClass::none)
        desc.lanes |= file.indices[subIndex].lanes;
    desc.lanes = std::max<LaneMask>(desc.lanes, 1);

    for (const Reg reg : desc.members) {
      RegisterDesc &member = file.registers[reg];
      if (desc.traits.isAllocatable)
        member.flags |= rows::inAllocatableClass;
      if (member.minimalClass == RegClass::none ||
          file.classes[member.minimalClass].subClasses.test(index(regClass)))
        member.minimalClass = regClass;
      if (desc.baseOrder && (member.baseClass == RegClass::none ||
                             desc.baseOrder < file.classes[member.baseClass].baseOrder))
        member.baseClass = regClass;
    }
  }
}

} // namespace tessel::gen
