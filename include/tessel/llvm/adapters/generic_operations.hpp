// The graph's operation for each of GlobalISel's generic opcodes, and its flags.
#pragma once

#include "tessel/graph/node.hpp"

#include <llvm/CodeGen/MachineInstr.h>

namespace tessel {

/// `Op::opaque` for an instruction that no rule can select.
constexpr Op opOfGeneric(unsigned opcode) {
  using namespace llvm::TargetOpcode;
  switch (opcode) {
  case G_CONSTANT: return Op::imm;
  case G_FCONSTANT: return Op::fpimm;
  case G_GLOBAL_VALUE: return Op::globaladdr;
  case G_CONSTANT_POOL: return Op::constpool;
  case G_JUMP_TABLE: return Op::jumptable;
  case G_BLOCK_ADDR: return Op::blockaddress;
  case G_FRAME_INDEX: return Op::frameindex;

  case G_ADD:
  case G_PTR_ADD: return Op::add;
  case G_SUB: return Op::sub;
  case G_MUL: return Op::mul;
  case G_SMULH: return Op::mulhs;
  case G_UMULH: return Op::mulhu;
  case G_SDIV: return Op::sdiv;
  case G_UDIV: return Op::udiv;
  case G_SREM: return Op::srem;
  case G_UREM: return Op::urem;
  case G_AND:
  case G_PTRMASK: return Op::bitAnd;
  case G_OR: return Op::bitOr;
  case G_XOR: return Op::bitXor;
  case G_SHL: return Op::shl;
  case G_LSHR: return Op::srl;
  case G_ASHR: return Op::sra;
  case G_ROTL: return Op::rotl;
  case G_ROTR: return Op::rotr;
  case G_FSHL: return Op::fshl;
  case G_FSHR: return Op::fshr;
  case G_SMIN: return Op::smin;
  case G_SMAX: return Op::smax;
  case G_UMIN: return Op::umin;
  case G_UMAX: return Op::umax;
  case G_ABS: return Op::abs;
  case G_BSWAP: return Op::bswap;
  case G_BITREVERSE: return Op::bitreverse;
  case G_CTLZ: return Op::ctlz;
  case G_CTTZ: return Op::cttz;
  case G_CTPOP: return Op::ctpop;

  case G_ICMP:
  case G_FCMP: return Op::setcc;
  case G_SELECT: return Op::select;

  case G_FADD: return Op::fadd;
  case G_FSUB: return Op::fsub;
  case G_FMUL: return Op::fmul;
  case G_FDIV: return Op::fdiv;
  case G_FMA: return Op::fma;
  case G_FNEG: return Op::fneg;
  case G_FABS: return Op::fabs;
  case G_FSQRT: return Op::fsqrt;

  case G_SEXT: return Op::sext;
  case G_ZEXT: return Op::zext;
  case G_ANYEXT: return Op::anyext;
  case G_TRUNC: return Op::trunc;
  case G_SEXT_INREG: return Op::sextInReg;
  case G_FPEXT: return Op::fpextend;
  case G_FPTRUNC: return Op::fpround;
  case G_SITOFP: return Op::sintToFp;
  case G_UITOFP: return Op::uintToFp;
  case G_FPTOSI: return Op::fpToSint;
  case G_FPTOUI: return Op::fpToUint;

  case G_LOAD: return Op::load;
  case G_ZEXTLOAD: return Op::zextload;
  case G_SEXTLOAD: return Op::sextload;
  case G_STORE: return Op::store;

  case G_TRAP: return Op::trap;
  case G_DEBUGTRAP: return Op::debugtrap;
  case G_BR: return Op::br;
  case G_BRCOND: return Op::brcond;
  case G_BRINDIRECT: return Op::brind;
  case G_BRJT: return Op::brTable;
  default: return Op::opaque;
  }
}

inline NodeFlags flagsOfGeneric(const llvm::MachineInstr &instruction) {
  using enum llvm::MachineInstr::MIFlag;
  return flagIf(instruction.getFlag(NoUWrap), NodeFlags::noUnsignedWrap) |
         flagIf(instruction.getFlag(NoSWrap), NodeFlags::noSignedWrap) |
         flagIf(instruction.getFlag(IsExact), NodeFlags::exact) |
         flagIf(instruction.getFlag(Disjoint), NodeFlags::disjoint);
}

} // namespace tessel
