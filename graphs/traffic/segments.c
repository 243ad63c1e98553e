#include "graphs/traffic/segments.h"

#include <string.h>

#include "base/memory.h"

static void free_pair(segment_pair *p)
{
    free(p->members);
    free(p);
}

void segments_free(segment_set *s)
{
    for (size_t i = 0; i < s->pair_count; i++)
        free_pair(s->pairs[i]);
    for (uint32_t link = 0; s->ending && link < s->origins->network->roads.link_count; link++)
        free(s->ending[link].pairs);
    free(s->pairs);
    free(s->ending);
    *s = (segment_set){.origins = s->origins};
}

static double difference_in(const double *costs, const segment_pair *p)
{
    double difference = 0;
    for (uint32_t i = 0; i < p->counts[0] + p->counts[1]; i++)
        difference += i < p->counts[0] ? costs[p->links[i]] : -costs[p->links[i]];
    return difference;
}

static apsp_status file_pair(segment_set *s, segment_pair *p, int dearer, double difference,
                             failure *error)
{
    pair_file *file = &s->ending[*side_of(p, dearer).links];
    TRY(reserve(&file->pairs, &file->capacity, file->count + 1, sizeof *file->pairs, error));
    file->pairs[file->count++] =
        (struct filed_pair){p, (float)fabs(difference), *side_of(p, !dearer).links};
    s->bytes += (double)(sizeof *p + 2 * sizeof *file->pairs +
                         (p->counts[0] + p->counts[1] + p->member_capacity) * sizeof(uint32_t));
    return APSP_OK;
}

apsp_status file_pairs(segment_set *s, failure *error)
{
    const uint32_t link_count = s->origins->network->roads.link_count;
    if (!s->ending && !(s->ending = allocate_zeroed(link_count, sizeof *s->ending, error)))
        return APSP_ERR_MACHINE;
    for (uint32_t link = 0; link < link_count; link++)
        s->ending[link].count = 0;
    s->bytes = 0;
    for (size_t i = 0; i < s->pair_count; i++) {
        const double difference = difference_in(s->pairs[i]->of->costs, s->pairs[i]);
        TRY(file_pair(s, s->pairs[i], difference < 0, difference, error));
    }
    return APSP_OK;
}

static bool are_same(segment a, segment b)
{
    return a.count == b.count && memcmp(a.links, b.links, a.count * sizeof *a.links) == 0;
}

segment_pair *pair_of(segment_set *s, const class_costs *of, const segment sides[2], failure *error)
{
    const pair_file *file = &s->ending[*sides[0].links];
    for (size_t i = file->count; i-- > 0;) {
        segment_pair *p = file->pairs[i].pair;
        if (file->pairs[i].cheaper_link != *sides[1].links || p->of != of)
            continue;
        const int dearer = p->links[0] != *sides[0].links;
        if (are_same(side_of(p, dearer), sides[0]) && are_same(side_of(p, !dearer), sides[1]))
            return p;
    }
    const size_t size = sizeof(uint32_t), length = sides[0].count + (size_t)sides[1].count;
    if (reserve(&s->pairs, &s->pair_capacity, s->pair_count + 1, sizeof(segment_pair *), error) !=
        APSP_OK)
        return NULL;
    segment_pair *p = allocate(1, sizeof *p + length * size, error);
    if (!p)
        return NULL;
    *p = (segment_pair){of, .counts = {sides[0].count, sides[1].count}};
    memcpy(p->links, sides[0].links, sides[0].count * size);
    memcpy(p->links + sides[0].count, sides[1].links, sides[1].count * size);
    p->toll_difference = difference_in(of->tolls, p);
    s->pairs[s->pair_count++] = p;
    return file_pair(s, p, 0, difference_in(of->costs, p), error) == APSP_OK ? p : NULL;
}

void add_link_flow(const segment_set *s, const class_costs *of, segment some, double more)
{
    const road_network *roads = &s->origins->network->roads;
    EACH_LINK (link, some) {
        roads->links[*link].flow += more;
        price_link(&roads->links[*link]);
    }
    if (roads->class_count > 1)
        EACH_LINK (link, some)
            of->flows[*link] += more;
}

/* Pairs that share links undo one another's steps, so longer steps get there sooner. */
static const double OVERSHOOT = 1.4;

/* By how much the first segment is dearer, or 0 if rounding may be all; and that figure's slope. */
static inline double difference_now(const segment_set *s, const segment_pair *p, double *slope)
{
    const road_link *links = s->origins->network->roads.links;
    double costs[2] = {0}, rate = 0;
    for (int side = 0; side < 2; side++) {
        double cost = 0;
        EACH_LINK (link, side_of(p, side)) {
            cost += links[*link].cost;
            rate += links[*link].slope;
        }
        costs[side] = cost;
    }
    *slope = rate;
    const double difference = costs[0] - costs[1] + p->toll_difference;
    return fabs(difference) > 0x1p-51 * (costs[0] + costs[1]) ? difference : 0;
}

/* Takes the flow that is *left to move off one side, from up to `most` origins, the latest first.
 * Gives how much of it they had. */
static inline double move_flow(const segment_set *s, segment_pair *p, int side, size_t most,
                               double *left)
{
    const segment from = side_of(p, side), to = side_of(p, !side);
    double moved = 0;
    for (size_t i = p->member_count; i-- > 0 && most-- > 0 && *left > 0;) {
        struct pair_member member = p->members[i];
        if (!(member.sides & 1U << side))
            continue;
        const double there = flow_along(s->origins, member.origin, from), own = MIN(there, *left);
        if (own == there)
            p->members[i].sides = member.sides &= 1U << !side;
        if (own == 0)
            continue;
        move_origin_flow(s->origins, member.origin, from, to, own);
        moved += own;
        *left -= own;
        member.sides |= 1U << !side;
        p->members[i] = p->members[p->member_count - 1];
        p->members[p->member_count - 1] = member;
    }
    if (moved > 0) {
        add_link_flow(s, p->of, from, -moved);
        add_link_flow(s, p->of, to, moved);
    }
    return moved;
}

