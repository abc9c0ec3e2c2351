// Integer and bitwise operations, written from AMD's instruction set manuals.
#include "operation.hpp"

#include <algorithm>
#include <limits>
#include <sstream>

namespace tessel::wave {
namespace {

__extension__ using Wide = __int128;

template <class T>
Flagged<T> nonZero(T value) {
  return {value, value != 0};
}

/// Flags a result that does not fit.
template <class T>
Flagged<T> checked(Wide exact) {
  return {static_cast<T>(exact), static_cast<T>(exact) != exact};
}

template <class T>
T saturated(Wide exact) {
  return static_cast<T>(
      std::clamp<Wide>(exact, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

template <class T>
T extract(T value, unsigned offset, unsigned width) {
  if (width == 0)
    return 0;
  const u64 field = static_cast<u64>(value >> offset) & ones(width);
  return static_cast<T>(std::is_signed_v<T> ? signExtend(field, std::min(width, 64U)) : field);
}

template <class T>
i32 leadingZeros(T value) {
  return value == 0 ? -1 : std::countl_zero(value);
}

template <class T>
i32 trailingZeros(T value) {
  return value == 0 ? -1 : std::countr_zero(value);
}

template <class T>
T reversed(T value) {
  T result = 0;
  for (unsigned bit = 0; bit < 8 * sizeof(T); ++bit)
    result = result << 1 | (value >> bit & 1);
  return result;
}

u32 permute(u32 high, u32 low, u32 selectors) {
  const u64 bytes = u64{high} << 32 | low;
  u32 result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const unsigned selector = selectors >> shift & 0xff;
    u64 byte = selector == 12 ? 0 : 0xff;
    if (selector < 8)
      byte &= bytes >> 8 * selector;
    else if (selector < 12)
      byte *= bytes >> (16 * (selector - 8) + 15) & 1;
    result |= static_cast<u32>(byte) << shift;
  }
  return result;
}

i64 low24(i32 value) { return extract(value, 0, 24); }
u64 low24(u32 value) { return extract(value, 0, 24); }

/// Gives each of the names a suffix.
std::string each(const std::string &names, const std::string &suffix) {
  std::istringstream words(names);
  std::string result;
  for (std::string name; words >> name;)
    result += name + suffix + " ";
  return result;
}

template <class T>
void addComparisons(Operations &table) {
  unsigned outcomes = 0;
  for (const std::string condition : {"f", "lt", "eq", "le", "gt", "ne", "ge", "t"}) {
    const std::string ending = (condition == "ne" ? "lg" : condition) + suffixOf<T>();
    table.addComparison<T>("v_cmp_" + condition + suffixOf<T>() + " s_cmp_" + ending, outcomes);
    table.addComparison<T, std::conditional_t<std::is_signed_v<T>, i16, u16>>("s_cmpk_" + ending,
                                                                              outcomes++);
  }
}

/// The vector unit's operations on 16 and 32 bits, signed and unsigned.
template <class T>
void addVectorArithmetic(Operations &table) {
  const auto add = [&](const std::string &names, auto lambda, const char *modifier = "") {
    table.add(each(names, suffixOf<T>() + modifier), lambda);
  };
  add("v_add", [](T a, T b) { return checked<T>(Wide{a} + b).value; });
  add("v_sub", [](T a, T b) { return checked<T>(Wide{a} - b).value; });
  add("v_subrev", [](T a, T b) { return checked<T>(Wide{b} - a).value; });
  add("v_mul_lo", [](T a, T b) { return checked<T>(Wide{a} * b).value; });
  add("v_mad v_mad_legacy", [](T a, T b, T c) { return checked<T>(Wide{a} * b + c).value; });
  add("v_add", [](T a, T b) { return saturated<T>(Wide{a} + b); }, "_clamp");
  add("v_sub", [](T a, T b) { return saturated<T>(Wide{a} - b); }, "_clamp");
  add("v_subrev", [](T a, T b) { return saturated<T>(Wide{b} - a); }, "_clamp");
  add("v_mul_hi s_mul_hi", [](T a, T b) { return static_cast<T>(Wide{a} * b >> 32); });
  add("v_min", [](T a, T b) { return std::min(a, b); });
  add("v_max", [](T a, T b) { return std::max(a, b); });
  add("v_min3", [](T a, T b, T c) { return std::min({a, b, c}); });
  add("v_max3", [](T a, T b, T c) { return std::max({a, b, c}); });
  add("v_med3", [](T a, T b, T c) { return std::clamp(c, std::min(a, b), std::max(a, b)); });
  add("v_minmax", [](T a, T b, T c) { return std::max(std::min(a, b), c); });
  add("v_maxmin", [](T a, T b, T c) { return std::min(std::max(a, b), c); });
  addComparisons<T>(table);
}

template <class T>
void addVectorBitwise(Operations &table) {
  using Signed = std::make_signed_t<T>;
  using Count = std::conditional_t<sizeof(T) == 2, u16, u32>;
  static constexpr unsigned last = 8 * sizeof(T) - 1;
  const std::string size = std::to_string(last + 1);
  table.add("v_mov_b" + size, [](T a) { return a; });
  table.add("v_not_b" + size, [](T a) -> T { return ~a; });
  table.add("v_and_b" + size, [](T a, T b) -> T { return a & b; });
  table.add("v_or_b" + size, [](T a, T b) -> T { return a | b; });
  table.add("v_xor_b" + size, [](T a, T b) -> T { return a ^ b; });
  table.add("v_cndmask_b" + size, [](T a, T b, bool takesB) { return takesB ? b : a; });
  table.add("v_lshlrev_b" + size, [](Count by, T a) -> T { return a << (by & last); });
  table.add("v_lshrrev_b" + size, [](Count by, T a) -> T { return a >> (by & last); });
  table.add("v_ashrrev_i" + size, [](Count by, Signed a) -> Signed { return a >> (by & last); });
  table.add("v_lshl_add_u" + size, [](T a, Count by, T b) -> T { return (a << (by & last)) + b; });
}

template <class T>
void addScalarBitwise(Operations &table) {
  using Signed = std::make_signed_t<T>;
  static constexpr unsigned last = 8 * sizeof(T) - 1;
  const std::string size = std::to_string(last + 1);
  const auto add = [&](const std::string &names, auto lambda) {
    table.add(each(names, size), lambda);
  };
  add("s_mov_b", [](T a) { return a; });
  add("s_cselect_b", [](T a, T b, bool scc) { return scc ? a : b; });
  add("s_cmov_b", [](T a, T old, bool scc) { return scc ? a : old; });
  add("s_not_b", [](T a) { return nonZero(~a); });
  add("s_and_b", [](T a, T b) { return nonZero(a & b); });
  add("s_or_b", [](T a, T b) { return nonZero(a | b); });
  add("s_xor_b", [](T a, T b) { return nonZero(a ^ b); });
  add("s_nand_b", [](T a, T b) { return nonZero(~(a & b)); });
  add("s_nor_b", [](T a, T b) { return nonZero(~(a | b)); });
  add("s_xnor_b", [](T a, T b) { return nonZero(~(a ^ b)); });
  add("s_andn2_b s_and_not1_b", [](T a, T b) { return nonZero(a & ~b); });
  add("s_orn2_b s_or_not1_b", [](T a, T b) { return nonZero(a | ~b); });
  add("s_lshl_b", [](T a, u32 by) { return nonZero(a << (by & last)); });
  add("s_lshr_b", [](T a, u32 by) { return nonZero(a >> (by & last)); });
  add("s_ashr_i", [](Signed a, u32 by) { return nonZero(a >> (by & last)); });
  add("s_bfe_u", [](T a, u32 b) { return nonZero(extract(a, b & last, b >> 16 & 127)); });
  add("s_bfe_i", [](Signed a, u32 b) { return nonZero(extract(a, b & last, b >> 16 & 127)); });
  add("s_bfm_b v_bfm_b", [](u32 width, u32 by) -> T { return ones(width & last) << (by & last); });
  add("s_brev_b v_bfrev_b", [](T a) { return reversed(a); });
  add("s_bcnt1_i32_b", [](T a) { return nonZero(std::popcount(a)); });
  add("s_ff1_i32_b s_ctz_i32_b v_ffbl_b v_ctz_i32_b", [](T a) { return trailingZeros(a); });
  add("s_flbit_i32_b s_clz_i32_u v_ffbh_u v_clz_i32_u", [](T a) { return leadingZeros(a); });
  add("s_bitset0_b", [](u32 bit, T old) { return old & ~(T{1} << (bit & last)); });
  add("s_bitset1_b", [](u32 bit, T old) { return old | T{1} << (bit & last); });
  add("s_bitcmp0_b", [](T a, u32 bit) { return (a >> (bit & last) & 1) == 0; });
  add("s_bitcmp1_b", [](T a, u32 bit) { return (a >> (bit & last) & 1) != 0; });
}

void addScalarArithmetic(Operations &table) {
  table.add("s_movk_i32 s_sext_i32_i16 v_cvt_i32_i16", [](i16 a) -> i32 { return a; });
  table.add("s_sext_i32_i8", [](i8 a) -> i32 { return a; });
  table.add("s_add_i32", [](i32 a, i32 b) { return checked<i32>(Wide{a} + b); });
  table.add("s_addk_i32", [](i16 a, i32 old) { return checked<i32>(Wide{a} + old); });
  table.add("s_sub_i32", [](i32 a, i32 b) { return checked<i32>(Wide{a} - b); });
  table.add("s_mul_i32", [](u32 a, u32 b) { return a * b; });
  table.add("s_mulk_i32", [](i16 a, u32 old) { return static_cast<u32>(a) * old; });
  table.add("s_abs_i32", [](i32 a) { return nonZero(static_cast<u32>(std::abs(i64{a}))); });
  table.add("s_absdiff_i32", [](u32 a, u32 b) { return nonZero(std::min(a - b, b - a)); });
  table.add("s_min_i32", [](i32 a, i32 b) { return Flagged<i32>{std::min(a, b), a < b}; });
  table.add("s_min_u32", [](u32 a, u32 b) { return Flagged<u32>{std::min(a, b), a < b}; });
  table.add("s_max_i32", [](i32 a, i32 b) { return Flagged<i32>{std::max(a, b), a > b}; });
  table.add("s_max_u32", [](u32 a, u32 b) { return Flagged<u32>{std::max(a, b), a > b}; });
  table.add("s_lshl1_add_u32", [](u32 a, u32 b) { return checked<u32>(Wide{a} * 2 + b); });
  table.add("s_lshl2_add_u32", [](u32 a, u32 b) { return checked<u32>(Wide{a} * 4 + b); });
  table.add("s_lshl3_add_u32", [](u32 a, u32 b) { return checked<u32>(Wide{a} * 8 + b); });
  table.add("s_lshl4_add_u32", [](u32 a, u32 b) { return checked<u32>(Wide{a} * 16 + b); });
  table.add("s_pack_ll_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | b << 16; });
  table.add("s_pack_lh_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | (b & 0xffff0000); });
  table.add("s_pack_hl_b32_b16", [](u32 a, u32 b) { return a >> 16 | b << 16; });
  table.add("s_pack_hh_b32_b16", [](u32 a, u32 b) { return a >> 16 | (b & 0xffff0000); });
}

void addCarries(Operations &table) {
  table.add("s_add_u32 v_add_co_u32", [](u32 a, u32 b) { return checked<u32>(Wide{a} + b); });
  table.add("s_sub_u32 v_sub_co_u32", [](u32 a, u32 b) { return checked<u32>(Wide{a} - b); });
  table.add("v_subrev_co_u32", [](u32 a, u32 b) { return checked<u32>(Wide{b} - a); });
  table.add("s_addc_u32 v_addc_co_u32 v_add_co_ci_u32",
            [](u32 a, u32 b, bool carry) { return checked<u32>(Wide{a} + b + carry); });
  table.add("s_subb_u32 v_subb_co_u32 v_sub_co_ci_u32",
            [](u32 a, u32 b, bool borrow) { return checked<u32>(Wide{a} - b - borrow); });
  table.add("v_subbrev_co_u32 v_subrev_co_ci_u32",
            [](u32 a, u32 b, bool borrow) { return checked<u32>(Wide{b} - a - borrow); });
  table.add("v_mad_u64_u32", [](u32 a, u32 b, u64 c) { return checked<u64>(Wide{a} * b + c); });
  table.add("v_mad_i64_i32", [](i32 a, i32 b, i64 c) { return checked<i64>(Wide{a} * b + c); });
}

void addProducts(Operations &table) {
  table.add("v_mul_u32_u24", [](u32 a, u32 b) -> u32 { return low24(a) * low24(b); });
  table.add("v_mul_i32_i24", [](i32 a, i32 b) -> u32 { return low24(a) * low24(b); });
  table.add("v_mul_hi_u32_u24", [](u32 a, u32 b) -> u32 { return low24(a) * low24(b) >> 32; });
  table.add("v_mul_hi_i32_i24", [](i32 a, i32 b) -> u32 { return low24(a) * low24(b) >> 32; });
  table.add("v_mad_u32_u24", [](u32 a, u32 b, u32 c) -> u32 { return low24(a) * low24(b) + c; });
  table.add("v_mad_i32_i24", [](i32 a, i32 b, i32 c) -> u32 { return low24(a) * low24(b) + c; });
  table.add("v_mad_u32_u16", [](u16 a, u16 b, u32 c) { return u32{a} * b + c; });
  table.add("v_mad_i32_i16", [](i16 a, i16 b, u32 c) { return static_cast<u32>(a * b) + c; });
}

void addCombinations(Operations &table) {
  table.add("v_accvgpr_read_b32 v_accvgpr_write_b32 v_accvgpr_mov_b32", [](u32 a) { return a; });
  table.add("v_cvt_u32_u16", [](u16 a) -> u32 { return a; });
  table.add("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); });
  table.add("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; });
  table.add("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; });
  table.add("v_xor3_b32", [](u32 a, u32 b, u32 c) { return a ^ b ^ c; });
  table.add("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
  table.add("v_sad_u32", [](u32 a, u32 b, u32 c) { return std::max(a, b) - std::min(a, b) + c; });
  table.add("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; });
  table.add("v_lshl_or_b32", [](u32 a, u32 by, u32 b) { return a << (by & 31) | b; });
  table.add("v_add_lshl_u32", [](u32 a, u32 b, u32 by) { return (a + b) << (by & 31); });
  table.add("v_bfi_b32", [](u32 mask, u32 a, u32 b) { return (mask & a) | (~mask & b); });
  table.add("v_bfe_u32", [](u32 a, u32 at, u32 width) { return extract(a, at & 31, width & 31); });
  table.add("v_bfe_i32", [](i32 a, u32 at, u32 width) { return extract(a, at & 31, width & 31); });
  table.add("v_alignbit_b32",
            [](u32 high, u32 low, u8 by) -> u32 { return (u64{high} << 32 | low) >> (by & 31); });
  table.add("v_alignbyte_b32", [](u32 high, u32 low, u8 by) -> u32 {
    return (u64{high} << 32 | low) >> 8 * (by & 3);
  });
  table.add("v_perm_b32", permute);
  table.add("v_cvt_pk_u16_u32",
            [](u32 a, u32 b) { return saturated<u16>(a) | u32{saturated<u16>(b)} << 16; });
  table.add("v_cvt_pk_i16_i32", [](i32 a, i32 b) -> u32 {
    return toBits(saturated<i16>(a)) | toBits(saturated<i16>(b)) << 16;
  });
  table.add("v_bcnt_u32_b32", [](u32 a, u32 b) { return std::popcount(a) + b; });
  table.add("v_ffbh_i32 v_cls_i32 s_flbit_i32 s_cls_i32",
            [](i32 a) { return leadingZeros(static_cast<u32>(a ^ a >> 31)); });
  table.add("v_mbcnt_lo_u32_b32", [](u32 mask, u32 sum, Lane lane) {
    return std::popcount(mask & ones(static_cast<u32>(lane))) + sum;
  });
  table.add("v_mbcnt_hi_u32_b32", [](u32 mask, u32 sum, Lane lane) {
    return std::popcount(mask & ones(static_cast<u32>(lane)) >> 32) + sum;
  });
}

} // namespace

void Operations::insert(const std::string &names, const Operation &operation) {
  std::istringstream words(names);
  for (std::string name; words >> name;)
    table_[name] = operation;
}

void Operations::addIntegers() {
  addVectorArithmetic<i16>(*this);
  addVectorArithmetic<u16>(*this);
  addVectorArithmetic<i32>(*this);
  addVectorArithmetic<u32>(*this);
  addComparisons<i64>(*this);
  addComparisons<u64>(*this);
  addVectorBitwise<u16>(*this);
  addVectorBitwise<u32>(*this);
  addVectorBitwise<u64>(*this);
  addScalarBitwise<u32>(*this);
  addScalarBitwise<u64>(*this);
  addScalarArithmetic(*this);
  addCarries(*this);
  addProducts(*this);
  addCombinations(*this);
}

} // namespace tessel::wave
