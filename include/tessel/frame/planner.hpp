// Lays out a frame, as drawn in plan.hpp. Time is linear in the number of objects.
#pragma once

#include "tessel/frame/forms.hpp"
#include "tessel/frame/objects.hpp"
#include "tessel/frame/plan.hpp"
#include "tessel/support/bits.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tessel {

template <FrameTarget T>
class FramePlanner {
  using Tables = typename T::Frame;
  using Forms = FrameForms<T>;

public:
  /// Overwrites `plan`, and reuses its storage.
  static void plan(const FrameRequest &request, FramePlan &plan) {
    const ObjectLayout objects(request, Tables::maxFrameSize);
    plan.isCompact = request.wantsCompact && savesInPairs;
    choosePointers(request, objects, plan);

    SavedSet saves = request.clobbered | pointersToSave(plan);
    if (plan.isCompact) [[unlikely]]
      saves |= (saves & evenRows) << 1 | (saves >> 1 & evenRows);
    const std::int64_t saveSize = placeSaves(saves, plan);
    plan.signsReturn = request.signing == ReturnSigning::always ||
                       (request.signing == ReturnSigning::whenSaved && (saves & linkRegister) != 0);
    plan.unwind = request.unwind;
    plan.probeInterval = request.probeInterval;

    const std::uint64_t outgoingSize = request.hasDynamicObjects ? 0 : request.outgoingSize;
    const bool mayBeSmall = !Tables::pushesEachSave && !plan.isCompact && saves != 0 &&
                            outgoingSize == 0 && !objects.hasGuard() && !plan.hasDynamicObjects &&
                            plan.realignment == 0;
    if (!mayBeSmall || !planSmallFrame(objects, saveSize, plan))
      planGeneralFrame(request, objects, saveSize, outgoingSize, plan);

    for (std::int64_t &offset : plan.offsets)
      offset -= plan.depth();
    for (SaveSlot &slot : plan.saves)
      slot.offset -= plan.upperDepth;
    plan.framePointerDepth =
        Tables::pushesEachSave ? Tables::pushedByCall + Tables::saved[0].size : plan.upperDepth;
    if (plan.isCompact)
      plan.framePointerDepth = Tables::pushedByCall + 2 * Tables::saved[0].size;
    plan.redZoneSize = fitsRedZone(request, plan) ? std::exchange(plan.lowerSize, 0) : 0;
  }

private:
  static void choosePointers(const FrameRequest &request, const ObjectLayout &objects,
                             FramePlan &plan) {
    const auto alignment = static_cast<std::int64_t>(objects.alignment());
    const bool realigns = alignment > Tables::stackAlignment;
    const bool isDynamic = request.hasDynamicObjects;
    plan.realignment = realigns ? alignment : 0;
    plan.padding = realigns ? alignment - Tables::stackAlignment : 0;
    plan.hasDynamicObjects = isDynamic;
    plan.hasFramePointer = request.wantsFramePointer || realigns || isDynamic;
    plan.hasBasePointer = isDynamic && (request.wantsBasePointer || realigns);
    plan.unwindsFromFramePointer =
        plan.hasFramePointer && (realigns || isDynamic || request.hidesStackMoves ||
                                 Tables::pushesEachSave || plan.isCompact);
  }

  static bool fitsRedZone(const FrameRequest &request, const FramePlan &plan) {
    const bool staysPut = !request.makesCalls && !request.hidesStackMoves &&
                          !plan.hasDynamicObjects && plan.realignment == 0;
    return request.allowsRedZone && staysPut && plan.lowerSize <= Tables::redZone;
  }

  static constexpr SavedSet setOf(Reg reg) {
    for (unsigned row = 0; row < Tables::saved.size(); ++row)
      if (Tables::saved[row].reg == reg)
        return SavedSet{1} << row;
    return 0;
  }

  static constexpr SavedSet linkRegister = setOf(Tables::linkRegister);
  static constexpr SavedSet frameRecord = setOf(Tables::framePointer) | linkRegister;
  static constexpr SavedSet basePointer = setOf(Tables::basePointer);

  static SavedSet pointersToSave(const FramePlan &plan) {
    return (plan.hasFramePointer ? frameRecord : 0) | (plan.hasBasePointer ? basePointer : 0);
  }

  /// What the target's forms allow for one saved register.
  struct SaveOptions {
    /// The later registers that can share its instruction.
    SavedSet partners = 0;
    /// How far one instruction can move the stack pointer while saving it, alone and in a pair.
    std::int64_t singleReach = 0;
    std::int64_t pairReach = 0;
  };

  static constexpr std::int64_t pushReach(Reg first, Reg second) {
    const FrameForm *push = Forms::findTransfer(FrameStep::push, first, second);
    const FrameForm *pop = Forms::findTransfer(FrameStep::pop, first, second);
    return push && pop ? std::min(-push->field.low, pop->field.high) : 0;
  }

