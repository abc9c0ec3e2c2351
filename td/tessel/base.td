// LLVM's target description classes behind an include guard, and the few that Tessel adds to them.
#ifndef TESSEL_BASE_TD
#define TESSEL_BASE_TD

#ifndef TESSEL_HAS_TARGET_TD
include "llvm/Target/Target.td"
#endif

// Whatever is defined before this was written for LLVM's own selectors.
def EndOfExistingFiles;

include "tessel/stock.td"

// Mixed into a RegisterClass whose spills go to a stack other than the default one, 0.
class SpillStack<int id> {
  int SpillStackID = id;
}

#endif
