#include "class_sets.hpp"

#include "interner.hpp"

#include <bit>

using namespace llvm;

namespace tessel::gen {
namespace {

constexpr unsigned chunkBits = 64;

/// `word` must not be below the set's last.
void include(RegSet &set, std::uint64_t word, std::uint64_t bits) {
  if (bits == 0)
    return;
  if (set.empty() || set.back().word != word)
    set.push_back({word, bits});
  else
    set.back().bits |= bits;
}

void include(BitVector &classes, RegClass regClass) {
  classes.resize(index(regClass) + 1);
  classes.set(index(regClass));
}

std::uint64_t bitOf(Reg reg) { return std::uint64_t{1} << index(reg) % chunkBits; }

Reg imageOf(Slide slide, unsigned bit) {
  return idAt<Reg>(slide.word * chunkBits + bit + slide.distance);
}
Reg firstImage(Slide slide) { return imageOf(slide, std::countr_zero(slide.bits)); }
Reg lastImage(Slide slide) { return imageOf(slide, std::bit_width(slide.bits) - 1); }

} // namespace

std::size_t sizeOf(const RegSet &set) {
  std::size_t size = 0;
  for (const Chunk chunk : set)
    size += std::popcount(chunk.bits);
  return size;
}

std::vector<Reg> elementsOf(const RegSet &set) {
  std::vector<Reg> elements;
  for (const Chunk chunk : set)
    for (std::uint64_t bits = chunk.bits; bits != 0; bits &= bits - 1)
      elements.push_back(idAt<Reg>(chunk.word * chunkBits + std::countr_zero(bits)));
  return elements;
}

RegSet domainOf(RegMap map) {
  RegSet domain;
  for (const Slide slide : map)
    include(domain, slide.word, slide.bits);
  return domain;
}

ClassSets::ClassSets(const RegisterFile &file)
    : file_(file), slides_(file.registers.size() / chunkBits + 1), classesByWord_(slides_.size()),
      classesByRegister_(file.registers.size()) {
  // Where each index's latest slide stands in the list of its word.
  IdTable<SubRegIndex, std::size_t> latest(file.indices.size());
  for (const Reg reg : file.realRegisters()) {
    if (file.registers[reg].isArtificial())
      continue;
    const std::uint32_t word = index(reg) / chunkBits;
    std::vector<IndexedSlide> &slides = slides_[word];
    for (const SubReg sub : file.registers[reg].subRegs) {
      const std::int32_t distance = index(sub.reg) - index(reg);
      std::size_t &at = latest[sub.index];
      if (at >= slides.size() || slides[at].index != sub.index ||
          slides[at].slide.distance != distance) {
        at = slides.size();
        slides.push_back({sub.index, {word, distance, 0}});
      }
      slides[at].slide.bits |= bitOf(reg);
    }
  }
  for (const RegClass regClass : file.classes.ids())
    add(regClass);
}

void ClassSets::add(RegClass regClass) {
  const ClassDesc &desc = file_.classes[regClass];
  RegSet &members = members_.emplace_back();
  for (const Reg reg : desc.members) {
    include(members, index(reg) / chunkBits, bitOf(reg));
    include(classesByRegister_[reg], regClass);
  }
  std::vector<std::uint64_t> &dense = denseMembers_.emplace_back(slides_.size() + 2);
  for (const Chunk chunk : members) {
    dense[chunk.word + 1] = chunk.bits;
    include(classesByWord_[chunk.word], regClass);
  }
  if (desc.isArtificial)
    return;
  auto &alike = classesByMembers_[bytesOf(members)];
  const auto isEarlier = [&](RegClass other) {
    return StringRef(file_.classes[other].name).compare_numeric(desc.name) < 0;
  };
  alike.insert(partition_point(alike, isEarlier), regClass);
}

RegClass ClassSets::find(const RegSet &members, const ClassSize &size) const {
  if (const auto alike = classesByMembers_.find(bytesOf(members)); alike != classesByMembers_.end())
    for (const RegClass regClass : alike->second)
      if (file_.classes[regClass].size() == size)
        return regClass;
  return RegClass::none;
}

std::vector<Slide> ClassSets::identity(RegClass regClass) const {
  std::vector<Slide> map;
  for (const Chunk chunk : members_[regClass])
    map.push_back({static_cast<std::uint32_t>(chunk.word), 0, chunk.bits});
  return map;
}

void ClassSets::project(RegClass regClass, Projections &result) const {
  result.resize(file_.indices.size());
  for (std::vector<Slide> &map : result)
    map.clear();
  result.front() = identity(regClass);
  for (const Chunk chunk : members_[regClass])
    for (const auto &[subIndex, slide] : slides_[chunk.word])
      if (const std::uint64_t bits = slide.bits & chunk.bits; bits != 0)
        result[subIndex].push_back({slide.word, slide.distance, bits});
}

BitVector ClassSets::classesNear(RegMap map) const {
  BitVector classes(members_.size());
  for (const Slide slide : map) {
    classes |= classesByWord_[index(firstImage(slide)) / chunkBits];
    classes |= classesByWord_[index(lastImage(slide)) / chunkBits];
  }
  return classes;
}

void ClassSets::classesHolding(RegMap map, std::vector<RegClass> &result) const {
  BitVector candidates = classesByRegister_[firstImage(map.front())];
  candidates &= classesByRegister_[lastImage(map.back())];
  result.clear();
  for (const unsigned number : candidates.set_bits())
    if (mapsInto(map, idAt<RegClass>(number)))
      result.push_back(idAt<RegClass>(number));
}

/// Those of the slide's registers whose images are in `regClass`.
std::uint64_t ClassSets::imagesIn(Slide slide, RegClass regClass) const {
  // The slide's bit 0 need not be one of its registers, and may land before register 0.
  const std::uint32_t start = (slide.word + 1) * chunkBits + slide.distance;
  const std::uint64_t *words = &denseMembers_[regClass][start / chunkBits];
  const unsigned shift = start % chunkBits;
  return (words[0] >> shift | words[1] << 1 << (chunkBits - 1 - shift)) & slide.bits;
}

RegSet ClassSets::preimage(RegMap map, RegClass regClass) const {
  RegSet result;
  for (const Slide slide : map)
    include(result, slide.word, imagesIn(slide, regClass));
  return result;
}

bool ClassSets::mapsInto(RegMap map, RegClass regClass) const {
  return all_of(map, [&](Slide slide) { return imagesIn(slide, regClass) == slide.bits; });
}

} // namespace tessel::gen
