// Sets up arguments and initial registers by the kernel descriptor, as LLVM's AMDGPUUsage
// describes. Work-groups run one after another, and their waves take turns between barriers.
#include "launch.hpp"

#include <llvm/Support/AMDHSAKernelDescriptor.h>

#include <algorithm>
#include <utility>

namespace tessel::wave {
namespace {

using namespace llvm::amdhsa;

/// A wave that runs longer is taken to be in an endless loop.
constexpr u64 maxInstructions = 200'000'000;
/// What each lane gets on top of the fixed size, if the kernel's stack is dynamic.
constexpr u64 dynamicStackBytes = 32768;
/// Several of piglit's kernels read or write a little past the ends of their buffers.
constexpr u64 bufferPadding = 256;

u64 roundUp(u64 value, u64 step) { return (value + step - 1) / step * step; }

void put(std::vector<Byte> &bytes, u64 offset, u64 value, unsigned size) {
  for (unsigned at = 0; at < size; ++at)
    bytes.at(offset + at) = {static_cast<u8>(value >> 8 * at)};
}

class Dispatch {
public:
  Dispatch(Launch &launch, CodeObject &code, Memory &memory)
      : launch_(launch), code_(code), memory_(memory), kernel_(code.kernel(launch.kernel)) {
    std::array<u8, sizeof(descriptor_)> bytes{};
    for (std::size_t at = 0; at < bytes.size(); ++at)
      bytes[at] = memory.find(kernel_.descriptor + at)->bits;
    descriptor_ = std::bit_cast<kernel_descriptor_t>(bytes);
    waveSize_ = has(KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32) ? 32 : 64;
    sharedSize_ = descriptor_.group_segment_fixed_size;
  }

  void run() {
    packet_ = memory_.add(makePacket());
    arguments_ = memory_.add(makeArguments());
    for (u32 z = 0; z < launch_.grid[2] / launch_.group[2]; ++z)
      for (u32 y = 0; y < launch_.grid[1] / launch_.group[1]; ++y)
        for (u32 x = 0; x < launch_.grid[0] / launch_.group[0]; ++x)
          runGroup({x, y, z});
    for (const auto &[position, address] : buffers_)
      std::copy_n(memory_.find(address), launch_.arguments[position].size(),
                  launch_.arguments[position].begin());
    memory_.removeFrom(packet_);
  }

private:
  bool has(u32 property) const { return (descriptor_.kernel_code_properties & property) != 0; }

  static u32 field(u32 word, i32 mask) {
    return (word & mask) >> std::countr_zero(static_cast<u32>(mask));
  }
  u32 setting(i32 mask) const { return field(descriptor_.compute_pgm_rsrc2, mask); }

  std::vector<Byte> makePacket() const {
    std::vector<Byte> packet(64);
    put(packet, 2, launch_.dimensions, 2);
    for (unsigned axis = 0; axis < 3; ++axis) {
      put(packet, 4 + 2 * axis, launch_.group[axis], 2);
      put(packet, 12 + 4 * axis, launch_.grid[axis], 4);
    }
    return packet;
  }

  std::vector<Byte> makeArguments() {
    if (launch_.arguments.size() != kernel_.parameters.size())
      fail(launch_.kernel + " takes " + std::to_string(kernel_.parameters.size()) + " arguments");
    std::vector<Byte> bytes(descriptor_.kernarg_size + 64, unwrittenByte);
    u64 end = 0;
    for (std::size_t position = 0; position < kernel_.parameters.size(); ++position) {
      const Parameter &parameter = kernel_.parameters[position];
      const std::vector<Byte> &argument = launch_.arguments[position];
      if (parameter.kind == Parameter::Kind::value) {
        std::copy_n(argument.begin(), std::min<u64>(argument.size(), parameter.size),
                    &bytes[parameter.offset]);
      } else if (parameter.kind == Parameter::Kind::buffer) {
        std::vector<Byte> buffer = argument;
        buffer.resize(argument.size() + bufferPadding);
        put(bytes, parameter.offset, buffers_[position] = memory_.add(std::move(buffer)), 8);
      } else {
        sharedSize_ = roundUp(sharedSize_, 128);
        put(bytes, parameter.offset, sharedSize_, 4);
        sharedSize_ += argument.size();
      }
      end = roundUp(parameter.offset + parameter.size, 8);
    }
    // The hidden arguments, where libclc looks for them.
    put(bytes, end, launch_.dimensions, 4);
    for (unsigned axis = 0; axis < 3; ++axis)
      put(bytes, end + 4 * (u64{axis} + 1), launch_.offset[axis], 4);
    return bytes;
  }

  void runGroup(const Triple &group) {
    const u64 shared = memory_.add(std::vector(sharedSize_, unwrittenByte));
    const u32 items = launch_.group[0] * launch_.group[1] * launch_.group[2];
    std::vector<Wave> waves;
    for (u32 first = 0; first < items; first += waveSize_) {
      Wave &wave = waves.emplace_back(makeWave());
      wave.sharedMemory = shared;
      giveScalars(wave, group);
      giveWorkItems(wave, first, std::min(items - first, waveSize_));
    }
    while (!waves.empty()) {
      for (Wave &wave : waves)
        runToBarrier(wave);
      std::erase_if(waves, [](const Wave &wave) { return wave.state == Wave::State::ended; });
    }
    memory_.removeFrom(shared);
  }

