// What must hold of any frame on any target, checked by running the code for random requests.
#pragma once

#include "machine.hpp"
#include "tessel/frame/print.hpp"

#include <random>
#include <sstream>

namespace tessel::test {

template <FrameTarget T>
std::string printed(const FramePlan &plan) {
  std::ostringstream text;
  printFramePlan<T>(text, plan);
  return text.str();
}

template <FrameTarget T>
FramePlan planned(const FrameRequest &request) {
  FramePlan plan;
  FrameLowering<T>::plan(request, plan);
  return plan;
}

/// Objects have up to `sizeBits` bits of size, spread evenly over the magnitudes.
template <FrameTarget T>
FrameRequest randomRequest(std::mt19937_64 &random, unsigned sizeBits) {
  using Tables = typename T::Frame;
  const auto oneIn = [&](unsigned odds) { return random() % odds == 0; };
  const bool isProbed = oneIn(4);
  // Probing loops run in full, so their frames are kept to a few hundred rounds.
  const unsigned bits = 1 + random() % (isProbed ? std::min(sizeBits, 19U) : sizeBits);

  FrameRequest request;
  const bool isProtected = oneIn(4);
  for (std::uint64_t count = random() % 7; count > 0; --count)
    request.objects.push_back({1 + (random() & lowBits(1 + random() % bits)),
                               oneIn(30) ? 64U << random() % 4 : 1U << random() % 3,
                               idAt<Protection>(isProtected ? random() % 4 : 0)});
  if (isProtected)
    request.objects.push_back({8, 4, Protection::guard});
  for (unsigned row = 0, odds = 1 + random() % 20; row < Tables::saved.size(); ++row)
    request.clobbered |= SavedSet{oneIn(odds)} << row;
  request.makesCalls = oneIn(2);
  if (request.makesCalls && Tables::linkRegister != Reg::none)
    request.clobbered |= 2;
  request.outgoingSize = request.makesCalls && oneIn(3) ? random() % 3000 : 0;
  request.hasDynamicObjects = oneIn(5);
  request.hidesStackMoves = oneIn(4);
  request.allowsRedZone = Tables::redZone != 0 && oneIn(2);
  request.wantsFramePointer = oneIn(2);
  request.wantsBasePointer = oneIn(2);
  request.unwind = idAt<UnwindTables>(random() % 3);
  request.signing = idAt<ReturnSigning>(FrameLowering<T>::canSign ? random() % 3 : 0);
  request.probeInterval = isProbed ? 4 * Tables::maxUnprobed : 0;
  request.wantsCompact = oneIn(3);
  return request;
}

/// One call of a function with the requested frame. `T::load` is an instruction with an offset.
template <FrameTarget T>
class FrameRun {
  using Tables = typename T::Frame;
  using Lowering = FrameLowering<T>;
  using References = typename Lowering::References;
  static constexpr Reg scratch = Tables::scratch.front();

public:
  FrameRun(const FrameRequest &request, std::int64_t cfa)
      : request_(request), plan_(planned<T>(request)), machine_(cfa) {}

  void check() {
    INFO(printed<T>(plan_));
    REQUIRE_FALSE(plan_.isTooLarge);
    const Reg offered = Lowering::needsScratch(plan_) ? scratch : Reg::none;
    Lowering::emitPrologue(plan_, machine_.code, offered);
    run();
    checkEntry();
    actAsBody();
    checkObjects();
    checkBorrowing();
    Lowering::emitEpilogue(plan_, machine_.code, offered, machine_.cfa % 64 == 0);
    run();
    checkReturn();
  }

private:
  struct Extent {
    std::int64_t begin, end;
    Protection protection = Protection::none;
  };

  void run() { machine_.run(request_.unwind == UnwindTables::asynchronous); }

  void checkEntry() {
    bottom_ = machine_.stackPointer();
    CHECK(machine_.cfa - bottom_ <= plan_.depth());
    if (request_.wantsFramePointer) {
      const std::int64_t record = machine_.registers[Tables::framePointer];
      CHECK(machine_.memory[record] == machine_.callersValue(Tables::framePointer));
      if (Tables::pushesEachSave)
        CHECK(record + Tables::saved[0].size + Tables::pushedByCall == machine_.cfa);
      if (Tables::linkRegister != Reg::none)
        CHECK(machine_.memory[record + Tables::saved[0].size] ==
              machine_.callersValue(Tables::linkRegister));
    }
    const bool spillsReturn = std::ranges::any_of(machine_.memory, [&](const auto &word) {
      return word.second == machine_.callersValue(Tables::linkRegister);
    });
    CHECK(machine_.returnIsSigned ==
          (request_.signing == ReturnSigning::always ||
           (request_.signing == ReturnSigning::whenSaved && spillsReturn)));
    if (request_.probeInterval != 0 && request_.hasDynamicObjects)
      CHECK(machine_.lowestTouched <= bottom_);
  }

