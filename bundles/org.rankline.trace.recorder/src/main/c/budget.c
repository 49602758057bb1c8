/* Keeps the files of all ranks, of all worlds, within the limit.
 *
 * The limit is handed out to worlds in claims, and a world's ranks have equal parts of each. A claim
 * is the symbolic link .claim-START, whose text is "WORLD-BYTES". Making a link is atomic on every
 * shared file system, so the first rank that needs the next claim makes it and the others read it. */
#include "base.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define LEAST_PART (32 << 10)
#define KEPT_BACK (8 << 10) /* for the status and totals of threads that start after the stop */

static int64_t next_claim, allowed;

/* By default a tenth of the free space. A quota cannot be seen, hence the ceiling. */
static int64_t limit(const char *folder) {
  const char *text = getenv("RANKLINE_TRACE_LIMIT");
  if (text && *text) {
    char *end;
    long long bytes = strtoll(text, &end, 10);
    if (!*end && bytes >= 0) return bytes;
  }
  int64_t ceiling = (INT64_C(2) << 30) + (INT64_C(8) << 20) * world_size;
  struct statvfs disk;
  if (statvfs(folder, &disk) != 0 || !disk.f_blocks) return ceiling;
  double tenth = ((double)disk.f_bavail * disk.f_frsize + next_claim) / 10;
  return tenth < ceiling ? (int64_t)tenth : ceiling;
}

static bool read_claim(const char *path, uint64_t *world, int64_t *bytes) {
  char text[64] = "";
  return readlink(path, text, sizeof text - 1) > 0 &&
         sscanf(text, "%" SCNx64 "-%" SCNd64, world, bytes) == 2 && *bytes > 0;
}

/* Passes one claim, of whichever world. False if the limit is used up. */
static bool take_claim(const char *folder) {
  char path[PATH_MAX], text[64];
  snprintf(path, sizeof path, "%s/.claim-%" PRId64, folder, next_claim);
  uint64_t world;
  int64_t bytes;
  if (!read_claim(path, &world, &bytes)) {
    /* Parts double, so a short run claims little, and a long one leaves little unused. */
    header->limit = limit(folder);
    int64_t largest = header->limit / world_size / 16, left = header->limit - next_claim;
    int64_t part = allowed < largest ? allowed : largest;
    int64_t wanted = (part < LEAST_PART ? LEAST_PART : part) * world_size;
    if (wanted > left) wanted = left;
    if (wanted < world_size) return false;
    snprintf(text, sizeof text, "%" PRIx64 "-%" PRId64, header->world, wanted);
    if (symlink(text, path) == 0 || !read_claim(path, &world, &bytes)) {
      world = header->world; /* where there are no links, each world has the limit to itself */
      bytes = wanted;
    }
  }
  next_claim += bytes;
  if (world == header->world) allowed += bytes / world_size;
  return true;
}

/* Whether this rank's file may have that length. */
bool budget_allows(const char *folder, int64_t bytes) {
  while (allowed < bytes + KEPT_BACK) {
    if (!take_claim(folder)) return false;
  }
  return true;
}
