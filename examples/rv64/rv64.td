// All that tessel-tblgen reads about RV64IM.
include "machine.td"
include "rules.td"
include "calls.td"
include "frame.td"
