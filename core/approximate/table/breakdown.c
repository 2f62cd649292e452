/*
 * analysis/columns.h rewrites a formula as a record of its types and hits. That is taken apart into
 * sums and choices of small, independent rolls, whose results can be listed. Five attacks for
 * 1d6[a]+1d4[b] become
 *
 *     five   = two + three,  three = one + two,  two = one + one
 *     one    = nothing, or a hit + 1d6[a] + 1d4[b], or a hit + 2d6[a] + 2d4[b]
 *
 * so a thousand attacks take twenty sums. Each figure's odds follow upward, one figure at a time.
 *
 * A result with a given total is drawn downward: a sum picks how its two sides share the total, by
 * the chances of their totals, and each side draws its share. So what comes back is a roll that can
 * happen, as often as it does. Each step keeps its draws for each total, and the many counts of a
 * card then share nearly all of the work. Start at take_apart(), near the end.
 */
#include "core/approximate/table/breakdown.h"

#include <assert.h>
#include <string.h>

#include "core/analysis/columns.h"
#include "core/base/bounds.h"
#include "core/odds/kernels/dense.h"

enum {
    FUEL_PER_STEP = 300,
    FUEL_PER_VALUE = 4,
    FUEL_PER_FIGURE_DRAWN = 3,

    /* Each value of a name takes the rest of the formula again. An attack's result has three. */
    MOST_CASES = 8,

    /* A set of draws is a little off, and a large horde adds that up. So its parts keep several. */
    USES_PER_SET = 64,
    MOST_SETS = 16,
};

/* No die has a face for less, and it is below what a sum of chances can show. */
#define LEAST_CHANCE 1e-16

/* The chances of one figure's values from `first` on, without the rarest at both ends. */
struct spread {
    int64_t first;
    size_t count;
    double *chances;
    int64_t least, most; /* of all that are possible */
    bool endless_below, endless_above;
};

struct option {
    struct dado_breakdown *breakdown;
    double chance;
};

struct dado_breakdown {
    enum { LIST, SUM, CHOICE } kind;
    size_t width;                /* the number of figures */
    struct spread *spreads;      /* a figure that is always the total shares the total's chances */
    struct dado_joint_odds list; /* by rising total */
    struct dado_breakdown *left, *right; /* of a sum */
    const struct option *options;        /* of a choice */
    size_t option_count;

    int32_t **kept[MOST_SETS]; /* each NULL, or for each total NULL or DADO_DRAWS results */

    /* The sums of several rolls of one breakdown hang from it in a chain. */
    struct dado_breakdown *next_multiple;
    int64_t times;
};

/* ---- The odds of each figure ---- */

static int64_t last_of(const struct spread *spread)
{
    return spread->first + (int64_t)spread->count - 1;
}

static double chance_at(const struct spread *spread, int64_t value)
{
    return value < spread->first || value > last_of(spread)
               ? 0
               : spread->chances[value - spread->first];
}

/* Room for the values up to the last, all without a chance yet. */
static bool make_room(struct dado_work *work, struct spread *spread, int64_t last)
{
    /* Draws are most of the memory, and so have 32 bits. */
    if (last - spread->first >= DADO_MAX_PARTIAL_TOTALS || spread->least < INT32_MIN ||
        spread->most > INT32_MAX)
        return dado_work_fail(work, DADO_LIMIT,
                              "A table's values must lie within %d of each other, and %d of 0.",
                              DADO_MAX_PARTIAL_TOTALS, INT32_MAX);
    spread->count = (size_t)(last - spread->first + 1);
    return dado_work_spend(work, FUEL_PER_VALUE * spread->count) &&
           (spread->chances = dado_work_calloc(work, spread->count, sizeof *spread->chances));
}

static bool spread_list(struct dado_work *work, const struct dado_joint_odds *list, size_t figure,
                        struct spread *spread)
{
    const int64_t *values = list->values + figure;
    int64_t least = *values, most = *values;
    for (size_t i = 0; i < list->count; i++) {
        least = values[i * list->width] < least ? values[i * list->width] : least;
        most = values[i * list->width] > most ? values[i * list->width] : most;
    }
    *spread = (struct spread){.first = least, .least = least, .most = most};
    if (!dado_work_spend(work, FUEL_PER_VALUE * list->count) || !make_room(work, spread, most))
        return false;
    for (size_t i = 0; i < list->count; i++)
        spread->chances[values[i * list->width] - least] += list->chances[i];
    return true;
}

