// The compiler for ORC: its objects for each CPU target, and on the host a JIT that runs them.
#include "tessel/llvm/orc.hpp"

#include "query.hpp"

#include <llvm/AsmParser/Parser.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>

#include <doctest/doctest.h>

#include <future>

namespace tessel {
namespace {

namespace orc = llvm::orc;
using Compiler = orc::IRCompileLayer::IRCompiler;

constexpr std::array triples{TESSEL_TRIPLES};
constexpr std::array levels{llvm::CodeGenOptLevel::None, llvm::CodeGenOptLevel::Default};

constexpr const char *refused = "define i32 @refused(ptr %p) \"unheard-of\" {\n"
                                "  %x = load i32, ptr %p\n  ret i32 %x\n}";

/// Each leaves something in LLVM's passes or Tessel's that the next must not see. Several use one
/// name for different things.
constexpr std::array sources{
    R"(%S = type {i8, i64}
       @table = global [4 x %S] zeroinitializer
       define signext i8 @f(i64 %i) {
         %p = getelementptr [4 x %S], ptr @table, i64 0, i64 %i, i32 1
         %x = load i8, ptr %p
         ret i8 %x
       })",
    R"(%S = type {[9 x i32], i16}
       @table = external global [4 x %S]
       define zeroext i8 @f(i64 %i) "frame-pointer"="all" {
         %p = getelementptr [4 x %S], ptr @table, i64 0, i64 %i, i32 1
         %x = load i8, ptr %p
         %small = icmp ult i64 %i, 4
         call void @llvm.assume(i1 %small)
         ret i8 %x
       })",
    R"(declare void @g(double)
       declare i32 @__gxx_personality_v0(...)
       define i32 @f(i32 %x) personality ptr @__gxx_personality_v0 {
         switch i32 %x, label %a [i32 1, label %b  i32 2, label %c  i32 3, label %d
                                  i32 4, label %e  i32 5, label %b]
       a: invoke void @g(double 1.234) to label %b unwind label %pad
       b: ret i32 7
       c: ret i32 %x
       d: ret i32 9
       e: call void @g(double 5.678)
          ret i32 0
       pad: %caught = landingpad {ptr, i32} catch ptr null
          ret i32 -1
       })",
    R"(define void @f() !dbg !3 {
         ret void, !dbg !4
       }
       !llvm.module.flags = !{!0}
       !llvm.dbg.cu = !{!1}
       !0 = !{i32 2, !"Debug Info Version", i32 3}
       !1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
       !2 = !DIFile(filename: "f.c", directory: "")
       !3 = distinct !DISubprogram(name: "f", file: !2, unit: !1, spFlags: DISPFlagDefinition,
                                   type: !DISubroutineType(types: !{}))
       !4 = !DILocation(line: 3, scope: !3))",
    R"(declare void @g(ptr)
       define void @f() {
         %large = alloca [99999 x i8]
         call void @g(ptr %large)
         ret void
       }
       !llvm.module.flags = !{!0}
       !0 = !{i32 4, !"probe-stack", !"inline-asm"})",
    R"(declare void @g(ptr)
       define void @f() sspstrong {
         %array = alloca [99 x i8]
         call void @g(ptr %array)
         ret void
       })",
    R"(define void @f() {
         call void asm sideeffect "1: nop\0A.Lown${:uid}: .long 1b - ., .Lown${:uid} - .", ""()
         ret void
       })",
    R"(module asm "1: .long 1b - .")",
    R"(define void @f(ptr %p) "patchable-function-entry"="2" {
         atomicrmw nand ptr %p, i32 1 seq_cst
         ret void
       })",
    R"(declare void @g(ptr)
       define void @f(i32 %x) !dbg !3 {
         %cell = alloca i32, !DIAssignID !6
           #dbg_assign(i32 %x, !7, !DIExpression(), !6, ptr %cell, !DIExpression(), !4)
           #dbg_value(i32 %x, !8, !DIExpression(), !4)
         call void @g(ptr %cell), !dbg !4
         ret void, !dbg !4
       }
       !llvm.module.flags = !{!0, !5}
       !llvm.dbg.cu = !{!1}
       !0 = !{i32 2, !"Debug Info Version", i32 3}
       !1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
       !2 = !DIFile(filename: "f.c", directory: "")
       !3 = distinct !DISubprogram(name: "f", file: !2, unit: !1, spFlags: DISPFlagDefinition,
                                   type: !DISubroutineType(types: !{}))
       !4 = !DILocation(line: 3, scope: !3)
       !5 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
       !6 = distinct !DIAssignID()
       !7 = !DILocalVariable(name: "cell", scope: !3, type: !9)
       !8 = !DILocalVariable(name: "x", scope: !3, type: !9)
       !9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))"};

const bool isInitialized = [] {
  llvm::InitializeAllTargetInfos();
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
  return true;
}();

orc::JITTargetMachineBuilder machinesFor(const char *triple,
                                         llvm::CodeGenOptLevel level = levels[0]) {
  orc::JITTargetMachineBuilder machines{llvm::Triple(triple)};
  return machines.setCodeModel(llvm::CodeModel::Small)
      .setRelocationModel(llvm::Reloc::PIC_)
      .setCodeGenOptLevel(level);
}

