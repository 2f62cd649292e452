/*
 * Products, quotients, roundings and the like of independent pmfs. In general every pair of totals
 * is tried, in dado_pmf_of_pairs(); the rest are short cuts for when the order of totals is kept.
 */
#include "core/odds/kernels/kernels.h"

#include "core/value/operators.h"

/* An operation on fractions takes Euclid's algorithm, twice. */
enum { FRACTION_COST = 78, PAIR_COST = 20, ROUNDING_COST = 8, MERGE_COST = 3 };

bool dado_pmf_of_pairs(struct dado_work *work, const struct dado_pmf *a, struct dado_operator how,
                       const struct dado_pmf *b, struct dado_pmf *result)
{
    bool fractional = a->denominators || b->denominators || how.inverse;
    uint64_t pairs = (uint64_t)a->count * b->count;
    struct dado_states totals = dado_states_start(work, 1);
    if (!dado_foresee(work, (double)pairs * PAIR_COST) ||
        !dado_work_spend(work, pairs * (fractional ? FRACTION_COST : 4)))
        return false;
    for (size_t i = 0; i < a->count; i++) {
        for (size_t j = 0; j < b->count; j++) {
            struct dado_fraction total = dado_pmf_total(a, i);
            /* A divisor of 0 changes nothing: see "Faults" in plan.h. */
            if (!dado_operate_with(how.kind, how.inverse, dado_pmf_total(b, j), &total) &&
                b->totals[j] != 0)
                return dado_too_large_a_total(work);
            if (!dado_states_add_total(
                    &totals, dado_rounds(how.then) ? dado_operate_on(how.then, total) : total,
                    a->chances[i] * b->chances[j]))
                return false;
        }
    }
    return dado_states_finish(&totals, result);
}

bool dado_pmf_round(struct dado_work *work, struct dado_pmf *pmf, int64_t divisor,
                    enum dado_node_kind rounding)
{
    if (!dado_work_spend(work, ROUNDING_COST * (uint64_t)pmf->count))
        return false;
    struct dado_pmf exact = *pmf;
    pmf->denominators = NULL;
    pmf->count = 0;
    for (size_t i = 0; i < exact.count; i++) {
        struct dado_fraction total = {exact.totals[i],
                                      exact.denominators ? exact.denominators[i] : divisor};
        dado_pmf_append(pmf, dado_operate_on(rounding, total).numerator, exact.chances[i]);
    }
    return dado_pmf_check_bounds(work, pmf);
}

/* Gives a product the endless sides of one factor, turned by the signs that the other can have. */
static void inherit_endless(struct dado_pmf *product, const struct dado_pmf *factor,
                            const struct dado_pmf *other)
{
    bool positive = other->endless_above || dado_pmf_last(other) > 0;
    bool negative = other->endless_below || other->totals[0] < 0;
    product->endless_above |=
        (factor->endless_above && positive) || (factor->endless_below && negative);
    product->endless_below |=
        (factor->endless_below && positive) || (factor->endless_above && negative);
}

bool dado_pmf_multiply(struct dado_work *work, struct dado_pmf *a, struct dado_operator how,
                       struct dado_pmf *b)
{
    if (dado_pmf_is_number(b) && b->totals[0] > 0 && !a->denominators &&
        (!how.inverse || dado_rounds(how.then)))
        return how.inverse ? dado_pmf_round(work, a, b->totals[0], how.then)
                           : dado_pmf_stretch(work, a, b->totals[0], 0);
    struct dado_pmf product;
    if (!dado_pmf_of_pairs(work, a, how, b, &product))
        return false;
    inherit_endless(&product, a, b);
    if (!how.inverse)
        inherit_endless(&product, b, a);
    *a = product;
    return true;
}

/* One total of either of two pmfs, on a walk upwards through both. */
struct meeting {
    struct dado_fraction total;
    size_t a_passed, b_passed; /* how many of their totals are no greater */
    bool in_a, in_b;
    double a_at, b_at, a_below, b_below;
};

