#include "graphs/traffic/segments.h"

#include <string.h>

#include "base/memory.h"

struct segment_pair {
    segment_pair *next[2]; /* among those that end with each segment's last link */
    uint32_t *origins;     /* the latest to have had flow to move comes last */
    size_t origin_count, origin_capacity;
    uint64_t round;          /* in which `swept_difference` was worked out */
    double swept_difference; /* by how much the first segment was dearer, when last customised */
    int idle_passes;
    uint32_t counts[2];
    uint32_t links[]; /* both segments', each from its last link backwards */
};

typedef struct {
    const uint32_t *links;
    uint32_t count;
} segment;

#define EACH_LINK(link, of)                                                                        \
    for (const uint32_t *(link) = (of).links; (link) < (of).links + (of).count; (link)++)

static segment side_of(const segment_pair *p, int side)
{
    return (segment){p->links + (side ? p->counts[0] : 0), p->counts[side]};
}

static int side_ending_with(const segment_pair *p, uint32_t link)
{
    return p->links[0] != link;
}

apsp_status segments_create(segment_set *s, failure *error)
{
    const road_network *roads = &s->network->roads;
    s->ending = allocate_zeroed(roads->link_count, sizeof(segment_pair *), error);
    s->met = allocate_zeroed(roads->vertex_count, sizeof *s->met, error);
    for (int side = 0; side < 2; side++)
        s->walks[side] = allocate(roads->vertex_count + (size_t)1, sizeof(uint32_t), error);
    return status_of(error);
}

static void free_pair(segment_pair *p)
{
    free(p->origins);
    free(p);
}

void segments_free(segment_set *s)
{
    for (size_t i = 0; i < s->pair_count; i++)
        free_pair(s->pairs[i]);
    free(s->pairs);
    free(s->ending);
    free(s->met);
    free(s->walks[0]);
    free(s->walks[1]);
}

/* How much of an origin's flow runs the whole length of a segment, at the most. */
static inline double flow_along(const segment_set *s, uint32_t origin, segment some)
{
    const double *flows = origin_flow(s, origin, 0);
    double least = INFINITY;
    EACH_LINK(link, some)
    {
        least = MIN(least, flows[(size_t)*link * ORIGIN_LANES]);
        if (least <= s->dust)
            return 0;
    }
    return least;
}

static inline void add_origin_flow(const segment_set *s, uint32_t origin, segment some, double more)
{
    double *flows = origin_flow(s, origin, 0);
    EACH_LINK(link, some)
    flows[(size_t)*link * ORIGIN_LANES] += more;
}

static inline void add_link_flow(const segment_set *s, segment some, double more)
{
    EACH_LINK(link, some)
    {
        s->network->roads.links[*link].flow += more;
        price_link(&s->network->roads.links[*link]);
    }
}

/* A step of Newton's method, which takes flow from up to `most` origins, the latest first. Returns
 * false if the dearer segment had none to give. */
static bool shift_flow(const segment_set *s, segment_pair *p, size_t most)
{
    const road_link *links = s->network->roads.links;
    double costs[2] = {0}, slope = 0;
    for (int side = 0; side < 2; side++) {
        EACH_LINK(link, side_of(p, side))
        {
            costs[side] += links[*link].cost;
            slope += links[*link].slope;
        }
    }
    const int dearer = costs[1] > costs[0];
    const double difference = costs[dearer] - costs[!dearer];
    if (!(difference > 0x1p-50 * costs[dearer]))
        return true;
    const segment from = side_of(p, dearer), to = side_of(p, !dearer);
    const double wanted = slope > 0 ? difference / slope : INFINITY;
    double moved = 0;
    for (size_t i = p->origin_count; i-- > 0 && most-- > 0 && moved < wanted;) {
        const uint32_t origin = p->origins[i];
        const double own = fmin(flow_along(s, origin, from), wanted - moved);
        if (own == 0)
            continue;
        add_origin_flow(s, origin, from, -own);
        add_origin_flow(s, origin, to, own);
        moved += own;
        p->origins[i] = p->origins[p->origin_count - 1];
        p->origins[p->origin_count - 1] = origin;
    }
    if (moved > 0) {
        add_link_flow(s, from, -moved);
        add_link_flow(s, to, moved);
    }
    return moved > 0;
}

