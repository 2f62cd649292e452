/*
 * Lays out a sweep (see sweep.c), once its arguments are known: its dice in batches, the states
 * that it starts from, and its faces in bands. Start at dado_lay_out(), at the end.
 */
#include "core/odds/sweep.h"

#include <math.h>
#include <string.h>

enum { COURSE_COST = 100, FACE_COST = 12 };

/* ---- Courses ---- */

static struct dado_course *course_of(struct dado_layout *layout, const struct dado_flow *flow)
{
    return flow ? &layout->courses[flow - layout->sweep->flows] : &layout->none;
}

static bool is_union(const struct dado_flow *flow)
{
    return flow->kind == DADO_FLOW_UNION || flow->kind == DADO_FLOW_CHOICE;
}

/* From the terms back. Dice that only a union reads are gathered there, where like ones can join.
 */
static void link_courses(struct dado_layout *layout, const struct dado_pmf *operands)
{
    struct dado_course *end = layout->courses + layout->sweep->flow_count;
    for (struct dado_course *course = end; course-- > layout->courses;) {
        const struct dado_flow *flow = course->flow =
            &layout->sweep->flows[course - layout->courses];
        for (size_t i = 0; i < 2 && flow->arguments[i]; i++)
            course->arguments[i] = operands[flow->operands[i]].totals[0];
        course->guess = flow->guess > 0 ? operands[flow->guess - 1].totals[0] : 0;
        bool chooses = flow->kind == DADO_FLOW_CHOICE;
        course->first =
            course_of(layout, chooses && course->arguments[0] == 0 ? flow->second : flow->first);
        course->second = course_of(layout, chooses ? NULL : flow->second);
        course->pile = course;
        course->readers += dado_is_term(flow);
        course->first->readers += course->readers > 0;
        course->second->readers += course->readers > 0;
    }
    for (struct dado_course *course = end; course-- > layout->courses;) {
        struct dado_course *pools[] = {course->first, course->second};
        for (size_t i = 0; i < 2 && course->readers > 0 && is_union(course->flow); i++)
            if (pools[i]->flow && pools[i]->readers == 1 &&
                (dado_is_source(pools[i]->flow) || is_union(pools[i]->flow)))
                pools[i]->pile = course->pile;
    }
}

/* Whether, beyond some number, more members that are alike make no difference to it. */
static bool can_be_sated(const struct dado_flow *flow)
{
    return dado_is_window(flow) ||
           (flow->kind == DADO_FLOW_SIEVE && flow->sieve == DADO_SIEVE_UNIQUE) ||
           (flow->kind == DADO_FLOW_STATISTIC && flow->statistic == DADO_OF_STRAIGHT);
}

/* Gives each course its words, and leaves out those that have handed all their dice to a pile. */
static void list_active(struct dado_layout *layout)
{
    layout->width = layout->sweep->answer_count + layout->batch_count;
    bool may_ascend = true;
    bool wants_lowest = false;
    bool looks_further = false; /* than the windows, so that the way up would not end early */
    bool has_guess = false;     /* but a wrong one does end it */
    for (size_t i = 0; i < layout->sweep->flow_count; i++) {
        struct dado_course *course = &layout->courses[i];
        const struct dado_flow *flow = course->flow;
        course->is_active =
            course->readers > 0 &&
            (course->pile == course || course->first->is_active || course->second->is_active);
        course->is_spent = !course->is_active;
        course->is_bare =
            course->has_dice && !course->first->is_active && !course->second->is_active;
        if (!course->is_active)
            continue;
        layout->active[layout->active_count++] = course;
        course->first->is_greedy |= !can_be_sated(flow);
        course->second->is_greedy = true;
        course->word = layout->width;
        layout->width += dado_is_window(flow)
                             ? 2
                             : course->has_dice || (flow->kind == DADO_FLOW_STATISTIC &&
                                                    dado_statistic_remembers(flow->statistic));

        bool is_outermost = dado_is_window(flow) && !dado_is_window(flow->first);
        bool is_low = flow->selection == DADO_KEEP_LOWEST || flow->selection == DADO_DROP_HIGHEST;
        wants_lowest |= is_outermost;
        looks_further |= dado_is_term(flow) && !dado_is_window(flow->first);
        has_guess |= flow->guess > 0;
        may_ascend &= (!is_outermost || is_low) && (!dado_is_window(flow) || flow->is_sized) &&
                      flow->kind != DADO_FLOW_MEMBERS && flow->statistic != DADO_OF_WINS;
    }
    layout->descends = !(wants_lowest && may_ascend && (has_guess || !looks_further));
}