static bool spread_sum(struct dado_work *work, const struct spread *a, const struct spread *b,
                       struct spread *sum)
{
    *sum = (struct spread){
        .first = a->first + b->first,
        .least = a->least + b->least,
        .most = a->most + b->most,
        .endless_below = a->endless_below || b->endless_below,
        .endless_above = a->endless_above || b->endless_above,
    };
    return make_room(work, sum, last_of(a) + last_of(b)) &&
           dado_convolve(work, a->chances, a->count, b->chances, b->count, sum->chances);
}

static bool spread_choice(struct dado_work *work, const struct dado_breakdown *choice,
                          size_t figure, struct spread *all)
{
    const struct option *end = choice->options + choice->option_count;
    *all = choice->options->breakdown->spreads[figure];
    int64_t last = last_of(all);
    for (const struct option *option = choice->options; option < end; option++) {
        const struct spread *one = &option->breakdown->spreads[figure];
        all->first = one->first < all->first ? one->first : all->first;
        all->least = one->least < all->least ? one->least : all->least;
        all->most = one->most > all->most ? one->most : all->most;
        all->endless_below |= one->endless_below;
        all->endless_above |= one->endless_above;
        last = last_of(one) > last ? last_of(one) : last;
    }
    if (!make_room(work, all, last) || !dado_work_spend(work, all->count * choice->option_count))
        return false;
    for (const struct option *option = choice->options; option < end; option++) {
        const struct spread *one = &option->breakdown->spreads[figure];
        for (size_t i = 0; i < one->count; i++)
            all->chances[one->first - all->first + (int64_t)i] += option->chance * one->chances[i];
    }
    return true;
}

/* The chances add up to 1, so some stay. */
static void trim(struct spread *spread)
{
    assert(spread->chances && spread->count > 0);
    for (; spread->chances[0] < LEAST_CHANCE; spread->count--) {
        spread->chances++;
        spread->first++;
    }
    while (spread->chances[spread->count - 1] < LEAST_CHANCE)
        spread->count--;
}

static bool shares_chances(const struct dado_breakdown *breakdown, size_t figure)
{
    return breakdown->spreads[figure].chances == breakdown->spreads[0].chances;
}

/* As a horde's one damage type is. */
static bool is_the_total(const struct dado_breakdown *breakdown, size_t figure)
{
    if (breakdown->kind == SUM)
        return shares_chances(breakdown->left, figure) && shares_chances(breakdown->right, figure);
    bool is = true;
    for (size_t i = 0; i < breakdown->option_count; i++)
        is &= shares_chances(breakdown->options[i].breakdown, figure);
    const struct dado_joint_odds *list = &breakdown->list;
    for (size_t i = 0; i < list->count; i++)
        is &= list->values[i * list->width + figure] == list->values[i * list->width];
    return is;
}

static bool spread_figure(struct dado_work *work, struct dado_breakdown *breakdown, size_t figure)
{
    struct spread *spread = &breakdown->spreads[figure];
    if (breakdown->kind == LIST)
        return spread_list(work, &breakdown->list, figure, spread);
    if (breakdown->kind == CHOICE)
        return spread_choice(work, breakdown, figure, spread);
    return spread_sum(work, &breakdown->left->spreads[figure], &breakdown->right->spreads[figure],
                      spread);
}

/* A copy of the model, with its spreads. */
static struct dado_breakdown *make(struct dado_work *work, struct dado_breakdown model)
{
    struct dado_breakdown *made = dado_work_alloc(work, 1, sizeof *made);
    model.spreads = dado_work_alloc(work, model.width, sizeof *model.spreads);
    if (!made || !model.spreads || !dado_work_spend(work, FUEL_PER_STEP * model.width))
        return NULL;
    *made = model;
    for (size_t figure = 0; figure < made->width; figure++) {
        if (figure > 0 && is_the_total(made, figure))
            made->spreads[figure] = made->spreads[0];
        else if (!spread_figure(work, made, figure))
            return NULL;
        trim(&made->spreads[figure]);
    }
    return made;
}

