/* Writing the records of log.h to a stream. What is put counts only once it is committed. */
#ifndef RANKLINE_STREAM_H
#define RANKLINE_STREAM_H

#include "base.h"

#pragma GCC visibility push(hidden)

#define RECORD_BYTES 64 /* enough for any record without a list or a text */

struct message {
  int32_t comm, peer, tag;
  int64_t bytes;
};

struct stream {
  uint8_t *at, *end; /* in the tail, or in the spill while what is put does not fit there */
  struct log_block *tail;
  int64_t time;
  uint64_t request;
  struct message last[4]; /* by type */
  uint8_t *spill;
  bool broken; /* something put was lost */
};

/* stream.c */
bool stream_open(struct stream *stream, int thread, size_t bytes);
uint8_t *stream_spill(struct stream *stream, size_t bytes);
bool stream_commit_spill(struct stream *stream);
void put_numbers(struct stream *stream, enum log_type type, const int64_t *numbers, int count);
uint8_t *put_peers(uint8_t *at, const int32_t *peers, int count);
#define PEERS_BYTES(count) (5 + 15 * (size_t)(count))

/* definitions.c. A definition is begun, written and ended; if there is no room, only begun. */
bool definitions_start(const char *mpi);
uint8_t *definition_begin(size_t bytes);
bool definition_end(enum log_type type, const uint8_t *end);

/* Where to put up to so many bytes, after which the caller moves `at`. NULL without memory. */
HOT uint8_t *stream_room(struct stream *stream, size_t bytes) {
  return RARELY((size_t)(stream->end - stream->at) < bytes) ? stream_spill(stream, bytes)
                                                            : stream->at;
}

/* False if the timeline has stopped, and all since the last commit is lost. */
HOT bool stream_commit(struct stream *stream) {
  if (RARELY(stream->spill || stream->broken)) return stream_commit_spill(stream);
  __atomic_store_n(&stream->tail->used, stream->at - (uint8_t *)(stream->tail + 1),
                   __ATOMIC_RELEASE);
  return true;
}

HOT uint8_t *put(uint8_t *at, uint64_t value) {
  for (; value >= 0x80; value >>= 7) *at++ = value | 0x80;
  *at++ = value;
  return at;
}

HOT uint64_t zigzag(int64_t value) { return (uint64_t)value << 1 ^ -(uint64_t)(value < 0); }

HOT uint8_t *put_signed(uint8_t *at, int64_t value) { return put(at, zigzag(value)); }

HOT uint8_t *put_text(uint8_t *at, const char *text, size_t length) {
  at = put(at, length);
  return length ? mempcpy(at, text, length) : at;
}

HOT uint8_t *put_time(struct stream *stream, uint8_t *at, int64_t time) {
  int64_t since = time - stream->time;
  stream->time = time;
  return put(at, since);
}

HOT uint8_t *put_request(struct stream *stream, uint8_t *at, uint64_t request) {
  if (!request) return put(at, 0);
  int64_t since = request - stream->request;
  stream->request = request;
  return put(at, 1 + zigzag(since));
}

/* Puts a record of at most so many bytes. The operands are statements that move `at`. */
#define PUT_RECORD(stream, type, bytes, ...)  \
  do {                                        \
    uint8_t *at = stream_room(stream, bytes); \
    if (RARELY(!at)) break;                   \
    *at++ = type;                             \
    __VA_ARGS__;                              \
    (stream)->at = at;                        \
  } while (0)

HOT void put_timed(struct stream *stream, int type, int64_t time) {
  PUT_RECORD(stream, type, RECORD_BYTES, at = put_time(stream, at, time));
}

HOT void put_ending(struct stream *stream, enum log_type type, uint64_t request) {
  PUT_RECORD(stream, type, RECORD_BYTES, at = put_request(stream, at, request));
}

HOT void put_message(struct stream *stream, enum log_type type, const struct message *message,
                     uint64_t request) {
  struct message *last = &stream->last[(type - LOG_SEND) >> 4];
  uint8_t *first = stream_room(stream, RECORD_BYTES);
  if (RARELY(!first)) return;
  uint8_t *at = put_request(stream, first + 1, request);
  int changed = 0;
  if (last->comm != message->comm) changed |= 1, at = put(at, last->comm = message->comm);
  if (last->peer != message->peer) changed |= 2, at = put_signed(at, last->peer = message->peer);
  if (last->tag != message->tag) changed |= 4, at = put_signed(at, last->tag = message->tag);
  if (last->bytes != message->bytes) changed |= 8, at = put_signed(at, last->bytes = message->bytes);
  *first = type + changed;
  stream->at = at;
}

#pragma GCC visibility pop

#endif
