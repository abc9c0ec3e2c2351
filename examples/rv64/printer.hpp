// The part of the back end that writes assembly, which is as in any other.
#pragma once

namespace llvm {
class Target;
} // namespace llvm

namespace tessel::rv64 {

/// Gives `target` its tables of registers and instructions, and its printers.
void registerPrinter(llvm::Target &target);

} // namespace tessel::rv64
