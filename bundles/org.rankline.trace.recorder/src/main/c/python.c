/* Reads the frames of CPython 3.8 to 3.13.
 *
 * The interpreter's own functions for that need the GIL, which mpi4py has released. Taking it back
 * would let other threads run first, and could hang a program or end the thread at shutdown. So the
 * frames are only read, as a debugger would. Their layout is fixed within a release of Python, only
 * their own thread changes them, and they keep their code alive, whose names never change. */
#include "python.h"
#include "unwind.h"

#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#define SLOTS (1 << 18)
#define LINES_BYTES (16 << 20) /* at which fewer than SLOTS lines fit */
#define LINE_ALIGNMENT 128
#define TEXT_BYTES 1024 /* of a longer name, the rest is dropped */
#define KNOWN_PAGES 16

/* Offsets that are alike in all these releases. */
enum { TYPE = 8, LENGTH = 16, TEXT_STATE = 32, BYTES_DATA = 32, FRAME_BYTES = 112, CODE_BYTES = 144 };

/* The others, from Python's headers for 64-bit Linux. */
static const struct layout {
  int minor;
  int innermost, within;                     /* in the thread; in what that points to, or -1 */
  int caller, code, instruction;             /* in a frame */
  int name, file, first_line, lines, opcodes; /* in a code object */
  int ascii, other;                          /* where a string's characters begin */
} layouts[] = {
    {8, 24, -1, 24, 32, 104, 112, 104, 40, 120, 0, 48, 72},
    {9, 24, -1, 24, 32, 104, 112, 104, 40, 120, 0, 48, 72},
    {10, 24, -1, 24, 32, 96, 112, 104, 40, 120, 0, 48, 72},
    {11, 56, 8, 48, 32, 56, 128, 112, 72, 136, 184, 48, 72},
    {12, 56, 0, 8, 0, 56, 128, 112, 68, 136, 192, 40, 56},
    {13, 72, -1, 8, 0, 56, 128, 112, 68, 136, 200, 40, 56},
};

static const struct layout *layout; /* NULL without an interpreter that is known */
static const struct module *interpreter;
static int (*is_initialized)(void);
static void *(*this_thread)(void);
static uintptr_t code_type, text_type, bytes_type, none;
static char folder[PATH_MAX]; /* the working one, to which a script's name may be relative */

/* Each line that has been met, by its key. Slots hold offsets in `lines`. */
static uint32_t *slots;
static char *lines;
static size_t lines_used = LINE_ALIGNMENT;

HOT uintptr_t word_at(const char *bytes, int offset) {
  uintptr_t word;
  memcpy(&word, bytes + offset, sizeof word);
  return word;
}

HOT int int_at(const char *bytes, int offset) {
  int value;
  memcpy(&value, bytes + offset, sizeof value);
  return value;
}

static const struct layout *find_layout(void) {
  const char *(*version)(void) = dlsym(RTLD_DEFAULT, "Py_GetVersion");
  const char *type = dlsym(RTLD_DEFAULT, "PyType_Type");
  int minor;
  if (sizeof(void *) != 8 || !version || !type || sscanf(version(), "3.%d", &minor) != 1) return NULL;
  /* Builds without a GIL, and some for debugging, have more in front of each object. */
  if (word_at(type, TYPE) != (uintptr_t)type) return NULL;
  modules_refresh();
  interpreter = module_at((uintptr_t)version);
  for (size_t i = 0; interpreter && i < sizeof layouts / sizeof *layouts; i++) {
    if (layouts[i].minor == minor) return &layouts[i];
  }
  return NULL;
}

