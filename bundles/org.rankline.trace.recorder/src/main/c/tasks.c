/* Keeps a list of the program's threads, from before MPI_Init on, by taking the calls that start
 * them. Those that MPI starts for itself are left out. */
#include "sampling.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define HANDLER_STACK_BYTES (1 << 20)
#define MOST_NUMBERS 256 /* beyond so many, a thread takes the number of one that has ended */

__thread struct task *own_task __attribute__((tls_model("initial-exec")));
static __thread bool works_for_mpi __attribute__((tls_model("initial-exec")));

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t ending;
static bool has_key;
static struct task *tasks;
static int numbers, free_count;
static struct {
  int number;
  int64_t since;
} free_numbers[MOST_NUMBERS];

bool sampling_wanted(void) {
  const char *folder = getenv("RANKLINE_TRACE_DIR"), *samples = getenv("RANKLINE_SAMPLES");
  return folder && *folder && !(samples && !strcmp(samples, "0"));
}

/* The same at the first asking, since another thread may be changing the environment later. */
static bool was_wanted(void) {
  static int answer = -1;
  if (answer < 0) answer = sampling_wanted();
  return answer;
}

/* Not from malloc, which would give a thread an arena that it may never have needed. */
static struct task *create(void) {
  int program_errno = errno;
  struct task *task =
      mmap(NULL, sizeof *task, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  errno = program_errno;
  return task == MAP_FAILED ? NULL : task;
}

static void destroy(struct task *task) {
  if ((*task->link = task->next)) task->next->link = task->link;
  if (task->number >= 0 && !task->has_stream && free_count < MOST_NUMBERS) {
    free_numbers[free_count].number = task->number;
    free_numbers[free_count++].since = task->latest;
  }
  munmap(task, sizeof *task);
}

/* The calling thread is about to end. What it has still to tell is left to tasks_collect. */
void task_leave(void) {
  struct task *task = own_task;
  if (!task) return;
  own_task = NULL;
  pthread_mutex_lock(&mutex);
  timer_stop(task);
  task->ended = true;
  if (task->number < 0 && task->written == task->read) destroy(task);
  pthread_mutex_unlock(&mutex);
  signals_drop_stack();
}

static void at_thread_end(void *unused) {
  (void)unused;
  task_leave();
}

static void add(struct task *task) {
  task->id = syscall(SYS_gettid);
  task->local = &self;
  task->number = task->timer = -1;
  task->link = &tasks;
  if ((task->next = tasks)) tasks->link = &task->next;
  own_task = tasks = task;
}

/* A child has one thread and no timer, and may yet become a rank. */
static void keep_only_own(void) {
  mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  sampling = false;
  tasks = NULL;
  if (own_task) add(own_task);
}

static void prepare(void) {
  has_key = pthread_key_create(&ending, at_thread_end) == 0;
  pthread_atfork(NULL, NULL, keep_only_own);
}

static void enter(struct task *task, bool is_new) {
  if (!task) return;
  int program_errno = errno;
  pthread_once(&once, prepare);
  if (has_key && pthread_setspecific(ending, task) == 0) {
    pthread_mutex_lock(&mutex);
    add(task);
    if (is_new) signals_add_stack(HANDLER_STACK_BYTES);
    if (sampling) timer_start(task, is_new);
    pthread_mutex_unlock(&mutex);
  }
  errno = program_errno;
}

__attribute__((constructor)) static void enter_first_thread(void) {
  if (!own_task && was_wanted()) enter(create(), false);
}

/* The number for the stream of the calling thread, unless it goes on with the stream `reused`. */
int task_attach(int reused) {
  if (!own_task && !works_for_mpi) enter(create(), false);
  struct task *task = own_task;
  pthread_mutex_lock(&mutex);
  int number = reused >= 0 ? reused : task && task->number >= 0 ? task->number : numbers++;
  if (task && task->number < 0) {
    task->number = number;
    if (reused >= 0) task->latest = system_time();
  }
  if (task) task->has_stream = task->number == number;
  pthread_mutex_unlock(&mutex);
  return number;
}

/* For a visitor that is to write what the thread did from that time on. */
int task_number(struct task *task, int64_t since) {
  for (int i = 0; task->number < 0 && numbers >= MOST_NUMBERS && i < free_count; i++) {
    if (free_numbers[i].since > since) continue;
    task->number = free_numbers[i].number;
    free_numbers[i] = free_numbers[--free_count];
  }
  if (task->number < 0) task->number = numbers++;
  return task->number;
}

/* No thread starts or ends meanwhile. */
void tasks_each(void (*visit)(struct task *)) {
  pthread_mutex_lock(&mutex);
  for (struct task *task = tasks, *next; task; task = next) {
    next = task->next;
    visit(task);
  }
  pthread_mutex_unlock(&mutex);
}

static void collect(struct task *task) {
  samples_collect(task);
  if (task->ended) destroy(task);
}

void tasks_collect(void) { tasks_each(collect); }

/* The calling thread has got another stack for handlers. */
void task_set_cramped(bool cramped) {
  struct task *task = own_task;
  if (!task || task->cramped == cramped) return;
  int program_errno = errno;
  pthread_mutex_lock(&mutex);
  task->cramped = cramped;
  if (cramped) timer_stop(task);
  if (sampling) timer_start(task, false);
  pthread_mutex_unlock(&mutex);
  errno = program_errno;
}

/* NULL if the thread is to start as it is. */
static struct task *announce(void *routine, void *argument) {
  struct task *task = sampling || was_wanted() ? create() : NULL;
  if (!task) return NULL;
  task->routine = routine;
  task->argument = argument;
  task->for_mpi = self.inside || works_for_mpi;
  return task;
}

/* Returns the thread's own routine, and its argument. */
static void *begin(struct task *task, void **argument) {
  void *routine = task->routine;
  *argument = task->argument;
  works_for_mpi = task->for_mpi;
  if (works_for_mpi) {
    munmap(task, sizeof *task);
  } else {
    enter(task, true);
  }
  return routine;
}

/* The thread is started with a routine of ours, which goes on to the program's. */
#define STARTER(name, result, parameters, ...)                     \
  static result run_##name(void *task) {                           \
    void *argument;                                                \
    result (*routine)(void *) = begin(task, &argument);            \
    return routine(argument);                                      \
  }                                                                \
  int wrap_##name parameters __asm__(#name);                       \
  int wrap_##name parameters {                                     \
    static int(*real) parameters;                                  \
    if (!real) real = find_next(#name);                            \
    if (!real) return ENOSYS;                                      \
    struct task *task = announce(routine, argument);               \
    if (!task) return real(__VA_ARGS__, routine, argument);        \
    int error = real(__VA_ARGS__, run_##name, task);               \
    if (error) munmap(task, sizeof *task);                         \
    return error;                                                  \
  }

STARTER(pthread_create, void *,
        (pthread_t * thread, const pthread_attr_t *attributes, void *(*routine)(void *),
         void *argument),
        thread, attributes)
STARTER(thrd_create, int, (pthread_t * thread, int (*routine)(void *), void *argument), thread)
