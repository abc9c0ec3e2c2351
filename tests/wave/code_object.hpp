// A linked HSA code object, loaded into memory and decoded as it runs.
#pragma once

#include "wave.hpp"

#include <memory>

namespace tessel::wave {

struct Parameter {
  enum class Kind : u8 { value, buffer, sharedBuffer };

  Kind kind = Kind::value;
  u64 offset = 0;
  u64 size = 0;
};

struct Kernel {
  /// The address of the kernel descriptor.
  u64 descriptor = 0;
  std::vector<Parameter> parameters;
};

/// Reports a problem that is no instruction's, and exits.
[[noreturn]] void fail(const std::string &problem);

class CodeObject {
public:
  virtual ~CodeObject() = default;

  static std::unique_ptr<CodeObject> load(const std::string &path, const std::string &processor,
                                          Memory &memory);

  virtual const Processor &processor() const = 0;
  virtual const Kernel &kernel(const std::string &name) const = 0;
  /// The action is empty if the instruction is unknown.
  virtual const Instruction &instructionAt(u64 address) = 0;
  /// As a function and an offset.
  virtual std::string describe(u64 address) const = 0;
  virtual bool isInternal(u64 function) const = 0;
};

} // namespace tessel::wave
