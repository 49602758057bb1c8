/* Usage: big-otf2 FOLDER RANKS ROUNDS
 * Writes FOLDER/big.otf2 with the OTF2 library: a non-blocking ring, 19 events a round and rank. */
#include <otf2/otf2.h>
#include <stdio.h>
#include <stdlib.h>

enum { COMPUTE, IRECV, ISEND, WAITALL, ALLREDUCE, TEST, REGIONS, ROUND_NS = 10000 };
static const char *const names[] = {"compute",       "MPI_Irecv", "MPI_Isend",     "MPI_Waitall",
                                    "MPI_Allreduce", "MPI_Test",  "MPI_COMM_WORLD"};

static OTF2_FlushType always(void *user, OTF2_FileType type, OTF2_LocationRef location,
                             void *caller, bool last) {
  (void)user, (void)type, (void)location, (void)caller, (void)last;
  return OTF2_FLUSH;
}

static void write_round(OTF2_EvtWriter *w, uint32_t left, uint32_t right, uint64_t round) {
  uint64_t time = round * ROUND_NS, receive = 2 * round, send = receive + 1;
  for (uint32_t region = 0; region < REGIONS; region++) {
    OTF2_EvtWriter_Enter(w, NULL, time += 400, region);
    if (region == IRECV) {
      OTF2_EvtWriter_MpiIrecvRequest(w, NULL, time, receive);
    } else if (region == ISEND) {
      OTF2_EvtWriter_MpiIsend(w, NULL, time, right, 0, 1, 4096, send);
    } else if (region == WAITALL) {
      OTF2_EvtWriter_MpiIrecv(w, NULL, time += 400, left, 0, 1, 4096, receive);
      OTF2_EvtWriter_MpiIsendComplete(w, NULL, time, send);
    } else if (region == ALLREDUCE) {
      OTF2_EvtWriter_MpiCollectiveBegin(w, NULL, time);
      OTF2_EvtWriter_MpiCollectiveEnd(w, NULL, time += 400, OTF2_COLLECTIVE_OP_ALLREDUCE, 0,
                                      OTF2_UNDEFINED_UINT32, 8, 8);
    } else if (region == TEST) {
      OTF2_EvtWriter_MpiRequestTest(w, NULL, time, send);
    }
    OTF2_EvtWriter_Leave(w, NULL, time += 400, region);
  }
}

static void define(OTF2_GlobalDefWriter *w, uint32_t ranks, uint64_t rounds, uint64_t *members) {
  const uint32_t none = OTF2_UNDEFINED_UINT32;
  OTF2_GlobalDefWriter_WriteClockProperties(w, 1000000000, 0, rounds * ROUND_NS, 0);
  for (uint32_t i = 0; i <= REGIONS; i++) {
    OTF2_GlobalDefWriter_WriteString(w, i, names[i]);
  }
  for (uint32_t i = 0; i < REGIONS; i++) {
    OTF2_GlobalDefWriter_WriteRegion(w, i, i, i, i, OTF2_REGION_ROLE_FUNCTION, OTF2_PARADIGM_USER,
                                     0, none, 0, 0);
  }
  OTF2_GlobalDefWriter_WriteSystemTreeNode(w, 0, 0, 0, none);
  for (uint32_t rank = 0; rank < ranks; rank++) {
    char text[32];
    uint32_t name = REGIONS + 1 + 2 * rank;
    snprintf(text, sizeof text, "rank %u", rank);
    OTF2_GlobalDefWriter_WriteString(w, name, text);
    snprintf(text, sizeof text, "thread of rank %u", rank);
    OTF2_GlobalDefWriter_WriteString(w, name + 1, text);
    OTF2_GlobalDefWriter_WriteLocationGroup(w, rank, name, OTF2_LOCATION_GROUP_TYPE_PROCESS, 0,
                                            none);
    OTF2_GlobalDefWriter_WriteLocation(w, rank, name + 1, OTF2_LOCATION_TYPE_CPU_THREAD,
                                       19 * rounds, rank);
    members[rank] = rank;
  }
  OTF2_GlobalDefWriter_WriteGroup(w, 0, REGIONS, OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_MPI,
                                  0, ranks, members);
  OTF2_GlobalDefWriter_WriteGroup(w, 1, REGIONS, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI, 0,
                                  ranks, members);
  OTF2_GlobalDefWriter_WriteComm(w, 0, REGIONS, 1, none, 0);
}

int main(int argc, char **argv) {
  if (argc != 4) {
    fputs("usage: big-otf2 FOLDER RANKS ROUNDS\n", stderr);
    return 2;
  }
  uint32_t ranks = (uint32_t)strtoul(argv[2], NULL, 10);
  uint64_t rounds = strtoull(argv[3], NULL, 10);
  OTF2_Archive *archive =
      OTF2_Archive_Open(argv[1], "big", OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN,
                        4 * OTF2_CHUNK_SIZE_MIN, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
  uint64_t *members = calloc(ranks, sizeof *members);
  if (archive == NULL || members == NULL) {
    free(members);
    return 1;
  }
  static const OTF2_FlushCallbacks flush = {always, NULL};
  OTF2_Archive_SetFlushCallbacks(archive, &flush, NULL);
  OTF2_Archive_SetSerialCollectiveCallbacks(archive);
  OTF2_Archive_OpenEvtFiles(archive);
  OTF2_Archive_OpenDefFiles(archive);
  for (uint32_t rank = 0; rank < ranks; rank++) {
    OTF2_EvtWriter *w = OTF2_Archive_GetEvtWriter(archive, rank);
    for (uint64_t round = 0; round < rounds; round++) {
      write_round(w, (rank + ranks - 1) % ranks, (rank + 1) % ranks, round);
    }
    OTF2_Archive_CloseEvtWriter(archive, w);
    OTF2_Archive_CloseDefWriter(archive, OTF2_Archive_GetDefWriter(archive, rank));
  }
  OTF2_Archive_CloseEvtFiles(archive);
  OTF2_Archive_CloseDefFiles(archive);
  define(OTF2_Archive_GetGlobalDefWriter(archive), ranks, rounds, members);
  free(members);
  return OTF2_Archive_Close(archive) != OTF2_SUCCESS;
}