typedef enum { WAS_BALANCED, MOVED_ALL, MOVED_SOME, MOVED_NONE } step_outcome;

/* A step of Newton's method, which takes flow from up to `most` origins. */
static step_outcome shift_flow(const segment_set *s, segment_pair *p, size_t most, double tolerance)
{
    double slope;
    const double difference = difference_now(s, p, &slope);
    if (!(fabs(difference) > tolerance))
        return WAS_BALANCED;
    double left = slope > 0 ? (most > 1 ? OVERSHOOT : 1) * fabs(difference) / slope : INFINITY;
    if (move_flow(s, p, difference < 0, most, &left) == 0)
        return MOVED_NONE;
    return left > 0 ? MOVED_SOME : MOVED_ALL;
}

apsp_status join_pair(segment_set *s, segment_pair *p, uint32_t origin, failure *error)
{
    if (p->member_count == p->member_capacity)
        TRY(reserve(&p->members, &p->member_capacity, p->member_count + 1, sizeof *p->members,
                    error));
    p->members[p->member_count++] = (struct pair_member){origin, 3};
    p->idle_passes = 0;
    if (p->balanced_in != s->turn && shift_flow(s, p, 1, 0) <= MOVED_ALL)
        p->balanced_in = s->turn;
    return APSP_OK;
}

/* Keeps the latest mention of each origin, unless it has no flow on the pair. */
static void drop_repeats(segment_pair *p, uint64_t *listed_in, uint64_t turn)
{
    size_t first = p->member_count;
    for (size_t i = p->member_count; i-- > 0;) {
        const struct pair_member member = p->members[i];
        if (listed_in[member.origin] != turn && member.sides)
            p->members[--first] = (struct pair_member){member.origin, 3};
        listed_in[member.origin] = turn;
    }
    p->member_count -= first;
    memmove(p->members, p->members + first, p->member_count * sizeof *p->members);
}

/* When a pair is next looked at. One that needs nothing waits for twice as many passes each time.
 */
typedef struct {
    uint16_t due, wait;
} pair_turn;

apsp_status balance_pairs(segment_set *s, double tolerance, const work_context *context)
{
    enum { PASSES = 40, MOST_IDLE_PASSES = 2, LONGEST_WAIT = 8 };
    const size_t count = s->pair_count;
    uint64_t *listed_in = allocate_zeroed(s->origins->network->batch_count,
                                          ORIGIN_LANES * sizeof *listed_in, context->error);
    pair_turn *turns = allocate_zeroed(count, sizeof *turns, context->error);
    for (size_t i = 0; listed_in && i < count; i++)
        drop_repeats(s->pairs[i], listed_in, i + 1);
    free(listed_in);
    for (int pass = 0; turns && pass < PASSES && report_progress(context, NULL, 0) == APSP_OK;
         pass++) {
        for (size_t i = 0; i < count; i++) {
            if (turns[i].due != pass)
                continue;
            segment_pair *p = s->pairs[i];
            const step_outcome outcome = shift_flow(s, p, SIZE_MAX, tolerance);
            p->idle_passes = outcome == MOVED_NONE ? p->idle_passes + 1 : 0;
            turns[i].wait = outcome == WAS_BALANCED ? MIN(LONGEST_WAIT, 2 * turns[i].wait + 1) : 0;
            turns[i].due =
                p->idle_passes >= MOST_IDLE_PASSES ? UINT16_MAX : pass + 1 + turns[i].wait;
        }
    }
    s->pair_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (s->pairs[i]->idle_passes < MOST_IDLE_PASSES)
            s->pairs[s->pair_count++] = s->pairs[i];
        else
            free_pair(s->pairs[i]);
    }
    free(turns);
    return status_of(context->error);
}

/* From the first segment, or to it if negative. Other pairs may have brought flow to any member. */
static double push(const segment_set *s, segment_pair *p, double amount)
{
    double left = fabs(amount);
    for (size_t i = 0; left > 0 && i < p->member_count; i++)
        p->members[i].sides = 3;
    return copysign(move_flow(s, p, amount < 0, SIZE_MAX, &left), amount);
}

/* Nesterov's method, which is sure only with a symmetric step: so each round goes there and back.
 * It starts afresh once the moves lead uphill (O'Donoghue and Candes, 2015). */
apsp_status accelerate_pairs(segment_set *s, uint32_t rounds, const work_context *context)
{
    const size_t count = s->pair_count;
    double *moves = allocate_zeroed(count, sizeof *moves, context->error), run = 0, slope;
    while (moves && rounds-- > 0 && report_progress(context, NULL, 0) == APSP_OK) {
        for (size_t i = 0; i < count; i++)
            moves[i] = push(s, s->pairs[i], moves[i] * run / (run + 3));
        for (size_t step = 0; step < 2 * count; step++) {
            const size_t i = MIN(step, 2 * count - 1 - step);
            const double difference = difference_now(s, s->pairs[i], &slope);
            moves[i] += difference == 0 ? 0 : push(s, s->pairs[i], difference / slope);
        }
        double gain = 0;
        for (size_t i = 0; i < count; i++)
            gain += moves[i] == 0 ? 0 : moves[i] * difference_now(s, s->pairs[i], &slope);
        if (gain == 0 && run == 0)
            break;
        run = gain > 0 ? run + 1 : 0;
    }
    free(moves);
    return status_of(context->error);
}
