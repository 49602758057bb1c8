/* The rank's file: blocks that are appended, and blocks that are changed in place.
 *
 * The latter are written before they are mapped, since a store to a page that the disk cannot hold
 * would kill the program. Where the file cannot be mapped they lie in memory, and are copied to it:
 * at each call while that costs little, and at each beat of pulse.c. */
#include "base.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define FREE_COPYING_NANOS 20000000 /* beyond these, calls spend a fiftieth of the run on it */

/* A part of the file that is kept in memory. */
struct copy {
  struct copy *next;
  off_t at;
  size_t bytes;
  char *written; /* what the file has */
  char memory[];
};

bool recording, timeline, copying;
struct log_header *header;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static char folder[PATH_MAX];
static int file = -1;
static struct stat identity;
static off_t length;
static struct copy *copies;
static int64_t spent_copying;

/* Takes the mutex, and returns the program's errno for `leave` to put back. */
static int enter(void) {
  int program_errno = errno;
  pthread_mutex_lock(&mutex);
  return program_errno;
}

static void leave(int program_errno) {
  pthread_mutex_unlock(&mutex);
  errno = program_errno;
}

/* A program that closes every descriptor may since have got our number for a file of its own. */
static bool still_ours(void) {
  struct stat present;
  if (fstat(file, &present) == 0 && present.st_ino == identity.st_ino &&
      present.st_dev == identity.st_dev) {
    return true;
  }
  errno = EBADF;
  return false;
}

/* Writes all or, with errno, nothing that a reader would take. */
static bool append(const void *head, size_t head_bytes, const void *body, size_t body_bytes,
                   size_t padding) {
  static const char zeros[8];
  size_t bytes = head_bytes + body_bytes + padding;
  struct rlimit limit;
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && length + bytes > limit.rlim_cur) {
    errno = EFBIG; /* the write would raise SIGXFSZ */
    return false;
  }
  if (!still_ours()) return false;
  struct iovec parts[] = {
      {(void *)head, head_bytes}, {(void *)body, body_bytes}, {(void *)zeros, padding}};
  ssize_t written;
  do {
    written = pwritev(file, parts, 3, length);
  } while (written < 0 && errno == EINTR);
  if (written == (ssize_t)bytes) {
    length += bytes;
    return true;
  }
  int error = written < 0 ? errno : ENOSPC;
  if (ftruncate(file, length) != 0) file = -1; /* nothing may follow half a block */
  errno = error;
  return false;
}

/* Appends a head and so many zeros, and returns them in memory. NULL, with errno, if that fails. */
static void *append_in_place(const void *head, size_t head_bytes, size_t zeros) {
  size_t bytes = head_bytes + zeros;
  struct copy *copy = calloc(1, sizeof *copy + 2 * bytes);
  off_t at = length, skipped = at % sysconf(_SC_PAGESIZE);
  if (!copy || !append(head, head_bytes, copy->memory, zeros, 0)) {
    free(copy);
    return NULL;
  }
  if (!copying) {
    char *mapped =
        mmap(NULL, skipped + bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, at - skipped);
    if (mapped != MAP_FAILED) {
      free(copy);
      return mapped + skipped;
    }
  }
  *copy = (struct copy){copies, at, bytes, copy->memory + bytes};
  memcpy(copy->memory, head, head_bytes);
  copies = copy;
  return copy->memory;
}

/* A block's head is read first and written last, so that it never promises more than is there. */
static void write_copies(void) {
  if (!copies || !still_ours()) return;
  if (header->state == LOG_RUNNING) header->seen = system_time();
  for (struct copy *copy = copies; copy; copy = copy->next) {
    const size_t head = sizeof(struct log_block), body = copy->bytes - head;
    if (!memcmp(copy->written, copy->memory, copy->bytes)) continue;
    memcpy(copy->written, copy->memory, head);
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    memcpy(copy->written + head, copy->memory + head, body);
    if (pwrite(file, copy->written + head, body, copy->at + head) != (ssize_t)body ||
        pwrite(file, copy->written, head, copy->at) != (ssize_t)head) {
      copy->written[0] = ~copy->memory[0]; /* to be tried again */
    }
  }
}

static void start_copying(void) {
  if (copying || !copies) return;
  copying = true;
  header->flags |= LOG_COPIED;
}

void file_copy(void) {
  int saved = enter();
  write_copies();
  leave(saved);
}

