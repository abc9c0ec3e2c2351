// Every query on sample.td, in constant expressions, and what IDs out of range give at run time.
#include "sample.instructions.hpp"
#include "sample.registers.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace tessel::sample {
namespace {

using namespace reg;
using namespace reg_class;
using namespace sub_reg;
using hw_mode::Wave64;

struct Sample {
  using Registers = RegisterTables;
  using Instructions = InstructionTables;
};
using Info = RegisterInfo<Sample>;
using Instructions = InstructionInfo<Sample>;

constexpr bool are(const auto &range, auto... expected) {
  return std::ranges::equal(range, std::array{expected...});
}

static_assert(std::ranges::forward_range<IdList<Reg>> && std::ranges::forward_range<IdSet<Reg>>);

// Registers.
static_assert(Info::numRegs == 18 && Info::name(V1_V2) == "V1_V2" && Info::name(Reg::none).empty());
static_assert(Info::encoding(S2_S3) == 2 && Info::costPerUse(V3) == 0 &&
              Info::costPerUse(V3, 1) == 3);
static_assert(Info::isConstant(ZERO) && !Info::isConstant(S0) && !Info::isArtificial(S0));
static_assert(Info::isFixed(SP) && Info::isArgument(V1) && !Info::isArgument(V2));
static_assert(Info::isGeneralPurpose(V2) && Info::isGeneralPurpose(VLow) &&
              !Info::isGeneralPurpose(S32));
static_assert(Info::isInAllocatableClass(V0) && !Info::isInAllocatableClass(SCC));
static_assert(Info::minimalClass(V0) == VLow && Info::minimalClass(SCC) == RegClass::none);
static_assert(Info::baseClass(V0) == V32 && Info::baseClass(S0) == S32 &&
              Info::baseClass(SP) == RegClass::none);
static_assert(Info::dwarfNumber(SP) == 35 && Info::dwarfNumber(V0) == -1 &&
              Info::dwarfNumber(SP, 1) == -1);
static_assert(Info::fromDwarfNumber(35) == S3 && Info::fromDwarfNumber(0) == Reg::none);

// Sub-registers and lanes.
static_assert(are(Info::subRegisters(V0_V1_V2_V3), V0, V1, V2, V3, V0_V1, V1_V2, V2_V3));
static_assert(are(Info::subRegIndices(S0_S1), sub0, sub1));
static_assert(are(Info::superRegisters(V1), V0_V1, V1_V2, V0_V1_V2_V3));
static_assert(Info::subRegister(V0_V1_V2_V3, sub1_sub2) == V1_V2 &&
              Info::subRegister(V0_V1, sub2) == Reg::none);
static_assert(Info::subRegIndex(V1_V2, V2) == sub1 &&
              Info::subRegIndex(V1_V2, V3) == SubRegIndex::none);
static_assert(Info::matchingSuperRegister(V1, sub0, V64) == V1_V2);
static_assert(Info::matchingSuperRegister(S1, sub0, S64) == Reg::none);
static_assert(Info::overlap(V0_V1, V1_V2) && !Info::overlap(V0_V1, V2_V3) &&
              Info::overlap(SCC, ZERO));
static_assert(!Info::overlap(Reg::none, Reg::none));
static_assert(are(Info::split(V0_V1_V2_V3, 64), sub0_sub1, sub2_sub3));
static_assert(are(Info::split(V128, 32), sub0, sub1, sub2, sub3));
static_assert(Info::split(V128, 96).empty() && Info::split(V0, 32).empty());
static_assert(Info::range(sub1_sub2) == BitRange{32, 64} && Info::name(sub1_sub2) == "sub1_sub2");
static_assert(Info::compose(sub1_sub2, sub1) == sub2 &&
              Info::reverseCompose(sub1_sub2, sub2) == sub1);
static_assert(Info::compose(SubRegIndex::none, sub1) == sub1 &&
              Info::compose(sub1, SubRegIndex::none) == sub1);
static_assert(Info::lanes(sub1_sub2) == 0b0110 && Info::lanes(V128) == 0b1111 &&
              Info::lanes(V32) == 1);
static_assert(Info::composeLanes(sub2_sub3, 0b10) == 0b1000 &&
              Info::reverseComposeLanes(sub2_sub3, 0b0110) == 1);
static_assert(are(Info::unitLanes(V1_V2), LaneMask{1}, LaneMask{2}));

// One class.
static_assert(are(Info::members(S32), S0, S1, S2, S3, ZERO) &&
              are(Info::memberSet(S32), ZERO, S0, S1, S2, S3));
static_assert(Info::contains(VLow, V1) && !Info::contains(VLow, V2) &&
              !Info::contains(RegClass::none, V1));
static_assert(Info::numAllocationOrders(S32) == 2 &&
              are(Info::allocationOrder(S32, 1), S2, S3, S0, S1));
static_assert(Info::allocationOrder(S32, 2).empty());
static_assert(are(Info::valueTypes(S32), reg_type::i32, reg_type::f32));
static_assert(are(Info::valueTypes(Stack, Wave64), reg_type::i64));
static_assert(Info::name(reg_type::v2i32) == "v2i32" && Info::sizeInBits(reg_type::v2i32) == 64);
static_assert(Info::sizeInBits(Stack) == 32 && Info::sizeInBits(Stack, Wave64) == 64);
static_assert(Info::spillSize(Stack, Wave64) == 16 && Info::spillAlignment(Stack, Wave64) == 8);
static_assert(Info::spillStackId(S32) == 1 && Info::spillStackId(V32) == 0);
static_assert(Info::allocationPriority(S32) == 9 && Info::hasGlobalPriority(V128));
static_assert(Info::copyCost(S64) == 2 && Info::copyCost(Stack) == Info::impossibleCopy);
static_assert(Info::isAllocatable(V32) && !Info::isAllocatable(Any32) && Info::isBaseClass(Any32));
static_assert(Info::isCoveredBySubRegs(V64) && Info::hasDisjunctSubRegs(V64) &&
              !Info::hasDisjunctSubRegs(V32));

// Between classes.
static_assert(are(Info::subClasses(V32), V32, VLow) && are(Info::superClasses(VLow), Any32, V32));
static_assert(Info::isSubClass(VLow, Any32) && Info::isSuperClass(V32, V32) &&
              !Info::isSubClass(V32, VLow));
static_assert(Info::commonSubClass(Any32, V32) == V32 &&
              Info::commonSubClass(S32, V32) == RegClass::none);
static_assert(Info::subClassWithSubRegister(V64, sub1) == V64);
static_assert(Info::subClassWithSubRegister(V64, sub2) == RegClass::none);
static_assert(Info::subRegisterClass(V64, sub1) == V32 &&
              Info::subRegisterClass(V128, sub1) == VLow);
static_assert(are(Info::members(Info::matchingSuperClass(V64, VLow, sub0)), V0_V1, V1_V2));
static_assert(Info::matchingSuperClass(V64, S32, sub0) == RegClass::none);

// Pressure and masks.
static_assert(Info::weight(V64).weight == 2 && Info::weight(V64).limit == 4);
static_assert(are(Info::pressureSets(V128), pressure_set::V32) &&
              Info::limit(pressure_set::V32) == 4);
static_assert(are(Info::pressureSets(Info::units(V2).front()), pressure_set::V32));
static_assert(are(Info::roots(Info::units(SCC).back()), SCC, ZERO) &&
              Info::weight(Info::units(V2).front()) == 1);
static_assert(Info::name(reg_mask::Saved) == "Saved" &&
              are(Info::calleeSaved(reg_mask::Saved), V3, V2));
static_assert(Info::preserves(reg_mask::Saved, V2_V3) && Info::preserves(reg_mask::Saved, SP));
static_assert(Info::preserves(reg_mask::Saved, ZERO) && !Info::preserves(reg_mask::Saved, V1_V2));

// By class ID.
constexpr ClassKind scalarKind{3, 1};
constexpr ClassKind vectorKind{3, 2};
static_assert(Info::classById(index(V64)) == V64 && Info::classById(-1) == RegClass::none);
static_assert(Info::is(S64, scalarKind) && !Info::is(Any32, scalarKind) &&
              !Info::is(RegClass::none, {}));
static_assert(Info::classFor(vectorKind, 32) == V32 && Info::classFor(scalarKind, 64) == S64);
static_assert(Info::classFor(scalarKind, 128) == RegClass::none);
static_assert(Info::classFor(reg_bank::Vector, 128) == V128 &&
              Info::name(reg_bank::Vector) == "Vector");
static_assert(Info::bank(S32) == reg_bank::Scalar && Info::bank(VLow) == reg_bank::Vector);
static_assert(Info::bank(Stack) == RegBank::none && !Info::covers(reg_bank::Scalar, V32));
static_assert(Info::resolve(modal_class::Bool) == S32 &&
              Info::resolve(modal_class::Bool, Wave64) == S64);
static_assert(Info::name(Info::classOfAsmFlag((index(V64) + 1) << 16 | 1 << 3 | 2)) == "V64");
static_assert(Info::classOfAsmFlag(1 << 3 | 2) == RegClass::none);

// Instructions. Pseudos are numbered first.
static_assert(index(inst::PHI) == 0 && index(inst::Z_CALL) + 3 == Instructions::numOpcodes);
static_assert(Instructions::name(inst::LOAD_NEXT) == "LOAD_NEXT" &&
              Instructions::mayLoad(inst::LOAD_NEXT));
static_assert(Instructions::numOperands(inst::LOAD_NEXT) == 4 &&
              Instructions::numDefs(inst::LOAD_NEXT) == 2);
static_assert(Instructions::tiedTo(inst::LOAD_NEXT, 2) == 1 &&
              Instructions::isEarlyClobber(inst::LOAD_NEXT, 0));
static_assert(Instructions::operandClass(inst::LOAD_NEXT, 2) == S64 &&
              !Instructions::isRegister(inst::LOAD_NEXT, 3));
static_assert(Instructions::operandClass(inst::COMPARE, 1) == Any32);
static_assert(Instructions::operandSizeInBits(inst::COMPARE, 0) == 32);
static_assert(Instructions::operandSizeInBits(inst::COMPARE, 0, Wave64) == 64);
static_assert(Instructions::operandClass(inst::Z_CALL, 7) == RegClass::none);
static_assert(Instructions::operandSizeInBits(inst::COPY, 0) == 0 &&
              Instructions::isRegister(inst::COPY, 0));
static_assert(Instructions::isVariadic(inst::Z_CALL) && Instructions::isCall(inst::Z_CALL));
static_assert(are(Instructions::implicitDefs(inst::COMPARE), SCC) &&
              are(Instructions::implicitUses(inst::Z_CALL), SP));

// An ID out of range is not a constant expression.
template <auto id>
constexpr bool hasConstantName = requires { typename std::bool_constant<Info::name(id).empty()>; };
static_assert(hasConstantName<V32> && hasConstantName<RegClass::none>);
static_assert(!hasConstantName<idAt<RegClass>(Info::numClasses)>);
static_assert(!hasConstantName<idAt<Reg>(Info::numRegs)>);

TEST_CASE("IDs out of range give empty results at run time") {
  for (const unsigned number : {100U, 4000U, 0xfffeU}) {
    const auto regClass = idAt<RegClass>(number);
    const auto reg = idAt<Reg>(number);
    const auto subIndex = idAt<SubRegIndex>(number);
    const auto mode = idAt<HwMode>(number);
    CHECK(Info::classById(static_cast<int>(number)) == RegClass::none);
    CHECK(Info::classById(-static_cast<int>(number)) == RegClass::none);
    CHECK(Info::classOfAsmFlag(number << 16 | 1) == RegClass::none);
    CHECK(Info::name(regClass).empty());
    CHECK(Info::members(regClass).empty());
    CHECK(Info::sizeInBits(regClass) == 0);
    CHECK(Info::sizeInBits(V32, mode) == 0);
    CHECK(Info::bank(regClass) == RegBank::none);
    CHECK(!Info::is(regClass, {}));
    CHECK(!Info::contains(regClass, V0));
    CHECK(!Info::contains(V32, reg));
    CHECK(!Info::isSubClass(regClass, regClass));
    CHECK(Info::commonSubClass(regClass, regClass) == RegClass::none);
    CHECK(Info::subClassWithSubRegister(regClass, SubRegIndex::none) == RegClass::none);
    CHECK(Info::subRegisterClass(V64, subIndex) == RegClass::none);
    CHECK(Info::matchingSuperClass(V64, V32, subIndex) == RegClass::none);
    CHECK(Info::resolve(idAt<ModalClass>(number)) == RegClass::none);
    CHECK(Info::resolve(modal_class::Bool, mode) == RegClass::none);
    CHECK(Info::subRegister(reg, sub0) == Reg::none);
    CHECK(Info::subRegister(V0_V1, subIndex) == Reg::none);
    CHECK(Info::compose(subIndex, subIndex) == SubRegIndex::none);
    CHECK(!Info::overlap(reg, reg));
    CHECK(Info::dwarfNumber(reg) == -1);
    CHECK(!Info::preserves(reg_mask::Saved, reg));
    CHECK(Info::maskWords(idAt<RegMask>(number)).empty());
    CHECK(Instructions::operandClass(idAt<Opcode>(number + 1000), 0) == RegClass::none);
    CHECK(Instructions::name(idAt<Opcode>(number + 1000)).empty());
  }
}

} // namespace
} // namespace tessel::sample
