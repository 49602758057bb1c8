/* Tells what a thread did in the gap after a poll: nothing, work, or what cannot be told. */
#include "call.h"

/* So long on the core is work. An interpreter's turn of an empty loop takes less. */
#define WORK_NANOS 10000
/* An interrupt, or waking up with cold caches, takes less than this. */
#define SURELY_WORK_NANOS 100000
#define LONGEST_READING_NANOS 50000
#define WAKING_SHARE 64 /* of a sleep */

/* Whether a loop that has not worked lately seems to, and may just have lost its core. */
bool gap_is_unusual(const struct thread *thread, int64_t time) {
  int64_t begin = thread->status->end;
  return time - begin - thread->gaps.slept >= WORK_NANOS &&
         begin - thread->gaps.last_long > READING_NANOS;
}

/* Fills in the run's gap. The thread came `back` to us, and if we then read its usage, that took
 * until `end`. Otherwise the usage is all 0. */
void gap_judge(struct thread *thread, int64_t back, int64_t end, const struct usage *usage) {
  struct gaps *gaps = &thread->gaps;
  struct log_between *between = &thread->status->between;
  int64_t gap = end - thread->status->end;
  int64_t slept = clamp(gaps->slept, gap), ours = clamp(end - back, LONGEST_READING_NANOS);
  int64_t awake = clamp(gap - slept - ours, gap);
  bool doubtful = gap_is_unusual(thread, back) || slept > WORK_NANOS;

  /* Time on no core, and in no sleep that we saw. What does not fit here lay in earlier gaps. */
  gaps->slept_since_reading += slept;
  int64_t lost = clamp(usage->away - gaps->slept_since_reading, usage->away);
  int64_t all_blocked = usage->blocked ? clamp(lost - usage->off_core, lost) : 0;
  int64_t away = clamp(lost, awake), blocked = clamp(all_blocked, away), busy = awake - away;
  bool in_io = usage->transferred && all_blocked >= WORK_NANOS;
  if (!in_io) between->work -= clamp(all_blocked - blocked, gaps->worked_since_reading);

  between->gap = gap;
  between->gap_idle = gap - awake;
  between->gap_work = 0;
  if (in_io || busy >= (doubtful ? SURELY_WORK_NANOS : WORK_NANOS)) {
    between->gap_work = in_io ? awake : awake - blocked;
  } else {
    between->gap_idle += away - blocked;
    if (busy < SPIN_NANOS + slept / WAKING_SHARE) between->gap_idle += busy;
  }
  if (busy >= WORK_NANOS) gaps->last_long = end;
  gaps->slept = 0;
  gaps->worked_since_reading += between->gap_work;
  if (usage->span) {
    gaps->slept_since_reading = gaps->worked_since_reading = 0;
    gaps->was_read = true;
  }
}
