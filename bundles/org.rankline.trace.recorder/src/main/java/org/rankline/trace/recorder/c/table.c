/* A hash table with linear probing, at most half full. */
#include "recorder.h"

#include <errno.h>
#include <stdlib.h>

static size_t home(const struct table *table, uint64_t key) {
  return (key * UINT64_C(0x9e3779b97f4a7c15) >> 32) & (table->capacity - 1);
}

static struct slot *probe(const struct table *table, uint64_t key) {
  size_t i = home(table, key);
  while (table->slots[i].first && table->slots[i].key != key) i = (i + 1) & (table->capacity - 1);
  return &table->slots[i];
}

struct slot *table_find(const struct table *table, uint64_t key) {
  if (!table->count) return NULL;
  struct slot *slot = probe(table, key);
  return slot->first ? slot : NULL;
}

/* The key must be new. Without memory, it stops the recording and returns NULL. */
struct slot *table_add(struct table *table, uint64_t key, void *value) {
  if (2 * table->count >= table->capacity) {
    size_t capacity = table->capacity ? 2 * table->capacity : 64;
    struct table larger = {calloc(capacity, sizeof(struct slot)), capacity, table->count};
    if (!larger.slots) {
      file_stop(ENOMEM);
      return NULL;
    }
    for (size_t i = 0; i < table->capacity; i++) {
      if (table->slots[i].first) *probe(&larger, table->slots[i].key) = table->slots[i];
    }
    free(table->slots);
    *table = larger;
  }
  struct slot *slot = probe(table, key);
  *slot = (struct slot){key, value, value};
  table->count++;
  return slot;
}

void table_remove(struct table *table, struct slot *slot) {
  size_t mask = table->capacity - 1, hole = slot - table->slots;
  for (size_t i = (hole + 1) & mask; table->slots[i].first; i = (i + 1) & mask) {
    if (((i - home(table, table->slots[i].key)) & mask) >= ((i - hole) & mask)) {
      table->slots[hole] = table->slots[i];
      hole = i;
    }
  }
  table->slots[hole].first = NULL;
  table->count--;
}
