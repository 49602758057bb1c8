/* Folds a thread's polls that find nothing new into runs, which keep the true time inside them.
 *
 * A long gap or a slow poll ends a run, so that the timeline shows where it lay. What counts as long
 * doubles with every 64 runs in a row, so an endless slow spin writes little. */
#include "call.h"

#define LONG_NANOS 50000
#define SPINNING_NANOS 1000
#define MOST_ANSWERS 65536

static void put_polls(struct stream *stream, const struct log_status *run) {
  uint8_t *at = stream_room(stream, RECORD_BYTES * (1 + run->polled));
  if (!at) return;
  *at++ = LOG_POLLS;
  at = put_time(stream, put_time(stream, at, run->begin), run->end);
  at = put(put(put(at, run->spun), run->repeats), run->polled);
  for (const struct log_total *polls = run->polls; polls < run->polls + run->polled; polls++) {
    at = put(put(put(at, polls->call), polls->count), polls->total);
    if (polls->count > 1) at = put(put(at, polls->shortest), polls->longest - polls->shortest);
  }
  stream->at = at;
}

void polls_close(struct thread *thread) {
  struct log_status *run = thread->status;
  bool written = timeline;
  if (written) {
    put_polls(&thread->stream, run);
    written = stream_commit(&thread->stream);
  }
  __atomic_store_n(&run->begin, 0, __ATOMIC_RELEASE);
  for (size_t i = 0; !written && i < run->polled; i++) totals_add(thread, &run->polls[i]);
}

/* Whether no poll since the last other call has given this answer. */
bool poll_is_news(struct thread *thread, uint64_t answer) {
  return !table_find(&thread->answers, answer);
}

/* As call_leave, for a poll that has only looked. The same answer is no news from now on. */
int poll_told(struct call *call, int result, uint64_t answer) {
  struct thread *thread = call->thread;
  struct table answers = thread->answers;
  thread->answers = (struct table){0};
  if (answers.count == MOST_ANSWERS) table_clear(&answers);
  table_put(&answers, answer, thread);
  call_leave(call, result);
  thread->answers = answers;
  return result;
}

static void add_poll(struct thread *thread, const struct call *call, bool repeat) {
  struct log_status *run = thread->status;
  int64_t time = call->left - call->entered, gap = call->entered - run->end;
  int64_t longest = (int64_t)LONG_NANOS << (thread->breaks / 64);
  size_t i = 0;
  if (run->begin) {
    while (i < run->polled && run->polls[i].call != call->code) i++;
    if (RARELY(gap > longest || time > longest || i == LOG_MOST_POLLS)) {
      if (thread->breaks < 64 * 32) thread->breaks++;
      polls_close(thread);
    }
  }
  if (!run->begin) run->spun = run->repeats = run->polled = i = 0;
  struct log_total *polls = &run->polls[i];
  if (i == run->polled) {
    *polls = (struct log_total){call->code, 1, time, time, time, time};
    run->polled++;
  } else {
    polls->exclusive = polls->total += time;
    if (time < polls->shortest) polls->shortest = time;
    if (time > polls->longest) polls->longest = time;
    polls->count++;
  }
  run->repeats += repeat;
  run->end = call->left;
  if (!run->begin) {
    __atomic_store_n(&run->begin, call->entered, __ATOMIC_RELEASE);
  } else if (gap < SPINNING_NANOS) {
    run->spun += gap;
  }
}

/* Ends a poll that has left, and that found nothing or only a `repeat` of what was known. */
int poll_missed(struct call *call, int result, bool repeat) {
  if (RARELY(call->written)) {
    call_write(call);
    return call_leave(call, result);
  }
  if (!call->paused) add_poll(call->thread, call, repeat);
  return call_end(call, result);
}