/* ---- Dice ---- */

static bool list_members(struct dado_work *work, const struct dado_states *members, int64_t pool,
                         struct dado_pmf *deck, int64_t *size)
{
    size_t values = 0;
    for (int64_t rest = pool; rest > 0; rest = members->values[3 * (rest - 1)])
        values++;
    if (!dado_pmf_start(work, values, false, deck))
        return false;
    for (*size = 0; pool > 0; pool = members->values[3 * (pool - 1)]) {
        const int64_t *row = members->values + 3 * (pool - 1);
        dado_pmf_append(deck, row[1], (double)row[2]);
        *size += row[2];
    }
    return true;
}

/* A pool that is held is a deck, all of which is drawn. */
static bool take_handful(struct dado_course *source, const struct dado_part *part,
                         const struct dado_pmf *operands, const struct dado_tails *tails,
                         const struct dado_states *members)
{
    struct dado_work *work = members->work;
    const struct dado_flow *flow = source->flow;
    struct dado_handful *handful = &source->handful;
    if (flow->kind == DADO_FLOW_DICE) {
        source->dice = *flow->dice;
        if (flow->arguments[0] &&
            !dado_dice_as_computed(work, source->arguments[0], source->arguments[1], &source->dice))
            return false;
        source->depth = dado_follow_dice(tails, part, &source->dice);
        return dado_handful_of(work, &source->dice, source->depth, handful);
    }
    if (!dado_handful_of_alike(work, dado_greatest(source->arguments[0], 0), handful))
        return false;
    int64_t *count = handful->ways->counts;
    if (flow->kind == DADO_FLOW_HELD)
        return list_members(work, members, source->arguments[0], handful->sorts, count);
    if (flow->kind == DADO_FLOW_CARDS) {
        *count = dado_least(*count, flow->dice->sides);
        return dado_count_sides(work, flow->dice, handful->sorts);
    }
    handful->sorts[0] = operands[flow->operands[1]];
    return !handful->sorts[0].denominators ||
           dado_work_fail(work, DADO_INVALID, "A pool's members must be whole.");
}

static bool is_same_die(const struct dado_pmf *a, const struct dado_pmf *b)
{
    return a->count == b->count &&
           memcmp(a->totals, b->totals, a->count * sizeof *a->totals) == 0 &&
           // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a miss only costs time
           memcmp(a->chances, b->chances, a->count * sizeof *a->chances) == 0;
}

/* Like dice of a pile share a batch: n batches of one would take 2^n states. */
static void add_batches(struct dado_layout *layout, struct dado_course *source)
{
    bool is_deck = source->flow->kind == DADO_FLOW_CARDS || source->flow->kind == DADO_FLOW_HELD;
    source->pile->has_dice = true;
    for (size_t sort = 0; sort < DADO_SORTS; sort++) {
        const struct dado_pmf *die = &source->handful.sorts[sort];
        struct dado_batch *batch = layout->batches;
        struct dado_batch *end = batch + layout->batch_count;
        while (batch < end && (is_deck || batch->is_deck || batch->pile != source->pile ||
                               !is_same_die(&batch->die, die)))
            batch++;
        source->batches[sort] = (size_t)(batch - layout->batches);
        if (batch == end && die->count > 0)
            layout->batches[layout->batch_count++] =
                (struct dado_batch){*die, source->pile, is_deck, .retires = SIZE_MAX};
    }
}

/* ---- The first states ---- */

/* Gives how many the window keeps; or, if the size is not known, the most that it can. */
static int64_t open_window(const struct dado_layout *layout, const struct dado_course *window,
                           int64_t *words)
{
    const struct dado_flow *flow = window->flow;
    int64_t size = flow->arguments[1] ? window->arguments[1]
                   : flow->is_sized   ? window->first->size
                                      : INT32_MAX;
    struct dado_keep keep = {flow->selection, dado_greatest(window->arguments[0], 0)};
    bool is_nth = flow->kind == DADO_FLOW_NTH;
    int64_t kept = is_nth ? keep.count >= 1 && keep.count <= size : dado_keep_size(keep, size);
    int64_t higher = is_nth ? keep.count - 1 : dado_keep_is_high(keep) ? 0 : size - kept;
    words[DADO_TO_SKIP] = kept == 0 ? 0 : layout->descends ? higher : size - higher - kept;
    words[DADO_TO_TAKE] = kept;
    return kept;
}

