/*
 * Matches a request's names against its route's table: the query, a multipart body's fields, and
 * then the content as JSON, a form or a raw value. Start from decode_args, at the end.
 *
 * Each value goes through `take`, which refuses a second one and has value.c give it its type.
 * An object in a list is matched in the same way, against its parameter's own table.
 */
#include "server/api/decode/decode.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "core/base/nearest.h"
#include "core/base/utf8.h"
#include "core/spellings/plus.h"
#include "server/api/decode/json_read.h"
#include "server/api/decode/value.h"
#include "server/api/encoding.h"

/* Percent-encoding. Which raw pluses of a formula add is for the core to say. */

static int hex_value(char digit)
{
    return isdigit((unsigned char)digit) ? digit - '0' : tolower((unsigned char)digit) - 'a' + 10;
}

static bool starts_with_escape(struct span text)
{
    return text.length >= 3 && text.bytes[0] == '%' && isxdigit((unsigned char)text.bytes[1]) &&
           isxdigit((unsigned char)text.bytes[2]);
}

static char *unescape(struct dado_work *work, struct span encoded, char plus, size_t *length)
{
    char *text = dado_work_alloc(work, 1, encoded.length + 1);
    if (!text)
        return NULL;

    *length = 0;
    for (size_t at = 0; at < encoded.length; at++) {
        char byte = encoded.bytes[at];
        if (starts_with_escape(span_after(encoded, at))) {
            byte = (char)(hex_value(encoded.bytes[at + 1]) << 4 | hex_value(encoded.bytes[at + 2]));
            at += 2;
        } else if (byte == '+') {
            byte = plus;
        }
        text[(*length)++] = byte;
    }
    text[*length] = '\0';
    return text;
}

/* A + is a space, and a % without two hex digits stands for itself, as in d%. */
static bool form_decode(struct dado_work *work, struct span encoded, struct span *text)
{
    text->bytes = unescape(work, encoded, ' ', &text->length);
    return text->bytes != NULL;
}

static bool has_escape(struct span encoded, const char *escape)
{
    for (size_t at = 0; at + 3 <= encoded.length; at++)
        if (span_is_any_case((struct span){encoded.bytes + at, 3}, escape))
            return true;
    return false;
}

/*
 * Does the value show that its sender writes a plus as %2B? People don't escape a bracket: an
 * encoder does, and unless it writes a space as %20, each of its raw pluses is one.
 */
static bool escapes_its_pluses(struct span encoded)
{
    return has_escape(encoded, "%2B") ||
           (has_escape(encoded, "%28") && !has_escape(encoded, "%20"));
}

/* As form_decode(), but from any other sender, a + between two operands adds. */
static bool form_decode_dice(struct dado_work *work, struct span encoded, struct span *text)
{
    if (!memchr(encoded.bytes, '+', encoded.length) || escapes_its_pluses(encoded))
        return form_decode(work, encoded, text);
    char *bytes = unescape(work, encoded, ' ', &text->length);
    const char *pluses = unescape(work, encoded, '+', &text->length);
    text->bytes = bytes;
    return bytes && pluses && dado_restore_additions(work, bytes, pluses, text->length);
}

/* Names and values. */

enum { FUEL_PER_FORM_BYTE = 10 };

struct decoder {
    struct dado_work *work;
    const struct route *route;
    struct arg *args;
};

/* Lets the cache-busting `_` pass, and refuses any other name that the route doesn't have. */
static bool skip_unknown(struct decoder *decoder, struct span name)
{
    if (span_is(name, "_"))
        return true;
    const struct route *route = decoder->route;
    size_t length = (size_t)span_quote_length(name);
    char *quoted = dado_work_copy(decoder->work, name.bytes, length);
    if (!quoted)
        return false;
    dado_utf8_repair(quoted, length);

    struct dado_nearest nearest = {.typed = name.bytes, .length = name.length};
    struct dado_text known = {.work = decoder->work};
    for (size_t i = 0; i < route->param_count; i++) {
        dado_nearest_offer(&nearest, route->params[i].name);
        dado_text_printf(&known, "%s%s", i > 0 ? ", " : "", route->params[i].name);
    }
    bool is_meant = dado_nearest_is_close(&nearest) ||
                    (length > 2 && nearest.name && strstr(nearest.name, quoted));
    if (dado_text_string(&known))
        dado_work_fail(decoder->work, DADO_INVALID,
                       "%s has no parameter \"%s\".%s%s%s It takes %s.", route->path, quoted,
                       is_meant ? " Did you mean \"" : "", is_meant ? nearest.name : "",
                       is_meant ? "\"?" : "", known.bytes);
    return dado_work_blame(decoder->work, quoted);
}

