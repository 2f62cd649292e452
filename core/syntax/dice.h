/* A dice term, such as 4d6ro1kh3: its faces and its modifiers, and what they mean. */
#ifndef DADO_SYNTAX_DICE_H
#define DADO_SYNTAX_DICE_H

#include <stddef.h>

#include "core/base/fraction.h"

enum dado_comparison { DADO_NO_TEST, DADO_EQUAL, DADO_AT_MOST, DADO_AT_LEAST };

struct dado_test {
    enum dado_comparison comparison;
    int64_t value;
};

/* What a face that passes the trigger does. The trigger always sees the face as it fell. */
enum dado_redraw {
    DADO_NO_REDRAW,
    DADO_REROLL_ONCE,  /* ro: the second face stands */
    DADO_REROLL_UNTIL, /* rr: until a face fails the trigger */
    DADO_EXPLODE,      /* !: a new die joins the pool, and may explode too */
    DADO_EXPLODE_ONCE, /* xo: a new die joins the pool, and does not explode */
    DADO_COMPOUND,     /* !!: new faces add to their die; later modifiers see the sum */
};

enum dado_selection {
    DADO_KEEP_ALL,
    DADO_KEEP_HIGHEST,
    DADO_KEEP_LOWEST,
    DADO_DROP_HIGHEST,
    DADO_DROP_LOWEST,
};

/* The count may pass the size of the pool. */
struct dado_keep {
    enum dado_selection selection;
    int64_t count;
};

struct dado_clamp {
    bool has_min, has_max;
    int64_t min, max; /* min <= max, where there are both */
};

/* The faces of d{0,0,1,3}: one for each side, as written. d{0: 2, 1..2: 2} has 0,0,1,1,2,2. */
struct dado_own_faces {
    int64_t lowest, highest;
    bool is_weighted; /* it was written with a colon, and is spelled so */
    int64_t of[];
};

/* Its modifiers apply in the order of the fields; zeroed, each does nothing. */
struct dado_dice {
    int64_t count;
    int64_t sides;                    /* the faces are 1 to sides */
    bool fudge;                       /* the faces are -1, 0 and 1 instead, and sides is 3 */
    const struct dado_own_faces *own; /* or they are these */
    enum dado_redraw redraw;
    struct dado_test trigger; /* set where there is a redraw; see dado_dice_given() */

    /*
     * If not 0, the most rerolls or explosions of the whole term, spent in the order in which its
     * dice are drawn. After that, faces stand. Never with DADO_COMPOUND.
     */
    int64_t redraw_cap;

    struct dado_clamp clamp;
    struct dado_keep keep;
    struct dado_test success; /* if set, the term counts the kept dice that pass */
    struct dado_test failure; /* only with `success`: a die that passes this counts -1 instead */
};

static inline bool dado_test_passes(struct dado_test test, int64_t value)
{
    return (test.comparison == DADO_EQUAL && value == test.value) ||
           (test.comparison == DADO_AT_MOST && value <= test.value) ||
           (test.comparison == DADO_AT_LEAST && value >= test.value);
}

static inline int64_t dado_lowest_face(const struct dado_dice *dice)
{
    if (dice->own)
        return dice->own->lowest;
    return dice->fudge ? -1 : 1;
}

static inline int64_t dado_highest_face(const struct dado_dice *dice)
{
    if (dice->own)
        return dice->own->highest;
    return dice->fudge ? 1 : dice->sides;
}

/* The face on a side, counted from 0. */
static inline int64_t dado_face(const struct dado_dice *dice, int64_t side)
{
    return dice->own ? dice->own->of[side] : dado_lowest_face(dice) + side;
}

static inline bool dado_rerolls(const struct dado_dice *dice)
{
    return dice->redraw == DADO_REROLL_ONCE || dice->redraw == DADO_REROLL_UNTIL;
}

static inline bool dado_clamps(const struct dado_dice *dice)
{
    return dice->clamp.has_min || dice->clamp.has_max;
}

static inline int64_t dado_clamped(struct dado_clamp clamp, int64_t value)
{
    if (clamp.has_min && value < clamp.min)
        return clamp.min;
    return clamp.has_max && value > clamp.max ? clamp.max : value;
}

/* What a kept die of this value adds to the total of a term that counts successes. */
static inline int64_t dado_score_of_die(const struct dado_dice *dice, int64_t value)
{
    return dado_test_passes(dice->failure, value) ? -1 : dado_test_passes(dice->success, value);
}

/*
 * The term that computed dice come to, once their count and sides are known. Only now does an
 * explosion without a test get its trigger, the top face.
 */
struct dado_dice dado_dice_given(const struct dado_dice *dice, int64_t count, int64_t sides);

int64_t dado_sides_that_pass(const struct dado_dice *dice, struct dado_test test);

/* False if every face is rerolled or explodes, and nothing limits how often. */
bool dado_redraw_can_end(const struct dado_dice *dice);

/* Whether some face passes the test of success or of failure only with the clamp, or only without.
 */
bool dado_clamp_changes_count(const struct dado_dice *dice);

/* How many of a pool a keep or a drop leaves. */
int64_t dado_keep_size(struct dado_keep keep, int64_t pool);

/* Whether the count is of those that go. */
bool dado_keep_drops(struct dado_keep keep);

/* Whether those that stay are the highest. */
bool dado_keep_is_high(struct dado_keep keep);

/* Of equal values, the earlier is kept. Looks at every value, so it suits a list's few members. */
bool dado_keep_selects(struct dado_keep keep, const struct dado_fraction *values, size_t count,
                       size_t index);

#endif
