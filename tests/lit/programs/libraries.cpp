// nlohmann/json and {fmt}, which throw and catch, built through the plugin.

// DEFINE: %{build} = clang++ --target=aarch64-linux-gnu -fuse-ld=lld -static -idirafter /usr/include \
// DEFINE:   -fno-vectorize -fno-slp-vectorize -fpass-plugin=%build/src/tessel-plugin.so \
// DEFINE:   -mllvm -tessel-fallback=error %s -o %t
// RUN: %{build} -O0 && %run %t | FileCheck %s
// RUN: %{build} -O2 -g -mllvm -verify-machineinstrs && %run %t | FileCheck %s

#define FMT_HEADER_ONLY
#include <fmt/format.h>
#include <nlohmann/json.hpp>

int main() try {
  auto document = nlohmann::json::parse(R"({"list": [1, -2.5e3, "\u00e9", null], "flag": true})");
  document["list"].push_back(document.size());
  // CHECK: {"flag":true,"list":[1,-2500.0,"é",null,2]}
  fmt::print("{}\n", document.dump());
  // CHECK-NEXT: 0x00ff|   3.142|1e+100|**ab**
  fmt::print("{:#06x}|{:8.3f}|{}|{:*^6}\n", 255, 3.14159, 1e100, "ab");
  try {
    document = nlohmann::json::parse("[1, {]");
  } catch (const nlohmann::json::parse_error &error) {
    // CHECK-NEXT: error 101 at byte 6
    fmt::print("error {} at byte {}\n", error.id, error.byte);
  }
  fmt::print(fmt::runtime("{:d}"), "text");
} catch (const std::exception &error) {
  // CHECK-NEXT: invalid type specifier
  std::puts(error.what());
}
