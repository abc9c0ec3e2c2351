// A stand-in for a back end's subtarget, without LLVM's headers.
#pragma once

namespace llvm {

class TargetSubtargetInfo {};

class OtterSubtarget : public TargetSubtargetInfo {
public:
  bool hasMul() const { return true; }
  int getGeneration() const { return 3; }
};

} // namespace llvm