  void runToBarrier(Wave &wave) {
    wave.state = Wave::State::running;
    for (u64 count = 0; wave.state == Wave::State::running; ++count) {
      wave.current = &code_.instructionAt(wave.pc);
      wave.pc += wave.current->size;
      if (!wave.current->action)
        wave.fail("unknown instruction");
      if (count == maxInstructions)
        wave.fail("the wave does not end");
      wave.current->action(wave);
    }
  }

  /// Each register starts as poison, with bits of its own so that a mix-up shows.
  Wave makeWave() const {
    Wave wave;
    wave.code = &code_;
    wave.memory = &memory_;
    wave.processor = code_.processor();
    wave.size = waveSize_;
    wave.pc = kernel_.descriptor + descriptor_.kernel_code_entry_byte_offset;
    wave.mode = descriptor_.compute_pgm_rsrc1 >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT & 0xff;

    const unsigned granule = waveSize_ == 32 || wave.processor.hasAgprs ? 8 : 4;
    const unsigned total = granule * (1 + field(descriptor_.compute_pgm_rsrc1,
                                                COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT));
    wave.numVgprs = total;
    if (wave.processor.hasAgprs)
      wave.numVgprs =
          4 * (1 + field(descriptor_.compute_pgm_rsrc3, COMPUTE_PGM_RSRC3_GFX90A_ACCUM_OFFSET));
    wave.numAgprs = total - wave.numVgprs;
    wave.vectors.resize(u64{total} * waveSize_);

    u32 noise = 0;
    const auto unwritten = [&noise] { return Cell{noise += 0x9e37'79b9, ~0U}; };
    std::ranges::generate(wave.scalars, unwritten);
    std::ranges::generate(wave.vectors, unwritten);
    wave.scalars[special::scc] = {0, 1};
    wave.scalars[special::null] = wave.scalars[special::null + 1] = {};
    wave.write(Operand::scalar(special::sharedBase, 2), {u64{sharedAperture} << 32});
    wave.write(Operand::scalar(special::privateBase, 2), {u64{privateAperture} << 32});
    return wave;
  }

  /// A wave has only its own scratch, at an offset that carries when it is added to the base.
  u64 makeScratch() {
    u64 bytes = roundUp(descriptor_.private_segment_fixed_size, 4);
    if (has(KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK))
      bytes += dynamicStackBytes;
    if (setting(COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT) == 0)
      bytes = 0;
    return memory_.add(std::vector(bytes * waveSize_, unwrittenByte), 0x1'0000'0400);
  }

  void giveScalars(Wave &wave, const Triple &group) {
    constexpr u64 waveOffset = 0x4'0000;
    const u64 scratch = makeScratch();
    unsigned next = 0;
    const auto give = [&](bool isWanted, Word value, unsigned count) {
      if (isWanted)
        wave.write(Operand::scalar(std::exchange(next, next + count), count), value);
    };
    const Word poison{0, ~u64{0}};
    // Swizzled, without a bound, with the wave's size as its stride and the lane as its index.
    const u64 stride = waveSize_ == 64 ? 3 : 2;
    const bool wantsDescriptor = has(KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER);
    give(wantsDescriptor, {(scratch - waveOffset) | u64{1} << 63}, 2);
    give(wantsDescriptor, {ones(32) | stride << 53 | u64{1} << 55}, 2);
    give(has(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR), {packet_}, 2);
    give(has(KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR), poison, 2);
    give(has(KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR), {arguments_}, 2);
    give(has(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID), {}, 2);
    give(has(KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT), {scratch - waveOffset}, 2);
    give(has(KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE),
         {descriptor_.private_segment_fixed_size}, 1);

    next = setting(COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
    for (unsigned axis = 0; axis < 3; ++axis)
      give(setting(COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X << axis) != 0, {group[axis]}, 1);
    give(setting(COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO) != 0, poison, 1);
    if (wave.processor.hasArchitectedScratch)
      wave.write(Operand::scalar(special::flatScratch, 2), {scratch});
    else
      give(setting(COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT) != 0, {waveOffset}, 1);
  }

  void giveWorkItems(Wave &wave, u32 first, u32 count) const {
    wave.write(Operand::scalar(special::exec, 2), {ones(count)});
    for (u32 lane = 0; lane < count; ++lane) {
      u32 rest = first + lane;
      wave.vectors[lane] = {};
      for (unsigned axis = 0; axis <= setting(COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID); ++axis) {
        const u32 id = rest % launch_.group[axis];
        rest /= launch_.group[axis];
        if (wave.processor.packsWorkItemIds)
          wave.vectors[lane].bits |= id << 10 * axis;
        else
          wave.vectors[axis * waveSize_ + lane] = {id};
      }
    }
  }

  Launch &launch_;
  CodeObject &code_;
  Memory &memory_;
  const Kernel &kernel_;
  kernel_descriptor_t descriptor_{};
  u32 waveSize_ = 64;
  u64 sharedSize_ = 0;
  u64 packet_ = 0;
  u64 arguments_ = 0;
  /// Addresses, by the position of their argument.
  std::map<std::size_t, u64> buffers_;
};

} // namespace

void run(Launch &launch, CodeObject &code, Memory &memory) { Dispatch(launch, code, memory).run(); }

} // namespace tessel::wave
