/* Marks regions and events of your own in a Rankline trace, with the calls of MPE's logging library.
 *
 * There is nothing to link. The calls travel through MPI_Pcontrol, which MPI ignores, so the program
 * also runs without the recorder. They count between MPI_Init and MPI_Finalize.
 *
 *   int begin, end;
 *   MPE_Log_get_state_eventIDs(&begin, &end);
 *   MPE_Describe_state(begin, end, "solve", "orange");
 *   MPE_Log_event(begin, 0, NULL);
 *   solve();
 *   MPE_Log_event(end, 0, NULL);
 */
#ifndef RANKLINE_MPE_H
#define RANKLINE_MPE_H

#include <mpi.h>
#include <string.h>

#define MPE_LOG_OK 0
#define MPE_Log_OK MPE_LOG_OK
#define MPE_LOG_PACK_FAIL 5
#define MPE_Log_PACK_FAIL MPE_LOG_PACK_FAIL

/* The values that an event carries; MPE_Log_pack fills it. */
typedef char MPE_LOG_BYTES[32];

#define RANKLINE_DESCRIBE 0x524c0001
#define RANKLINE_EVENT 0x524c0002
#define RANKLINE_INLINE static __inline__ __attribute__((unused))

/* Weak, so that all files of a program share one count. */
__attribute__((weak)) int rankline_events_given;

RANKLINE_INLINE int rankline_in_mpi(void) {
  int begun, ended;
  MPI_Initialized(&begun);
  MPI_Finalized(&ended);
  return begun && !ended;
}

RANKLINE_INLINE int MPE_Log_get_event_number(void) {
  return 600 + __sync_fetch_and_add(&rankline_events_given, 1);
}

RANKLINE_INLINE int MPE_Log_get_state_eventIDs(int *begin, int *end) {
  *begin = MPE_Log_get_event_number();
  *end = MPE_Log_get_event_number();
  return MPE_LOG_OK;
}

RANKLINE_INLINE int MPE_Log_get_solo_eventID(int *event) {
  *event = MPE_Log_get_event_number();
  return MPE_LOG_OK;
}

/* The format shows the packed values, as in "step=%d dt=%E"; its letters are MPE_Log_pack's. */
RANKLINE_INLINE int MPE_Describe_info_state(int begin, int end, const char *name,
                                            const char *colour, const char *format) {
  if (rankline_in_mpi()) MPI_Pcontrol(RANKLINE_DESCRIBE, begin, end, name, colour, format);
  return MPE_LOG_OK;
}

RANKLINE_INLINE int MPE_Describe_state(int begin, int end, const char *name, const char *colour) {
  return MPE_Describe_info_state(begin, end, name, colour, "");
}

RANKLINE_INLINE int MPE_Describe_comm_state(MPI_Comm comm, int begin, int end, const char *name,
                                            const char *colour, const char *format) {
  (void)comm;
  return MPE_Describe_info_state(begin, end, name, colour, format);
}

RANKLINE_INLINE int MPE_Describe_info_event(int event, const char *name, const char *colour,
                                            const char *format) {
  return MPE_Describe_info_state(event, event, name, colour, format);
}

RANKLINE_INLINE int MPE_Describe_event(int event, const char *name, const char *colour) {
  return MPE_Describe_info_event(event, name, colour, "");
}

RANKLINE_INLINE int MPE_Describe_comm_event(MPI_Comm comm, int event, const char *name,
                                            const char *colour, const char *format) {
  (void)comm;
  return MPE_Describe_info_event(event, name, colour, format);
}

/* info is NULL or an MPE_LOG_BYTES. */
RANKLINE_INLINE int MPE_Log_comm_event(MPI_Comm comm, int event, const char *info) {
  if (rankline_in_mpi()) MPI_Pcontrol(RANKLINE_EVENT, comm, event, info);
  return MPE_LOG_OK;
}

RANKLINE_INLINE int MPE_Log_event(int event, int unused, const char *info) {
  (void)unused;
  return MPE_Log_comm_event(MPI_COMM_WORLD, event, info);
}

RANKLINE_INLINE int MPE_Log_info_event(int event, const char *info) {
  return MPE_Log_event(event, 0, info);
}

RANKLINE_INLINE int MPE_Log_bare_event(int event) { return MPE_Log_event(event, 0, NULL); }

/* Appends count values at *at, most significant byte first, and advances *at. The letters: h, d and
 * l for integers of 2, 4 and 8 bytes; x and X for 4 and 8 in hexadecimal; e for float, E for double;
 * s for count characters. */
RANKLINE_INLINE int MPE_Log_pack(MPE_LOG_BYTES info, int *at, char letter, int count,
                                 const void *values) {
  const short one = 1;
  const int little = *(const char *)&one, prefix = letter == 's' ? 2 : 0;
  int size, i;
  switch (letter) {
    case 's': size = 1; break;
    case 'h': size = 2; break;
    case 'd': case 'x': case 'e': size = 4; break;
    case 'l': case 'X': case 'E': size = 8; break;
    default: return MPE_LOG_PACK_FAIL;
  }
  if (*at < 0 || count < 0 || count > 32 || *at > 32 - prefix - count * size) {
    return MPE_LOG_PACK_FAIL;
  }
  if (prefix) {
    info[(*at)++] = 0;
    info[(*at)++] = (char)count;
  }
  for (i = 0; i < count * size; i++) {
    info[(*at)++] = ((const char *)values)[little ? i ^ (size - 1) : i];
  }
  return MPE_LOG_OK;
}

RANKLINE_INLINE int MPE_Start_log(void) { return rankline_in_mpi() ? MPI_Pcontrol(1) : MPE_LOG_OK; }
RANKLINE_INLINE int MPE_Stop_log(void) { return rankline_in_mpi() ? MPI_Pcontrol(0) : MPE_LOG_OK; }

/* The recorder opens, aligns and names the trace and records messages by itself, so these do nothing. */
RANKLINE_INLINE int MPE_Init_log(void) { return MPE_LOG_OK; }
RANKLINE_INLINE int MPE_Initialized_logging(void) { return 1; }
RANKLINE_INLINE int MPE_Log_sync_clocks(void) { return MPE_LOG_OK; }

RANKLINE_INLINE int MPE_Finish_log(const char *name) {
  (void)name;
  return MPE_LOG_OK;
}

RANKLINE_INLINE int MPE_Log_send(int peer, int tag, int bytes) {
  (void)peer, (void)tag, (void)bytes;
  return MPE_LOG_OK;
}

RANKLINE_INLINE int MPE_Log_receive(int peer, int tag, int bytes) {
  return MPE_Log_send(peer, tag, bytes);
}

#endif
