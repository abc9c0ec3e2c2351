// The part of import that a target takes over, when its ABI and its control flow are too far from
// a processor's for the usual hooks. A target has one by naming it as its `Importer`.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace llvm {
class CallBase;
class GlobalValue;
class Instruction;
class MachineFunction;
class StringRef;
} // namespace llvm

namespace tessel {

class TargetImporter {
public:
  virtual ~TargetImporter() = default;

  /// Whether it honours a function attribute that the core does not know.
  virtual bool knowsAttribute(llvm::StringRef name) const = 0;

  /// Starts a function, in its entry block.
  virtual void receiveArguments(const llvm::MachineFunction &function, const Signature &signature,
                                std::span<Value> arguments) = 0;
  /// Sees each instruction first. Says whether it has imported it and defined its value.
  virtual bool import(const llvm::Instruction &instruction) = 0;
  virtual Value call(const llvm::CallBase &call, const Signature &signature,
                     std::span<const Value> arguments) = 0;
  virtual Value address(const llvm::GlobalValue &global) = 0;
  /// Between address spaces.
  virtual Value cast(Value pointer, unsigned from, unsigned to) = 0;
  /// Called when all blocks and edges are in the graph.
  virtual void finish() = 0;
};

} // namespace tessel
