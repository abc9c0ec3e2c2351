// A description's finished register file, and the questions that the generator's phases ask of it.
#pragma once

#include "file.hpp"

#include <memory>

namespace llvm {
class RecordKeeper;
} // namespace llvm

namespace tessel::gen {

class RegisterReader;

class RegisterModel {
public:
  explicit RegisterModel(const llvm::RecordKeeper &records);
  ~RegisterModel();

  /// Makes `mode` the default one.
  void assumeMode(const llvm::Record *mode);

  const RegisterFile &file() const { return file_; }

  // From records to IDs. A record of the wrong kind is an error at its line.
  Reg reg(const llvm::Record *record) const;
  /// Also takes a `RegisterOperand`, and a `RegClassByHwMode`, which it resolves in the default
  /// mode.
  RegClass regClass(const llvm::Record *record) const;
  /// None unless `record` is a `RegClassByHwMode` or a `RegisterOperand` of one.
  ModalClass modalClass(const llvm::Record *record) const;
  SubRegIndex subRegIndex(const llvm::Record *record) const;
  RegMask mask(const llvm::Record *record) const;

  // These answer as RegisterInfo<T> does, but take no `RegClass::none`.
  llvm::StringRef name(RegClass regClass) const { return file_.classes[regClass].name; }
  llvm::ArrayRef<const llvm::Record *> valueTypes(RegClass regClass) const;
  bool contains(RegClass regClass, Reg reg) const;
  bool isSubClass(RegClass sub, RegClass super) const;
  RegClass commonSubClass(RegClass a, RegClass b) const;
  RegClass subClassWithSubRegister(RegClass regClass, SubRegIndex subIndex) const;
  RegClass subRegisterClass(RegClass regClass, SubRegIndex subIndex) const;
  /// The position and the width of a sub-register.
  std::pair<unsigned, unsigned> bitsOf(SubRegIndex subIndex) const;
  bool overlap(Reg a, Reg b) const;

private:
  RegisterFile file_;
  std::unique_ptr<RegisterReader> reader_;
};

} // namespace tessel::gen
