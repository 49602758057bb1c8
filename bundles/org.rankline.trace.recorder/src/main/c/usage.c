/* Asks the kernel how a thread's time has passed, at most some two thousand times a second, and
 * notes how much of it the thread was ready but had no core. */
#include "call.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SCHEDSTAT "/proc/thread-self/schedstat"
#define KEPT_FILES 8       /* further threads open theirs each time, so the program never runs out */
#define LEAST_NANOS 20000  /* off the core; less is the kernel's housekeeping, and worth no record */

static bool has_schedstat;

/* A program that closes every descriptor may since have got our number for a file of its own. */
static bool still_ours(const struct meter *meter) {
  struct stat present;
  return meter->file >= 0 && fstat(meter->file, &present) == 0 && present.st_ino == meter->inode &&
         present.st_dev == meter->device;
}

/* All the time that the thread has waited for a core, or -1. */
static int64_t read_delay(struct meter *meter) {
  char text[80];
  if (still_ours(meter)) {
    ssize_t length = pread(meter->file, text, sizeof text - 1, 0);
    text[length < 0 ? 0 : length] = 0;
  } else {
    meter->file = -1;
    read_small_file(SCHEDSTAT, text, sizeof text);
  }
  char *at = text;
  int64_t fields[3]; /* on a core, waiting for one, and how often it got one */
  for (int i = 0; i < 3; i++) fields[i] = strtoll(at, &at, 10);
  return fields[2] ? fields[1] : -1;
}

/* What has passed since the last reading. */
struct usage usage_read(struct thread *thread) {
  int program_errno = errno;
  struct meter *meter = &thread->meter, last = *meter;
  struct timespec cpu = {0};
  struct rusage counts = {0};
  /* Reading this clock may end the thread's turn on the core, which the others then take in. */
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &cpu);
  getrusage(RUSAGE_THREAD, &counts);
  meter->cpu = cpu.tv_sec * INT64_C(1000000000) + cpu.tv_nsec;
  meter->blocks = counts.ru_nvcsw;
  meter->preemptions = counts.ru_nivcsw;
  meter->transfers = counts.ru_inblock + counts.ru_oublock + counts.ru_majflt;
  bool blocked = meter->blocks != last.blocks, preempted = meter->preemptions != last.preemptions;
  int64_t delay = has_schedstat && (blocked || preempted) ? read_delay(meter) : last.delay;
  meter->delay = delay;
  meter->time = now(&thread->anchor);
  meter->due = meter->time + READING_NANOS;
  struct usage usage = {.span = meter->time - last.time,
                        .blocked = blocked,
                        .transferred = meter->transfers != last.transfers};
  usage.away = clamp(usage.span - (meter->cpu - last.cpu), usage.span);
  if (!has_schedstat) {
    usage.off_core = preempted && !blocked ? usage.away : 0;
  } else if (delay >= 0 && last.delay >= 0) {
    usage.off_core = clamp(delay - last.delay, usage.span);
  }
  errno = program_errno;
  return usage;
}

/* On the thread itself, before its first call. */
void usage_start(struct thread *thread) {
  struct meter *meter = &thread->meter;
  struct stat identity;
  *meter = (struct meter){.blocks = -1};
  meter->file = thread->number < KEPT_FILES ? open(SCHEDSTAT, O_RDONLY | O_CLOEXEC) : -1;
  if (meter->file >= 0 && fstat(meter->file, &identity) == 0) {
    meter->inode = identity.st_ino;
    meter->device = identity.st_dev;
  }
  if (!recording) has_schedstat = read_delay(meter) >= 0;
  usage_read(thread);
  thread->edge = meter->time;
  /* Some sandboxes count neither. */
  if (!recording && (has_schedstat || meter->preemptions)) header->flags |= LOG_SEES_OFF_CORE;
}

void usage_end(struct thread *thread) {
  if (still_ours(&thread->meter)) close(thread->meter.file);
  thread->meter.file = -1;
}

/* Puts time off the core down to the interval that has just ended, as far as it fits there. */
static void note(struct thread *thread, int64_t *where, int64_t off_core, int64_t interval) {
  if (off_core < LEAST_NANOS) return;
  *where = clamp(off_core, interval);
  thread->off_core.earlier += off_core - *where;
  thread->off_core.any = true;
}

/* The thread comes back from the program's own code at `time`. Returns the time after this work. */
int64_t usage_end_gap(struct thread *thread, int64_t time) {
  bool polling = thread->status->begin != 0;
  struct usage usage = {0};
  int64_t back = time;
  if (time >= thread->meter.due || (polling && gap_is_unusual(thread, time))) {
    usage = usage_read(thread);
    time = thread->meter.time;
    bool nested = thread->call && thread->call->outer;
    if (!nested) note(thread, &thread->off_core.before, usage.off_core, time - thread->edge);
  }
  if (polling) gap_judge(thread, back, time, &usage);
  thread->heed = thread->meter.due;
  return time;
}

void usage_end_call(struct call *call) {
  struct thread *thread = call->thread;
  struct usage usage = usage_read(thread);
  call->left = thread->meter.time;
  thread->gaps.slept_since_reading = thread->gaps.worked_since_reading = 0;
  if (call->written) return;
  note(thread, &thread->off_core.inside, usage.off_core, call->left - call->entered);
}

/* Writes the record, if there is a stream, and begins anew. */
void put_off_core(struct stream *stream, struct off_core *off) {
  if (stream) {
    int64_t operands[] = {off->before, off->inside, off->working, off->earlier};
    put_numbers(stream, LOG_OFF_CORE, operands, 4);
  }
  *off = (struct off_core){0};
}