std::unique_ptr<Compiler> compilerFor(const char *triple, llvm::CodeGenOptLevel level = levels[0],
                                      Fallback fallback = Fallback::error) {
  return llvm::ExitOnError()(OrcCompilers{fallback}(machinesFor(triple, level)));
}

/// The object's bytes, or else the error.
std::string compile(Compiler &compiler, const char *triple, const char *source,
                    llvm::LLVMContext &&context = {}) {
  llvm::SMDiagnostic problem;
  const auto module = llvm::parseAssemblyString(source, problem, context);
  if (!module)
    return problem.getMessage().str();
  module->setTargetTriple(llvm::Triple(triple));
  module->setDataLayout(module->getTargetTriple().computeDataLayout());
  auto object = compiler(*module);
  return object ? (*object)->getBuffer().str() : llvm::toString(object.takeError());
}

bool isObject(const std::string &bytes) { return bytes.starts_with("\177ELF"); }

TEST_CASE("threads that share a compiler get the objects that a fresh one makes") {
  for (const char *triple : triples) {
    for (const llvm::CodeGenOptLevel level : levels) {
      std::vector<std::string> expected;
      for (const char *source : sources) {
        expected.push_back(compile(*compilerFor(triple, level), triple, source));
        REQUIRE_MESSAGE(isObject(expected.back()), expected.back());
      }

      const std::unique_ptr<Compiler> shared = compilerFor(triple, level);
      const auto countDifferences = [&](unsigned seed) {
        std::mt19937 random(seed);
        int differences = 0;
        for (unsigned round = 0; round < 60; ++round) {
          const std::size_t chosen = random() % sources.size();
          differences += compile(*shared, triple, sources[chosen]) != expected[chosen];
        }
        return differences;
      };
      CHECK(countDifferences(0) == 0);
      std::vector<std::future<int>> threads;
      for (unsigned seed = 1; seed <= 4; ++seed)
        threads.push_back(std::async(std::launch::async, countDifferences, seed));
      for (std::future<int> &thread : threads)
        CHECK(thread.get() == 0);
    }
  }
}

TEST_CASE("a forbidden fallback is an error, after which the compiler still works") {
  for (const char *triple : triples) {
    const std::unique_ptr<Compiler> compiler = compilerFor(triple);
    CHECK(compile(*compiler, triple, refused)
              .starts_with("Tessel cannot compile function 'refused'"));
    CHECK(isObject(compile(*compiler, triple, sources[0])));
  }
}

TEST_CASE("an allowed fallback warns the context's own handler") {
  for (const char *triple : triples) {
    int warnings = 0;
    llvm::LLVMContext context;
    context.setDiagnosticHandlerCallBack(
        [](const llvm::DiagnosticInfo *diagnostic, void *count) {
          *static_cast<int *>(count) += diagnostic->getSeverity() == llvm::DS_Warning;
        },
        &warnings);
    const std::unique_ptr<Compiler> compiler = compilerFor(triple, levels[0], Fallback::warn);
    CHECK(isObject(compile(*compiler, triple, refused, std::move(context))));
    CHECK(warnings == 1);
  }
}

TEST_CASE("a triple that no target takes is an error at once") {
  auto compiler = OrcCompilers()(machinesFor("riscv64-linux-gnu"));
  REQUIRE_FALSE(bool(compiler));
  CHECK(llvm::toString(compiler.takeError()) == "Tessel has no target for 'riscv64-linux-gnu'");
}

#ifdef TESSEL_HAS_HOST
TEST_CASE("queries that a JIT compiles on several threads match the interpreter") {
  const llvm::ExitOnError check;
  for (const llvm::CodeGenOptLevel level : levels) {
    orc::LLJITBuilder builder;
    builder.setJITTargetMachineBuilder(
        check(orc::JITTargetMachineBuilder::detectHost()).setCodeGenOptLevel(level));
    builder.setCompileFunctionCreator(OrcCompilers{Fallback::error}).setNumCompileThreads(4);
    const std::unique_ptr<orc::LLJIT> jit = check(builder.create());

    std::mt19937 random(1);
    std::map<std::string, queries::Query> all;
    orc::SymbolLookupSet names;
    for (unsigned i = 0; i < 100; ++i) {
      const std::string name = "query" + std::to_string(i);
      auto context = std::make_unique<llvm::LLVMContext>();
      auto module = std::make_unique<llvm::Module>(name, *context);
      queries::generate(all[name] = queries::randomQuery(random, i % 12), name, *module);
      check(jit->addIRModule({std::move(module), std::move(context)}));
      names.add(jit->mangleAndIntern(name));
    }
    // One look-up starts all of them.
    check(jit->getExecutionSession().lookup(orc::makeJITDylibSearchOrder(&jit->getMainJITDylib()),
                                            names));
    const queries::Table table = queries::randomTable(random, 500);
    for (const auto &[name, query] : all)
      CHECK(queries::run(check(jit->lookup(name)).toPtr<queries::Compiled>(), table) ==
            queries::interpret(query, table));
  }
}
#endif

} // namespace
} // namespace tessel
