/* Numbers stacks as a tree of frames, and defines each frame and module when it is first used. */
#include "python.h"
#include "stream.h"

#include <pthread.h>

#define MOST_CONTEXTS (1 << 20) /* beyond these, a new stack has no context */

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct table contexts, modules; /* their numbers, by a hash of what they are */

static uint32_t number_in(const struct table *table, uint64_t key) {
  const struct slot *slot = table_find(table, key);
  return slot ? (uint32_t)(uintptr_t)slot->first : 0;
}

/* Begins the definition of the table's next entry. NULL if there is no room. */
static uint8_t *define(struct table *table, uint64_t key, size_t bytes) {
  uintptr_t number = table->count + 1;
  if (!timeline || number > MOST_CONTEXTS) return NULL;
  struct slot *slot = table_put(table, key, (void *)number);
  uint8_t *at = slot ? definition_begin(RECORD_BYTES + bytes) : NULL;
  if (slot && !at) table_remove(table, slot);
  return at ? put(at, number) : NULL;
}

/* Returns the entry's number, or 0 if the file did not take it. */
static uint32_t defined(struct table *table, uint64_t key, enum log_type type, const uint8_t *end) {
  if (definition_end(type, end)) return table->count;
  table_remove(table, table_probe(table, key));
  return 0;
}

static uint32_t number_of(struct module *module) {
  if (module->number) return module->number;
  uint64_t key = mix(hash_text(module->path), module->identity);
  size_t length = strlen(module->path);
  if ((module->number = number_in(&modules, key))) return module->number;
  uint8_t *at = define(&modules, key, length + module->id_length);
  if (!at) return 0;
  at = put_text(put_text(at, module->path, length), (const char *)module->id, module->id_length);
  at = put(put(at, module->size), module->modified);
  return module->number = defined(&modules, key, LOG_MODULE, at);
}

static uint32_t frame(uint32_t parent, uint32_t module, uint64_t address) {
  uint64_t key = mix(mix(mix(0, parent), module), address);
  uint32_t context = number_in(&contexts, key);
  uint8_t *at = context ? NULL : define(&contexts, key, 0);
  if (!at) return context;
  return defined(&contexts, key, LOG_CONTEXT, put(put(put(at, parent), module), address));
}

static uint32_t named_frame(uint32_t parent, const struct python_line *line) {
  uint64_t key = mix(mix(mix(hash_text(line->function), hash_text(line->file)), parent), line->line);
  size_t function_length = strlen(line->function), file_length = strlen(line->file);
  uint32_t context = number_in(&contexts, key);
  uint8_t *at = context ? NULL : define(&contexts, key, function_length + file_length);
  if (!at) return context;
  at = put(put(put(at, parent), 0), LOG_NAMED);
  at = put_text(put_text(at, line->function, function_length), line->file, file_length);
  return defined(&contexts, key, LOG_CONTEXT, put(at, line->line));
}

uint32_t context_of_places(uint32_t parent, const place *places, int count) {
  int program_errno = errno;
  pthread_mutex_lock(&mutex);
  while (count--) {
    struct module *module = module_by_index(places[count] >> PLACE_BITS);
    uint64_t address = place_in(NULL, places[count]);
    if (module && module->own) continue;
    if (module) {
      parent = number_of(module) ? frame(parent, module->number, address) : 0;
    } else if (places[count] >> PLACE_BITS == PLACE_PYTHON) {
      parent = named_frame(parent, python_line_at(places[count]));
    } else {
      parent = frame(parent, 0, address ? LOG_GENERATED : LOG_CUT);
    }
    if (!parent) break;
  }
  pthread_mutex_unlock(&mutex);
  errno = program_errno;
  return parent;
}
