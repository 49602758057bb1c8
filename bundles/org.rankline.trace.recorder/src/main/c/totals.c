/* Counts the calls that come after the timeline has stopped. A thread's first block of totals is
 * made with the thread, while the disk still has room. */
#include "call.h"

#define BLOCK_BYTES (48 * sizeof(struct log_total))

bool totals_start(struct thread *thread) {
  struct log_block *block = file_map(LOG_TOTALS, thread->number, BLOCK_BYTES, true);
  if (block) thread->totals = block;
  return block != NULL;
}

static bool add_first(struct thread *thread, const struct log_total *first) {
  if (thread->totals->used == BLOCK_BYTES && !totals_start(thread)) return false;
  struct log_block *block = thread->totals;
  struct log_total *total = (struct log_total *)(block + 1) + block->used / sizeof *total;
  if (!table_put(&thread->total_by_call, first->call, total)) return false;
  *total = *first;
  __atomic_store_n(&block->used, block->used + sizeof *total, __ATOMIC_RELEASE);
  return true;
}

void totals_add(struct thread *thread, const struct log_total *more) {
  const struct slot *slot = table_find(&thread->total_by_call, more->call);
  if (!slot) {
    if (!add_first(thread, more)) header->flags |= LOG_UNCOUNTED;
    return;
  }
  struct log_total *total = slot->first;
  total->total += more->total;
  total->exclusive += more->exclusive;
  if (more->shortest < total->shortest) total->shortest = more->shortest;
  if (more->longest > total->longest) total->longest = more->longest;
  total->count += more->count;
}

void totals_add_call(const struct call *call) {
  if (call->written) return;
  int64_t time = call->left - call->entered;
  totals_add(call->thread, &(struct log_total){call->code, 1, time, time - call->nested, time, time});
}
