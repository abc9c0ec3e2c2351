// The measurements that need other processes: a compiler's peak memory, and a program's run.
#include "measure.hpp"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

#include <limits>
#include <vector>

namespace tessel::bench {
namespace {

using Command = std::vector<std::string>;

class TemporaryFile {
public:
  TemporaryFile() {
    llvm::sys::fs::getPotentiallyUniqueTempFileName("tessel-bench", "", path_);
    remover_.setFile(path_);
  }
  std::string path() const { return std::string(path_); }

private:
  llvm::SmallString<0> path_;
  llvm::FileRemover remover_;
};

std::string llvmTool(const std::string &name) { return TESSEL_LLVM_BIN "/" + name; }

Command compileCommand(const Subject &subject, const std::string &object) {
  Command command{TESSEL_LLC, "--fallback=error"};
  if (subject.compiler != Compiler::tessel)
    command = {llvmTool("llc"), "-global-isel-abort=0",
               subject.compiler == Compiler::globalISel ? "-global-isel=1" : "-global-isel=0"};
  command.insert(command.end(),
                 {"-O" + std::to_string(static_cast<int>(subject.level)), "-relocation-model=pic",
                  "-filetype=obj", subject.module.path, "-o", object});
  return command;
}

Command linkCommand(const Subject &subject, const std::string &object, const std::string &program) {
  return {llvmTool("clang++"),
          "--target=" + subject.module.architecture + "-linux-gnu",
          "-fuse-ld=lld",
          "-static",
          object,
          "-o",
          program};
}

/// How much processor time the command took, in milliseconds, unless it failed.
std::optional<double> timeOf(const Command &command) {
  const std::vector<llvm::StringRef> arguments(command.begin(), command.end());
  std::optional<llvm::sys::ProcessStatistics> used;
  if (llvm::sys::ExecuteAndWait(command.front(), arguments, std::nullopt, {"", "", ""}, 0, 0,
                                nullptr, nullptr, &used) != 0)
    return std::nullopt;
  return std::chrono::duration<double, std::milli>(used->TotalTime).count();
}

/// Runs the commands in turn. The last must print a number, and only that, on standard error.
void reportNumber(benchmark::State &state, const std::vector<Command> &commands,
                  const std::string &counter, double unit) {
  std::string printed;
  for (const Command &command : commands) {
    const TemporaryFile log;
    const std::string logPath = log.path();
    const std::vector<llvm::StringRef> arguments(command.begin(), command.end());
    const int status =
        llvm::sys::ExecuteAndWait(command.front(), arguments, std::nullopt, {"", "", logPath});
    const auto text = llvm::MemoryBuffer::getFile(logPath);
    printed = text ? (*text)->getBuffer().split('\n').first : "";
    if (status != 0)
      return state.SkipWithError((command.front() + " failed: " + printed).c_str());
  }
  double number = 0;
  if (!llvm::to_float(printed, number))
    return state.SkipWithError(("expected a number, not: " + printed).c_str());
  state.counters[counter] = number / unit;
}

std::uint64_t codeBytes(const std::string &path) {
  const auto file = llvm::ExitOnError()(llvm::object::ObjectFile::createObjectFile(path));
  std::uint64_t bytes = 0;
  for (const llvm::object::SectionRef &section : file.getBinary()->sections())
    bytes += section.isText() ? section.getSize() : 0;
  return bytes;
}

} // namespace

Measurement peakMemory(const Subject &subject) {
  return [subject](benchmark::State &state) {
    const TemporaryFile object;
    // A child's peak starts at its parent's, so a small parent, GNU time, has to read it.
    Command command = compileCommand(subject, object.path());
    command.insert(command.begin(), {"/usr/bin/time", "--format=%M"});
    while (state.KeepRunning())
      reportNumber(state, {command}, "memory", 1024);
  };
}

Measurement executedInstructions(const Subject &subject) {
  return [subject](benchmark::State &state) {
    const TemporaryFile object;
    const TemporaryFile program;
    const Command link = linkCommand(subject, object.path(), program.path());
    const Command run{"/usr/bin/qemu-" + subject.module.architecture, "-plugin",
                      TESSEL_COUNT_PLUGIN, program.path()};
    while (state.KeepRunning())
      reportNumber(state, {compileCommand(subject, object.path()), link, run}, "executed", 1e6);
    if (!state.error_occurred())
      state.counters["size"] = static_cast<double>(codeBytes(object.path())) / 1024;
  };
}

Measurement nativeTime(const Subject &subject) {
  return [subject](benchmark::State &state) {
    const TemporaryFile object;
    const TemporaryFile program;
    if (!timeOf(compileCommand(subject, object.path())) ||
        !timeOf(linkCommand(subject, object.path(), program.path())))
      return state.SkipWithError("the program cannot be built");
    double best = std::numeric_limits<double>::infinity();
    while (state.KeepRunning()) {
      for (int run = 0; run < 15; ++run) {
        const std::optional<double> time = timeOf({program.path()});
        if (!time)
          return state.SkipWithError("the program failed");
        best = std::min(best, *time);
      }
    }
    state.counters["native"] = best;
  };
}

} // namespace tessel::bench
