// tessel-tblgen: LLVM's TableGen front end with Tessel's actions, which register themselves.
#include "import/import.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/TableGen/Main.h>

#include <vector>

int main(int argc, char **argv) {
  const llvm::InitLLVM init(argc, argv);
  llvm::cl::opt<std::string> triple(
      "import-target", llvm::cl::value_desc("triple"),
      llvm::cl::desc("Write a target of the installed LLVM as TableGen records"));

  // An import reads no records. An empty input keeps TableGen from waiting on the terminal.
  std::vector<const char *> arguments(argv, argv + argc);
  const bool imports = llvm::any_of(arguments, [&](llvm::StringRef argument) {
    return argument.ltrim('-').split('=').first == triple.ArgStr;
  });
  if (imports)
    arguments.push_back("/dev/null");
  llvm::cl::ParseCommandLineOptions(static_cast<int>(arguments.size()), arguments.data(),
                                    "Tessel's table generator\n");

  if (!imports)
    return llvm::TableGenMain(argv[0], llvm::MultiFileTableGenMainFn());
  return llvm::TableGenMain(argv[0], [&](llvm::raw_ostream &out, const llvm::RecordKeeper &) {
    tessel::gen::importTarget(triple, out);
    return false;
  });
}
