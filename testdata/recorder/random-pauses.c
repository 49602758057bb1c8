/* Rank 0 sends, and rank 1 receives with and without wildcards and waits in a random order. Each
 * pauses the recording at times of its own. A message has as many bytes as the number of the request
 * that receives it, or none for a blocking receive. Rank 1 prints how many messages were both sent
 * and completed outside a pause. The argument is a seed. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define MESSAGES 2000
#define SLOTS 6

static char rooms[SLOTS + 1][MESSAGES];

int main(int argc, char **argv) {
  MPI_Request requests[SLOTS];
  int me, sending = 1, receiving = 1, begun = 0, whole = 0, shown[SLOTS] = {0};
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  unsigned seed = atoi(argv[1]);
  for (int i = 0; i < SLOTS; i++) requests[i] = MPI_REQUEST_NULL;
  for (int i = 0; i < MESSAGES; i++) {
    if (rand_r(&seed) % 15 == 0) sending = !sending;
    if (rand_r(&seed) % 15 == 0) receiving = !receiving;
    int tag = rand_r(&seed) % 3, asked = rand_r(&seed) % 3 ? tag : MPI_ANY_TAG;
    int slot = rand_r(&seed) % (SLOTS + 1), bytes = slot == SLOTS ? 0 : ++begun;
    MPI_Pcontrol(me == 0 ? sending : receiving);
    if (me == 0) {
      MPI_Send(rooms[0], bytes, MPI_BYTE, 1, tag, MPI_COMM_WORLD);
    } else if (slot == SLOTS) {
      MPI_Recv(rooms[slot], MESSAGES, MPI_BYTE, 0, asked, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      whole += sending && receiving;
    } else {
      MPI_Wait(requests + slot, MPI_STATUS_IGNORE);
      whole += shown[slot] && receiving;
      MPI_Irecv(rooms[slot], MESSAGES, MPI_BYTE, 0, asked, MPI_COMM_WORLD, requests + slot);
      shown[slot] = sending;
    }
  }
  MPI_Pcontrol(1);
  MPI_Waitall(SLOTS, requests, MPI_STATUSES_IGNORE);
  for (int i = 0; i < SLOTS; i++) whole += shown[i];
  if (me == 1) printf("%d\n", whole);
  return MPI_Finalize();
}
