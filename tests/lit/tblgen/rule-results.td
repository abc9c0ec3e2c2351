// A result that does not fit its instructions is one sentence at its line, exit 1, and no file.
// DEFINE: %{name} =
// DEFINE: %{check} = rm -rf %t && mkdir %t \
// DEFINE:   && %exits-1 %tblgen -I%S -gen-selector -D%{name} %s -o %t/out.hpp 2>&1 \
// DEFINE:   | FileCheck %s --check-prefix=%{name} && rmdir %t

include "Inputs/small.td"

// REDEFINE: %{name} = COUNT
// RUN: %{check}
#ifdef COUNT
// COUNT: .td:[[@LINE+1]]:1: error: ADD takes 2 operands, not 1
def : Pat<(sub i32:$a, i32:$b), (ADD $a)>;
#endif

// REDEFINE: %{name} = NAME
// RUN: %{check}
#ifdef NAME
// NAME: .td:[[@LINE+1]]:1: error: the result uses `$c`, which the pattern does not name
def : Pat<(sub i32:$a, i32:$b), (ADD $a, $c)>;
#endif

// REDEFINE: %{name} = CLASS
// RUN: %{check}
#ifdef CLASS
// CLASS: .td:[[@LINE+1]]:1: error: operand 1 of ADD is a register in Narrow, but is given `$a`, of type i64
def : Pat<(i32 (trunc i64:$a)), (ADD $a, $a)>;
#endif

// REDEFINE: %{name} = NUMBER
// RUN: %{check}
#ifdef NUMBER
// NUMBER: .td:[[@LINE+1]]:1: error: operand 2 of ADD is a register in Narrow, but is given the number 1
def : Pat<(abs i32:$a), (ADD $a, 1)>;
#endif

// REDEFINE: %{name} = PHYSICAL
// RUN: %{check}
#ifdef PHYSICAL
// PHYSICAL: .td:[[@LINE+1]]:1: error: operand 2 of ADD is a register in Narrow, but is given X0
def : Pat<(abs i32:$a), (ADD $a, X0)>;
#endif

// REDEFINE: %{name} = REGISTER
// RUN: %{check}
#ifdef REGISTER
// REGISTER: .td:[[@LINE+1]]:1: error: operand 1 of LI is an immediate, but is given `$a`, a register
def : Pat<(abs i32:$a), (LI $a)>;
#endif

// REDEFINE: %{name} = TYPE
// RUN: %{check}
#ifdef TYPE
// TYPE: .td:[[@LINE+1]]:1: error: the pattern has type i64, but its result is a result in Narrow
def : Pat<(i64 imm:$c), (LI $c)>;
#endif

// REDEFINE: %{name} = ITSELF
// RUN: %{check}
#ifdef ITSELF
// ITSELF: .td:[[@LINE+1]]:1: error: operand 1 of ADD is a register in Narrow, but is given `$c`, the very value
def : Pat<(i32 imm:$c), (ADD $c, $c)>;
#endif

// REDEFINE: %{name} = HEAD
// RUN: %{check}
#ifdef HEAD
// HEAD: .td:[[@LINE+1]]:1: error: `sub` is not an instruction, a transform or a type
def : Pat<(abs i32:$a), (sub $a, $a)>;
#endif

// REDEFINE: %{name} = TRANSFORM
// RUN: %{check}
#ifdef TRANSFORM
def same : SDNodeXForm<imm, "return Imm;">;
// TRANSFORM: .td:[[@LINE+1]]:1: error: same cannot transform a result in Narrow
def : Pat<(i32 imm:$c), (LI (same (LI $c)))>;
#endif

// REDEFINE: %{name} = PART
// RUN: %{check}
#ifdef PART
// PART: .td:[[@LINE+1]]:1: error: `$a` has no such sub-register
def : Pat<(abs i32:$a), (EXTRACT_SUBREG $a, low)>;
#endif

// REDEFINE: %{name} = PSEUDO
// RUN: %{check}
#ifdef PSEUDO
// PSEUDO: .td:[[@LINE+1]]:1: error: operand 2 of COPY_TO_REGCLASS must be a RegisterClass
def : Pat<(abs i32:$a), (COPY_TO_REGCLASS $a, low)>;
#endif

// REDEFINE: %{name} = SEVERAL
// RUN: %{check}
#ifdef SEVERAL
// SEVERAL: .td:[[@LINE+1]]:1: error: a rule must have one result; `seq` emits several instructions
def : Pattern<(trap), [(LI 0), (LI 1)]>;
#endif

// REDEFINE: %{name} = NOTHING
// RUN: %{check}
#ifdef NOTHING
// NOTHING: .td:[[@LINE+1]]:1: error: a result must have from 1 to 255 instructions
def : Pat<(trap), (seq)>;
#endif

// REDEFINE: %{name} = LONG
// RUN: %{check}
#ifdef LONG
def twice0 : OutPatFrag<(ops), (LI 0)>;
foreach n = 1...25 in {
  defvar inner = !cast<PatFrags>("twice" # !sub(n, 1));
  def twice#n : OutPatFrag<(ops), (ADD (inner), (inner))>;
}
// LONG: .td:[[@LINE+1]]:1: error: a result must have from 1 to 255 instructions
def : Pat<(i32 0), (twice25)>;
#endif

// REDEFINE: %{name} = DEEP
// RUN: %{check}
#ifdef DEEP
// DEEP: .td:[[@LINE+1]]:1: error: the result nests more than 64 deep
def : Pat<(abs i32:$a), !foldl((LI 0), !range(70), inner, i, (ADD inner, $a))>;
#endif
