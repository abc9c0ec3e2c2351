; A debug value that names a stack object gets the object's base register and offset.
; RUN: %llc -O2 < %s | FileCheck %s

declare void @use(ptr)

; CHECK:     add x0, sp, #[[OFFSET:[0-9]+]]
; CHECK-DAG: DEBUG_VALUE: f:pointer <- [DW_OP_plus_uconst [[OFFSET]], DW_OP_stack_value] $sp
; CHECK-DAG: DEBUG_VALUE: f:pointee <- [DW_OP_plus_uconst [[OFFSET]], DW_OP_deref] $sp
define void @f() !dbg !3 {
  %object = alloca i64
  call void @use(ptr %object), !dbg !7
    #dbg_value(ptr %object, !5, !DIExpression(), !7)
    #dbg_value(ptr %object, !6, !DIExpression(DW_OP_deref), !7)
  call void @use(ptr null), !dbg !7
  ret void, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), unit: !0,
                            spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "pointer", scope: !3, type: !4)
!6 = !DILocalVariable(name: "pointee", scope: !3, type: !4)
!7 = !DILocation(line: 1, scope: !3)
