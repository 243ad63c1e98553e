/* Compiled for the 64-bit work types and each instruction set: see vector.h. */
#include "kernels/cpu/tree.h"

#include <float.h>

#include "base/memory.h"
#include "kernels/cpu/batch.h"

typedef double reals __attribute__((vector_size(VECTOR_BYTES)));
typedef int64_t wholes __attribute__((vector_size(VECTOR_BYTES)));

static inline vector in_each_lane(const work_value *number)
{
    value each;
    memcpy(&each, number, sizeof each);
    return vector_of(each);
}

static inline reals where(wholes mask, reals numbers)
{
    return (reals)(mask & (wholes)numbers);
}

static inline double sum_of_lanes(reals lanes)
{
    typedef double two __attribute__((vector_size(2 * sizeof(double))));
    const union {
        reals all;
        two parts[LANES / 2];
    } split = {lanes};
    two sum = split.parts[0];
    UNROLLED
    for (size_t i = 1; i < LANES / 2; i++)
        sum += split.parts[i];
    return sum[0] + sum[1];
}

/* The upward arcs of the batch's ascent, lowest tail first; `i` is the tail's place in the ascent.
 */
#define EACH_CLIMBED_ARC(i, arc, program, batch)                                                   \
    for (uint32_t(i) = (batch)->ascent_size; (i)-- > 0;)                                           \
        for (uint32_t(arc) = (program)->first[(batch)->ascent[i]];                                 \
             (arc) < (program)->first[(batch)->ascent[i] + 1]; (arc)++)

/* ---- Loads ---- */

typedef struct {
    vector distance[VECTORS];
    reals routes[VECTORS];
    reals onward[VECTORS]; /* the trips that pass or end there, for each route to there */
} counted;

static void climb_counting(const tree_program *program, const tree_batch *batch)
{
    counted *climbed = batch->climbed;
    for (uint32_t i = 0; i < batch->ascent_size; i++) {
        EACH_VECTOR (v) {
            climbed[i].distance[v] = vector_of(VALUE_INFINITY);
            climbed[i].routes[v] = climbed[i].onward[v] = (reals){0};
        }
    }
    for (uint32_t lane = 0; lane < batch->source_count; lane++) {
        counted *own = &climbed[batch->index_of[batch->sources[lane]]];
        own->distance[lane / LANES][lane % LANES] = 0;
        own->routes[lane / LANES][lane % LANES] = 1;
    }
    const vector slack = in_each_lane(&program->slack);
    EACH_CLIMBED_ARC (i, arc, program, batch) {
        counted *to = &climbed[batch->index_of[program->arcs[arc].position]];
        const vector length = in_each_lane(&program->arcs[arc].length);
        EACH_VECTOR (v)
            to->distance[v] = vector_min(to->distance[v], climbed[i].distance[v] + length);
    }
    /* Which routes tie is known only once the distances are final. */
    EACH_CLIMBED_ARC (i, arc, program, batch) {
        counted *to = &climbed[batch->index_of[program->arcs[arc].position]];
        const vector length = in_each_lane(&program->arcs[arc].length);
        const double ways = ((const double *)program->attributes)[arc];
        EACH_VECTOR (v)
            to->routes[v] += where((climbed[i].distance[v] + length <= to->distance[v] + slack) &
                                       (to->distance[v] < VALUE_INFINITY),
                                   climbed[i].routes[v] * ways);
    }
}

/* `climbed` is NULL unless a source has climbed to it. */
static inline void enter_counting(const tree_program *program, const tree_step *step,
                                  counted *slots, const counted *climbed)
{
    const tree_arc *first = program->arcs + step->first_arc, *end = program->arcs + step->arc_end;
    const double *ways = (const double *)program->attributes + step->first_arc;
    vector best[VECTORS], longest_tied[VECTORS];
    reals routes[VECTORS];
    EACH_VECTOR (v)
        best[v] = climbed ? climbed->distance[v] : vector_of(VALUE_INFINITY);
    for (const tree_arc *arc = first; arc < end; arc++)
        EACH_VECTOR (v)
            best[v] =
                vector_min(best[v], slots[arc->depth].distance[v] + in_each_lane(&arc->length));
    EACH_VECTOR (v) {
        slots[step->depth].distance[v] = best[v];
        longest_tied[v] = best[v] + in_each_lane(&program->slack);
        routes[v] = climbed ? where(climbed->distance[v] <= longest_tied[v], climbed->routes[v])
                            : (reals){0};
    }
    for (const tree_arc *arc = first; arc < end; arc++, ways++)
        EACH_VECTOR (v)
            routes[v] +=
                where(slots[arc->depth].distance[v] + in_each_lane(&arc->length) <= longest_tied[v],
                      slots[arc->depth].routes[v] * *ways);
    EACH_VECTOR (v) {
        slots[step->depth].routes[v] =
            where(slots[step->depth].distance[v] <= in_each_lane(&program->horizon), routes[v]);
        slots[step->depth].onward[v] = (reals){0};
    }
}