/* The parameter's argument, now marked as given. NULL if it was given already. */
static struct arg *claim(struct decoder *decoder, const struct param *param)
{
    struct arg *arg = &decoder->args[param - decoder->route->params];
    if (arg->given) {
        dado_work_fail(decoder->work, DADO_INVALID,
                       "%s was given twice. Send it once, in the query or in the body.",
                       param->name);
        dado_work_blame(decoder->work, param->name);
        return NULL;
    }
    arg->given = true;
    return arg;
}

static bool decode_objects(struct dado_work *work, const struct param *param, struct value value,
                           struct arg *arg);

static bool take(struct decoder *decoder, const struct param *param, struct value value)
{
    if (value_is_absent(param, value))
        return true;
    struct arg *arg = claim(decoder, param);
    return arg &&
           ((param->fields ? decode_objects : value_read)(decoder->work, param, value, arg) ||
            dado_work_blame(decoder->work, param->name));
}

static bool decode_pair(struct decoder *decoder, struct span pair)
{
    struct span encoded = pair;
    struct span encoded_name = span_split(&encoded, '=');
    struct span name;
    if (!form_decode(decoder->work, encoded_name, &name))
        return false;
    const struct param *param = route_param(decoder->route, name);
    if (!param)
        return skip_unknown(decoder, name);

    struct value value = {.text = span_of("true")};
    bool is_bare_flag = param->type == PARAM_BOOL && encoded_name.length == pair.length;
    if (is_bare_flag)
        return take(decoder, param, value);
    if (param->type == PARAM_DICE && memchr(encoded.bytes, '+', encoded.length))
        return (form_decode_dice(decoder->work, encoded, &value.text) &&
                take(decoder, param, value)) ||
               dado_work_blame(decoder->work, param->name);
    return form_decode(decoder->work, encoded, &value.text) && take(decoder, param, value);
}

static bool decode_form(struct decoder *decoder, struct span form)
{
    if (!dado_work_spend(decoder->work, FUEL_PER_FORM_BYTE * form.length))
        return false;
    while (form.length > 0) {
        struct span pair = span_split(&form, '&');
        if (pair.length > 0 && !decode_pair(decoder, pair))
            return false;
    }
    return true;
}

static bool decode_members(struct decoder *decoder, const cJSON *object)
{
    const cJSON *member;
    cJSON_ArrayForEach(member, object) {
        struct span name = span_of(member->string);
        const struct param *param = route_param(decoder->route, name);
        if (param ? !take(decoder, param, value_of_json(member)) : !skip_unknown(decoder, name))
            return false;
    }
    return true;
}

static bool decode_json(struct decoder *decoder, struct span text)
{
    const cJSON *object = json_read(decoder->work, text);
    if (!object)
        return false;
    if (!cJSON_IsObject(object))
        return dado_work_fail(decoder->work, DADO_INVALID,
                              "A JSON body must be an object, with the parameters as its keys.");
    return decode_members(decoder, object);
}

/* `echo` and editors end a file with a line break that is no part of its last value. */
static struct span without_final_line_breaks(struct span text)
{
    while (text.length > 0 &&
           (text.bytes[text.length - 1] == '\n' || text.bytes[text.length - 1] == '\r'))
        text.length--;
    return text;
}

/* Has it a die, a bracket or a variable? No list of numbers has. */
static bool looks_like_formula(struct span text)
{
    for (size_t at = 0; at + 1 < text.length; at++)
        if (text.bytes[at] == '(' || text.bytes[at] == '@' ||
            (tolower((unsigned char)text.bytes[at]) == 'd' &&
             strchr("0123456789%Ff{", text.bytes[at + 1])))
            return true;
    return false;
}

/* Where the main parameter is a list of numbers, as "10 6 4" is, "40d6" is the expression. */
static const struct param *param_for_raw(const struct route *route, struct span text)
{
    const struct param *expression = route_param_of_type(route, PARAM_DICE);
    return expression && !route->takes_file && looks_like_formula(text) ? expression
                                                                        : route_main_param(route);
}

static bool decode_raw(struct decoder *decoder, struct span whole, struct span text)
{
    const struct param *param = param_for_raw(decoder->route, text);
    if (param)
        return take(decoder, param,
                    (struct value){.text = param->type == PARAM_GUIDE ? whole : text});
    return span_trim(text).length == 0 ||
           dado_work_fail(decoder->work, DADO_SYNTAX,
                          "The body for %s must be a JSON object, or a form like a=1&b=2.",
                          decoder->route->path);
}

