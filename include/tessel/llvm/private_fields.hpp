// Reads and writes the fields of a stock target's private function info, by the names that MIR
// gives them. This is the only public way in. It makes no text, but still costs microseconds.
#pragma once

#include <llvm/AsmParser/SlotMapping.h>
#include <llvm/CodeGen/MIRParser/MIParser.h>
#include <llvm/CodeGen/MIRYamlMapping.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Target/TargetMachine.h>

#include <optional>

namespace tessel {

/// LLVM's mappings take any reader for a `yaml::Input`, hence the base and its dummy document.
class PrivateFields final : llvm::yaml::Input {
public:
  /// The keys that lead to a value, outermost first.
  using Path = llvm::ArrayRef<llvm::StringRef>;
  using Visitor = llvm::function_ref<void(Path, llvm::StringRef value)>;

  struct Change {
    llvm::StringRef key;
    std::string value;
  };

  /// `optionalKeys` are the fields that the target keeps in a `std::optional`.
  explicit PrivateFields(llvm::ArrayRef<llvm::StringLiteral> optionalKeys)
      : Input("dummy"), optionalKeys_(optionalKeys) {
    setContext(static_cast<Input *>(this));
    setCurrentDocument();
  }

  /// Visits each value that is not its field's default, and each element of a list.
  void read(const llvm::MachineFunction &function, Visitor visitor) {
    visitor_ = visitor;
    fieldsOf(function)->mappingImpl(*this);
    visitor_ = nullptr;
  }

  /// Sets top-level fields, and leaves the others as they are.
  void write(llvm::MachineFunction &function, llvm::ArrayRef<Change> changes) {
    const std::unique_ptr<llvm::yaml::MachineFunctionInfo> fields = fieldsOf(function);
    changes_ = changes;
    fields->mappingImpl(*this);

    if (!names_)
      names_.emplace(function.getSubtarget());
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(""), {});
    const llvm::SlotMapping slots;
    llvm::PerFunctionMIParsingState state(function, sources, slots, *names_);
    llvm::SMDiagnostic error;
    llvm::SMRange range;
    if (function.getTarget().parseMachineFunctionInfo(*fields, state, error, range))
      function.getFunction().getContext().emitError(error.getMessage());
  }

private:
  static std::unique_ptr<llvm::yaml::MachineFunctionInfo>
  fieldsOf(const llvm::MachineFunction &function) {
    return std::unique_ptr<llvm::yaml::MachineFunctionInfo>(
        function.getTarget().convertFuncInfoToYAML(function));
  }

  const Change *changeOf(llvm::StringRef key) const {
    const Change *found = llvm::find_if(changes_, [&](const Change &c) { return c.key == key; });
    return found == changes_.end() ? nullptr : found;
  }

  bool outputting() const override { return static_cast<bool>(visitor_); }

  /// An optional field is emptied, or the parser would apply it a second time.
  bool preflightKey(llvm::StringRef key, bool, bool isDefault, bool &useDefault, void *&) override {
    useDefault = !outputting() && llvm::is_contained(optionalKeys_, key);
    if (outputting() ? isDefault : !changeOf(key))
      return false;
    path_.push_back(key);
    return true;
  }
  void postflightKey(void *) override { path_.pop_back(); }

  void scalarString(llvm::StringRef &value, llvm::yaml::QuotingType) override {
    if (outputting())
      visitor_(path_, value);
    else
      value = changeOf(path_.back())->value;
  }

  bool preflightElement(unsigned, void *&) override { return true; }
  bool preflightFlowElement(unsigned, void *&) override { return true; }
  bool canElideEmptySequence() override { return true; }
  unsigned beginSequence() override { return 0; }
  unsigned beginFlowSequence() override { return 0; }
  void postflightElement(void *) override {}
  void postflightFlowElement(void *) override {}
  void endSequence() override {}
  void endFlowSequence() override {}
  void beginMapping() override {}
  void endMapping() override {}
  void beginFlowMapping() override {}
  void endFlowMapping() override {}

  llvm::ArrayRef<llvm::StringLiteral> optionalKeys_;
  Visitor visitor_;
  llvm::ArrayRef<Change> changes_;
  llvm::SmallVector<llvm::StringRef, 4> path_;
  /// Takes a millisecond to fill, on the first write.
  std::optional<llvm::PerTargetMIParsingState> names_;
};

} // namespace tessel
