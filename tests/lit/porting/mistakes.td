// Typical mistakes in a description. The first error names each, and its line.
// DEFINE: %{name} =
// DEFINE: %{generate} = rm -rf %t && mkdir %t \
// DEFINE:   && %tblgen -I%S/../tblgen -gen-selector -D%{name} %s -o %t/out.hpp
// DEFINE: %{first} = grep -m1 error: %t/errors | FileCheck %s --check-prefix=%{name}
// DEFINE: %{flags} =
// DEFINE: %{generator} = mkdir -p %t && %exits-1 %tblgen -I%S/../tblgen -gen-selector %{flags} \
// DEFINE:   -D%{name} %s -o %t/out.hpp 2> %t/errors && %{first}
// DEFINE: %{unit} = out.0.cpp
// DEFINE: %{names-it} = -fsyntax-only %t/%{unit} 2> %t/errors && %{first}
// DEFINE: %{both} = not %host-gcc %{names-it} && not %host-clang %{names-it}
// DEFINE: %{compiler} = %{generate} && %{both}

#ifndef HEADER
include "Inputs/small.td"
#endif

//===-- Found by the generator --------------------------------------------------------------------

// REDEFINE: %{name} = INSTRUCTION
// RUN: %{generator}
#ifdef INSTRUCTION
// INSTRUCTION: mistakes.td:[[@LINE+1]]:34: error: Variable not defined: 'AD'
def : Pat<(add i32:$a, i32:$b), (AD $a, $b)>;
#endif

// REDEFINE: %{name} = NAME
// RUN: %{generator}
#ifdef NAME
// NAME: mistakes.td:[[@LINE+1]]:1: error: the result uses `$rigth`, which the pattern does not name
def : Pat<(add i32:$left, i32:$right), (ADD $left, $rigth)>;
#endif

// REDEFINE: %{name} = NODE_OPERANDS
// RUN: %{generator}
#ifdef NODE_OPERANDS
// NODE_OPERANDS: mistakes.td:[[@LINE+1]]:1: error: `select` takes 3 operands, not 2
def : Pat<(select i32:$a, i32:$b), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = RESULT_OPERANDS
// RUN: %{generator}
#ifdef RESULT_OPERANDS
// RESULT_OPERANDS: mistakes.td:[[@LINE+1]]:1: error: ADD takes 2 operands, not 3
def : Pat<(add i32:$a, i32:$b), (ADD $a, $b, 0)>;
#endif

// REDEFINE: %{name} = CLASH
// RUN: %{generator}
#ifdef CLASH
// CLASH: mistakes.td:[[@LINE+1]]:1: error: type error: `and` does not allow i64 together with i32
def : Pat<(i64 (and i32:$a, i32:$b)), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = ILLEGAL
// RUN: %{generator}
#ifdef ILLEGAL
// ILLEGAL: mistakes.td:[[@LINE+1]]:1: error: the pattern uses f32, which no `RegisterType` makes legal
def : Pat<(fadd f32:$a, f32:$b), (ADD $a, $b)>;
#endif

// REDEFINE: %{name} = NOT_CONSTANT
// RUN: %{generator}
#ifdef NOT_CONSTANT
// NOT_CONSTANT: mistakes.td:[[@LINE+1]]:1: error: operand 1 of LI is an immediate, but is given `$c`, a register
def : Pat<(sub i32:$a, i32:$c), (ADD $a, (LI $c))>;
#endif

// REDEFINE: %{name} = NO_RETURN
// RUN: %{generator}
#ifdef NO_RETURN
// NO_RETURN: mistakes.td:[[@LINE+1]]:5: error: the C++ body has no `return`
def short : ImmLeaf<i32, [{ Imm < 256; }]>;
def : Pat<(i32 short:$c), (LI $c)>;
#endif

