// CRLF, and any letters in paths, names and strings, give C++ that compiles.
// RUN: rm -rf %t && mkdir -p "%t/règles 規則"
// RUN: sed 's/$/\r/' %s > "%t/règles 規則/été.td"
// RUN: %tblgen -I%S -gen-selector "%t/règles 規則/été.td" -o "%t/règles 規則/été.hpp"
// RUN: cat "%t/règles 規則/été.hpp" "%t/règles 規則/été.cpp" | FileCheck %s
// RUN: clang++ -std=c++23 -Werror -fsyntax-only -I%root/include \
// RUN:   "%t/règles 規則/été.cpp" "%t/règles 規則/été.0.cpp"

// An error in such a file still has its line.
// RUN: %exits-1 %tblgen -I%S -gen-selector -DWRONG "%t/règles 規則/été.td" -o %t/wrong.hpp 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WRONG

include "Inputs/small.td"

// CHECK: inline constexpr Op _xC3_xA9t_xC3_xA9 =
// CHECK: inline constexpr Op delete_ =
def "été" : SDNode<"Small::ÉTÉ", SDTIntUnaryOp>;
def delete : SDNode<"Small::\"DELETE\"", SDTIntUnaryOp>;

// A register has its units in common only with those that it overlaps, whichever comes first.
// CHECK: ArgumentRegister {{.*}}, 0x3}, {Reg({{[0-9]+}}), 0xc}};
// CHECK: ArgumentRegister {{.*}}, 0x1}, {{.*}}, 0x2}, {{.*}}, 0x4}, {{.*}}, 0x8}};

// CHECK: "multipli\303\251\"\\"
def : LibCall<mul, [i32], "multiplié\"\\">;

def even : ImmLeaf<i32, [{
  // Größe
  return Imm % 2 == 0; // 偶数
}]>;
def half : SDNodeXForm<imm, [{ return Imm / 2; // ½ }]>;
def : Pat<(delete even:$c), (LI (half $c))>, Requires<[Feature<"größe">, Predicate<"">]>;

#ifdef WRONG
// WRONG: règles 規則/été.td:[[@LINE+1]]:1: error: LI takes 1 operands, not 0
def : Pat<(i32 0), (LI)>;
#endif
