/* Folds a thread's polls that find nothing new into runs, which keep the true time inside them, and
 * what the thread did between them.
 *
 * A long gap or a slow poll ends a run, and so does a shift between working and idling, so that the
 * timeline shows where each lay. What counts as long doubles with every 64 runs in a row, so an
 * endless loop writes little.
 *
 * A run has the site of its first poll, and ends when the polls have moved to another site. A loop
 * over several sites soon stays in one run, since each such end doubles the polls that it takes. */
#include "call.h"

#define LONG_SLEEP 128     /* times as long as a long gap */
#define SPUN_NANOS 1000    /* as in LOG_POLLS */
#define MOST_RUNS (64 * 32) /* after which nothing doubles */
#define MOST_MOVES 30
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

static void put_between(struct stream *stream, const struct log_between *between) {
  int64_t operands[] = {between->idle, between->work, between->gap, between->gap_idle,
                        between->gap_work};
  put_numbers(stream, LOG_BETWEEN, operands, 5);
}

void polls_close(struct thread *thread) {
  struct log_status *run = thread->status;
  if (!run->between.gap && thread->call) { /* it was too short to be judged */
    run->between.gap = run->between.gap_idle = clamp(thread->call->entered - run->end, SPIN_NANOS);
  }
  bool written = timeline;
  struct off_core *off = &thread->run_off_core;
  if (off->any) {
    int64_t working = clamp(off->working, run->between.work);
    off->inside = clamp(off->inside + off->working - working, run->end - run->begin - run->between.work);
    off->working = working;
    put_off_core(written ? &thread->stream : NULL, off);
  }
  if (written) {
    put_site(thread, run->polls_site);
    put_between(&thread->stream, &run->between);
    put_polls(&thread->stream, run);
    written = stream_commit(&thread->stream);
  }
  thread->gaps.worked_since_reading = 0;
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

enum activity { IDLE, WORKING, UNTOLD };

static enum activity activity_of(struct stretch stretch) {
  if (4 * stretch.work > stretch.length) return WORKING;
  return 4 * stretch.untold > stretch.length ? UNTOLD : IDLE;
}

/* Whether the thread has done something else since the last reading than in the run before. */
static bool has_shifted(struct thread *thread) {
  const struct log_status *run = thread->status;
  const struct log_between *between = &run->between;
  struct stretch before = thread->judged, all;
  all.length = run->end + between->gap - run->begin;
  all.work = between->work + between->gap_work;
  all.untold = all.length - all.work - between->idle - between->gap_idle;
  for (size_t i = 0; i < run->polled; i++) all.untold -= run->polls[i].total;
  thread->judged = all;
  struct stretch since = {all.length - before.length, all.work - before.work,
                          all.untold - before.untold};
  if (before.length < (int64_t)READING_NANOS << (thread->shifts / 64)) return false;
  if (activity_of(before) == activity_of(since)) return false;
  if (thread->shifts < MOST_RUNS) thread->shifts++;
  return true;
}

static bool breaks_run(struct thread *thread, int64_t time) {
  const struct log_between *between = &thread->status->between;
  int64_t longest = (int64_t)LONG_NANOS << (thread->breaks / 64);
  bool was_read = thread->gaps.was_read;
  thread->gaps.was_read = false;
  if (time > longest || between->gap - between->gap_idle > longest ||
      between->gap > LONG_SLEEP * longest) {
    if (thread->breaks < MOST_RUNS) thread->breaks++;
    return true;
  }
  return was_read && has_shifted(thread);
}

static bool has_moved(struct thread *thread, const struct call *call) {
  thread->elsewhere = call->site == thread->status->polls_site ? 0 : thread->elsewhere + 1;
  if (!(thread->elsewhere >> thread->moves)) return false;
  if (thread->moves < MOST_MOVES) thread->moves++;
  return true;
}

static void begin_run(struct thread *thread, uint32_t site) {
  struct log_status *run = thread->status;
  run->polls_site = site;
  thread->elsewhere = 0;
  run->spun = run->repeats = run->polled = 0;
  run->between = (struct log_between){0};
  thread->judged = (struct stretch){0};
  thread->gaps.slept = thread->gaps.slept_since_reading = 0;
  thread->run_off_core = thread->off_core;
  thread->off_core = (struct off_core){0};
}

/* Takes a gap that was judged, and the time off the core around it, into the run. */
static void take_in(struct thread *thread) {
  struct log_between *between = &thread->status->between;
  struct off_core *off = &thread->off_core, *all = &thread->run_off_core;
  if (off->any) {
    all->any = true;
    all->inside += off->inside;
    *(between->gap_work ? &all->working : &all->inside) += off->before + off->earlier;
    *off = (struct off_core){0};
  }
  *between = (struct log_between){.idle = between->idle + between->gap_idle,
                                  .work = between->work + between->gap_work};
}

static void add_poll(struct thread *thread, const struct call *call, bool repeat) {
  struct log_status *run = thread->status;
  int64_t time = call->left - call->entered, gap = call->entered - run->end;
  size_t i = 0;
  if (run->begin) {
    while (i < run->polled && run->polls[i].call != call->code) i++;
    bool ends = has_moved(thread, call) || i == LOG_MOST_POLLS;
    if (RARELY(run->between.gap || time > LONG_NANOS || ends)) {
      if (!run->between.gap) run->between.gap = run->between.gap_idle = gap;
      if (ends || breaks_run(thread, time)) {
        polls_close(thread);
      } else {
        take_in(thread);
      }
    } else {
      run->between.idle += gap;
    }
  }
  if (RARELY(!run->begin)) {
    begin_run(thread, call->site);
    i = 0;
  }
  thread->heed = call->left < thread->meter.due ? call->left + SPIN_NANOS : 0;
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
  } else if (gap < SPUN_NANOS) {
    run->spun += gap;
  }
}

/* Ends a poll that has left, and that found nothing or only a `repeat` of what was known. */
int poll_missed(struct call *call, int result, bool repeat) {
  if (RARELY(call->written)) {
    call_write(call);
    return call_leave(call, result);
  }
  if (RARELY(call->paused)) {
    call_write(call);
  } else {
    add_poll(call->thread, call, repeat);
  }
  return call_end(call, result);
}
