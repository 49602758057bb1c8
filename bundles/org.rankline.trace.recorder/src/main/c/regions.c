/* MPI_Pcontrol: levels 0 and 1 pause and resume the recording, and others carry users' regions,
 * from mpe.h and rankline.f90. Those of rankline.py come through a function of their own. */
#include "transfer.h"

#include <stdarg.h>

#include "mpe.h"

/* The levels of rankline.f90. */
#define LETTERS 0x53 /* in the top byte, above three letters of a name */
#define BEGINS 0x524c0003
#define ENDS 0x524c0004

#define NAME_BYTES 255 /* of a longer name, the rest is dropped */
#define NAMED_EVENTS 0x40000000

/* Pale, to stand apart from MPI's calls. */
static const char *const colours[] = {"khaki",          "darkseagreen", "tan",       "thistle",
                                      "lightsteelblue", "rosybrown",    "darkkhaki", "cadetblue"};

static struct table described; /* the named regions, by their first event */
static __thread struct {
  size_t length;
  char text[NAME_BYTES + 1];
} spelled;

/* The texts are the name, colour and format. */
static void define(int first, int last, const char *const texts[3]) {
  size_t bytes = RECORD_BYTES;
  for (int i = 0; i < 3; i++) bytes += strlen(texts[i]);
  uint8_t *at = definition_begin(bytes);
  if (!at) return;
  at = put_signed(put_signed(at, first), last);
  for (int i = 0; i < 3; i++) at = put_text(at, texts[i], strlen(texts[i]));
  definition_end(first == last ? LOG_USER_SOLO : LOG_USER_STATE, at);
}

static void describe(va_list list) {
  int first = va_arg(list, int);
  int last = va_arg(list, int);
  const char *texts[3];
  for (int i = 0; i < 3; i++) {
    const char *text = va_arg(list, const char *);
    texts[i] = text ? text : "";
  }
  define(first, last, texts);
}

/* NULL if the timeline has stopped. */
static struct stream *own_stream(void) {
  struct thread *thread = self.thread ? self.thread : thread_attach();
  return thread ? thread_catch_up(thread) : NULL;
}

static void put_event(struct stream *stream, int event, int32_t comm, const char *info) {
  PUT_RECORD(stream, LOG_USER_EVENT, RECORD_BYTES + sizeof(MPE_LOG_BYTES),
             at = put_signed(put_time(stream, at, now(&self.thread->anchor)), event);
             at = put_text(put(at, comm), info, info ? sizeof(MPE_LOG_BYTES) : 0));
  stream_commit(stream);
}

static void mark(va_list list) {
  struct stream *stream = own_stream();
  if (!stream) return;
  struct comm *comm = comm_hold(va_arg(list, MPI_Comm));
  int event = va_arg(list, int);
  put_event(stream, event, comm ? comm->number : world.number, va_arg(list, const char *));
  comm_release(comm);
}

/* Ranks meet their regions in any order, so a region's two events are made from its name. */
void rankline_region(const char *name, int begins) {
  if (!recording || paused || header->state != LOG_RUNNING) return;
  struct stream *stream = own_stream();
  if (!stream) return;
  int first = NAMED_EVENTS | (hash_text(name) >> 35) << 1;
  lock();
  bool known = table_find(&described, first);
  unlock();
  if (!known) {
    const char *colour = colours[first / 2 % (sizeof colours / sizeof *colours)];
    define(first, first + 1, (const char *[]){name, colour, ""});
    table_count(&described, first);
  }
  put_event(stream, begins ? first : first + 1, world.number, NULL);
}

static void control(int level) {
  if (level == 0 || level == 1) {
    pause_set(level == 0);
  } else if (level >> 24 == LETTERS) {
    for (int letters = level & 0xffffff; letters && spelled.length < NAME_BYTES; letters >>= 8) {
      spelled.text[spelled.length++] = letters & 0xff;
    }
  } else if (level == BEGINS || level == ENDS) {
    spelled.text[spelled.length] = 0;
    spelled.length = 0;
    rankline_region(spelled.text, level == BEGINS);
  }
}

/* The Fortran layers call this name, with a level alone. */
int PMPI_Pcontrol(const int level, ...) {
  if (recording) control(level);
  return MPI_SUCCESS;
}

int MPI_Pcontrol(const int level, ...) {
  if (!recording) return MPI_SUCCESS;
  va_list list;
  va_start(list, level);
  if (level == RANKLINE_DESCRIBE) {
    describe(list);
  } else if (level == RANKLINE_EVENT && !paused) {
    mark(list);
  } else {
    control(level);
  }
  va_end(list);
  return MPI_SUCCESS;
}
