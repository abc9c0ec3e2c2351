// Writes a function's body from its `Code`. A first walk gives each register an ID and sends what
// belongs to the module there. A second writes the rest, with its pointer operands repaired.
#pragma once

#include "spirv.tables.hpp"
#include "tessel/select/code.hpp"
#include "tessel/targets/spirv/repair.hpp"

namespace tessel::spirv {

/// Both opcodes and rows are in the order of the instructions' names.
constexpr const InstructionRow &rowOf(Opcode opcode) {
  return instructionRows[index(opcode) - index(instructionRows[0].opcode)];
}
static_assert(std::ranges::all_of(instructionRows, [](const InstructionRow &row) {
  return &rowOf(row.opcode) == &row;
}));

class BodyWriter {
public:
  struct Failure {
    NodeId node;
    std::string reason;
  };

  explicit BodyWriter(Registry &registry)
      : registry_(registry), out_(registry.definitions), repair_(registry) {}

  /// The graph's layout must have each block after its dominators.
  std::optional<Failure> write(ResultId function, const Graph &graph, const Code &code) {
    function_ = function;
    graph_ = &graph;
    code_ = &code;
    ids_.assign(code.registerClasses.size(), {});
    phiInputs_.assign(1, {});
    nextPhiInput_ = 1;
    blocks_.clear();
    while (blocks_.size() < graph.blocks.size())
      blocks_.push({registry_.fresh(Type::none)});

    out_.emit(spv::Op::OpLabel, blocks_[graph.layout[0]].label);
    for (const BlockId block : graph.layout)
      for (const Instruction &instruction : code.instructionsOf(block))
        identify(instruction);
    for (std::uint32_t position = 0; position < graph.layout.size(); ++position)
      writeBlock(position);
    for (const PhiOperand &input : std::span(phiInputs_).subspan(1))
      out_.words[input.word] = input.repaired;
    return std::exchange(failure_, std::nullopt);
  }

private:
  struct BlockState {
    ResultId label;
    /// The first of the inputs that it gives to phis. 0 ends the list.
    std::uint32_t phiInputs;
  };

  /// A phi may be written before the block that casts its input, so its words are filled in last.
  struct PhiOperand {
    Register value;
    Type type;
    std::uint32_t next;
    std::uint32_t word;
    Word repaired;
  };

  ResultId &idOf(Register reg) { return ids_[virtualIndex(reg)]; }
  Type typeOf(const Operand &operand) { return registry_.typeOf(idOf(operand.reg())); }

  static bool isWritten(Opcode opcode) {
    return opcode == inst::Tabled ||
           (opcode >= instructionRows[0].opcode && rowOf(opcode).op != spv::Op::OpNop);
  }

  void identify(const Instruction &instruction) {
    const auto operands = code_->operandsOf(instruction);
    if (!operands.empty() && has(operands[0].use, RegisterUse::defines))
      idOf(operands[0].reg()) =
          resultOf(instruction.opcode, (*graph_)[instruction.node].type, operands.subspan(1));
  }

  ResultId resultOf(Opcode opcode, Type type, std::span<const Operand> inputs) {
    switch (opcode) {
    case inst::COPY: return idOf(inputs[0].reg());
    case inst::IMPLICIT_DEF: return registry_.undefined(type);
    case inst::Constant: return registry_.constant(type, inputs[0].value);
    case inst::ConstantLike: return registry_.constant(typeOf(inputs[0]), inputs[1].value);
    case inst::TypeOf: return registry_.idOf(idAt<Type>(inputs[0].value));
    case inst::Variable: return variable(idAt<FrameObjectId>(inputs[0].id), type);
    case inst::Known:
      registry_.refer(function_, idAt<ResultId>(inputs[0].value));
      return idAt<ResultId>(inputs[0].value);
    case inst::PHI:
      for (std::size_t i = 0; i < inputs.size(); i += 2) {
        std::uint32_t &first = blocks_[idAt<BlockId>(inputs[i + 1].id)].phiInputs;
        first = phiInputs_.push({inputs[i].reg(), type, first});
      }
      return registry_.fresh(type);
    default:
      return registry_.fresh(rowOf(opcode).trait == Trait::likeOperand ? typeOf(inputs[0]) : type);
    }
  }

  /// Written during the first walk, and so at the top of the first block.
  ResultId variable(FrameObjectId object, Type pointer) {
    const ResultId id = registry_.fresh(pointer);
    out_.emit(spv::Op::OpVariable, registry_.idOf(pointer), id, spv::StorageClass::Function);
    if (const Word alignment = graph_->frameObjects[object].alignment; alignment > 1)
      registry_.decorate(id, spv::Decoration::Alignment, alignment);
    return id;
  }

  void writeBlock(std::uint32_t position) {
    const BlockId block = graph_->layout[position];
    if (position != 0)
      out_.emit(spv::Op::OpLabel, blocks_[block].label);
    repair_.enter(blocks_[block].label);

    const Instruction *last = nullptr;
    for (const Instruction &instruction : code_->instructionsOf(block)) {
      if (instruction.opcode == inst::PHI)
        writePhi(instruction);
      else if (!isWritten(instruction.opcode))
        continue;
      else if (rowOf(instruction.opcode).trait == Trait::endsBlock)
        last = &instruction;
      else
        writeInstruction(instruction);
    }

    for (std::uint32_t at = blocks_[block].phiInputs; at != 0; at = phiInputs_[at].next) {
      PhiOperand &input = phiInputs_[at];
      input.repaired = index(idOf(input.value));
      repair(rowOf(inst::OpPhi), {{&input.repaired, 1}, input.type}, {});
    }
    // The selector leaves out a jump to the next block.
    if (last)
      writeInstruction(*last);
    else
      out_.emit(spv::Op::OpBranch, blocks_[graph_->layout[position + 1]].label);
  }

