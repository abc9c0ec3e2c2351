// {fmt} formats integers, floating-point numbers and text.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

#include "support.h"

int main() try {
  std::string text;
  std::uint64_t bits = 1;
  for (int i = 0; i < 5000; ++i) {
    bits = bits * 6364136223846793005 + 1442695040888963407;
    const double real = std::ldexp(static_cast<double>(bits), i % 200 - 150);
    text += fmt::format("{} {:#x} {:>12} {} {:.3f} {:e} {} {:*^9}\n", bits, bits >> i % 64, -i,
                        real, real, real, static_cast<float>(i) / 7, "é");
  }
  fmt::print("{} bytes: {:08x}\n", text.size(), checksum(text.data(), text.size()));
  fmt::print(fmt::runtime("{:d}"), "text");
} catch (const std::exception &error) {
  puts(error.what());
}
