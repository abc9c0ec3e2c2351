#!/usr/bin/env bash
# soak.sh BUILD [OPTION...]: runs random kernels for AMDGPU and for SPIR-V. The options go to
# random_kernels.py.
set -euo pipefail
build=$(realpath "$1")
tests=$(realpath "$(dirname "$0")/..")
work=$build/soak/kernels
rm -rf "$work"
python3 -B "$tests/opencl/random_kernels.py" "$work" "${@:2}"

python3 -B "$tests/wave/run_kernels.py" "$work"/*.cl --work "$work/amdgpu" --jobs "$(nproc)" \
  --llc 'tessel-llc --fallback=error -tessel-verify'

failures=0 programs=("$work"/*.cl)
for program in "${programs[@]}"; do
  clang --target=spirv64 -O2 -w -cl-fp32-correctly-rounded-divide-sqrt -c -emit-llvm "$program" \
    -o "$program.bc"
  "$tests/spirv/on_pocl.sh" "$build" "$program.bc" "$program" || ((++failures))
done
echo "SPIR-V: $failures of ${#programs[@]} programs failed"
((failures == 0))
