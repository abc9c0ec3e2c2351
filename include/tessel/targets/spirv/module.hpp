// A SPIR-V module as it is gathered: its sections, the type of every ID, what it needs of its
// consumer, and what refers to what. The sections are put in order only at the end.
#pragma once

#include "tessel/graph/types.hpp"
#include "tessel/targets/spirv/section.hpp"

#include <utility>
#include <vector>

namespace tessel::spirv {

/// Storage classes, numbered as LLVM's address spaces.
enum class Space : std::uint8_t { function, global, constant, local, generic, input = 7 };

constexpr spv::StorageClass storageClassOf(Space space) {
  switch (space) {
  case Space::function: return spv::StorageClass::Function;
  case Space::global: return spv::StorageClass::CrossWorkgroup;
  case Space::constant: return spv::StorageClass::UniformConstant;
  case Space::local: return spv::StorageClass::Workgroup;
  case Space::generic: return spv::StorageClass::Generic;
  default: return spv::StorageClass::Input;
  }
}

struct Environment {
  static constexpr unsigned latestMinorVersion = 4;

  /// `size_t`, which is as wide as a pointer.
  Type size = Type::i64;
  /// Of SPIR-V 1.
  unsigned minorVersion = latestMinorVersion;
  /// Gives a function an OpName too, which only a reader needs.
  bool namesFunctions = false;

  bool isAtLeast14() const { return minorVersion >= 4; }
};

enum class IdKind : std::uint8_t {
  /// Computed in a function.
  value,
  type,
  constant,
  null,
  undefined,
  /// A constant that only a linker can work out, or one that holds such a constant.
  linked,
  variable,
  input,
  function,
};

class Module {
public:
  explicit Module(Environment environment) : environment(environment) {
    ids_.push({});
    references_.push({});
    require(spv::Capability::Addresses);
    require(spv::Capability::Kernel);
  }

  /// For a type's ID, `type` is that type.
  ResultId fresh(Type type, IdKind kind = IdKind::value) { return ids_.push({type, kind}); }
  Type typeOf(ResultId id) const { return ids_[id].type; }
  IdKind kindOf(ResultId id) const { return ids_[id].kind; }

  void require(spv::Capability capability) { addOnce(capabilities_, capability); }
  void require(std::string_view extension) { addOnce(extensions_, extension); }

  ResultId openClInstructions() {
    if (openCl_ == ResultId::none)
      openCl_ = fresh(Type::none);
    return openCl_;
  }

  void decorate(ResultId id, spv::Decoration decoration, const auto &...operands) {
    annotations.emit(spv::Op::OpDecorate, id, decoration, operands...);
  }

  /// A name that other modules link to, or that this one takes from them.
  void link(ResultId id, std::string_view name, spv::LinkageType linkage) {
    require(spv::Capability::Linkage);
    decorate(id, spv::Decoration::LinkageAttributes, name, linkage);
  }

  /// Notes a use, so that an entry point can list the variables that it reaches.
  void refer(ResultId user, ResultId used) {
    if (kindOf(used) < IdKind::linked || std::exchange(ids_[used].lastUser, user) == user)
      return;
    ids_[user].firstReference = references_.push({used, ids_[user].firstReference});
  }

  void addEntryPoint(ResultId function, std::string_view name) {
    kernels_.emplace_back(function, name);
  }

  bool hasOverflowed() const { return std::ranges::any_of(sections(), &Section::hasOverflowed); }

  std::vector<Word> finish() {
    // Only a library may have no entry point.
    if (kernels_.empty())
      require(spv::Capability::Linkage);
    writePreamble();
    const Word version = 1 << 16 | environment.minorVersion << 8;
    std::vector<Word> words{spv::MagicNumber, version, 0, ids_.size(), 0};
    std::size_t total = words.size();
    for (const Section *section : sections())
      total += section->words.size();
    words.reserve(total);
    for (const Section *section : sections())
      words.append_range(section->words);
    return words;
  }

  const Environment environment;
  Section modes;
  Section names;
  Section annotations;
  /// Types, constants and variables.
  Section globals;
  /// The functions without a body, which must come before those with one.
  Section declarations;
  Section definitions;

private:
  struct IdInfo {
    Type type;
    IdKind kind;
    std::uint32_t firstReference;
    ResultId lastUser;
    /// The last kernel that reached it.
    ResultId lastKernel;
  };

  struct Reference {
    ResultId used;
    std::uint32_t next;
  };

  template <class T>
  static void addOnce(std::vector<T> &set, T member) {
    if (!std::ranges::contains(set, member))
      set.push_back(member);
  }

  std::array<const Section *, 7> sections() const {
    return {&preamble_, &modes, &names, &annotations, &globals, &declarations, &definitions};
  }

  void writePreamble() {
    for (const spv::Capability capability : capabilities_)
      preamble_.emit(spv::Op::OpCapability, capability);
    for (const std::string_view extension : extensions_)
      preamble_.emit(spv::Op::OpExtension, extension);
    if (openCl_ != ResultId::none)
      preamble_.emit(spv::Op::OpExtInstImport, openCl_, "OpenCL.std");
    const bool isWide = environment.size == Type::i64;
    preamble_.emit(spv::Op::OpMemoryModel,
                   isWide ? spv::AddressingModel::Physical64 : spv::AddressingModel::Physical32,
                   spv::MemoryModel::OpenCL);
    for (const auto &[kernel, name] : kernels_) {
      const std::uint32_t start = preamble_.begin(spv::Op::OpEntryPoint);
      preamble_.add(spv::ExecutionModel::Kernel);
      preamble_.add(kernel);
      preamble_.add(name);
      addInterface(kernel);
      preamble_.end(start);
    }
  }

  /// The inputs that the kernel reaches, and since SPIR-V 1.4 the other variables too.
  void addInterface(ResultId kernel) {
    for (std::vector<ResultId> waiting{kernel}; !waiting.empty();) {
      const ResultId id = waiting.back();
      waiting.pop_back();
      if (kindOf(id) == IdKind::input ||
          (kindOf(id) == IdKind::variable && environment.isAtLeast14()))
        preamble_.add(id);
      for (std::uint32_t at = ids_[id].firstReference; at != 0; at = references_[at].next)
        if (const ResultId used = references_[at].used;
            std::exchange(ids_[used].lastKernel, kernel) != kernel)
          waiting.push_back(used);
    }
  }

  Section preamble_;
  Buffer<IdInfo, ResultId> ids_;
  /// The first stands for the end of a list.
  Buffer<Reference> references_;
  std::vector<spv::Capability> capabilities_;
  std::vector<std::string_view> extensions_;
  std::vector<std::pair<ResultId, std::string_view>> kernels_;
  ResultId openCl_ = ResultId::none;
};

} // namespace tessel::spirv