static inline void end_trips(counted *here, size_t column, tree_loads *loads,
                             reals totals[2][VECTORS])
{
    reals ending = {0};
    EACH_VECTOR (v) {
        const wholes routed = (here->routes[v] != 0) & (here->distance[v] > 0);
        const reals trips =
            where(routed, loads->trips ? ((const reals *)loads->trips)[column * VECTORS + v]
                                       : 1 - (reals){0});
        here->onward[v] = where(routed, trips / here->routes[v]);
        ending += where(trips != 0, here->onward[v] * here->routes[v]);
        totals[0][v] += trips;
        totals[1][v] += trips * where(routed, __builtin_convertvector(here->distance[v], reals));
    }
    loads->ending[column] += sum_of_lanes(ending);
}

/* Passes the head's trips back over one arc, where that is tight, and returns the arc's load. A
 * count of routes may overflow where no trips go, so those lanes are left out. */
static inline double pass_back(counted *tail, const counted *head, const tree_arc *arc, double ways,
                               vector slack)
{
    const vector length = in_each_lane(&arc->length) - slack;
    wholes tight[VECTORS], any = {0};
    EACH_VECTOR (v)
        any |= tight[v] = tail->distance[v] + length <= head->distance[v];
    if (!any_bit((bit_vector)any))
        return 0;
    reals load = {0};
    EACH_VECTOR (v) {
        const reals passed = where(tight[v], head->onward[v] * MIN(ways, DBL_MAX));
        tail->onward[v] += passed;
        load += where(passed != 0, passed * tail->routes[v]);
    }
    return sum_of_lanes(load);
}

static void load(const tree_program *given, const tree_batch *batch, tree_loads *loads)
{
    const tree_program program = *given;
    const double *ways = program.attributes;
    counted *slots = batch->slots, *climbed = batch->climbed;
    const vector slack = in_each_lane(&program.slack);
    reals totals[2][VECTORS] = {0};
    climb_counting(&program, batch);
    const uint32_t *next = batch->ascent;
    for (const tree_step *step = program.steps; step < program.steps + program.step_count; step++) {
        counted *here = &slots[step->depth];
        if (!step->leaves) {
            while (*next < step->position)
                next++;
            enter_counting(&program, step, slots,
                           *next == step->position ? &climbed[next - batch->ascent] : NULL);
            if (step->column != NO_TARGET)
                end_trips(here, step->column, loads, totals);
            continue;
        }
        for (uint32_t arc = step->first_arc; arc < step->arc_end; arc++)
            loads->arcs[arc] += pass_back(&slots[program.arcs[arc].depth], here, &program.arcs[arc],
                                          ways[arc], slack);
        const uint32_t index = batch->index_of[step->position];
        if (index < batch->ascent_size && batch->ascent[index] == step->position)
            EACH_VECTOR (v)
                climbed[index].onward[v] =
                    where(climbed[index].distance[v] <= here->distance[v] + slack, here->onward[v]);
    }
    for (uint32_t i = 0; i < batch->ascent_size; i++)
        for (uint32_t arc = program.first[batch->ascent[i]];
             arc < program.first[batch->ascent[i] + 1]; arc++)
            loads->arcs[arc] +=
                pass_back(&climbed[i], &climbed[batch->index_of[program.arcs[arc].position]],
                          &program.arcs[arc], ways[arc], slack);
    memcpy(loads->routed, totals[0], sizeof loads->routed);
    memcpy(loads->costs, totals[1], sizeof loads->costs);
}

/* ---- Routes ---- */

typedef struct {
    wholes at[VECTORS];
} plane;

static inline wholes choose(wholes mask, wholes chosen, wholes otherwise)
{
    return (mask & chosen) | (~mask & otherwise);
}

/* A lane that is out of reach may hold any totals, so the sums may wrap. */
static inline wholes carried(const tree_program *program, wholes from, int64_t attributes,
                             uint32_t word)
{
    double real;
    memcpy(&real, &attributes, sizeof real);
    return word == program->words           ? attributes - (wholes){0}
           : program->word_ties[word].whole ? (wholes)((bit_vector)from + (bits)attributes)
                                            : (wholes)((reals)from + real);
}

