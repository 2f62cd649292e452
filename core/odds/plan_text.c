/* Printing a plan, as docs/odds.md shows it. */
#include "core/odds/plan.h"

#include "core/base/text.h"
#include "core/syntax/function.h"
#include "core/syntax/spell.h"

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

static int number_of(const struct dado_flow *flows, const struct dado_flow *pool)
{
    int number = 0;
    for (; flows <= pool; flows++)
        number += !dado_is_term(flows);
    return number;
}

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
            dado_text_printf(text, "\n%*spool%d = ", indent, "", number_of(flows, flow));
        dado_text_add(text, name_of_flow(text->work, flow));
        const struct dado_flow *pools[] = {flow->first, flow->second};
        for (size_t i = 0; i < 2 && pools[i]; i++)
            dado_text_printf(text, " pool%d", number_of(flows, pools[i]));
        for (size_t i = 0; i < 2 && flow->arguments[i]; i++, operand = operand->seat.next) {
            dado_text_add(text, i > 0 && flow->kind == DADO_FLOW_WINDOW ? " of " : " ");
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
        dado_text_printf(text, "\n%*sresult:", indent, "");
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
    else if (part->kind == DADO_PART_GUESS)
        dado_text_printf(text, " %lld..%lld", (long long)dado_fraction_ceil(part->range->least),
                         (long long)dado_fraction_floor(part->range->most));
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
