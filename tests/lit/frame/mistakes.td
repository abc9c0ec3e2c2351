// Each mistake in a frame description is one sentence at its line.
// DEFINE: %{name} =
// DEFINE: %{check} = not %tblgen -I%root/tests/frame -gen-frame -D%{name} %s 2>&1 \
// DEFINE:   | FileCheck %s --check-prefix=%{name}

include "bee.td"

// REDEFINE: %{name} = COUNT
// RUN: %{check}
#ifdef COUNT
// COUNT: mistakes.td:[[@LINE+1]]:1: error: ADDI has 3 operands, but the form gives 2
def : FrameForm<FrameAddImmediate, (ADDI $dst, $src)>;
#endif

// REDEFINE: %{name} = ROLE
// RUN: %{check}
#ifdef ROLE
// ROLE: mistakes.td:[[@LINE+1]]:1: error: FrameAddImmediate has no value named $offset
def : FrameForm<FrameAddImmediate, (ADDI $dst, $src, $offset)>;
#endif

// REDEFINE: %{name} = KIND
// RUN: %{check}
#ifdef KIND
// KIND: mistakes.td:[[@LINE+1]]:1: error: operand 1 of ADDI must be a register
def : FrameForm<FrameAddImmediate, (ADDI $dst, $imm, $src)>;
#endif

// REDEFINE: %{name} = SCALE
// RUN: %{check}
#ifdef SCALE
// SCALE: mistakes.td:[[@LINE+1]]:1: error: a field's scale must be a power of two
def : FrameForm<FrameAddImmediate, (ADDI $dst, $src, $imm), SignedField<4, 3>>;
#endif

// REDEFINE: %{name} = REACH
// RUN: %{check}
#ifdef REACH
// REACH: mistakes.td:[[@LINE+1]]:1: error: the form does not reach every slot of R4
def : FrameForm<FrameStore, (ST $first, SP, $imm), UnsignedField<1, 2>>;
#endif

// REDEFINE: %{name} = OFFSET
// RUN: %{check}
#ifdef OFFSET
// OFFSET: mistakes.td:[[@LINE+1]]:1: error: ADD has no operand of the AddressClass followed by an immediate
def : FrameAccess<ADD, SignedField<4>>;
#endif

// REDEFINE: %{name} = ALTERNATIVE
// RUN: %{check}
#ifdef ALTERNATIVE
// ALTERNATIVE: mistakes.td:[[@LINE+1]]:1: error: the alternative ANDI has no FrameAccess
def : FrameAccess<ADDI, SignedField<7>, ANDI>;
#endif

// REDEFINE: %{name} = TWICE
// RUN: %{check}
#ifdef TWICE
// TWICE: mistakes.td:[[@LINE+1]]:1: error: the instruction has a FrameAccess already
def : FrameAccess<LD, SignedField<4>>;
#endif

// The rest change a line of the good description.

// RUN: sed '/FrameLoad,/d' %root/tests/frame/bee.td | not %tblgen -gen-frame 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MISSING
// MISSING:      error: no FrameLoad form takes FP alone
// MISSING-NEXT: def BeeFrame

// RUN: sed 's/add FP, R3/add R3, FP/' %root/tests/frame/bee.td | not %tblgen -gen-frame 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ORDER
// ORDER: error: Saved must begin with the frame pointer, then any link register

// RUN: sed 's/add R2, R1/add R3/' %root/tests/frame/bee.td | not %tblgen -gen-frame 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SCRATCH
// SCRATCH: error: Scratch must list at least one register, and none that is callee-saved
