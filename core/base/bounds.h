/* Every limit on what a request may ask for, with its reason. */
#ifndef DADO_BASE_BOUNDS_H
#define DADO_BASE_BOUNDS_H

#include <stddef.h>
#include <stdint.h>

/* A unit of fuel is about a nanosecond on a desktop processor, so this is about a second. */
#define DADO_MAX_FUEL UINT64_C(1000000000)

/* A sheet's rows and a roll's damage types each take searches. These still end within a stop. */
#define DADO_MAX_SEARCH_FUEL (3 * DADO_MAX_FUEL)

/* Scratch space and the answer's tree. Leaves room to print the answer within 64 MiB. */
#define DADO_MAX_MEMORY ((size_t)48 << 20)

/* Every whole number up to here survives a JSON reader that uses doubles. */
#define DADO_MAX_TOTAL (INT64_C(1) << 53)

enum {
    /* Dice or outcomes in one answer: several megabytes of JSON. */
    DADO_MAX_ITEMS = 100000,

    /* Chance. A seed has room for a sentence; a count, for a campaign's worth of results. */
    DADO_MAX_SEED_BYTES = 256,
    DADO_MAX_COUNT = 1000,

    /* Notation. Each is far beyond any rule book, and the depth bounds the stack. */
    DADO_MAX_EXPRESSION_BYTES = 4096,
    DADO_MAX_DEPTH = 32,
    DADO_MAX_DICE = 10000,
    DADO_MAX_SIDES = 1000000,
    DADO_MAX_OWN_FACES = 10000,

    /* Formulas. Names have a bit each in a word; a chain of ifs has room for a d100 table. */
    DADO_MAX_NAMES = 64,
    DADO_MAX_NESTING = 160,
    DADO_MAX_NODES = 20000,
    DADO_MAX_FIELDS = 32,

    /* Of the loops in one roll. The trace has a step for each, and then fills several megabytes. */
    DADO_MAX_TURNS = 20000,

    /* Exact odds. A part of a roll may have more totals than an answer: floor(d1000000/100). */
    DADO_MAX_PARTIAL_TOTALS = DADO_MAX_SIDES,

    /* The states in one table, or scattered totals. Three counts of 100 dice have 176,851. */
    DADO_MAX_STATES = 250000,

    /* Approximation. No physical die passes d100, and 1000d100 just fits DADO_MAX_ITEMS. */
    DADO_MAX_TARGET_DICE = 1000,
    DADO_MIN_HAND_SIDES = 2,
    DADO_MAX_HAND_SIDES = 100,
    DADO_MAX_ROLLS = 1000,
    DADO_MAX_ALTERNATIVES = 10,
    DADO_MAX_SHEET_ROWS = 100,

    /* Characters. The game's scores end at 30, and a club has fewer players than this. */
    DADO_MAX_SCORE = 30,
    DADO_MAX_PLAYERS = 100,
    DADO_MAX_NAME_CHARACTERS = 100,

    /* The dice that a house rule may need on an unlucky day. They take most of the fuel. */
    DADO_MAX_RULE_DICE = 18000000,

    /* A turn of attacks. The longest stat blocks have 6 KiB, 25 entries and 700 hit points. */
    DADO_MAX_BLOCK_BYTES = 16 << 10,
    DADO_MAX_BLOCK_ENTRIES = 100,
    DADO_MAX_KINDS = 12,
    DADO_MAX_ACTIONS = 12, /* different ones, in one attacker's turn */
    DADO_MAX_OPTIONS = 12,
    DADO_MAX_DAMAGE_TYPES = 8,
    DADO_MAX_ATTACKS = 1000,
    DADO_MAX_TARGETS = 100,
    DADO_MAX_AREA_SAVES = 5000,
    DADO_MAX_HIT_POINTS = 100000,

    /* Strategy guides. A usual one has 2,500 rounds, and at most a heading or two. */
    DADO_MAX_GUIDE_BYTES = 64 << 20,
    DADO_MAX_DETAIL_ROUNDS = 10000,
    DADO_MAX_TITLE_LINES = 5,
};

#endif
