// The instructions of one rule's result as they are gathered. Every register class is settled
// here, with a copy wherever a value's own class does not do, so the selector checks none.
#pragma once

#include "rule.hpp"

namespace tessel::gen {

/// What part of a result stands for.
struct Term {
  enum class Kind : std::uint8_t {
    nothing,
    node,
    temporary,
    physical,
    number,
    transformed,
    grouped,
    rest
  };

  Kind kind = Kind::nothing;
  /// A number, a temporary's position, a register, or a position in an operand group.
  std::int64_t value = 0;
  /// The matched node, or the one that is transformed.
  const Pattern *node = nullptr;
  Path path = Path::root;
  /// The body of a transform, or the function of a group.
  std::string body;
  /// For messages.
  std::string spelling;
  /// On a target with lanes, the part of a matched node that is meant.
  SubRegIndex part = SubRegIndex::none;
};

class Sequence {
public:
  Sequence(const Rule &rule, const Description &target) : rule_(rule), target_(target) {}

  /// Emits an instruction on its inputs, and returns its first result.
  Term emit(const Instruction &instruction, llvm::ArrayRef<Term> inputs);
  Term copy(const Term &source, RegClass to);
  /// Copies `source` to a physical register.
  Term assign(const Term &reg, const Term &source);
  Term extractSubRegister(const Term &source, SubRegIndex part);
  /// INSERT_SUBREG into `base`, or SUBREG_TO_REG if that is a number.
  Term insertSubRegister(const Term &base, const Term &source, SubRegIndex part, RegClass to);
  /// REG_SEQUENCE.
  Term join(RegClass to, llvm::ArrayRef<std::pair<Term, SubRegIndex>> parts);
  Term undefined(RegClass regClass);
  /// What the instruction that defined `first` defined next.
  Term secondResult(const Term &first) const;
  /// Makes `value`, which an instruction has just defined, the register of a matched node.
  Term alsoDefine(const Term &node, const Term &value);

  /// Makes `value` the rule's result.
  Plan finish(const Term &value);

private:
  Term reject(const llvm::Twine &message) const;
  Term addTemporary(RegClass regClass);
  static PlannedOperand define(const Term &temporary);
  RegClass classOf(const Term &term) const;
  bool holds(RegClass regClass, Type type) const;
  PlannedOperand asRegister(const Term &term, RegClass wanted, bool takesPhysical,
                            const llvm::Twine &place);
  PlannedOperand asImmediate(const Term &term, const llvm::Twine &place) const;
  void bindResult(Term value);
  void markDeadDefinitions();
  void markLiveImplicitDefs();
  void attachAccess();
  void attachGlue();
  void pinOperands();
  void limitSize() const;

  // For a target with lanes (lane_sequence.cpp).
  PlannedOperand asLaneRegister(const Term &term, RegClass wanted, const llvm::Twine &place);
  PlannedOperand placeNode(const Term &term, RegClass wanted, const llvm::Twine &place);
  void countUniformReads(PlannedStep &step) const;
  Term inResultBank(const Term &value);
  RegClass classOf(const InstructionOperand &operand) const;

  const Rule &rule_;
  const Description &target_;
  Plan plan_;
};

} // namespace tessel::gen
