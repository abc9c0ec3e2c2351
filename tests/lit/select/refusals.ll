; Metadata and options that add to the output are refused, not dropped.
; RUN: not %llc %s -o /dev/null 2>&1 | FileCheck %s
; RUN: not %llc -call-graph-section %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=GRAPH

; CHECK: function 'marked': PC sections are not supported
; GRAPH: function 'marked': the call graph section is not supported
define i32 @marked(ptr %p) {
  %value = load atomic i32, ptr %p monotonic, align 4, !pcsections !0
  ret i32 %value
}

; CHECK: function 'huge': values of type [2049 x i64] are not supported
define void @huge(ptr %from, ptr %to) {
  %value = load [2049 x i64], ptr %from
  store [2049 x i64] %value, ptr %to
  ret void
}

!0 = !{!"section"}
