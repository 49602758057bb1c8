/* One rank polls in vain in several ways, with an MPI_Barrier after each. For each it prints its name,
 * and by its own clocks the milliseconds that it lasted, computed, slept, and spent on a core. */
#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define MILLIS 60.0

static MPI_Request request;
static double worked, slept;

static double millis(clockid_t clock) {
  struct timespec t;
  clock_gettime(clock, &t);
  return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

static void test(void) {
  int done;
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
}

static void work(double length) {
  double begin = millis(CLOCK_MONOTONIC), end;
  while ((end = millis(CLOCK_MONOTONIC)) < begin + length) continue;
  worked += end - begin;
}

static void nap(int micros) {
  double begin = millis(CLOCK_MONOTONIC);
  usleep(micros);
  slept += millis(CLOCK_MONOTONIC) - begin;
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
static void crumbs(void) { work(0.002), test(); }

static void loop(void (*turn)(void)) {
  for (double end = millis(CLOCK_MONOTONIC) + MILLIS; millis(CLOCK_MONOTONIC) < end;) turn();
}

static void measure(const char *name, void (*first)(void), void (*then)(void)) {
  worked = slept = 0;
  double begin = millis(CLOCK_MONOTONIC), cpu = millis(CLOCK_THREAD_CPUTIME_ID);
  test();
  loop(first);
  if (then) loop(then);
  double length = millis(CLOCK_MONOTONIC) - begin;
  cpu = millis(CLOCK_THREAD_CPUTIME_ID) - cpu;
  MPI_Barrier(MPI_COMM_WORLD);
  printf("%s %f %f %f %f\n", name, length, worked, slept, cpu);
}

int main(void) {
  int value = 0, received;
  MPI_Init(NULL, NULL);
  MPI_Irecv(&received, 1, MPI_INT, 0, 7, MPI_COMM_WORLD, &request);
  measure("spin", spin, NULL);
  measure("alternate", alternate, NULL);
  measure("yield", yield, NULL);
  measure("doze", doze, NULL);
  measure("rest", rest, NULL);
  measure("slices", slices, NULL);
  measure("chunks", chunks, NULL);
  measure("both", both, NULL);
  measure("crumbs", crumbs, NULL);
  measure("shift", slices, spin);
  MPI_Send(&value, 1, MPI_INT, 0, 7, MPI_COMM_WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  return MPI_Finalize();
}
