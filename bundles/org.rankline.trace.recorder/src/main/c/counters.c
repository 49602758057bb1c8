/* Reads the process's CPU time and resident memory at each beat, and writes where they change. */
#include "sampling.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHANGE_IN_CORES 0.1 /* and a tenth of the use */
#define CHANGE_IN_MEMORY 64 /* one part in so many */
#define FINEST_SHARE 1024   /* of the run so far: no two readings are closer */

struct reading {
  int64_t time, cpu, resident;
};

static struct reading written, previous;
static int file = -1;
static struct stat identity;

/* The file stays open, so that the program's own descriptors get the numbers that it expects. */
static int64_t read_resident(void) {
  char text[128], *at;
  struct stat present;
  bool ours = file >= 0 && fstat(file, &present) == 0 && present.st_ino == identity.st_ino &&
              present.st_dev == identity.st_dev;
  if (ours) {
    ssize_t length = pread(file, text, sizeof text - 1, 0);
    text[length < 0 ? 0 : length] = 0;
  } else {
    read_small_file("/proc/self/statm", text, sizeof text);
  }
  at = text + strcspn(text, " ");
  return strtoll(at, NULL, 10) * sysconf(_SC_PAGESIZE);
}

static struct reading read_all(void) {
  int64_t resident = read_resident(), cpu = clock_nanos(CLOCK_PROCESS_CPUTIME_ID);
  return (struct reading){system_time(), cpu, resident};
}

static void write_reading(struct reading reading) {
  uint8_t *at = reading.time > written.time ? definition_begin(RECORD_BYTES) : NULL;
  if (!at) return;
  at = put(put(at, micros_since_start(reading.time)), reading.cpu / 1000);
  definition_end(LOG_COUNTER, put(at, reading.resident));
  written = reading;
}

static double cores(struct reading from, struct reading to) {
  return (double)(to.cpu - from.cpu) / (double)(to.time - from.time);
}

static bool use_has_changed(struct reading latest) {
  if (previous.time == written.time) return false;
  double before = cores(written, previous), change = cores(previous, latest) - before;
  return (change < 0 ? -change : change) > CHANGE_IN_CORES * (1 + before);
}

void counters_start(void) {
  if (written.time) return;
  file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file >= 0 && fstat(file, &identity) != 0) file = -1;
  write_reading(previous = read_all());
}

/* A steady stretch is written each time that the run has grown by an eighth, in case it is killed. */
void counters_read(bool last) {
  int64_t time = system_time(), age = time - header->started, span = time - previous.time;
  if (!timeline || header->state != LOG_RUNNING || span < LOG_BEAT_NANOS / 5) return;
  if (!last && (paused || span < age / FINEST_SHARE)) return;
  struct reading latest = read_all();
  bool moved = llabs(latest.resident - written.resident) > written.resident / CHANGE_IN_MEMORY;
  if (moved || use_has_changed(latest)) write_reading(previous);
  if (moved || last || time - written.time > age / 8 + LOG_BEAT_NANOS) write_reading(latest);
  previous = latest;
}