static bool meet_next(const struct dado_pmf *a, const struct dado_pmf *b, struct meeting *at)
{
    bool has_a = at->a_passed < a->count;
    bool has_b = at->b_passed < b->count;
    if (!has_a && !has_b)
        return false;
    int order = has_a && has_b ? dado_fraction_compare(dado_pmf_total(a, at->a_passed),
                                                       dado_pmf_total(b, at->b_passed))
                               : has_b - has_a;
    at->in_a = order <= 0;
    at->in_b = order >= 0;
    at->total = at->in_a ? dado_pmf_total(a, at->a_passed) : dado_pmf_total(b, at->b_passed);
    at->a_below += at->a_at;
    at->b_below += at->b_at;
    at->a_at = at->in_a ? a->chances[at->a_passed++] : 0;
    at->b_at = at->in_b ? b->chances[at->b_passed++] : 0;
    return true;
}

static bool make_room_for_both(struct dado_work *work, const struct dado_pmf *a,
                               const struct dado_pmf *b, struct dado_pmf *pmf)
{
    bool fractional = a->denominators || b->denominators;
    uint64_t capacity = a->count + b->count;
    return dado_pmf_start(work, capacity, fractional, pmf) &&
           dado_work_spend(work, capacity * (fractional ? FRACTION_COST / 3 : MERGE_COST));
}

bool dado_pmf_merge(struct dado_work *work, const struct dado_pmf *a, double weight,
                    const struct dado_pmf *b, struct dado_pmf *both)
{
    struct dado_pmf merged;
    if (!make_room_for_both(work, a, b, &merged))
        return false;
    for (struct meeting at = {0}; meet_next(a, b, &at);)
        dado_pmf_push(&merged, at.total, at.a_at * weight + at.b_at);
    *both = merged;
    return true;
}

bool dado_pmf_abs(struct dado_work *work, struct dado_pmf *pmf)
{
    size_t negatives = 0;
    while (negatives < pmf->count && pmf->totals[negatives] < 0)
        negatives++;
    struct dado_pmf below = dado_pmf_slice(pmf, 0, negatives);
    struct dado_pmf above = dado_pmf_slice(pmf, negatives, pmf->count);
    bool endless = dado_pmf_is_endless(pmf);

    dado_pmf_negate(&below);
    if (!dado_pmf_merge(work, &below, 1, &above, pmf))
        return false;
    pmf->endless_above = endless;
    return true;
}

bool dado_pmf_extreme(struct dado_work *work, struct dado_pmf *a, bool is_least, struct dado_pmf *b)
{
    if (is_least) {
        dado_pmf_negate(a);
        dado_pmf_negate(b);
    }
    struct dado_pmf max;
    if (!make_room_for_both(work, a, b, &max))
        return false;
    for (struct meeting at = {0}; meet_next(a, b, &at);)
        if (at.a_passed > 0 && at.b_passed > 0)
            dado_pmf_push(&max, at.total, at.a_at * (at.b_below + at.b_at) + at.b_at * at.a_below);
    max.endless_below = a->endless_below && b->endless_below;
    max.endless_above = a->endless_above || b->endless_above;
    *a = max;
    if (is_least)
        dado_pmf_negate(a);
    return true;
}

bool dado_pmf_compare(struct dado_work *work, struct dado_pmf *a, enum dado_relation relation,
                      const struct dado_pmf *b)
{
    bool if_less = dado_relation_holds(relation, 0, 1);
    bool if_equal = dado_relation_holds(relation, 0, 0);
    bool if_more = dado_relation_holds(relation, 1, 0);
    double chances[2] = {0, 0};
    bool possible[2] = {false, false};
    if (!dado_work_spend(work, 2 * (uint64_t)MERGE_COST * (a->count + b->count)))
        return false;
    for (struct meeting at = {0}; meet_next(a, b, &at);) {
        chances[if_less] += at.b_at * at.a_below;
        chances[if_equal] += at.a_at * at.b_at;
        chances[if_more] += at.a_at * at.b_below;
        possible[if_less] |= at.in_b && at.a_passed > at.in_a;
        possible[if_equal] |= at.in_a && at.in_b;
        possible[if_more] |= at.in_a && at.b_passed > at.in_b;
    }
    if (!dado_pmf_start(work, 2, false, a))
        return false;
    for (int truth = 0; truth <= 1; truth++)
        if (possible[truth])
            dado_pmf_append(a, truth, chances[truth]);
    return true;
}
