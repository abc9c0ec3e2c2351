// The manual's example of a chain of flags is accepted.
// RUN: %tblgen -I%root/tests/core -gen-selector -warnings-are-errors %s -o %t.hpp
// RUN: FileCheck %s < %t.hpp
// CHECK: inline constexpr Op compare_if =

include "bee_rules.td"

let Defs = [FLAGS], Uses = [FLAGS] in
  def CCMP : Op<(outs), (ins Word:$a, Word:$b, i16imm:$code)>;

def compare_if : SDNode<"Bee::COMPARE_IF", SDTypeProfile<0, 4, []>>;
def : Pat<(compare_if i16:$a, i16:$b, (i16 imm:$code), glued), (CCMP $a, $b, $code)>;
def : Produce<Flags, (i16 (test_flags glued, (i16 imm:$cc))), (seq $cc)>;
