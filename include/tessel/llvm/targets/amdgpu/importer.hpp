// AMDGPU's share of import: entry functions, calls, addresses, and what it hands on to the other
// files of this folder.
#pragma once

#include "tessel/llvm/import/atomics.hpp"
#include "tessel/llvm/import/target_importer.hpp"
#include "tessel/llvm/targets/amdgpu/intrinsics.hpp"
#include "tessel/targets/amdgpu/calls.hpp"
#include "tessel/targets/amdgpu/demand.hpp"

#include <llvm/IR/ConstantRange.h>

namespace tessel::amdgpu {

class Importer final : public TargetImporter {
public:
  Importer(Builder &builder, ValueImporter &values, ControlFlowImporter &control)
      : b_(builder), values_(values), masks_(builder, values, control) {}

  bool knowsAttribute(llvm::StringRef name) const override {
    return name.starts_with("amdgpu-") || name == "uniform-work-group-size";
  }

  void receiveArguments(const llvm::MachineFunction &function, const Signature &signature,
                        std::span<Value> arguments) override {
    const llvm::Function &source = function.getFunction();
    // If the function is refused, the selector resets it.
    function_ = const_cast<llvm::MachineFunction *>(&function);
    machine_ = &function.getTarget();
    unwritten_ = source.getContext().getMDKindID("amdgpu.noclobber");
    masks_.begin(source);
    mustTrap_ = false;
    isEntry_ = hasEntryConvention(source);
    if (!isEntry_) {
      inputs_.receiveAsCallee();
      return calls_.receive(signature, arguments);
    }
    if (signature.result.type != Type::none) {
      b_.refuse("a shader that returns a value is not supported");
      return;
    }
    if (source.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL &&
        machine_->getTargetTriple().getOS() == llvm::Triple::AMDPAL) {
      b_.refuse("under PAL, only compute shaders are supported as entry functions");
      return;
    }
    const FunctionState &state = inputs_.receiveAsEntry(*function_);
    if (source.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL)
      receiveKernelArguments(source, arguments);
    else
      receiveShaderArguments(state, signature, arguments);
  }

  static bool hasEntryConvention(const llvm::Function &function) {
    return function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL ||
           function.getCallingConv() == llvm::CallingConv::AMDGPU_CS;
  }