static bool add_start(struct dado_layout *layout, int64_t *state, double chance)
{
    for (size_t i = 0; i < layout->sweep->flow_count; i++) {
        struct dado_course *course = &layout->courses[i];
        if (course->readers > 0 && dado_is_window(course->flow))
            course->size = open_window(layout, course, state + course->word);
        else if (!dado_is_source(course->flow))
            course->size =
                course->first->size + (is_union(course->flow) ? course->second->size : 0);
        course->most = dado_greatest(course->most, course->size);
    }
    return dado_work_spend(layout->work, 40 + 10 * layout->sweep->flow_count) &&
           dado_states_add(&layout->starts, state, chance);
}

/*
 * A state for each way of each source from this one on. Two runs of explosions that are each just
 * likely enough to follow are not so together; `rarity` is the chance of those so far.
 */
static bool add_starts(struct dado_layout *layout, struct dado_course *source, int64_t *state,
                       double chance, double rarity, double tail)
{
    const double far = 1e-6;
    struct dado_course *end = layout->courses + layout->sweep->flow_count;
    while (source < end && source->handful.way_count == 0)
        source++;
    if (source == end)
        return add_start(layout, state, chance);
    int64_t *remaining = state + layout->sweep->answer_count;
    for (size_t i = 0; i < source->handful.way_count; i++) {
        const struct dado_way *way = &source->handful.ways[i];
        double own = source->handful.is_cut ? way->chance : 1;
        if (own < far && rarity < far && own * rarity < tail)
            continue;
        source->size = 0;
        for (size_t sort = 0; sort < DADO_SORTS; sort++) {
            remaining[source->batches[sort]] += way->counts[sort];
            source->size += way->counts[sort];
        }
        if (!add_starts(layout, source + 1, state, chance * way->chance, rarity * own, tail))
            return false;
        for (size_t sort = 0; sort < DADO_SORTS; sort++)
            remaining[source->batches[sort]] -= way->counts[sort];
    }
    return true;
}

/* ---- Bands ---- */

static bool passes(const struct dado_course *course, int64_t face)
{
    return !course->flow->arguments[0] ||
           dado_relation_holds(course->flow->relation, face, course->arguments[0]);
}

/* Whether the term is the face of one member, and only has to bear out a guess. */
static bool checks_one_face(const struct dado_course *term)
{
    const struct dado_flow *flow = term->flow;
    const struct dado_course *window = term->first;
    if (!flow->guess || flow->statistic != DADO_OF_SUM || flow->factor != 1 || flow->dice)
        return false;
    return window->flow->kind == DADO_FLOW_NTH ||
           (window->flow->kind == DADO_FLOW_WINDOW && window->most <= 1);
}

static bool tells_apart(const struct dado_course *course, int64_t a, int64_t b)
{
    const struct dado_flow *flow = course->flow;
    if (checks_one_face(course))
        return a == course->guess || b == course->guess;
    if (flow->kind == DADO_FLOW_MEMBERS)
        return dado_clamped(flow->clamp, a) != dado_clamped(flow->clamp, b);
    if (flow->kind == DADO_FLOW_STATISTIC && flow->dice)
        return dado_score_of_die(flow->dice, a) != dado_score_of_die(flow->dice, b);
    if (flow->kind == DADO_FLOW_STATISTIC
            ? flow->statistic == DADO_OF_SIZE
            : flow->kind == DADO_FLOW_SIEVE && flow->sieve == DADO_SIEVE_KEEP)
        return passes(course, a) != passes(course, b);
    return flow->kind >= DADO_FLOW_SIEVE;
}

static void add_face(struct dado_layout *layout, int64_t face)
{
    struct dado_band *last = layout->band_count > 0 ? &layout->bands[layout->band_count - 1] : NULL;
    bool is_new = !last;
    for (size_t i = 0; !is_new && i < layout->active_count; i++)
        is_new = tells_apart(layout->active[i], last->face, face);
    if (!is_new)
        return;
    bool follows = last && face - last->face == (layout->descends ? -1 : 1);
    for (size_t i = 0; i < layout->active_count; i++) {
        struct dado_course *course = layout->active[i];
        if (course->flow->kind < DADO_FLOW_SIEVE || passes(course, face) ||
            (course->first->flow && course->first->flow->kind == DADO_FLOW_SETS))
            course->last_band = layout->band_count;
    }
    layout->bands[layout->band_count++] = (struct dado_band){face, follows, 0};
}

