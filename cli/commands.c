#include "cli/commands.h"

#include <string.h>

#include "base/memory.h"

#define TOOL(run, ...)                                                                             \
    {                                                                                              \
        &(const synopsis){__VA_ARGS__}, (run), NULL                                                \
    }
#define QUESTION_COMMAND(name) {&(name).about, ask_command, &(name)},

/* clang-format off */
const command COMMANDS[] = {
    {&DISTANCES.about, solve_command, &DISTANCES},
    EACH_QUESTION(QUESTION_COMMAND)
    {&ROUTES.about, route_command, &ROUTES},
    TOOL(plan_command, "apsp plan", "-i GRAPH [--stats | -k K | --betweenness | --trips TRIPS]",
         "say what a solve would use and cost, without solving",
         "  apsp plan -i road.gz --memory 4G\n"
         "  apsp plan -i road.gz --stats --harmonic --json\n",
         .groups = OF_COMMANDS),
    TOOL(calibrate_command, "apsp calibrate", "[--only NAME]",
         "measure this machine, and save its profile for forecasts",
         "  apsp calibrate --folder /scratch\n"
         "  apsp calibrate --list\n"
         "  apsp calibrate --only cpu-sweep --json\n",
         .own = {OPTION_LIST, OPTION_ONLY, OPTION_FOLDER, OPTION_DEVICE, OPTION_THREADS,
                 OPTION_PROFILE, OPTION_JSON}),
    TOOL(generate_command, "apsp generate",
         "road|random|complete|social|neighbours --vertices N -o FILE",
         "write a generated graph as an edge list, gzipped if FILE ends in .gz",
         "  apsp generate road --vertices 20000 --seed 7 -o town.gz\n"
         "  apsp generate neighbours --vertices 30000 --dimensions 3 -o cloud.txt\n",
         .own = {OPTION_OUTPUT, OPTION_VERTICES, OPTION_DIMENSIONS, OPTION_SEED}, 1, 1),
    TOOL(info_command, "apsp info", "dist.bin",
         "say what a result holds, and check all its checksums",
         "  apsp info dist.bin\n"
         "  apsp info dist.bin --json    # with the rows' and columns' labels\n",
         .own = {OPTION_THREADS, OPTION_JSON}, 1, 1),
    TOOL(export_command, "apsp export", "dist.bin -o FILE [--long]",
         "write a result as CSV or TSV, gzipped if FILE ends in .gz",
         "  apsp export dist.bin -o matrix.csv\n"
         "  apsp export dist.bin --long -o pairs.csv.gz\n"
         "  apsp export dist.bin --sources depots.txt --targets shops.txt -o table.csv\n",
         .own = {OPTION_OUTPUT, OPTION_SOURCES, OPTION_TARGETS, OPTION_MEMBER, OPTION_ENCODING,
                 OPTION_THREADS, OPTION_LONG}, 1, 1),
    TOOL(query_command, "apsp query", "dist.bin A B | --pairs FILE",
         "print the distance from A to B, or inf; or those of many pairs, as CSV",
         "  apsp query dist.bin 1 6784\n"
         "  apsp query dist.bin 'Mill, upper' 'Dock #2'\n"
         "  apsp query dist.bin --pairs trips.csv\n",
         .own = {OPTION_PAIRS, OPTION_MEMBER, OPTION_ENCODING, OPTION_JSON}, 1, 3),
    TOOL(plot_command, "apsp plot", "dist.bin -o FILE",
         "draw a result as a heat map, in a PNG file",
         "  apsp plot dist.bin -o map.png\n"
         "  apsp plot dist.bin -o poster.png --size 3000\n",
         .own = {OPTION_OUTPUT, OPTION_THREADS, OPTION_SIZE}, 1, 1),
};
/* clang-format on */

const size_t COMMAND_COUNT = COUNT_OF(COMMANDS);

const char EXIT_STATUSES[] = "0 done; 1 the machine failed (memory, disk, device); 2 bad input\n"
                             "or usage; 3 negative cycle; 4 verification failed.\n";

const char *command_word(const command *c)
{
    return c == SOLVE ? "" : c->about->name + strlen("apsp ");
}

/* `apsp plan` lists no flags of its own: it takes those of each question that it can plan. */
bool command_takes(const command *c, option which)
{
    bool takes = synopsis_takes(c->about, which);
    if (c->run != plan_command || which == OPTION_VERSION)
        return takes;
    for (const question *const *each = QUESTIONS; *each; each++)
        if ((*each)->planned_by)
            takes |= (*each)->planned_by == which || synopsis_takes(&(*each)->about, which);
    return takes || synopsis_takes(&DISTANCES.about, which);
}
