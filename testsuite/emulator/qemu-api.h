/* The part of QEMU's plugin interface, version 1, that the emulator uses.
   Debian ships no header for it.  */

#ifndef TESTSUITE_EMULATOR_QEMU_API_H
#define TESTSUITE_EMULATOR_QEMU_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define QEMU_EXPORT __attribute__ ((visibility ("default")))

enum
{
  QEMU_API_VERSION = 1,
  QEMU_CALLBACK_READS_NO_REGISTERS = 0,
  QEMU_INLINE_ADD = 0
};

struct qemu_block;
struct qemu_insn;

struct qemu_info
{
  const char *target_name;
  int oldest_version, newest_version;
  bool is_system;
};

typedef void qemu_translate_callback (uint64_t id, struct qemu_block *block);
typedef void qemu_run_callback (unsigned cpu, void *data);
typedef void qemu_syscall_callback (uint64_t id, unsigned cpu, int64_t number,
                                    int64_t result);
typedef void qemu_exit_callback (uint64_t id, void *data);

/* What a plugin defines.  */
extern QEMU_EXPORT const int qemu_plugin_version;
QEMU_EXPORT int qemu_plugin_install (uint64_t id, const struct qemu_info *info,
                                     int argc, char **argv);

void qemu_plugin_register_vcpu_tb_trans_cb (uint64_t id,
                                            qemu_translate_callback *callback);
void qemu_plugin_register_vcpu_tb_exec_cb (struct qemu_block *block,
                                           qemu_run_callback *callback,
                                           int flags, void *data);
void qemu_plugin_register_vcpu_insn_exec_cb (struct qemu_insn *insn,
                                             qemu_run_callback *callback,
                                             int flags, void *data);
void qemu_plugin_register_vcpu_insn_exec_inline (struct qemu_insn *insn,
                                                 int operation, void *counter,
                                                 uint64_t amount);
void
qemu_plugin_register_vcpu_syscall_ret_cb (uint64_t id,
                                          qemu_syscall_callback *callback);
void qemu_plugin_register_atexit_cb (uint64_t id, qemu_exit_callback *callback,
                                     void *data);

size_t qemu_plugin_tb_n_insns (const struct qemu_block *block);
struct qemu_insn *qemu_plugin_tb_get_insn (const struct qemu_block *block,
                                           size_t index);
uint64_t qemu_plugin_insn_vaddr (const struct qemu_insn *insn);
void *qemu_plugin_insn_haddr (const struct qemu_insn *insn);

#endif