  /// Destroys what the function said it would, and stops where it would call.
  void actAsBody() {
    for (unsigned row = 0; row < Tables::saved.size(); ++row) {
      const Reg reg = Tables::saved[row].reg;
      const bool isReserved = (reg == Tables::framePointer && plan_.hasFramePointer) ||
                              (reg == Tables::basePointer && plan_.hasBasePointer);
      if ((request_.clobbered >> row & 1) != 0 && !isReserved)
        machine_.registers[reg] = 0;
    }
    if (plan_.hasBasePointer) {
      machine_.registers[Tables::basePointer] = 0;
      Lowering::emitBasePointer(plan_, machine_.code);
      run();
    }
    if (request_.hasDynamicObjects) {
      machine_.stackPointer() -= Tables::stackAlignment;
      machine_.touch(machine_.stackPointer());
      const std::int64_t before = machine_.stackPointer();
      const auto size = static_cast<std::int64_t>(request_.outgoingSize);
      Lowering::emitCallSetup(plan_, machine_.code, size);
      run();
      CHECK(before - machine_.stackPointer() >= size);
      checkCall();
      Lowering::emitCallDestroy(machine_.code, size);
      run();
      CHECK(machine_.stackPointer() == before);
    } else if (request_.makesCalls) {
      checkCall();
    }
  }

  void checkCall() {
    CHECK(machine_.stackPointer() % Tables::stackAlignment == 0);
    if (request_.unwind != UnwindTables::none)
      machine_.checkUnwinding();
    if (request_.probeInterval != 0) {
      CHECK(machine_.lowestTouched - machine_.stackPointer() <= Tables::maxUnprobed);
      CHECK(machine_.largestJump <= request_.probeInterval);
    }
  }

  /// The address that a load would use, near or far.
  std::int64_t addressOf(std::int64_t object, std::int64_t displacement) {
    const FrameAccess *access = References::accessOf(References::useOf(T::load));
    FrameReference reference = References(plan_).resolve(object, displacement, access);
    if (!reference.access) {
      reference = References::emitFar(machine_.code, reference.address, access, scratch);
      run();
    }
    REQUIRE(reference.access);
    const ScaledField &field = reference.access->field;
    REQUIRE(field.holds(reference.address.offset));
    return machine_.registers[reference.address.base] +
           field.decode(field.encode(reference.address.offset));
  }

  void checkObjects() {
    CHECK(addressOf(6, 0) == machine_.cfa + 6);
    std::vector<Extent> extents;
    for (std::size_t at = 0; at < request_.objects.size(); ++at) {
      const StackObject &object = request_.objects[at];
      const auto size = static_cast<std::int64_t>(object.size);
      const std::int64_t address = addressOf(plan_.offsets[at], 0);
      CHECK(address % static_cast<std::int64_t>(object.alignment) == 0);
      CHECK(addressOf(plan_.offsets[at], size - 1) == address + size - 1);
      extents.push_back({address, address + size, object.protection});
    }
    std::ranges::sort(extents, {}, &Extent::begin);
    CHECK(std::ranges::is_sorted(extents, {}, &Extent::protection));
    const bool hasGuard = !extents.empty() && extents.back().protection == Protection::guard;

    for (const SaveSlot &slot : plan_.saves) {
      const std::int64_t address = machine_.cfa + slot.offset;
      if (hasGuard)
        CHECK(address >= extents[request_.objects.size() - 1].end);
      extents.push_back({address, address + slot.size * (slot.second == Reg::none ? 1 : 2)});
    }
    std::ranges::sort(extents, {}, &Extent::begin);
    CHECK(plan_.redZoneSize <=
          (request_.allowsRedZone && !request_.makesCalls ? Tables::redZone : 0));
    std::int64_t end = bottom_ - plan_.redZoneSize;
    if (!request_.hasDynamicObjects)
      end += static_cast<std::int64_t>(request_.outgoingSize);
    for (const Extent &extent : extents)
      CHECK(std::exchange(end, extent.end) <= extent.begin);
    CHECK(end <= machine_.cfa - Tables::pushedByCall);
  }

  void checkBorrowing() {
    if (request_.probeInterval != 0)
      CHECK(machine_.largestJump <= request_.probeInterval);
    machine_.registers[scratch] = 77;
    Lowering::emitBorrow(plan_, machine_.code, scratch);
    run();
    machine_.registers[scratch] = 0;
    Lowering::emitRepay(plan_, machine_.code, scratch);
    run();
    CHECK(machine_.registers[scratch] == 77);
  }

  void checkReturn() {
    CHECK(machine_.stackPointer() == machine_.cfa - Tables::pushedByCall);
    CHECK_FALSE(machine_.returnIsSigned);
    CHECK(std::ranges::all_of(Tables::saved, [&](const SavedRegister &saved) {
      return machine_.registers[saved.reg] == machine_.callersValue(saved.reg);
    }));
  }

  const FrameRequest &request_;
  FramePlan plan_;
  Machine<T> machine_;
  std::int64_t bottom_ = 0;
};

template <FrameTarget T>
void checkRandomFrames(unsigned sizeBits, std::int64_t stackTop) {
  for (unsigned seed = 0; seed < 20000; ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random(seed);
    const FrameRequest request = randomRequest<T>(random, sizeBits);
    const auto used = static_cast<std::int64_t>(random() % 64) * T::Frame::stackAlignment;
    FrameRun<T>(request, stackTop - used).check();
  }
}

} // namespace tessel::test
