/* One rank that ends in the way that its argument names. */
#include <mpi.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int *volatile nowhere;
static sigjmp_buf before_fault;
static volatile sig_atomic_t taken;

static void count(int number) { taken += number > 0; }
static void jump(int number) { siglongjmp(before_fault, number); }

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
  int status;
  if (fork() == 0) _exit(raise(SIGUSR2));
  wait(&status);
  printf("%d %d\n", taken, WTERMSIG(status));
}

int main(int argc, char **argv) {
  const char *how = argc > 1 ? argv[1] : "";
  MPI_Init(NULL, NULL);
  MPI_Barrier(MPI_COMM_WORLD);
  if (!strcmp(how, "fault")) *nowhere = 1;
  if (!strcmp(how, "abort")) abort();
  if (!strcmp(how, "overflow")) return descend(0);
  if (!strcmp(how, "term")) have_sent(SIGTERM);
  if (!strcmp(how, "again")) signal(SIGINT, raise_again), have_sent(SIGINT);
  if (!strcmp(how, "once")) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = count, .sa_flags = SA_RESETHAND}, NULL);
    *nowhere = 1;
  }
  if (!strcmp(how, "kill")) {
    if (fork() == 0) _exit(usleep(600000) + kill(getppid(), SIGKILL));
    MPI_Recv(&argc, 1, MPI_INT, 0, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  if (!strcmp(how, "survive")) survive();
  return MPI_Finalize();
}
