// Tessel's tables for a stock target hold LLVM's numbers for registers, classes and opcodes. With a
// libLLVM that numbers them otherwise they would give wrong code, so the import records a digest of
// libLLVM's tables and each tool compares it when it starts.
#pragma once

#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/xxhash.h>

#include <bit>
#include <cstdint>

namespace tessel {
namespace detail {

/// Each step is a bijection of the state, so a change to any one number changes the result.
class Digest {
public:
  void add(std::uint64_t number) { state_ = std::rotl(state_ ^ number, 23) * 0x9e3779b97f4a7c15; }
  void add(llvm::StringRef bytes) { add(llvm::xxh3_64bits(bytes)); }
  void add(llvm::ArrayRef<llvm::MCPhysReg> regs) {
    add(llvm::StringRef(reinterpret_cast<const char *>(regs.data()),
                        regs.size() * sizeof(regs[0])));
  }
  std::uint64_t value() const { return state_; }

private:
  std::uint64_t state_ = 1;
};

} // namespace detail

/// Covers the names, encodings and structure of registers, and the names and members of classes.
inline std::uint64_t fingerprint(const llvm::MCRegisterInfo &info) {
  detail::Digest digest;
  digest.add(std::uint64_t{info.getNumSubRegIndices()} << 32 | info.getNumRegUnits());
  for (unsigned reg = 1; reg < info.getNumRegs(); ++reg) {
    // These are offsets into pooled lists, and move when a list changes.
    const llvm::MCRegisterDesc &desc = info.get(reg);
    digest.add(std::uint64_t{desc.SubRegs} << 32 | desc.SubRegIndices);
    digest.add(std::uint64_t{desc.RegUnits} << 32 | info.getEncodingValue(reg));
    digest.add(info.getName(reg));
  }
  for (const llvm::MCRegisterClass &regClass : info.regclasses()) {
    digest.add(info.getRegClassName(&regClass));
    digest.add(llvm::ArrayRef(regClass.begin(), regClass.end()));
    digest.add(regClass.getSizeInBits());
  }
  return digest.value();
}

/// Covers the name and flags of each opcode, and the counts and place of its operands in their
/// pool.
inline std::uint64_t fingerprint(const llvm::MCInstrInfo &info) {
  detail::Digest digest;
  for (unsigned opcode = 0; opcode < info.getNumOpcodes(); ++opcode) {
    const llvm::MCInstrDesc &desc = info.get(opcode);
    digest.add(info.getName(opcode));
    digest.add(desc.Flags);
    digest.add(std::uint64_t{desc.OpInfoOffset} << 48 | std::uint64_t{desc.ImplicitOffset} << 32 |
               std::uint64_t{desc.NumOperands} << 16 | desc.NumDefs);
  }
  return digest.value();
}

/// Fails unless libLLVM's tables are the ones that these were imported from.
template <class RegisterTables, class InstructionTables>
llvm::Error checkStockTables(const llvm::MCRegisterInfo &registers,
                             const llvm::MCInstrInfo &instructions) {
  const bool sameRegisters = fingerprint(registers) == RegisterTables::fingerprint;
  if (sameRegisters && fingerprint(instructions) == InstructionTables::fingerprint)
    return llvm::Error::success();
  return llvm::createStringError(llvm::Twine("the ") +
                                 (sameRegisters ? "instruction" : "register") +
                                 " tables of this libLLVM differ from those that Tessel was built "
                                 "against; rebuild Tessel with this LLVM");
}

} // namespace tessel
