/* One rank polls in vain in several ways, between calls of MPI_Barrier. For each it prints its
 * name, and the milliseconds that it lasted, worked, slept, and spent in slow polls. */
#include <fcntl.h>
#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define MILLIS 60.0

static MPI_Request request, slow_request;
static double worked, slept, stalled;
static int file;

static double millis(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

static void test(void) {
  int done;
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
}

static double compute(double length) {
  double begin = millis(), end;
  while ((end = millis()) < begin + length) continue;
  return end - begin;
}

static void work(double length) { worked += compute(length); }

static void nap(int micros) {
  double begin = millis();
  usleep(micros);
  slept += millis() - begin;
}

static void spin(void) {
  for (int i = 0; i < 1000; i++) test();
}

static void alternate(void) {
  for (int i = 0, found; i < 1000; i++) {
    MPI_Testall(1, &request, &found, MPI_STATUSES_IGNORE);
    MPI_Comm_rank(MPI_COMM_WORLD, &found);
    MPI_Iprobe(0, 8, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  }
}

static void yield(void) {
  for (int i = 0; i < 10; i++) test(), sched_yield();
}

static void doze(void) { nap(1), test(); }
static void rest(void) { nap(1000), test(); }
static void slices(void) { work(0.03), test(); }
static void chunks(void) { work(2), test(); }
static void both(void) { work(1), nap(1000), test(); }

static void store(void) {
  static char block[1 << 16];
  double begin = millis();
  if (pwrite(file, block, sizeof block, 0) < 0 || fsync(file) != 0) MPI_Abort(MPI_COMM_WORLD, 1);
  worked += millis() - begin;
  test();
}

/* MPI calls this inside each poll of the generalized request. */
static int query(void *state, MPI_Status *status) {
  (void)state;
  stalled += compute(2);
  MPI_Status_set_cancelled(status, 0);
  return MPI_Status_set_elements(status, MPI_BYTE, 0);
}

static int release(void *state) { return state ? MPI_ERR_OTHER : MPI_SUCCESS; }
static int cancel(void *state, int complete) { return complete ? MPI_SUCCESS : release(state); }

static void slow(void) {
  int done;
  MPI_Status status;
  MPI_Request_get_status(slow_request, &done, &status);
}

static void loop(void (*turn)(void)) {
  for (double end = millis() + MILLIS; millis() < end;) turn();
}

static void measure(const char *name, void (*first)(void), void (*then)(void)) {
  worked = slept = stalled = 0;
  double begin = millis();
  test();
  loop(first);
  if (then) loop(then);
  double length = millis() - begin;
  MPI_Barrier(MPI_COMM_WORLD);
  printf("%s %f %f %f %f\n", name, length, worked, slept, stalled);
}

int main(void) {
  int value = 0, received;
  MPI_Init(NULL, NULL);
  MPI_Irecv(&received, 1, MPI_INT, 0, 7, MPI_COMM_WORLD, &request);
  MPI_Grequest_start(query, release, cancel, NULL, &slow_request);
  MPI_Grequest_complete(slow_request);
  file = open("stored", O_WRONLY | O_CREAT, 0600);
  MPI_Barrier(MPI_COMM_WORLD);
  measure("spin", spin, NULL);
  measure("alternate", alternate, NULL);
  measure("yield", yield, NULL);
  measure("doze", doze, NULL);
  measure("rest", rest, NULL);
  measure("slices", slices, NULL);
  measure("chunks", chunks, NULL);
  measure("both", both, NULL);
  measure("store", store, NULL);
  measure("slow", slow, NULL);
  measure("shift", slices, spin);
  MPI_Send(&value, 1, MPI_INT, 0, 7, MPI_COMM_WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Wait(&slow_request, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}