static bool decode_streamed(struct decoder *decoder, const struct body *body)
{
    struct arg *arg = claim(decoder, route_main_param(decoder->route));
    if (!arg)
        return false;
    struct span remainder = body->streams_utf16 ? utf16_remainder(&body->converter) : span_of("");
    arg->streamed = body->stream_state;
    arg->text = remainder.bytes;
    arg->length = remainder.length;
    return true;
}

static bool decode_content(struct decoder *decoder, const struct body *body)
{
    if (body->stream_state)
        return decode_streamed(decoder, body);
    if (body->content.length == 0)
        return true;

    struct span as_sent = {body->content.bytes, body->content.length};
    struct span whole = as_sent;
    if (!convert_to_utf8(decoder->work, &whole))
        return false;
    struct span text = without_final_line_breaks(whole);

    enum body_kind kind = body_kind_of(body, text);
    if (kind == BODY_JSON)
        return decode_json(decoder, text);
    if (kind == BODY_FORM)
        return decode_form(decoder, span_trim_start(text));
    /* curl -d cuts UTF-16 short after its mark. The guide's reader has advice for that. */
    return decode_raw(decoder, whole.length > 0 ? whole : as_sent, text);
}

static bool fill_in_the_rest(struct decoder *decoder)
{
    for (size_t i = 0; i < decoder->route->param_count; i++) {
        const struct param *param = &decoder->route->params[i];
        if (decoder->args[i].given)
            continue;
        if (param->required) {
            /* An empty file ends up here, and like any fault in a guide it has a place. */
            size_t place = param->type == PARAM_GUIDE;
            dado_work_fail_at(decoder->work, DADO_INVALID, place, place,
                              "%s needs %s. Send it in the query, in a form or in JSON%s.",
                              decoder->route->path, param->name,
                              param->takes_raw_body ? ", or as the whole body" : "");
            return dado_work_blame(decoder->work, param->name);
        }
        decoder->args[i].integer = param->fallback;
    }
    return true;
}

static bool decode_item(struct dado_work *work, const struct param *list, const cJSON *object,
                        struct arg *item)
{
    if (!cJSON_IsObject(object))
        return dado_work_fail(work, DADO_INVALID,
                              "Each item of %s must be an object, such as {\"%s\": ...}.",
                              list->name, list->fields->name);
    struct route table = {
        .path = list->name, .params = list->fields, .param_count = list->field_count};
    struct decoder decoder = {
        .work = work,
        .route = &table,
        .args = dado_work_calloc(work, list->field_count, sizeof *decoder.args),
    };
    *item = (struct arg){.given = true, .fields = decoder.args};
    return decoder.args && decode_members(&decoder, object) && fill_in_the_rest(&decoder);
}

static bool decode_objects(struct dado_work *work, const struct param *param, struct value value,
                           struct arg *arg)
{
    const cJSON *array = value_as_json(work, value);
    if (!array)
        return false;
    if (!cJSON_IsArray(array))
        return dado_work_fail(work, DADO_INVALID,
                              "%s must be an array of objects, such as [{\"%s\": ...}].",
                              param->name, param->fields->name);
    int count = cJSON_GetArraySize(array);
    if (count > param->max)
        return dado_work_fail(work, DADO_LIMIT, "%s has %d items: the limit is %" PRId64 ".",
                              param->name, count, param->max);

    struct arg *items = dado_work_calloc(work, (size_t)count, sizeof *items);
    if (!items)
        return false;
    arg->items = items;
    for (const cJSON *object = array->child; object; object = object->next, arg->item_count++)
        if (!decode_item(work, param, object, &items[arg->item_count]))
            return blame_item(work, param->name, arg->item_count);
    return true;
}

struct arg *decode_args(struct dado_work *work, struct span query, const struct body *body)
{
    struct decoder decoder = {
        .work = work,
        .route = body->route,
        .args = dado_work_calloc(work, body->route->param_count, sizeof *decoder.args),
    };
    /* With no parameters a route is as good as a file, to whose address a client may add ?v=2. */
    if (body->route->param_count == 0)
        return decoder.args;

    struct span fields = {body->fields.bytes, body->fields.length};
    bool decoded = decoder.args && decode_form(&decoder, query) && decode_form(&decoder, fields) &&
                   decode_content(&decoder, body) && fill_in_the_rest(&decoder);
    return decoded ? decoder.args : NULL;
}
