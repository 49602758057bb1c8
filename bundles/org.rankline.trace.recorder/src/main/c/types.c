/* The sizes of datatypes. MPI is asked only about one that it has accepted. */
#include "call.h"

uint64_t type_epoch = 1; /* a thread's cached sizes are good until a type is freed */

static struct table sizes; /* one more than the size, by handle */

static int64_t learn(MPI_Datatype type) {
  MPI_Count size = -1;
  if (type == MPI_DATATYPE_NULL) return 0;
  if (PMPI_Type_size_x(type, &size) != MPI_SUCCESS || size < 0) return -1;
  lock();
  struct slot *slot = table_put(&sizes, KEY(type), (void *)(uintptr_t)(size + 1));
  if (slot) slot->first = (void *)(uintptr_t)(size + 1);
  unlock();
  return size;
}

/* Knowing the common ones gives a size to a first send that never returns. */
void types_start(void) {
  const MPI_Datatype common[] = {MPI_BYTE,   MPI_CHAR,     MPI_INT,   MPI_UNSIGNED,
                                 MPI_LONG,   MPI_LONG_LONG, MPI_FLOAT, MPI_DOUBLE,
                                 MPI_PACKED, MPI_UNSIGNED_CHAR};
  for (size_t i = 0; i < sizeof common / sizeof *common; i++) learn(common[i]);
}

int64_t type_look_up(struct cached_type *cached, MPI_Datatype type, bool trusted) {
  lock();
  uint64_t epoch = type_epoch;
  const struct slot *slot = table_find(&sizes, KEY(type));
  int64_t size = slot ? (int64_t)(uintptr_t)slot->first - 1 : -1;
  unlock();
  if (size < 0 && trusted) size = learn(type);
  if (size >= 0) *cached = (struct cached_type){type, epoch, size};
  return size;
}

int type_committed(int result, const MPI_Datatype *type) {
  if (recording && !self.inside && result == MPI_SUCCESS) learn(*type);
  return result;
}

void type_freeing(const MPI_Datatype *type) {
  if (!recording || !type) return;
  lock();
  struct slot *slot = table_find(&sizes, KEY(*type));
  if (slot) {
    table_remove(&sizes, slot);
    type_epoch++;
  }
  unlock();
}