/* NULL if either is. */
static struct dado_breakdown *sum_of(struct dado_work *work, struct dado_breakdown *left,
                                     struct dado_breakdown *right)
{
    return left && right
               ? make(work, (struct dado_breakdown){SUM, left->width, .left = left, .right = right})
               : NULL;
}

static struct dado_breakdown *nothing(struct dado_work *work, size_t width)
{
    static const double certain = 1;
    int64_t *zeros = dado_work_calloc(work, width, sizeof *zeros);
    struct dado_joint_odds list = {zeros, &certain, 1, width, 0};
    return zeros ? make(work, (struct dado_breakdown){LIST, width, .list = list}) : NULL;
}

struct dado_breakdown *dado_breakdown_times(struct dado_work *work, struct dado_breakdown *one,
                                            int64_t count)
{
    assert(count >= 0);
    if (count <= 1)
        return count == 1 ? one : nothing(work, one->width);
    for (struct dado_breakdown *known = one->next_multiple; known; known = known->next_multiple)
        if (known->times == count)
            return known;

    struct dado_breakdown *half = dado_breakdown_times(work, one, count / 2);
    struct dado_breakdown *sum =
        half ? sum_of(work, half, dado_breakdown_times(work, one, count - count / 2)) : NULL;
    if (!sum)
        return NULL;
    sum->times = count;
    sum->next_multiple = one->next_multiple;
    return one->next_multiple = sum;
}

static bool odds_of_spread(struct dado_work *work, const struct spread *spread,
                           struct dado_odds *odds)
{
    int64_t *totals = dado_work_alloc(work, spread->count + 2, sizeof *totals);
    double *chances = dado_work_alloc(work, spread->count + 2, sizeof *chances);
    if (!totals || !chances || !dado_work_spend(work, FUEL_PER_VALUE * spread->count))
        return false;
    *odds = (struct dado_odds){.totals = totals,
                               .chances = chances,
                               .endless_below = spread->endless_below,
                               .endless_above = spread->endless_above};
    double offset = 0;
    for (int64_t at = spread->first - 1; at <= last_of(spread) + 1; at++) {
        int64_t total = at < spread->first     ? spread->least
                        : at > last_of(spread) ? spread->most
                                               : at;
        bool is_cut_end = (at < spread->first && spread->least < spread->first) ||
                          (at > last_of(spread) && spread->most > last_of(spread));
        if (!is_cut_end && chance_at(spread, at) == 0)
            continue;
        totals[odds->count] = total;
        chances[odds->count++] = chance_at(spread, at);
        offset += chance_at(spread, at) * (double)(at - spread->first);
    }
    odds->mean = (double)spread->first + offset;
    for (size_t i = 0; i < spread->count; i++)
        odds->variance += spread->chances[i] * ((double)i - offset) * ((double)i - offset);
    return true;
}

const struct dado_odds *dado_breakdown_odds(struct dado_work *work,
                                            const struct dado_breakdown *breakdown)
{
    struct dado_odds *odds = dado_work_alloc(work, breakdown->width, sizeof *odds);
    for (size_t figure = 0; odds && figure < breakdown->width; figure++)
        if (figure > 0 && shares_chances(breakdown, figure))
            odds[figure] = odds[0];
        else if (!odds_of_spread(work, &breakdown->spreads[figure], &odds[figure]))
            return NULL;
    return odds;
}

/* ---- Drawing results ---- */

