/* One-sided and file calls, which are recorded as states. */
#include "recorder.h"

#define WINDOW(name, parameters, arguments) STATE(name, LOG_ONE_SIDED, parameters, arguments)
#define ON_WINDOW(name) WINDOW(name, (MPI_Win win), (win))
#define ON_WINDOW_WITH(name) WINDOW(name, (int value, MPI_Win win), (value, win))
#define EPOCH(name) WINDOW(name, (MPI_Group group, int mode, MPI_Win win), (group, mode, win))
#define ALLOCATE(name)                                                                         \
  WINDOW(name, (MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, void *base, MPI_Win *win), \
         (size, unit, info, comm, base, win))
/* A transfer, and its form that returns a request. */
#define ACCESS(name, rname, parameters, arguments)                     \
  WINDOW(name, (LIST parameters, MPI_Win win), (LIST arguments, win))  \
  WINDOW(rname, (LIST parameters, MPI_Win win, MPI_Request *request), (LIST arguments, win, request))
#define DATA(Buffer) Buffer *data, int count, MPI_Datatype type
#define TARGET int rank, MPI_Aint at, int target_count, MPI_Datatype target_type
#define TARGETED rank, at, target_count, target_type

WINDOW(Win_create, (void *base, MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, MPI_Win *win),
       (base, size, unit, info, comm, win))
WINDOW(Win_create_dynamic, (MPI_Info info, MPI_Comm comm, MPI_Win *win), (info, comm, win))
ALLOCATE(Win_allocate)
ALLOCATE(Win_allocate_shared)
WINDOW(Win_free, (MPI_Win *win), (win))
WINDOW(Win_lock, (int kind, int rank, int mode, MPI_Win win), (kind, rank, mode, win))
ON_WINDOW_WITH(Win_fence)
ON_WINDOW_WITH(Win_unlock)
ON_WINDOW_WITH(Win_lock_all)
ON_WINDOW_WITH(Win_flush)
ON_WINDOW_WITH(Win_flush_local)
ON_WINDOW(Win_unlock_all)
ON_WINDOW(Win_flush_all)
ON_WINDOW(Win_flush_local_all)
ON_WINDOW(Win_sync)
ON_WINDOW(Win_complete)
ON_WINDOW(Win_wait)
EPOCH(Win_post)
EPOCH(Win_start)
ACCESS(Put, Rput, (DATA(const void), TARGET), (data, count, type, TARGETED))
ACCESS(Get, Rget, (DATA(void), TARGET), (data, count, type, TARGETED))
ACCESS(Accumulate, Raccumulate, (DATA(const void), TARGET, MPI_Op op),
       (data, count, type, TARGETED, op))
ACCESS(Get_accumulate, Rget_accumulate,
       (DATA(const void), void *old, int old_count, MPI_Datatype old_type, TARGET, MPI_Op op),
       (data, count, type, old, old_count, old_type, TARGETED, op))
WINDOW(Fetch_and_op,
       (const void *data, void *old, MPI_Datatype type, int rank, MPI_Aint at, MPI_Op op,
        MPI_Win win),
       (data, old, type, rank, at, op, win))
WINDOW(Compare_and_swap,
       (const void *data, const void *expected, void *old, MPI_Datatype type, int rank, MPI_Aint at,
        MPI_Win win),
       (data, expected, old, type, rank, at, win))

#define ON_FILE(name, parameters, arguments) \
  STATE(File_##name, LOG_FILE, (MPI_File file, LIST parameters), (file, LIST arguments))
#define MOVE(verb, Buffer)                                                                        \
  ON_FILE(verb, (DATA(Buffer), MPI_Status *s), (data, count, type, s))                            \
  ON_FILE(verb##_all, (DATA(Buffer), MPI_Status *s), (data, count, type, s))                      \
  ON_FILE(verb##_shared, (DATA(Buffer), MPI_Status *s), (data, count, type, s))                   \
  ON_FILE(verb##_ordered, (DATA(Buffer), MPI_Status *s), (data, count, type, s))                  \
  ON_FILE(verb##_at, (MPI_Offset at, DATA(Buffer), MPI_Status *s), (at, data, count, type, s))    \
  ON_FILE(verb##_at_all, (MPI_Offset at, DATA(Buffer), MPI_Status *s), (at, data, count, type, s)) \
  ON_FILE(i##verb, (DATA(Buffer), MPI_Request *r), (data, count, type, r))                        \
  ON_FILE(i##verb##_all, (DATA(Buffer), MPI_Request *r), (data, count, type, r))                  \
  ON_FILE(i##verb##_shared, (DATA(Buffer), MPI_Request *r), (data, count, type, r))               \
  ON_FILE(i##verb##_at, (MPI_Offset at, DATA(Buffer), MPI_Request *r), (at, data, count, type, r)) \
  ON_FILE(i##verb##_at_all, (MPI_Offset at, DATA(Buffer), MPI_Request *r),                        \
          (at, data, count, type, r))                                                             \
  ON_FILE(verb##_all_begin, (DATA(Buffer)), (data, count, type))                                  \
  ON_FILE(verb##_ordered_begin, (DATA(Buffer)), (data, count, type))                              \
  ON_FILE(verb##_at_all_begin, (MPI_Offset at, DATA(Buffer)), (at, data, count, type))            \
  ON_FILE(verb##_all_end, (Buffer *data, MPI_Status *s), (data, s))                               \
  ON_FILE(verb##_ordered_end, (Buffer *data, MPI_Status *s), (data, s))                           \
  ON_FILE(verb##_at_all_end, (Buffer *data, MPI_Status *s), (data, s))

STATE(File_open, LOG_FILE, (MPI_Comm comm, const char *name, int mode, MPI_Info info, MPI_File *file),
      (comm, name, mode, info, file))
STATE(File_close, LOG_FILE, (MPI_File *file), (file))
STATE(File_delete, LOG_FILE, (const char *name, MPI_Info info), (name, info))
STATE(File_sync, LOG_FILE, (MPI_File file), (file))
ON_FILE(set_size, (MPI_Offset size), (size))
ON_FILE(preallocate, (MPI_Offset size), (size))
ON_FILE(seek, (MPI_Offset at, int whence), (at, whence))
ON_FILE(seek_shared, (MPI_Offset at, int whence), (at, whence))
ON_FILE(set_view,
        (MPI_Offset at, MPI_Datatype unit, MPI_Datatype layout, const char *form, MPI_Info info),
        (at, unit, layout, form, info))
MOVE(read, void)
MOVE(write, const void)
