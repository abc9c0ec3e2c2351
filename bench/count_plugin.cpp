// A QEMU plugin that prints, on standard error, how many instructions a one-thread program ran.
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>

// Debian does not package QEMU's plugin header. This is the part of version 1 that is used here.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
struct Block;
using PluginId = std::uint64_t;
enum InlineOperation { addU64 };

void qemu_plugin_register_vcpu_tb_trans_cb(PluginId, void (*)(PluginId, Block *));
void qemu_plugin_register_vcpu_tb_exec_inline(Block *, InlineOperation, void *, std::uint64_t);
void qemu_plugin_register_atexit_cb(PluginId, void (*)(PluginId, void *), void *);
std::size_t qemu_plugin_tb_n_insns(const Block *);

int qemu_plugin_version = 1;

int qemu_plugin_install(PluginId id, const void *, int, char **) {
  static std::uint64_t executed = 0;
  qemu_plugin_register_vcpu_tb_trans_cb(id, [](PluginId, Block *block) {
    qemu_plugin_register_vcpu_tb_exec_inline(block, addU64, &executed,
                                             qemu_plugin_tb_n_insns(block));
  });
  qemu_plugin_register_atexit_cb(
      id, [](PluginId, void *) { std::fprintf(stderr, "%" PRIu64 "\n", executed); }, nullptr);
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