/* SplitMix64's mixer. The draws need no secrecy, only to be the same on every machine. */
static uint64_t scrambled(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* The draws stand at even steps through the total's chance, and each takes the way it is in. */
struct drawing {
    struct dado_work *work;
    int64_t total;
    int32_t *results;
    size_t width, count;
    double step, ahead; /* the chance from one draw to the next, and from here to the next */
    uint64_t uses;      /* about how often its parts come up in the whole roll */
    uint64_t noise;
};

/* How many draws fall to a way that has this chance. */
static size_t draws_for(struct drawing *drawing, double chance)
{
    size_t count = 0;
    for (drawing->ahead -= chance; drawing->ahead < 0 && drawing->count + count < DADO_DRAWS;
         count++)
        drawing->ahead += drawing->step;
    return count;
}

static bool draw(struct dado_work *work, struct dado_breakdown *breakdown, size_t place,
                 uint64_t uses, uint64_t turn, int32_t *results);

static const int32_t *draws_at(const struct drawing *drawing, struct dado_breakdown *part,
                               size_t place)
{
    struct dado_work *work = drawing->work;
    size_t sets = 1 + drawing->uses / USES_PER_SET;
    size_t set = sets > 1 && part->kind != LIST ? (drawing->noise + place) % sets % MOST_SETS : 0;
    if (!part->kept[set])
        part->kept[set] = dado_work_calloc(work, part->spreads->count, sizeof *part->kept[set]);
    if (!part->kept[set])
        return NULL;
    int32_t **kept = &part->kept[set][place];
    if (*kept)
        return *kept;
    *kept = dado_work_alloc(work, DADO_DRAWS * part->width, sizeof **kept);
    return *kept && draw(work, part, place, drawing->uses, set, *kept) ? *kept : NULL;
}

/*
 * Adds some of a part's draws to the next results. Each side goes through them by an odd stride of
 * its own, so it takes none twice, and the sides pair them differently every time.
 */
static bool add_draws(struct drawing *drawing, struct dado_breakdown *part, size_t place,
                      size_t count, bool is_right)
{
    const int32_t *draws = draws_at(drawing, part, place);
    if (!draws)
        return false;
    uint64_t noise = drawing->noise >> (is_right ? 40 : 16);
    size_t width = drawing->width, start = noise % DADO_DRAWS,
           stride = (noise >> 8) % DADO_DRAWS | 1;
    for (size_t i = drawing->count; i < drawing->count + count; i++) {
        int32_t *restrict result = drawing->results + i * width;
        const int32_t *restrict draw = draws + (start + i * stride) % DADO_DRAWS * width;
        for (size_t figure = 0; figure < width; figure++)
            result[figure] += draw[figure];
    }
    return true;
}

static bool draw_from_list(struct drawing *drawing, const struct dado_joint_odds *list)
{
    size_t width = list->width;
    if (!dado_work_spend(drawing->work, list->count))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        const int64_t *values = list->values + i * width;
        size_t count = *values == drawing->total ? draws_for(drawing, list->chances[i]) : 0;
        for (; count > 0; count--, drawing->count++)
            for (size_t figure = 0; figure < width; figure++)
                drawing->results[drawing->count * width + figure] = (int32_t)values[figure];
    }
    return true;
}

static bool draw_from_sum(struct drawing *drawing, struct dado_breakdown *sum)
{
    const struct spread *a = sum->left->spreads, *b = sum->right->spreads;
    size_t places = (size_t)(drawing->total - a->first - b->first); /* of the two sides, added */
    size_t i = places < b->count ? 0 : places - b->count + 1;
    size_t end = places < a->count ? places + 1 : a->count;
    if (!dado_work_spend(drawing->work, end - i))
        return false;
    while (i < end && drawing->count < DADO_DRAWS) {
        double ahead = drawing->ahead;
        for (; i < end && ahead >= 0; i++)
            ahead -= a->chances[i] * b->chances[places - i];
        drawing->ahead = ahead;
        size_t count = draws_for(drawing, 0);
        if (count > 0 && !(add_draws(drawing, sum->left, i - 1, count, false) &&
                           add_draws(drawing, sum->right, places - (i - 1), count, true)))
            return false;
        drawing->count += count;
    }
    return true;
}

static bool draw_from_choice(struct drawing *drawing, const struct dado_breakdown *choice)
{
    for (size_t i = 0; i < choice->option_count; i++) {
        const struct option *option = &choice->options[i];
        const struct spread *totals = option->breakdown->spreads;
        size_t count = draws_for(drawing, option->chance * chance_at(totals, drawing->total));
        if (count > 0 && !add_draws(drawing, option->breakdown,
                                    (size_t)(drawing->total - totals->first), count, false))
            return false;
        drawing->count += count;
    }
    return true;
}

