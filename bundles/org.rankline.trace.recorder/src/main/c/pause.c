/* Keeps the pairing of messages and collectives right across a pause, in next to no space.
 *
 * Sends, receives and collectives of a pause are only counted, and the counts are written when it
 * ends. Receives pair in the order of posting, so one that is still open then is written as a hidden
 * post. That happens sooner if a later receive, whose message it might have taken, overtakes it. */
#include "transfer.h"

#include <pthread.h>

#define LONGEST_SEARCH 64
#define MOST_COUNTS 65536

struct count {
  struct count *next;
  enum log_kind kind;
  struct message message;
  uint64_t count;
};

bool paused;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct table counts;
static struct count *all_counts;
static struct transfer *oldest, *newest; /* the hidden receives */

static struct stream *hidden_stream(struct thread *thread) {
  struct stream *stream = thread_catch_up(thread);
  if (stream) put_timed(stream, LOG_ADVANCE, now(&thread->anchor));
  return stream;
}

static void unlist(struct transfer *receive) {
  *(receive->earlier ? &receive->earlier->later : &oldest) = receive->later;
  *(receive->later ? &receive->later->earlier : &newest) = receive->earlier;
  receive->hidden = false;
}

/* Writes the counts, and then the hidden receives before `until`, or all. */
static void reveal(struct thread *thread, const struct transfer *until) {
  if (!all_counts && oldest == until) return;
  struct stream *stream = hidden_stream(thread);
  for (struct count *one; (one = all_counts); free(one)) {
    all_counts = one->next;
    if (!stream || !one->count) continue;
    PUT_RECORD(stream, LOG_SKIPPED, RECORD_BYTES, at = put(put(at, one->kind), one->message.comm);
               at = put_signed(put_signed(at, one->message.peer), one->message.tag);
               at = put(at, one->count));
  }
  table_clear(&counts);
  for (; oldest != until; unlist(oldest)) {
    if (!stream) continue;
    PUT_RECORD(stream, LOG_HIDDEN, 1, );
    put_post(stream, &oldest->message, oldest->request);
  }
  if (stream) stream_commit(stream);
}

static struct count *count_of(enum log_kind kind, struct message message) {
  if (kind == LOG_COLLECTING) message.peer = message.tag = 0;
  uint64_t key = mix(mix(mix(kind, message.comm), message.peer), message.tag);
  const struct slot *slot = table_find(&counts, key);
  if (slot) return slot->first;
  struct count *one = allocate(sizeof *one);
  if (!one) return NULL;
  *one = (struct count){all_counts, kind, message, 0};
  table_put(&counts, key, all_counts = one);
  return one;
}

static void skip(enum log_kind kind, struct message message) {
  struct count *one = timeline ? count_of(kind, message) : NULL;
  if (one) one->count++;
}

/* Another thread may have ended the pause while this call ran. */
static void settle(const struct call *call) {
  if (!paused || counts.count >= MOST_COUNTS) reveal(call->thread, NULL);
  pthread_mutex_unlock(&mutex);
}

void pause_begin(const struct call *call, struct transfer *transfer) {
  pthread_mutex_lock(&mutex);
  transfer->hidden = true;
  if (transfer->kind == LOG_RECEIVING || transfer->kind == LOG_PEEKING) {
    transfer->earlier = newest;
    transfer->later = NULL;
    *(newest ? &newest->later : &oldest) = transfer;
    newest = transfer;
  } else if (transfer->kind != LOG_ACCESSING) {
    skip(transfer->kind, transfer->message);
  }
  settle(call);
}

static bool overtakes(const struct transfer *earlier, struct message got) {
  for (int i = 0; earlier; earlier = earlier->earlier) {
    const struct message *asked = &earlier->message;
    if (++i > LONGEST_SEARCH) return true;
    if (asked->comm == got.comm && (asked->peer == LOG_ANY || asked->peer == got.peer) &&
        (asked->tag == LOG_ANY || asked->tag == got.tag)) {
      return true;
    }
  }
  return false;
}

static void end_hidden_receive(struct thread *thread, struct transfer *receive, enum log_type type,
                               struct message got) {
  bool listed = receive->request != 0;
  if (type != LOG_CANCELLED && got.peer != LOG_ANY && got.tag != LOG_ANY) {
    if (overtakes(listed ? receive->earlier : newest, got)) reveal(thread, listed ? receive : NULL);
    skip(LOG_RECEIVING, got);
  }
  if (listed) unlist(receive);
}

void pause_end(const struct call *call, struct transfer *transfer, enum log_type type,
               struct message got) {
  if (!call->paused && transfer->kind != LOG_RECEIVING) {
    transfer->hidden = false; /* it was counted when it began */
    return;
  }
  pthread_mutex_lock(&mutex);
  if (transfer->kind == LOG_RECEIVING && (transfer->hidden || !transfer->request)) {
    end_hidden_receive(call->thread, transfer, type, got);
  } else if (transfer->hidden) {
    struct count *one = type == LOG_CANCELLED ? count_of(transfer->kind, got) : NULL;
    if (one && one->count) one->count--;
    transfer->hidden = false;
  } else {
    struct stream *stream = call->paused ? hidden_stream(call->thread) : call->stream;
    if (stream) {
      PUT_RECORD(stream, LOG_HIDDEN, 1, );
      if (type == LOG_RECEIVE) {
        put_message(stream, type, &got, transfer->request);
      } else {
        put_ending(stream, type, transfer->request);
      }
      if (call->paused) stream_commit(stream);
    }
  }
  if (call->paused) {
    settle(call);
  } else {
    pthread_mutex_unlock(&mutex);
  }
}

void pause_set(bool on) {
  struct thread *thread = self.thread ? self.thread : thread_attach();
  if (!thread) return;
  pthread_mutex_lock(&mutex);
  if (on != paused) {
    if (!on) reveal(thread, NULL);
    struct stream *stream = thread_catch_up(thread);
    if (stream) {
      put_timed(stream, on ? LOG_PAUSE : LOG_RESUME, now(&thread->anchor));
      stream_commit(stream);
    }
    if (!on && !thread->call) {
      usage_read(thread); /* what the pause took is in no figure */
      thread->off_core = (struct off_core){0};
      thread->edge = thread->meter.time;
    }
    __atomic_store_n(&paused, on, __ATOMIC_RELEASE);
  }
  pthread_mutex_unlock(&mutex);
}
