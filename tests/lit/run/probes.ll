; Each rule that a probe can be written for runs, and gives what llc's code does.
; RUN: rm -rf %t && mkdir %t
; DEFINE: %{features} = -mattr=+fullfp16,+crc,+aes,+sha3,+dotprod

; llc cannot select `frecpx` on vectors, and leaves other bits above `saddlv`'s sum of bytes.
; RUN: %llc %{features} %s -o /dev/null -tessel-write-probes -tessel-report=%t/probes.ll \
; RUN:   -tessel-no-probe=llvm.aarch64.neon.frecpx,llvm.aarch64.neon.saddlv
; RUN: FileCheck %s < %t/probes.ll
; CHECK:     ; Probes for {{[2-9][0-9][0-9][0-9]}} of {{[0-9]+}} rules.
; CHECK-DAG: ; no probe: {{.*}}atomics.td{{.*}}: it needs a subtarget where
; CHECK-DAG: ; no probe: {{.*}}: an address differs from build to build
; CHECK-DAG: ; no probe: {{.*}}: its intrinsic has an effect, has other types in IR, or is excluded

; RUN: %stock-llc %{features} -O0 -global-isel=0 -fast-isel=0 -filetype=obj %t/probes.ll \
; RUN:   -o %t/llc.o
; RUN: %link %t/llc.o -lm -o %t/llc && %run %t/llc > %t/expected
; RUN: %llc %{features} %t/probes.ll -o %t/tessel.s
; RUN: %link -march=armv8.2-a+fp16+crc+aes+sha3+dotprod %t/tessel.s -lm -o %t/tessel
; RUN: %run %t/tessel | diff %t/expected -
; RUN: tessel-llc -mtriple=%triple %{features} -tessel-coverage=%t/counts -stop-after=finalize-isel \
; RUN:   -filetype=null %t/probes.ll
; RUN: grep -vc '^0' %t/counts | FileCheck %s --check-prefix=FIRED
; FIRED: {{^[2-9][0-9][0-9][0-9]$}}

; A rule that emitted another instruction would be named.
; RUN: sed 's/\teon\t/\teor\t/' %t/tessel.s > %t/wrong.s
; RUN: %link -march=armv8.2-a+fp16+crc+aes+sha3+dotprod %t/wrong.s -lm -o %t/wrong
; RUN: %run %t/wrong | not diff %t/expected - | FileCheck %s --check-prefix=WRONG
; WRONG: probe{{[0-9]+}}, {{.*}}aarch64/integers.td:{{[0-9]+}}

; The probes are for this function's subtarget.
define void @any() {
  ret void
}
