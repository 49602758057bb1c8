/* Walks a stack by the rules of cfi.c, on x86-64 and AArch64. Elsewhere only the innermost frame is
 * known. Nothing here takes a lock, allocates, or reads a page without asking whether it may. */
#include "unwind.h"

#include <signal.h>
#include <sys/uio.h>

#define BIT(number) (UINT32_C(1) << (number))
#define SEARCHED_WORDS 8192
#define MOST_TRIES 256
#define CHECKED_CALLERS 4
#define TAIL_CALL_REACH 1024 /* bytes into a function */

struct walk {
  uintptr_t pc;
  bool returns;   /* pc is a return address, and not an instruction that was about to run */
  uint32_t known; /* which of the registers are */
  uintptr_t registers[REGISTERS];
  uintptr_t slots[FOLLOWED]; /* where their values were found, until that is among the guards */
  struct guards *guards;
  uintptr_t checked;
  uintptr_t *copy; /* of the page `checked`, if the stack may vanish while it is read */
};

enum step { STEPPED, OUTERMOST, LOST };

static bool load_copy(struct walk *walk, uintptr_t address, uintptr_t *value) {
  uintptr_t page = address & -(uintptr_t)LEAST_PAGE;
  if (!page) return false;
  if (page != walk->checked) {
    struct iovec to = {walk->copy, LEAST_PAGE}, from = {(void *)page, LEAST_PAGE};
    if (process_vm_readv(getpid(), &to, 1, &from, 1, 0) != LEAST_PAGE) return false;
    walk->checked = page;
  }
  *value = walk->copy[(address - page) / sizeof *value];
  return true;
}

static bool load(struct walk *walk, uintptr_t address, uintptr_t *value) {
  if (address % sizeof *value) return false;
  if (walk->copy) return load_copy(walk, address, value);
  if (!is_readable(address, &walk->checked)) return false;
  *value = *(const uintptr_t *)address;
  return true;
}

static bool get(const struct walk *walk, unsigned number, uintptr_t *value) {
  if (number >= REGISTERS || !(walk->known & BIT(number))) return false;
  *value = walk->registers[number];
  return true;
}

static void guard(const struct walk *walk, uintptr_t slot) {
  struct guards *guards = walk->guards;
  if (!guards || !slot || slot < (uintptr_t)guards->from) return;
  const uintptr_t *word = (const uintptr_t *)slot;
  if (guards->count < 2 * MOST_FRAMES) guards->list[guards->count] = (struct guard){word, *word};
  guards->count++;
}

/* Goes on from the registers that the kernel has saved for a signal's handler. */
static bool resume(struct walk *walk, uintptr_t context) {
  uintptr_t saved = context + offsetof(ucontext_t, uc_mcontext);
  walk->returns = false;
  walk->known = 0;
  for (int i = 0; i < FOLLOWED; i++) walk->slots[i] = 0;
#if defined __x86_64__
  static const uint8_t order[] = {REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI,
                                  REG_RBP, REG_RSP, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                  REG_R12, REG_R13, REG_R14, REG_R15};
  for (size_t i = 0; i < sizeof order; i++) {
    if (load(walk, saved + 8 * order[i], &walk->registers[i])) walk->known |= BIT(i);
  }
  if (!load(walk, saved + 8 * REG_RIP, &walk->pc)) return false;
  guard(walk, saved + 8 * REG_RIP);
  guard(walk, saved + 8 * REG_RSP);
  return true;
#elif defined __aarch64__
  saved += offsetof(mcontext_t, regs); /* the stack pointer and pc follow the 31 others */
  for (int i = 0; i < REGISTERS; i++) {
    if (load(walk, saved + 8 * i, &walk->registers[i])) walk->known |= BIT(i);
  }
  return load(walk, saved + 8 * REGISTERS, &walk->pc);
#elif defined __powerpc64__
  return load(walk, saved + offsetof(mcontext_t, gp_regs[32]), &walk->pc);
#else
  (void)saved;
  return false;
#endif
}

/* Begins at the function that this is inlined into, which must not return during the walk. */
HOT void begin_here(struct walk *walk) {
  *walk = (struct walk){.checked = (uintptr_t)walk & -(uintptr_t)LEAST_PAGE};
  uintptr_t *registers = walk->registers;
  walk->known = BIT(STACK_POINTER) | BIT(FRAME_POINTER) | BIT(SECOND_BASE);
#if defined __x86_64__
  __asm__ volatile("mov %%rsp, %1; mov %%rbp, %2; mov %%rbx, %3; lea 0(%%rip), %0"
                   : "=a"(walk->pc), "=m"(registers[STACK_POINTER]), "=m"(registers[FRAME_POINTER]),
                     "=m"(registers[SECOND_BASE]));
#elif defined __aarch64__
  __asm__ volatile("mov x9, sp; str x9, %1; str x29, %2; str x19, %3; adr x9, .; str x9, %0"
                   : "=m"(walk->pc), "=m"(registers[STACK_POINTER]), "=m"(registers[FRAME_POINTER]),
                     "=m"(registers[SECOND_BASE])
                   :
                   : "x9");
#else
  (void)registers;
  walk->known = 0;
#endif
}

