// Times each query on the same random arguments in LLVM and in Tessel. Both get them in their own
// form, so that LLVM pays nothing to turn an ID into a class. Times are per query.
#include "benchmarks.hpp"
#include "live_target.hpp"
#include "stock_aarch64.registers.hpp"
#include "stock_amdgpu.registers.hpp"
#include "stock_riscv.registers.hpp"
#include "stock_x86.registers.hpp"
#include "tessel/llvm/fingerprint.hpp"

#include <benchmark/benchmark.h>

#include <random>

namespace tessel::bench {
namespace {

constexpr std::size_t numSamples = 2048;

/// Arguments that make sense together: `reg` is in `whole`, and `sub` is its part at `subIndex`, in
/// `part`. The others are drawn freely.
template <class Register, class Class, class Index, class Unit>
struct Arguments {
  Register reg, sub, otherReg;
  Class whole, part, otherClass;
  Index subIndex, innerIndex;
  Unit unit;
};
using Ours = Arguments<Reg, RegClass, SubRegIndex, RegUnit>;
using Theirs =
    Arguments<llvm::MCRegister, const llvm::TargetRegisterClass *, unsigned, llvm::MCRegUnit>;

template <class Tables>
class QueryBenchmarks {
  struct Target {
    using Registers = Tables;
  };
  using Info = RegisterInfo<Target>;

public:
  QueryBenchmarks(std::string name, const char *triple)
      : name_(std::move(name)), target_(llvm::cantFail(gen::LiveTarget::create(triple))) {
    std::mt19937 random(1);
    while (ours_->size() < numSamples)
      addSample(random);
  }

  void registerAll() const {
    addSearches();
    addVirtualCalls();
    addLookups();
    timed("start-up/" + name_ + " fingerprint/tessel", [target = target_](benchmark::State &state) {
      for ([[maybe_unused]] const auto iteration : state)
        benchmark::DoNotOptimize(fingerprint(target->registers()) +
                                 fingerprint(target->instructions()));
    })->Unit(benchmark::kMicrosecond);
  }

private:
  using Live = const llvm::TargetRegisterInfo &;

  void addSample(std::mt19937 &random) {
    const auto pick = [&](const auto &list) { return list[random() % list.size()]; };
    Ours a{.otherReg = idAt<Reg>(1 + random() % (Info::numRegs - 1)),
           .whole = idAt<RegClass>(random() % Info::numClasses),
           .otherClass = idAt<RegClass>(random() % Info::numClasses),
           .unit = idAt<RegUnit>(random() % Info::numUnits)};
    if (Info::members(a.whole).empty())
      return;
    a.reg = pick(Info::members(a.whole));
    if (Info::subRegisters(a.reg).empty())
      return;
    a.subIndex = pick(Info::subRegIndices(a.reg));
    a.sub = Info::subRegister(a.reg, a.subIndex);
    a.part = Info::minimalClass(a.sub);
    if (a.part == RegClass::none)
      return;
    if (!Info::subRegisters(a.sub).empty())
      a.innerIndex = pick(Info::subRegIndices(a.sub));

    const auto live = [&](RegClass id) { return target_->registers().getRegClass(index(id)); };
    ours_->push_back(a);
    theirs_->push_back({index(a.reg), index(a.sub), index(a.otherReg), live(a.whole), live(a.part),
                        live(a.otherClass), index(a.subIndex), index(a.innerIndex),
                        idAt<llvm::MCRegUnit>(index(a.unit))});
  }

  static benchmark::internal::Benchmark *
  timed(const std::string &name, const std::function<void(benchmark::State &)> &body) {
    return benchmark::RegisterBenchmark(name.c_str(), body)->MinTime(0.01)->Repetitions(7);
  }

  void add(const std::string &group, const char *query, auto theirs, auto ours) const {
    const std::string name = group + "/" + name_ + " " + query;
    timed(name + "/llvm", [theirs, target = target_, samples = theirs_](benchmark::State &state) {
      Live live = target->registers();
      while (state.KeepRunningBatch(numSamples))
        for (const Theirs &sample : *samples)
          benchmark::DoNotOptimize(theirs(live, sample));
    });
    timed(name + "/tessel", [ours, samples = ours_](benchmark::State &state) {
      while (state.KeepRunningBatch(numSamples))
        for (const Ours &sample : *samples)
          benchmark::DoNotOptimize(ours(sample));
    });
  }

// Names a query and gives LLVM's expression for it, then Tessel's, over the arguments `a`.
#define TESSEL_QUERY(group, name, theirs, ours)                                                    \
  add(                                                                                             \
      group, name, []([[maybe_unused]] Live live, const Theirs &a) { return theirs; },             \
      [](const Ours &a) { return ours; })

