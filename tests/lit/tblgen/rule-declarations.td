// A mistake in a machine, an action or a convention is one sentence at its line, exit 1, and no file.
// DEFINE: %{name} =
// DEFINE: %{check} = rm -rf %t && mkdir %t \
// DEFINE:   && %exits-1 %tblgen -I%S -gen-selector -D%{name} %s -o %t/out.hpp 2>&1 \
// DEFINE:   | FileCheck %s --check-prefix=%{name} && rmdir %t

include "Inputs/small.td"

// REDEFINE: %{name} = MACHINES
// RUN: %{check}
#ifdef MACHINES
// MACHINES: .td:[[@LINE+1]]:5: error: the target defines more than one `Machine`
def Second : Machine<i32>;
#endif

// REDEFINE: %{name} = HELD
// RUN: %{check}
#ifdef HELD
// HELD: .td:[[@LINE+1]]:1: error: i32 has a register class already
def : RegisterType<[i32], Narrow>;
#endif

// REDEFINE: %{name} = UNHELD
// RUN: %{check}
#ifdef UNHELD
// UNHELD: .td:[[@LINE+1]]:1: error: Narrow does not hold f64
def : RegisterType<[f64], Narrow>;
#endif

// REDEFINE: %{name} = NARROWER
// RUN: %{check}
#ifdef NARROWER
// NARROWER: .td:[[@LINE+1]]:1: error: cannot promote i64 to i32
def : Promote<mul, [i64], i32>;
#endif

// REDEFINE: %{name} = FROM
// RUN: %{check}
#ifdef FROM
// FROM: .td:[[@LINE+1]]:1: error: `fp_to_sint` converts, so `From` must list types
def : LibCall<fp_to_sint, [i32]>;
#endif

// REDEFINE: %{name} = NO_FROM
// RUN: %{check}
#ifdef NO_FROM
// NO_FROM: .td:[[@LINE+1]]:1: error: `mul` does not convert, so it has no `From`
def : LibCall<mul, [i32]> { let From = [i32]; }
#endif

// REDEFINE: %{name} = CUSTOM
// RUN: %{check}
#ifdef CUSTOM
// CUSTOM: .td:[[@LINE+1]]:1: error: `select` can only be selected or expanded
def : Custom<select, [i32]>;
#endif

// REDEFINE: %{name} = TAKEN
// RUN: %{check}
#ifdef TAKEN
// TAKEN: .td:[[@LINE+1]]:1: error: the ID 0 is taken, or not from 0 to 65535
def : Convention<[0], InRegisters, InRegisters>;
#endif

// REDEFINE: %{name} = TEST
// RUN: %{check}
#ifdef TEST
// TEST: .td:[[@LINE+1]]:5: error: a convention cannot test `isTuesday()`
def Odd : CallingConv<[CCIf<"isTuesday()", CCAssignToReg<[X0]>>]>;
#endif

// REDEFINE: %{name} = ACTION
// RUN: %{check}
#ifdef ACTION
// ACTION: .td:[[@LINE+1]]:5: error: a convention cannot use CCCustom
def Odd : CallingConv<[CCCustom<"place">]>;
#endif

// REDEFINE: %{name} = SHADOW
// RUN: %{check}
#ifdef SHADOW
// SHADOW: .td:[[@LINE+1]]:5: error: each register of the convention needs one shadow
def Odd : CallingConv<[CCAssignToRegWithShadow<[X0, X1], [W0]>]>;
#endif

// REDEFINE: %{name} = SLOT
// RUN: %{check}
#ifdef SLOT
// SLOT: .td:[[@LINE+1]]:5: error: a stack slot's size and alignment must be under 65536, and the alignment a power of two
def Odd : CallingConv<[CCAssignToStack<8, 3>]>;
#endif

// REDEFINE: %{name} = BLOCK
// RUN: %{check}
#ifdef BLOCK
// BLOCK: .td:[[@LINE+1]]:5: error: a block's alignments must be powers of two, the least first
def Odd : CallingConv<[CCAssignToBlock<[X0], 16, 8>]>;
#endif

foreach convention = !instances<CallingConv>("Odd") in
  def : Convention<[8], convention, InRegisters>;
