// The queries of RegisterInfo<T> on sub-register indices and lanes. The index `none` stands for the
// whole register.
#pragma once

#include "tessel/registers/table_reader.hpp"

namespace tessel::detail {

template <class Tables>
class SubIndexQueries {
public:
  /// Counts `SubRegIndex::none`, as LLVM does.
  static constexpr std::size_t numSubRegIndices = std::size(Tables::indices) - 1;
  /// The lanes that belong only to registers which their sub-registers cover.
  static constexpr LaneMask coveringLanes = Tables::coveringLanes;

  static constexpr std::string_view name(SubRegIndex subIndex) {
    return Pools<Tables>::text(row(subIndex).name);
  }
  static constexpr LaneMask lanes(SubRegIndex subIndex) { return row(subIndex).lanes; }

  static constexpr BitRange range(SubRegIndex subIndex, HwMode mode = Tables::defaultMode) {
    return rowOf(rowOf(Tables::ranges, mode), subIndex);
  }

  /// The index of a register's `inner` part of its `outer` part. None if no register has both.
  static constexpr SubRegIndex compose(SubRegIndex outer, SubRegIndex inner) {
    const std::size_t column = clamped(inner, numSubRegIndices);
    return idAt<SubRegIndex>(entryOf(Tables::lists, row(outer).composed, column));
  }

  /// The index `inner` for which `compose(outer, inner)` is `composed`, or none.
  static constexpr SubRegIndex reverseCompose(SubRegIndex outer, SubRegIndex composed) {
    const auto results = Pools<Tables>::template list<SubRegIndex>(row(outer).composed);
    const std::size_t inner = results.find(composed);
    const bool found = inner < results.size() && composed != SubRegIndex::none;
    return found ? idAt<SubRegIndex>(inner) : SubRegIndex::none;
  }

  /// Takes lanes of the sub-register at `subIndex` to lanes of the whole register.
  static constexpr LaneMask composeLanes(SubRegIndex subIndex, LaneMask subLanes) {
    LaneMask result = 0;
    for (const rows::LaneStep &step : rowsOf(Tables::laneSteps, row(subIndex).laneSteps))
      result |= std::rotl(subLanes & step.lanes, step.rotateLeft);
    return result;
  }

  /// Takes lanes of the whole register to lanes of the sub-register at `subIndex`.
  static constexpr LaneMask reverseComposeLanes(SubRegIndex subIndex, LaneMask wholeLanes) {
    LaneMask result = 0;
    for (const rows::LaneStep &step : rowsOf(Tables::laneSteps, row(subIndex).laneSteps))
      result |= std::rotr(wholeLanes, step.rotateLeft) & step.lanes;
    return result;
  }

private:
  static constexpr const rows::Index &row(SubRegIndex subIndex) {
    return rowOf(Tables::indices, subIndex);
  }
};

} // namespace tessel::detail
