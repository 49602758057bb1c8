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

#define LARGEST_WINDOW (1 << 20)

struct log_header *header;
uint64_t window;

static int file = -1;
static char *mapped;
static off_t mapped_from, mapped_to, used;
static size_t window_bytes = 16 << 10;

/* Returns NULL and sets errno if it fails. */
static void *map(off_t from, size_t bytes) {
  struct rlimit limit;
  /* Growing past this limit would raise SIGXFSZ. */
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && (rlim_t)from + bytes > limit.rlim_cur) {
    errno = EFBIG;
    return NULL;
  }
  do {
    errno = posix_fallocate(file, from, bytes);
  } while (errno == EINTR);
  if (errno) return NULL;
  void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, from);
  if (memory == MAP_FAILED) return NULL;
#ifdef MADV_POPULATE_WRITE
  madvise(memory, bytes, MADV_POPULATE_WRITE); /* one call in place of a fault for each page */
#endif
  return memory;
}

static void unmap(void) {
  if (mapped) munmap(mapped, mapped_to - mapped_from);
  mapped = NULL;
  mapped_to = 0;
  window++;
}

/* Gives back the space that was reserved and not used. */
static void end(enum log_state state) {
  recording = false;
  header->state = state;
  unmap();
  if (ftruncate(file, used) != 0) { /* the zeros that stay end the records just as well */
  }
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
  used = LOG_HEADER_BYTES;
  recording = true;
}

static bool slide(size_t bytes) {
  if (file < 0) return false;
  int program_errno = errno;
  off_t from = used - used % sysconf(_SC_PAGESIZE);
  size_t length = used - from + bytes;
  if (length < window_bytes) length = window_bytes;
  if (window_bytes < LARGEST_WINDOW) window_bytes *= 2;
  unmap();
  mapped = map(from, length);
  if (mapped) {
    mapped_from = from;
    mapped_to = from + length;
  } else {
    file_stop(errno);
  }
  errno = program_errno;
  return mapped != NULL;
}

void *file_reserve(size_t bytes) {
  if (used + (off_t)bytes > mapped_to && !slide(bytes)) return NULL;
  void *record = mapped + (used - mapped_from);
  used += bytes;
  return record;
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