/* The lanes in which one total is less than another by more than the word's slack. */
static inline wholes clearly_less(const tree_program *program, wholes a, wholes b, uint32_t word)
{
    if (word == program->words || program->word_ties[word].whole)
        return a < b;
    return (reals)a + program->word_ties[word].absolute < (reals)b;
}

/* A distance stays the least that was offered, whichever of the tied routes is taken. Lengths in
 * integers are exact here, and have no slack. */
static inline void relax_carrying(const tree_program *program, plane *to, const plane *from,
                                  uint32_t arc)
{
    const uint32_t width = program->words + program->has_tails;
    const int64_t *attributes = (const int64_t *)program->attributes + (size_t)arc * width;
    const vector length = in_each_lane(&program->arcs[arc].length),
                 slack = WORK_IS_FLOAT ? in_each_lane(&program->slack) : vector_of(0);
    wholes better[VECTORS], tied[VECTORS], any = {0}, any_tied = {0};
    EACH_VECTOR (v) {
        const vector least_tied = (vector)from->at[v] + (length - slack), known = (vector)to->at[v];
        any |= tied[v] = WORK_IS_FLOAT ? least_tied < known : least_tied <= known;
    }
    if (!any_bit((bit_vector)any))
        return;
    EACH_VECTOR (v) {
        const vector through = (vector)from->at[v] + length;
        better[v] = through + slack < (vector)to->at[v];
        any_tied |= tied[v] &= ~better[v];
        to->at[v] = (wholes)vector_min((vector)to->at[v], through);
    }
    for (uint32_t word = any_bit((bit_vector)any_tied) ? 0 : width; word < width; word++) {
        EACH_VECTOR (v) {
            const wholes offered = carried(program, from[1 + word].at[v], attributes[word], word),
                         less = clearly_less(program, offered, to[1 + word].at[v], word);
            better[v] |= tied[v] & less;
            tied[v] &= ~less & ~clearly_less(program, to[1 + word].at[v], offered, word);
        }
    }
    for (uint32_t word = 0; word < width; word++)
        EACH_VECTOR (v)
            to[1 + word].at[v] =
                choose(better[v], carried(program, from[1 + word].at[v], attributes[word], word),
                       to[1 + word].at[v]);
}

static inline void copy_plane(plane *to, const plane *from)
{
    EACH_VECTOR (v)
        to->at[v] = from->at[v];
}

static inline void empty_planes(plane *planes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        EACH_VECTOR (v)
            planes[i].at[v] = (wholes)vector_of(i == 0 ? VALUE_INFINITY : 0);
}

static void climb_carrying(const tree_program *program, const tree_batch *batch)
{
    const size_t planes = route_planes(program);
    plane *climbed = batch->climbed;
    for (uint32_t i = 0; i < batch->ascent_size; i++)
        empty_planes(climbed + i * planes, planes);
    for (uint32_t lane = 0; lane < batch->source_count; lane++)
        climbed[batch->index_of[batch->sources[lane]] * planes].at[lane / LANES][lane % LANES] = 0;
    EACH_CLIMBED_ARC (i, arc, program, batch)
        relax_carrying(program, climbed + batch->index_of[program->arcs[arc].position] * planes,
                       climbed + i * planes, arc);
}

static void carry(const tree_program *given, const tree_batch *batch, void *const *outputs)
{
    const tree_program program = *given;
    const size_t planes = route_planes(&program);
    plane *slots = batch->slots;
    climb_carrying(&program, batch);
    const uint32_t *next = batch->ascent;
    for (const tree_step *step = program.steps; step < program.steps + program.step_count; step++) {
        plane *here = slots + step->depth * planes;
        while (*next < step->position)
            next++;
        if (*next == step->position)
            memcpy(here, (plane *)batch->climbed + (size_t)(next - batch->ascent) * planes,
                   planes * sizeof *here);
        else
            empty_planes(here, planes);
        for (uint32_t arc = step->first_arc; arc < step->arc_end; arc++)
            relax_carrying(&program, here, slots + program.arcs[arc].depth * planes, arc);
        for (size_t i = 0; step->column != NO_TARGET && i < planes; i++)
            if (outputs[i])
                copy_plane((plane *)outputs[i] + step->column, here + i);
    }
}

const tree_kernels TABLE_NAME(tree_kernels_) = {load, carry};
