// Each contradiction gets one error at its line, exit status 1 and no output.
// DEFINE: %{case} = NONE
// DEFINE: %{run} = %tblgen -DTEST_INTRINSICS_SUPPRESS_DEFS -D%{case} -gen-instructions %s -o %t.hpp
// DEFINE: %{fails} = not %{run} 2>&1 | FileCheck %s --check-prefix=%{case} && not test -e %t.hpp
// RUN: %{run} && rm %t.hpp
include "tessel/base.td"

def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
def R0 : Register<"">;
def R1 : Register<"">;
def GPR : RegisterClass<"", [i32], 32, (add R0, R1)>;
def Faulty : Target;

class Op<dag outputs, dag inputs, string constraints> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Constraints = constraints;
}

// REDEFINE: %{case} = CYCLE
// RUN: %{fails}
#ifdef CYCLE
def Loop : Register<""> { let SubRegs = [Loop]; let SubRegIndices = [lo]; }
// CYCLE: :[[@LINE-1]]:{{[0-9]+}}: error: register 'Loop' is its own sub-register
#endif

// REDEFINE: %{case} = TUPLE
// RUN: %{fails}
#ifdef TUPLE
def Short : RegisterTuples<[lo, hi], [(add R0)]>;
// TUPLE: :[[@LINE-1]]:{{[0-9]+}}: error: tuple 'Short' has 2 indices and 1 lists
#endif

// REDEFINE: %{case} = TUPLE_NAMES
// RUN: %{fails}
#ifdef TUPLE_NAMES
def Named : RegisterTuples<[lo, hi], [(add R0, R1), (add R1, R0)], ["a"]>;
// TUPLE_NAMES: :[[@LINE-1]]:{{[0-9]+}}: error: tuple 'Named' has 2 registers but 1 names
#endif

// REDEFINE: %{case} = TUPLE_TWICE
// RUN: %{fails}
#ifdef TUPLE_TWICE
foreach name = ["A", "B"] in def name : RegisterTuples<[lo, hi], [(add R0), (add R1)]>;
// TUPLE_TWICE: :[[@LINE-1]]:{{[0-9]+}}: error: tuple register 'R0_R1' is made twice
#endif

// REDEFINE: %{case} = TUPLE_PART
// RUN: %{fails}
#ifdef TUPLE_PART
def Odd : RegisterTuples<[lo, hi], [(add i32), (add R1)]>;
// TUPLE_PART: :[[@LINE-1]]:{{[0-9]+}}: error: 'i32' is not a register of the target
#endif

// REDEFINE: %{case} = COUNTS
// RUN: %{fails}
#ifdef COUNTS
def Wide : Register<""> { let SubRegs = [R0, R1]; let SubRegIndices = [lo]; }
// COUNTS: :[[@LINE-1]]:{{[0-9]+}}: error: register 'Wide' has 2 SubRegs but 1 SubRegIndices
#endif

// REDEFINE: %{case} = ONE_INDEX
// RUN: %{fails}
#ifdef ONE_INDEX
def Wide : Register<""> { let SubRegs = [R0, R1]; let SubRegIndices = [lo, lo]; }
// ONE_INDEX: :[[@LINE-1]]:{{[0-9]+}}: error: in register 'Wide', index 'lo' names both 'R0' and 'R1'
#endif

// REDEFINE: %{case} = TWO_INDICES
// RUN: %{fails}
#ifdef TWO_INDICES
def Wide : Register<""> { let SubRegs = [R0, R0]; let SubRegIndices = [lo, hi]; }
// TWO_INDICES: :[[@LINE-1]]:{{[0-9]+}}: error: in register 'Wide', sub-register 'R0' has two indices, 'lo' and 'hi'
#endif

