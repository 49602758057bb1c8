/* The layout of a rank's file, RANKLINE_TRACE_DIR/rank-<rank>-<world>-<pid>.rlog.
 *
 * A log_header comes first. Blocks follow back to back to the file's end, each a log_block and a
 * body. Blocks are only appended, and one that the file's end cuts off does not count. Numbers in
 * structures are in the writer's byte order, which `order` shows.
 *
 * Each thread writes a stream of records, and the process one more, of definitions. A stream is a
 * string of bytes, of which each LOG_RECORDS block holds a piece, made of whole records. To read a
 * stream, sort its pieces by position, pass over one that adds nothing, and stop at a hole.
 *
 * A thread writes into a small mapped block, its tail. When that is full, it appends a copy, and
 * uses the tail again for a later position. So the file always holds all that was written, also
 * after a kill. To follow a running rank, read the LOG_STATUS blocks first, then each piece's
 * position, used and bytes, and drop the piece if its position has changed meanwhile.
 *
 * Times are nanoseconds of the host's monotonic clock.
 */
#ifndef RANKLINE_LOG_H
#define RANKLINE_LOG_H

#include <stdint.h>

#define LOG_MAGIC "RANKLOG3"
#define LOG_ORDER 0x01020304u

enum log_state {
  LOG_RUNNING = 0,   /* still so after SIGKILL or _exit */
  LOG_FINISHED = 1,  /* MPI_Finalize returned, or the last MPI_Session_finalize */
  LOG_ABORTED = 2,   /* it called MPI_Abort with `code` */
  LOG_EXITED = 3,    /* it left with the status `code`, and did not finalize */
  LOG_SIGNALLED = 4, /* the signal `code` ended it */
};

/* The file could not be mapped, and was copied from memory. Unless the rank ended in an orderly
 * way, what it did after `seen` is missing. */
#define LOG_COPIED 1
/* The disk had no room even for the totals of some calls, so those in the file are lower bounds. */
#define LOG_UNCOUNTED 2
/* Time off the core was measured, so a thread without LOG_OFF_CORE records had none to speak of. */
#define LOG_SEES_OFF_CORE 4
/* While it was LOG_RUNNING, `seen` was renewed every LOG_BEAT_NANOS, whatever the program did. So
 * the job lasted until the latest `seen` of its ranks, and a rank that is still LOG_RUNNING with a
 * much earlier one vanished before the others were ended. */
#define LOG_BEATS 8
#define LOG_BEAT_NANOS 50000000
/* The signal came because a stack overflowed. */
#define LOG_OVERFLOWED 16
/* Its threads were sampled, so one without LOG_SAMPLE records did next to nothing outside MPI. */
#define LOG_SAMPLED 32

enum log_sender {
  LOG_NOBODY = 0,
  LOG_FAULT = 1,   /* one of its own instructions */
  LOG_ITSELF = 2,  /* abort, raise, or a write to a broken pipe */
  LOG_OUTSIDE = 3, /* another process, such as the launcher */
  LOG_KERNEL = 4   /* a limit, a timer or the terminal */
};

struct log_header { /* 256 bytes */
  char magic[8];      /*   0 */
  uint32_t order;     /*   8 */
  int32_t rank, size; /*  12, 16: in its world */
  int32_t state;      /*  20: enum log_state */
  int32_t code;       /*  24 */
  int32_t pid;        /*  28 */
  /* Alike in all ranks of a world. Two worlds differ in it if their launcher numbers its jobs. */
  uint64_t world;  /*  32 */
  uint64_t clock;  /*  40: alike in ranks that read one and the same clock, and in no others */
  int64_t started; /*  48: when it entered MPI_Init or its first MPI_Session_init */
  int64_t date;    /*  56: the host's wall clock at `started`, in nanoseconds since 1970 */
  int64_t seen;    /*  64: a time at which it was alive; that of its end, unless LOG_RUNNING */
  int64_t stopped; /*  72: when the timeline stopped for good, or 0 */
  int32_t error;   /*  80: why it stopped: an errno, or 0 for the limit */
  uint32_t flags;  /*  84 */
  int64_t limit;   /*  88: in bytes, for all ranks together, as last worked out */
  /* The signal that ended it. In another state than LOG_SIGNALLED: one from whose handler the
   * program had not come back, as when that calls MPI_Abort or _exit. Otherwise 0. */
  int32_t signal;  /*  96 */
  int32_t sender;  /* 100: of that signal, an enum log_sender */
  int32_t struck;  /* 104: 1 + the thread that took that signal, or 0 if that is not known */
  char unused[20]; /* 108 */
  char host[128];  /* 128: ends with a 0 */
};

