/* Finds where a thread is blocked, without waking it: the kernel tells its stack pointer and pc.
 *
 * That gives the last stack of a thread that hangs outside MPI. For one that calls MPI, time in I/O
 * keeps the others waiting, and so is sampled too, once at each beat. */
#include "sampling.h"

#include <stdio.h>
#include <sys/syscall.h>

#define NO_CALL (-1) /* it waits for a page */
#define BUSY_PERCENT 98

static bool is_io(long call) {
  static const long calls[] = {
      NO_CALL,      SYS_read,     SYS_write,      SYS_pread64,  SYS_pwrite64,  SYS_readv,
      SYS_writev,   SYS_preadv,   SYS_pwritev,    SYS_fsync,    SYS_fdatasync, SYS_sync,
      SYS_msync,    SYS_openat,   SYS_close,      SYS_fcntl,    SYS_flock,     SYS_ftruncate,
      SYS_sendfile, SYS_recvfrom, SYS_sendto,     SYS_recvmsg,  SYS_sendmsg,   SYS_io_getevents,
      SYS_wait4,    SYS_waitid,   SYS_getdents64, SYS_unlinkat, SYS_fallocate,
#ifdef __x86_64__
      SYS_open,     SYS_stat,     SYS_newfstatat, SYS_unlink,   SYS_rename,    SYS_mkdir,
#endif
  };
  for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
    if (calls[i] == call) return true;
  }
  return false;
}

static size_t read_fact(const struct task *task, const char *name, char *text, size_t capacity) {
  char path[64];
  snprintf(path, sizeof path, "/proc/self/task/%d/%s", (int)task->id, name);
  return read_small_file(path, text, capacity);
}

/* The context where the thread is blocked, or 0 if it has run since its CPU time was `cpu`. */
static uint32_t find(struct task *task, int64_t cpu) {
  static place places[MOST_FRAMES];
  char text[256], *at;
  if (!read_fact(task, "syscall", text, sizeof text)) return 0;
  long call = strtol(text, &at, 10);
  uintptr_t sp = 0, pc = 0; /* the last two numbers */
  while (at != text && *at == ' ') {
    sp = pc;
    pc = strtoull(at + 1, &at, 16);
  }
  if (!sp) return 0;
  int count = stack_of_blocked(pc, sp, call != NO_CALL, places, MOST_FRAMES);
  count = python_replace(task->python, PYTHON_ELSEWHERE, places, count, MOST_FRAMES);
  if (is_in_mpi(task->local) || clock_nanos(cpu_clock(task)) != cpu) return 0;
  task->in_io = is_io(call);
  return context_of_places(0, places, count);
}

/* Grows with the time in which the thread is neither running, ready to run, nor in a sleep. */
static int64_t time_blocked(const struct task *task, int64_t time, int64_t cpu) {
  char text[80];
  long long delay = 0;
  if (read_fact(task, "schedstat", text, sizeof text)) sscanf(text, "%*s %lld", &delay);
  return time - cpu - delay - task->slept;
}

/* A look stands for the time since the last one, but not for more than the thread was blocked. */
static void sample_io(struct task *task, int64_t time, int64_t span, int64_t cpu) {
  int64_t weight = clamp(time_blocked(task, time, cpu) - task->accounted, span);
  task->accounted += weight;
  samples_add(task, time, weight, task->blocked_in);
}

void blocked_look(struct task *task) {
  int64_t time = system_time(), cpu = clock_nanos(cpu_clock(task));
  int64_t span = time - task->looked, used = cpu - task->looked_cpu;
  bool first = !task->looked, was_blocked = task->blocked_in;
  task->looked = time;
  task->looked_cpu = cpu;
  if (first && sampling) task->accounted = time_blocked(task, time, cpu);
  if (used || !was_blocked) {
    bool busy = !first && span >= LOG_BEAT_NANOS && used > span / 100 * BUSY_PERCENT;
    task->blocked_in = busy || is_in_mpi(task->local) ? 0 : find(task, cpu);
  }
  if (task->blocked_in) {
    last_stack_set(task, task->blocked_in, time);
    if (task->in_io && task->has_stream && sampling && !paused) sample_io(task, time, span, cpu);
  } else if (was_blocked && !sampling) {
    last_stack_set(task, 0, time);
  }
}
