/* The rank's file. One window of it is mapped at a time, and its disk space is reserved first,
 * since a store to a page that the disk cannot hold would kill the program. */
#include "recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define FIRST_WINDOW (16 << 10)
#define LARGEST_WINDOW (64 << 10)

struct log_header *header;
uint64_t window;
struct room room;

static int file = -1;
static char *mapped;
static off_t mapped_from, reserved;

/* Maps the file between two offsets, and grows it to the second. NULL, with errno, if that fails. */
static void *map(off_t from, off_t to) {
  struct rlimit limit;
  /* Growing past this limit would raise SIGXFSZ. */
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && (rlim_t)to > limit.rlim_cur) {
    errno = EFBIG;
    return NULL;
  }
  do {
    errno = posix_fallocate(file, reserved, to - reserved);
  } while (errno == EINTR);
  if (errno) return NULL;
  /* A write makes the pages in half the time that faults take. */
  static char zeros[LARGEST_WINDOW];
  size_t fresh = to - reserved;
  if (pwrite(file, zeros, fresh < sizeof zeros ? fresh : sizeof zeros, reserved) < 0) return NULL;
  char *memory = mmap(NULL, to - from, PROT_READ | PROT_WRITE, MAP_SHARED, file, from);
  if (memory == MAP_FAILED) return NULL;
#ifdef MADV_POPULATE_WRITE
  madvise(memory, to - from, MADV_POPULATE_WRITE); /* one call in place of a fault for each page */
#endif
  reserved = to;
  return memory;
}

/* The offset at which the records end. */
static off_t used(void) { return reserved - room.bytes; }

static void unmap(void) {
  if (mapped) munmap(mapped, reserved - mapped_from);
  mapped = NULL;
  window++;
}

/* Gives back the space that was reserved and not used. */
static void end(enum log_state state) {
  recording = false;
  header->state = state;
  unmap();
  if (ftruncate(file, used()) != 0) { /* the zeros that stay end the records just as well */
  }
  room.bytes = 0;
  close(file);
  file = -1;
}

void file_open(const char *folder) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/rank-%d-%d.rlog", folder, world_rank, (int)getpid());
  mkdir(folder, 0777); /* a host that shares no file system may not have it */
  file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0 || !(header = map(0, LOG_HEADER_BYTES))) {
    fprintf(stderr, "rankline: rank %d is not recorded: %s: %s\n", world_rank, path,
            strerror(errno));
    if (file >= 0) {
      close(file);
      unlink(path);
    }
    file = -1;
    return;
  }
  *header = (struct log_header){
      .order = LOG_ORDER, .rank = world_rank, .size = world_size, .pid = getpid()};
  gethostname(header->host, sizeof header->host - 1);
  memcpy(header->magic, LOG_MAGIC, sizeof header->magic);
  recording = true;
}

bool file_slide(size_t bytes) {
  if (file < 0) return false;
  int program_errno = errno;
  off_t at = used(), from = at - at % sysconf(_SC_PAGESIZE), to = reserved;
  while (to < FIRST_WINDOW || to < at + (off_t)bytes) {
    to += to < LARGEST_WINDOW ? to : LARGEST_WINDOW;
  }
  unmap();
  mapped = map(from, to);
  if (mapped) {
    mapped_from = from;
    room = (struct room){mapped + (at - from), to - at};
  } else {
    file_stop(errno);
  }
  errno = program_errno;
  return mapped != NULL;
}

void file_stop(int error) {
  if (file < 0) return;
  header->error = error;
  end(LOG_STOPPED);
  fprintf(stderr, "rankline: the recording of rank %d stops here, and the program goes on: %s\n",
          world_rank, strerror(error));
}

void file_close(void) {
  lock();
  if (file >= 0) end(LOG_FINISHED);
  unlock();
}
