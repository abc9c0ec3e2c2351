;! [test]
;! kernel_name: caller
;! arg_out: 0 buffer int[1] 7

define hidden i32 @callee() norecurse {
  %cell = alloca i32, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %cell
  %result = call i32 asm sideeffect "BODY", "={v0}"()
  ret i32 %result
}

define amdgpu_kernel void @caller(ptr addrspace(1) %out) {
  %result = call i32 @callee()
  store i32 %result, ptr addrspace(1) %out
  call void asm sideeffect "", "~{v40}"()
  ret void
}