  void addSearches() const {
    TESSEL_QUERY("search", "minimalClass", live.getMinimalPhysRegClass(a.reg),
                 Info::minimalClass(a.reg));
    TESSEL_QUERY("search", "subRegister", live.getSubReg(a.reg, a.subIndex),
                 Info::subRegister(a.reg, a.subIndex));
    TESSEL_QUERY("search", "subRegIndex", live.getSubRegIndex(a.reg, a.sub),
                 Info::subRegIndex(a.reg, a.sub));
    TESSEL_QUERY("search", "matchingSuperRegister",
                 live.getMatchingSuperReg(a.sub, a.subIndex, a.whole),
                 Info::matchingSuperRegister(a.sub, a.subIndex, a.whole));
    TESSEL_QUERY("search", "overlap", live.regsOverlap(a.reg, a.otherReg),
                 Info::overlap(a.reg, a.otherReg));
    TESSEL_QUERY("search", "commonSubClass", live.getCommonSubClass(a.whole, a.otherClass),
                 Info::commonSubClass(a.whole, a.otherClass));
    TESSEL_QUERY("search", "matchingSuperClass",
                 live.getMatchingSuperRegClass(a.whole, a.part, a.subIndex),
                 Info::matchingSuperClass(a.whole, a.part, a.subIndex));
    TESSEL_QUERY("search", "dwarfNumber", live.getDwarfRegNum(a.sub, false),
                 Info::dwarfNumber(a.sub));
  }

  void addVirtualCalls() const {
    TESSEL_QUERY("search", "subClassWithSubRegister",
                 live.getSubClassWithSubReg(a.whole, a.subIndex),
                 Info::subClassWithSubRegister(a.whole, a.subIndex));
    TESSEL_QUERY("search", "subRegisterClass", live.getSubRegisterClass(a.whole, a.subIndex),
                 Info::subRegisterClass(a.whole, a.subIndex));
    TESSEL_QUERY("search", "compose", live.composeSubRegIndices(a.subIndex, a.innerIndex),
                 Info::compose(a.subIndex, a.innerIndex));
    TESSEL_QUERY("search", "composeLanes",
                 live.composeSubRegIndexLaneMask(a.subIndex, llvm::LaneBitmask(1)),
                 Info::composeLanes(a.subIndex, 1));
    TESSEL_QUERY("search", "baseClass", live.getPhysRegBaseClass(a.reg), Info::baseClass(a.reg));
    TESSEL_QUERY("search", "isConstant", live.isConstantPhysReg(a.otherReg),
                 Info::isConstant(a.otherReg));
    TESSEL_QUERY("search", "class weight", live.getRegClassWeight(a.whole).RegWeight,
                 Info::weight(a.whole).weight);
    TESSEL_QUERY("search", "unit weight", live.getRegUnitWeight(a.unit), Info::weight(a.unit));
    TESSEL_QUERY("search", "pressureSets", live.getRegClassPressureSets(a.whole),
                 Info::pressureSets(a.whole).begin());
  }

  void addLookups() const {
    TESSEL_QUERY("lookup", "contains", a.otherClass->contains(a.reg),
                 Info::contains(a.otherClass, a.reg));
    TESSEL_QUERY("lookup", "isSubClass", a.whole->hasSubClassEq(a.otherClass),
                 Info::isSubClass(a.otherClass, a.whole));
    TESSEL_QUERY("lookup", "sizeInBits", live.getRegSizeInBits(*a.whole).getFixedValue(),
                 Info::sizeInBits(a.whole));
    TESSEL_QUERY("lookup", "spillSize", live.getSpillSize(*a.whole), Info::spillSize(a.whole));
    TESSEL_QUERY("lookup", "isAllocatable", a.whole->isAllocatable(), Info::isAllocatable(a.whole));
    TESSEL_QUERY("lookup", "encoding", live.getEncodingValue(a.reg), Info::encoding(a.reg));
    TESSEL_QUERY("lookup", "lanes", live.getSubRegIndexLaneMask(a.subIndex),
                 Info::lanes(a.subIndex));
    TESSEL_QUERY("lookup", "name", live.getName(a.reg), Info::name(a.reg).data());
    TESSEL_QUERY("lookup", "first unit", *live.regunits(a.reg).begin(), Info::units(a.reg).front());
  }

#undef TESSEL_QUERY

  std::string name_;
  // The benchmarks outlive this object.
  std::shared_ptr<gen::LiveTarget> target_;
  std::shared_ptr<std::vector<Ours>> ours_ = std::make_shared<std::vector<Ours>>();
  std::shared_ptr<std::vector<Theirs>> theirs_ = std::make_shared<std::vector<Theirs>>();
};

} // namespace

void registerQueryBenchmarks() {
  QueryBenchmarks<aarch64::RegisterTables>("AArch64", "aarch64-linux-gnu").registerAll();
  QueryBenchmarks<amdgpu::RegisterTables>("AMDGPU", "amdgcn-amd-amdhsa").registerAll();
  QueryBenchmarks<riscv::RegisterTables>("RISC-V", "riscv64-linux-gnu").registerAll();
  QueryBenchmarks<x86::RegisterTables>("X86", "x86_64-linux-gnu").registerAll();
}

} // namespace tessel::bench
