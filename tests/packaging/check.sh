#!/usr/bin/env bash
# Builds and runs both examples outside the checkout: against an installed archive with Meson and
# with CMake, and with a git clone as a subproject. It takes the last commit, not the working tree.
# The installation has the built-in targets too, which shows that clang can build them.
set -Eeuo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed: $BASH_COMMAND"' ERR
cd "$work"

export PATH=/usr/lib/llvm-22/bin:$PATH CXX=clang++-22
options=(--buildtype=plain -Db_ndebug=true)

# Shows the command's output only if it fails.
quietly() { "$@" >"$work/log" 2>&1 || { cat "$work/log"; return 1; }; }

run_jit() { [[ $("$1/jit" examples/jit/programs/collatz.stack 27 0) == 111 ]]; }

run_rv64() {
  python3 -B "$root/tests/differential/rv64.py" --plugin "$1/librv64.so" --work "$1/run" --count 1
}

# check EXAMPLE BUILD TD: builds and runs, then sees that the tables depend on Tessel's library, TD.
check() {
  quietly ninja -C "$2"
  quietly "run_$1" "$2"
  [[ $(ninja -C "$2" -n) != *tables.hpp* ]]
  touch "$3/tessel/selection.td"
  [[ $(ninja -C "$2" -n) == *tables.hpp* ]]
  echo "$2: passed"
}

git clone --quiet "$root" origin
quietly meson setup dist origin -Dtargets=[] -Dtests=false
quietly meson dist -C dist --no-tests --formats=gztar

# The archive lies where a subproject would, so that ccache compiles the generator once for all.
mkdir -p archive/subprojects/tessel
tar -xf dist/meson-dist/tessel-*.tar.gz -C archive/subprojects/tessel --strip-components=1
CXX="ccache $CXX" quietly meson setup archive/build archive/subprojects/tessel "${options[@]}" \
  -Dtests=false --prefix="$work/prefix" --libdir=lib
quietly meson install -C archive/build
mv archive/subprojects/tessel/examples .
rm -rf archive dist

echo 'int puts(const char *); int main(void) { return puts("hello") < 0; }' >hello.c
clang -O2 -fpass-plugin=prefix/lib/tessel-plugin.so -mllvm -tessel-fallback=error hello.c -o hello
[[ $(./hello) == hello ]]
clang -O2 -c -emit-llvm hello.c
prefix/bin/tessel-llc --fallback=error -relocation-model=pic -filetype=obj hello.bc
clang hello.o -o hello
[[ $(./hello) == hello ]]
echo 'installed tools: passed'

for example in jit rv64; do
  quietly meson setup "installed/$example" "examples/$example" "${options[@]}" \
    --pkg-config-path="$work/prefix/lib/pkgconfig"
  check "$example" "installed/$example" prefix/share/tessel/td

  quietly cmake -G Ninja -B "cmake/$example" "examples/$example" -DCMAKE_PREFIX_PATH="$work/prefix"
  check "$example" "cmake/$example" prefix/share/tessel/td

  mkdir "examples/$example/subprojects"
  printf '[wrap-git]\nurl = file://%s\nrevision = HEAD\n' "$work/origin" \
    >"examples/$example/subprojects/tessel.wrap"
  CXX="ccache $CXX" quietly meson setup "examples/$example/build" "examples/$example" \
    "${options[@]}" --force-fallback-for=tessel
  check "$example" "examples/$example/build" "examples/$example/subprojects/tessel/td"
done