HOT uintptr_t instruction(const struct walk *walk) { return walk->pc - walk->returns; }

/* Where the ucontext_t lies, if the frame is the one through which a signal's handler returns. */
static uintptr_t signal_context(const struct walk *walk, const struct rule *rule) {
#ifdef __aarch64__
  static const uint32_t sigreturn[] = {0xd2801168, 0xd4000001}; /* which has no rules of use */
  uintptr_t checked = 0;
  const uint32_t *code = (const uint32_t *)walk->pc;
  bool found = (rule->kind == UNDESCRIBED || rule->kind == SIGNAL_FRAME) &&
               is_readable(walk->pc, &checked) && is_readable(walk->pc + 7, &checked) &&
               code[0] == sigreturn[0] && code[1] == sigreturn[1];
  return found ? walk->registers[STACK_POINTER] + sizeof(siginfo_t) : 0;
#else
  return rule->kind == SIGNAL_FRAME ? walk->registers[STACK_POINTER] : 0;
#endif
}

HOT bool lacks_base(const struct walk *walk, const struct rule *rule) {
  return (rule->kind == DIRECT || rule->kind == INDIRECT) && !(walk->known & BIT(rule->base));
}

static enum step apply(struct walk *walk, const struct rule *rule) {
  static const uint8_t numbers[FOLLOWED] = {RETURN_ADDRESS, FRAME_POINTER, SECOND_BASE};
  uintptr_t frame, values[FOLLOWED] = {0}, slots[FOLLOWED] = {0};
  if (rule->kind != DIRECT && rule->kind != INDIRECT) return LOST;
  if (rule->saved[0].how == UNDEFINED) return OUTERMOST;
  if (!get(walk, rule->base, &frame)) return LOST;
  for (int i = 1; i < FOLLOWED; i++) {
    if (rule->base != numbers[i]) continue;
    guard(walk, walk->slots[i]);
    walk->slots[i] = 0;
  }
  frame += rule->offset;
  if (rule->kind == INDIRECT) {
    uintptr_t slot = frame;
    if (!load(walk, slot, &frame)) return LOST;
    guard(walk, slot);
    frame += rule->addend;
  }
  uint32_t known = BIT(STACK_POINTER);
  for (int i = 0; i < FOLLOWED; i++) {
    struct saved saved = rule->saved[i];
    bool found = false;
    if (saved.how == UNCHANGED || saved.how == IN_REGISTER) {
      found = get(walk, saved.how == UNCHANGED ? numbers[i] : (unsigned)saved.offset, &values[i]);
    } else if (saved.how == AT_FRAME) {
      found = load(walk, slots[i] = frame + saved.offset, &values[i]);
    } else if (saved.how == AT_FRAME_POINTER && get(walk, FRAME_POINTER, &slots[i])) {
      found = load(walk, slots[i] += saved.offset, &values[i]);
    }
    if (found) known |= BIT(numbers[i]);
    if (saved.how != UNCHANGED) walk->slots[i] = found ? slots[i] : 0;
  }
  if (!(known & BIT(RETURN_ADDRESS))) return LOST;
  for (int i = 1; i < FOLLOWED; i++) walk->registers[numbers[i]] = values[i];
  walk->registers[STACK_POINTER] = frame;
  walk->known = known & ~BIT(RETURN_ADDRESS);
  walk->pc = place_in(NULL, values[0]); /* without the signature that AArch64 may have added */
  guard(walk, slots[0]);
  walk->returns = true;
  return walk->pc ? STEPPED : OUTERMOST;
}

#ifdef __x86_64__
/* The rule at a function's first instruction, with the return address so far up the stack. */
static struct rule rule_at_entry(int32_t distance) {
  return (struct rule){DIRECT, STACK_POINTER, 0, distance + 8, {{AT_FRAME, -8}}, 0};
}

static bool read_code(uintptr_t address, void *to, size_t bytes) {
  uintptr_t checked = 0;
  if (!is_readable(address, &checked) || !is_readable(address + bytes - 1, &checked)) return false;
  for (size_t i = 0; i < bytes; i++) ((uint8_t *)to)[i] = ((const volatile uint8_t *)address)[i];
  return true;
}

