// A description's registers and classes, and the questions that the generator's phases ask of them.
#pragma once

#include "tessel/registers/ids.hpp"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>

#include <map>
#include <vector>

namespace llvm {
class Record;
class RecordKeeper;
} // namespace llvm

namespace tessel::gen {

class RegisterModel {
public:
  explicit RegisterModel(const llvm::RecordKeeper &records);

  Reg reg(const llvm::Record *record) const;
  /// Also takes a `RegisterOperand`.
  RegClass regClass(const llvm::Record *record) const;
  SubRegIndex subRegIndex(const llvm::Record *record) const;
  RegMask mask(const llvm::Record *record) const;

  llvm::StringRef name(RegClass regClass) const;
  llvm::ArrayRef<const llvm::Record *> valueTypes(RegClass regClass) const;
  bool contains(RegClass regClass, Reg reg) const;
  /// A class is its own sub-class.
  bool isSubClass(RegClass sub, RegClass super) const;
  RegClass commonSubClass(RegClass a, RegClass b) const;
  RegClass subClassWithSubRegister(RegClass regClass, SubRegIndex subIndex) const;
  RegClass subRegisterClass(RegClass regClass, SubRegIndex subIndex) const;
  bool overlap(Reg a, Reg b) const;

  std::vector<const llvm::Record *> regs, classes, indices, masks;
  std::vector<std::map<SubRegIndex, Reg>> subRegs;
  std::vector<llvm::BitVector> units, members, preserved;

private:
  unsigned number(const llvm::Record *record, llvm::StringRef kind) const;

  std::vector<std::vector<const llvm::Record *>> types_;
  llvm::DenseMap<const llvm::Record *, unsigned> numbers_;
};

} // namespace tessel::gen
