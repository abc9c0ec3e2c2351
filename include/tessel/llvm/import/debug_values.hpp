// Where the source's variables are. With assignment tracking, the IR's records say only what was
// assigned, and LLVM's analysis works out when memory holds it.
#pragma once

#include "tessel/llvm/import/values.hpp"

#include <llvm/CodeGen/AssignmentTrackingAnalysis.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugProgramInstruction.h>

#include <deque>

namespace tessel {

/// What the handle of a `DebugUse` points to.
struct VariableLocation {
  const llvm::DILocalVariable *variable;
  const llvm::DIExpression *expression;
  const llvm::DILocation *place;
  llvm::RawLocationWrapper values;
  /// The value is the variable's address.
  bool isAddress = false;
  /// The value is an argument, and the use names its slot on the stack instead.
  bool isInSlot = false;

  /// Null unless there is exactly one.
  const llvm::Value *value() const {
    return values.hasArgList() ? nullptr : values.getVariableLocationOp(0);
  }
};

class DebugImporter {
public:
  DebugImporter(Builder &builder, ValueImporter &values) : b_(builder), values_(values) {}

  void beginModule(const llvm::Module &module) {
    tracksAssignments_ = llvm::isAssignmentTrackingEnabled(module);
  }

  void begin(const llvm::Function &function) {
    if (!locations_.empty())
      locations_.clear();
    tracked_ = nullptr;
    if (tracksAssignments_ && function.getSubprogram()) [[unlikely]]
      track(function);
  }

  void before(const llvm::Instruction &instruction) {
    if (instruction.DebugMarker || tracked_) [[unlikely]]
      note(instruction);
  }

  /// Visits the variables that the analysis found to stay in one frame object throughout.
  void forEachHome(std::invocable<VariableLocation, FrameObjectId> auto visit) const {
    if (!tracked_)
      return;
    for (const auto &found :
         std::span(tracked_->single_locs_begin(), tracked_->single_locs_end())) {
      const VariableLocation home = locationOf(found);
      const Value address = home.value() ? values_.find(home.value()) : Value{};
      if (address && b_.view(address).op() == Op::frameindex)
        visit(home, idAt<FrameObjectId>(b_.view(address).value()));
    }
  }

private:
  [[gnu::noinline]] void track(const llvm::Function &function) {
    analysis_.runOnFunction(const_cast<llvm::Function &>(function));
    tracked_ = analysis_.getResults();
  }

  VariableLocation locationOf(const llvm::VarLocInfo &found) const {
    return {tracked_->getDILocalVariable(&found), found.Expr, found.DL.get(), found.Values};
  }

  [[gnu::noinline]] void note(const llvm::Instruction &instruction) {
    for (const llvm::DbgVariableRecord &record :
         llvm::filterDbgVars(instruction.getDbgRecordRange()))
      if (!tracked_ || record.isDbgDeclare())
        add({record.getVariable(), record.getExpression(), record.getDebugLoc().get(),
             llvm::RawLocationWrapper(record.getRawLocation()), record.isDbgDeclare()});
    if (tracked_)
      for (const auto &found :
           std::span(tracked_->locs_begin(&instruction), tracked_->locs_end(&instruction)))
        add(locationOf(found));
  }

  /// Constants are read from the location later, so that they add no nodes.
  void add(VariableLocation location) {
    const Value value = location.value() ? values_.find(location.value()) : Value{};
    const bool hasOneNode = value && b_.form(b_.held(value).type) == Form::legal;
    NodeId node = hasOneNode ? value.node : NodeId{};
    location.isInSlot = hasOneNode && !location.isAddress && isStackArgument(b_.view(value));
    if (location.isInSlot)
      node = b_.view(value).operand(0).id();
    b_.graph.debugUses.push({b_.graph.nodes.next(), node, &locations_.emplace_back(location)});
  }

  /// Its slot outlasts any register that it is loaded into.
  bool isStackArgument(NodeView value) const {
    if (value.op() != Op::load || value.operand(0).op() != Op::frameindex ||
        b_.target().isBigEndian)
      return false;
    const FrameObject &slot = b_.graph.frameObjects[idAt<FrameObjectId>(value.operand(0).value())];
    return slot.kind == FrameObject::Kind::incomingArgument && !slot.isMutable;
  }

  Builder &b_;
  ValueImporter &values_;
  bool tracksAssignments_ = false;
  llvm::AssignmentTrackingAnalysis analysis_;
  const llvm::FunctionVarLocs *tracked_ = nullptr;
  std::deque<VariableLocation> locations_;
};

} // namespace tessel