void python_start(void) {
  const struct layout *found = find_layout();
  if (!found) {
    dlerror(); /* the failed look-ups are not the program's */
    return;
  }
  is_initialized = dlsym(RTLD_DEFAULT, "Py_IsInitialized");
  this_thread = dlsym(RTLD_DEFAULT, "PyGILState_GetThisThreadState");
  code_type = (uintptr_t)dlsym(RTLD_DEFAULT, "PyCode_Type");
  text_type = (uintptr_t)dlsym(RTLD_DEFAULT, "PyUnicode_Type");
  bytes_type = (uintptr_t)dlsym(RTLD_DEFAULT, "PyBytes_Type");
  none = (uintptr_t)dlsym(RTLD_DEFAULT, "_Py_NoneStruct");
  if (!getcwd(folder, sizeof folder)) folder[0] = 0;
  slots = mmap(NULL, SLOTS * sizeof *slots + LINES_BYTES, PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (slots == MAP_FAILED || !is_initialized || !this_thread) return;
  lines = (char *)(slots + SLOTS);
  __atomic_store_n(&layout, found, __ATOMIC_RELEASE);
}

/* Python says no before it frees the states of the threads that are left at its end. */
const void *python_thread(void) {
  return layout && interpreter->loaded && is_initialized() ? this_thread() : NULL;
}

int python_depth(const place *places, int count) {
  int depth = layout ? 0 : count;
  while (depth < count && places[depth] >> PLACE_BITS != interpreter->index) depth++;
  return depth;
}

const struct python_line *python_line_at(place where) {
  return (const struct python_line *)(lines + (uint32_t)where);
}

/* ---- Reading memory that may be half written, or gone ---- */

struct reader {
  enum python_moment moment;
  uintptr_t pages[KNOWN_PAGES]; /* that were found readable */
  char *copies;                 /* of what another thread has; those of one frame fit */
  size_t copied;
};

#define COPIES_BYTES (4 * TEXT_BYTES)

static const char *view_checked(struct reader *reader, uintptr_t address, size_t bytes) {
  if (address < LEAST_PAGE || address + bytes < address) return NULL;
  if (reader->moment == PYTHON_ELSEWHERE) {
    struct iovec here = {reader->copies + reader->copied, bytes}, there = {(void *)address, bytes};
    if (reader->copied + bytes > COPIES_BYTES) return NULL;
    if (process_vm_readv(getpid(), &here, 1, &there, 1, 0) != (ssize_t)bytes) return NULL;
    reader->copied += bytes;
    return here.iov_base;
  }
  for (uintptr_t page = address / LEAST_PAGE; page * LEAST_PAGE < address + bytes; page++) {
    if (!is_readable(page * LEAST_PAGE, &reader->pages[page % KNOWN_PAGES])) return NULL;
  }
  return (const char *)address;
}

/* The bytes at an address, or NULL. */
HOT const char *view(struct reader *reader, uintptr_t address, size_t bytes) {
  return reader->moment == PYTHON_CALLING ? (const char *)address
                                          : view_checked(reader, address, bytes);
}

HOT const char *view_object(struct reader *reader, uintptr_t address, uintptr_t type, size_t bytes) {
  const char *object = view(reader, address, bytes);
  return object && word_at(object, TYPE) == type ? object : NULL;
}

struct text {
  const char *characters; /* NULL if they could not be read */
  size_t bytes, width;
};

HOT struct text view_text(struct reader *reader, uintptr_t address) {
  const char *head = view_object(reader, address, text_type, TEXT_STATE + 1);
  int state = head ? head[TEXT_STATE] : 0;
  size_t width = state >> 2 & 7;
  bool compact = state & 32, ascii = state & 64;
  if (!compact || (width != 1 && width != 2 && width != 4)) return (struct text){0};
  size_t bytes = width * word_at(head, LENGTH);
  if (bytes > TEXT_BYTES) bytes = TEXT_BYTES;
  address += ascii ? layout->ascii : layout->other;
  return (struct text){view(reader, address, bytes), bytes, width};
}

/* ---- From an instruction to its line ---- */

/* A code object's table of lines, read piece by piece. Past its end it gives zeros. */
struct line_table {
  struct reader *reader;
  uintptr_t next, end;
  const char *piece;
  size_t left;
};

static bool has_more(const struct line_table *table) { return table->next < table->end; }

static unsigned take(struct line_table *table) {
  if (has_more(table) && !table->left) {
    table->left = clamp(table->end - table->next, TEXT_BYTES);
    table->piece = view(table->reader, table->next, table->left);
    if (!table->piece) table->next = table->end;
    if (table->piece && table->reader->copies) table->reader->copied -= table->left;
  }
  if (!has_more(table)) return 0;
  table->next++, table->left--;
  return (unsigned char)*table->piece++;
}

static unsigned take_number(struct line_table *table) {
  unsigned value = 0, byte = 64;
  for (int shift = 0; byte & 64 && shift < 32; shift += 6) value |= ((byte = take(table)) & 63) << shift;
  return value;
}

/* Up to 3.9, pairs of bytes say how far on a line begins, and from 3.10, how far it reaches. */
static int line_from_pairs(struct line_table *table, int line, int64_t offset) {
  while (has_more(table)) {
    offset -= take(table);
    int step = (int8_t)take(table);
    if (layout->minor < 10 && offset < 0) break;
    if (layout->minor < 10 || step != -128) line += step;
    if (offset < 0) break;
  }
  return line;
}

/* From 3.11, an entry begins with a byte whose top bit is set, and which has its form and reach. */
static int line_from_entries(struct line_table *table, int line, int64_t offset) {
  while (has_more(table) && offset >= 0) {
    unsigned first = take(table), form = first >> 3 & 15;
    if (first < 128) continue;
    if (form == 13 || form == 14) {
      unsigned step = take_number(table);
      line += step & 1 ? -(int)(step >> 1) : (int)(step >> 1);
    } else if (form >= 10 && form <= 12) {
      line += form - 10;
    }
    offset -= 2 * ((first & 7) + 1);
  }
  return line;
}

/* ---- Remembering lines ---- */

HOT uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t length) {
  uint64_t last = 0;
  for (size_t i = 0; i + 8 < length; i += 8) {
    hash = ((hash << 23 | hash >> 41) ^ word_at(bytes, i)) * UINT64_C(0x9e3779b97f4a7c15);
  }
  if (length >= 8) last = word_at(bytes, length - 8);
  for (size_t i = 0; length < 8 && i < length; i++) last = last << 8 | (unsigned char)bytes[i];
  return mix(hash + length, last);
}

