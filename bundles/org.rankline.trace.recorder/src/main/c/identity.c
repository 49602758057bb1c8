/* Which world this rank is of, and which clock it reads. No other rank is asked, since it may not
 * have the recorder. */
#include "base.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* Reads as much as fits before a closing 0, and returns its length. */
size_t read_small_file(const char *path, char *text, size_t capacity) {
  size_t length = 0;
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file >= 0) {
    for (ssize_t got; (got = read(file, text + length, capacity - 1 - length)) > 0;) length += got;
    close(file);
  }
  text[length] = 0;
  return length;
}

static size_t read_process(int pid, const char *name, char *text, size_t capacity) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
  return read_small_file(path, text, capacity);
}

/* MPICH's launcher puts no job id in the environment. But its proxy on each host, an ancestor of
 * the rank, is told where the launcher listens and which of its worlds it serves. */
static uint64_t hydra_job(void) {
  if (!getenv("PMI_FD") && !getenv("PMI_PORT")) return 0;
  char text[4096];
  for (int pid = getppid(); pid > 1;) {
    size_t length = read_process(pid, "cmdline", text, sizeof text);
    if (strstr(text, "pmi_proxy")) {
      uint64_t port = 0, world = 0;
      for (char *word = text, *next; (next = word + strlen(word) + 1) < text + length; word = next) {
        if (!strcmp(word, "--control-port")) port = hash_text(next);
        if (!strcmp(word, "--pgid")) world = hash_text(next);
      }
      return port ? mix(port, world) : 0;
    }
    read_process(pid, "stat", text, sizeof text);
    const char *after_name = strrchr(text, ')');
    if (!after_name || sscanf(after_name, ") %*c %d", &pid) != 1) break;
  }
  return 0;
}

/* Only the innermost launcher counts: Slurm's step, for one, differs between the hosts of an mpirun
 * that runs in an allocation. The second variable of a row may be unset. */
static uint64_t launchers_job(void) {
  static const char *const variables[][2] = {
      {"PMIX_NAMESPACE", "OMPI_MCA_orte_precondition_transports"},
      {"OMPI_MCA_ess_base_jobid", "OMPI_MCA_orte_precondition_transports"},
      {"I_MPI_HYDRA_UUID", ""},
      {"PALS_APID", ""},
      {"ALPS_APP_ID", ""},
      {"FLUX_JOB_ID", ""},
      {"SLURM_STEP_ID", "SLURM_JOB_ID"}};
  for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
    const char *id = getenv(variables[i][0]);
    if (id) return mix(hash_text(id), hash_text(getenv(variables[i][1])));
  }
  return 0;
}

uint64_t world_identity(void) {
  if (world_size == 1) return mix(mix(clock_identity(), getpid()), system_time());
  uint64_t job = hydra_job();
  return mix(job ? job : launchers_job(), world_size);
}

/* The monotonic clock counts from the kernel's boot, plus the offset of a time namespace. */
uint64_t clock_identity(void) {
  char boot[256], offsets[256];
  if (!read_small_file("/proc/sys/kernel/random/boot_id", boot, sizeof boot)) {
    gethostname(boot, sizeof boot - 1);
    boot[sizeof boot - 1] = 0;
  }
  read_small_file("/proc/self/timens_offsets", offsets, sizeof offsets);
  return mix(hash_text(boot), hash_text(offsets));
}
