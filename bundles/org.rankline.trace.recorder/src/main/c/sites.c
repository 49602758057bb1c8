/* Finds the context that an MPI call is made from, mostly without walking the stack.
 *
 * Each thread remembers its stacks, with the words on them that the walk went by. The wrapper's
 * return address and frame lead to the first stack that was met there. Where one of its words
 * differs, the word that is found instead leads to the next stack to try. So the search costs the
 * same however many callers a function has. */
#include "call.h"
#include "python.h"

#include <fnmatch.h>

#define MOST_BYTES (4 << 20) /* of a thread's sites; then it starts afresh */

struct site {
  struct site *older;
  const void *frame; /* as in the call */
  uintptr_t caller;
  uint32_t context;
  bool interpreted; /* Python is among the callers, so the context is looked up for each call */
  struct guard guards[]; /* the last has `never` as its slot */
};

static const uintptr_t never = 1;

/* What stands between a program's own line and the C function of MPI. */
static const char *const bindings[] = {
    "*/libmpi.so*",      "*/libmpi_mpifh*", "*/libmpi_usempi*", "*/libmpi_cxx*",   "*/libmpi_abi*",
    "*/libmpi_ibm*",     "*/libmpich*",     "*/libfmpich*",     "*/libmpifort*",   "*/libmpicxx*",
    "*/libmpi_java.so*", "*/mpi4py/MPI.*",  "*/_ctypes.*",      "*/libffi[.-]*"};

static bool is_binding(struct module *module) {
  if (!module) return false;
  if (!module->binding) {
    bool found = module->own;
    for (size_t i = 0; !found && i < sizeof bindings / sizeof *bindings; i++) {
      found = !fnmatch(bindings[i], module->path, 0) && !fnmatch("*.so*", basename(module->path), 0);
    }
    module->binding = found ? 1 : -1;
  }
  return module->binding > 0;
}

/* The native stack from the program's own call on. */
static int walk(const struct call *call, place *places, struct guards *guards) {
  uintptr_t pcs[MOST_FRAMES];
  int count = stack_unwind(pcs, MOST_FRAMES, guards), first = 0;
  if (!count || !pcs[0]) { /* on a processor that the unwinder does not know */
    pcs[0] = call->caller;
    pcs[1] = 0;
    count = 2;
  }
  while (first < count - 1 && pcs[first] && is_binding(module_at(pcs[first] - 1))) first++;
  for (int i = first; i < count; i++) {
    places[i - first] = pcs[i] ? place_in(module_at(pcs[i] - 1), pcs[i] - 1) : PLACE_CUT;
  }
  return count - first;
}

void sites_forget(struct sites *sites) {
  for (struct site *site = sites->newest, *older; site; site = older) {
    older = site->older;
    free(site);
  }
  table_clear(&sites->known);
  table_clear(&sites->interpreted);
  *sites = (struct sites){.unloaded = __atomic_load_n(&modules_unloaded, __ATOMIC_ACQUIRE)};
}

__attribute__((noinline)) static uint32_t learn_interpreted(const struct call *call, uint64_t key) {
  struct sites *sites = &call->thread->sites;
  int program_errno = errno;
  place places[MOST_FRAMES];
  int count = walk(call, places, NULL);
  count = python_replace(python_thread(), PYTHON_CALLING, places, count, MOST_FRAMES);
  uint32_t context = context_of_places(0, places, count);
  if (sites->interpreted.count * 2 * sizeof(struct slot) > MOST_BYTES) table_clear(&sites->interpreted);
  table_put(&sites->interpreted, key, (void *)((uintptr_t)context + 1));
  errno = program_errno;
  return context;
}

__attribute__((noinline)) static uint32_t find_interpreted(const struct call *call,
                                                           const struct site *site) {
  place frames[MOST_FRAMES];
  int count = python_frames(python_thread(), PYTHON_CALLING, frames, MOST_FRAMES);
  uint64_t key = mix(0, KEY(site));
  for (int i = 0; i < count; i++) key = mix(key, frames[i]);
  const struct slot *slot = table_find(&call->thread->sites.interpreted, key);
  return slot ? (uintptr_t)slot->first - 1 : learn_interpreted(call, key);
}

/* NULL without memory. */
__attribute__((noinline)) static const struct site *learn(const struct call *call, uint64_t key) {
  struct sites *sites = &call->thread->sites;
  int program_errno = errno;
  place places[MOST_FRAMES];
  struct guards *guards = allocate(sizeof *guards); /* too large for a coroutine's stack */
  if (!guards) return NULL;
  guards->from = call->frame;
  int count = walk(call, places, guards);
  bool whole = guards->count <= 2 * MOST_FRAMES;
  int first = guards->count && guards->list[0].value == call->caller; /* which the key has */
  int kept = whole ? guards->count - first : 0;
  size_t bytes = sizeof(struct site) + (kept + 1) * sizeof(struct guard);
  struct site *site = allocate(bytes);
  if (site) {
    site->older = sites->newest;
    site->frame = whole ? call->frame : NULL;
    site->caller = call->caller;
    site->interpreted = python_depth(places, count) < count;
    site->context = site->interpreted ? 0 : context_of_places(0, places, count);
    memcpy(site->guards, guards->list + first, kept * sizeof(struct guard));
    site->guards[kept].slot = &never;
    sites->newest = site;
    sites->bytes += bytes + 2 * sizeof(struct slot);
    if (whole) table_put(&sites->known, key, site);
  }
  free(guards);
  errno = program_errno;
  return site;
}

/* Goes from the innermost on. While the guards hold, the next one's slot is in a live frame. */
HOT const struct guard *first_broken(const struct guard *guard) {
  for (;; guard += 4) {
    if (RARELY(*guard[0].slot != guard[0].value)) return guard;
    if (RARELY(*guard[1].slot != guard[1].value)) return guard + 1;
    if (RARELY(*guard[2].slot != guard[2].value)) return guard + 2;
    if (RARELY(*guard[3].slot != guard[3].value)) return guard + 3;
  }
}

HOT const struct site **recent_for(const struct call *call) {
  return &call->thread->sites.recent[(call->caller ^ KEY(call->frame) >> 4) % RECENT_SITES];
}

__attribute__((noinline)) static uint32_t search(const struct call *call) {
  struct sites *sites = &call->thread->sites;
  if (sites->unloaded != modules_unloaded || sites->bytes > MOST_BYTES) sites_forget(sites);
  uint64_t key = mix(mix(0, call->caller), KEY(call->frame));
  for (;;) {
    const struct slot *slot = table_find(&sites->known, key);
    const struct site *site = slot ? slot->first : learn(call, key);
    if (!site) return 0;
    const struct guard *guard = first_broken(site->guards);
    if (!slot || guard->slot == &never) {
      if (site->interpreted) return find_interpreted(call, site);
      *recent_for(call) = site;
      return site->context;
    }
    key = mix(mix(0, KEY(guard)), *guard->slot);
  }
}

uint32_t site_of(const struct call *call) {
  const struct site *site = *recent_for(call);
  if (RARELY(!site || site->caller != call->caller || site->frame != call->frame ||
             call->thread->sites.unloaded != modules_unloaded ||
             first_broken(site->guards)->slot != &never)) {
    return search(call);
  }
  return site->context;
}
