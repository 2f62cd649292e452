/* The innermost loops of the odds: a convolution, which is quicker if one side is a fair die. */
#include "core/odds/kernels/dense.h"

#include <string.h>

/* Up to here, rows are quicker than windows. */
enum { FEW_SIDES = 12 };

/* Two doubles at once. Every 64-bit processor has such vectors, and rounds each lane alike. */
typedef double vector __attribute__((vector_size(2 * sizeof(double))));

static inline vector load(const double *values)
{
    vector pair;
    memcpy(&pair, values, sizeof pair);
    return pair;
}

static inline void store(double *values, vector pair)
{
    memcpy(values, &pair, sizeof pair);
}

static inline void add_pair(double *values, vector addend)
{
    store(values, load(values) + addend);
}

void dado_scale(double *chances, size_t count, double factor)
{
    for (size_t i = 0; i + 1 < count; i += 2)
        store(chances + i, load(chances + i) * factor);
    if (count % 2 == 1)
        chances[count - 1] *= factor;
}

static void add_row(const double *a, size_t count, double factor, double *sum)
{
    size_t i = 0;
    for (; i + 1 < count; i += 2)
        add_pair(sum + i, load(a + i) * factor);
    if (i < count)
        sum[i] += a[i] * factor;
}

/* Four rows at once read and write `sum` a quarter as often. The count is at least 4. */
static void add_four_rows(const double *restrict a, size_t count, const double *restrict b,
                          double *restrict sum)
{
    sum[0] += a[0] * b[0];
    sum[1] += a[1] * b[0] + a[0] * b[1];
    sum[2] += a[2] * b[0] + a[1] * b[1] + a[0] * b[2];
    sum[3] += a[3] * b[0] + a[2] * b[1] + a[1] * b[2] + a[0] * b[3];

    size_t i = 4;
    for (; i + 1 < count; i += 2)
        add_pair(sum + i, (load(a + i) * b[0] + load(a + i - 1) * b[1]) +
                              (load(a + i - 2) * b[2] + load(a + i - 3) * b[3]));
    if (i < count)
        sum[i] += a[i] * b[0] + a[i - 1] * b[1] + a[i - 2] * b[2] + a[i - 3] * b[3];

    sum[count] += a[count - 1] * b[1] + a[count - 2] * b[2] + a[count - 3] * b[3];
    sum[count + 1] += a[count - 1] * b[2] + a[count - 2] * b[3];
    sum[count + 2] += a[count - 1] * b[3];
}

/*
 * Each sum is that of a window of `sides` chances. A sliding window would subtract, and drown the
 * far tail in rounding errors. So the chances are cut into blocks as long as the window: any window
 * is then the end of one block and the start of the next.
 */
static void add_windows(const double *chances, size_t count, size_t sides, double share,
                        double *sum)
{
    for (size_t start = 0; start < count; start += sides) {
        size_t end = start + sides < count ? start + sides : count;
        double run = 0;
        for (size_t i = start; i < start + sides; i++)
            sum[i] += (run += i < end ? chances[i] : 0) * share;
        run = 0;
        for (size_t i = end - 1; i > start; i--)
            sum[i + sides - 1] = (run += chances[i]) * share;
    }
}

static bool is_fair(const double *chances, size_t count)
{
    size_t side = 1;
    while (side < count && chances[side] == chances[0])
        side++;
    return side == count;
}

bool dado_convolve(struct dado_work *work, const double *a, size_t a_count, const double *b,
                   size_t b_count, double *sum)
{
    if (a_count < b_count)
        return dado_convolve(work, b, b_count, a, a_count, sum);
    bool is_b_fair = b_count > FEW_SIDES && is_fair(b, b_count);
    bool by_windows = is_b_fair || (b_count > FEW_SIDES && is_fair(a, a_count));
    if (!dado_work_spend(work, by_windows ? 2 * (a_count + b_count)
                                          : dado_convolve_cost(a_count, b_count)))
        return false;
    memset(sum, 0, (a_count + b_count - 1) * sizeof *sum);
    if (is_b_fair)
        add_windows(a, a_count, b_count, b[0], sum);
    else if (by_windows)
        add_windows(b, b_count, a_count, a[0], sum);
    size_t row = by_windows ? b_count : 0;
    for (; row + 4 <= b_count; row += 4)
        add_four_rows(a, a_count, b + row, sum + row);
    for (; row < b_count; row++)
        add_row(a, a_count, b[row], sum + row);
    return true;
}
