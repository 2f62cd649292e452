/* Making the parts of a plan, and printing them. */
#include "core/odds/plan.h"

#include <string.h>

#include "core/base/text.h"
#include "core/syntax/function.h"
#include "core/syntax/spell.h"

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
    struct dado_part *question =
        dado_part_new(plan, (struct dado_part){DADO_PART_DRAW, .node = terms->node,
                                               .region = terms->region, .terms = terms});
    return dado_reading_of(plan, dado_add_slot(plan, question, terms->node, range));
}

/* ---- Printing ---- */

static const char *const relations[] = {"=", "<>", "<", "<=", ">", ">="};

static void print_slots(struct dado_text *text, const char *before, struct dado_slots slots)
{
    for (size_t i = 0; i < slots.count; i++)
        dado_text_printf(text, "%s%s#%zu", i > 0 ? ", " : before,
                         slots.of[i]->name ? slots.of[i]->name : "", slots.of[i]->number);
}

/* What stands between the operands of an operator, or NULL. */
static const char *sign_of(const struct dado_part *part, bool inverse)
{
    return dado_operates(part, DADO_SUM)       ? (inverse ? "-" : "+")
           : dado_operates(part, DADO_PRODUCT) ? (inverse ? "/" : "*")
           : dado_operates(part, DADO_COMPARE) ? relations[part->relation]
                                               : NULL;
}

static const char *name_of_part(struct dado_work *work, const struct dado_part *part)
{
    static const char *const kinds[] = {"",       "",      "",      "if",    "dice",
                                        "repeat", "sweep", "guess", "steps", "until",
                                        "for",    "while", "draw",  "filter"};
    enum dado_node_kind operation = part->operation;
    if (part->kind == DADO_PART_OPERATION && !sign_of(part, false))
        return dado_function_of(operation) ? dado_function_of(operation)->name
               : operation == DADO_LIST    ? "list"
               : operation == DADO_NOT     ? "not"
                                           : "-";
    if (part->kind == DADO_PART_DICE && !part->operands)
        return dado_spell_dice(work, part->dice);
    return part->kind == DADO_PART_DRAW && !part->is_random ? "compute" : kinds[part->kind];
}

static const char *name_of_flow(struct dado_work *work, const struct dado_flow *flow)
{
    static const char *const kinds[] = {"dice",
                                        "draw",
                                        "repeat",
                                        "held",
                                        "pool",
                                        "if",
                                        [DADO_FLOW_NTH] = "nth",
                                        [DADO_FLOW_SETS] = "sets",
                                        [DADO_FLOW_MEMBERS] = "members"};
    static const char *const windows[] = {"all", "highest", "lowest", "drop highest",
                                          "drop lowest"};
    static const char *const sieves[] = {"keep", "cancel", "unique"};
    static const char *const statistics[] = {"sum", "count", "wins", "matches", "straight"};
    if (flow->kind == DADO_FLOW_DICE && !flow->arguments[0])
        return dado_spell_dice(work, flow->dice);
    return flow->kind == DADO_FLOW_WINDOW      ? windows[flow->selection]
           : flow->kind == DADO_FLOW_SIEVE     ? sieves[flow->sieve]
           : flow->kind == DADO_FLOW_STATISTIC ? statistics[flow->statistic]
                                               : kinds[flow->kind];
}

static void print(struct dado_text *text, const struct dado_part *part, int indent);

/* A line for each flow: pools and answers are numbered from 1. */
static void print_flows(struct dado_text *text, const struct dado_part *part, int indent)
{
    const struct dado_flow *flows = part->sweep->flows;
    const struct dado_part *operand = part->operands;
    for (const struct dado_flow *flow = flows; flow < flows + part->sweep->flow_count; flow++) {
        if (dado_is_term(flow))
            dado_text_printf(
                text, flow->factor == 1 ? "\n%*sanswer %zu += " : "\n%*sanswer %zu += %lld * ",
                indent, "", flow->answer + 1, (long long)flow->factor);
        else
            dado_text_printf(text, "\n%*spool%td = ", indent, "", flow - flows + 1);
        dado_text_add(text, name_of_flow(text->work, flow));
        const struct dado_flow *pools[] = {flow->first, flow->second};
        for (size_t i = 0; i < 2 && pools[i]; i++)
            dado_text_printf(text, " pool%td", pools[i] - flows + 1);
        for (size_t i = 0; i < 2 && flow->arguments[i]; i++, operand = operand->seat.next) {
            dado_text_add(text, " ");
            if (flow->kind >= DADO_FLOW_SIEVE)
                dado_text_printf(text, "%s ", relations[flow->relation]);
            print(text, operand, indent);
        }
        if (dado_is_term(flow) && part->sweep->ceilings[flow->answer] != DADO_NO_CEILING)
            dado_text_printf(text, ", up to %lld", (long long)part->sweep->ceilings[flow->answer]);
    }
}

/* Steps have a line each, as have a loop's start, its test or count, and its turn. */
static void print_lines(struct dado_text *text, const struct dado_part *part, int indent)
{
    bool is_loop = dado_part_loops(part);
    const char *roles[] = {"start: ", part->kind == DADO_PART_FOR ? "turns: " : "test: ", "next: "};
    size_t place = 0;
    for (const struct dado_part *operand = part->operands; operand; operand = operand->seat.next) {
        dado_text_printf(text, "\n%*s%s", indent, "", is_loop ? roles[place++] : "");
        print(text, operand, indent);
        if (operand->merges) {
            dado_text_printf(text, "\n%*s%s", indent, "",
                             operand->seat.next ? "forget all but" : "give");
            print_slots(text, " ", operand->kept);
        }
    }
    if (is_loop) {
        dado_text_printf(text, "\n%*sgive", indent, "");
        print_slots(text, " ", part->kept);
    }
}

static bool has_lines(const struct dado_part *part)
{
    return part->kind == DADO_PART_SWEEP ||
           (part->kind >= DADO_PART_STEPS && part->kind < DADO_PART_DRAW);
}

static void print_operands(struct dado_text *text, const struct dado_part *part, int indent)
{
    bool is_step = part->kind >= DADO_PART_DRAW;
    for (const struct dado_part *operand = part->operands; operand; operand = operand->seat.next) {
        const char *sign = sign_of(part, operand->seat.inverse);
        if (operand == part->operands)
            dado_text_add(text, is_step ? ": " : operand->seat.inverse ? "(-" : "(");
        else
            dado_text_printf(text, "%s%s ", sign ? " " : ",", sign ? sign : "");
        print(text, operand, indent);
        if (!is_step && has_lines(operand))
            dado_text_printf(text, "\n%*send", indent, "");
    }
    dado_text_add(text, part->operands && !is_step ? ")" : "");
}

static void print(struct dado_text *text, const struct dado_part *part, int indent)
{
    dado_text_printf(text, "%s%s", part->memo > 0 ? "remembered " : "",
                     name_of_part(text->work, part));
    print_slots(text, " ", part->drawn);
    if (part->kind == DADO_PART_NUMBER)
        dado_text_add_integer(text, part->number);
    else if (part->kind == DADO_PART_SLOT)
        print_slots(text, "", part->given);
    else if (has_lines(part))
        (part->kind == DADO_PART_SWEEP ? print_flows : print_lines)(text, part, indent + 2);
    else
        print_operands(text, part, indent);
}

const char *dado_print_plan(const struct dado_plan *plan)
{
    struct dado_text text = {.work = plan->work};
    print(&text, plan->root, 0);
    return dado_text_string(&text);
}
