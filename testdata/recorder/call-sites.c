/* Calls MPI from stacks that are easy to mix up. For each MPI_Barrier it prints the lines of this
 * file that lead to it, outermost first. Its arguments are two builds of it with -DPLUGIN=1 and 2. */
#include <alloca.h>
#include <dlfcn.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>

#define APART __attribute__((noipa))
#define CALL(call) (lines[depth++] = __LINE__, call, (void)depth--)
#define BARRIER() CALL((tell(), MPI_Barrier(MPI_COMM_SELF)))

#ifdef PLUGIN
extern __thread int lines[], depth;
void tell(void);

#if PLUGIN == 1
void plugin(void) { BARRIER(); }
#else
void plugin(void) { BARRIER(); }
#endif

#else
__thread int lines[64], depth;

APART void tell(void) {
  for (int i = 0; i < depth; i++) printf("%d%c", lines[i], i + 1 < depth ? ' ' : '\n');
}

APART static void shared(void) { BARRIER(); }
APART static void left(void) { CALL(shared()); }
APART static void right(void) { CALL(shared()); }

APART static void branch(unsigned path) {
  if (path == 1) {
    BARRIER();
  } else if (path & 1) {
    CALL(branch(path >> 1));
  } else {
    CALL((branch(path >> 1), fflush(stdout)));
  }
}

APART static void touch(void *memory) { (void)memory; }

/* Calls MPI with the stack pointer at `floor`, whoever called it, and leaves what lies above. */
APART static void level(const char *floor) {
  /* cppcheck-suppress allocaCalled */
  touch(alloca((char *)__builtin_frame_address(0) - floor));
  BARRIER();
}

APART static void small(const char *floor) { CALL(level(floor)); }

APART static void large(const char *floor) {
  char untouched[8192];
  touch(untouched);
  CALL(level(floor));
}

/* The words that the first stack went by are all still there under the second. */
APART static void stale(void) {
  void (*volatile ways[])(const char *) = {small, large};
  for (volatile int i = 0; i < 4; i++) CALL(ways[i % 2]((char *)__builtin_frame_address(0) - 32768));
}

APART static void *in_thread(void *unused) {
  CALL(left());
  CALL(right());
  return unused;
}

APART static void load(const char *path) {
  void *library = dlopen(path, RTLD_NOW);
  CALL(((void (*)(void))dlsym(library, "plugin"))());
  dlclose(library);
}

int main(int argc, char **argv) {
  int provided;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
  for (volatile int round = 0; round < 2; round++) {
    void (*volatile ways[])(void) = {left, right};
    for (volatile int i = 0; i < 4; i++) CALL(ways[i % 2]());
    for (unsigned path = 1; path < 32; path++) CALL(branch(path));
    CALL(stale());
    for (volatile int i = 1; i < argc; i++) CALL(load(argv[i]));
    pthread_t thread;
    pthread_create(&thread, NULL, in_thread, NULL);
    pthread_join(thread, NULL);
  }
  MPI_Finalize();
  return 0;
}
#endif