enum log_block_type { /* a reader passes over others */
  LOG_RECORDS = 1,    /* `used` bytes of the stream, from `position` on */
  LOG_STATUS = 2,     /* a log_status; one for each thread */
  LOG_TOTALS = 3,     /* `used` bytes of log_total; a thread may have several such blocks */
  LOG_WAITS = 4,      /* log_waits that go on from the status's; only a thread's last block counts */
  LOG_STACKS = 5      /* `used` bytes of log_stack; the block's own thread is LOG_DEFINITIONS */
};

#define LOG_DEFINITIONS (-1)

struct log_block { /* 24 bytes */
  uint32_t type;     /*  0 */
  int32_t thread;    /*  4: from 0, which initialized MPI; or LOG_DEFINITIONS */
  uint32_t length;   /*  8: of the body, a multiple of 8 */
  uint32_t used;     /* 12 */
  uint64_t position; /* 16 */
};

/* ---- Records ----
 *
 * A record is a byte of type, then its operands. Plain ones are unsigned LEB128, and those marked
 * s: are zigzag LEB128. Others:
 *   dt       adds to the stream's time, which begins at 0. All else happens at the stream's time.
 *   call     twice the call's id in calls.tsv, and 1 more for its _c form.
 *   comm     the number of a communicator, window or file in this file. The world is 0.
 *   s:peer   a rank in this process's world, or one of the three below.
 *   s:bytes  -1 if not known.
 *   request  0 for none. Otherwise 1 + the zigzag of its difference from the stream's last request
 *            (at first 0). Requests count from 1 in a process, and any of its threads may end one.
 *   text     a length, and so many bytes.
 *   peers    a number of runs, and for each s:peer, s:stride, count.
 *
 * A call is written when it has returned, in one piece from its LOG_ENTER to its LOG_LEAVE; until
 * then it is in the log_status. One that failed has no records between those but for what it did
 * achieve, and MPI_PROC_NULL leaves none. A call nests in another if a callback made it.
 */
#define LOG_ANY (-1)     /* a wildcard, as peer or tag; no root; every target */
#define LOG_UNKNOWN (-2) /* a process of some other world */
#define LOG_LINKED (-3)  /* LOG_LINKED - k is rank k of the remote group of the comm's link */

enum log_type {
  LOG_ENTER = 1,      /* call, dt */
  LOG_LEAVE = 2,      /* dt: ends the innermost call */
  LOG_ADVANCE = 3,    /* dt */
  LOG_ON = 4,         /* comm: of a call with no other record to say it; MPI_Pready's channel */
  LOG_COMPLETE = 5,   /* request: a send, collective, one-sided or file call is done */
  LOG_CANCELLED = 6,  /* request: it moved no message */
  LOG_FREED = 7,      /* request: it goes on, but the program will not see its end */
  LOG_COLLECTIVE = 8, /* comm, s:peer (the root), s:bytes (this rank's share), request */
  /* peers. After a LOG_COLLECTIVE: those from which it receives anything, where that is not all
   * that its kind implies. After a LOG_SYNC: the group of MPI_Win_post or MPI_Win_start. */
  LOG_PEERS = 9,
  LOG_ACCESS = 10,  /* comm (a window or file), s:peer (the target), s:bytes, request */
  LOG_SYNC = 11,    /* comm (a window), s:peer (the target), enum log_lock */
  LOG_PROBING = 12, /* comm, s:peer, s:tag: what a probe asks for */
  /* dt, length, spun, repeats, n, and n times: call, count, total, shortest, longest - shortest.
   * A run of polls that found nothing new, outside any other record of them. It begins at dt, and
   * moves the stream's time on by its length. `total` is the time inside the calls. Of the time
   * between them, `spun` lay in gaps of under a microsecond. `repeats` of them succeeded, but
   * only told again what was known. Where count is 1, shortest and longest are left out. */
  LOG_POLLS = 13,
  LOG_USER_EVENT = 14, /* dt, s:event, comm, text (empty, or MPE's 32 bytes) */

