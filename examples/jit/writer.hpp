// Turns selected code into bytes: allocates its registers, plans its frame, and encodes both.
#pragma once

#include "allocator.hpp"
#include "encoder.hpp"

#include <tessel/frame/lowering.hpp>

namespace jit {

class Writer {
  using Frames = tessel::FrameLowering<Host>;
  using Operand = tessel::Operand;

public:
  Writer(const tessel::Graph &graph, const tessel::Code &code)
      : graph_(graph), code_(code), registers_(allocateRegisters(code)) {}

  std::vector<std::uint8_t> write() && {
    planFrame();
    Frames::emitPrologue(plan_, *this, Host::Frame::scratch[0]);
    for (const tessel::BlockId block : graph_.layout) {
      encoder_.beginBlock(index(block));
      for (const tessel::Instruction &instruction : code_.instructionsOf(block))
        write(instruction);
    }
    return std::move(encoder_).finish();
  }

  // With these the class is a tessel::FrameSink. The plan asks for no unwind table and no probes.
  void instruction(tessel::Opcode opcode, auto... operands) {
    encoder_.encode(opcode, std::vector<std::int64_t>{numberOf(operands)...});
  }
  void unwind(const tessel::UnwindRule &) {}
  void beginLoop(tessel::Reg) {}
  void endLoop() {}

private:
  void planFrame() {
    tessel::FrameRequest request;
    for (const tessel::FrameObject &object : graph_.frameObjects)
      request.objects.push_back({object.size, object.alignment});
    for (const tessel::SavedAlias &saved : Host::Frame::savedAliases)
      if (std::ranges::contains(registers_, saved.reg))
        request.clobbered |= saved.overlaps;
    Frames::plan(request, plan_);
  }

  void write(const tessel::Instruction &instruction) {
    if (instruction.opcode == tessel::host::inst::RET)
      Frames::emitEpilogue(plan_, *this, Host::Frame::scratch[0]);

    std::vector<std::int64_t> numbers;
    // A frame object is the stack pointer, with its place added to the offset that follows.
    std::int64_t place = 0;
    for (const Operand &operand : code_.operandsOf(instruction)) {
      numbers.push_back(numberOf(operand) + std::exchange(place, 0));
      if (operand.kind == Operand::Kind::frameObject)
        place = plan_.offsets[operand.id] + plan_.depth();
    }
    encoder_.encode(instruction.opcode, numbers);
  }

  static std::int64_t numberOf(std::int64_t immediate) { return immediate; }
  static std::int64_t numberOf(tessel::FrameRegister operand) { return numberOf(operand.reg); }
  static std::int64_t numberOf(tessel::Reg reg) {
    return tessel::RegisterInfo<Host>::encoding(reg);
  }

  std::int64_t numberOf(const Operand &operand) const {
    switch (operand.kind) {
    case Operand::Kind::reg:
      return numberOf(isVirtual(operand.reg()) ? registers_[virtualIndex(operand.reg())]
                                               : tessel::idAt<tessel::Reg>(operand.id));
    case Operand::Kind::frameObject: return numberOf(Host::Frame::stackPointer);
    case Operand::Kind::block: return operand.id;
    default: return operand.value;
    }
  }

  const tessel::Graph &graph_;
  const tessel::Code &code_;
  std::vector<tessel::Reg> registers_;
  tessel::FramePlan plan_;
  Encoder encoder_;
};

} // namespace jit
