/* The process's stream of definitions, which begins with the facts of the run. */
#include "stream.h"

#include <pthread.h>
#include <stdio.h>

#define HEAD_BYTES 11 /* a type and a length */

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct stream stream;

uint8_t *definition_begin(size_t bytes) {
  if (recording && !timeline) return NULL;
  pthread_mutex_lock(&mutex);
  uint8_t *at = stream_room(&stream, HEAD_BYTES + bytes);
  if (!at) pthread_mutex_unlock(&mutex);
  return at ? at + HEAD_BYTES : NULL;
}

bool definition_end(enum log_type type, const uint8_t *end) {
  const uint8_t *operands = stream.at + HEAD_BYTES;
  size_t length = end - operands;
  *stream.at = type;
  uint8_t *at = put(stream.at + 1, length);
  memmove(at, operands, length);
  stream.at = at + length;
  bool kept = stream_commit(&stream);
  pthread_mutex_unlock(&mutex);
  return kept;
}

static void define_fact(const char *key, const char *value, size_t length) {
  uint8_t *at = definition_begin(RECORD_BYTES + length);
  if (at) definition_end(LOG_FACT, put_text(put_text(at, key, strlen(key)), value, length));
}

static size_t read_cores(char *text, size_t capacity) {
  static const char key[] = "Cpus_allowed_list:\t";
  read_small_file("/proc/self/status", text, capacity);
  const char *line = strstr(text, key);
  if (!line) return 0;
  size_t length = strcspn(line + strlen(key), "\n");
  memmove(text, line + strlen(key), length);
  return length;
}

/* The facts fit into the first tail, so they are kept whatever the limit. */
bool definitions_start(const char *mpi) {
  static char command[4096], cores[8192];
  size_t command_length = read_small_file("/proc/self/cmdline", command, sizeof command);
  size_t cores_length = read_cores(cores, sizeof cores), mpi_length = strcspn(mpi, "\n");
  size_t bytes = (command_length + cores_length + mpi_length + 1024) & ~(size_t)7;
  if (!stream_open(&stream, LOG_DEFINITIONS, bytes)) return false;
  define_fact("mpi", mpi, mpi_length);
  define_fact("cores", cores, cores_length);
  define_fact("command", command, command_length);
  return true;
}