static bool draw(struct dado_work *work, struct dado_breakdown *breakdown, size_t place,
                 uint64_t uses, uint64_t turn, int32_t *results)
{
    size_t width = breakdown->width;
    int64_t total = breakdown->spreads->first + (int64_t)place;
    uint64_t noise =
        scrambled(scrambled((uint64_t)total + ((uint64_t)breakdown->spreads->count << 32)) + turn);
    double step = breakdown->spreads->chances[place] / DADO_DRAWS;

    /* The first draw is so far inside its step that rounding can't take the last out of its own. */
    double first = ((double)(noise % 1024) + 0.5) / 1024;
    struct drawing drawing = {work, total, results,      width,
                              0,    step,  first * step, breakdown->times ? 2 * uses : uses,
                              noise};
    memset(results, 0, DADO_DRAWS * width * sizeof *results);
    if (!dado_work_spend(work, FUEL_PER_STEP + width * DADO_DRAWS * FUEL_PER_FIGURE_DRAWN))
        return false;
    bool is_drawn = breakdown->kind == LIST  ? draw_from_list(&drawing, &breakdown->list)
                    : breakdown->kind == SUM ? draw_from_sum(&drawing, breakdown)
                                             : draw_from_choice(&drawing, breakdown);
    assert(!is_drawn || drawing.count == DADO_DRAWS);
    return is_drawn;
}

bool dado_breakdown_draw(struct dado_work *work, struct dado_breakdown *breakdown, int64_t total,
                         uint64_t turn, int32_t *results)
{
    assert(chance_at(breakdown->spreads, total) > 0);
    return draw(work, breakdown, (size_t)(total - breakdown->spreads->first), 1, turn, results);
}

/* ---- Taking a formula apart ---- */

/* A name that is held at one of its values, while its body is taken apart. */
struct fixed_name {
    const struct dado_node *let;
    int64_t value;
    const struct fixed_name *outer;
};

/* What is around a part of the formula, which is always a record. */
struct setting {
    struct dado_work *work;
    size_t width;
    const struct fixed_name *names;
    const struct field_use {
        size_t figure; /* 0 if it has none of its own */
        bool adds_to_total;
    } * uses; /* of each field */
};

static struct dado_breakdown *take_apart(struct setting setting, const struct dado_node *node);

/* The node in a let for each fixed name that it uses. NULL on failure. */
static const struct dado_node *closed(struct setting setting, const struct dado_node *node)
{
    for (const struct fixed_name *name = setting.names; name; name = name->outer) {
        uint64_t bit = UINT64_C(1) << name->let->binding->slot;
        if (!(node->notes.names & bit))
            continue;
        struct dado_node *nodes = dado_work_alloc(setting.work, 4, sizeof *nodes);
        if (!nodes)
            return NULL;
        struct dado_node *let = &nodes[0], *value = &nodes[1], *body = &nodes[2];
        struct dado_fraction whole = dado_whole(name->value);
        *let = (struct dado_node){DADO_LET, .child = value, .binding = name->let->binding,
                                  .notes = node->notes};
        *value = (struct dado_node){DADO_NUMBER, .next = body, .number = name->value,
                                    .notes.range = {whole, whole}};
        if (name->value < 0) {
            struct dado_fraction size = dado_whole(-name->value);
            nodes[3] = (struct dado_node){DADO_NUMBER, .number = -name->value,
                                          .notes.range = {size, size}};
            value->kind = DADO_NEGATE;
            value->child = &nodes[3];
        }
        *body = *node;
        body->next = NULL;
        body->inverse = false;
        let->notes.names &= ~bit;
        let->notes.is_linear = let->notes.is_arithmetic = false;
        node = let;
    }
    return node;
}

static bool odds_in(struct setting setting, const struct dado_node *node, struct dado_odds *odds)
{
    node = closed(setting, node);
    return node && dado_rough_odds_of(setting.work, node, odds);
}

