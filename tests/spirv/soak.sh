#!/usr/bin/env bash
# soak.sh BUILD: validates every corpus, and runs piglit's programs and random integer expressions
# on PoCL. The first run takes about ten minutes on two cores, most of it in PoCL's compiler.
set -euo pipefail
build=$(realpath "$1")
work=$build/soak/spirv
scripts=$(dirname "$0")
export PATH=$build/spirv-tools/bin:$PATH
export OCL_ICD_VENDORS=$build/pocl/etc/OpenCL/vendors POCL_CACHE_DIR=$build/pocl-cache

campaign() { python3 -B "$scripts/check.py" --build "$build" --work "$work" "$@"; }

campaign piglit darktable mandelbulber --run
campaign piglit-builtins
campaign piglit darktable mandelbulber --triple spirv32v1.0

python3 "$scripts/every_builtin.py" CL1.2 "$work/builtins.bc"
tessel-llc -mtriple=spirv64v1.0 -filetype=obj "$work/builtins.bc" -o "$work/builtins.spv"
spirv-val --target-env spv1.0 "$work/builtins.spv"
spirv-dis --raw-id "$work/builtins.spv" | not grep -w Import

for seed in {2..11}; do
  python3 "$scripts/random_integers.py" --seed "$seed" --count 300 "$work/random".{ll,cl}
  "$scripts/on_pocl.sh" "$build" "$work/random".{ll,cl}
done
