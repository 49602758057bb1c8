/* Reading the system's clock twice is the dearest part of recording a call. Where the kernel itself
 * keeps time by the processor's counter, a thread reads the clock only now and then, and the counter
 * in between. */
#include "base.h"

#include <time.h>

#define REACH_TICKS (1 << 19)      /* some 0.2 ms, over which the two cannot drift apart */
#define LONGEST_READING_TICKS 512  /* a slower reading was interrupted, and makes no anchor */
#define LEAST_BASE_NANOS 10000000  /* of the stretch over which the counter's rate is taken */

static uint64_t first_ticks; /* 0 if the counter is not used */
static int64_t first_time;

int64_t system_time(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * INT64_C(1000000000) + t.tv_nsec;
}

/* Reads the clock. Sets *at to the counter at that moment, or to 0 if that is not known. */
static int64_t read_both(uint64_t *at) {
  uint64_t before = ticks();
  int64_t time = system_time();
  uint64_t took = ticks() - before;
  *at = took < LONGEST_READING_TICKS ? before + took / 2 : 0;
  return time;
}

void time_start(void) {
  char source[8];
  read_small_file("/sys/devices/system/clocksource/clocksource0/current_clocksource", source,
                  sizeof source);
  bool counter = strcmp(source, "tsc\n") == 0;
  for (int tries = 0; counter && !first_ticks && tries < 8; tries++) {
    first_time = read_both(&first_ticks);
  }
}

int64_t time_anchor(struct anchor *anchor) {
  anchor->time = read_both(&anchor->ticks);
  anchor->reach = 0;
  int64_t base = anchor->time - first_time;
  if (first_ticks && anchor->ticks > first_ticks && base > LEAST_BASE_NANOS) {
    anchor->scale = (uint64_t)(0x1p32 * (double)base / (double)(anchor->ticks - first_ticks));
    anchor->reach = REACH_TICKS;
  }
  return anchor->time;
}
