/*
 * The C half of org.rankline.kernel.NativeTransport, built on the target by its own mpicc.
 *
 * Only Java's int and long cross the border, and memory is allocated on this side, so the file needs
 * no jni.h and one build serves every Java. A function that calls MPI returns MPI's error code.
 */
#define _POSIX_C_SOURCE 200112L
#include <mpi.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define JAVA(name) Java_org_rankline_kernel_NativeTransport_##name
#define JNI __attribute__((unused)) void *env, __attribute__((unused)) void *type
#define AT(address) ((void *)(intptr_t)(address))

/* SLOTS is twice Transport.WINDOW. */
enum { TAG = 1, ALIGNMENT = 4096, SLOTS = 128 };

static MPI_Request requests[SLOTS];
static MPI_Status statuses[SLOTS];

int32_t JAVA(mpiInit)(JNI) { return MPI_Init(NULL, NULL); }

int32_t JAVA(mpiFinalize)(JNI) { return MPI_Finalize(); }

int32_t JAVA(mpiRank)(JNI) {
  int rank = -1;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

int32_t JAVA(mpiSize)(JNI) {
  int size = -1;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  return size;
}

/* The byte of the processor's name at this index, or 0 past its end. */
int32_t JAVA(mpiHostByte)(JNI, int32_t index) {
  char name[MPI_MAX_PROCESSOR_NAME];
  int length = 0;
  MPI_Get_processor_name(name, &length);
  return index < length ? (unsigned char)name[index] : 0;
}

int32_t JAVA(mpiSend)(JNI, int64_t buffer, int32_t bytes, int32_t peer) {
  return MPI_Send(AT(buffer), bytes, MPI_BYTE, peer, TAG, MPI_COMM_WORLD);
}

int32_t JAVA(mpiRecv)(JNI, int64_t buffer, int32_t bytes, int32_t peer) {
  return MPI_Recv(AT(buffer), bytes, MPI_BYTE, peer, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int32_t JAVA(mpiIsend)(JNI, int64_t buffer, int32_t bytes, int32_t peer, int32_t slot) {
  return MPI_Isend(AT(buffer), bytes, MPI_BYTE, peer, TAG, MPI_COMM_WORLD, &requests[slot]);
}

int32_t JAVA(mpiIrecv)(JNI, int64_t buffer, int32_t bytes, int32_t peer, int32_t slot) {
  return MPI_Irecv(AT(buffer), bytes, MPI_BYTE, peer, TAG, MPI_COMM_WORLD, &requests[slot]);
}

int32_t JAVA(mpiWaitall)(JNI, int32_t slots) { return MPI_Waitall(slots, requests, statuses); }

int32_t JAVA(mpiBcast)(JNI, int64_t buffer, int32_t bytes) {
  return MPI_Bcast(AT(buffer), bytes, MPI_BYTE, 0, MPI_COMM_WORLD);
}

int32_t JAVA(mpiAllreduce)(JNI, int64_t out, int64_t in, int32_t ints) {
  return MPI_Allreduce(AT(out), AT(in), ints, MPI_INT32_T, MPI_SUM, MPI_COMM_WORLD);
}

int32_t JAVA(mpiAlltoall)(JNI, int64_t out, int64_t in, int32_t bytes) {
  return MPI_Alltoall(AT(out), bytes, MPI_BYTE, AT(in), bytes, MPI_BYTE, MPI_COMM_WORLD);
}

int32_t JAVA(mpiBarrier)(JNI) { return MPI_Barrier(MPI_COMM_WORLD); }

int32_t JAVA(mpiGather)(JNI, int64_t mine, int32_t longs, int64_t all) {
  return MPI_Gather(AT(mine), longs, MPI_INT64_T, AT(all), longs, MPI_INT64_T, 0, MPI_COMM_WORLD);
}

/* Memory whose pages exist already, or 0. Untouched pages would all be one page of zeros. */
int64_t JAVA(reserve)(JNI, int64_t bytes) {
  void *memory = NULL;
  if (posix_memalign(&memory, ALIGNMENT, (size_t)bytes + sizeof(int64_t)) != 0) {
    return 0;
  }
  return (intptr_t)memset(memory, 1, (size_t)bytes);
}

void JAVA(release)(JNI, int64_t buffer) { free(AT(buffer)); }

void JAVA(put)(JNI, int64_t buffer, int64_t offset, int64_t value) {
  memcpy(AT(buffer + offset), &value, sizeof value);
}

int64_t JAVA(get)(JNI, int64_t buffer, int64_t offset) {
  int64_t value = 0;
  memcpy(&value, AT(buffer + offset), sizeof value);
  return value;
}
