// What every phase of `-gen-selector` needs to know of a target: its machine, its legal types, and
// the numbers of its operations and conditions.
#pragma once

#include "existing.hpp"
#include "instructions.hpp"
#include "lanes.hpp"
#include "tessel/legalize/target_tables.hpp"

#include <llvm/ADT/StringMap.h>
#include <llvm/TableGen/Error.h>
#include <llvm/TableGen/Record.h>

#include <bitset>

namespace tessel::gen {

using llvm::Record;
using TypeSet = std::bitset<simpleTypes.size()>;

std::string nameOf(Type type);

/// Numbers distinct values in the order that they are first seen.
template <class T>
class Numbering {
public:
  unsigned operator()(const T &value) {
    const auto [entry, isNew] = numbers_.try_emplace(value, values_.size());
    if (isNew)
      values_.push_back(value);
    return entry->second;
  }

  const std::vector<T> &values() const { return values_; }

private:
  std::map<T, unsigned> numbers_;
  std::vector<T> values_;
};

/// In the order of their definition.
std::vector<const Record *> definitionsOf(const llvm::RecordKeeper &records,
                                          llvm::StringRef className);

/// Null if the field is unset.
const Record *optionalDef(const Record *record, llvm::StringRef field);

/// What a piece of C++ is called in reports, and its text between `#line` directives.
struct BodyOrigin {
  std::string name;
  std::string located;
};

class Description {
public:
  explicit Description(const llvm::RecordKeeper &records);

  std::optional<Type> findType(const Record *valueType) const;
  /// It is an error at `user` if Tessel has no such type.
  Type type(const Record *valueType, const Record *user) const;
  /// Leaves out those that Tessel does not have.
  TypeSet types(llvm::ArrayRef<const Record *> valueTypes) const;
  /// `RegClass::none` if the type is not legal on any subtarget.
  RegClass classOf(Type type) const;
  Reg zeroOf(Type type) const;

  /// Of an SDNode or an intrinsic. If the graph has no such operation, that is an error at `user`,
  /// unless an existing pattern uses it: it then becomes one of the target's own.
  Op op(const Record *node, const Record *user);
  /// Of one of `targetNodes`.
  Op ownOp(const Record *node) const;
  std::string_view name(Op op) const;
  Condition condition(llvm::ArrayRef<const Record *> predicates);
  const Instruction &instruction(llvm::StringRef name) const;

  /// Remembers the first record that a predicate's C++ came from.
  void noteOrigin(const std::string &text, const Record *record, const std::string &located);
  BodyOrigin originOf(const std::string &text) const;

  const llvm::RecordKeeper &records;
  const Record *machine;
  const Existing existing;
  RegisterModel registers;
  const InstructionModel instructions;
  Type pointer;
  /// That one and the others.
  TypeSet pointers;
  Reg stackPointer = Reg::none;
  std::vector<RegisterType> registerTypes;
  TypeSet legalTypes;
  std::optional<LaneModel> lanes;
  /// The target's own SDNodes. They come first among `opNames`, before its intrinsics.
  std::vector<const Record *> targetNodes;
  Numbering<std::string> opNames;
  /// C++ expressions, by `Condition`.
  Numbering<std::string> conditions;

private:
  void readRegisterTypes();

  llvm::StringMap<Type> typesByName_;
  llvm::StringMap<Op> coreOps_;
  std::map<std::string, BodyOrigin> origins_;
};

} // namespace tessel::gen
