/* A list of the loaded program and libraries that a signal's handler can search.
 *
 * It is sorted, and changed in place. A search that meets a change may miss its module, but cannot
 * find a wrong one. dlopen is left alone, since what it does depends on who calls it; the list is
 * renewed at each beat of pulse.c, after dlclose, and when a call comes from unknown code. */
#include "sampling.h"

#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>

#define MOST_MODULES 16384 /* over the whole run */

unsigned modules_unloaded;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct module *all[MOST_MODULES], *sorted[MOST_MODULES];
static uint32_t all_count = 1, sorted_count;
static unsigned long long changes; /* the loader's count of them, when the list was made */

/* How many of the sorted ones begin no later than the address. */
static uint32_t rank_of(uintptr_t address) {
  uint32_t low = 0, high = __atomic_load_n(&sorted_count, __ATOMIC_ACQUIRE);
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (__atomic_load_n(&sorted[middle], __ATOMIC_ACQUIRE)->begin <= address) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

struct module *module_at(uintptr_t address) {
  uint32_t rank = rank_of(address);
  struct module *module = rank ? __atomic_load_n(&sorted[rank - 1], __ATOMIC_ACQUIRE) : NULL;
  return module && module->loaded && address >= module->begin && address < module->end ? module : NULL;
}

struct module *module_by_index(uint32_t index) { return index < MOST_MODULES ? all[index] : NULL; }

static void read_build_id(struct module *module, uintptr_t at, size_t bytes, size_t alignment) {
  size_t mask = alignment == 8 ? 7 : 3;
  for (uintptr_t end = at + bytes; at + sizeof(ElfW(Nhdr)) <= end;) {
    const ElfW(Nhdr) *note = (const void *)at;
    uintptr_t body = (at + sizeof *note + note->n_namesz + mask) & ~mask;
    at = (body + note->n_descsz + mask) & ~mask;
    if (at <= end && note->n_type == NT_GNU_BUILD_ID && note->n_namesz == 4 &&
        !memcmp(note + 1, "GNU", 4) && note->n_descsz <= sizeof module->id) {
      memcpy(module->id, (const void *)body, module->id_length = note->n_descsz);
    }
  }
}

static void read_segments(struct module *module, const struct dl_phdr_info *info) {
  *module = (struct module){.begin = UINTPTR_MAX, .bias = info->dlpi_addr};
  for (const ElfW(Phdr) *part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum; part++) {
    uintptr_t at = module->bias + part->p_vaddr;
    if (part->p_type == PT_GNU_EH_FRAME) module->frames = at;
    if (part->p_type == PT_NOTE) read_build_id(module, at, part->p_memsz, part->p_align);
    if (part->p_type != PT_LOAD || !(part->p_flags & PF_X)) continue;
    if (at < module->begin) module->begin = at;
    if (at + part->p_memsz > module->end) module->end = at + part->p_memsz;
  }
  module->own = (uintptr_t)read_segments - module->begin < module->end - module->begin;
  module->identity = mix(hash_text(info->dlpi_name), module->end - module->begin);
  for (int i = 0; i < module->id_length; i++) module->identity = mix(module->identity, module->id[i]);
}

/* The loader has no name for the program, and another may be relative to a folder since left. */
static const char *mapped_path(uintptr_t address) {
  static char line[PATH_MAX + 128];
  const char *path = NULL;
  FILE *maps = fopen("/proc/self/maps", "re");
  while (maps && !path && fgets(line, sizeof line, maps)) {
    char *rest;
    if (strtoul(line, &rest, 16) > address || strtoul(rest + 1, NULL, 16) <= address) continue;
    line[strcspn(line, "\n")] = 0;
    if ((rest = strstr(line, " (deleted)"))) *rest = 0;
    path = line + strcspn(line, "/[");
  }
  if (maps) fclose(maps);
  return path;
}

static struct module *find_or_add(const struct module *seen, const char *name) {
  struct module *module = module_at(seen->begin);
  for (uint32_t i = 1;; module = all[i++]) {
    if (module && module->bias == seen->bias && module->identity == seen->identity) return module;
    if (i == all_count) break;
  }
  const char *path = name[0] == '/' ? name : mapped_path(seen->begin);
  if (!path) path = name[0] ? name : program_invocation_name;
  if (all_count == MOST_MODULES || !(module = malloc(sizeof *module + strlen(path) + 1))) return NULL;
  *module = *seen;
  strcpy(module->path, path);
  struct stat file;
  if (stat(path, &file) == 0) {
    module->size = file.st_size;
    module->modified = file.st_mtime;
  }
  module->index = all_count;
  return all[all_count++] = module;
}

static int note_module(struct dl_phdr_info *info, size_t size, void *changed) {
  (void)size;
  if (!*(bool *)changed) {
    if (changes == info->dlpi_adds + info->dlpi_subs) return 1;
    changes = info->dlpi_adds + info->dlpi_subs;
    *(bool *)changed = true;
    for (uint32_t i = 1; i < all_count; i++) all[i]->listed = false;
  }
  struct module seen;
  read_segments(&seen, info);
  struct module *module = seen.end ? find_or_add(&seen, info->dlpi_name) : NULL;
  if (module) module->listed = true;
  return 0;
}

static void drop_unlisted(void) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < sorted_count; i++) {
    struct module *module = sorted[i];
    module->loaded = module->listed;
    if (module->loaded) __atomic_store_n(&sorted[kept++], module, __ATOMIC_RELEASE);
  }
  if (kept < sorted_count) __atomic_add_fetch(&modules_unloaded, 1, __ATOMIC_RELEASE);
  __atomic_store_n(&sorted_count, kept, __ATOMIC_RELEASE);
}

static void insert(struct module *module) {
  uint32_t rank = rank_of(module->begin), count = sorted_count;
  module->loaded = true;
  __atomic_store_n(&sorted[count], rank < count ? sorted[count - 1] : module, __ATOMIC_RELEASE);
  __atomic_store_n(&sorted_count, count + 1, __ATOMIC_RELEASE);
  for (uint32_t i = count; i > rank; i--) __atomic_store_n(&sorted[i], sorted[i - 1], __ATOMIC_RELEASE);
  __atomic_store_n(&sorted[rank], module, __ATOMIC_RELEASE);
}

static void hold(void) { pthread_mutex_lock(&mutex); }

static void release(void) { pthread_mutex_unlock(&mutex); }

/* A child that was made while we had the loader's lock would wait for it for ever. */
static void guard_forks(void) { pthread_atfork(hold, release, release); }

void modules_refresh(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  int program_errno = errno, cancelling;
  bool changed = false;
  pthread_once(&once, guard_forks);
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
  hold();
  dl_iterate_phdr(note_module, &changed);
  if (changed) drop_unlisted();
  for (uint32_t i = 1; changed && i < all_count; i++) {
    if (all[i]->listed && !all[i]->loaded) insert(all[i]);
  }
  release();
  pthread_setcancelstate(cancelling, NULL);
  errno = program_errno;
}

int wrap_dlclose(void *) __asm__("dlclose");
int wrap_dlclose(void *handle) {
  static int (*real)(void *);
  if (!real) real = find_next("dlclose");
  if (met_unknown_code) pulse_flush(); /* while it can still be told whose that is */
  int result = real(handle);
  if (recording) modules_refresh();
  return result;
}
