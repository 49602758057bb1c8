/* What a call waits for, beyond the few operations that its thread's status has room for. */
#include "call.h"

#define FIRST_BYTES (32 * sizeof(struct log_wait))

/* The list goes on only while it is whole. */
static struct log_wait *next_place(struct thread *thread) {
  size_t used = (thread->status->waiting - LOG_MOST_WAITS) * sizeof(struct log_wait);
  struct log_block *block = thread->more_waits;
  if (block && !used) block->used = 0;
  if (used != (block ? block->used : 0)) return NULL;
  if (!block || used == block->length) {
    struct log_block *larger =
        timeline ? file_map(LOG_WAITS, thread->number, block ? 2 * used : FIRST_BYTES, false) : NULL;
    if (!larger) return NULL;
    if (block) memcpy(larger + 1, block + 1, larger->used = used);
    thread->more_waits = block = larger;
  }
  return (struct log_wait *)((char *)(block + 1) + used);
}

void awaited_add(struct thread *thread, struct log_wait wait) {
  struct log_wait *place = next_place(thread);
  if (place) {
    *place = wait;
    thread->more_waits->used += sizeof wait;
  }
  thread->status->waiting++;
}

/* Shows that there is more than the list has. */
void awaited_cut_short(struct thread *thread) {
  if (thread->status->waiting < LOG_MOST_WAITS) return;
  if (thread->more_waits && thread->status->waiting == LOG_MOST_WAITS) thread->more_waits->used = 0;
  thread->status->waiting++;
}