/* Writes UTF-8 and a 0, in at most twice the text's bytes and one more. */
static char *put_utf8(char *at, struct text text) {
  for (size_t i = 0; i < text.bytes; i += text.width) {
    uint16_t narrow;
    uint32_t c = (unsigned char)text.characters[i];
    if (text.width == 2) memcpy(&narrow, text.characters + i, 2), c = narrow;
    if (text.width == 4) memcpy(&c, text.characters + i, 4);
    bool raw = c >= 0xdc80 && c <= 0xdcff; /* a byte of a file's name that was not decoded */
    int more = c < 0x80 || raw ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
    *at++ = more ? 0xff80 >> more | c >> 6 * more : c;
    while (more--) *at++ = 0x80 | (c >> 6 * more & 0x3f);
  }
  *at++ = 0;
  return at;
}

/* Returns its offset in `lines`, or 0 if those are full. */
static uint32_t keep_line(uint64_t key, struct text function, struct text file, int line) {
  bool relative = *folder && file.bytes && *file.characters != '/' && *file.characters != '<';
  size_t bytes = sizeof(struct python_line) + 2 * (function.bytes + file.bytes + 2) +
                 (relative ? strlen(folder) : 0);
  bytes += -bytes % LINE_ALIGNMENT;
  size_t offset = __atomic_fetch_add(&lines_used, bytes, __ATOMIC_RELAXED);
  if (offset + bytes > LINES_BYTES) return 0;
  struct python_line *kept = (struct python_line *)(lines + offset);
  char *at = put_utf8(kept->function, function);
  kept->key = key;
  kept->line = line > 0 ? line : 0;
  kept->file = at;
  if (relative) at = stpcpy(stpcpy(at, folder), "/");
  put_utf8(at, file);
  return offset;
}

/* The offset in `lines` for an instruction of a code object, or 0. Another code object may come to
 * lie at the same address, so the key has the names as well. */
