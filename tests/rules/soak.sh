#!/usr/bin/env bash
# soak.sh BUILD: counts the rules that fire in code which is then run and checked.
set -euo pipefail
build=$(realpath "$1")
tests=$(realpath "$(dirname "$0")/..")
work=$build/soak/rules
rm -rf "$work"
mkdir -p "$work"
export TESSEL_LLC_FLAGS=-tessel-coverage=$work/counts.tsv

LIT_FILTER=$(cd "$tests/lit" &&
  grep -rlE '%(run|compare|against-clang|wave|piglit|on-pocl)\b' -- * | paste -sd'|') \
  meson test -C "$build" --no-rebuild --print-errorlogs lit

for processor in x86-64 x86-64-v3; do
  TESSEL_TARGET=x86_64 TESSEL_MARCH=$processor python3 -B "$tests/differential/main.py" modules \
    --count 400 --quick --work "$work"
done

for target in gfx900 gfx942 gfx1100 gfx1100:+wavefrontsize64; do
  for unit in --no-uniform --uniform; do
    python3 -B "$tests/opencl/every_rule.py" "$target" "$work/amdgpu" "$unit"
    python3 -B "$tests/wave/run_kernels.py" "$work/amdgpu/rules.ll" --work "$work/amdgpu" \
      --targets "$target" --levels 2 --llc 'tessel-llc --fallback=error -tessel-verify'
  done
done
python3 -B "$tests/opencl/every_rule.py" spirv64 "$work/spirv"
"$tests/spirv/on_pocl.sh" "$build" "$work/spirv/rules.ll" "$work/spirv/rules.cl"
"$tests/opencl/soak.sh" "$build" --count 100 --length 6

TESSEL_LLC_FLAGS='' python3 -B "$tests/rules/report.py" "$work/counts.tsv" "$work/unfired.tsv"
