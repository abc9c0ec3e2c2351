// Rules for the two banks differ only in their instructions' classes, and mistakes in them are one
// sentence at their line.
// RUN: rm -rf %t && mkdir %t
// RUN: %tblgen -I%S -gen-selector -warnings-are-errors %s -o %t/out.hpp
// DEFINE: %{name} =
// DEFINE: %{check} = %exits-1 %tblgen -I%S -gen-selector -warnings-are-errors -D%{name} %s \
// DEFINE:   -o %t/bad.hpp 2>&1 | FileCheck %s --check-prefix=%{name}

include "Inputs/small.td"
include "tessel/lanes.td"

foreach n = 0...1 in {
  def S#n : Register<"s"#n>;
  def V#n : Register<"v"#n>;
}
def Scalar : RegisterClass<"Small", [f32], 32, (add S0, S1)>;
def Vector : RegisterClass<"Small", [f32], 32, (add V0, V1)>;
def Either : RegisterClass<"Small", [f32], 32, (add Scalar, Vector)>;
def SADD : Op<(outs Scalar:$d), (ins Scalar:$a, Scalar:$b)>;
def VADD : Op<(outs Vector:$d), (ins Either:$a, Vector:$b)>;

// REDEFINE: %{name} = NO_LANES
// RUN: %{check}
#ifndef NO_LANES
def : Lanes;
#endif
// NO_LANES: .td:[[@LINE+1]]:1: error: a `LaneType` needs the target to define its `Lanes`
def : LaneType<[f32], Scalar, Vector>;

def : Pat<(fadd f32:$a, f32:$b), (SADD $a, $b)>;
def : Pat<(fadd f32:$a, f32:$b), (VADD $a, $b)>;

// REDEFINE: %{name} = SAME_BANK
// RUN: %{check}
#ifdef SAME_BANK
// SAME_BANK: .td:[[@LINE+1]]:1: warning: this rule can never fire
def : Pat<(fadd f32:$a, f32:$b), (VADD $b, $a)>;
#endif

// REDEFINE: %{name} = CROSSING
// RUN: %{check}
#ifdef CROSSING
// CROSSING: .td:[[@LINE+1]]:1: error: operand 1 of SADD is a register in Scalar, but is given a result in Vector
def : Pat<(fmul f32:$a, f32:$b), (SADD (VADD $a, $b), $b)>;
#endif

// REDEFINE: %{name} = NUMBER
// RUN: %{check}
#ifdef NUMBER
// NUMBER: .td:[[@LINE+1]]:1: error: operand 1 of VADD is a register in Either, but is given the number 0
def : Pat<(fneg f32:$a), (VADD 0, $a)>;
#endif

// REDEFINE: %{name} = SECOND
// RUN: %{check}
#ifdef SECOND
// SECOND: .td:[[@LINE+1]]:1: error: `second` needs an instruction with two definitions
def : Pat<(fneg f32:$a), (second (VADD $a, $a))>;
#endif
