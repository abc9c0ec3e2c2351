// Branches, calls, hardware registers and moves between lanes. Every return is checked against the
// calling convention.
#include "code_object.hpp"
#include "wave.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace tessel::wave {
namespace {

using Operands = std::vector<Operand>;
using Handler = void (*)(Wave &, const Operands &);

/// From s40 and v40 on, runs of eight are the caller's and the callee's by turns.
bool calleeSavesSgpr(unsigned number) {
  return number >= 96 || (number >= 32 && number / 8 % 2 == 0);
}

bool calleeSavesVector(unsigned number, const Wave &wave) {
  if (number >= wave.numVgprs)
    return number - wave.numVgprs >= 32;
  return number >= 40 && number / 8 % 2 == 1;
}

void checkReturn(const Wave::Call &call, Wave &wave) {
  const auto checkScalar = [&](unsigned number, const std::string &name) {
    if (wave.scalars[number] != call.before.scalars[number])
      wave.fail("the call changed " + name);
  };
  for (unsigned part = 0; part < wave.size / 32; ++part)
    checkScalar(special::exec + part, "EXEC");
  for (unsigned number = 0; number < special::vcc; ++number) {
    const bool isPointer = number == 32 || number == 33;
    if (isPointer || (call.savesRegisters && calleeSavesSgpr(number)))
      checkScalar(number, "s" + std::to_string(number));
  }

  const u64 inactive = ~wave.activeLanes();
  for (unsigned number = 0; number < wave.numVgprs + wave.numAgprs; ++number) {
    const u64 lanes = call.savesRegisters && calleeSavesVector(number, wave) ? ~u64{0} : inactive;
    for (unsigned lane = 0; lane < wave.size; ++lane) {
      const unsigned at = number * wave.size + lane;
      if ((lanes >> lane & 1) != 0 && wave.vectors[at] != call.before.vectors[at])
        wave.fail("the call changed lane " + std::to_string(lane) + " of " +
                  (number < wave.numVgprs ? "v" + std::to_string(number)
                                          : "a" + std::to_string(number - wave.numVgprs)));
    }
  }
}

void call(Wave &wave, const Operands &operands) {
  const u64 target = wave.defined(wave.read(operands[1]), "a call");
  wave.write(operands[0], {wave.pc});
  wave.calls.push_back({wave.pc, !wave.code->isInternal(target), wave});
  wave.pc = target;
}

void jump(Wave &wave, const Operands &operands) {
  wave.pc = wave.defined(wave.read(operands[0]), "a jump");
  if (wave.calls.empty() || wave.calls.back().returnAddress != wave.pc)
    return;
  checkReturn(wave.calls.back(), wave);
  wave.calls.pop_back();
}

void branch(Wave &wave, const Operands &operands) {
  wave.pc += 4 * signExtend(operands[0].integer, 16);
}

template <unsigned number, bool ifZero>
void branchOn(Wave &wave, const Operands &operands) {
  const Word tested =
      number == special::scc ? wave.read(Operand::scalar(number)) : wave.readMask(number);
  const bool isZero = (tested.bits & ~tested.poison) == 0 && wave.defined(tested, "a branch") == 0;
  if (isZero == ifZero)
    branch(wave, operands);
}

unsigned laneNamedBy(const Operand &operand, Wave &wave) {
  return wave.defined(wave.read(operand), "a lane number") & (wave.size - 1);
}

void readFirstLane(Wave &wave, const Operands &operands) {
  const u64 active = wave.activeLanes();
  wave.write(operands[0], wave.read(operands[1], active == 0 ? 0 : std::countr_zero(active)));
}

void setMode(Wave &wave, unsigned offset, unsigned width, u64 value) {
  wave.mode = (wave.mode & ~(ones(width) << offset)) | (value & ones(width)) << offset;
  if ((wave.mode & 15) != 0)
    wave.fail("only rounding to nearest is modelled");
}

void setHardwareRegister(Wave &wave, const Operands &operands) {
  const std::string &name = operands[0].text;
  const Word value = wave.read(operands[1]);
  unsigned offset = 0;
  unsigned width = 0;
  if (name == "hwreg(HW_REG_FLAT_SCR_LO)")
    wave.write(Operand::scalar(special::flatScratch), value);
  else if (name == "hwreg(HW_REG_FLAT_SCR_HI)")
    wave.write(Operand::scalar(special::flatScratch + 1), value);
  else if (std::sscanf(name.c_str(), "hwreg(HW_REG_MODE, %u, %u)", &offset, &width) == 2)
    setMode(wave, offset, width, wave.defined(value, "MODE"));
  else
    wave.fail("unknown hardware register");
}

void startIndexing(Wave &wave, const Operands &operands) {
  wave.write(Operand::scalar(special::m0), wave.read(operands[0]));
  wave.indexedOperands = 0;
  unsigned bit = 0;
  for (const std::string_view name : {"SRC0", "SRC1", "SRC2", "DST"})
    wave.indexedOperands |= (operands[1].text.contains(name) ? 1U : 0U) << bit++;
}

const std::map<std::string_view, Handler> &handlers() {
  static const std::map<std::string_view, Handler> table{
      {"s_branch", branch},
      {"s_cbranch_scc0", branchOn<special::scc, true>},
      {"s_cbranch_scc1", branchOn<special::scc, false>},
      {"s_cbranch_vccz", branchOn<special::vcc, true>},
      {"s_cbranch_vccnz", branchOn<special::vcc, false>},
      {"s_cbranch_execz", branchOn<special::exec, true>},
      {"s_cbranch_execnz", branchOn<special::exec, false>},
      {"s_swappc_b64", call},
      {"s_setpc_b64", jump},
      {"s_getpc_b64", [](Wave &wave, const Operands &to) { wave.write(to[0], {wave.pc}); }},
      {"s_barrier", [](Wave &wave, const Operands &) { wave.state = Wave::State::atBarrier; }},
      {"s_endpgm", [](Wave &wave, const Operands &) { wave.state = Wave::State::ended; }},
      {"s_setreg_b32", setHardwareRegister},
      {"s_setreg_imm32_b32", setHardwareRegister},
      {"s_denorm_mode", [](Wave &wave, const Operands &to) { setMode(wave, 4, 4, to[0].integer); }},
      {"s_set_gpr_idx_on", startIndexing},
      {"s_set_gpr_idx_off", [](Wave &wave, const Operands &) { wave.indexedOperands = 0; }},
      {"v_readfirstlane_b32", readFirstLane},
      {"v_readlane_b32",
       [](Wave &wave, const Operands &operands) {
         wave.write(operands[0], wave.read(operands[1], laneNamedBy(operands[2], wave)));
       }},
      {"v_writelane_b32", [](Wave &wave, const Operands &operands) {
         wave.write(operands[0], wave.read(operands[1]), laneNamedBy(operands[2], wave));
       }}};
  return table;
}

/// These concern timing and caches, which are not modelled.
bool doesNothing(const Statement &statement) {
  static constexpr std::string_view prefixes[] = {
      "s_nop",     "v_nop",           "s_waitcnt",           "s_delay_alu",
      "s_clause",  "s_inst_prefetch", "s_set_inst_prefetch", "s_setprio",
      "buffer_wb", "buffer_inv",      "buffer_gl0_inv",      "buffer_gl1_inv"};
  if (statement.mnemonic == "s_sendmsg")
    return statement.operands[0].text == "sendmsg(MSG_DEALLOC_VGPRS)";
  return std::ranges::any_of(
      prefixes, [&](std::string_view prefix) { return statement.mnemonic.starts_with(prefix); });
}

} // namespace

void Wave::fail(const std::string &problem) const {
  std::fprintf(stderr, "error: %s: %s: %s\n", code->describe(current->address).c_str(),
               current->text.c_str(), problem.c_str());
  std::exit(1);
}

Action translateControl(Statement &statement) {
  if (doesNothing(statement)) {
    statement.modifiers.clear();
    return [](Wave &) {};
  }
  const auto found = handlers().find(statement.mnemonic);
  if (found == handlers().end())
    return {};
  return [handler = found->second, operands = statement.operands](Wave &wave) {
    handler(wave, operands);
  };
}

} // namespace tessel::wave
