/* The Python frames of a thread, as places. */
#ifndef RANKLINE_PYTHON_H
#define RANKLINE_PYTHON_H

#include "stack.h"

#pragma GCC visibility push(hidden)

/* Stands for a module's index in the place of a Python line. */
#define PLACE_PYTHON 0xffff

struct python_line {
  uint64_t key;
  int line;
  const char *file;
  char function[];
};

/* When a thread's frames are read, which decides how far they can be trusted. */
enum python_moment {
  PYTHON_CALLING,     /* by itself, in a call that the interpreter has made */
  PYTHON_INTERRUPTED, /* by itself, in a signal's handler */
  PYTHON_ELSEWHERE    /* by another thread */
};

/* Looks for CPython in the process. Without one, the others find nothing. */
void python_start(void);

/* The rest take no lock, allocate nothing, and may change errno. */

/* The interpreter's state for the calling thread, or NULL. */
const void *python_thread(void);
/* How many of the places lie below the interpreter's innermost; all, if it has none. */
int python_depth(const place *places, int count);
/* Gives the frames, innermost first, of which the last may be PLACE_CUT. */
int python_frames(const void *thread, enum python_moment moment, place *places, int most);
/* Puts the frames in the place of the interpreter's own and its callers. Returns the new count. */
int python_replace(const void *thread, enum python_moment moment, place *places, int count, int most);
const struct python_line *python_line_at(place where);

#pragma GCC visibility pop

#endif
