// The bytes of host.td's instructions. An operand is a number: a register's encoding, an immediate
// or a block. Every address takes the long form, and every jump 32 bits.
#pragma once

#include "target.hpp"

#include <cstring>
#include <stdexcept>

namespace jit {

class Encoder {
public:
  using Operands = std::span<const std::int64_t>;

  void encode(tessel::Opcode opcode, Operands in) {
    namespace inst = tessel::host::inst;
    switch (opcode) {
    case inst::COPY: return move(in[0], in[1]);
    case inst::ADD: return inPlace({0x03}, in);
    case inst::SUB: return inPlace({0x2b}, in);
    case inst::IMUL: return inPlace({0x0f, 0xaf}, in);
    case inst::AND: return inPlace({0x23}, in);
    case inst::OR: return inPlace({0x0b}, in);
    case inst::XOR: return inPlace({0x33}, in);
    case inst::SHL: return shift(4, in);
    case inst::SHR: return shift(5, in);
    case inst::MOVI: prefixed({0xb8 | (in[0] & 7)}, 0, in[0]); return number(in[1], 8);
    case inst::ANDI:
      move(in[0], in[1]);
      onRegister({0x81}, 4, in[0]);
      return number(in[2], 4);
    case inst::LEA: return onMemory(0x8d, in);
    case inst::LOAD: return onMemory(0x8b, in);
    case inst::STORE: return onMemory(0x89, in);
    case inst::CMP: return onRegister({0x3b}, in[0], in[1]);
    case inst::SETCC:
      onRegister({0x0f, 0x90 | in[1]}, 0, in[0]);
      return onRegister({0x0f, 0xb6}, in[0], in[0]);
    case inst::JCC: return jump({0x0f, 0x80 | in[0]}, in[1]);
    case inst::JMP: return jump({0xe9}, in[0]);
    case inst::RET: return append({0xc3});
    default:
      throw std::logic_error("no encoding for " +
                             std::string(tessel::InstructionInfo<Host>::name(opcode)));
    }
  }

  void beginBlock(std::int64_t block) { starts_[block] = bytes_.size(); }

  std::vector<std::uint8_t> finish() && {
    for (const auto &[end, block] : jumps_) {
      const auto distance = static_cast<std::int32_t>(starts_.at(block) - end);
      std::memcpy(&bytes_[end - sizeof distance], &distance, sizeof distance);
    }
    return std::move(bytes_);
  }

private:
  using Bytes = std::initializer_list<std::int64_t>;

  void append(Bytes bytes) { bytes_.append_range(bytes); }

  void number(std::int64_t value, unsigned size) {
    for (unsigned i = 0; i < size; ++i)
      append({value >> 8 * i});
  }

  /// The prefix makes the operation 64 bits wide, and holds each register's fourth bit.
  void prefixed(Bytes opcode, std::int64_t first, std::int64_t second) {
    append({0x48 | first >> 3 << 2 | second >> 3});
    append(opcode);
  }

  void onRegister(Bytes opcode, std::int64_t first, std::int64_t second) {
    prefixed(opcode, first, second);
    append({0xc0 | (first & 7) << 3 | (second & 7)});
  }

  void onMemory(std::int64_t opcode, Operands in) {
    prefixed({opcode}, in[0], in[1]);
    append({0x84 | (in[0] & 7) << 3, 0x20 | (in[1] & 7)});
    number(in[2], 4);
  }

  void move(std::int64_t to, std::int64_t from) { onRegister({0x8b}, to, from); }

  void inPlace(Bytes opcode, Operands in) {
    move(in[0], in[1]);
    onRegister(opcode, in[0], in[2]);
  }

  void shift(std::int64_t kind, Operands in) {
    move(tessel::RegisterInfo<Host>::encoding(tessel::host::reg::RCX), in[2]);
    move(in[0], in[1]);
    onRegister({0xd3}, kind, in[0]);
  }

  void jump(Bytes opcode, std::int64_t block) {
    append(opcode);
    number(0, 4);
    jumps_.emplace_back(bytes_.size(), block);
  }

  std::vector<std::uint8_t> bytes_;
  std::map<std::int64_t, std::size_t> starts_;
  /// Where each ends, and its block.
  std::vector<std::pair<std::size_t, std::int64_t>> jumps_;
};

} // namespace jit
