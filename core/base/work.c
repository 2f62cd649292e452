/*
 * A request's three accounts, in this order: its first error, its fuel, and its memory.
 *
 * The memory is an arena: a stack of blocks, of which only the newest is allocated from. A mark is
 * a height of that stack, so a release pops blocks and moves one offset.
 */
#include "core/base/work.h"

#include <assert.h>
#include <inttypes.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/bounds.h"
#include "core/base/utf8.h"

/* AddressSanitizer sees an overrun only at the end of a block, so there each gets its own. */
#ifdef DADO_BLOCK_PER_ALLOCATION
enum { SHARE_BLOCKS = false };
#else
enum { SHARE_BLOCKS = true };
#endif

/* Holds the whole of an everyday request. */
enum { BLOCK_BYTES = 32 << 10 };

struct dado_block {
    struct dado_block *older;
    size_t size, used;
    alignas(max_align_t) char bytes[];
};

void dado_work_start(struct dado_work *work, uint64_t fuel, size_t memory_cap)
{
    *work = (struct dado_work){.fuel_cap = fuel, .fuel = fuel, .memory_cap = memory_cap};
}

static void free_blocks_after(struct dado_work *work, const struct dado_block *kept)
{
    while (work->block != kept) {
        struct dado_block *block = work->block;
        work->block = block->older;
        work->memory_held -= block->size;
        free(block);
    }
}

void dado_work_end(struct dado_work *work)
{
    dado_work_clear_cache(work);
    free_blocks_after(work, NULL);
}

static void record(struct dado_work *work, struct dado_problem problem, const char *format,
                   va_list arguments)
{
    if (dado_work_failed(work))
        return;
    (void)vsnprintf(problem.detail, sizeof problem.detail, format, arguments);
    /* A quotation may have been cut inside a character. */
    dado_utf8_repair(problem.detail, strlen(problem.detail));
    work->problem = problem;
}

bool dado_work_fail(struct dado_work *work, enum dado_error code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(work, (struct dado_problem){.code = code}, format, arguments);
    va_end(arguments);
    return false;
}

bool dado_work_fail_at(struct dado_work *work, enum dado_error code, size_t line, size_t column,
                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(work, (struct dado_problem){.code = code, .line = line, .column = column}, format,
           arguments);
    va_end(arguments);
    return false;
}

bool dado_work_withdraw(struct dado_work *work)
{
    if (work->exhausted || work->problem.code == DADO_NO_MEMORY)
        return false;
    work->problem = (struct dado_problem){0};
    return true;
}

bool dado_work_try(struct dado_work *work, uint64_t fuel,
                   bool (*job)(struct dado_work *work, void *context), void *context)
{
    if (dado_work_failed(work))
        return false;
    bool has_all = work->fuel >= fuel && work->memory_cap >= DADO_MAX_MEMORY;
    uint64_t kept = work->fuel > fuel ? work->fuel - fuel : 0;
    work->fuel -= kept;
    bool is_done = job(work, context) && !dado_work_failed(work);
    work->fuel += kept;
    if (has_all && !dado_work_is_interrupted(work))
        work->exhausted = false;
    if (!is_done)
        dado_work_withdraw(work);
    return is_done;
}

bool dado_work_blame(struct dado_work *work, const char *parameter)
{
    if (!work->problem.parameter)
        work->problem.parameter = parameter;
    return false;
}

bool dado_work_hint(struct dado_work *work, enum dado_hint hint)
{
    if (work->problem.hint == DADO_NO_HINT && !work->exhausted)
        work->problem.hint = hint;
    return false;
}

bool dado_work_advise(struct dado_work *work, const char *format, ...)
{
    struct dado_problem *problem = &work->problem;
    size_t length = strlen(problem->detail);
    if (length + 1 == sizeof problem->detail)
        return false;
    if (!problem->advice_at)
        problem->advice_at = length;
    problem->detail[length++] = ' ';

    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem->detail + length, sizeof problem->detail - length, format, arguments);
    va_end(arguments);
    dado_utf8_repair(problem->detail, strlen(problem->detail));
    return false;
}

static bool exhaust(struct dado_work *work, const char *resource, uint64_t limit, const char *unit)
{
    work->exhausted |= !dado_work_failed(work);
    return dado_work_fail(work, DADO_LIMIT,
                          "This takes too much %s: the limit is %" PRIu64
                          " %s a request. Ask for fewer dice, fewer sides or fewer results.",
                          resource, limit, unit);
}

bool dado_work_run_dry(struct dado_work *work)
{
    return exhaust(work, "work", work->fuel_cap, "steps");
}

struct dado_budget dado_budget_child(struct dado_budget *parent, uint64_t fuel)
{
    struct dado_budget child = {.fuel = fuel < parent->fuel ? fuel : parent->fuel};
    parent->fuel -= child.fuel;
    return child;
}

