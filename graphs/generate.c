#include "graphs/generate.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

enum { HEAVIEST = 1000, RANDOM_DEGREE = 4 };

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
static apsp_status generate_road(uint32_t vertex_count, uint64_t seed, arc_consumer *consume,
                                 void *state)
{
    const uint32_t width = (uint32_t)ceil(sqrt(vertex_count));
    road_builder builder = {seed, consume, state};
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

static apsp_status generate_random(uint32_t vertex_count, uint64_t seed, arc_consumer *consume,
                                   void *state)
{
    for (uint32_t tail = 0; tail < vertex_count; tail++) {
        for (int i = 0; i < RANDOM_DEGREE; i++) {
            const uint32_t other = random_below(&seed, vertex_count - 1);
            TRY(consume(state, tail, other + (other >= tail), 1 + random_below(&seed, HEAVIEST)));
        }
    }
    return APSP_OK;
}

static apsp_status generate_complete(uint32_t vertex_count, uint64_t seed, arc_consumer *consume,
                                     void *state)
{
    for (uint32_t tail = 0; tail < vertex_count; tail++)
        for (uint32_t head = 0; head < vertex_count; head++)
            if (head != tail)
                TRY(consume(state, tail, head, 1 + random_below(&seed, HEAVIEST)));
    return APSP_OK;
}

const generator *find_generator(const char *name)
{
    static const generator generators[] = {
        {"road", "road-like network, weights in minutes", 2, generate_road},
        {"random", "random graph, 4 arcs from each vertex, weights 1 to 1000", 0, generate_random},
        {"complete", "complete directed graph, weights 1 to 1000", 0, generate_complete},
    };
    for (size_t i = 0; i < COUNT_OF(generators); i++)
        if (strcmp(name, generators[i].name) == 0)
            return &generators[i];
    return NULL;
}