/* The rows have the fields from the first on, and become figures. */
static struct dado_breakdown *list_of(struct setting setting, struct dado_joint_odds rows,
                                      size_t first)
{
    size_t width = setting.width;
    int64_t *figures = dado_work_calloc(setting.work, rows.count * width, sizeof *figures);
    if (!figures)
        return NULL;
    for (size_t i = 0; i < rows.count; i++) {
        for (size_t field = 0; field < rows.width; field++) {
            struct field_use use = setting.uses[first + field];
            int64_t value = rows.values[i * rows.width + field];
            figures[i * width] += use.adds_to_total ? value : 0;
            if (use.figure > 0)
                figures[i * width + use.figure] = value;
        }
    }
    rows.values = figures;
    rows.width = width;
    return make(setting.work, (struct dado_breakdown){LIST, width, .list = rows});
}

/* What can't be taken apart any further is small, as a rule: one attack, say. */
static struct dado_breakdown *list_whole(struct setting setting, const struct dado_node *node)
{
    struct dado_joint_odds rows;
    node = closed(setting, node);
    struct dado_breakdown *list =
        node && dado_joint_odds_of(setting.work, node, &rows) ? list_of(setting, rows, 0) : NULL;
    if (list)
        list->spreads->endless_above = rows.truncated > 0;
    return list;
}

static struct dado_breakdown *list_field(struct setting setting, const struct dado_node *node,
                                         size_t field)
{
    struct dado_odds odds;
    if (!odds_in(setting, node, &odds))
        return NULL;
    struct dado_joint_odds rows = {odds.totals, odds.chances, odds.count, 1, odds.truncated};
    struct dado_breakdown *list = list_of(setting, rows, field);
    if (list && setting.uses[field].adds_to_total) {
        list->spreads->endless_below = odds.endless_below;
        list->spreads->endless_above = odds.endless_above;
    }
    return list;
}

/* With every name fixed, a sum's addends are independent, and so are a record's fields. */
static struct dado_breakdown *add_children(struct setting setting, const struct dado_node *node)
{
    struct dado_breakdown *sum = NULL;
    size_t field = 0;
    for (const struct dado_node *child = node->child; child; child = child->next, field++) {
        if (child->kind == DADO_NUMBER && child->number == 0)
            continue;
        struct dado_breakdown *addend = node->kind == DADO_RECORD
                                            ? list_field(setting, child, field)
                                            : take_apart(setting, child);
        if (!(sum = sum ? sum_of(setting.work, sum, addend) : addend))
            return NULL;
    }
    return sum ? sum : nothing(setting.work, setting.width);
}

/* What a let, an if or a repeat comes to where its first child has this value. */
static struct dado_breakdown *take_case_apart(struct setting setting, const struct dado_node *node,
                                              int64_t value, struct dado_breakdown *repeated)
{
    const struct dado_node *second = node->child->next;
    if (node->kind == DADO_REPEAT)
        return dado_breakdown_times(setting.work, repeated, value);
    if (node->kind == DADO_IF)
        return take_apart(setting, value ? second : second->next);
    struct fixed_name name = {node, value, setting.names};
    setting.names = &name;
    return take_apart(setting, second);
}

static struct dado_breakdown *take_cases_apart(struct setting setting, const struct dado_node *node)
{
    struct dado_odds cases;
    if (!odds_in(setting, node->child, &cases))
        return NULL;
    struct dado_breakdown *repeated = NULL;
    struct option *options = dado_work_alloc(setting.work, cases.count, sizeof *options);
    if (!options ||
        (node->kind == DADO_REPEAT && !(repeated = take_apart(setting, node->child->next))))
        return NULL;
    for (size_t i = 0; i < cases.count; i++) {
        struct dado_breakdown *option = take_case_apart(setting, node, cases.totals[i], repeated);
        if (!option || cases.count == 1)
            return option;
        options[i] = (struct option){option, cases.chances[i]};
    }
    return make(setting.work, (struct dado_breakdown){CHOICE, setting.width, .options = options,
                                                      .option_count = cases.count});
}

/* A number can stand for it, and it has few values. */
static bool can_be_fixed(const struct dado_node *value)
{
    struct dado_range range = value->notes.range;
    return (value->notes.type == DADO_TYPE_NUMBER || value->notes.type == DADO_TYPE_TRUTH) &&
           range.least.denominator == 1 && range.most.denominator == 1 &&
           (double)range.most.numerator - (double)range.least.numerator < MOST_CASES;
}

