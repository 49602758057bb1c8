// Does at once all that a sampler is known to break, and fails if it sees anything of one.
#define OMPI_SKIP_MPICXX
#include <dlfcn.h>
#include <link.h>
#include <mpi.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <vector>

#define CHECK(condition)                               \
  do {                                                 \
    if (!(condition)) {                                \
      std::fprintf(stderr, "not so: %s\n", #condition); \
      _exit(1);                                        \
    }                                                  \
  } while (0)

using Clock = std::chrono::steady_clock;

static std::atomic<bool> done;
static std::atomic<long> profiled, queued, caught;

static void spin(int turns) {
  for (volatile int i = 0; i < turns; i++) {
  }
}

__attribute__((noipa)) static void thrower(int depth) {
  std::vector<int> cleaned(8);
  if (!depth) throw std::runtime_error("thrown");
  thrower(depth - 1);
}

static void throwing() {
  try {
    thrower(8);
  } catch (const std::runtime_error &) {
  }
}

static void loading() {
  void *plugin = dlopen("./first.so", RTLD_NOW);
  CHECK(plugin && dlclose(plugin) == 0);
  dl_iterate_phdr([](dl_phdr_info *, size_t, void *) { return 0; }, nullptr);
}

static void allocating() {
  for (size_t bytes = 1; bytes < 1 << 20; bytes *= 3) {
    void *volatile memory = std::malloc(bytes);
    std::free(memory);
  }
}

static void forking() {
  pid_t child = fork();
  if (!child) {
    spin(100000);
    execl("/bin/true", "true", nullptr);
    _exit(1);
  }
  int status;
  CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void sleeping() {
  spin(20000);
  auto begun = Clock::now();
  CHECK(usleep(50) == 0 && Clock::now() - begun >= std::chrono::microseconds(50));
  pollfd none = {-1, 0, 0};
  CHECK(poll(&none, 1, 0) == 0);
}

static void keeping_errno() {
  volatile int *error = &errno;
  *error = EDOM;
  spin(200000);
  CHECK(*error == EDOM);
}

static void expecting_no_signal() {
  sigset_t set;
  timespec at_once = {0, 0};
  spin(200000);
  sigpending(&set);
  sigdelset(&set, SIGPROF), sigdelset(&set, SIGCHLD);
  CHECK(sigisemptyset(&set));
  sigfillset(&set);
  sigdelset(&set, SIGPROF), sigdelset(&set, SIGCHLD);
  CHECK(sigtimedwait(&set, nullptr, &at_once) == -1 && errno == EAGAIN);
}

// Leaves less of its stack than the kernel needs to deliver a signal.
static void *fill_stack(void *) {
  pthread_attr_t attributes;
  void *bottom;
  size_t bytes;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &bottom, &bytes);
  pthread_attr_destroy(&attributes);
  volatile char filler[(char *)__builtin_frame_address(0) - (char *)bottom - 600];
  filler[0] = 0;
  spin(3000000);
  return filler[0] ? bottom : nullptr;
}

static void starting_small_threads() {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN);
  CHECK(pthread_create(&thread, &attributes, fill_stack, nullptr) == 0);
  pthread_join(thread, nullptr);
}

int main(int count, char **arguments) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  int level;
  MPI_Init_thread(&count, &arguments, MPI_THREAD_FUNNELED, &level);
  std::vector<std::thread> threads;
  for (auto turn : {throwing, throwing, loading, allocating, forking, sleeping, keeping_errno,
                    expecting_no_signal, starting_small_threads}) {
    threads.emplace_back([turn] {
      while (!done) turn();
    });
  }
  signal(SIGPROF, [](int) { profiled++; });
  for (int number = SIGRTMIN; number <= SIGRTMAX; number++) signal(number, [](int) { caught++; });
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  itimerval often = {{0, 5000}, {0, 5000}};
  setitimer(ITIMER_PROF, &often, nullptr);
  auto end = Clock::now() + std::chrono::milliseconds(std::atoi(arguments[1]));
  while (Clock::now() < end || !profiled) {
#pragma omp parallel num_threads(2)
    spin(300000);
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++) queued += raise(number) == 0;
    MPI_Barrier(MPI_COMM_SELF);
  }
  done = true;
  for (std::thread &thread : threads) thread.join();
  CHECK(caught == queued);
  CHECK(setuid(getuid()) == 0); // which signals every thread
  return MPI_Finalize();
}
