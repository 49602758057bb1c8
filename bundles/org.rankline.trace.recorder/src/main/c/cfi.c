/* Reads the call frame information in a module's .eh_frame, as far as compilers use it.
 *
 * libgcc's unwinder cannot serve a signal's handler: it takes the loader's lock before glibc 2.35,
 * and a mutex of its own once a program has registered frames. This one takes none, and it checks
 * each page that it reads, since the C library unloads some modules without a word. */
#include "unwind.h"

#define CACHED_RULES 8192
#define MOST_REMEMBERED 4

enum { /* how a pointer is written */
  ULEB = 1, UDATA2 = 2, UDATA4 = 3, SLEB = 9, SDATA2 = 10, SDATA4 = 11, FORM = 0x0f,
  PC_RELATIVE = 0x10, DATA_RELATIVE = 0x30, RELATION = 0x70
};

enum { /* DW_CFA_ */
  NOP, SET_LOC, ADVANCE_LOC1, ADVANCE_LOC2, ADVANCE_LOC4, OFFSET_EXTENDED, RESTORE_EXTENDED,
  SET_UNDEFINED, SAME_VALUE, REGISTER, REMEMBER_STATE, RESTORE_STATE, DEF_CFA, DEF_CFA_REGISTER,
  DEF_CFA_OFFSET, DEF_CFA_EXPRESSION, EXPRESSION, OFFSET_EXTENDED_SF, DEF_CFA_SF, DEF_CFA_OFFSET_SF,
  VAL_OFFSET, VAL_OFFSET_SF, VAL_EXPRESSION, NEGATE_RA_STATE = 0x2d, ARGS_SIZE = 0x2e,
  ADVANCE_LOC = 0x40, OFFSET = 0x80, RESTORE = 0xc0
};

enum { /* DW_OP_ */
  OP_DEREF = 0x06, OP_AND = 0x1a, OP_PLUS_UCONST = 0x23, OP_LIT0 = 0x30, OP_BREG0 = 0x70
};

struct reader {
  uintptr_t at, checked;
  bool failed; /* from then on it reads zeros */
};

/* The part that several functions' entries have in common. */
struct common {
  uint64_t code_factor;
  int64_t data_factor;
  uintptr_t instructions, end;
  uint8_t encoding;
  bool augmented, signal;
};

static uint8_t byte(struct reader *in) {
  if (in->failed || !is_readable(in->at, &in->checked)) {
    in->failed = true;
    return 0;
  }
  return *(const uint8_t *)in->at++;
}

static uint64_t fixed(struct reader *in, int bytes) {
  uint64_t value = 0;
  for (int i = 0; i < bytes; i++) value |= (uint64_t)byte(in) << 8 * i;
  return value;
}

static uint64_t leb(struct reader *in, bool is_signed) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    uint8_t next = byte(in);
    value |= (uint64_t)(next & 0x7f) << shift;
    if (next & 0x80) continue;
    return is_signed && next & 0x40 && shift < 57 ? value | ~UINT64_C(0) << (shift + 7) : value;
  }
  in->failed = true;
  return 0;
}

static uint64_t uleb(struct reader *in) { return leb(in, false); }

static int64_t sleb(struct reader *in) { return (int64_t)leb(in, true); }

static uintptr_t pointer(struct reader *in, uint8_t encoding) {
  uintptr_t base = (encoding & RELATION) == PC_RELATIVE ? in->at : 0;
  switch (encoding & FORM) {
    case ULEB: return base + uleb(in);
    case SLEB: return base + sleb(in);
    case UDATA2: return base + fixed(in, 2);
    case SDATA2: return base + (int16_t)fixed(in, 2);
    case UDATA4: return base + fixed(in, 4);
    case SDATA4: return base + (int32_t)fixed(in, 4);
    default: return base + fixed(in, 8);
  }
}

