/* Writes the records of log.h. */
#include "recorder.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__thread struct thread self __attribute__((tls_model("initial-exec")));
bool recording, paused, busy;

void *find_real(struct call *call) {
  call->real = dlsym(RTLD_NEXT, call->name);
  if (!call->real) {
    fprintf(stderr, "rankline: the program's MPI has no %s\n", call->name);
    abort();
  }
  return call->real;
}

/* What the file's last record gives to a short one. No thread if none may follow it. */
static struct {
  const struct thread *thread;
  int64_t time;
  const struct thread *entered; /* who wrote the latest LOG_ENTER, */
  uint16_t call;                /* and for which call */
} last;

/* Under the lock: the `kind` of a short record at this time, or 0 if it has to be a long one. */
static inline uint32_t short_kind(enum log_type type, int64_t time) {
  uint64_t since = time - last.time;
  if (last.thread != &self || !self.number || since >= LOG_SHORT_NANOS) return 0;
  last.time = time;
  return type | LOG_SHORT | (uint32_t)since << 8;
}

static inline void commit_short(uint32_t *field, uint32_t kind) {
  __atomic_store_n(field, kind, __ATOMIC_RELEASE);
}

/* Under the lock: starts a long record, which counts once it is committed. */
static void *begin(size_t bytes, int call, int64_t time) {
  static uint16_t threads;
  if (self.spin.record) {
    if (self.spin.window == window) self.spin.record->polls = polls_so_far();
    self.spin.record = NULL;
    self.spin.untimed = 0;
  }
  struct log_head *head = file_reserve(bytes);
  if (!head) return NULL;
  if (!self.number) self.number = threads < UINT16_MAX ? ++threads : threads;
  head->thread = self.number - 1;
  head->call = call;
  head->time = last.time = time;
  return head;
}

static inline void commit(struct log_head *head, enum log_type type, size_t bytes) {
  __atomic_store_n(&head->kind, type | (uint32_t)bytes << 8, __ATOMIC_RELEASE);
  last.thread = type > LOG_NAME && type < LOG_COMM && type != LOG_IDLE ? &self : NULL;
}

static size_t padded(size_t bytes) { return (bytes + 7) & ~(size_t)7; }

static void put_text(enum log_type type, int call, int a, int b, const void *text, size_t length,
                     int64_t time) {
  size_t bytes = padded(sizeof(struct log_text) + length);
  struct log_text *record = begin(bytes, call, time);
  if (!record) return;
  record->a = a;
  record->b = b;
  if (length) memcpy(record + 1, text, length);
  commit(&record->head, type, bytes);
}

void log_text(enum log_type type, int a, int b, const void *text, size_t bytes) {
  lock();
  put_text(type, 0, a, b, text, bytes, now());
  unlock();
}

void log_enter(struct call *call, int comm, int64_t time) {
  static uint16_t calls;
  self.entered = time;
  if (paused) return;
  lock();
  if (!call->number) {
    call->number = ++calls;
    put_text(LOG_NAME, call->number, call->family, 0, call->name + 1, strlen(call->name), time);
  }
  uint32_t kind = comm <= UINT16_MAX ? short_kind(LOG_ENTER, time) : 0;
  if (kind) {
    struct log_short_enter *record = file_reserve(sizeof *record);
    if (record) {
      record->call = call->number;
      record->comm = comm;
      commit_short(&record->kind, kind);
    }
  } else {
    struct log_enter *record = begin(sizeof *record, call->number, time);
    if (record) {
      record->comm = comm;
      commit(&record->head, LOG_ENTER, sizeof *record);
    }
  }
  last.call = call->number;
  last.entered = &self;
  unlock();
}

void log_leave(const struct call *call, int64_t time) {
  self.spin.breaks = 0;
  if (paused) return;
  lock();
  uint32_t kind = last.call == call->number && last.entered == &self ? short_kind(LOG_LEAVE, time) : 0;
  if (kind) {
    uint32_t *record = file_reserve(sizeof *record);
    if (record) commit_short(record, kind);
  } else {
    struct log_head *record = begin(sizeof *record, call->number, time);
    if (record) commit(record, LOG_LEAVE, sizeof *record);
  }
  unlock();
}

void log_idle(const struct call *call, int64_t time) {
  if (paused) return;
  lock();
  struct log_idle *record = begin(sizeof *record, call->number, time);
  if (record) {
    record->polls = 1;
    commit(&record->head, LOG_IDLE, sizeof *record);
    self.spin = (struct spin){record, window, 1, time, 1, 0, self.spin.breaks};
  }
  unlock();
}

void log_message(enum log_type type, const struct log_message *message, int64_t time) {
  if (paused) return;
  bool fits = message->comm <= UINT16_MAX && (uint32_t)message->peer + 1 <= UINT16_MAX &&
              (uint64_t)message->bytes <= UINT32_MAX;
  lock();
  uint32_t kind = fits ? short_kind(type, time) : 0;
  if (kind) {
    struct log_short_message *record = file_reserve(sizeof *record);
    if (record) {
      record->comm = message->comm;
      record->peer = message->peer + 1;
      record->tag = message->tag;
      record->request = message->request;
      record->bytes = message->bytes;
      commit_short(&record->kind, kind);
    }
  } else {
    struct log_message *record = begin(sizeof *record, 0, time);
    if (record) {
      record->comm = message->comm;
      record->peer = message->peer;
      record->tag = message->tag;
      record->request = message->request;
      record->bytes = message->bytes;
      commit(&record->head, type, sizeof *record);
    }
  }
  unlock();
}

void log_request(enum log_type type, uint32_t request, int64_t time) {
  if (paused) return;
  lock();
  uint32_t kind = short_kind(type, time);
  if (kind) {
    struct log_short_request *record = file_reserve(sizeof *record);
    if (record) {
      record->request = request;
      commit_short(&record->kind, kind);
    }
  } else {
    struct log_request *record = begin(sizeof *record, 0, time);
    if (record) {
      record->request = request;
      commit(&record->head, type, sizeof *record);
    }
  }
  unlock();
}

void log_comm(const struct comm *comm, int64_t time) {
  size_t list = (comm->size + comm->remote_size) * sizeof(int32_t);
  size_t bytes = padded(sizeof(struct log_comm) + list);
  lock();
  struct log_comm *record = begin(bytes, 0, time);
  if (record) {
    record->comm = comm->number;
    record->rank = comm->rank;
    record->size = comm->size;
    record->remote_size = comm->remote_size;
    record->key = comm->key;
    memcpy(record + 1, comm->members, list);
    commit(&record->head, LOG_COMM, bytes);
  }
  unlock();
}

void log_comm_free(int comm) {
  lock();
  struct log_enter *record = begin(sizeof *record, 0, now());
  if (record) {
    record->comm = comm;
    commit(&record->head, LOG_COMM_FREE, sizeof *record);
  }
  unlock();
}
