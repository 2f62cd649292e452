/*
 * A thin layer over cJSON: its memory comes from a work, and an answer is printed as one line.
 *
 * Numbers go in as raw text, because cJSON's own printing is slow and changes some of them. So do
 * long arrays of numbers, where a node for each would cost more than its digits.
 */
#include "server/api/json.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/digits.h"

enum { USUAL_ANSWER_BYTES = 1024 };

/* cJSON's hooks take no context, so the work reaches them through the thread. */
static _Thread_local struct dado_work *current_work;

static void *allocate(size_t size)
{
    return current_work ? dado_work_alloc(current_work, 1, size) : malloc(size);
}

static void release(void *memory)
{
    if (!current_work)
        free(memory);
}

void json_setup(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

void json_use_work(struct dado_work *work)
{
    current_work = work;
}

void json_add_item(cJSON *parent, const char *key, cJSON *item)
{
    if (key)
        cJSON_AddItemToObjectCS(parent, key, item);
    else
        cJSON_AddItemToArray(parent, item);
}

static cJSON *added(cJSON *parent, const char *key, cJSON *item)
{
    json_add_item(parent, key, item);
    return item;
}

cJSON *json_object(void)
{
    return cJSON_CreateObject();
}

cJSON *json_add_object(cJSON *parent, const char *key)
{
    return added(parent, key, cJSON_CreateObject());
}

cJSON *json_add_array(cJSON *parent, const char *key)
{
    return added(parent, key, cJSON_CreateArray());
}

void json_add_null(cJSON *parent, const char *key)
{
    json_add_item(parent, key, cJSON_CreateNull());
}

void json_add_bool(cJSON *parent, const char *key, bool value)
{
    json_add_item(parent, key, cJSON_CreateBool(value));
}

void json_add_string(cJSON *parent, const char *key, const char *string)
{
    json_add_item(parent, key, string ? cJSON_CreateStringReference(string) : cJSON_CreateNull());
}

static void add_raw(cJSON *parent, const char *key, const char *text)
{
    json_add_item(parent, key, cJSON_CreateRaw(text));
}

void json_add_integer(cJSON *parent, const char *key, int64_t value)
{
    char digits[DADO_DIGITS_SIZE];
    dado_integer_digits(value, digits);
    add_raw(parent, key, digits);
}

void json_add_number(cJSON *parent, const char *key, double value)
{
    char digits[DADO_DIGITS_SIZE];
    dado_number_digits(value, digits);
    add_raw(parent, key, digits);
}

/* Each item is written with a comma after it. The last comma, if any, makes way for the bracket. */
static char *close_list(char *end, char bracket)
{
    end -= end[-1] == ',';
    *end++ = bracket;
    *end = '\0';
    return end;
}

void json_add_integers(cJSON *parent, const char *key, const int64_t *values, size_t count)
{
    char *array = dado_work_alloc(current_work, count + 1, DADO_DIGITS_SIZE);
    if (!array)
        return;
    char *end = array;
    *end++ = '[';
    for (size_t i = 0; i < count; i++) {
        end += dado_integer_digits(values[i], end);
        *end++ = ',';
    }
    close_list(end, ']');
    add_raw(parent, key, array);
}

/* A key with its punctuation, "total":, in a room of fixed size, which is copied without a call. */
struct spelled_key {
    char bytes[DADO_DIGITS_SIZE];
    size_t length;
};

static char *write_row(char *end, const struct json_column *columns, const struct spelled_key *keys,
                       size_t count, size_t row)
{
    *end++ = '{';
    for (size_t i = 0; i < count; i++) {
        memcpy(end, keys[i].bytes, sizeof keys[i].bytes);
        end += keys[i].length;
        end += columns[i].integers ? dado_integer_digits(columns[i].integers[row], end)
                                   : dado_number_digits(columns[i].numbers[row], end);
        *end++ = ',';
    }
    return close_list(end, '}');
}

void json_add_rows(cJSON *parent, const char *key, const struct json_column *columns,
                   size_t column_count, size_t row_count)
{
    struct spelled_key *keys = dado_work_calloc(current_work, column_count, sizeof *keys);
    size_t row_size = sizeof "{},";
    for (size_t i = 0; keys && i < column_count; i++) {
        keys[i].length = strlen(columns[i].key) + strlen("\"\":");
        assert(keys[i].length < sizeof keys[i].bytes);
        stpcpy(stpcpy(stpcpy(keys[i].bytes, "\""), columns[i].key), "\":");
        row_size += keys[i].length + DADO_DIGITS_SIZE;
    }
    char *array = dado_work_alloc(current_work, row_count + 1, row_size);
    if (!keys || !array)
        return;

    char *end = array;
    *end++ = '[';
    for (size_t row = 0; row < row_count; row++) {
        end = write_row(end, columns, keys, column_count, row);
        *end++ = ',';
    }
    close_list(end, ']');
    /* cJSON_CreateRaw would copy the text, which adds up to a third to a long answer's time. */
    cJSON *item = cJSON_CreateStringReference(array);
    if (item)
        item->type = cJSON_Raw | cJSON_IsReference;
    json_add_item(parent, key, item);
}

/* U+0080 to U+009F are this byte, and then their own number. */
#define C1_LEAD '\xC2'

static bool starts_with_c1_control(const char *text)
{
    return text[0] == C1_LEAD && ((unsigned char)text[1] & 0xE0) == 0x80;
}

/* cJSON prints these raw, and a terminal obeys them. Frees the line; NULL if there is no memory. */
static char *escape_c1_controls(char *line)
{
    size_t size = 1;
    for (const char *at = line; *at; at++)
        size += starts_with_c1_control(at) ? strlen("\\u009") : 1;

    char *escaped = malloc(size);
    if (escaped) {
        char *end = escaped;
        for (const char *at = line; *at; at++) {
            if (starts_with_c1_control(at))
                end += snprintf(end, sizeof "\\u009b", "\\u%04x", (unsigned char)*++at);
            else
                *end++ = *at;
        }
        *end = '\0';
    }
    free(line);
    return escaped;
}

char *json_print(cJSON *tree, size_t *length)
{
    /* The text outlives the work, so it comes from the heap. */
    struct dado_work *work = current_work;
    current_work = NULL;
    char *line = cJSON_PrintBuffered(tree, USUAL_ANSWER_BYTES, false);
    current_work = work;
    if (!line)
        return NULL;

    /* One scan finds the end of nearly every answer. */
    char *end = strchrnul(line, C1_LEAD);
    if (*end) {
        line = escape_c1_controls(line);
        if (!line)
            return NULL;
        end = line + strlen(line);
    }
    *end = '\n';
    *length = (size_t)(end - line) + 1;
    return line;
}