void dado_budget_return(struct dado_budget *parent, struct dado_budget *child)
{
    parent->fuel += child->fuel;
    child->fuel = 0;
}

bool dado_budget_spend(struct dado_work *work, struct dado_budget *budget, uint64_t cost)
{
    budget->ran_out |= cost > budget->fuel;
    if (budget->ran_out)
        return false;
    budget->fuel -= cost;
    return dado_work_spend(work, cost);
}

static bool exhaust_memory(struct dado_work *work)
{
    return exhaust(work, "memory", work->memory_cap >> 20, "MiB");
}

static bool add_block(struct dado_work *work, size_t size)
{
    if (size > work->memory_cap - work->memory_held)
        return exhaust_memory(work);

    struct dado_block *block = malloc(sizeof *block + size);
    if (!block)
        return dado_work_fail(work, DADO_NO_MEMORY, "The server is short of memory. Try again.");
    block->older = work->block;
    block->size = size;
    block->used = 0;
    work->block = block;
    work->memory_held += size;
    return true;
}

void *dado_work_alloc(struct dado_work *work, size_t count, size_t size)
{
    if (count > 0 && size > SIZE_MAX / count) {
        exhaust_memory(work);
        return NULL;
    }
    size_t needed = count * size;
    if (SHARE_BLOCKS && needed <= work->memory_cap)
        needed = (needed + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);

    bool fits = SHARE_BLOCKS && work->block && needed <= work->block->size - work->block->used;
    if (!fits && !add_block(work, SHARE_BLOCKS && needed < BLOCK_BYTES ? BLOCK_BYTES : needed))
        return NULL;
    void *room = work->block->bytes + work->block->used;
    work->block->used += needed;
    return room;
}

void *dado_work_calloc(struct dado_work *work, size_t count, size_t size)
{
    void *room = dado_work_alloc(work, count, size);
    return room ? memset(room, 0, count * size) : NULL;
}

char *dado_work_copy(struct dado_work *work, const char *bytes, size_t length)
{
    char *copy = dado_work_alloc(work, 1, length + 1);
    if (!copy)
        return NULL;
    copy[length] = '\0';
    return memcpy(copy, bytes, length);
}

struct dado_mark dado_work_mark(const struct dado_work *work)
{
    return (struct dado_mark){work->block, work->block ? work->block->used : 0};
}

void dado_work_release(struct dado_work *work, struct dado_mark mark)
{
    if (dado_work_failed(work))
        return;
    free_blocks_after(work, mark.block);
    if (mark.block)
        mark.block->used = mark.used;
}

/* The cache is a second stack of blocks, which takes the place of the first for a moment. */
static void swap_stack_for(struct dado_work *work, struct dado_block **other)
{
    struct dado_block *block = work->block;
    work->block = *other;
    *other = block;
}

void *dado_work_alloc_cached(struct dado_work *work, size_t count, size_t size)
{
    swap_stack_for(work, &work->cache);
    void *room = dado_work_alloc(work, count, size);
    swap_stack_for(work, &work->cache);
    return room;
}

void *dado_work_alloc_loose(struct dado_work *work, size_t count, size_t size)
{
    swap_stack_for(work, &work->loose);
    bool done = count == 0 || size <= SIZE_MAX / count ? add_block(work, count * size)
                                                       : exhaust_memory(work);
    swap_stack_for(work, &work->loose);
    return done ? work->loose->bytes : NULL;
}

/* What is freed is mostly among the newest, so the search is short. */
void dado_work_free_loose(struct dado_work *work, void *room)
{
    if (!room)
        return;
    struct dado_block **link = &work->loose;
    while (*link && (*link)->bytes != room)
        link = &(*link)->older;
    assert(*link);
    struct dado_block *block = *link;
    *link = block->older;
    work->memory_held -= block->size;
    free(block);
}

/* It is full, and doubles, whenever the count is a power of two. */
void *dado_work_grow_loose(struct dado_work *work, void *room, size_t count, size_t size)
{
    if (count & (count - 1))
        return room;
    void *larger = dado_work_alloc_loose(work, count > 0 ? 2 * count : 1, size);
    if (!larger || count == 0)
        return larger;
    memcpy(larger, room, count * size);
    dado_work_free_loose(work, room);
    return larger; // NOLINT(clang-analyzer-unix.Malloc): it is not the room that was freed
}

void dado_work_clear_cache(struct dado_work *work)
{
    struct dado_block **stacks[] = {&work->cache, &work->loose};
    for (size_t i = 0; i < LENGTH(stacks); i++) {
        swap_stack_for(work, stacks[i]);
        free_blocks_after(work, NULL);
        swap_stack_for(work, stacks[i]);
    }
}