/* The entry of the last function that begins no later than the address, or 0. */
static uintptr_t find_entry(struct reader *in, uintptr_t index, uintptr_t address) {
  in->at = index;
  uint8_t version = byte(in), section_encoding = byte(in), count_encoding = byte(in);
  if (version != 1 || byte(in) != (DATA_RELATIVE | SDATA4)) return 0;
  pointer(in, section_encoding);
  uintptr_t high = pointer(in, count_encoding), low = 0, table = in->at;
  while (low < high) {
    uintptr_t middle = low + (high - low) / 2;
    in->at = table + 8 * middle;
    if (index + pointer(in, SDATA4) <= address) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (!low) return 0;
  in->at = table + 8 * low - 4;
  return index + pointer(in, SDATA4);
}

static uintptr_t read_end(struct reader *in, int length_bytes) {
  uint64_t length = length_bytes ? fixed(in, length_bytes) : uleb(in);
  if (length > INT32_MAX) in->failed = true;
  return in->at + length;
}

static void read_common(struct reader *in, struct common *common) {
  char letters[8];
  size_t count = 0;
  common->end = read_end(in, 4);
  uint32_t id = fixed(in, 4);
  uint8_t version = byte(in);
  while (count < sizeof letters && (letters[count] = (char)byte(in))) count++;
  common->code_factor = uleb(in);
  common->data_factor = sleb(in);
  uint64_t return_column = version == 1 ? byte(in) : uleb(in);
  common->augmented = letters[0] == 'z';
  if (id || version > 3 || count == sizeof letters || return_column != RETURN_ADDRESS ||
      (count && !common->augmented)) {
    in->failed = true;
  }
  common->instructions = common->augmented ? read_end(in, 0) : in->at;
  for (size_t i = 1; i < count; i++) {
    if (letters[i] == 'R') common->encoding = byte(in);
    if (letters[i] == 'P') pointer(in, byte(in));
    if (letters[i] == 'L') byte(in);
    if (letters[i] == 'S') common->signal = true;
  }
}

static int followed(uint64_t number) {
  return number == RETURN_ADDRESS ? 0 : number == FRAME_POINTER ? 1 : number == SECOND_BASE ? 2 : -1;
}

static void save(struct rule *rule, uint64_t number, int how, int64_t offset) {
  int i = followed(number);
  if (i < 0) return;
  rule->saved[i] = (struct saved){how, offset};
  if (rule->saved[i].offset != offset) rule->saved[i].how = NOT_UNDERSTOOD;
}

static void restore(struct rule *rule, uint64_t number, const struct rule *initial) {
  int i = followed(number);
  if (i >= 0) rule->saved[i] = initial->saved[i];
}

static void define_frame(struct rule *rule, uint64_t base, int64_t offset) {
  rule->kind = base < REGISTERS && offset == (int32_t)offset ? DIRECT : UNREADABLE;
  rule->base = base;
  rule->offset = (int32_t)offset;
}

/* Two forms occur: that of a function that aligns its stack, and that of x86-64's linkage table, in
 * whose entries of 16 bytes a word is pushed at a certain point. */
static void define_by_expression(struct reader *in, struct rule *rule, uintptr_t address) {
  uintptr_t end = read_end(in, 0);
  uint8_t base = byte(in) - OP_BREG0;
  define_frame(rule, base, sleb(in));
  uint8_t next = in->at < end ? byte(in) : 0;
  if (next == OP_DEREF && rule->kind == DIRECT) {
    rule->kind = INDIRECT;
    rule->addend = in->at < end && byte(in) == OP_PLUS_UCONST ? (int16_t)uleb(in) : 0;
    if (in->at != end) rule->kind = UNREADABLE;
  } else if (next == OP_BREG0 + RETURN_ADDRESS && end - in->at == 8 && byte(in) == 0 &&
             byte(in) == OP_LIT0 + 15 && byte(in) == OP_AND) {
    if ((int)(address & 15) >= byte(in) - OP_LIT0) rule->offset += 8;
  } else if (next) {
    rule->kind = UNREADABLE;
  }
  in->at = end;
}

static void save_by_expression(struct reader *in, struct rule *rule, uint64_t number, bool value) {
  uintptr_t end = read_end(in, 0);
  bool understood = !value && byte(in) == OP_BREG0 + FRAME_POINTER;
  int64_t offset = understood ? sleb(in) : 0;
  save(rule, number, understood && in->at == end ? AT_FRAME_POINTER : NOT_UNDERSTOOD, offset);
  in->at = end;
}

/* Follows an instruction whose first operand is a register. */
static void change_register(struct reader *in, struct rule *rule, uint8_t code, int64_t factor) {
  uint64_t number = uleb(in);
  switch (code) {
    case OFFSET_EXTENDED: save(rule, number, AT_FRAME, (int64_t)uleb(in) * factor); break;
    case OFFSET_EXTENDED_SF: save(rule, number, AT_FRAME, sleb(in) * factor); break;
    case SET_UNDEFINED: save(rule, number, UNDEFINED, 0); break;
    case SAME_VALUE: save(rule, number, UNCHANGED, 0); break;
    case REGISTER: save(rule, number, IN_REGISTER, (int64_t)uleb(in)); break;
    case VAL_OFFSET:
    case VAL_OFFSET_SF: save(rule, number, NOT_UNDERSTOOD, sleb(in)); break;
    case EXPRESSION:
    case VAL_EXPRESSION: save_by_expression(in, rule, number, code == VAL_EXPRESSION); break;
    case DEF_CFA: define_frame(rule, number, (int64_t)uleb(in)); break;
    case DEF_CFA_SF: define_frame(rule, number, sleb(in) * factor); break;
    case DEF_CFA_REGISTER: define_frame(rule, number, rule->offset); break;
    default: in->failed = true;
  }
}

/* Follows instructions up to `end`, or until they are about code after the address. */
static void follow(struct reader *in, uintptr_t end, const struct common *common, uintptr_t location,
                   uintptr_t address, struct rule *rule) {
  struct rule initial = *rule, remembered[MOST_REMEMBERED];
  int depth = 0;
  while (in->at < end && location <= address && !in->failed) {
    uint8_t code = byte(in), low = code & 0x3f;
    switch (code >= ADVANCE_LOC ? code - low : code) {
      case ADVANCE_LOC: location += low * common->code_factor; break;
      case ADVANCE_LOC1:
      case ADVANCE_LOC2:
      case ADVANCE_LOC4: location += fixed(in, 1 << (code - ADVANCE_LOC1)) * common->code_factor; break;
      case SET_LOC: location = pointer(in, common->encoding); break;
      case OFFSET: save(rule, low, AT_FRAME, (int64_t)uleb(in) * common->data_factor); break;
      case RESTORE: restore(rule, low, &initial); break;
      case RESTORE_EXTENDED: restore(rule, uleb(in), &initial); break;
      case DEF_CFA_OFFSET: rule->offset = (int32_t)uleb(in); break;
      case DEF_CFA_OFFSET_SF: rule->offset = (int32_t)(sleb(in) * common->data_factor); break;
      case DEF_CFA_EXPRESSION: define_by_expression(in, rule, address); break;
      case REMEMBER_STATE:
        in->failed = depth == MOST_REMEMBERED;
        if (!in->failed) remembered[depth++] = *rule;
        break;
      case RESTORE_STATE:
        in->failed = !depth;
        if (!in->failed) *rule = remembered[--depth];
        break;
      case ARGS_SIZE: uleb(in); break;
      case NOP:
      case NEGATE_RA_STATE: break;
      default: change_register(in, rule, code, common->data_factor);
    }
  }
}

static __attribute__((noinline)) struct rule read_rule(uintptr_t index, uintptr_t address) {
  struct reader in = {0};
  struct common common = {0};
  struct rule rule = {UNDESCRIBED};
  in.at = find_entry(&in, index, address);
  if (!in.at) return rule;
  uintptr_t end = read_end(&in, 4), link = in.at;
  uintptr_t common_at = link - fixed(&in, 4);
  in.at = common_at;
  read_common(&in, &common);
  in.at = link + 4;
  uintptr_t begin = pointer(&in, common.encoding), length = pointer(&in, common.encoding & FORM);
  if (!in.failed && address - begin >= length) return rule;
  uintptr_t instructions = common.augmented ? read_end(&in, 0) : in.at;
  rule.kind = UNREADABLE;
  in.at = common.instructions;
  follow(&in, common.end, &common, begin, address, &rule);
  in.at = instructions;
  follow(&in, end, &common, begin, address, &rule);
  rule.into = address - begin;
  if (common.signal) rule.kind = SIGNAL_FRAME;
  if (in.failed) rule.kind = UNREADABLE;
  return rule;
}

/* All threads and their handlers share the cache. An entry that two of them write at once, or that is
 * half written, fails its check. */
struct rule rule_for(const struct module *module, uintptr_t address) {
  static struct entry {
    uint64_t check, words[3];
  } cache[CACHED_RULES];
  union {
    struct rule rule;
    uint64_t words[3];
  } found;
  uint64_t key = mix(0, place_in(module, address));
  struct entry *entry = &cache[(key >> 32) % CACHED_RULES];
  for (int i = 0; i < 3; i++) found.words[i] = __atomic_load_n(&entry->words[i], __ATOMIC_RELAXED);
  uint64_t check = mix(mix(mix(key, found.words[0]), found.words[1]), found.words[2]);
  if (check == __atomic_load_n(&entry->check, __ATOMIC_RELAXED)) return found.rule;
  found.rule = read_rule(module->frames, address);
  for (int i = 0; i < 3; i++) __atomic_store_n(&entry->words[i], found.words[i], __ATOMIC_RELAXED);
  check = mix(mix(mix(key, found.words[0]), found.words[1]), found.words[2]);
  __atomic_store_n(&entry->check, check, __ATOMIC_RELAXED);
  return found.rule;
}
