// RUN: %tblgen -gen-tables %s | FileCheck %s
// RUN: %exits-1 %tblgen -gen-tables -DUNSPELT %s 2>&1 | FileCheck %s --check-prefix=UNSPELT
include "tessel/base.td"
include "tessel/tables.td"

def Zoo : Target;
def FEED : Instruction;
def Small : Spelt<"Size::small">;
class Meal<int grams> : Row<["Grams"]> { int Grams = grams; }

class Animal<string name, dag care, list<int> ages> : Row<["Name", "Care", "Ages", "Size"]> {
  string Name = name;
  dag Care = care;
  list<int> Ages = ages;
  Spelt Size = ?;
}
def animals : Table<"Animal", "AnimalRow", "zoo.hpp"> { let SortedBy = "Name"; }

// CHECK:      #include "zoo.hpp"
// CHECK:      inline constexpr AnimalRow animals[]{
// CHECK-NEXT:   {"\"ant\"", {inst::FEED, {}}, {}, Size::small},
// CHECK-NEXT:   {"bear", {inst::FEED, {{[{][{]}}900}, 2}}, {3, -4}, {}},
def : Animal<"bear", (FEED Meal<900>, 2), [3, -4]>;
def : Animal<"\"ant\"", (FEED), []> { let Size = Small; }

#ifdef UNSPELT
// UNSPELT: tables.td:[[#@LINE+1]]:{{.*}} `Zoo` is not a `Row`, a `Spelt` or an instruction
def : Animal<"cat", (FEED Zoo), []>;
#endif