// REDEFINE: %{case} = COMPOSED
// RUN: %{fails}
#ifdef COMPOSED
foreach name = ["a", "b"] in def name : ComposedSubRegIndex<lo, hi>;
// COMPOSED: :[[@LINE-1]]:{{[0-9]+}}: error: 'b' is composed of the same indices as 'a'
#endif

// REDEFINE: %{case} = COVERING
// RUN: %{fails}
#ifdef COVERING
def both : SubRegIndex<64> { let CoveringSubRegIndices = [both, hi]; }
// COVERING: :[[@LINE-1]]:{{[0-9]+}}: error: sub-register index 'both' is a piece of itself
#endif

// REDEFINE: %{case} = LANES
// RUN: %{fails}
#ifdef LANES
foreach i = 0...62 in def part#i : SubRegIndex<1, i>;
// LANES: :[[@LINE-1]]:{{[0-9]+}}: error: sub-register index 'part62' needs a 65th lane
#endif

// REDEFINE: %{case} = MEMBER
// RUN: %{fails}
#ifdef MEMBER
def Bad : RegisterClass<"", [i32], 32, (add R0, lo)>;
// MEMBER: :[[@LINE-1]]:{{[0-9]+}}: error: 'lo' is not a register of the target
#endif

// REDEFINE: %{case} = ORDER
// RUN: %{fails}
#ifdef ORDER
def Bad : RegisterClass<"", [i32], 32, (add R0)> { let AltOrders = [(add R1)]; }
// ORDER: :[[@LINE-1]]:{{[0-9]+}}: error: 'R1' is in an allocation order of 'Bad' but not in the class
#endif

// REDEFINE: %{case} = PRIORITY
// RUN: %{fails}
#ifdef PRIORITY
def Bad : RegisterClass<"", [i32], 32, (add R0)> { let AllocationPriority = 32; }
// PRIORITY: :[[@LINE-1]]:{{[0-9]+}}: error: AllocationPriority is 32, outside 0 to 31
#endif

// REDEFINE: %{case} = SIZE
// RUN: %{fails}
#ifdef SIZE
def Bad : RegisterClass<"", [], 32, (add R0)>;
// SIZE: :[[@LINE-1]]:{{[0-9]+}}: error: class 'Bad' needs Size or RegInfos
#endif

// REDEFINE: %{case} = WEIGHT
// RUN: %{fails}
#ifdef WEIGHT
def Pair : RegisterTuples<[lo, hi], [(add R0), (add R1)]>;
def Bad : RegisterClass<"", [i32], 32, (add R0, R1, Pair)>;
// WEIGHT: :[[@LINE-1]]:{{[0-9]+}}: error: register '{{.*}}' cannot be made to weigh as much
#endif

// REDEFINE: %{case} = OPERAND
// RUN: %{fails}
#ifdef OPERAND
def BAD : Op<(outs GPR:$a), (ins R0:$b), "">;
// OPERAND: :[[@LINE-1]]:{{[0-9]+}}: error: instruction 'BAD': 'R0' is neither an Operand nor a register class
#endif

// REDEFINE: %{case} = TIE
// RUN: %{fails}
#ifdef TIE
def BAD : Op<(outs GPR:$a), (ins GPR:$b), "$a = $c">;
// TIE: :[[@LINE-1]]:{{[0-9]+}}: error: instruction 'BAD': the constraints name '$c', which is not an operand
#endif

// REDEFINE: %{case} = TIE_INPUTS
// RUN: %{fails}
#ifdef TIE_INPUTS
def BAD : Op<(outs), (ins GPR:$a, GPR:$b), "$a = $b">;
// TIE_INPUTS: :[[@LINE-1]]:{{[0-9]+}}: error: instruction 'BAD': the constraint '$a = $b' must tie an input to an output
#endif

// REDEFINE: %{case} = TARGETS
// RUN: %{fails}
#ifdef TARGETS
def Second : Target;
// TARGETS: :[[@LINE-1]]:{{[0-9]+}}: error: 'Second' is a second Target
#endif
