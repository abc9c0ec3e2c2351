// `jit PROGRAM A B` compiles a program for this machine, calls it, and prints what it returns.
#include "translator.hpp"
#include "writer.hpp"

#include <tessel/select/selector.hpp>

#include <sys/mman.h>

#include <fstream>
#include <iostream>
#include <system_error>

namespace jit {
namespace {

std::vector<std::uint8_t> compile(const Program &program) {
  const tessel::Legality legality(Host::tables, {.optimize = true});
  tessel::Builder builder(tessel::hooksOf<Host>());
  Translator(builder).run(program, legality);

  tessel::Selector<Host> selector;
  if (const std::optional<tessel::NodeId> node = selector.run(builder.graph, legality))
    throw std::logic_error("no rule for " +
                           std::string(Host::tables.name(builder.graph[*node].op)));
  return Writer(builder.graph, selector.code()).write();
}

using Function = std::int64_t(std::int64_t, std::int64_t);

/// The memory is never writable and executable at once. It lasts until the process ends.
Function *load(std::span<const std::uint8_t> bytes) {
  void *memory =
      mmap(nullptr, bytes.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    throw std::system_error(errno, std::generic_category(), "mmap");
  std::memcpy(memory, bytes.data(), bytes.size());
  if (mprotect(memory, bytes.size(), PROT_READ | PROT_EXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "mprotect");
  return reinterpret_cast<Function *>(memory);
}

} // namespace
} // namespace jit

int main(int argc, char **argv) {
  if (argc != 4 || !jit::readNumber(argv[2]) || !jit::readNumber(argv[3])) {
    std::cerr << "usage: jit PROGRAM NUMBER NUMBER\n";
    return 1;
  }
  try {
    std::ifstream file(argv[1]);
    if (!file)
      throw std::system_error(errno, std::generic_category());
    jit::Function *function = jit::load(jit::compile(jit::readProgram(file)));
    std::cout << function(*jit::readNumber(argv[2]), *jit::readNumber(argv[3])) << '\n';
  } catch (const std::exception &error) {
    std::cerr << argv[1] << ": " << error.what() << '\n';
    return 1;
  }
}
