// Puts a stack address into a register. None of this changes a live SCC, and a scalar address needs
// no free register: the pointer that it counts from is moved for the length of the use.
#pragma once

#include "tessel/llvm/targets/amdgpu/frame/site.hpp"

#include <bit>

namespace tessel::amdgpu {

/// A pointer counts one lane's bytes. A buffer instruction's scalar offset counts the whole wave's.
enum class Counting : bool { lane, wave };

constexpr bool isInlineInteger(std::int64_t value) { return value >= -16 && value <= 64; }

/// `source` is even, which leaves its lowest bit free to carry a live SCC through the add.
inline void addToScalar(Site &site, Reg result, Reg source, std::int64_t amount) {
  if (amount == 0) {
    if (result != source)
      site.emit(inst::S_MOV_B32, Def{result}, source);
  } else if (!site.sccIsLive()) {
    site.emit(inst::S_ADD_I32, Def{result}, source, amount);
  } else {
    site.emit(inst::S_ADDC_U32, Def{result}, source, amount & ~1);
    site.emit(inst::S_BITCMP1_B32, result, 0);
    site.emit(amount % 2 == 0 ? inst::S_BITSET0_B32 : inst::S_BITSET1_B32, Def{result}, 0, result);
  }
}

inline void computeScalar(Site &site, Reg result, StackAddress address, Counting counting) {
  const std::int64_t scale = site.frame().model.scale();
  const std::int64_t offset = address.offset * (counting == Counting::wave ? scale : 1);
  if (address.base == Reg::none) {
    site.emit(inst::S_MOV_B32, Def{result}, offset);
    return;
  }
  if (counting == Counting::wave || scale == 1)
    return addToScalar(site, result, address.base, offset);
  if (site.sccIsLive())
    site.emit(inst::S_MUL_HI_U32, Def{result}, address.base, (std::int64_t{1} << 32) / scale);
  else
    site.emit(inst::S_LSHR_B32, Def{result}, address.base, llvm::Log2_64(scale));
  addToScalar(site, result, result, offset);
}

/// Undoes `computeScalar` where that wrote to the address's own base.
inline void restoreBase(Site &site, StackAddress address, Counting counting) {
  const std::int64_t scale = site.frame().model.scale();
  const std::int64_t offset = address.offset * (counting == Counting::wave ? scale : 1);
  if (offset % 2 != 0)
    site.emit(inst::S_BITSET0_B32, Def{address.base}, 0, address.base);
  addToScalar(site, address.base, address.base, -(offset & ~1));
  if (counting == Counting::lane && scale != 1)
    site.emit(inst::S_MUL_I32, Def{address.base}, address.base, scale);
}

/// Calls `use` with an SGPR that holds the address.
inline void withScalarAddress(Site &site, StackAddress address, Counting counting,
                              llvm::function_ref<void(Reg)> use) {
  const Frame &frame = site.frame();
  if (address.base != Reg::none && address.offset == 0 &&
      (counting == Counting::wave || frame.model.isFlat))
    return use(address.base);
  if (const Reg free = site.findFree(reg_class::SGPR_32); free != Reg::none) {
    computeScalar(site, free, address, counting);
    return use(free);
  }

  // An entry function has no base, but one of its pointers holds a constant.
  const bool isDynamic = frame.objects.hasVarSizedObjects();
  const Reg constant = isDynamic ? frame.state.framePointer : frame.state.stackPointer;
  const Reg borrowed = address.base == Reg::none ? constant : address.base;
  if (site.isNamedBySubject(borrowed))
    site.reportNoRegister();
  computeScalar(site, borrowed, address, counting);
  use(borrowed);
  if (address.base == Reg::none)
    computeScalar(site, borrowed, {Reg::none, isDynamic ? 0 : frame.plan.size}, Counting::wave);
  else
    restoreBase(site, address, counting);
}

inline void computeVector(Site &site, Reg result, StackAddress address) {
  const ScratchModel &model = site.frame().model;
  const auto [base, offset] = address;
  if (base == Reg::none) {
    site.emit(inst::V_MOV_B32_e32, Def{result}, offset);
  } else if (!model.isFlat) {
    site.emit(inst::V_LSHRREV_B32_e64, Def{result}, llvm::Log2_64(model.scale()), base);
    if (offset != 0)
      site.emit(inst::V_ADD_U32_e32, Def{result}, offset, result);
  } else if (offset == 0) {
    site.emit(inst::V_MOV_B32_e32, Def{result}, base);
  } else if (model.generation >= 10 || isInlineInteger(offset)) {
    site.emit(inst::V_ADD_U32_e64, Def{result}, base, offset, 0);
  } else {
    site.emit(inst::V_MOV_B32_e32, Def{result}, offset);
    site.emit(inst::V_ADD_U32_e32, Def{result}, base, result);
  }
}

/// Calls `use` with what an access of `span` bytes takes: a scalar register, or none, and an
/// offset.
void withAccessOperands(Site &site, StackAddress address, unsigned span, auto &&use) {
  const ScratchModel &model = site.frame().model;
  const bool needsRegister = address.base == Reg::none && model.isFlat && !model.hasAbsoluteForm;
  if (!needsRegister && model.holdsOffset(address.offset) &&
      model.holdsOffset(address.offset + span - 1)) [[likely]]
    return use(address.base, address.offset);
  // Swizzling keeps only the bytes of a dword together.
  const std::int64_t rest = address.offset & 3;
  withScalarAddress(site, {address.base, address.offset - rest}, Counting::wave,
                    [&](Reg held) { use(held, rest); });
}

} // namespace tessel::amdgpu
