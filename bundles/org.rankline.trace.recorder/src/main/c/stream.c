/* What happens to a stream when its tail is full. */
#include "stream.h"

/* A long stream gets a larger tail, so that it takes fewer system calls. */
#define LONG_STREAM (512 << 10)
#define LARGE_TAIL (32 << 10)

static void resume(struct stream *stream) {
  uint8_t *body = (uint8_t *)(stream->tail + 1);
  stream->at = body + stream->tail->used;
  stream->end = body + stream->tail->length;
}

bool stream_open(struct stream *stream, int thread, size_t bytes) {
  stream->tail = file_map(LOG_RECORDS, thread, bytes, thread == LOG_DEFINITIONS);
  if (stream->tail) resume(stream);
  return stream->tail != NULL;
}

uint8_t *stream_spill(struct stream *stream, size_t bytes) {
  const uint8_t *from =
      stream->spill ? stream->spill : (uint8_t *)(stream->tail + 1) + stream->tail->used;
  size_t pending = stream->at - from, capacity = 2 * pending + bytes + 4 * RECORD_BYTES;
  uint8_t *larger = allocate(capacity);
  if (!larger) {
    stream->broken = true;
    return NULL;
  }
  memcpy(larger, from, pending);
  free(stream->spill);
  stream->spill = larger;
  stream->end = larger + capacity;
  return stream->at = larger + pending;
}

static bool place(struct stream *stream, const uint8_t *records, size_t bytes) {
  struct log_block *tail = stream->tail;
  if (tail->used + bytes > tail->length) {
    if (!file_seal(tail)) return false;
    if (tail->position >= LONG_STREAM && tail->length < LARGE_TAIL) {
      struct log_block *larger = file_map(LOG_RECORDS, tail->thread, LARGE_TAIL, false);
      if (!larger) return false;
      larger->position = tail->position;
      stream->tail = tail = larger;
    }
  }
  if (bytes > tail->length) {
    struct log_block head = *tail;
    head.used = bytes;
    if (!file_append(&head, records)) return false;
    __atomic_store_n(&tail->position, tail->position + bytes, __ATOMIC_SEQ_CST);
  } else {
    memcpy((uint8_t *)(tail + 1) + tail->used, records, bytes);
    __atomic_store_n(&tail->used, tail->used + bytes, __ATOMIC_RELEASE);
  }
  return true;
}

bool stream_commit_spill(struct stream *stream) {
  stream->broken = stream->broken || !place(stream, stream->spill, stream->at - stream->spill);
  free(stream->spill);
  stream->spill = NULL;
  resume(stream);
  return !stream->broken;
}

/* A record of a few plain operands that follow their length. */
void put_numbers(struct stream *stream, enum log_type type, const int64_t *numbers, int count) {
  uint8_t *first = stream_room(stream, RECORD_BYTES);
  if (!first) return;
  uint8_t *at = first + 2;
  for (int i = 0; i < count; i++) at = put(at, numbers[i]);
  first[0] = type;
  first[1] = at - first - 2;
  stream->at = at;
}

static int run_length(const int32_t *peers, int count) {
  int length = count < 2 ? count : 2;
  while (length < count && peers[length] - peers[length - 1] == peers[1] - peers[0]) length++;
  return length;
}

uint8_t *put_peers(uint8_t *at, const int32_t *peers, int count) {
  int runs = 0;
  for (int i = 0; i < count; i += run_length(peers + i, count - i)) runs++;
  at = put(at, runs);
  for (int i = 0, length; i < count; i += length) {
    length = run_length(peers + i, count - i);
    at = put_signed(at, peers[i]);
    at = put_signed(at, length > 1 ? peers[i + 1] - peers[i] : 0);
    at = put(at, length);
  }
  return at;
}
