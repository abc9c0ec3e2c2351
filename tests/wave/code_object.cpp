// Loads and decodes a code object with LLVM's libraries.
#include "code_object.hpp"

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/MsgPackDocument.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/MemoryBuffer.h>

#include <unordered_map>

namespace tessel::wave {
namespace {

using Elf = llvm::object::ELF64LEFile;

template <class T>
T orFail(llvm::Expected<T> value) {
  if (!value)
    fail(llvm::toString(value.takeError()));
  return std::move(*value);
}

Processor processorNamed(const std::string &name) {
  static const std::map<std::string, Processor> processors{
      {"gfx900", {}},
      {"gfx90a", {.packsWorkItemIds = true, .hasAgprs = true}},
      {"gfx942", {.hasArchitectedScratch = true, .packsWorkItemIds = true, .hasAgprs = true}},
      {"gfx1030", {.generation = 10}},
      {"gfx1100", {.generation = 11, .hasArchitectedScratch = true, .packsWorkItemIds = true}}};
  if (!processors.contains(name))
    fail("the processor " + name + " is not modelled");
  return processors.at(name);
}

Action translate(llvm::StringRef text, const Processor &processor) {
  std::vector<Statement> statements;
  for (const llvm::StringRef half : llvm::split(text, "::"))
    statements.push_back(Statement::parse(half));
  Action action = translateControl(statements.front());
  if (!action)
    action = translateAccess(statements.front());
  if (!action)
    action = translateArithmetic(statements, processor);
  return statements.front().modifiers.empty() ? action : Action{};
}

class LoadedObject final : public CodeObject {
public:
  LoadedObject(const Elf &elf, const std::string &processor, Memory &memory)
      : processor_(processorNamed(processor)) {
    for (const Elf::Elf_Phdr &segment : orFail(elf.program_headers()))
      if (segment.p_type == llvm::ELF::PT_LOAD)
        copySegment(elf, segment);
    base_ = memory.add(std::vector<Byte>(image_.size()), 0xffff'0000);
    for (const Elf::Elf_Shdr &section : orFail(elf.sections())) {
      if (section.sh_type == llvm::ELF::SHT_SYMTAB)
        readSymbols(elf, section);
      else if (section.sh_type == llvm::ELF::SHT_RELA)
        relocate(elf, section);
      else if (section.sh_type == llvm::ELF::SHT_NOTE)
        readMetadata(elf, section);
    }
    for (std::size_t at = 0; at < image_.size(); ++at)
      memory.find(base_ + at)->bits = image_[at];

    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
    const std::string features = "+wavefrontsize" + std::to_string(waveSize_);
    disassembler_.reset(LLVMCreateDisasmCPUFeatures(
        "amdgcn-amd-amdhsa", processor.c_str(), features.c_str(), nullptr, 0, nullptr, nullptr));
  }

  const Processor &processor() const override { return processor_; }

  const Kernel &kernel(const std::string &name) const override {
    if (!kernels_.contains(name))
      fail("no kernel is named " + name);
    return kernels_.at(name);
  }

  const Instruction &instructionAt(u64 address) override {
    const auto [entry, isNew] = instructions_.try_emplace(address);
    Instruction &instruction = entry->second;
    instruction.address = address;
    const u64 offset = address - base_;
    if (!isNew || offset >= image_.size())
      return instruction;
    std::array<char, 512> text{};
    instruction.size = LLVMDisasmInstruction(disassembler_.get(), &image_[offset],
                                             image_.size() - offset, 0, text.data(), text.size());
    instruction.text = llvm::StringRef(text.data()).trim();
    if (instruction.size != 0)
      instruction.action = translate(instruction.text, processor_);
    return instruction;
  }

  std::string describe(u64 address) const override {
    const auto after = functions_.upper_bound(address);
    if (after == functions_.begin())
      return "0x" + llvm::utohexstr(address);
    const auto &[start, function] = *std::prev(after);
    return function.name + "+0x" + llvm::utohexstr(address - start, true);
  }

  bool isInternal(u64 function) const override {
    return functions_.contains(function) && functions_.at(function).isInternal;
  }

private:
  struct Function {
    std::string name;
    bool isInternal = false;
  };

  void copySegment(const Elf &elf, const Elf::Elf_Phdr &segment) {
    image_.resize(std::max<u64>(image_.size(), segment.p_vaddr + segment.p_memsz));
    llvm::copy(orFail(elf.getSegmentContents(segment)), &image_[segment.p_vaddr]);
  }

  void readSymbols(const Elf &elf, const Elf::Elf_Shdr &table) {
    const llvm::StringRef names = orFail(elf.getStringTableForSymtab(table));
    for (const Elf::Elf_Sym &symbol : orFail(elf.symbols(&table))) {
      llvm::StringRef name = orFail(symbol.getName(names));
      const bool isInternal = symbol.getBinding() == llvm::ELF::STB_LOCAL &&
                              symbol.getVisibility() == llvm::ELF::STV_DEFAULT;
      if (symbol.getType() == llvm::ELF::STT_FUNC)
        functions_[base_ + symbol.st_value] = {name.str(), isInternal};
      else if (name.consume_back(".kd"))
        kernels_[name.str()].descriptor = base_ + symbol.st_value;
    }
  }

  void relocate(const Elf &elf, const Elf::Elf_Shdr &section) {
    const Elf::Elf_Shdr *symbols = orFail(elf.getSection(section.sh_link));
    for (const Elf::Elf_Rela &relocation : orFail(elf.relas(section))) {
      const u32 type = relocation.getType(false);
      if (type != llvm::ELF::R_AMDGPU_ABS64 && type != llvm::ELF::R_AMDGPU_RELATIVE64)
        fail("unknown relocation " + std::to_string(type));
      const Elf::Elf_Sym *symbol = orFail(elf.getRelocationSymbol(relocation, symbols));
      const u64 value = base_ + (symbol ? u64{symbol->st_value} : 0) + relocation.r_addend;
      llvm::support::endian::write64le(&image_[relocation.r_offset], value);
    }
  }

  void readMetadata(const Elf &elf, const Elf::Elf_Shdr &section) {
    llvm::Error error = llvm::Error::success();
    for (const Elf::Elf_Note &note : elf.notes(section, error)) {
      llvm::msgpack::Document metadata;
      if (note.getType() == llvm::ELF::NT_AMDGPU_METADATA &&
          metadata.readFromBlob(note.getDescAsStringRef(4), false))
        for (llvm::msgpack::DocNode &kernel :
             metadata.getRoot().getMap()["amdhsa.kernels"].getArray())
          readKernel(kernel.getMap());
    }
    if (error)
      fail(llvm::toString(std::move(error)));
  }

  void readKernel(llvm::msgpack::MapDocNode &fields) {
    waveSize_ = fields[".wavefront_size"].getUInt();
    Kernel &kernel = kernels_[fields[".name"].getString().str()];
    for (llvm::msgpack::DocNode &node : fields[".args"].getArray(true)) {
      llvm::msgpack::MapDocNode &parameter = node.getMap();
      const llvm::StringRef kind = parameter[".value_kind"].getString();
      if (!kind.starts_with("hidden"))
        kernel.parameters.push_back({kind == "global_buffer" ? Parameter::Kind::buffer
                                     : kind == "dynamic_shared_pointer"
                                         ? Parameter::Kind::sharedBuffer
                                         : Parameter::Kind::value,
                                     parameter[".offset"].getUInt(), parameter[".size"].getUInt()});
    }
  }

  Processor processor_;
  std::vector<u8> image_;
  u64 base_ = 0;
  u64 waveSize_ = 64;
  std::map<std::string, Kernel> kernels_;
  std::map<u64, Function> functions_;
  std::unordered_map<u64, Instruction> instructions_;
  std::unique_ptr<void, decltype(&LLVMDisasmDispose)> disassembler_{nullptr, LLVMDisasmDispose};
};

} // namespace

void fail(const std::string &problem) {
  llvm::errs() << "error: " << problem << '\n';
  std::exit(1);
}

std::unique_ptr<CodeObject> CodeObject::load(const std::string &path, const std::string &processor,
                                             Memory &memory) {
  const auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    fail(path + ": " + file.getError().message());
  return std::make_unique<LoadedObject>(orFail(Elf::create((*file)->getBuffer())), processor,
                                        memory);
}

} // namespace tessel::wave