  void writePhi(const Instruction &phi) {
    const auto operands = code_->operandsOf(phi);
    const std::uint32_t start = out_.begin(spv::Op::OpPhi);
    out_.add(registry_.idOfValues(typeOf(operands[0])));
    out_.add(idOf(operands[0].reg()));
    for (std::size_t i = 1; i < operands.size(); i += 2) {
      phiInputs_[nextPhiInput_++].word = out_.words.push(0);
      out_.add(blocks_[idAt<BlockId>(operands[i + 1].id)].label);
    }
    out_.end(start);
  }

  void writeInstruction(const Instruction &instruction) {
    auto inputs = code_->operandsOf(instruction);
    const auto take = [&] { return std::exchange(inputs, inputs.subspan(1)).front(); };
    const InstructionRow *row = &rowOf(instruction.opcode);
    const ResultId result = row->hasResult ? idOf(take().reg()) : ResultId::none;
    const bool hasGivenType = !inputs.empty() && inputs[0].kind == Operand::Kind::reg &&
                              registry_.kindOf(idOf(inputs[0].reg())) == IdKind::type;
    const Type given = hasGivenType ? typeOf(take()) : Type::none;
    if (instruction.opcode == inst::Tabled)
      row = &rowOf(idAt<Opcode>(take().value));

    const Type type = registry_.typeOf(result);
    gather(inputs);
    if (instruction.opcode == inst::Splat)
      words_.assign(registry_.types[type].count, words_[0]);
    repair(*row, {words_, type, given}, instruction.node);
    if (row->needs != spv::Capability::Kernel || row->wideNeeds != row->needs) [[unlikely]]
      requireFor(*row);
    if (row->trait == Trait::mayWrap || row->trait == Trait::mayBeFast)
      decorate(result, row->trait, (*graph_)[instruction.node]);

    if (row->trait == Trait::annotates) [[unlikely]]
      return registry_.annotations.emit(row->op, std::span(words_));

    const std::uint32_t start = out_.begin(row->op);
    if (row->hasResult) {
      out_.add(registry_.idOfValues(type));
      out_.add(result);
    }
    if (row->op == spv::Op::OpExtInst) {
      out_.add(registry_.openClInstructions());
      out_.add(row->extended);
    }
    out_.add(std::span(words_));
    out_.end(start);
  }

  void gather(std::span<const Operand> inputs) {
    words_.clear();
    for (const Operand &input : inputs) {
      if (input.kind == Operand::Kind::reg)
        words_.push(index(idOf(input.reg())));
      else if (input.kind == Operand::Kind::block)
        words_.push(index(blocks_[idAt<BlockId>(input.id)].label));
      else if (input.kind == Operand::Kind::symbol)
        gatherCases(graph_->symbols[idAt<SymbolId>(input.id)]);
      else
        words_.push(input.value);
    }
  }

  void gatherCases(const Symbol &table) {
    const auto cases = graph_->constantElements.slice(table.first, table.extent);
    for (std::size_t i = 0; i < cases.size(); i += 2) {
      words_.push(cases[i]);
      if (table.elementBits > 32)
        words_.push(cases[i] >> 32);
      words_.push(index(blocks_[idAt<BlockId>(cases[i + 1])].label));
    }
  }

  void repair(const InstructionRow &row, const Operation &operation, NodeId node) {
    for (const Requirement &wanted : row.pointers) {
      if (wanted.kind == Requirement::Kind::none)
        return;
      if (auto reason = repair_.enforce(wanted, operation); reason && !failure_) [[unlikely]]
        failure_ = {node, std::move(*reason)};
    }
  }

  void requireFor(const InstructionRow &row) {
    const Type pointee = registry_.pointeeOf(registry_.typeOf(idAt<ResultId>(words_[0])));
    registry_.require(registry_.types[pointee].bits == 64 ? row.wideNeeds : row.needs);
    if (!row.extension.empty())
      registry_.require(row.extension);
  }

  void decorate(ResultId result, Trait trait, const Node &node) {
    using Mode = spv::FPFastMathModeMask;
    if (trait == Trait::mayBeFast) {
      const auto modeIf = [&](NodeFlags flag, Mode mode) {
        return node.is(flag) ? index(mode) : 0;
      };
      const Word mode = modeIf(NodeFlags::noNaNs, Mode::NotNaN) |
                        modeIf(NodeFlags::noInfinities, Mode::NotInf) |
                        modeIf(NodeFlags::noSignedZeros, Mode::NSZ) |
                        modeIf(NodeFlags::allowReciprocal, Mode::AllowRecip);
      if (mode != 0)
        registry_.decorate(result, spv::Decoration::FPFastMathMode, mode);
    } else if (registry_.environment.isAtLeast14()) {
      if (node.is(NodeFlags::noSignedWrap))
        registry_.decorate(result, spv::Decoration::NoSignedWrap);
      if (node.is(NodeFlags::noUnsignedWrap))
        registry_.decorate(result, spv::Decoration::NoUnsignedWrap);
    }
  }

  Registry &registry_;
  Section &out_;
  PointerRepair repair_;
  ResultId function_{};
  const Graph *graph_ = nullptr;
  const Code *code_ = nullptr;
  /// By virtual register.
  Buffer<ResultId> ids_;
  Buffer<BlockState, BlockId> blocks_;
  Buffer<PhiOperand> phiInputs_;
  std::uint32_t nextPhiInput_ = 0;
  /// The operands of the instruction being written.
  Buffer<Word> words_;
  std::optional<Failure> failure_;
};

} // namespace tessel::spirv