static struct dado_breakdown *take_apart(struct setting setting, const struct dado_node *node)
{
    assert(node->notes.type == DADO_TYPE_RECORD);
    enum dado_node_kind kind = node->kind;
    if (kind == DADO_SUM || kind == DADO_RECORD)
        return add_children(setting, node);
    if (kind == DADO_IF || kind == DADO_REPEAT || (kind == DADO_LET && can_be_fixed(node->child)))
        return take_cases_apart(setting, node);
    return dado_family_of(kind) == DADO_FAMILY_DEFINED ? take_apart(setting, node->child)
                                                       : list_whole(setting, node);
}

/* ---- From a formula's columns or fields to its figures ---- */

size_t dado_figure_place(struct dado_figures figures, struct dado_figure wanted)
{
    for (size_t i = 1; i < figures.count; i++)
        if (figures.items[i].kind == wanted.kind &&
            dado_same_label(figures.items[i].name, wanted.name))
            return i;
    return 0;
}

static struct dado_figure figure_of(struct dado_column column)
{
    return column.is_hits ? (struct dado_figure){DADO_HITS, "hits", NULL}
                          : (struct dado_figure){DADO_LABEL, column.label, NULL};
}

bool dado_figures_of(struct dado_work *work, const struct dado_node *tree,
                     struct dado_figures *figures)
{
    struct dado_columns columns;
    size_t fields = tree->notes.type == DADO_TYPE_RECORD ? tree->notes.field_count : 0;
    struct dado_figure *items = NULL;
    if (!dado_columns_of(work, tree, &columns) ||
        !(items = dado_work_alloc(work, 1 + columns.count + fields, sizeof *items)))
        return false;

    size_t count = 0;
    items[count++] = (struct dado_figure){DADO_TOTAL, "total", NULL};
    if (columns.count > 0 && columns.items[columns.count - 1].is_hits)
        items[count++] = figure_of(columns.items[columns.count - 1]);
    for (size_t i = 0; i < columns.count; i++)
        if (columns.items[i].label)
            items[count++] = figure_of(columns.items[i]);
    for (const struct dado_field *field = tree->notes.fields; fields-- > 0; field++)
        items[count++] =
            (struct dado_figure){DADO_FIELD_VALUE, field->name,
                                 field->type == DADO_TYPE_TEXT ? tree->overview->outcomes : NULL};
    *figures = (struct dado_figures){items, count, tree->overview->outcome_count};
    return true;
}

static double span_of(const struct dado_field *field)
{
    return field->type == DADO_TYPE_TEXT
               ? -1
               : (double)field->range.most.numerator - (double)field->range.least.numerator;
}

struct dado_breakdown *dado_breakdown_of(struct dado_work *work, const struct dado_node *tree,
                                         struct dado_figures figures)
{
    struct field_use uses[DADO_MAX_FIELDS] = {0};
    if (tree->notes.type == DADO_TYPE_RECORD) {
        size_t widest = 0;
        for (size_t i = 0; i < tree->notes.field_count; i++) {
            uses[i] = (struct field_use){1 + i, false};
            if (span_of(&tree->notes.fields[i]) > span_of(&tree->notes.fields[widest]))
                widest = i;
        }
        uses[widest].adds_to_total = true;
        return take_apart((struct setting){work, figures.count, NULL, uses}, tree);
    }

    /* One column alone would be a number. So it gets the hits beside it, which are then none. */
    struct dado_columns columns;
    if (!dado_columns_of(work, tree, &columns))
        return NULL;
    if (columns.count == 1)
        columns.items[columns.count++] = (struct dado_column){.is_hits = true};
    for (size_t i = 0; i < columns.count; i++)
        uses[i] = (struct field_use){dado_figure_place(figures, figure_of(columns.items[i])),
                                     !columns.items[i].is_hits};
    const struct dado_node *record = dado_in_columns(work, tree, columns.items, columns.count);
    return record ? take_apart((struct setting){work, figures.count, NULL, uses}, record) : NULL;
}