HOT int32_t distance_at(const uint8_t *code) {
  int32_t distance;
  __builtin_memcpy(&distance, code, sizeof distance);
  return distance;
}

/* Where an entry of the linkage table leads, or else the address itself. */
static uintptr_t through_table(uintptr_t address) {
  uint8_t code[11];
  if (!read_code(address, code, sizeof code)) return address;
  int at = code[0] == 0xf3 && code[1] == 0x0f ? 4 : 0; /* endbr64 */
  at += code[at] == 0xf2;                              /* bnd */
  if (code[at] == 0xff && code[at + 1] == 0x25) {
    read_code(address + at + 6 + distance_at(code + at + 2), &address, sizeof address);
  }
  return address;
}

/* Whether a call comes before the address. `callee` is 0 if it went through a pointer. */
static bool follows_call(uintptr_t address, uintptr_t *callee) {
  uint8_t bytes[7], *end = bytes + sizeof bytes;
  *callee = 0;
  if (!read_code(address - sizeof bytes, bytes, sizeof bytes)) return false;
  uintptr_t target = address + distance_at(end - 4);
  if (end[-5] == 0xe8 && module_at(target)) return (*callee = through_table(target)) != 0;
  if (end[-6] == 0xff && end[-5] == 0x15) return read_code(target, callee, sizeof *callee);
  for (int length = 2; length <= 7; length++) {
    if (end[-length] == 0xff && (end[1 - length] & 0x38) == 0x10) return true;
  }
  return false;
}

/* Whether a call of `callee` may have led to the instruction, at once or by a tail call. */
static bool leads_to(uintptr_t callee, uintptr_t address) {
  const struct module *module = module_at(address);
  if (!module) return false;
  struct rule rule = rule_for(module, address);
  if (rule.kind == UNDESCRIBED) {
    return callee <= address && module_at(callee) == module &&
           rule_for(module, callee).kind == UNDESCRIBED;
  }
  uintptr_t function = address - rule.into, checked = 0;
  if (callee == function) return true;
  for (uintptr_t at = callee; at < callee + TAIL_CALL_REACH; at++) {
    if ((at == callee && !is_readable(at, &checked)) || !is_readable(at + 4, &checked)) break;
    const uint8_t *code = (const uint8_t *)at;
    if (*code == 0xe9 && at + 5 + distance_at(code + 1) == function) return true;
  }
  return false;
}

struct search {
  int words, tries; /* that are left, for this and the searches within it */
  bool nested;
};

static enum step search(struct walk *walk, struct search *limits);

/* Whether each of the next frames made a call that may have led to the one before, of which the first
 * is at `inner`. Frames that have returned leave their addresses on the stack, but such a chain breaks
 * where it meets the live ones. A call through a pointer proves little, so then more is asked. */
static bool is_call_chain(struct walk walk, uintptr_t inner, bool any_module, struct search *limits) {
  bool proven = false;
  for (int i = 0; i < (proven ? CHECKED_CALLERS : MOST_FRAMES); i++) {
    const struct module *module = module_at(instruction(&walk));
    uintptr_t callee;
    if (!module) return false;
    struct rule rule = rule_for(module, instruction(&walk));
    if (rule.kind == SIGNAL_FRAME) return i > 0;
    if (!follows_call(walk.pc, &callee) || (callee && !leads_to(callee, inner))) return false;
    if (!i && !(proven = callee) && !any_module && module != module_at(inner)) return false;
    inner = instruction(&walk);
    if (lacks_base(&walk, &rule)) {
      if (proven || limits->nested) return proven;
      limits->nested = true;
      bool found = search(&walk, limits) == STEPPED;
      limits->nested = false;
      return found;
    }
    enum step result = apply(&walk, &rule);
    if (result != STEPPED) return result == OUTERMOST;
  }
  return true;
}

/* Looks up the stack for the return address of a frame that cannot be found otherwise: one of
 * assembly code that is not described, or one whose frame pointer is not known. */
