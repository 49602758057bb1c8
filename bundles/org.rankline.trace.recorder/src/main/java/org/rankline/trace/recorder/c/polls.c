/* Folds a thread's polls that find nothing into one state, named after the first of them.
 *
 * A pause between polls ends the state, so that computing is not shown as polling. The pause that
 * it takes doubles with every 64 states in a row, so an endless slow spin writes little. In a fast
 * spin the clock is read only at every 256th poll. */
#include "recorder.h"

#define PAUSE_NS 50000
#define LONGEST_STRIDE 256

static int64_t pause_ns(void) { return (int64_t)PAUSE_NS << self.spin.breaks / 64; }

struct poll poll_begin(struct call *call, int comm) {
  struct spin *spin = &self.spin;
  if (spin->untimed) return (struct poll){true, 0};
  int64_t time = now();
  if (spin->record) {
    int64_t elapsed = time - spin->seen;
    if (elapsed > pause_ns()) {
      spin->breaks++;
    } else {
      lock();
      bool mapped = spin->window == window;
      if (mapped) {
        spin->record->head.time = spin->seen = time;
        spin->record->polls = spin->polls;
      }
      unlock();
      if (elapsed > PAUSE_NS / 4) {
        spin->stride = 1;
      } else if (spin->stride < LONGEST_STRIDE) {
        spin->stride *= 2;
      }
      if (mapped) {
        spin->untimed = spin->stride;
        spin->polls += spin->stride;
        return (struct poll){true, time};
      }
    }
  }
  log_enter(call, comm, time);
  return (struct poll){false, time};
}

void poll_missed(const struct call *call, struct poll poll) {
  if (poll.folded) {
    poll_skipped();
  } else {
    log_idle(call, now());
  }
}

/* A poll that finds something is a state of its own. Returns the time at which it ended. */
int64_t poll_found(struct call *call, int comm, struct poll poll) {
  int64_t time = now();
  if (poll.folded) {
    if (!poll.time) poll.time = time - self.spin.seen > PAUSE_NS ? time : self.spin.seen;
    log_enter(call, comm, poll.time);
  }
  return time;
}
