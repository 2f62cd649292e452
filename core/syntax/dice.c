/* What a term's modifiers mean, where the analysis, the roller and the odds must agree. */
#include "core/syntax/dice.h"

struct dado_dice dado_dice_given(const struct dado_dice *dice, int64_t count, int64_t sides)
{
    struct dado_dice given = *dice;
    given.count = count;
    given.sides = sides;
    if (given.redraw != DADO_NO_REDRAW && given.trigger.comparison == DADO_NO_TEST)
        given.trigger = (struct dado_test){DADO_EQUAL, dado_highest_face(&given)};
    return given;
}

int64_t dado_sides_that_pass(const struct dado_dice *dice, struct dado_test test)
{
    int64_t count = 0;
    for (int64_t side = 0; dice->own && side < dice->sides; side++)
        count += dado_test_passes(test, dado_face(dice, side));
    if (dice->own || test.comparison == DADO_NO_TEST)
        return count;
    int64_t from = dado_lowest_face(dice);
    int64_t to = dado_highest_face(dice);
    from = test.comparison != DADO_AT_MOST ? dado_greatest(from, test.value) : from;
    to = test.comparison != DADO_AT_LEAST ? dado_least(to, test.value) : to;
    return to >= from ? to - from + 1 : 0;
}

bool dado_redraw_can_end(const struct dado_dice *dice)
{
    return dice->redraw == DADO_REROLL_ONCE || dice->redraw == DADO_EXPLODE_ONCE ||
           dice->redraw_cap > 0 || !dado_test_passes(dice->trigger, dado_lowest_face(dice)) ||
           !dado_test_passes(dice->trigger, dado_highest_face(dice));
}

bool dado_clamp_changes_count(const struct dado_dice *dice)
{
    /* A test changes its answer only at its own number, so these faces stand for all. */
    int64_t lowest = dado_lowest_face(dice), highest = dado_highest_face(dice);
    const int64_t faces[] = {lowest, highest, dice->success.value, dice->failure.value};
    for (size_t i = 0; i < sizeof faces / sizeof *faces; i++) {
        int64_t face = faces[i], clamped = dado_clamped(dice->clamp, face);
        if (face >= lowest && face <= highest &&
            (dado_test_passes(dice->success, face) != dado_test_passes(dice->success, clamped) ||
             dado_test_passes(dice->failure, face) != dado_test_passes(dice->failure, clamped)))
            return true;
    }
    return false;
}

int64_t dado_keep_size(struct dado_keep keep, int64_t pool)
{
    if (keep.selection == DADO_KEEP_ALL)
        return pool;
    int64_t named = keep.count < pool ? keep.count : pool;
    return dado_keep_drops(keep) ? pool - named : named;
}

bool dado_keep_drops(struct dado_keep keep)
{
    return keep.selection == DADO_DROP_HIGHEST || keep.selection == DADO_DROP_LOWEST;
}

bool dado_keep_is_high(struct dado_keep keep)
{
    return keep.selection == DADO_KEEP_HIGHEST || keep.selection == DADO_DROP_LOWEST;
}

bool dado_keep_selects(struct dado_keep keep, const struct dado_fraction *values, size_t count,
                       size_t index)
{
    int direction = dado_keep_is_high(keep) ? 1 : -1;
    int64_t ahead = 0;
    for (size_t i = 0; i < count; i++) {
        int order = direction * dado_fraction_compare(values[i], values[index]);
        ahead += order > 0 || (order == 0 && i < index);
    }
    return ahead < dado_keep_size(keep, (int64_t)count);
}