static apsp_status join_pair(const segment_set *s, segment_pair *p, uint32_t origin, failure *error)
{
    TRY(reserve(&p->origins, &p->origin_capacity, p->origin_count + 1, sizeof *p->origins, error));
    p->origins[p->origin_count++] = origin;
    p->idle_passes = 0;
    shift_flow(s, p, 1);
    return APSP_OK;
}

static void file_pair(segment_set *s, segment_pair *p)
{
    for (int side = 0; side < 2; side++) {
        p->next[side] = s->ending[*side_of(p, side).links];
        s->ending[*side_of(p, side).links] = p;
    }
}

/* One that ends with the link and with the tree's, and accounts for a fair share of both the excess
 * and the origin's flow. */
static segment_pair *find_known_pair(const segment_set *s, uint32_t origin, uint32_t link,
                                     uint32_t of_tree, double excess)
{
    for (segment_pair *p = s->ending[link]; p; p = p->next[side_ending_with(p, link)]) {
        const int side = side_ending_with(p, link);
        if (*side_of(p, !side).links != of_tree)
            continue;
        if (p->round != s->round) {
            p->round = s->round;
            p->swept_difference = 0;
            for (uint32_t i = 0; i < p->counts[0] + p->counts[1]; i++)
                p->swept_difference += (i < p->counts[0] ? 1 : -1) * s->network->costs[p->links[i]];
        }
        if ((side ? -1 : 1) * p->swept_difference >= excess / 2 &&
            flow_along(s, origin, side_of(p, side)) >= *origin_flow(s, origin, link) / 4)
            return p;
    }
    return NULL;
}

static bool are_same(segment a, segment b)
{
    return a.count == b.count && memcmp(a.links, b.links, a.count * sizeof *a.links) == 0;
}

static apsp_status make_pair(segment_set *s, uint32_t origin, const segment sides[2],
                             failure *error)
{
    const uint32_t link = *sides[0].links;
    for (segment_pair *p = s->ending[link]; p; p = p->next[side_ending_with(p, link)])
        if (are_same(side_of(p, side_ending_with(p, link)), sides[0]) &&
            are_same(side_of(p, !side_ending_with(p, link)), sides[1]))
            return join_pair(s, p, origin, error);
    TRY(reserve(&s->pairs, &s->pair_capacity, s->pair_count + 1, sizeof(segment_pair *), error));
    const size_t bytes =
        sizeof(segment_pair) + (sides[0].count + (size_t)sides[1].count) * sizeof link;
    segment_pair *p = allocate_zeroed(1, bytes, error);
    if (!p)
        return APSP_ERR_MACHINE;
    s->bytes += (double)bytes;
    s->pairs[s->pair_count++] = p;
    for (int side = 0; side < 2; side++) {
        p->counts[side] = sides[side].count;
        memcpy(p->links + (side ? p->counts[0] : 0), sides[side].links,
               sides[side].count * sizeof link);
    }
    file_pair(s, p);
    return join_pair(s, p, origin, error);
}

/* NO_VERTEX if none brings the vertex more than dust. */
static uint32_t heaviest_link(const segment_set *s, uint32_t origin, uint32_t vertex)
{
    uint32_t best = NO_VERTEX;
    double most = s->dust;
    for (uint32_t link = s->network->first_in[vertex]; link < s->network->first_in[vertex + 1];
         link++) {
        if (*origin_flow(s, origin, link) > most) {
            most = *origin_flow(s, origin, link);
            best = link;
        }
    }
    return best;
}

typedef enum { WALKS_MEET, FLOW_CIRCLES, WALKS_FAIL } walk_end;

/* Cuts a walk back to where it reached the vertex. */
static void end_walk_at(const road_link *links, segment *walk, uint32_t vertex)
{
    while (links[walk->links[walk->count - 1]].tail != vertex)
        walk->count--;
}

/* Walks back from the link's head along the origin's heaviest flow, and along its tree. The one
 * that is farther from the origin takes the next step. No tree leads to the origin itself, so flow
 * that does can only be circling. */