HOT uint32_t find_line(struct reader *reader, uintptr_t address, const char *code, int64_t offset) {
  struct text function = view_text(reader, word_at(code, layout->name));
  struct text file = view_text(reader, word_at(code, layout->file));
  uintptr_t table = word_at(code, layout->lines);
  const char *head = view_object(reader, table, bytes_type, BYTES_DATA);
  if (!function.characters || !file.characters || !head) return 0;
  size_t length = clamp(word_at(head, LENGTH), 1 << 26), start = clamp(length, 64);
  const char *entries = view(reader, table += BYTES_DATA, start);
  if (!entries) return 0;
  int line = int_at(code, layout->first_line);
  uint64_t key = hash_bytes(address, function.characters, function.bytes) ^
                 hash_bytes(offset, file.characters, file.bytes) ^
                 hash_bytes((uint64_t)line << 32 | length, entries, start);
  size_t i = key % SLOTS;
  for (uint32_t kept; (kept = __atomic_load_n(&slots[i], __ATOMIC_ACQUIRE)); i = (i + 1) % SLOTS) {
    if (python_line_at(kept)->key == key) return kept;
  }
  struct line_table rest = {reader, table, table + length, NULL, 0};
  if (offset >= 0) line = (layout->minor < 11 ? line_from_pairs : line_from_entries)(&rest, line, offset);
  uint32_t kept = keep_line(key, function, file, line);
  while (kept && !__sync_bool_compare_and_swap(&slots[i], 0, kept)) i = (i + 1) % SLOTS;
  return kept;
}

/* ---- Frames ---- */

/* In bytes from the code's first; negative before that. */
HOT int64_t instruction_of(const char *frame, uintptr_t code) {
  if (layout->opcodes) return word_at(frame, layout->instruction) - code - layout->opcodes;
  return (int64_t)int_at(frame, layout->instruction) * (layout->minor == 10 ? 2 : 1);
}

/* The interpreter has frames of its own: to import, to be called from C, and to finish __init__. */
HOT bool is_machinery(const struct python_line *line) {
  return *line->file == '<' && (!strncmp(line->file, "<frozen importlib", 17) ||
                                !strcmp(line->function, "<interpreter trampoline>"));
}

HOT int walk(struct reader *reader, uintptr_t thread, place *places, int most) {
  const char *pointer = view(reader, thread + layout->innermost, sizeof(uintptr_t));
  if (pointer && layout->within >= 0) {
    uintptr_t holder = word_at(pointer, 0);
    pointer = holder ? view(reader, holder + layout->within, sizeof(uintptr_t)) : NULL;
  }
  uintptr_t next = pointer ? word_at(pointer, 0) : 0;
  int count = 0;
  for (int steps = 0; next && count < most - 1 && steps < 4 * most; steps++) {
    reader->copied = 0;
    const char *frame = view(reader, next, layout->instruction + sizeof(uintptr_t));
    if (!frame) break;
    uintptr_t address = word_at(frame, layout->code);
    if (address != none) {
      const char *code = view_object(reader, address, code_type, CODE_BYTES);
      if (!code) break;
      if (word_at(code, layout->name) != word_at(code, layout->file) || layout->minor < 12) {
        uint32_t kept = find_line(reader, address, code, instruction_of(frame, address));
        if (!kept) break;
        if (!is_machinery(python_line_at(kept))) places[count++] = (place)PLACE_PYTHON << PLACE_BITS | kept;
      }
    }
    next = word_at(frame, layout->caller);
  }
  if (next && count) places[count++] = PLACE_CUT;
  return count;
}

__attribute__((noinline)) static int walk_elsewhere(uintptr_t thread, place *places, int most) {
  char copies[COPIES_BYTES];
  return walk(&(struct reader){.moment = PYTHON_ELSEWHERE, .copies = copies}, thread, places, most);
}

int python_frames(const void *thread, enum python_moment moment, place *places, int most) {
  if (!thread) return 0;
  if (moment == PYTHON_ELSEWHERE) return walk_elsewhere((uintptr_t)thread, places, most);
  return walk(&(struct reader){.moment = moment}, (uintptr_t)thread, places, most);
}

int python_replace(const void *thread, enum python_moment moment, place *places, int count, int most) {
  int depth = thread ? python_depth(places, count) : count;
  int frames = depth < count ? python_frames(thread, moment, places + depth, most - depth) : 0;
  return frames ? depth + frames : count;
}
