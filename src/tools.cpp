// Compiles the author's tools once, for tessel-llc and for the plugin.
#include "tessel/llvm/tools.hpp"

#include "compile.hpp"

namespace tessel {

std::shared_ptr<Inspector> makeInspector(const ToolFlags &flags) {
  return makeTools(flags.options());
}

} // namespace tessel
