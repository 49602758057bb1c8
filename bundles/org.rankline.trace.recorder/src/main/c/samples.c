/* Writes the threads' samples and last stacks to the file. All here runs on the thread of pulse.c. */
#include "sampling.h"

#define MOST_BATCHED 64
#define STACKS_IN_A_BLOCK 8

pid_t struck_thread;

/* Samples of one thread that are to make one record. */
static struct {
  int count;
  uint64_t time;
  uint8_t operands[MOST_BATCHED * 25], *at;
} batch;

static void write_batch(const struct task *task) {
  if (!batch.count) return;
  size_t bytes = batch.at - batch.operands;
  uint8_t *at = definition_begin(RECORD_BYTES + bytes);
  if (at) {
    at = put(put(at, task->number), batch.count);
    definition_end(LOG_SAMPLE, mempcpy(at, batch.operands, bytes));
  }
  batch.count = 0;
}

static void add(struct task *task, int64_t time, int64_t weight, bool blocked, uint32_t context) {
  bool too_late = header->state != LOG_RUNNING && time > header->seen;
  if (!context || weight < 500 || time < task->latest || too_late) return;
  task_number(task, time - weight);
  task->latest = time;
  if (!batch.count++) {
    batch.at = batch.operands;
    batch.time = 0;
  }
  uint64_t micros = micros_since_start(time);
  batch.at = put(put(batch.at, micros - batch.time), (weight + 500) / 1000 * 2 + blocked);
  batch.at = put(batch.at, context);
  batch.time = micros;
  if (batch.count == MOST_BATCHED) write_batch(task);
}

void samples_add(struct task *task, int64_t time, int64_t weight, uint32_t context) {
  add(task, time, weight, true, context);
}

static struct log_stack *add_last_stack(int number) {
  static struct log_block *block;
  if (!block || block->used == block->length) {
    block = file_map(LOG_STACKS, LOG_DEFINITIONS, STACKS_IN_A_BLOCK * sizeof(struct log_stack), false);
    if (!block) return NULL;
  }
  struct log_stack *stack = (struct log_stack *)((char *)(block + 1) + block->used);
  stack->thread = number;
  __atomic_store_n(&block->used, block->used + sizeof *stack, __ATOMIC_RELEASE);
  return stack;
}

void last_stack_set(const struct task *task, uint32_t context, int64_t time) {
  static struct table stacks;
  if (task->number < 0) return;
  const struct slot *slot = table_find(&stacks, task->number);
  struct log_stack *stack = slot ? slot->first : context ? add_last_stack(task->number) : NULL;
  if (!stack || (!slot && !table_put(&stacks, task->number, stack))) return;
  stack->time = time;
  __atomic_store_n(&stack->context, context, __ATOMIC_RELEASE);
}

static uint32_t context_of_sample(struct sample *sample) {
  place *innermost = &sample->places[0];
  if (!sample->frames) return 0;
  /* Its module may have been loaded just before. */
  if (!(*innermost >> PLACE_BITS)) *innermost = place_in(module_at(*innermost), *innermost);
  return context_of_places(0, sample->places, sample->frames);
}

static void pop(struct task *task, struct sample *sample) {
  size_t words = SAMPLE_HEAD_WORDS;
  for (size_t i = 0; i < words; i++) {
    memcpy((char *)sample + 8 * i, &task->ring[(task->read + i) % RING_WORDS], 8);
    if (i == SAMPLE_HEAD_WORDS - 1) words = sample_words(sample);
  }
  __atomic_store_n(&task->read, task->read + words, __ATOMIC_RELEASE);
}

/* Copies the stack at which the thread exits, or took the signal that the header shows. */
static bool was_struck(const struct task *task, struct sample *sample) {
  int signal = __atomic_load_n(&task->signal, __ATOMIC_SEQ_CST);
  bool shown =
      signal == header->signal && __atomic_load_n(&struck_thread, __ATOMIC_SEQ_CST) == task->id;
  if (!signal || (signal != EXITING && !shown)) return false;
  *sample = task->struck;
  return __atomic_load_n(&task->signal, __ATOMIC_SEQ_CST) == signal &&
         task->struck.time == sample->time;
}

void samples_collect(struct task *task) {
  static struct sample sample;
  uint32_t context = 0;
  uint64_t written = __atomic_load_n(&task->written, __ATOMIC_ACQUIRE);
  bool any = task->read != written;
  while (task->read != written) {
    pop(task, &sample);
    context = context_of_sample(&sample);
    add(task, sample.time, sample.weight, sample.blocked, context);
  }
  if (task->ended) {
    last_stack_set(task, 0, task->latest);
  } else if (was_struck(task, &sample)) {
    int number = task_number(task, sample.time);
    if (task->signal != EXITING) header->struck = 1 + number;
    last_stack_set(task, context_of_sample(&sample), sample.time);
  } else {
    if (any) last_stack_set(task, context, sample.time);
    if (task->number >= 0) blocked_look(task);
  }
  write_batch(task);
}
