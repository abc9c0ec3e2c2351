// A function that has just been selected, as a front end shows it to the author's tools.
#pragma once

#include "tessel/select/code.hpp"

#include <functional>

namespace tessel::tools {

/// What only the front end and the instruction tables can name.
struct Names {
  std::function<std::string(Opcode)> opcode;
  std::function<std::string(Reg)> reg;
  /// Of a global, from its `Symbol::handle`. May be empty.
  std::function<std::string(const void *)> global;
};

struct Selected {
  std::string_view name;
  const Graph &graph;
  const TypeTable &types;
  const Code &code;
  Names names;
};

} // namespace tessel::tools
