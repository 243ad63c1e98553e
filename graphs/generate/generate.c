#include "graphs/generate/generate.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "graphs/generate/nearest.h"

enum { HEAVIEST = 1000, RANDOM_DEGREE = 4, SOCIAL_DEGREE = 8, MILLIONTHS = 1000000 };

enum {
    MAIN_ROAD_SPACING = 8,
    MOTORWAY_SPACING = 64,
    THROUGH_STREET_PERCENT = 15,
    ONE_WAY_PERCENT = 30, /* of through streets */
};

typedef struct {
    uint64_t random;
    arc_consumer *consume;
    void *state;
} road_builder;

/* `line` is the row or column of the grid that the road runs along. A needed road keeps the
 * network connected; of the others, all main roads and a few streets are built. */
static apsp_status build_road(road_builder *b, uint32_t from, uint32_t to, uint32_t line,
                              bool needed)
{
    const uint32_t km_per_hour = line % MOTORWAY_SPACING == 0    ? 100
                                 : line % MAIN_ROAD_SPACING == 0 ? 60
                                                                 : 30;
    const uint32_t metres = 80 + random_below(&b->random, 320);
    const uint32_t hundredths_of_minute = metres * 6 / km_per_hour;
    const bool optional = !needed && line % MAIN_ROAD_SPACING != 0;
    if (optional && random_below(&b->random, 100) >= THROUGH_STREET_PERCENT)
        return APSP_OK;
    const bool one_way = optional && random_below(&b->random, 100) < ONE_WAY_PERCENT;
    const bool forward = random_below(&b->random, 2);
    if (!one_way || forward)
        TRY(b->consume(b->state, from, to, hundredths_of_minute));
    return !one_way || !forward ? b->consume(b->state, to, from, hundredths_of_minute) : APSP_OK;
}

/* A grid of main roads, filled with a maze of side streets: each junction joins the one to its
 * west or to its north, which makes a spanning tree. */
static apsp_status generate_road(generator_settings settings, arc_consumer *consume, void *state,
                                 failure *error)
{
    (void)error;
    const uint32_t vertex_count = settings.vertex_count;
    const uint32_t width = (uint32_t)ceil(sqrt(vertex_count));
    road_builder builder = {settings.seed, consume, state};
    for (uint32_t v = 1; v < vertex_count; v++) {
        const uint32_t row = v / width, column = v % width;
        const bool on_main_row = row % MAIN_ROAD_SPACING == 0;
        const bool on_main_column = column % MAIN_ROAD_SPACING == 0;
        const bool joins_west =
            on_main_row || (!on_main_column && random_below(&builder.random, 2));
        if (column > 0)
            TRY(build_road(&builder, v - 1, v, row, joins_west));
        if (row > 0)
            TRY(build_road(&builder, v - width, v, column, !joins_west));
    }
    return APSP_OK;
}

static apsp_status generate_random(generator_settings settings, arc_consumer *consume, void *state,
                                   failure *error)
{
    (void)error;
    const uint32_t vertex_count = settings.vertex_count;
    for (uint32_t tail = 0; tail < vertex_count; tail++) {
        for (int i = 0; i < RANDOM_DEGREE; i++) {
            const uint32_t other = random_below(&settings.seed, vertex_count - 1);
            TRY(consume(state, tail, other + (other >= tail),
                        1 + random_below(&settings.seed, HEAVIEST)));
        }
    }
    return APSP_OK;
}

static apsp_status generate_complete(generator_settings settings, arc_consumer *consume,
                                     void *state, failure *error)
{
    (void)error;
    const uint32_t vertex_count = settings.vertex_count;
    for (uint32_t tail = 0; tail < vertex_count; tail++)
        for (uint32_t head = 0; head < vertex_count; head++)
            if (head != tail)
                TRY(consume(state, tail, head, 1 + random_below(&settings.seed, HEAVIEST)));
    return APSP_OK;
}

static bool is_among(uint32_t vertex, const uint32_t *list, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (list[i] == vertex)
            return true;
    return false;
}

