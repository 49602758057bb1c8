/* What every part of the recorder uses: the clock, the lock, hashing, and the process's state. */
#ifndef RANKLINE_BASE_H
#define RANKLINE_BASE_H

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <sched.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "log.h"

#define HOT static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

#pragma GCC visibility push(hidden)

extern bool recording;  /* this process has a file */
extern bool timeline;   /* calls still go to the streams, and not to the totals */
extern bool concurrent; /* threads may be in MPI at once */
extern bool locked;
extern int world_rank, world_size;

/* Guards the tables of handles, where threads can meet at all. Never held across a call of MPI. */
HOT void lock(void) {
  if (!concurrent) return;
  while (__atomic_test_and_set(&locked, __ATOMIC_ACQUIRE)) sched_yield();
}

HOT void unlock(void) { __atomic_clear(&locked, __ATOMIC_RELEASE); }

/* time.c */

/* A thread's last reading of the system's clock, from which it counts on in processor ticks. */
struct anchor {
  uint64_t ticks;
  uint64_t reach; /* ticks for which it serves; 0 where they cannot be trusted */
  uint64_t scale; /* nanoseconds in 2^32 ticks */
  int64_t time, latest;
};

void time_start(void);
int64_t time_anchor(struct anchor *anchor);
int64_t system_time(void);

HOT uint64_t ticks(void) {
#ifdef __x86_64__
  return __builtin_ia32_rdtsc();
#else
  return 0;
#endif
}

/* CLOCK_MONOTONIC in nanoseconds. Each reading through one anchor is later than the last. */
HOT int64_t now(struct anchor *anchor) {
  uint64_t since = ticks() - anchor->ticks;
  int64_t time = RARELY(since >= anchor->reach)
                     ? time_anchor(anchor)
                     : anchor->time + (int64_t)(since * anchor->scale >> 32);
  return anchor->latest = time > anchor->latest ? time : anchor->latest + 1;
}

/* table.c: a hash table, used under the lock. A change moves its slots. */

struct slot {
  uint64_t key;
  void *first, *last; /* a slot is free while first is NULL */
};

struct table {
  struct slot *slots;
  size_t capacity, count;
};

#define KEY(handle) ((uint64_t)(uintptr_t)(handle))

HOT size_t table_home(const struct table *table, uint64_t key) {
  return (key * UINT64_C(0x9e3779b97f4a7c15) >> 32) & (table->capacity - 1);
}

/* The key's slot, or the free one that it would get. */
HOT struct slot *table_probe(const struct table *table, uint64_t key) {
  size_t i = table_home(table, key);
  while (table->slots[i].first && table->slots[i].key != key) i = (i + 1) & (table->capacity - 1);
  return &table->slots[i];
}

HOT struct slot *table_find(const struct table *table, uint64_t key) {
  if (!table->count) return NULL;
  struct slot *slot = table_probe(table, key);
  return slot->first ? slot : NULL;
}

bool table_grow(struct table *table);
void table_clear(struct table *table);
uint64_t table_count(struct table *table, uint64_t key);

/* The key's slot, which gets the value only if it is new. NULL without memory. */
HOT struct slot *table_put(struct table *table, uint64_t key, void *value) {
  if (RARELY(2 * table->count >= table->capacity) && !table_grow(table)) return NULL;
  struct slot *slot = table_probe(table, key);
  if (!slot->first) {
    *slot = (struct slot){key, value, value};
    table->count++;
  }
  return slot;
}

HOT void table_remove(struct table *table, struct slot *slot) {
  size_t mask = table->capacity - 1, hole = slot - table->slots;
  for (size_t i = (hole + 1) & mask; table->slots[i].first; i = (i + 1) & mask) {
    if (((i - table_home(table, table->slots[i].key)) & mask) >= ((i - hole) & mask)) {
      table->slots[hole] = table->slots[i];
      hole = i;
    }
  }
  table->slots[hole].first = NULL;
  table->count--;
}

HOT uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ hash >> 29) * UINT64_C(0x9e3779b97f4a7c15) + value + 1;
  return (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
}

uint64_t hash_text(const char *text);

/* The nearest to the value from 0 to `most`. */
HOT int64_t clamp(int64_t value, int64_t most) { return value < 0 ? 0 : value < most ? value : most; }

/* The function that one of ours takes the place of. */
HOT void *find_next(const char *name) { return dlsym(RTLD_NEXT, name); }

/* identity.c */
uint64_t world_identity(void);
uint64_t clock_identity(void);
size_t read_small_file(const char *path, char *text, size_t capacity);

/* budget.c */
bool budget_allows(const char *folder, int64_t bytes);

/* file.c */
extern struct log_header *header;
extern bool copying; /* the file could not be mapped */
bool file_open(const char *folder, int64_t started);
struct log_block *file_map(enum log_block_type type, int thread, size_t length, bool always);
bool file_append(const struct log_block *block, const void *body);
bool file_seal(struct log_block *tail);
void file_stop(int error);
void file_copy(void);
void file_copy_if_cheap(void);
void file_end(enum log_state state, int code);

/* pulse.c */
void pulse_start(void);
void pulse_hurry(void);
void pulse_flush(void);

/* signals.c */
void signals_start(void);
void signals_survived(void);
void signals_add_stack(size_t bytes);
void signals_drop_stack(void);

/* Zeroed memory. Without any, the timeline stops. */
static inline void *allocate(size_t bytes) {
  void *memory = calloc(1, bytes ? bytes : 1);
  if (!memory) file_stop(ENOMEM);
  return memory;
}

#pragma GCC visibility pop

#endif
