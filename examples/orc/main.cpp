// Compiles queries with LLJIT and Tessel, and runs each beside an interpreter.
#include "query.hpp"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/TargetSelect.h>
#include <tessel/llvm/orc.hpp>

int main() {
  namespace orc = llvm::orc;
  const llvm::ExitOnError check("queries: ");
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();

  orc::LLJITBuilder builder;
  builder.setCompileFunctionCreator(tessel::OrcCompilers{tessel::Fallback::error});
  const std::unique_ptr<orc::LLJIT> jit = check(builder.create());

  std::mt19937 random(1);
  const queries::Table table = queries::randomTable(random, 100'000);
  for (unsigned filters = 0; filters < 5; ++filters) {
    const queries::Query query = queries::randomQuery(random, filters);
    const std::string name = "query" + std::to_string(filters);
    auto context = std::make_unique<llvm::LLVMContext>();
    auto module = std::make_unique<llvm::Module>(name, *context);
    queries::generate(query, name, *module);

    check(jit->addIRModule({std::move(module), std::move(context)}));
    auto *compiled = check(jit->lookup(name)).toPtr<queries::Compiled>();
    const std::int64_t answer = queries::run(compiled, table);
    llvm::outs() << name << ": " << answer << '\n';
    if (answer != queries::interpret(query, table))
      check(llvm::createStringError("the interpreter disagrees"));
  }
}
