/* Preloaded, it refuses to map a rank's file, as some network file systems do. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

void *mmap(void *at, size_t bytes, int protection, int flags, int file, off_t offset) {
  char link[64], path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (file >= 0 && readlink(link, path, sizeof path - 1) > 0 && strstr(path, ".rlog")) {
    puts("refused");
    fflush(stdout);
    errno = ENODEV;
    return MAP_FAILED;
  }
  return (void *)syscall(SYS_mmap, at, bytes, protection, flags, file, offset);
}