  bool import(const llvm::Instruction &instruction) override {
    if (const auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
      return masks_.phi(*phi);
    const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (!intrinsic || intrinsic->getIntrinsicID() != llvm::Intrinsic::amdgcn_end_cf)
      masks_.testWords();
    if (std::exchange(mustTrap_, false))
      b_.effect(Op::trap, Type::none, 0);
    const std::optional<Value> value =
        intrinsic ? intrinsics_.import(*intrinsic) : compute(instruction);
    if (value && *value)
      values_.define(instruction, *value);
    return value.has_value();
  }

  Value call(const llvm::CallBase &call, const Signature &signature,
             std::span<const Value> arguments) override {
    Value callee = values_(call.getCalledOperand());
    if (const auto *global = llvm::dyn_cast<llvm::GlobalValue>(call.getCalledOperand()))
      callee = b_.node(op::named_callee, Type::i64, {}, callee, symbol(*global, Reach::direct));
    const std::uint64_t resultBytes =
        call.getType()->isVoidTy() ? 0 : values_.types.layoutOf(call.getType()).size;
    return calls_.call(signature, callee, arguments, inputs_.forCall(call), resultBytes);
  }

  Value address(const llvm::GlobalValue &global) override {
    const Type type = values_.types(global.getType());
    if (type == Type::i32)
      return localAddress(global);
    if (machine_->getTargetTriple().getOS() != llvm::Triple::AMDHSA)
      return symbol(global, Reach::absolute);
    if (machine_->shouldAssumeDSOLocal(&global))
      return symbol(global, Reach::direct);
    Access entry = Access::aligned(8);
    entry.addressSpace = index(Space::constant);
    return b_.floating([&] { return b_.load(type, symbol(global, Reach::throughTable), entry); });
  }

  Value cast(Value pointer, unsigned from, unsigned to) override {
    if (machine_->isNoopAddrSpaceCast(from, to))
      return pointer;
    return spaces::cast(b_, pointer, idAt<Space>(from), idAt<Space>(to), true);
  }

  void finish() override {
    masks_.finish();
    if (b_.legality().optimizes())
      demand_.run(b_.graph);
  }

private:
  Value operand(const llvm::Instruction &instruction, unsigned position) {
    return values_(instruction.getOperand(position));
  }

  Value symbol(const llvm::GlobalValue &global, Reach reach) {
    const SymbolId id =
        b_.graph.symbols.push({.kind = Op::globaladdr, .reach = reach, .handle = &global});
    return {b_.graph.addSymbol(id, Type::i64, NodeFlags::floating, 0), Type::i64};
  }

  /// LLVM has laid out most of local memory by now, and all that a callee can use.
  Value localAddress(const llvm::GlobalValue &global) {
    const std::optional<llvm::ConstantRange> range = global.getAbsoluteSymbolRange();
    if (range && range->isSingleElement())
      return word(b_, range->getSingleElement()->getSExtValue());
    const bool isLinked =
        global.hasExternalLinkage() && machine_->getTargetTriple().getOS() == llvm::Triple::Mesa3D;
    if (global.getAddressSpace() != index(Space::local) ||
        !llvm::isa<llvm::GlobalVariable>(global) || isLinked)
      return b_.refuse("the address of '" + global.getName().str() + "' is not known", Type::i32);
    // No kernel calls this function, or the variable would have a place.
    if (!isEntry_) {
      mustTrap_ = true;
      return b_.undef(Type::i32);
    }
    const std::optional<std::uint32_t> offset = StockState(*function_).allocateLocal(global);
    if (offset)
      return word(b_, *offset);
    // Only SelectionDAG can ask the runtime to put its size among the implicit arguments.
    if (!function_->getFunction().hasFnAttribute("amdgpu-no-implicitarg-ptr"))
      return b_.refuse("local memory of dynamic size is not supported beside implicit arguments",
                       Type::i32);
    return b_.node(op::end_of_locals, Type::i32, NodeFlags::floating);
  }

  /// LLVM's earlier pass has turned most arguments into loads, and left those with attributes.
  void receiveKernelArguments(const llvm::Function &kernel, std::span<Value> arguments) {
    const llvm::DataLayout &layout = kernel.getDataLayout();
    const Value segment = inputs_.get(Input::kernargSegmentPtr, Type::i64);
    std::uint64_t offset = 0;
    for (const llvm::Argument &argument : kernel.args()) {
      if (argument.hasInRegAttr())
        b_.refuse("preloaded kernel arguments are not supported");
      const bool isReference = argument.hasByRefAttr();
      llvm::Type *type = isReference ? argument.getParamByRefType() : argument.getType();
      offset = alignTo(offset, layout.getValueOrABITypeAlignment(
                                   isReference ? argument.getParamAlign() : std::nullopt, type));
      if (!argument.use_empty()) {
        Access access = Access::aligned(16).at(offset);
        access.addressSpace = index(Space::constant);
        access.isInvariant = true;
        const Value place = memory::offsetBy(b_, segment, offset);
        arguments[argument.getArgNo()] =
            isReference
                ? cast(place, index(Space::constant), argument.getType()->getPointerAddressSpace())
                : b_.load(values_.types(type), place, access);
      }
      offset += values_.types.layoutOf(type).size;
    }
    const bool isHsa = machine_->getTargetTriple().getOS() == llvm::Triple::AMDHSA;
    inputs_.set(Input::implicitArgPtr,
                memory::offsetBy(b_, segment, roundUp(offset, isHsa ? 8 : 4)));
    if (const llvm::MDNode *id = kernel.getMetadata("llvm.amdgcn.lds.kernel.id"))
      inputs_.set(Input::ldsKernelId,
                  values_(llvm::mdconst::extract<llvm::Constant>(id->getOperand(0))));
  }

  /// Each word takes the next register: a scalar one if it is `inreg`, after those that LLVM has
  /// put first.
  void receiveShaderArguments(const FunctionState &state, const Signature &signature,
                              std::span<Value> arguments) {
    unsigned scalars = 0;
    for (const Input first : {Input::implicitBufferPtr, Input::flatScratchInit})
      scalars += state.input(first).reg == Reg::none ? 0 : 2;
    unsigned vectors = 0;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const auto [type, flags, alignment, bytes] = signature.parameters[i];
      const bool isScalar = has(flags, ArgumentFlags::inReg);
      const Type lane = b_.isVector(type) ? vectors::laneType(b_, type) : type;
      unsigned &next = isScalar ? scalars : vectors;
      if ((b_.bits(lane) != 32 && b_.bits(lane) != 64) ||
          next + words::countOf(b_, type) > maxShaderWords) {
        b_.refuse("a shader takes only scalars and vectors of 32 or 64 bits, in 32 registers of "
                  "each kind");
        return;
      }
      WordList words;
      while (words.size() < words::countOf(b_, type))
        words.push_back(
            b_.incoming(idAt<Reg>(index(isScalar ? reg::SGPR0 : reg::VGPR0) + next++), Type::i32));
      arguments[i] = words::join(b_, type, words);
    }
  }