  /* A pause is the whole process's. Calls that begin in it are neither on the timeline nor in the
   * totals, and the last two records keep the pairing right across it. */
  LOG_PAUSE = 15,   /* dt */
  LOG_RESUME = 16,  /* dt */
  LOG_HIDDEN = 17,  /* the next record, a message or the end of a request, is of such a call */
  LOG_SKIPPED = 18, /* enum log_kind (send, receive, collective), comm, s:peer, s:tag, count */

  /* From 32 to 63, the operands follow their length in bytes. A reader passes over a type that it
   * does not know, and over operands after the last that it knows. None moves the stream's time.
   * Those up to LOG_COUNTER, but for LOG_SITE, are in the stream of definitions, where each is
   * written before its first use. */
  LOG_FACT = 32, /* text key, text value: "mpi", "cores" (as 0-3,8), "command" (words end in 0) */
  /* comm, enum log_object, parent comm, link comm, key, rank, peers (the members), peers (the
   * remote group). No members means the parent's groups.
   *
   * Members agree on the key. With a link of 0, the world and the key identify the communicator.
   * Otherwise it spans worlds, and descends from the intercommunicator `link`, which may be itself;
   * then that link, the key and the members identify it. The two ends of a link have one key, and
   * are the matching log_objects whose calls overlap in time. */
  LOG_COMM = 33,
  LOG_NAME = 34,       /* comm, text: the last one stands */
  LOG_USER_STATE = 35, /* s:start event, s:end event, text name, text colour, text format */
  LOG_USER_SOLO = 36,  /* s:event, s:event again, and the same texts */
  /* module (from 1), text path, text build id (its bytes, or empty), size, modified: a program or
   * library. The path is absolute, but for that of the kernel's own code, "[vdso]". The file's size,
   * and its time in seconds since 1970, are 0 if they are not known. */
  LOG_MODULE = 37,
  /* context (from 1), parent (the caller, or 0), module, address: a frame of a stack. The address
   * is the one that addr2line takes for the module's file: that of the instruction that was running,
   * or a return address less 1. With a module of 0, it is an enum log_frame. */
  LOG_CONTEXT = 38,
  LOG_SITE = 39, /* context, or 0: of the thread's calls and polls that follow */
  /* thread, n, and n times: time, 2 * weight + blocked, context. The thread spent `weight` there,
   * on a core or else `blocked` in a sleep or in I/O. Both numbers are microseconds. The first time
   * counts from the header's `started`, and each other from the one before.
   *
   * A thread's samples are in the order of time, and none is taken inside a call or in a pause. On a
   * core, the weight is its CPU time since it was last looked at, and so right only on average:
   * it may reach back over short calls and sleeps. A thread may have samples and no status. */
  LOG_SAMPLE = 40,
  /* time, cpu, resident: at so many microseconds after `started`, the process had used `cpu`
   * microseconds on all cores together, and had `resident` bytes in memory. */
  LOG_COUNTER = 41,
  /* before, inside, working, earlier: time in which the thread was ready, but had no core. It is
   * about the next LOG_ENTER or LOG_POLLS. `before` lay between the last call and that record,
   * and `inside` in the call. Of a run of polls, `working` lay in what LOG_BETWEEN calls work, and
   * `inside` in the rest. `earlier` lay in short calls, or between them, within the millisecond
   * before. A call that has others nested in it tells nothing of its own inside. */
  LOG_OFF_CORE = 42,
  /* The fields of a log_between, for the LOG_POLLS that comes next. Files of the first recorders
   * with this layout have none; there `spun` is the best guess at `idle`. */
  LOG_BETWEEN = 43,
  /* call, n. The LOG_COLLECTIVE that comes next is a start of the persistent collective that this
   * call made, as the n-th on its communicator, from 1. Members may start these in any order. */
  LOG_MADE_BY = 44,

  /* Messages: request, then those of comm, s:peer, s:tag and s:bytes whose bit (1, 2, 4, 8) is
   * added to the type. The others are as in the stream's last record of that type, at first 0. */
  LOG_SEND = 0x40,
  LOG_POST = 0x50,    /* what a receive asks for; bytes is 0 */
  LOG_RECEIVE = 0x60, /* what it got; this ends its request */
  /* What a probe found. A matched probe takes the message's place in the order of receives, and has
   * a request, which the LOG_POST of MPI_Imrecv and the LOG_RECEIVE repeat. */
  LOG_FOUND = 0x70,

  LOG_SHORT_ENTER = 0x80 /* plus a call below 128; dt */
};