// REDEFINE: %{name} = DAG_FRAGMENT
// RUN: %{generator}
#ifdef DAG_FRAGMENT
// DAG_FRAGMENT: mistakes.td:[[@LINE+1]]:1: error: `simple_load` is C++ for SelectionDAG (it uses `LoadSDNode`)
def : Pat<(i32 (simple_load i64:$p)), (LI 0)>;
#endif

// REDEFINE: %{name} = NO_RULE
// REDEFINE: %{flags} = -warn-incomplete -warnings-are-errors
// RUN: %{generator}
// NO_RULE: small.td:{{[0-9]+}}:1: error: imm on i32 has no rule

//===-- Found by the C++ compiler -----------------------------------------------------------------

// REDEFINE: %{name} = VARIABLE
// RUN: %{compiler}
#ifdef VARIABLE
def short : ImmLeaf<i32, [{
  const int limit = 256;
  return imm < limit;
}]>;
// VARIABLE: mistakes.td:[[@LINE-2]]:10: error: {{use of undeclared identifier 'imm'|'imm' was not declared}}
def : Pat<(i32 short:$c), (LI $c)>;
#endif

// REDEFINE: %{name} = DAG_BODY
// RUN: %{compiler}
#ifdef DAG_BODY
// DAG_BODY: mistakes.td:[[@LINE+1]]:{{[0-9]+}}: error: {{member reference type 'NodeView' is not a pointer|base operand of '->' has non-pointer type}}
def short : PatLeaf<(imm), [{ return N->getZExtValue() < 256; }]>;
def : Pat<(i32 short:$c), (LI $c)>;
#endif

// REDEFINE: %{name} = TRANSFORM
// RUN: %{compiler}
#ifdef TRANSFORM
// TRANSFORM: mistakes.td:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}'double' to {{.*}}Piece'
def half : SDNodeXForm<imm, [{ return 0.5 * Imm; }]>;
def : Pat<(i32 imm:$c), (LI (half $c))>;
#endif

// REDEFINE: %{name} = NO_FUNCTION
// RUN: %{compiler}
#ifdef NO_FUNCTION
// NO_FUNCTION: mistakes.td:[[@LINE+1]]:{{[0-9]+}}: error: static assertion failed: a ComplexPattern needs `bool splitAdress(NodeView, std::span<Piece>)` in one of the Machine's Headers
def address : ComplexPattern<i64, 1, "splitAdress">;
def : Pat<(i32 (load address:$p)), (LI $p)>;
#endif

// REDEFINE: %{name} = FUNCTION_TYPE
// RUN: %{compiler}
#ifdef FUNCTION_TYPE
// FUNCTION_TYPE: mistakes.td:[[@LINE+1]]:{{[0-9]+}}: error: static assertion failed: a ComplexPattern needs `bool signExtend(NodeView, std::span<Piece>)`
def address : ComplexPattern<i64, 1, "signExtend">;
def : Pat<(i32 (load address:$p)), (LI $p)>;
#endif

// REDEFINE: %{name} = PREDICATE
// REDEFINE: %{unit} = out.cpp
// RUN: %{compiler}
#ifdef PREDICATE
// PREDICATE: mistakes.td:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}no member named 'hasMul'
def HasMul : Predicate<"Subtarget.hasMul()">;
def : Pat<(mul i32:$a, i32:$b), (ADD $a, $b)>, Requires<[HasMul]>;
#endif

// REDEFINE: %{name} = HEADER
// RUN: %tblgen -I%S/Inputs -gen-selector -DHEADER %s -o %t/out.hpp 2> /dev/null
// RUN: %{both}
#ifdef HEADER
include "Otter.td"
include "tessel/porting.td"
// HEADER: mistakes.td:[[@LINE+1]]:{{[0-9]+}}: fatal error: {{'oprands.hpp' file not found|oprands.hpp: No such file}}
def : Machine<i16> { let Headers = ["oprands.hpp"]; }
def : RegisterType<[i16], GPR>;
def : Convention<[0], RetCC_Otter, RetCC_Otter>;
#endif
