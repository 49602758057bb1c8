/* Spends known times in known functions. Build with -O2 -g; with -DPLUGIN=name, as a plug-in. */
#define _GNU_SOURCE
#include <time.h>

#define APART __attribute__((noipa))

static inline __attribute__((always_inline)) double cpu_millis(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

#define SPIN(millis)                                              \
  for (double end = cpu_millis() + (millis); cpu_millis() < end;) \
    for (volatile int i = 0; i < 20000; i++)

#ifdef PLUGIN
APART static void PLUGIN(void) { SPIN(120); }

int run(void) {
  PLUGIN();
  return 0;
}
#else
#include <dlfcn.h>
#include <mpi.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static sem_t started, never;
static volatile int sink;
static char *volatile memory;

APART static void heavy(void) { SPIN(300); }

APART static void light(void) { SPIN(100); }

APART static void unseen(void) { SPIN(60); }

APART static void *early(void *unused) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, NULL);
  sem_wait(&started);
  SPIN(150);
  return unused;
}

APART static void *brief(void *unused) {
  SPIN(2);
  return unused;
}

APART static void *idle(void *unused) {
  sem_wait(&never);
  return unused;
}

APART static void handler(int number) { SPIN(100 + 0 * number); }

APART static void raiser(void) {
  signal(SIGUSR1, handler);
  sink = raise(SIGUSR1);
}

APART static void recurse(int depth) {
  if (depth) recurse(depth - 1);
  if (!depth) SPIN(100);
  sink = depth;
}

APART static void clocks(void) {
  struct timespec time;
  for (double end = cpu_millis() + 100; cpu_millis() < end;) {
    for (int i = 0; i < 5000; i++) clock_gettime(CLOCK_MONOTONIC, &time);
  }
}

APART static void aligned(int length) {
  volatile char line[64] __attribute__((aligned(64))), any[length];
  line[0] = any[0] = 0;
  SPIN(100);
  sink = line[0] + any[0];
}

/* As the kernels of BLAS, it has no call frame information. */
void bare(long turns);
#ifdef __x86_64__
__asm__(".text; .type bare, @function; bare: push %rbx; push %rbp; sub $200, %rsp; xor %ebp, %ebp;"
        "1: dec %rdi; jnz 1b; add $200, %rsp; pop %rbp; pop %rbx; ret; .size bare, .-bare");
#else
APART void bare(long turns) {
  while (turns--) sink = 0;
}
#endif

APART static void assembly(void) {
  for (double end = cpu_millis() + 100; cpu_millis() < end;) bare(1000000);
}

/* As in BLAS, the kernel is called through a pointer, by a function with a frame pointer. */
APART static void driver(void (*kernel)(long), int length) {
  volatile char any[length];
  any[0] = 0;
  for (double end = cpu_millis() + 100; cpu_millis() < end;) kernel(1000000 + any[0]);
}

APART static void sleeper(void) { sink = usleep(100000); }

APART static void napper(void) {
  for (int i = 0; i < 200; i++) usleep(300);
}

APART static void between_naps(void) { SPIN(1); }

APART static void reader(void) {
  int ends[2];
  char byte;
  if (pipe(ends) == 0 && fork() == 0) {
    usleep(500000);
    _exit(write(ends[1], "", 1) < 0);
  }
  sink = read(ends[0], &byte, 1);
}

APART static void locked_out(void) {
  struct timespec until;
  clock_gettime(CLOCK_REALTIME, &until);
  until.tv_nsec += 200000000;
  if (until.tv_nsec >= 1000000000) until.tv_sec++, until.tv_nsec -= 1000000000;
  sink = sem_timedwait(&never, &until);
}

APART static void load(const char *path) {
  void *plugin = dlopen(path, RTLD_NOW);
  ((int (*)(void))dlsym(plugin, "run"))();
  sink = dlclose(plugin);
}

static void reduce(void *in, void *out, int *count, MPI_Datatype *type) {
  (void)in, (void)out, (void)count, (void)type;
  unseen();
}

static void work(void) {
  pthread_t thread;
  heavy();
  light();
  for (int i = 0; i < 100; i++) {
    pthread_create(&thread, NULL, brief, NULL);
    pthread_join(thread, NULL);
  }
  raiser();
  recurse(1000);
  clocks();
  aligned(10);
  assembly();
  driver(bare, 100);
  load("./first.so");
  load("./second.so");
}

static void wait_around(int rank) {
  sleeper();
  napper();
  for (int i = 0; i < 200; i++) between_naps(), usleep(1000);
  reader();
  locked_out();
  MPI_Pcontrol(0);
  unseen();
  usleep(20000);
  MPI_Pcontrol(1);
  MPI_Op op;
  int in = 0, out;
  MPI_Op_create(reduce, 1, &op);
  MPI_Allreduce(&in, &out, 1, MPI_INT, op, MPI_COMM_WORLD);
  size_t bytes = 64 << 20;
  memory = rank ? NULL : malloc(bytes);
  if (memory) memset(memory, 1, bytes);
  usleep(120000);
  free(memory);
}

APART static void spin_for_ever(void) {
  for (;;) sink = 0;
}

APART static void block_for_ever(void) { sink = sem_wait(&never); }

APART static void *crash(void *nothing) {
  // cppcheck-suppress nullPointer
  *(volatile int *)nothing = 1; /* the faulting line */
  return nothing;
}

APART static void jump(int (*nowhere)(void)) { sink = nowhere(); /* the faulting line */ }

/* Rank 0 ends as told, and rank 1 waits for it. */
APART static void end(const char *how, int rank) {
  pthread_t thread;
  if (rank == 0) {
    if (!strcmp(how, "spin")) spin_for_ever();
    if (!strcmp(how, "block")) block_for_ever();
    if (!strcmp(how, "crash")) crash(NULL);
    if (!strcmp(how, "jump")) jump((int (*)(void))8);
    if (!strcmp(how, "exit")) exit(3);
    if (!strcmp(how, "thread") && !pthread_create(&thread, NULL, crash, NULL)) block_for_ever();
  }
  sink = MPI_Barrier(MPI_COMM_WORLD);
}

int main(int count, char **arguments) {
  pthread_t first, second;
  int rank;
  sem_init(&started, 0, 0);
  sem_init(&never, 0, 0);
  pthread_create(&first, NULL, early, NULL);
  pthread_create(&second, NULL, idle, NULL);
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (!strcmp(arguments[1], "work")) {
    sem_post(&started);
    work();
    pthread_join(first, NULL);
  } else if (!strcmp(arguments[1], "wait")) {
    wait_around(rank);
  } else {
    end(arguments[1], rank);
  }
  return MPI_Finalize();
}
#endif