static __attribute__((noinline)) enum step search(struct walk *walk, struct search *limits) {
  const struct module *module = module_at(instruction(walk));
  if (!module) return LOST;
  struct rule rule = rule_for(module, instruction(walk));
  uintptr_t sp = walk->registers[STACK_POINTER], value;
  bool described = rule.kind != UNDESCRIBED;
  for (int at = 0; limits->words-- > 0 && limits->tries > 0 && load(walk, sp + at, &value); at += 8) {
    if (value < LEAST_PAGE || value >> PLACE_BITS || !module_at(value)) continue;
    limits->tries--;
    struct walk next = *walk;
    if (!described) rule = rule_at_entry(at);
    next.guards = NULL;
    next.known = BIT(STACK_POINTER) | BIT(rule.base);
    /* A function that aligns its stack has a copy of the address above its frame pointer. */
    int above = rule.kind == DIRECT ? rule.offset - 8 : 8;
    if (described) next.registers[rule.base] = sp + at - above;
    bool found = apply(&next, &rule) == STEPPED && next.pc == value &&
                 is_call_chain(next, instruction(walk), described && !limits->nested, limits);
    if (walk->copy) next.checked = walk->checked = 0; /* they have shared it */
    if (!found) continue;
    next.guards = walk->guards;
    *walk = next;
    guard(walk, sp + at);
    return STEPPED;
  }
  return LOST;
}
#else
static struct rule rule_at_entry(int32_t distance) {
  return (struct rule){.kind = DIRECT, .base = STACK_POINTER, .offset = distance};
}

/* AArch64's linkage table is not described. Each of its entries ends with a jump to x17. */
static bool is_in_linkage_table(uintptr_t pc) {
  uintptr_t checked = 0;
  for (uintptr_t at = pc; at < pc + 24 && is_readable(at, &checked); at += 4) {
    if (*(const uint32_t *)at == 0xd61f0220) return true;
  }
  return false;
}
#endif

/* A call through a bad pointer faults at that address, and has left no frame. */
static void leave_bad_call(struct walk *walk) {
  uintptr_t checked = 0;
  if (module_at(walk->pc) || is_readable(walk->pc, &checked)) return;
  struct rule rule = rule_at_entry(0);
  apply(walk, &rule);
}

/* Moves on to the caller of the frame, whose code is in the module. */
static enum step step(struct walk *walk, const struct module *module) {
  if (!module || !(walk->known & BIT(STACK_POINTER))) return LOST;
  struct rule rule = rule_for(module, instruction(walk));
  uintptr_t context = signal_context(walk, &rule);
  if (context) return resume(walk, context) ? STEPPED : LOST;
#ifdef __x86_64__
  if (rule.kind == UNDESCRIBED ? !walk->returns : lacks_base(walk, &rule)) {
    return search(walk, &(struct search){SEARCHED_WORDS, MOST_TRIES, false});
  }
#else
  if (rule.kind == UNDESCRIBED && !walk->returns && is_in_linkage_table(walk->pc)) {
    rule = rule_at_entry(0);
  }
#endif
  return apply(walk, &rule);
}

/* A return address in no module may be anything, so the stack is cut before it. */
static int collect(struct walk *walk, place *places, int most) {
  int count = 0;
  while (count < most - 1) {
    const struct module *module = module_at(instruction(walk));
    if (!module && walk->returns) break;
    places[count++] = place_in(module, instruction(walk));
    enum step result = step(walk, module);
    if (result == OUTERMOST) return count;
    if (result == LOST) break;
  }
  places[count] = PLACE_CUT;
  return count + 1;
}

int stack_interrupted(const ucontext_t *context, place *places, int most) {
  struct walk walk = {.checked = (uintptr_t)context & -(uintptr_t)LEAST_PAGE};
  if (!resume(&walk, (uintptr_t)context)) return 0;
  leave_bad_call(&walk);
  return collect(&walk, places, most);
}

int stack_here(place *places, int most) {
  struct walk walk;
  begin_here(&walk);
  return walk.pc ? collect(&walk, places, most) : 0;
}

int stack_of_blocked(uintptr_t pc, uintptr_t sp, bool returns, place *places, int most) {
  uintptr_t page[LEAST_PAGE / sizeof(uintptr_t)];
  struct walk walk = {.pc = pc, .returns = returns, .known = BIT(STACK_POINTER), .copy = page};
  walk.registers[STACK_POINTER] = sp;
  return collect(&walk, places, most);
}

int stack_unwind(uintptr_t *pcs, int most, struct guards *guards) {
  int program_errno = errno, count = 0;
  enum step result = STEPPED;
  struct walk walk;
  begin_here(&walk);
  walk.guards = guards;
  if (guards) guards->count = 0;
  while (result == STEPPED && count < most - 1) {
    const struct module *module = module_at(instruction(&walk));
    if (!module) {
      modules_refresh();
      if (!(module = module_at(instruction(&walk)))) break;
    }
    if (count || !module->own) pcs[count++] = instruction(&walk) + 1;
    result = step(&walk, module);
  }
  if (result != OUTERMOST) pcs[count++] = 0;
  errno = program_errno;
  return count;
}