enum log_frame {
  LOG_CUT = 0,       /* an outermost frame that stands for callers that are not known */
  LOG_GENERATED = 1, /* code in no file, such as a JVM compiles */
  LOG_NAMED = 2      /* an interpreter's frame; text function, text file and line follow */
};

enum log_lock { LOG_NO_LOCK, LOG_SHARED, LOG_EXCLUSIVE };

enum log_object {
  LOG_COMMUNICATOR = 0,
  LOG_WINDOW = 1,
  LOG_FILE = 2,
  LOG_CHANNEL = 3,   /* carries the messages of one partitioned send and its receive */
  LOG_SPAWNED = 4,   /* a link: to the world that MPI_Comm_spawn started, */
  LOG_PARENT = 5,    /* and from there back, made within its MPI_Init */
  LOG_ACCEPTED = 6,  /* a link: by MPI_Comm_accept, */
  LOG_CONNECTED = 7, /* and MPI_Comm_connect */
  LOG_JOINED = 8     /* a link: both ends of MPI_Comm_join */
};

/* ---- What is kept in place ---- */

/* The calls of one kind that ended after the timeline had stopped. A call that was on the timeline
 * by then, and is left open there, is not counted again. */
struct log_total { /* 48 bytes */
  uint64_t call, count;
  int64_t total, exclusive, shortest, longest;
};

/* What a thread did outside the polls of a run. It was idle if it only spun, slept or yielded, or
 * lost its core while it did so. It worked if it computed or did I/O, or lost its core over that.
 * What is left of the time cannot be told. */
struct log_between { /* 40 bytes */
  int64_t idle, work; /* of the time between the run's polls */
  int64_t gap;        /* from the run's end to the next call, poll, user's event or pause; or 0 */
  int64_t gap_idle, gap_work;
};

/* Where a thread was last seen outside MPI. If its status shows a call, that call's site counts
 * instead, unless this is the thread that a fault has `struck`. */
struct log_stack { /* 16 bytes */
  int32_t thread;
  uint32_t context; /* 0: not known, or the thread has ended */
  int64_t time;
};

enum log_kind {
  LOG_SENDING = 1,
  LOG_RECEIVING = 2,
  LOG_COLLECTING = 3,
  LOG_PEEKING = 4,
  LOG_ACCESSING = 5, /* the tag is an enum log_lock */
  /* No operation, but one of the only peers that the call needs: a source of a blocking collective
   * on a neighbourhood, or one of the group of MPI_Win_start or of a call such as
   * MPI_Comm_create_group. */
  LOG_NEEDING = 6
};

/* An operation that a call waits for. After the timeline has stopped, comm may be undefined. */
struct log_wait { /* 32 bytes */
  int32_t kind, comm, peer, tag;
  int64_t bytes;
  uint64_t request; /* 0: the call's own operation, which is in no record yet */
};

#define LOG_MOST_WAITS 24
#define LOG_MOST_POLLS 8

/* What a thread is doing. A call or run of polls that began no later than its stream's time is in
 * the stream already, and does not count here.
 *
 * The any and some forms of wait and test need one of the operations, and so may a loop of several
 * polls; other calls need all. Some of them may be done already, as their messages show.
 * The list goes on in the `used` bytes of a LOG_WAITS block. If `waiting` is more than both hold,
 * it is cut short, and the rest are among the process's open requests. That of MPI_Waitall or
 * MPI_Testall is whole while the timeline lasts. */
struct log_status { /* 1256 bytes; earlier recorders wrote 1208 or 1248 */
  uint32_t call;     /*  0: the one that it is in, or 0; also in a pause and after the stop */
  uint32_t waiting;  /*  4: how many operations that call, or else the polls, wait for */
  int64_t entered;   /*  8 */
  int64_t begin;     /* 16: of the run of polls, as in LOG_POLLS, or 0 if there is none */
  int64_t end, spun; /* 24, 32 */
  uint64_t repeats;  /* 40 */
  uint64_t polled;   /* 48: how many of `polls` are in use */
  struct log_total polls[LOG_MOST_POLLS]; /*  56: not yet in the totals */
  struct log_wait waits[LOG_MOST_WAITS];  /* 440: the first of `waiting` */
  struct log_between between;             /* 1208: of the run of polls */
  uint32_t site, polls_site;              /* 1248, 1252: contexts of `call` and of the run, or 0 */
};

#endif
