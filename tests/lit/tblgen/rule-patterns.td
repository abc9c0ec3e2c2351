// A mistake in a pattern is one sentence at its line, exit 1, and no file.
// DEFINE: %{name} =
// DEFINE: %{check} = rm -rf %t && mkdir %t \
// DEFINE:   && %exits-1 %tblgen -I%S -gen-selector -D%{name} %s -o %t/out.hpp 2>&1 \
// DEFINE:   | FileCheck %s --check-prefix=%{name} && rmdir %t

include "Inputs/small.td"

// REDEFINE: %{name} = CLASH
// RUN: %{check}
#ifdef CLASH
// CLASH: .td:[[@LINE+1]]:1: error: type error: `add` does not allow i32 together with i64
def : Pat<(add i32:$a, i64:$b), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = KIND
// RUN: %{check}
#ifdef KIND
// KIND: .td:[[@LINE+1]]:1: error: type error: `fadd` does not allow i32 here
def : Pat<(i32 (fadd i32:$a, i32:$b)), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = TWICE
// RUN: %{check}
#ifdef TWICE
// TWICE: .td:[[@LINE+1]]:1: error: type error: a value is given two different types
def : Pat<(i32 (i64 (sub $a, $b))), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = OPEN
// RUN: %{check}
#ifdef OPEN
// OPEN: .td:[[@LINE+1]]:1: error: cannot infer the type of `$b`; write it, as in (i32 ...)
def : Pat<(shl i32:$a, $b), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = ILLEGAL
// RUN: %{check}
#ifdef ILLEGAL
// ILLEGAL: .td:[[@LINE+1]]:1: error: the pattern uses i16, which no `RegisterType` makes legal
def : Pat<(sub i16:$a, i16:$b), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = TYPE
// RUN: %{check}
#ifdef TYPE
// TYPE: .td:[[@LINE+1]]:1: error: rules cannot name the type nxv4i32
def : Pat<(sub nxv4i32:$a, nxv4i32:$b), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = ARITY
// RUN: %{check}
#ifdef ARITY
// ARITY: .td:[[@LINE+1]]:1: error: `sub` takes 2 operands, not 1
def : Pat<(sub i32:$a), (ADD $a, $a)>;
#endif

// REDEFINE: %{name} = NODE
// RUN: %{check}
#ifdef NODE
// NODE: .td:[[@LINE+1]]:1: error: Tessel's graph has no operation `adde`
def : Pat<(adde i32:$a, i32:$b), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = RESULTS
// RUN: %{check}
#ifdef RESULTS
// RESULTS: .td:[[@LINE+1]]:1: error: `smullohi` has several results, which rules cannot match
def : Pat<(smullohi i32:$a, i32:$b), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = HEAD
// RUN: %{check}
#ifdef HEAD
// HEAD: .td:[[@LINE+1]]:1: error: `ADD` is not a node, a fragment or a type
def : Pat<(ADD i32:$a, i32:$b), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = TEXT
// RUN: %{check}
#ifdef TEXT
// TEXT: .td:[[@LINE+1]]:1: error: a pattern cannot contain `"one"`
def : Pat<(sub i32:$a, "one"), (ADD $a, $a)>;
#endif

// REDEFINE: %{name} = ROOT
// RUN: %{check}
#ifdef ROOT
// ROOT: .td:[[@LINE+1]]:1: error: a pattern must have an operation at its root
def : Pat<(i32 i32:$a), (ADD $a, $a)>;
#endif

// REDEFINE: %{name} = FIELD
// RUN: %{check}
#ifdef FIELD
def unused : PatFrag<(ops node:$p), (load $p)> { let ScalarMemoryVT = i8; }
// FIELD: .td:[[@LINE+1]]:1: error: `unused` sets ScalarMemoryVT; write it as a predicate on `N`
def : Pat<(i32 (unused i64:$p)), (LI 0)>;
#endif

// REDEFINE: %{name} = PIECES
// RUN: %{check}
#ifdef PIECES
def address : ComplexPattern<i64, 0, "f">;
// PIECES: .td:[[@LINE+1]]:1: error: `address` must give from 1 to 64 operands
def : Pat<(i32 (load address:$p)), (LI 0)>;
#endif

// REDEFINE: %{name} = OWN
// RUN: %{check}
#ifdef OWN
// OWN: .td:[[@LINE+1]]:5: error: an instruction's pattern must be one dag with one result
def BOTH : Op<(outs Narrow:$d), (ins)> { let Pattern = [(trap), (trap)]; }
#endif

// REDEFINE: %{name} = UNPRODUCED
// RUN: %{check}
#ifdef UNPRODUCED
def Flags : Producer;
// UNPRODUCED: .td:[[@LINE+1]]:1: error: no `Produce` is for `Flags`
def : Pat<(i32 Flags:$cc), (LI $cc)>;
#endif

// REDEFINE: %{name} = UNSUITED
// RUN: %{check}
#ifdef UNSUITED
def Term : Producer;
def : Pat<(sub i32:$a, Term:$b), (ADD $a, $b)>;
def : Produce<Term, (i32 imm:$c), (LI $c)>;
// UNSUITED: .td:[[@LINE+1]]:1: error: type error: this production suits no rule that uses it
def : Produce<Term, (i64 imm:$c), (LI $c)>;
#endif

// REDEFINE: %{name} = RECURSION
// RUN: %{check}
#ifdef RECURSION
def Sum : Producer;
def : Pat<(sub i32:$a, Sum:$b), (ADD $a, $b)>;
// RECURSION: .td:[[@LINE+1]]:1: error: the pattern nests more than 64 deep; does a fragment or a producer use itself?
def : Produce<Sum, (add i32:$a, Sum:$b), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = DEEP
// RUN: %{check}
#ifdef DEEP
// DEEP: .td:[[@LINE+1]]:1: error: a pattern can be at most 8 nodes deep and 14 operands wide
def : Pat<!foldl((i32 i32:$a), !range(8), inner, i, (abs inner)), (LI 0)>;
#endif

// REDEFINE: %{name} = WIDE
// RUN: %{check}
#ifdef WIDE
def many : SDNode<"Small::MANY", SDTypeProfile<0, -1, []>>;
// WIDE: .td:[[@LINE+1]]:1: error: a pattern can be at most 8 nodes deep and 14 operands wide
def : Pat<!dag(many, !listsplat(0, 15), ?), (LI 0)>;
#endif

// REDEFINE: %{name} = FORMS
// RUN: %{check}
#ifdef FORMS
def twice0 : PatLeaf<(imm)>;
foreach n = 1...40 in {
  defvar inner = !cast<PatFrags>("twice" # !sub(n, 1));
  def twice#n : PatFrags<(ops), [(inner), (inner)]>;
}
// FORMS: .td:[[@LINE+1]]:1: error: the pattern has more than 4096 forms
def : Pat<(i32 twice40), (LI 0)>;
#endif

// REDEFINE: %{name} = COMMUTED
// RUN: %{check}
#ifdef COMMUTED
// COMMUTED: .td:[[@LINE+1]]:1: error: the pattern has more than 1024 commuted forms
def : Pat<!foldl((i32 (abs i32:$a)), !range(4), inner, i, (mul inner, inner)), (LI 0)>;
#endif
