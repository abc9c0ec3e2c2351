; The author's tools, from tessel-llc. None changes the code.
; RUN: rm -rf %t && mkdir %t
; RUN: %llc %s -o %t/plain.s
; RUN: %llc %s -o %t/watched.s -tessel-explain -tessel-print-frame -tessel-only=scaled \
; RUN:   -tessel-coverage=%t/counts 2>&1 | FileCheck %s --implicit-check-not=odd
; RUN: cmp %t/plain.s %t/watched.s

; CHECK:      function scaled
; CHECK:        = call @use
; CHECK-NEXT:     aarch64/{{[a-z]+}}.td:{{[0-9]+}}{{.*}} => (BL
; CHECK-NEXT:       BL @use, mask.{{[0-9]+}}, $X0
; CHECK:        : i32 = add
; CHECK-NEXT:     aarch64/{{[a-z]+}}.td:{{[0-9]+}}{{.*}}(shl {{.*}} => (ADDWrs
; CHECK-NEXT:       = ADDWrs %{{[0-9]+}}, %{{[0-9]+}}, 3
; CHECK:      frame of scaled: {{[0-9]+}} bytes
; CHECK-NEXT:   offset size align
; CHECK-DAG:    -{{[0-9]+}} 20 {{[0-9]+}} %buffer
; CHECK-DAG:    -{{[0-9]+}} 8 8 saved LR

; Runs add to the counts, also side by side.
; RUN: sh -c 'for run in 1 2 3 4; do "$@" & done; wait' sh \
; RUN:   %llc %s -o /dev/null -tessel-coverage=%t/counts
; RUN: FileCheck %s --check-prefix=COUNTS < %t/counts
; COUNTS-DAG: {{^}}5 {{.*}} => (ADDWrs
; COUNTS-DAG: {{^}}0 {{.*}} => (SUBWrs

; RUN: %llc %s -o /dev/null -tessel-draw-graph -tessel-report=%t/graphs.dot
; RUN: FileCheck %s --check-prefix=GRAPH < %t/graphs.dot
; GRAPH:      label="scaled";
; GRAPH:      n[[SHIFT:[0-9]+]] [label="t[[SHIFT]]: i32 = shl
; GRAPH:      n[[SUM:[0-9]+]] [label="t[[SUM]]: i32 = add
; GRAPH:      n[[SHIFT]] -> n[[SUM]]
; GRAPH:      label="odd \"näme\"\\\n&amp;";

; RUN: %llc %s -o /dev/null -tessel-draw-tree=sub -tessel-report=- | FileCheck %s --check-prefix=TREE
; TREE:      digraph {
; TREE-DAG:  [label="have type i32"
; TREE-DAG:  be shl"
; TREE-DAG:  => (SUBWrs {{.*}}style="bold"

; RUN: %exits-1 %llc %s -o %t/none.s -tessel-draw-tree=plus 2>&1 | FileCheck %s --check-prefix=OP
; OP: error: no rule has 'plus' at its root; try {{.*}} add sub
; RUN: %exits-1 %llc %s -o %t/none.s -tessel-coverage=%t/no/folder 2>&1 | FileCheck %s --check-prefix=PATH
; PATH: error: cannot write '{{.*}}folder': No such file or directory
; RUN: %exits-1 %llc %s -o %t/none.s -tessel-coverage=%t/plain.s 2>&1 | FileCheck %s --check-prefix=OTHER
; OTHER: error: cannot add to '{{.*}}plain.s': it is not a coverage report
; RUN: cmp %t/plain.s %t/watched.s && not ls %t/none.s

declare void @use(ptr)

define i32 @scaled(i32 %a, i32 %b) {
  %buffer = alloca [20 x i8]
  call void @use(ptr %buffer)
  %shifted = shl i32 %b, 3
  %sum = add i32 %a, %shifted
  ret i32 %sum
}

define void @"odd \22näme\22\5C\0A&"() {
  ret void
}