  static constexpr SaveOptions findSaveOptions(unsigned row) {
    const Reg first = Tables::saved[row].reg;
    SaveOptions options{.singleReach = pushReach(first, Reg::none)};
    for (unsigned later = row + 1; later < Tables::saved.size(); ++later) {
      const Reg second = Tables::saved[later].reg;
      if (!Forms::findTransfer(FrameStep::store, first, second) ||
          !Forms::findTransfer(FrameStep::load, first, second))
        continue;
      if (options.partners == 0)
        options.pairReach = pushReach(first, second);
      options.partners |= SavedSet{1} << later;
    }
    return options;
  }

  /// A constant of its own for each row keeps each evaluation within the compiler's step limit.
  template <unsigned row>
  static constexpr SaveOptions saveOptionsOf = findSaveOptions(row);

  static constexpr auto saveOptions = []<class... Row>(boost::mp11::mp_list<Row...>) {
    return std::array{saveOptionsOf<Row::value>...};
  }(boost::mp11::mp_iota_c<Tables::saved.size()>{});

  static constexpr SavedSet evenRows = 0x5555'5555'5555'5555;

  static constexpr bool savesInPairs = [] {
    for (unsigned row = 0; row < Tables::saved.size(); row += 2)
      if ((saveOptions[row].partners >> row & 2) == 0)
        return false;
    return !Tables::pushesEachSave && Tables::linkRegister != Reg::none;
  }();

  /// Puts the first row at the top. Only the frame record keeps the order of its two registers.
  static void reverseSaves(std::int64_t size, FramePlan &plan) {
    std::ranges::reverse(plan.saves);
    for (SaveSlot &slot : plan.saves) {
      const bool isPair = slot.second != Reg::none;
      slot.offset = size - slot.offset - (isPair ? 2 : 1) * slot.size;
      if (isPair && slot.first != Tables::framePointer)
        std::swap(slot.first, slot.second);
    }
  }

  /// Fills the slots, with offsets from the bottom of the upper area, and returns their size.
  static std::int64_t placeSaves(SavedSet saves, FramePlan &plan) {
    const auto takeLowest = [&saves] {
      const int row = std::countr_zero(saves);
      saves &= saves - 1;
      return row;
    };
    plan.saves.clear();
    std::int64_t size = 0;
    while (saves != 0) {
      const int row = takeLowest();
      const SavedRegister &first = Tables::saved[row];
      SaveSlot slot{.first = first.reg, .size = first.size};
      slot.offset = static_cast<std::int64_t>(roundUp(size, first.size));
      size = slot.offset + first.size;
      if ((saves & -saves & saveOptions[row].partners) != 0) {
        slot.second = Tables::saved[takeLowest()].reg;
        size += first.size;
      }
      plan.saves.push_back(slot);
    }
    if (Tables::pushesEachSave || plan.isCompact)
      reverseSaves(size, plan);
    return size;
  }

  static constexpr std::int64_t aligned(std::int64_t depth) {
    return static_cast<std::int64_t>(roundUp(depth, Tables::stackAlignment));
  }

  /// The largest upper area that costs no more instructions than the saves alone do.
  static std::int64_t freeUpperSize(const SaveSlot &lowest, std::int64_t saveSize) {
    constexpr std::int64_t addReach = Forms::template fields<FrameStep::addImmediate>[0].high;
    const SaveOptions &options = saveOptions[std::countr_zero(setOf(lowest.first))];
    const std::int64_t reach = lowest.second == Reg::none ? options.singleReach : options.pairReach;
    return saveSize <= reach ? reach : addReach;
  }

  static bool planSmallFrame(const ObjectLayout &objects, std::int64_t saveSize, FramePlan &plan) {
    const std::int64_t end = objects.place(saveSize, plan.offsets);
    plan.upperDepth = aligned(Tables::pushedByCall + end);
    plan.lowerSize = 0;
    plan.isTooLarge = false;
    const std::int64_t size = plan.upperDepth - Tables::pushedByCall;
    return size <= freeUpperSize(plan.saves.front(), saveSize) &&
           (plan.probeInterval == 0 || size <= Tables::maxUnprobed);
  }

  static void planGeneralFrame(const FrameRequest &request, const ObjectLayout &objects,
                               std::int64_t saveSize, std::uint64_t outgoingSize, FramePlan &plan) {
    const std::int64_t end = objects.place(outgoingSize, plan.offsets);
    plan.upperDepth = Tables::pushedByCall + saveSize;
    if (saveSize != 0 && !Tables::pushesEachSave)
      plan.upperDepth = aligned(plan.upperDepth);
    // What the call pushed may leave the stack pointer unaligned, which only a bare leaf can bear.
    const bool isBareLeaf =
        end == 0 && !request.makesCalls && !plan.hasDynamicObjects && plan.realignment == 0;
    plan.lowerSize = isBareLeaf ? 0 : aligned(plan.upperDepth + end) - plan.upperDepth;
    plan.isTooLarge = plan.depth() > Tables::maxFrameSize;
  }
};

} // namespace tessel
