// A rule that can never fire is a warning that points at the one hiding it, or on request an error.
// RUN: rm -rf %t && mkdir %t
// RUN: %exits-1 %tblgen -I%S -gen-selector -groups=2 -warnings-are-errors %s -o %t/out.hpp 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,FATAL --implicit-check-not=warning:
// RUN: rmdir %t && mkdir %t
// RUN: %tblgen -I%S -gen-selector -groups=2 %s -o %t/out.hpp 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// RUN: ls %t/out.hpp %t/out.cpp %t/out.0.cpp %t/out.1.cpp

include "Inputs/small.td"

// The same pattern with its operands exchanged.
// CHECK: rule-hidden.td:[[@LINE+3]]:1: warning: this rule can never fire
// CHECK: rule-hidden.td:[[@LINE+1]]:1: note: this rule comes first and matches all that it does
def : Pat<(add i32:$a, (abs i32:$b)), (ADD $a, $b)>;
def : Pat<(add (abs i32:$b), i32:$a), (ADD $b, $a)>;

// A general rule that is given priority.
// CHECK: rule-hidden.td:[[@LINE+2]]:1: warning: this rule can never fire
// CHECK: rule-hidden.td:[[@LINE+2]]:1: note: this rule comes first and matches all that it does
def : Pat<(sub i32:$a, 1), (ADD $a, (LI -1))>;
def : Pat<(sub i32:$a, i32:$b), (ADD $a, $b)> { let AddedComplexity = 10; }

// A longer result for the same pattern, although it is written first.
// CHECK: rule-hidden.td:[[@LINE+2]]:1: warning: this rule can never fire
// CHECK: rule-hidden.td:[[@LINE+2]]:1: note: this rule comes first and matches all that it does
def : Pat<(mul i32:$a, 2), (ADD $a, (ADD $a, (LI 0)))>;
def : Pat<(mul i32:$a, 2), (ADD $a, $a)>;

// Neither a rule that needs a feature nor a narrower one hides anything.
def : Pat<(xor i32:$a, i32:$b), (ADD $a, $b)>, Requires<[Feature<"f">]>;
def : Pat<(xor i32:$a, i32:$a), (LI 0)>;
def : Pat<(xor i32:$a, i32:$b), (ADD $b, $a)>;

// FATAL: error: some rules can never fire
