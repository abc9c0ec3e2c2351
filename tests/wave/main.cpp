// tessel-wave PROCESSOR CODE_OBJECT: an interpreter of AMDGPU wavefronts, for the tests.
//
// It reads a JSON list of launches, and prints for each the list of its arguments after the run.
// An argument is a string of two hex digits for each byte, or `??` for one that is poison.
#include "launch.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>

namespace tessel::wave {
namespace {

std::vector<Byte> decode(const std::string &digits) {
  std::vector<Byte> bytes;
  for (std::size_t at = 0; at + 1 < digits.size(); at += 2)
    bytes.push_back(digits[at] == '?' ? unwrittenByte
                                      : Byte{llvm::hexFromNibbles(digits[at], digits[at + 1])});
  return bytes;
}

std::string encode(const std::vector<Byte> &bytes) {
  std::string digits;
  for (const Byte byte : bytes)
    digits += byte.poison != 0 ? "??" : llvm::toHex(byte.bits);
  return digits;
}

bool mapTriple(llvm::json::ObjectMapper &fields, llvm::StringLiteral key, Triple &triple) {
  std::vector<int> numbers;
  if (!fields.map(key, numbers) || numbers.size() != triple.size())
    return false;
  llvm::copy(numbers, triple.begin());
  return true;
}

} // namespace

bool fromJSON(const llvm::json::Value &value, Launch &launch, llvm::json::Path path) {
  llvm::json::ObjectMapper fields(value, path);
  std::vector<std::string> arguments;
  int dimensions = 0;
  if (!fields || !fields.map("kernel", launch.kernel) || !fields.map("dimensions", dimensions) ||
      !mapTriple(fields, "grid", launch.grid) || !mapTriple(fields, "group", launch.group) ||
      !mapTriple(fields, "offset", launch.offset) || !fields.map("arguments", arguments))
    return false;
  launch.dimensions = dimensions;
  llvm::transform(arguments, std::back_inserter(launch.arguments), decode);
  return !llvm::is_contained(launch.group, 0U);
}

} // namespace tessel::wave

int main(int argc, char **argv) {
  using namespace tessel::wave;
  const auto input = llvm::MemoryBuffer::getSTDIN();
  if (argc != 3 || !input)
    fail("usage: tessel-wave PROCESSOR CODE_OBJECT < LAUNCHES");
  auto launches = llvm::json::parse<std::vector<Launch>>((*input)->getBuffer());
  if (!launches)
    fail(llvm::toString(launches.takeError()));

  Memory memory;
  const std::unique_ptr<CodeObject> code = CodeObject::load(argv[2], argv[1], memory);
  llvm::json::Array results;
  for (Launch &launch : *launches) {
    run(launch, *code, memory);
    results.push_back(llvm::json::Array(llvm::map_range(launch.arguments, encode)));
  }
  llvm::outs() << llvm::json::Value(std::move(results)) << '\n';
}
