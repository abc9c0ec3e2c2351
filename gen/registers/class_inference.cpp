// Closes the set of classes under three ways of cutting one down, so that every constraint on a
// virtual register has an exact class:
//
//   A_with_i       the members of A that have a sub-register at i
//   A_and_B        the members of A that are in B
//   A_with_i_in_B  the members of A whose sub-register at i is in B
//
// A set of registers takes its name from the first cut that gives it.
#include "class_sets.hpp"
#include "phases.hpp"

using namespace llvm;

namespace tessel::gen {
namespace {

/// All indices, each before those that lie within it.
std::vector<SubRegIndex> outermostFirst(const RegisterFile &file) {
  std::vector<SubRegIndex> order;
  BitVector reached(file.indices.size());
  reached.set(index(SubRegIndex::none));
  const auto descend = [&](this const auto &self, SubRegIndex subIndex) -> void {
    if (reached.test(index(subIndex)))
      return;
    reached.set(index(subIndex));
    for (const SubRegIndex inner : reverse(file.indices[subIndex].composed))
      self(inner);
    order.push_back(subIndex);
  };
  for (std::size_t number = file.indices.size() - 1; number > 0; --number)
    descend(idAt<SubRegIndex>(number));
  std::ranges::reverse(order);
  return order;
}

class ClassInference {
public:
  explicit ClassInference(RegisterFile &file)
      : file_(file), sets_(file), indexOrder_(outermostFirst(file)),
        constraints_(file.classes.size()) {}

  /// Works in generations. When one has been cut, all earlier classes meet its offspring.
  void run() {
    std::size_t generationEnd = file_.classes.size();
    for (std::size_t next = 0; next < file_.classes.size();) {
      const RegClass current = idAt<RegClass>(next++);
      // An artificial class at the end of a generation also ends the meetings, as it does in LLVM.
      if (file_.classes[current].isArtificial)
        continue;
      sets_.project(current, projections_);
      cutByIndices(current);
      cutByClasses(current);
      cutBySubRegClasses(current, 0);
      if (next != generationEnd)
        continue;

      generationEnd = file_.classes.size();
      for (std::size_t old = 0; old < next && next < generationEnd; ++old) {
        sets_.project(idAt<RegClass>(old), projections_);
        cutBySubRegClasses(idAt<RegClass>(old), next);
      }
    }
  }

private:
  /// "Whose sub-register at `subIndex` is in `regClass`".
  struct Constraint {
    SubRegIndex subIndex = SubRegIndex::none;
    RegClass regClass = RegClass::none;
  };

  const std::string &name(RegClass regClass) const { return file_.classes[regClass].name; }
  const std::string &name(SubRegIndex subIndex) const { return file_.indices[subIndex].name; }

  bool isAllOf(RegClass regClass, const RegSet &subset) const {
    return sizeOf(subset) == file_.classes[regClass].members.size();
  }

  void cutByIndices(RegClass parent) {
    for (const SubRegIndex subIndex : file_.realIndices())
      if (!file_.indices[subIndex].isArtificial)
        require(parent, domainOf(projections_[subIndex]),
                name(parent) + Twine("_with_") + name(subIndex));
  }

  void cutByClasses(RegClass current) {
    const RegMap members = projections_[SubRegIndex::none];
    const auto spillOf = [&](RegClass regClass) {
      const ClassSize &size = file_.classes[regClass].size();
      return std::pair(size.spillSize, size.spillAlignment);
    };
    for (const BitVector near = sets_.classesNear(members);
         const unsigned number : near.set_bits()) {
      const RegClass other = idAt<RegClass>(number);
      // The result must be spillable as either.
      const bool isStricter = spillOf(other) > spillOf(current);
      const RegClass first = isStricter ? other : current;
      const RegClass second = isStricter ? current : other;
      require(first, sets_.preimage(members, other), name(first) + Twine("_and_") + name(second));
    }
  }

