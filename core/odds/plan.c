/* Making the parts of a plan. */
#include "core/odds/plan.h"

#include <string.h>

/* Making it, and the later stages' looks at it. */
enum { PART_COST = 60 };

const struct dado_range dado_any_range = {{-DADO_ENDLESS, 1}, {DADO_ENDLESS, 1}};

static void *make(struct dado_plan *plan, const void *model, size_t size)
{
    void *made =
        dado_work_spend(plan->work, PART_COST) ? dado_work_alloc(plan->work, 1, size) : NULL;
    return made && !dado_work_failed(plan->work) ? memcpy(made, model, size) : NULL;
}

struct dado_flow *dado_flow_new(struct dado_plan *plan, struct dado_flow model)
{
    return make(plan, &model, sizeof model);
}

struct dado_part *dado_part_new(struct dado_plan *plan, struct dado_part model)
{
    const struct dado_part *last = model.operands;
    while (last && last->seat.next)
        last = last->seat.next;
    model.width = model.width > 0 ? model.width : last ? last->width : 1;
    model.range = model.range ? model.range : &model.node->notes.range;
    model.enough = INT64_MIN;
    return make(plan, &model, sizeof model);
}

struct dado_part *dado_part_of(struct dado_plan *plan, enum dado_part_kind kind,
                               const struct dado_node *node, struct dado_part *operands)
{
    return dado_part_new(plan, (struct dado_part){kind, .operands = operands, node});
}

struct dado_part *dado_number_part(struct dado_plan *plan, const struct dado_node *node,
                                   int64_t number)
{
    return dado_part_new(plan,
                         (struct dado_part){DADO_PART_NUMBER, .node = node, .number = number});
}

struct dado_part *dado_reading_of(struct dado_plan *plan, struct dado_slot *slot)
{
    return slot ? dado_part_new(plan, (struct dado_part){DADO_PART_SLOT, .node = slot->node,
                                                         slot->range, .slot = slot})
                : NULL;
}

struct dado_part *dado_part_twin(struct dado_plan *plan, const struct dado_part *part)
{
    struct dado_part *twin = part ? make(plan, part, sizeof *part) : NULL;
    if (twin)
        twin->seat = (struct dado_seat){0};
    return twin;
}

bool dado_replace_part(struct dado_part *part, const struct dado_part *by)
{
    if (!by)
        return false;
    struct dado_seat seat = part->seat;
    *part = *by;
    part->seat = seat;
    return true;
}

struct dado_part *dado_then(struct dado_part *list, struct dado_part *more)
{
    struct dado_part **end = &list;
    while (*end)
        end = &(*end)->seat.next;
    *end = more;
    return list;
}

struct dado_part *dado_take_first(struct dado_part **list)
{
    struct dado_part *first = *list;
    if (first) {
        *list = first->seat.next;
        first->seat.next = NULL;
    }
    return first;
}

/* Lists may share their arrays, so each addition makes a new one. */
bool dado_append_slot(struct dado_plan *plan, struct dado_slots *slots, struct dado_slot *slot)
{
    struct dado_slot **of =
        dado_work_alloc(plan->work, slots->count + 1, sizeof(struct dado_slot *));
    if (!slot || !of || !dado_work_spend(plan->work, 10 + slots->count))
        return false;
    for (size_t i = 0; i < slots->count; i++)
        of[i] = slots->of[i];
    of[slots->count++] = slot;
    slots->of = of;
    return true;
}

struct dado_slot *dado_add_slot(struct dado_plan *plan, struct dado_part *draw,
                                const struct dado_node *node, const struct dado_range *range)
{
    if (!draw)
        return NULL;
    struct dado_slot model = {++plan->slot_count, NULL, node, range, draw->region, draw, INT64_MIN};
    struct dado_slot *slot = make(plan, &model, sizeof model);
    return dado_append_slot(plan, &draw->drawn, slot) ? slot : NULL;
}

struct dado_part *dado_draw_of(struct dado_plan *plan, const struct dado_region *region,
                               struct dado_part *part)
{
    if (!part)
        return NULL;
    struct dado_part *draw = dado_part_new(
        plan, (struct dado_part){DADO_PART_DRAW, .operands = part, part->node, .region = region});
    for (size_t i = 0; i < part->width; i++)
        if (!dado_add_slot(plan, draw, part->node, i == 0 ? part->range : &dado_any_range))
            return NULL;
    return draw;
}

struct dado_part *dado_add_result(struct dado_plan *plan, struct dado_part *steps,
                                  struct dado_part *part)
{
    struct dado_part *draw = dado_draw_of(plan, NULL, part);
    if (!draw || !(steps = steps ? steps : dado_part_of(plan, DADO_PART_STEPS, part->node, NULL)))
        return NULL;
    steps->operands = dado_then(steps->operands, draw);
    steps->range = steps->kept.count == 0 ? part->range : steps->range;
    for (size_t i = 0; i < draw->drawn.count; i++)
        dado_append_slot(plan, &steps->kept, draw->drawn.of[i]);
    steps->width = steps->kept.count;
    return dado_work_failed(plan->work) ? NULL : steps;
}

struct dado_part *dado_carry_out(struct dado_plan *plan, const struct dado_region *until,
                                 struct dado_part *part)
{
    struct dado_part *tries = until->until->operands;
    if (!dado_add_result(plan, tries->operands, part))
        return NULL;
    tries->width = tries->operands->width;
    tries->range = tries->operands->range;
    return dado_reading_of(plan, dado_add_slot(plan, until->until, part->node, part->range));
}

struct dado_part *dado_ask(struct dado_plan *plan, struct dado_flow *terms,
                           const struct dado_range *range)
{
    if (!terms)
        return NULL;
    plan->has_questions = true;
    struct dado_part *question =
        dado_part_new(plan, (struct dado_part){DADO_PART_DRAW, .node = terms->node,
                                               .region = terms->region, .terms = terms});
    return dado_reading_of(plan, dado_add_slot(plan, question, terms->node, range));
}
