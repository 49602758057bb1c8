/* One rank that ends in the way that its argument names. It runs as a child, and the parent prints
 * the whole status, with the flag for a core dump. */
#include <errno.h>
#include <mpi.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static int *volatile nowhere;
static sigjmp_buf before_fault;
static volatile sig_atomic_t taken;
static char own_stack[1 << 16];

static void count(int number) { taken += number > 0; }
static void jump(int number) { siglongjmp(before_fault, number); }

static void leave(int number) { _exit(100 + number); }

static void raise_again(int number) {
  signal(number, SIG_DFL);
  raise(number);
}

static int descend(int depth) {
  volatile char frame[1024];
  frame[0] = (char)depth;
  return depth < 0 ? 0 : descend(depth + 1) + frame[0];
}

static void have_sent(int number) {
  if (fork() == 0) _exit(kill(getppid(), number));
  wait(NULL);
}

static void leave_from_a_stack(int number) {
  sigaction(number, &(struct sigaction){.sa_handler = leave, .sa_flags = SA_ONSTACK}, NULL);
}

static void give_stack(int flags) {
  stack_t old;
  sigaltstack(&(stack_t){.ss_sp = own_stack, .ss_size = sizeof own_stack, .ss_flags = flags}, &old);
  printf("%d,%d,%zu ", old.ss_sp == own_stack, old.ss_flags, old.ss_size);
}

static void write_to_nobody(void) {
  int ends[2];
  if (pipe(ends) != 0 || close(ends[0]) != 0 || write(ends[1], "", 1) != 1) printf("went on ");
}

/* The signal is let in only for the time of one call. */
static void suspend(void) {
  sigset_t set;
  signal(SIGALRM, SIG_DFL);
  sigemptyset(&set);
  sigaddset(&set, SIGALRM);
  sigprocmask(SIG_BLOCK, &set, NULL);
  raise(SIGALRM);
  sigemptyset(&set);
  sigsuspend(&set);
}

/* Between two polls, prints whether sleeps last, and how a signal and bad input end one. */
static void doze(void) {
  int found;
  struct timespec begin, end, rest;
  MPI_Iprobe(0, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  clock_gettime(CLOCK_MONOTONIC, &begin);
  printf("%d ", usleep(120000));
  printf("%d ", nanosleep(&(struct timespec){0, 120000000}, NULL));
  clock_gettime(CLOCK_MONOTONIC, &end);
  printf("%d ", (end.tv_sec - begin.tv_sec) * 1e3 + (end.tv_nsec - begin.tv_nsec) / 1e6 >= 240);
  printf("%d ", nanosleep(&(struct timespec){0, -1}, NULL) < 0 && errno == EINVAL);
  signal(SIGALRM, count);
  ualarm(20000, 20000);
  printf("%d ", nanosleep(&(struct timespec){99, 0}, &rest) < 0 && errno == EINTR && rest.tv_sec);
  ualarm(0, 0);
  errno = EDOM;
  MPI_Iprobe(0, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  printf("%d ", errno == EDOM);
}

/* Prints all that a program can see of its handlers, and outlives several signals. */
static void survive(void) {
  for (int number = 1; number < 32; number++) {
    struct sigaction old;
    sigaction(number, NULL, &old);
    printf("%d:%d,%d,%x ", number, old.sa_handler == SIG_DFL, old.sa_handler == SIG_IGN,
           old.sa_flags & (SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_RESETHAND));
  }
  printf("%d ", signal(SIGTERM, count) == SIG_DFL);
  have_sent(SIGTERM);
  printf("%d ", signal(SIGTERM, SIG_IGN) == count);
  have_sent(SIGTERM);
  signal(SIGSEGV, jump);
  if (!sigsetjmp(before_fault, 1)) *nowhere = 1;
  give_stack(0), give_stack(SS_DISABLE), give_stack(SS_DISABLE);
  int status;
  if (fork() == 0) _exit(raise(SIGUSR2));
  wait(&status);
  printf("%d %d ", taken, WTERMSIG(status));
}

int main(int argc, char **argv) {
  const char *how = argc > 1 ? argv[1] : "";
  setbuf(stdout, NULL);
  if (fork() != 0) {
    int status;
    wait(&status);
    printf("%s %d\n", how, status);
    return 0;
  }
  MPI_Init(NULL, NULL);
  MPI_Barrier(MPI_COMM_WORLD);
  if (!strcmp(how, "fault")) *nowhere = 1;
  if (!strcmp(how, "abort")) abort();
  if (!strcmp(how, "overflow")) return descend(0);
  if (!strcmp(how, "no-stack")) return leave_from_a_stack(SIGSEGV), descend(0);
  if (!strcmp(how, "own-stack")) return give_stack(0), leave_from_a_stack(SIGSEGV), descend(0);
  if (!strcmp(how, "pipe")) signal(SIGPIPE, SIG_DFL), write_to_nobody();
  if (!strcmp(how, "limit")) {
    signal(SIGXFSZ, SIG_DFL);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20});
    return (int)pwrite(fileno(tmpfile()), "", 1, 2 << 20);
  }
  if (!strcmp(how, "suspend")) suspend();
  if (!strcmp(how, "term")) have_sent(SIGTERM);
  if (!strcmp(how, "again")) signal(SIGINT, raise_again), have_sent(SIGINT);
  if (!strcmp(how, "leave")) signal(SIGUSR1, leave), have_sent(SIGUSR1);
  if (!strcmp(how, "once")) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = count, .sa_flags = SA_RESETHAND}, NULL);
    *nowhere = 1;
  }
  if (!strcmp(how, "kill")) {
    if (fork() == 0) _exit(usleep(600000) + kill(getppid(), SIGKILL));
    MPI_Recv(&argc, 1, MPI_INT, 0, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  if (!strcmp(how, "survive")) survive();
  if (!strcmp(how, "doze")) doze();
  return MPI_Finalize();
}