  /// Nothing if the instruction is left to the core, and no value if it has none.
  std::optional<Value> compute(const llvm::Instruction &instruction) {
    using llvm::cast;
    using I = llvm::Instruction;
    switch (instruction.getOpcode()) {
    case I::Load: return load(cast<llvm::LoadInst>(instruction));
    case I::AtomicRMW: return update(cast<llvm::AtomicRMWInst>(instruction));
    case I::AtomicCmpXchg: return compareAndSwap(cast<llvm::AtomicCmpXchgInst>(instruction));
    case I::Alloca: return allocate(cast<llvm::AllocaInst>(instruction));
    case I::BitCast: {
      const Type type = values_.types(instruction.getType());
      const Value source = operand(instruction, 0);
      return source.type == type ? source : words::join(b_, type, words::of(b_, source));
    }
    case I::Trunc:
      if (!instruction.getOperand(0)->getType()->isIntegerTy(64) ||
          instruction.getType()->getIntegerBitWidth() > 32)
        return std::nullopt;
      return b_.resize(pairs::low(b_, operand(instruction, 0)),
                       values_.types(instruction.getType()), Extension::any);
    case I::ExtractValue:
      return MaskImporter::isLeftToBranch(cast<llvm::ExtractValueInst>(instruction))
                 ? std::optional(Value{})
                 : std::nullopt;
    case I::Br:
      return masks_.branch(cast<llvm::BranchInst>(instruction)) ? std::optional(Value{})
                                                                : std::nullopt;
    case I::Ret:
      if (isEntry_)
        b_.effect(op::end_program, Type::none, 0);
      else
        calls_.ret(instruction.getNumOperands() != 0 ? operand(instruction, 0) : Value{});
      return Value{};
    case I::Switch:
    case I::IndirectBr:
    case I::CallBr:
    case I::Invoke:
      return b_.refuse(std::string(instruction.getOpcodeName()) + " is not supported");
    default: return std::nullopt;
    }
  }

  Value load(const llvm::LoadInst &load) {
    Access access = accessOf(load, load.getOrdering());
    // What the dispatch passes is there for as long as the kernel runs.
    if (access.addressSpace == index(Space::constant)) {
      const auto *input = llvm::dyn_cast<llvm::IntrinsicInst>(
          load.getPointerOperand()->stripInBoundsConstantOffsets());
      access.isInvariant = input && input->arg_empty();
    }
    const bool isUnwritten =
        access.addressSpace == index(Space::global) &&
        (load.hasMetadata(unwritten_) || load.hasMetadata(llvm::LLVMContext::MD_invariant_load));
    const Type type = values_.types(load.getType());
    return MemoryLowering(b_, operand(load, 0), access).load(type, isUnwritten);
  }

  Value update(const llvm::AtomicRMWInst &update) {
    const Value pointer = operand(update, 0);
    const Value value = operand(update, 1);
    const Op op = AtomicImporter::opOf(update.getOperation());
    if (op == Op::opaque)
      return b_.refuse("this atomicrmw is not supported", value.type);
    const Value bits = op == Op::atomicSwap ? expand::bitsOf(b_, value) : value;
    const Access access = accessOf(update, update.getOrdering());
    return b_.bitcast(MemoryLowering(b_, pointer, access).update(op, bits), value.type);
  }

  Value compareAndSwap(const llvm::AtomicCmpXchgInst &swap) {
    const Value pointer = operand(swap, 0);
    const Value expected = operand(swap, 1);
    const Value desired = operand(swap, 2);
    const Value old = MemoryLowering(b_, pointer, accessOf(swap, swap.getMergedOrdering()))
                          .update(Op::atomicCompareSwap, expected, desired);
    return b_.compose(values_.types(swap.getType()), {{old, b_.compare(Cond::eq, old, expected)}});
  }

  /// The stack grows upwards, by the most that any lane asks for. Where scratch is swizzled, the
  /// stack pointer counts the bytes of all lanes.
  std::optional<Value> allocate(const llvm::AllocaInst &alloca) {
    if (alloca.isStaticAlloca())
      return std::nullopt;
    const unsigned scale =
        !b_.legality().holds(when::BufferScratch) ? 0 : (b_.legality().holds(when::Wave64) ? 6 : 5);
    const std::uint64_t alignment = alloca.getAlign().value();
    b_.graph.frameObjects.push(
        {.kind = FrameObject::Kind::variableSized, .alignment = alignment, .handle = &alloca});
    const auto alignUp = [&](Value value, std::uint64_t to) {
      return b_.binary(Op::bitAnd, b_.binary(Op::add, value, to - 1), -to);
    };
    const Value count = b_.resize(operand(alloca, 0), Type::i32, Extension::zero);
    const Value bytes =
        b_.binary(Op::mul, count, values_.types.layoutOf(alloca.getAllocatedType()).size);
    const Value most = b_.node(op::greatest_of_lanes, Type::i32, {}, bytes);
    const Value start =
        alignUp(b_.binary(Op::srl, b_.readRegister(reg::SP_REG, Type::i32), scale), alignment);
    const Value end = alignUp(b_.binary(Op::add, start, most), stackAlignment);
    b_.writeRegister(reg::SP_REG, b_.binary(Op::shl, end, scale));
    return start;
  }

  static constexpr unsigned maxShaderWords = 32;
  static constexpr unsigned stackAlignment = 16;

  Builder &b_;
  ValueImporter &values_;
  Inputs inputs_{b_};
  MaskImporter masks_;
  IntrinsicLowering intrinsics_{b_, values_, inputs_, masks_};
  WordCalls calls_{b_};
  DemandAnalysis demand_;
  llvm::MachineFunction *function_ = nullptr;
  const llvm::TargetMachine *machine_ = nullptr;
  /// The metadata by which LLVM marks a load that no store of its kernel can reach.
  unsigned unwritten_ = 0;
  bool isEntry_ = false;
  bool mustTrap_ = false;
};

} // namespace tessel::amdgpu