static bool weigh_bands(struct dado_layout *layout, struct dado_batch *batch)
{
    size_t bands = layout->band_count;
    if (!(batch->here = dado_work_alloc(layout->work, 2 * bands, sizeof(double))))
        return false;
    batch->later = batch->here + bands;
    for (size_t band = 0; band < bands; band++)
        batch->here[band] = -1;
    int64_t direction = layout->descends ? -1 : 1;
    size_t band = 0;
    for (size_t i = 0; i < batch->die.count; i++) {
        size_t side = layout->descends ? batch->die.count - 1 - i : i;
        while (band + 1 < bands &&
               (batch->die.totals[side] - layout->bands[band + 1].face) * direction >= 0)
            band++;
        batch->here[band] =
            (batch->here[band] > 0 ? batch->here[band] : 0) + batch->die.chances[side];
    }
    batch->last_band = band;
    double later = 0;
    for (band = bands; band-- > 0;) {
        batch->later[band] = later;
        later += batch->here[band] > 0 ? batch->here[band] : 0;
    }
    return true;
}

/* The chance that a die which has come this far falls here; or -1, if it can't. */
static double hazard_of(const struct dado_batch *batch, size_t band)
{
    double here = batch->here[band];
    return here < 0 ? -1 : batch->later[band] > 0 ? here / (here + batch->later[band]) : 1;
}

/* A d12 that shows neither 12 nor 11 is as good as a d10. */
static void find_heir(struct dado_layout *layout, struct dado_batch *batch)
{
    for (const struct dado_batch *other = layout->batches; other < batch; other++) {
        if (batch->is_deck || other->is_deck || other->pile != batch->pile ||
            other->last_band != batch->last_band)
            continue;
        size_t band = batch->last_band;
        while (band > 0 && fabs(hazard_of(batch, band - 1) - hazard_of(other, band - 1)) <=
                               1e-13 * fabs(hazard_of(batch, band - 1)))
            band--;
        if (band < batch->retires) {
            batch->retires = band;
            batch->heir = (size_t)(other - layout->batches);
        }
    }
}

static bool find_bands(struct dado_layout *layout)
{
    struct dado_work *work = layout->work;
    size_t count = layout->batch_count;
    struct dado_pmf faces = count > 0 ? layout->batches[0].die : (struct dado_pmf){0};
    for (size_t i = 1; i < count; i++)
        if (!dado_pmf_merge(work, &faces, 1, &layout->batches[i].die, &faces))
            return false;
    layout->bands = dado_work_alloc(work, faces.count, sizeof *layout->bands);
    if (!layout->bands ||
        !dado_work_spend(work, faces.count *
                                   (FACE_COST * (layout->active_count + count) + count * count)))
        return false;
    for (size_t i = 0; i < faces.count; i++)
        add_face(layout, faces.totals[layout->descends ? faces.count - 1 - i : i]);
    for (size_t band = layout->band_count; band-- > 1;)
        layout->bands[band - 1].run_ahead =
            layout->bands[band].follows ? layout->bands[band].run_ahead + 1 : 0;
    for (struct dado_batch *batch = layout->batches; batch < layout->batches + count; batch++) {
        if (!weigh_bands(layout, batch))
            return false;
        find_heir(layout, batch);
    }
    return true;
}

bool dado_lay_out(const struct dado_part *part, const struct dado_pmf *operands,
                  const struct dado_tails *tails, const struct dado_states *members,
                  struct dado_layout *layout)
{
    struct dado_work *work = members->work;
    size_t count = part->sweep->flow_count;
    *layout = (struct dado_layout){
        work,
        part->sweep,
        .none.is_spent = true,
        .courses = dado_work_calloc(work, count, sizeof *layout->courses),
        .active = dado_work_alloc(work, count, sizeof(struct dado_course *)),
        .batches = dado_work_alloc(work, DADO_SORTS * count, sizeof *layout->batches)};
    if (!dado_work_spend(work, (COURSE_COST + count) * count) || dado_work_failed(work))
        return false;
    link_courses(layout, operands);
    for (struct dado_course *source = layout->courses; source < layout->courses + count; source++) {
        if (source->readers == 0 || !dado_is_source(source->flow))
            continue;
        if (!take_handful(source, part, operands, tails, members))
            return false;
        add_batches(layout, source);
    }
    list_active(layout);
    layout->starts = dado_states_start(work, layout->width);
    int64_t *state = dado_work_calloc(work, layout->width + 1, sizeof *state);
    return state && add_starts(layout, layout->courses, state, 1, 1, tails->tail) &&
           find_bands(layout);
}