/* `ends` lists both ends of every edge so far, so a draw from it follows the degrees. The first
 * vertices have too few to choose from, and form a clique. */
static apsp_status attach_vertices(generator_settings settings, uint32_t *ends,
                                   arc_consumer *consume, void *state)
{
    uint32_t end_count = 0;
    for (uint32_t v = 1; v < settings.vertex_count; v++) {
        const uint32_t degree = MIN(v, SOCIAL_DEGREE);
        uint32_t *chosen = ends + end_count;
        for (uint32_t i = 0; i < degree; i++) {
            do
                chosen[i] = v == degree ? i : ends[random_below(&settings.seed, end_count)];
            while (is_among(chosen[i], chosen, i));
            chosen[degree + i] = v;
            TRY(consume(state, chosen[i], v, 1));
            TRY(consume(state, v, chosen[i], 1));
        }
        end_count += 2 * degree;
    }
    return APSP_OK;
}

/* Preferential attachment (Barabasi and Albert, 1999). */
static apsp_status generate_social(generator_settings settings, arc_consumer *consume, void *state,
                                   failure *error)
{
    uint32_t *ends = allocate(settings.vertex_count, sizeof *ends * 2 * SOCIAL_DEGREE, error);
    const apsp_status status =
        ends ? attach_vertices(settings, ends, consume, state) : APSP_ERR_MACHINE;
    free(ends);
    return status;
}

/* An edge that both its ends chose is written one way by each. */
static apsp_status join_nearest(const point_set *points, const uint32_t *nearest, uint32_t each,
                                arc_consumer *consume, void *state)
{
    for (uint32_t v = 0; v < points->count; v++) {
        for (uint32_t i = 0; i < each; i++) {
            const uint32_t other = nearest[(size_t)v * each + i];
            const double length =
                ldexp(sqrt((double)squared_distance(points, v, other)), -COORDINATE_BITS);
            const uint32_t units = (uint32_t)fmax(1, round(length * MILLIONTHS));
            TRY(consume(state, v, other, units));
            if (!is_among(v, nearest + (size_t)other * each, each))
                TRY(consume(state, other, v, units));
        }
    }
    return APSP_OK;
}

static apsp_status generate_neighbours(generator_settings settings, arc_consumer *consume,
                                       void *state, failure *error)
{
    const uint32_t n = settings.vertex_count;
    if (n < 2)
        return APSP_OK;
    const uint32_t each = MIN(n - 1, MOST_NEAREST);
    int32_t *coordinates = allocate(n, settings.dimensions * sizeof *coordinates, error);
    uint32_t *nearest = allocate(n, each * sizeof *nearest, error);
    const point_set points = {coordinates, n, settings.dimensions};
    apsp_status status = APSP_ERR_MACHINE;
    if (coordinates && nearest) {
        for (size_t i = 0; i < (size_t)n * settings.dimensions; i++)
            coordinates[i] = (int32_t)random_below(&settings.seed, 1U << COORDINATE_BITS);
        status = find_nearest(&points, each, nearest, error);
    }
    if (status == APSP_OK)
        status = join_nearest(&points, nearest, each, consume, state);
    free(coordinates);
    free(nearest);
    return status;
}

const generator *find_generator(const char *name)
{
    static const generator generators[] = {
        {"road", "road-like network, weights in minutes", generate_road, .places = 2},
        {"random", "random graph, 4 arcs from each vertex, weights 1 to 1000", generate_random,
         .places = 0},
        {"complete", "complete directed graph, weights 1 to 1000", generate_complete, .places = 0},
        {"social", "social network, 8 edges for each new vertex, unweighted", generate_social,
         .unweighted = true},
        {"neighbours", "points joined to their nearest 10, weighted by distance",
         generate_neighbours, .places = 6, .spatial = true},
    };
    for (size_t i = 0; i < COUNT_OF(generators); i++)
        if (strcmp(name, generators[i].name) == 0)
            return &generators[i];
    return NULL;
}
