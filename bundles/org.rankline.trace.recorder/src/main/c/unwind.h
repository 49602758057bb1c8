/* What a module's .eh_frame says about an instruction: how to find the caller's registers. */
#ifndef RANKLINE_UNWIND_H
#define RANKLINE_UNWIND_H

#include "stack.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#pragma GCC visibility push(hidden)

/* DWARF's numbers. Compilers find a frame from the stack pointer, or from one of the two bases. */
#ifdef __aarch64__
enum { STACK_POINTER = 31, FRAME_POINTER = 29, SECOND_BASE = 19, RETURN_ADDRESS = 30 };
#else
enum { STACK_POINTER = 7, FRAME_POINTER = 6, SECOND_BASE = 3, RETURN_ADDRESS = 16 };
#endif
#define REGISTERS 32
#define FOLLOWED 3 /* the return address, the frame pointer and the second base, in that order */

/* Where the caller's value of a register is. */
struct saved {
  enum { UNCHANGED, UNDEFINED, NOT_UNDERSTOOD, AT_FRAME, AT_FRAME_POINTER, IN_REGISTER } how : 8;
  int offset : 24; /* or the register */
};

enum frame_kind {
  UNDESCRIBED, /* the module has no entry for it, as for much assembly code */
  UNREADABLE,
  DIRECT,   /* the frame's address, which is the caller's stack pointer, is base + offset */
  INDIRECT, /* it is stored there, less `addend` */
  SIGNAL_FRAME
};

struct rule {
  uint8_t kind, base;
  int16_t addend;
  int32_t offset;
  struct saved saved[FOLLOWED];
  uint32_t into; /* how far the instruction lies into its function */
};

/* cfi.c */
struct rule rule_for(const struct module *module, uintptr_t address);

#define LEAST_PAGE 4096

/* Asks the kernel, by a request to compare a word and then wake nobody. `checked` is the last page
 * that was found readable, or 0. */
HOT bool is_readable(uintptr_t address, uintptr_t *checked) {
  uintptr_t page = address & -(uintptr_t)LEAST_PAGE;
  if (!page) return false;
  if (page == *checked) return true;
  if (syscall(SYS_futex, page, FUTEX_CMP_REQUEUE_PRIVATE, 0, 0L, page, 0) < 0 && errno != EAGAIN) {
    return false;
  }
  *checked = page;
  return true;
}

#pragma GCC visibility pop

#endif
