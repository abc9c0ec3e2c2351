; Inputs, outputs and llc's flags.

; RUN: rm -rf %t && mkdir %t && cd %t && cp %s "größe 1.ll" && llvm-as %s -o b.bc
; RUN: %llc "größe 1.ll" && FileCheck %s < "größe 1.s"
; RUN: %llc b.bc -filetype=obj && llvm-objdump -d b.o | FileCheck %s
; RUN: %llc -O0 < %s | FileCheck %s
; RUN: %llc -O1 - < b.bc | FileCheck %s
; RUN: sed 's/$/\r/' %s | %llc -O3 | FileCheck %s
; RUN: %llc %s -filetype=null | count 0
; CHECK: sum{{>?}}:
; CHECK: add w{{[0-9]+}}, w{{[0-9]+}}, w{{[0-9]+}}
; CHECK: ret

; An output that is a symbolic link is written through.
; RUN: touch real.s && ln -s real.s link.s && %llc %s -o link.s && FileCheck %s < real.s

; The same input gives the same bytes.
; RUN: %llc -filetype=obj %corpus/enough.O2.bc -o first.o
; RUN: %llc -filetype=obj %corpus/enough.O2.bc -o second.o && cmp first.o second.o

; RUN: %llc -stop-after=finalize-isel %s -o - | FileCheck %s --check-prefix=MIR
; RUN: %llc -stop-after=aarch64-isel %s -o - | FileCheck %s --check-prefix=MIR
; RUN: %llc -print-after=tessel-isel %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=MIR
; MIR: gpr32{{.*}} = ADD{{S?}}Wr

; RUN: %llc -time-passes %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=TIMES \
; RUN:   --implicit-check-not="AArch64 Instruction Selection" --implicit-check-not=Prologue
; TIMES-DAG: Tessel instruction selection
; TIMES-DAG: Tessel frame lowering

; No analysis is scheduled for the sake of the stock passes.
; RUN: %llc -O0 -debug-pass=Structure %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=PASSES
; RUN: %llc -O2 -debug-pass=Structure %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=PASSES
; PASSES:      Insert stack protectors
; PASSES-NEXT: Module Verifier
; PASSES-NEXT: Tessel instruction selection
; PASSES-NEXT: Finalize ISel

define i32 @sum(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  ret i32 %sum
}