static walk_end walk_back_twice(segment_set *s, origin_lanes *distances, uint32_t origin,
                                uint32_t link, segment walks[2])
{
    const road_hierarchy *h = s->network;
    const road_link *links = h->roads.links;
    const size_t lane = origin % ORIGIN_LANES;
    const uint32_t head = links[link].head;
    const bool has_tree = head != h->roads.origins[origin];
    const uint64_t marks[2] = {s->turn + 1, s->turn + 2};
    s->turn += 2;
    s->walks[0][0] = link;
    s->walks[1][0] = has_tree ? tree_link(h, distances, lane, head) : link;
    walks[0] = (segment){s->walks[0], 1};
    walks[1] = (segment){s->walks[1], 1};
    s->met[head] = marks[0];
    for (uint32_t ends[2] = {links[link].tail, links[s->walks[1][0]].tail};;) {
        if (s->met[ends[0]] == marks[0]) {
            for (; links[*walks[0].links].head != ends[0]; walks[0].count--)
                walks[0].links++;
            return FLOW_CIRCLES;
        }
        if (has_tree && (ends[1] == head || s->met[ends[1]] == marks[1] || s->walks[1][0] == link))
            return WALKS_FAIL;
        for (int side = 0; has_tree && side < 2; side++) {
            if (ends[0] == ends[1] || s->met[ends[side]] == marks[!side]) {
                end_walk_at(links, &walks[!side], ends[side]);
                return WALKS_MEET;
            }
        }
        const int side = has_tree && distances[ends[1]][lane] > distances[ends[0]][lane];
        const uint32_t next =
            side ? tree_link(h, distances, lane, ends[1]) : heaviest_link(s, origin, ends[0]);
        if (next == NO_VERTEX)
            return WALKS_FAIL;
        s->met[ends[side]] = marks[side];
        s->walks[side][walks[side].count++] = next;
        ends[side] = links[next].tail;
    }
}

apsp_status relieve_link(segment_set *s, origin_lanes *distances, uint32_t origin, uint32_t link,
                         double excess, failure *error)
{
    enum { MOST_CIRCLES = 20 };
    const road_hierarchy *h = s->network;
    const uint32_t head = h->roads.links[link].head;
    segment_pair *known =
        head == h->roads.origins[origin]
            ? NULL
            : find_known_pair(s, origin, link, tree_link(h, distances, origin % ORIGIN_LANES, head),
                              excess);
    if (known)
        return join_pair(s, known, origin, error);
    for (int circles = 0; circles<MOST_CIRCLES && * origin_flow(s, origin, link)> s->dust;
         circles++) {
        segment walks[2];
        const walk_end end = walk_back_twice(s, distances, origin, link, walks);
        if (end != FLOW_CIRCLES)
            return end == WALKS_MEET ? make_pair(s, origin, walks, error) : APSP_OK;
        const double circling = flow_along(s, origin, walks[0]);
        add_origin_flow(s, origin, walks[0], -circling);
        add_link_flow(s, walks[0], -circling);
    }
    return APSP_OK;
}

/* Keeps the latest mention of each origin. */
static void drop_repeats(segment_pair *p, uint64_t *listed_in, uint64_t turn)
{
    size_t first = p->origin_count;
    for (size_t i = p->origin_count; i-- > 0;) {
        if (listed_in[p->origins[i]] != turn)
            p->origins[--first] = p->origins[i];
        listed_in[p->origins[first]] = turn;
    }
    p->origin_count -= first;
    memmove(p->origins, p->origins + first, p->origin_count * sizeof *p->origins);
}

apsp_status balance_pairs(segment_set *s, int passes, const work_context *context)
{
    enum { MOST_IDLE_PASSES = 2 };
    const road_network *roads = &s->network->roads;
    uint64_t *listed_in =
        allocate_zeroed(roads->trips.vertex_count, sizeof *listed_in, context->error);
    for (size_t i = 0; listed_in && i < s->pair_count; i++)
        drop_repeats(s->pairs[i], listed_in, i + 1);
    free(listed_in);
    for (int pass = 0; pass < passes && report_progress(context, NULL, 0) == APSP_OK; pass++) {
        size_t kept = 0;
        for (size_t i = 0; i < s->pair_count; i++) {
            segment_pair *p = s->pairs[i];
            p->idle_passes = shift_flow(s, p, SIZE_MAX) ? 0 : p->idle_passes + 1;
            if (p->idle_passes < MOST_IDLE_PASSES)
                s->pairs[kept++] = p;
            else
                free_pair(p);
        }
        s->pair_count = kept;
    }
    memset(s->ending, 0, roads->link_count * sizeof(segment_pair *));
    s->bytes = 0;
    for (size_t i = 0; i < s->pair_count; i++) {
        segment_pair *p = s->pairs[i];
        file_pair(s, p);
        s->bytes += (double)(sizeof *p +
                             (p->counts[0] + p->counts[1] + p->origin_capacity) * sizeof(uint32_t));
    }
    return status_of(context->error);
}
