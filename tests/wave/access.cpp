// Loads, stores and atomic updates: scalar, global, flat, scratch, buffer and LDS. Each completes
// at once, lane by lane.
#include "operation.hpp"
#include "wave.hpp"

#include <sstream>

namespace tessel::wave {
namespace {

enum class Space : u8 { scalar, global, flat, scratch, buffer, shared };

/// Where a lane's bytes are. Scratch is swizzled: the lanes' dwords alternate.
struct Place {
  u64 base = 0;
  u32 offset = 0;
  unsigned stride = 0;

  u64 byte(unsigned at) const {
    const u32 own = offset + at;
    return base + (stride == 0 ? own : u64{own} / 4 * stride * 4 + own % 4);
  }
};

struct Access {
  Space space = Space::global;
  /// `load`, `store`, or the name of an atomic update.
  std::string verb;
  unsigned bytes = 4;
  bool isSigned = false;
  bool isFloat = false;
  bool isHalf = false;
  bool isHighHalf = false;
  /// LDS can make two accesses at once.
  bool isDouble = false;
  bool hasLongStride = false;
  bool returns = false;
  Operand result, address, data, secondData, scalarAddress, descriptor;
  i64 offset = 0;
  i64 secondOffset = 0;
};

Place locateInBuffer(const Access &access, u64 offset, unsigned lane, Wave &wave) {
  Operand upper = access.descriptor;
  upper.number += 2;
  const u64 low = wave.defined(wave.read(access.descriptor), "a descriptor");
  const u64 high = wave.defined(wave.read(upper), "a descriptor");
  const unsigned stride = 8U << (high >> 53 & 3);
  const bool swizzles = low >> 63 != 0;
  const bool addsLane = (high >> 55 & 1) != 0;
  if (!swizzles || !addsLane || stride != wave.size)
    wave.fail("the descriptor is not one for this wave's scratch");
  const u64 waveOffset = wave.defined(wave.read(access.scalarAddress), "an address");
  return {(low & ones(48)) + waveOffset + u64{4} * lane, static_cast<u32>(offset), stride};
}

Place locate(const Access &access, i64 offset, unsigned lane, Wave &wave) {
  const u64 address = wave.defined(wave.read(access.address, lane), "an address");
  if (access.space == Space::buffer)
    return locateInBuffer(access, address + offset, lane, wave);
  const u64 sum = address + offset + wave.defined(wave.read(access.scalarAddress), "an address");
  const u64 aperture = access.space == Space::flat ? address >> 32 : 0;
  if (access.space == Space::shared || aperture == sharedAperture)
    return {wave.sharedMemory, static_cast<u32>(sum)};
  if (access.space == Space::scratch || aperture == privateAperture) {
    const Word base = wave.read(Operand::scalar(special::flatScratch, 2));
    return {wave.defined(base, "FLAT_SCRATCH") + u64{4} * lane, static_cast<u32>(sum), wave.size};
  }
  return {access.space == Space::scalar ? sum & ~u64{3} : sum};
}

Byte &byteAt(u64 address, Wave &wave) {
  Byte *byte = wave.memory->find(address);
  if (!byte) {
    std::ostringstream problem;
    problem << "nothing is at address 0x" << std::hex << address;
    wave.fail(problem.str());
  }
  return *byte;
}

Word load(const Place &place, unsigned start, unsigned count, Wave &wave) {
  Word word;
  for (unsigned at = 0; at < count; ++at) {
    const Byte byte = byteAt(place.byte(start + at), wave);
    word.bits |= u64{byte.bits} << 8 * at;
    word.poison |= u64{byte.poison} << 8 * at;
  }
  return word;
}

void store(const Place &place, unsigned start, unsigned count, Word word, Wave &wave) {
  for (unsigned at = 0; at < count; ++at)
    byteAt(place.byte(start + at), wave) = {static_cast<u8>(word.bits >> 8 * at),
                                            static_cast<u8>(word.poison >> 8 * at)};
}

void loadRegisters(const Access &access, const Place &place, unsigned firstPart, unsigned lane,
                   Wave &wave) {
  for (unsigned start = 0; start < access.bytes; start += 4) {
    const unsigned count = std::min(access.bytes, 4U);
    const Word word = load(place, start, count, wave);
    const auto merge = [&](u64 loaded, u32 old) -> u32 {
      loaded = access.isSigned ? signExtend(loaded, 8 * count) : loaded;
      if (access.isHighHalf)
        return loaded << 16 | (old & 0xffff);
      return access.isHalf ? (old & 0xffff'0000) | (loaded & 0xffff) : loaded;
    };
    Cell &cell = wave.cell(access.result, firstPart + start / 4, lane);
    cell = {merge(word.bits, cell.bits), merge(word.poison, cell.poison)};
  }
}

void storeRegisters(const Access &access, const Place &place, const Operand &data, unsigned lane,
                    Wave &wave) {
  const unsigned shift = access.isHighHalf ? 16 : 0;
  for (unsigned start = 0; start < access.bytes; start += 4) {
    const Cell cell = wave.cell(data, start / 4, lane);
    store(place, start, std::min(access.bytes, 4U), {cell.bits >> shift, cell.poison >> shift},
          wave);
  }
}

template <class T>
u64 floatSum(u64 x, u64 y) {
  const auto real = [](u64 bits) { return std::bit_cast<T>(static_cast<BitsOf<T>>(bits)); };
  return std::bit_cast<BitsOf<T>>(real(x) + real(y));
}

/// Empty for an unknown verb.
std::optional<u64> update(const Access &access, u64 old, u64 data, u64 expected) {
  if (access.isFloat)
    return access.bytes == 4 ? floatSum<float>(old, data) : floatSum<double>(old, data);
  const u64 sign = access.isSigned ? u64{1} << (8 * access.bytes - 1) : 0;
  const bool isLess = (data ^ sign) < (old ^ sign);
  const std::pair<std::string_view, u64> results[] = {
      {"add", old + data},
      {"sub", old - data},
      {"and", old & data},
      {"or", old | data},
      {"xor", old ^ data},
      {"min", isLess ? data : old},
      {"max", isLess ? old : data},
      {"inc", old >= data ? 0 : old + 1},
      {"dec", old == 0 || old > data ? data : old - 1},
      {"swap", data},
      {"cmpswap", old == expected ? data : old}};
  for (const auto &[verb, result] : results)
    if (verb == access.verb)
      return result;
  return std::nullopt;
}

void updateAtomically(const Access &access, const Place &place, unsigned lane, Wave &wave) {
  const Word old = load(place, 0, access.bytes, wave);
  const Word data = wave.read(access.data, lane);
  const Word expected = wave.read(access.secondData, lane);
  const bool isPoison =
      (data.poison | expected.poison | (access.verb == "swap" ? 0 : old.poison)) != 0;
  const Word result{*update(access, old.bits, data.bits, expected.bits), isPoison ? ~u64{0} : 0};
  store(place, 0, access.bytes, result, wave);
  if (access.returns)
    wave.write(access.result, old, lane);
}

void executeLane(const Access &access, unsigned lane, Wave &wave) {
  const Place first = locate(access, access.offset, lane, wave);
  const Place second = access.isDouble ? locate(access, access.secondOffset, lane, wave) : first;
  if (access.verb == "load") {
    loadRegisters(access, first, 0, lane, wave);
    if (access.isDouble)
      loadRegisters(access, second, access.bytes / 4, lane, wave);
  } else if (access.verb == "store") {
    storeRegisters(access, first, access.data, lane, wave);
    if (access.isDouble)
      storeRegisters(access, second, access.secondData, lane, wave);
  } else {
    updateAtomically(access, first, lane, wave);
  }
}

/// Spells the mnemonic as GFX11 does, where the words after the verb say one thing each.
std::string modernise(std::string name) {
  static constexpr std::pair<std::string_view, std::string_view> renamings[] = {
      {"2st64", "2_stride64"}, {"read2", "read_2addr"}, {"write2", "write_2addr"},
      {"read", "load"},        {"write", "store"},      {"wrxchg", "swap"},
      {"storexchg", "swap"},   {"cmpstore", "cmpswap"}, {"cmpst", "cmpswap"},
      {"atomic_", ""},         {"smin", "min_i32"},     {"smax", "max_i32"},
      {"umin", "min"},         {"umax", "max"},         {"dwordx16", "b512"},
      {"dwordx8", "b256"},     {"dwordx4", "b128"},     {"dwordx3", "b96"},
      {"dwordx2", "b64"},      {"dword", "b32"},        {"x2", "b64"},
      {"ubyte", "u8"},         {"sbyte", "i8"},         {"byte", "b8"},
      {"ushort", "u16"},       {"sshort", "i16"},       {"short", "b16"}};
  for (const auto &[from, to] : renamings)
    replace(name, from, to);
  return name;
}

std::optional<Access> readMnemonic(const std::string &mnemonic) {
  static const std::map<std::string, Space> spaces{
      {"s", Space::scalar},        {"global", Space::global}, {"flat", Space::flat},
      {"scratch", Space::scratch}, {"buffer", Space::buffer}, {"ds", Space::shared}};
  static const std::map<std::string, bool Access::*> flags{{"d16", &Access::isHalf},
                                                           {"hi", &Access::isHighHalf},
                                                           {"2addr", &Access::isDouble},
                                                           {"stride64", &Access::hasLongStride},
                                                           {"rtn", &Access::returns}};
  if (mnemonic.starts_with("s_") && !mnemonic.starts_with("s_load"))
    return std::nullopt;
  std::istringstream words(modernise(mnemonic));
  std::string word;
  Access access;
  std::getline(words, word, '_');
  std::getline(words, access.verb, '_');
  if (!spaces.contains(word) ||
      (access.verb != "load" && access.verb != "store" && !update(access, 0, 0, 0)))
    return std::nullopt;
  access.space = spaces.at(word);
  while (std::getline(words, word, '_')) {
    if (flags.contains(word)) {
      access.*flags.at(word) = true;
    } else if (word.find_first_of("biu") == 0 && word.find_first_of("123456789") == 1) {
      access.bytes = std::stoi(word.substr(1)) / 8;
      access.isSigned |= word[0] == 'i';
    } else if (access.verb == "add" && (word == "f32" || word == "f64")) {
      access.bytes = std::stoi(word.substr(1)) / 8;
      access.isFloat = true;
    } else {
      return std::nullopt;
    }
  }
  return access;
}

void readOperands(Statement &statement, Access &access) {
  const bool isLoad = access.verb == "load";
  bool isCoherent = false;
  for (const std::string_view policy : {"glc", "sc0"})
    isCoherent |= statement.take(policy).has_value();
  for (const std::string_view ignored : {"slc", "dlc", "sc1", "nt", "offen"})
    statement.take(ignored);
  access.returns |= isLoad || (isCoherent && access.verb != "store");

  std::vector<Operand> &operands = statement.operands;
  operands.resize(5);
  auto next = operands.begin();
  if (access.space == Space::buffer) {
    access.result = access.data = *next++;
    access.address = *next++;
    access.descriptor = *next++;
  } else {
    access.result = access.returns ? *next++ : Operand{};
    access.address = *next++;
    access.data = isLoad ? Operand{} : *next++;
  }
  (access.space == Space::shared ? access.secondData : access.scalarAddress) = *next;

  if (statement.mnemonic.starts_with("ds_cmpst_"))
    std::swap(access.data, access.secondData);
  if (access.verb == "cmpswap" && access.space != Space::shared) {
    access.data.count /= 2;
    access.secondData = access.data;
    access.secondData.number += access.data.count;
  }
}

} // namespace

Action translateAccess(Statement &statement) {
  std::optional<Access> access = readMnemonic(statement.mnemonic);
  if (!access)
    return {};
  readOperands(statement, *access);
  const i64 unit = i64{access->bytes} * (access->hasLongStride ? 64 : 1);
  access->offset = statement.takeInteger("offset") + unit * statement.takeInteger("offset0");
  access->secondOffset = unit * statement.takeInteger("offset1");
  return [access = *access](Wave &wave) {
    if (access.space == Space::scalar)
      executeLane(access, 0, wave);
    else
      wave.forActiveLanes([&](unsigned lane) { executeLane(access, lane, wave); });
  };
}

} // namespace tessel::wave
