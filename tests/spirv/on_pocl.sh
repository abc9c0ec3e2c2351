#!/usr/bin/env bash
# on_pocl.sh BUILD IR TEST: compiles the IR, validates the module, and runs piglit's TEST on it.
set -euo pipefail
build=$(realpath "$1") ir=$2 test=$3
piglit=$(echo "$build"/opencl/usr/lib/*/piglit)
halves=$(dirname "$ir")/halves.bc

[[ -f $halves ]] ||
  clang --target=spirv64 -O1 -cl-no-stdinc -c -emit-llvm "$(dirname "$0")/halves.cl" -o "$halves"
llvm-link --suppress-warnings "$ir" "$halves" | tessel-llc -filetype=obj -o "$ir.spv"
"$build/spirv-tools/bin/spirv-val" --target-env spv1.4 "$ir.spv"

tester() {
  OCL_ICD_VENDORS=$build/pocl/etc/OpenCL/vendors POCL_CACHE_DIR=$build/pocl-cache \
    LD_LIBRARY_PATH=$piglit/lib env "$@" "$piglit/bin/cl-program-tester" "$test" 2>&1 || true
}
tester SPIRV_MODULE="$ir.spv" LD_PRELOAD="$build/tests/spirv/libsubstitute-module.so" >"$ir.log"
grep -q '^Built from SPIR-V' "$ir.log" && grep -q '"result": "pass"' "$ir.log" && exit
if wrong=$(grep '^Expecting' "$ir.log") && [[ $wrong == "$(tester | grep '^Expecting')" ]]; then
  echo "$ir: PoCL gives the same wrong results from the OpenCL source, without Tessel"
  exit
fi
echo "$ir: FAILED on PoCL" >&2
grep -i 'fail\|error\|cannot' "$ir.log" | head >&2
exit 1