  void cutBySubRegClasses(RegClass parent, std::size_t firstCandidate) {
    BitVector implied(file_.indices.size());
    for (const SubRegIndex subIndex : indexOrder_) {
      const RegMap map = projections_[subIndex];
      if (map.empty() || implied.test(index(subIndex)) || !isAllOf(parent, domainOf(map)))
        continue;
      BitVector candidates = sets_.classesNear(map);
      candidates.reset(0, firstCandidate);
      bool fitsOneClass = false;
      for (const unsigned number : candidates.set_bits()) {
        const RegClass target = idAt<RegClass>(number);
        if (file_.classes[target].isArtificial)
          continue;
        if (sets_.mapsInto(map, target))
          fitsOneClass = true;
        else
          cut(parent, sets_.preimage(map, target), {subIndex, target});
      }
      // The class that holds all these sub-registers is cut by their own sub-registers in its turn.
      // Meeting those cuts here gives all that the indices within this one would.
      if (fitsOneClass)
        for (const SubRegIndex inner : file_.indices[subIndex].composed)
          implied.set(index(inner));
    }
  }

  void cut(RegClass parent, const RegSet &members, Constraint constraint) {
    // "At i in (B with j in C)" is named as "at i-then-j in C".
    const Constraint inner = constraints_[constraint.regClass];
    const SubRegIndex composed = file_.indices[constraint.subIndex].compose(inner.subIndex);
    if (composed != SubRegIndex::none)
      constraint = {composed, inner.regClass};
    require(parent, members,
            name(parent) + Twine("_with_") + name(constraint.subIndex) + "_in_" +
                name(constraint.regClass),
            constraint);
  }

  void require(RegClass parent, const RegSet &members, const Twine &newName) {
    require(parent, members, newName, Constraint());
  }

  /// Makes sure that a class has `members` and the sizes of `parent`.
  void require(RegClass parent, const RegSet &members, const Twine &newName,
               Constraint constraint) {
    const ClassDesc &from = file_.classes[parent];
    if (members.empty() || sets_.find(members, from.size()) != RegClass::none)
      return;
    ClassDesc desc{.name = newName.str(),
                   .record = from.record,
                   .isInferred = true,
                   .members = elementsOf(members),
                   .sizes = from.sizes};
    desc.isArtificial = file_.areArtificial(desc.members);
    if (desc.isArtificial)
      return;
    file_.classes.add(std::move(desc));
    sets_.addLastClass();
    constraints_.push_back(constraint);
  }

  RegisterFile &file_;
  ClassSets sets_;
  std::vector<SubRegIndex> indexOrder_;
  /// What made each class, if it was a constraint.
  IdTable<RegClass, Constraint> constraints_;
  Projections projections_;
};

/// The smallest allocatable super-class, or failing that the smallest.
const ClassDesc &nearestSuperClass(const RegisterFile &file, const ClassDesc &desc) {
  if (desc.superClasses.empty())
    fail(desc.record,
         "a class of alignment 0 can have no sub-class, but '" + desc.name + "' is needed");
  for (const RegClass super : reverse(desc.superClasses))
    if (file.classes[super].traits.isAllocatable)
      return file.classes[super];
  return file.classes[desc.superClasses.back()];
}

void inherit(ClassDesc &desc, const ClassDesc &super, std::size_t numRegisters) {
  BitVector isMember(numRegisters);
  for (const Reg reg : desc.members)
    isMember.set(index(reg));
  desc.traits = super.traits;
  for (const std::vector<Reg> &order : super.orders)
    copy_if(order, std::back_inserter(desc.orders.emplace_back()),
            [&](Reg reg) { return isMember.test(index(reg)); });
}

bool hasDisjunctSubRegs(const RegisterFile &file, Reg reg) {
  const std::vector<SubReg> &parts = file.registers[reg].parts;
  return parts.size() > 1 || (parts.size() == 1 && hasDisjunctSubRegs(file, parts[0].reg));
}

} // namespace

void inferClasses(RegisterFile &file) {
  ClassInference(file).run();
  // This puts every class before its sub-classes.
  std::ranges::stable_sort(file.classes, [](const ClassDesc &a, const ClassDesc &b) {
    return std::tuple(a.size(), b.members.size(), StringRef(a.name)) <
           std::tuple(b.size(), a.members.size(), StringRef(b.name));
  });
}

void completeClasses(RegisterFile &file) {
  for (ClassDesc &desc : file.classes) {
    if (desc.isInferred)
      inherit(desc, nearestSuperClass(file, desc), file.registers.size());
    desc.isCoveredBySubRegs =
        all_of(desc.members, [&](Reg reg) { return file.registers[reg].isCoveredBySubRegs; });
    desc.hasDisjunctSubRegs =
        any_of(desc.members, [&](Reg reg) { return hasDisjunctSubRegs(file, reg); });
  }
}

} // namespace tessel::gen