void file_copy_if_cheap(void) {
  int64_t begun = system_time();
  if (spent_copying > FREE_COPYING_NANOS + (begun - header->started) / 50) return;
  int saved = enter();
  write_copies();
  spent_copying += system_time() - begun;
  leave(saved);
}

/* A child shares the mapped pages, and must not touch them. */
static void leave_to_parent(void) {
  recording = timeline = false;
  header = NULL;
}

bool file_open(const char *path, int64_t started) {
  struct timespec date;
  clock_gettime(CLOCK_REALTIME, &date);
  int64_t since = system_time() - started;
  struct log_header first = {.order = LOG_ORDER,
                             .rank = world_rank,
                             .size = world_size,
                             .pid = getpid(),
                             .world = world_identity(),
                             .clock = clock_identity(),
                             .started = started,
                             .date = date.tv_sec * INT64_C(1000000000) + date.tv_nsec - since,
                             .seen = started + since};
  memcpy(first.magic, LOG_MAGIC, sizeof first.magic);
  gethostname(first.host, sizeof first.host - 1);
  char name[PATH_MAX + 64];
  snprintf(name, sizeof name, "%s/rank-%d-%016" PRIx64 "-%d.rlog", path, world_rank, first.world,
           first.pid);
  mkdir(path, 0777); /* a host that shares no file system may not have it */
  if (realpath(path, folder)) file = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file >= 0 && fstat(file, &identity) == 0) header = append_in_place(&first, sizeof first, 0);
  if (!header) {
    fprintf(stderr, "rankline: rank %d is not recorded: %s: %s\n", world_rank, name,
            strerror(errno));
    if (file >= 0) {
      close(file);
      unlink(name);
    }
    return false;
  }
  pthread_atfork(NULL, NULL, leave_to_parent);
  start_copying();
  timeline = true;
  return true;
}

/* Ends the timeline for good. The error is 0 at the limit, of which `record` tells once for all. */
void file_stop(int error) {
  if (!__atomic_exchange_n(&timeline, false, __ATOMIC_ACQ_REL)) return;
  header->error = error;
  header->stopped = recording ? system_time() : header->started;
  if (error) {
    fprintf(stderr, "rankline: the timeline of rank %d stops here, and the program goes on: %s\n",
            world_rank, strerror(error));
  }
}

static bool within_limit(size_t bytes) {
  if (timeline && !budget_allows(folder, length + sizeof(struct log_block) + bytes)) file_stop(0);
  return timeline;
}

/* A new block to change in place; if `always`, also beyond the limit. NULL if the timeline stops. */
struct log_block *file_map(enum log_block_type type, int thread, size_t bytes, bool always) {
  struct log_block head = {.type = type, .thread = thread, .length = bytes}, *block = NULL;
  int saved = enter();
  if (within_limit(bytes) || always) {
    block = append_in_place(&head, sizeof head, bytes);
    if (!block) file_stop(errno);
    start_copying();
  }
  leave(saved);
  return block;
}

static bool append_piece(struct log_block head, const void *body) {
  head.length = (head.used + 7) & ~7u;
  if (!within_limit(head.length)) return false;
  if (append(&head, sizeof head, body, head.used, head.length - head.used)) return true;
  file_stop(errno);
  return false;
}

/* Appends a piece of a stream. False if the timeline stops. */
bool file_append(const struct log_block *head, const void *body) {
  int saved = enter();
  bool done = append_piece(*head, body);
  leave(saved);
  return done;
}

/* Appends a copy of the tail, and empties that. False if the timeline stops. */
bool file_seal(struct log_block *tail) {
  uint32_t used = tail->used;
  if (!used) return true;
  int saved = enter();
  bool done = append_piece(*tail, tail + 1);
  if (done) {
    __atomic_store_n(&tail->used, 0, __ATOMIC_SEQ_CST);
    __atomic_store_n(&tail->position, tail->position + used, __ATOMIC_SEQ_CST);
    write_copies();
  }
  leave(saved);
  return done;
}

/* A signal's handler may come here while its own thread has the mutex. */
void file_end(enum log_state state, int code) {
  header->seen = system_time();
  header->code = code;
  header->state = state;
  if (state == LOG_ABORTED || state == LOG_SIGNALLED) pulse_flush();
  if (!copying) return;
  int program_errno = errno;
  if (pthread_mutex_timedlock(&mutex, &(struct timespec){time(NULL) + 2, 0}) != 0) return;
  write_copies();
  leave(program_errno);
}
