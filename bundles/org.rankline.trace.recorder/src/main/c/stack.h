/* Call stacks: walking them, the modules that their code lies in, and their numbers in the file. */
#ifndef RANKLINE_STACK_H
#define RANKLINE_STACK_H

#include "base.h"

#include <ucontext.h>

#pragma GCC visibility push(hidden)

#define MOST_FRAMES 256 /* of a deeper stack, the innermost are kept */

/* modules.c */

/* A program or library at one address. None is ever freed. */
struct module {
  uintptr_t begin, end; /* of its code */
  uintptr_t bias;       /* an address in memory, less the same in its file */
  uintptr_t frames;     /* its .eh_frame_hdr, or 0 */
  uint32_t index;       /* from 1 */
  uint32_t number;      /* in the rank's file, once it is defined there */
  uint64_t identity;    /* alike wherever one file is loaded */
  int64_t size, modified; /* of the file */
  bool loaded, listed;
  bool own;       /* the recorder */
  int8_t binding; /* 1 if it only passes a program's calls on to MPI, -1 if not, 0 until asked */
  uint8_t id_length, id[64];
  char path[];
};

/* Changes when a module has gone, after which an address may mean other code. */
extern unsigned modules_unloaded;

void modules_refresh(void);
struct module *module_at(uintptr_t address); /* NULL if none; safe in a signal's handler */
struct module *module_by_index(uint32_t index);

/* An instruction, in a form that outlasts its module: that one's index and an address in its file,
 * or else an address in memory. */
typedef uint64_t place;
#define PLACE_BITS 48
#define PLACE_CUT ((place)0)

HOT place place_in(const struct module *module, uintptr_t address) {
  return module ? (place)module->index << PLACE_BITS | (address - module->bias)
                : address & (((place)1 << PLACE_BITS) - 1);
}

/* unwind.c */

/* A word on the stack that a walk went by. While all of them stand, it would go the same way. */
struct guard {
  const uintptr_t *slot;
  uintptr_t value;
};

struct guards {
  const void *from; /* words below this address are not listed */
  int count;        /* may come out larger than the list */
  struct guard list[2 * MOST_FRAMES];
};

/* The return addresses of the calling thread, innermost first, from the first outside the recorder.
 * If the outermost frame was not reached, the last is 0. The guards, unless NULL, are the return
 * addresses and the saved registers by which frames were found. Not for a signal's handler. */
int stack_unwind(uintptr_t *pcs, int most, struct guards *guards);

/* These take no lock, allocate nothing, check what they read, and may change errno. They give places,
 * innermost first, of which the last may be PLACE_CUT. */
int stack_interrupted(const ucontext_t *context, place *places, int most);
int stack_here(place *places, int most);
/* Of another thread, which may go on or end meanwhile. `returns` tells that it is in a system call. */
int stack_of_blocked(uintptr_t pc, uintptr_t sp, bool returns, place *places, int most);

/* contexts.c. This takes a lock, keeps errno, and gives 0 if the file has no room for a new context.
 * The recorder's own frames are left out. */
uint32_t context_of_places(uint32_t parent, const place *places, int count);

#pragma GCC visibility pop

#endif
