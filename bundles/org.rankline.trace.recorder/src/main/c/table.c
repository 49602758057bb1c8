/* A hash table with linear probing, at most half full. */
#include "base.h"

bool table_grow(struct table *table) {
  size_t capacity = table->capacity ? 2 * table->capacity : 64;
  struct table larger = {allocate(capacity * sizeof(struct slot)), capacity, table->count};
  if (!larger.slots) return false;
  for (size_t i = 0; i < table->capacity; i++) {
    if (table->slots[i].first) *table_probe(&larger, table->slots[i].key) = table->slots[i];
  }
  free(table->slots);
  *table = larger;
  return true;
}

void table_clear(struct table *table) {
  free(table->slots);
  *table = (struct table){0};
}

uint64_t hash_text(const char *text) {
  uint64_t hash = 0;
  while (text && *text) hash = mix(hash, (unsigned char)*text++);
  return hash;
}

/* Counts one more of the key, and returns how many there have been. It takes the lock itself. */
uint64_t table_count(struct table *table, uint64_t key) {
  lock();
  struct slot *slot = table_find(table, key);
  uintptr_t count = slot ? (uintptr_t)slot->first + 1 : 1;
  if (slot) {
    slot->first = (void *)count;
  } else {
    table_put(table, key, (void *)count);
  }
  unlock();
  return count;
}
