// Reads what the records say of registers and classes, and nothing that must be worked out.
#pragma once

#include "file.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/TableGen/Record.h>
#include <llvm/TableGen/SetTheory.h>

namespace tessel::gen {

class RegisterReader {
public:
  RegisterReader(const llvm::RecordKeeper &records, RegisterFile &file);

  const llvm::RecordKeeper &records() const { return records_; }
  bool isStock() const { return isStock_; }

  /// Modes, indices, registers with tuples, and the classes that the description declares.
  void readDeclarations();
  /// To be called once the classes have their final numbers.
  void numberClasses();

  /// The records of a kind in the order of their numbers: by name, or for a stock target, as the
  /// records of "Stock<kind>" are defined.
  std::vector<const llvm::Record *> inOrder(llvm::StringRef kind) const;

  /// Each fails at `user` if `record` is not of the kind.
  Reg reg(const llvm::Record *record, const llvm::Record *user) const;
  SubRegIndex subIndex(const llvm::Record *record, const llvm::Record *user) const;
  RegClass regClass(const llvm::Record *record, const llvm::Record *user) const;

  /// The registers that a set expression in `user` stands for.
  std::vector<Reg> evaluate(const llvm::Init *expression, const llvm::Record *user);

  /// What a `HwModeSelect` gives for each mode, or null. All null if `select` is.
  ByMode<const llvm::Record *> choices(const llvm::Record *select) const;
  /// The same, with the choice for `DefaultMode` filling the gaps.
  ByMode<const llvm::Record *> choicesOrDefault(const llvm::Record *select) const;

private:
  class TupleExpander;

  /// A register that a `RegisterTuples` makes.
  struct Tuple {
    /// Bare of fields. Set expressions need some record to stand for it.
    std::unique_ptr<llvm::Record> standIn;
    const llvm::Record *source;
    std::vector<const llvm::Record *> parts;
  };

  void readIndices();
  void readRegisters();
  void numberRegisters(llvm::ArrayRef<const llvm::Record *> records);
  const llvm::Record *prototypeOf(const llvm::Record *record) const;
  void readRegister(const llvm::Record *record, RegisterDesc &desc);
  void readParts(RegisterDesc &desc, llvm::ArrayRef<const llvm::Record *> parts);
  void readClass(const llvm::Record *record);

  const llvm::RecordKeeper &records_;
  RegisterFile &file_;
  bool isStock_;
  llvm::SetTheory sets_;
  llvm::DenseMap<const llvm::Record *, Tuple> tuples_;
  llvm::DenseMap<const llvm::Record *, Reg> registers_;
  llvm::DenseMap<const llvm::Record *, SubRegIndex> indices_;
  llvm::DenseMap<const llvm::Record *, RegClass> classes_;
};

/// stock.cpp: takes over what LLVM has derived and what cannot be worked out again.
void readStockTables(RegisterReader &reader, RegisterFile &file);

/// groups.cpp: masks, categories, banks and modal classes, which need finished classes.
void readGroups(RegisterReader &reader, RegisterFile &file);

} // namespace tessel::gen
