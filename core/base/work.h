/*
 * What one request may spend, and the first thing that went wrong.
 *
 * A function that can fail takes the work first and returns false, or NULL, with the problem
 * recorded. Nothing is freed singly: memory goes back by mark and release, or all at the end.
 *
 * A computation may be tried with little fuel and memory, and tried again with more. Its result
 * must not depend on the amounts, so no decision may look at what is left.
 */
#ifndef DADO_BASE_WORK_H
#define DADO_BASE_WORK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

#ifdef __GNUC__
#define DADO_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define DADO_PRINTF(format_index)
#endif

enum dado_error {
    DADO_OK,
    DADO_SYNTAX,    /* can't be read */
    DADO_AMBIGUOUS, /* has several readings */
    DADO_INVALID,   /* reads, but is wrong or impossible */
    DADO_LIMIT,     /* too large, or too much work */
    DADO_NO_MEMORY, /* the system refused an allocation */
};

/* What would mend a problem. Only the caller knows how its users can ask for that. */
enum dado_hint {
    DADO_NO_HINT,
    DADO_HINT_OTHER_DICE,    /* approximate with other dice than the target's own */
    DADO_HINT_INEXACT_MATCH, /* settle for a mean and variance near the target's */
    DADO_HINT_MORE_ROLLS,    /* let an approximation roll more dice, */
    DADO_HINT_MORE_GROUPS,   /* have more groups, */
    DADO_HINT_MORE_DICE,     /* or have more dice at hand */
    DADO_HINT_TABLE,         /* ask for a lookup table in place of a sum of dice */
    DADO_HINT_OTHER_FACES,   /* give other faces for the dice that were rolled by hand */
    DADO_HINT_VARIABLES,     /* give a variable its value */
    DADO_HINT_COUNT,         /* roll the whole formula several times */
    DADO_HINT_AT_LEAST,      /* ask for the chance of a total or more */
};

/* One way to read an ambiguous input. */
struct dado_reading {
    const char *meaning;    /* "reroll once, as Foundry does" */
    const char *expression; /* the whole input, respelled to mean that */
};

struct dado_problem {
    enum dado_error code;
    const char *parameter; /* NULL where no single one is to blame */
    enum dado_hint hint;
    size_t line, column; /* from 1, in characters; 0 where there is none */
    const struct dado_reading *readings;
    size_t reading_count;
    const char *variable; /* the name of one that is missing or unfit */
    const char *next_die; /* where faces rolled by hand run out: "d20" */
    char detail[512];     /* what was wrong and what to send instead, in UTF-8 */
    size_t advice_at;     /* where in it the advice starts; 0 if there is none */
};

struct dado_block;

struct dado_work {
    uint64_t fuel_cap, fuel;
    size_t memory_cap, memory_held;
    struct dado_block *block; /* the newest */
    struct dado_block *cache; /* the newest of those that no release frees */
    struct dado_block *loose; /* the newest of those that are freed singly */
    bool exhausted;           /* the problem is a lack of fuel or memory: more might succeed */
    struct dado_problem problem;

    /* NULL, or a flag that another thread raises to make the fuel run out at the next payment. */
    const atomic_bool *interrupt;
};

/* A point in the work's memory to come back to. */
struct dado_mark {
    struct dado_block *block;
    size_t used;
};

/*
 * A fixed allowance of fuel for a job that may stop early, such as a search. Running out of it is a
 * result, not an error, so one request can hold many.
 */
struct dado_budget {
    uint64_t fuel;
    bool ran_out;
};

void dado_work_start(struct dado_work *work, uint64_t fuel, size_t memory_cap);

/* Frees everything that the work allocated. */
void dado_work_end(struct dado_work *work);

static inline bool dado_work_failed(const struct dado_work *work)
{
    return work->problem.code != DADO_OK;
}

/* Records an error unless one is there already. Always false: `return dado_work_fail(...)`. */
bool dado_work_fail(struct dado_work *work, enum dado_error code, const char *format, ...)
    DADO_PRINTF(3);

/* The same, for an error at a place in the user's text. */
bool dado_work_fail_at(struct dado_work *work, enum dado_error code, size_t line, size_t column,
                       const char *format, ...) DADO_PRINTF(5);

/* Takes back the error of something that was only tried. False for a shortage, which stays. */
bool dado_work_withdraw(struct dado_work *work);

/*
 * Does a job that the answer can go without, on at most so much fuel. If it fails, even for lack of
 * that fuel or of memory, the work has not: unless a later try of the request might have more.
 */
bool dado_work_try(struct dado_work *work, uint64_t fuel,
                   bool (*job)(struct dado_work *work, void *context), void *context);

/* Names the parameter behind the recorded error, unless one is named already. Always false. */
bool dado_work_blame(struct dado_work *work, const char *parameter);

/* Says what would mend the recorded error, unless that is a lack of fuel or memory. Always false.
 */
bool dado_work_hint(struct dado_work *work, enum dado_hint hint);

/* Adds to the recorded error a sentence that is of no use to someone who fills in a form, as one
 * about routes and parameters is. Always false. */
bool dado_work_advise(struct dado_work *work, const char *format, ...) DADO_PRINTF(2);

static inline bool dado_work_is_interrupted(const struct dado_work *work)
{
    return work->interrupt && atomic_load_explicit(work->interrupt, memory_order_relaxed);
}

/* Records that the fuel has run out. Always false. */
bool dado_work_run_dry(struct dado_work *work);

/* Pays for work about to be done. False, with DADO_LIMIT recorded, if too little fuel is left. */
static inline bool dado_work_spend(struct dado_work *work, uint64_t cost)
{
    if (cost > work->fuel || dado_work_is_interrupted(work))
        return dado_work_run_dry(work);
    work->fuel -= cost;
    return true;
}

/* Pays from both. False if either is short, but only the work's shortage is an error. */
bool dado_budget_spend(struct dado_work *work, struct dado_budget *budget, uint64_t cost);

/* Moves up to so much fuel into a budget of its own, whose running out leaves the parent alive. */
struct dado_budget dado_budget_child(struct dado_budget *parent, uint64_t fuel);

/* Hands back what the child has not spent. */
void dado_budget_return(struct dado_budget *parent, struct dado_budget *child);

/* Room for `count` items of `size` bytes, aligned for any type and not cleared. NULL on failure. */
void *dado_work_alloc(struct dado_work *work, size_t count, size_t size);

/* The same, cleared. */
void *dado_work_calloc(struct dado_work *work, size_t count, size_t size);

/* A copy of `length` bytes with a NUL after them. */
char *dado_work_copy(struct dado_work *work, const char *bytes, size_t length);

struct dado_mark dado_work_mark(const struct dado_work *work);

/* Frees all since the mark. After a failure it frees nothing: the problem may point there. */
void dado_work_release(struct dado_work *work, struct dado_mark mark);

/* Room that outlasts every release, for what a loop remembers from one turn to the next. */
void *dado_work_alloc_cached(struct dado_work *work, size_t count, size_t size);

/*
 * Room that outlasts every release too, but can be given back by itself: for a table that grows.
 * Freeing NULL does nothing.
 */
void *dado_work_alloc_loose(struct dado_work *work, size_t count, size_t size);
void dado_work_free_loose(struct dado_work *work, void *room);

/* Such room for one item more than the `count` that it has. Start with NULL, which is also failure.
 */
void *dado_work_grow_loose(struct dado_work *work, void *room, size_t count, size_t size);

/* Frees all room of both kinds. */
void dado_work_clear_cache(struct dado_work *work);

#endif
