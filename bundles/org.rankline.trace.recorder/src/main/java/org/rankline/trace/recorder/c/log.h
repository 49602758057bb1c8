/* The layout of a rank's file, RANKLINE_TRACE_DIR/rank-<world rank>-<pid>.rlog.
 *
 * A header of LOG_HEADER_BYTES comes first, then records, back to back, each a multiple of 4 bytes
 * long. Numbers are in the writer's byte order, which `order` shows. A record's `kind` is stored
 * last, so a killed rank leaves only whole records: they end at a `kind` of 0 or at the file's end.
 *
 * Times are nanoseconds of the host's monotonic clock. They ascend within a thread. Records of
 * different threads are interleaved, and may be out of order against each other.
 */
#ifndef RANKLINE_LOG_H
#define RANKLINE_LOG_H

#include <stdint.h>

#define LOG_MAGIC "RANKLOG2" /* RANKLOG1 is the same, without short records */
#define LOG_ORDER 0x01020304u
#define LOG_HEADER_BYTES 256

enum log_state {
  LOG_RUNNING = 0,  /* still so if the rank crashed or was killed */
  LOG_FINISHED = 1, /* MPI_Finalize returned */
  LOG_STOPPED = 2   /* the recording ended early, for the errno in `error`; the program went on */
};

/* At this rank's `time`, rank 0's clock read time + offset. A `time` of 0 means not measured. */
struct log_clock {
  int64_t time, offset;
};

struct log_header {
  char magic[8];          /*   0 */
  uint32_t order;         /*   8 */
  int32_t rank, size;     /*  12, 16: in MPI_COMM_WORLD */
  int32_t state, error;   /*  20, 24 */
  int32_t pid;            /*  28 */
  struct log_clock start; /*  32 */
  struct log_clock end;   /*  48 */
  uint64_t job;           /*  64: alike in all ranks of one MPI_COMM_WORLD; ns since 1970 */
  char host[184];         /*  72: ends with a 0 */
};

enum log_type {
  LOG_NAME = 1,      /* log_text: names `call` before its first use; a = enum log_family */
  LOG_ENTER = 2,     /* log_enter: written before the call runs */
  LOG_LEAVE = 3,     /* log_head alone */
  LOG_IDLE = 4,      /* log_idle: in place of LOG_LEAVE, ends a run of polls that found nothing */
  LOG_SEND = 5,      /* log_message: a send begins; has the time of its LOG_ENTER */
  LOG_POST = 6,      /* log_message: what a receive or probe asks for; peer, tag may be LOG_ANY */
  LOG_RECEIVE = 7,   /* log_message: a receive completed; the true peer, tag and size */
  LOG_COMPLETE = 8,  /* log_request: a non-blocking send or collective completed */
  LOG_CANCELLED = 9, /* log_request: the send or receive was cancelled, and moved no message */
  LOG_COLLECTIVE = 10, /* log_message: follows LOG_ENTER; peer = root's WORLD rank or LOG_ANY */
  LOG_COMM = 11,       /* log_comm: precedes every use of its number */
  LOG_COMM_FREE = 12,  /* log_enter */
  LOG_USER_STATE = 13, /* log_text: a, b = start and end event; texts: name, colour, format */
  LOG_USER_SOLO = 14,  /* log_text: a = event; texts: name, colour, format */
  LOG_USER_EVENT = 15  /* log_text: a = event, b = comm; no texts, or MPE's 32 info bytes */
};

enum log_family {
  LOG_POINT_TO_POINT = 0,
  LOG_COMPLETION = 1,
  LOG_GROUP_CALL = 2,
  LOG_MANAGEMENT = 3,
  LOG_ONE_SIDED = 4,
  LOG_FILE = 5
};

#define LOG_ANY (-1)
#define LOG_WORLD 0 /* the number of MPI_COMM_WORLD, which also stands in where a call has none */
#define LOG_SELF 1

#pragma pack(push, 4)

struct log_head {  /* 16 bytes */
  uint32_t kind;   /* type | length of the whole record in bytes << 8 */
  uint16_t thread; /* from 0, which called MPI_Init */
  uint16_t call;   /* in LOG_NAME, LOG_ENTER, LOG_LEAVE and LOG_IDLE; a number of this file only */
  int64_t time;
};

struct log_enter { /* 24 bytes */
  struct log_head head;
  int32_t comm, unused;
};

/* Its time and count are raised in place while the thread goes on polling. */
struct log_idle { /* 24 bytes */
  struct log_head head;
  uint64_t polls;
};

/* Lies between the LOG_ENTER and LOG_LEAVE of its call. MPI_PROC_NULL leaves no message. */
struct log_message { /* 40 bytes */
  struct log_head head;
  int32_t comm;
  int32_t peer; /* a rank of comm, or of its remote group if it has one */
  int32_t tag;
  uint32_t request; /* 0 in a blocking call; else from 1, new for each transfer of this rank */
  int64_t bytes;    /* of a collective: this rank's own share */
};

struct log_request { /* 24 bytes */
  struct log_head head;
  uint32_t request, unused;
};

/* Followed by size + remote_size world ranks as int32, -1 for a process of another world. A size of
 * 0 stands for all world ranks in order, with no list. */
struct log_comm { /* 40 bytes, then the members */
  struct log_head head;
  int32_t comm;        /* a number of this file only, never used again */
  int32_t rank;        /* this process in the local group */
  int32_t size;        /* of the local group */
  int32_t remote_size; /* above 0 for an intercommunicator */
  uint64_t key;        /* alike in all members, of both groups, and in no other communicator */
};

/* Followed by its texts, each ending with a 0. */
struct log_text { /* 24 bytes, then the texts */
  struct log_head head;
  int32_t a, b;
};

#pragma pack(pop)

/* Fresh pages of the file are the dearest part of recording, so the commonest records have a short
 * form. It follows a record of its own thread whose type has a short form too. Its `kind` is
 * type | LOG_SHORT | nanoseconds since that record << 8. A short LOG_LEAVE is its `kind` alone, and
 * ends the latest LOG_ENTER in the file, which is its thread's. */
#define LOG_SHORT 0x80
#define LOG_SHORT_NANOS (1 << 24)

struct log_short_enter { /* 8 bytes */
  uint32_t kind;
  uint16_t call, comm;
};

struct log_short_request { /* 8 bytes */
  uint32_t kind, request;
};

struct log_short_message { /* 20 bytes */
  uint32_t kind;
  uint16_t comm;
  uint16_t peer; /* one more than log_message's */
  int32_t tag;
  uint32_t request, bytes;
};

#endif
