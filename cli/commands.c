#include "cli/commands.h"

#include <string.h>

#include "base/memory.h"

#define LOAD_FLAGS                                                                                 \
    ((FLAG_RANGE(FLAG_INPUT, FLAG_PROFILE) & ~FLAG_BIT(FLAG_ALONG) & ~FLAG_BIT(FLAG_DTYPE)) |      \
     FLAG_BIT(FLAG_SYNC) | FLAG_BIT(FLAG_JSON))

const command COMMANDS[] = {
    {"apsp", "-i GRAPH -o dist.bin", "find the shortest distance between every pair of vertices",
     "  apsp -i road.gz -o dist.bin\n"
     "  apsp -i links.csv --weight minutes --undirected -o dist.bin\n"
     "  apsp -i net.tntp --sources zones --targets zones -o skim.csv\n"
     "  apsp -i net.tntp -o time.bin --skim length=miles.bin --skim toll=toll.csv\n"
     "  apsp -i road.gz -o dist.bin --kernel tiled --device cuda --verify all\n"
     "  python3 -c 'import numpy; print(numpy.load(\"dist.bin\", mmap_mode=\"r\"))'\n",
     FLAG_RANGE(FLAG_INPUT, FLAG_PROFILE) | FLAG_RANGE(FLAG_RESUME, FLAG_SKIM) |
         FLAG_BIT(FLAG_JSON) | FLAG_BIT(FLAG_VERSION),
     0, 0, solve_command},
    {"apsp stats", "-i GRAPH [-o vertices.csv]",
     "diameter, mean distance and closeness, with no matrix kept",
     "  apsp stats -i road.gz --histogram 20\n"
     "  apsp stats -i friends.txt --undirected --harmonic -o vertices.csv\n"
     "  apsp stats -i links.csv --opportunities jobs.csv --cutoff 30 -o access.csv\n",
     FLAG_RANGE(FLAG_INPUT, FLAG_DECAY) | FLAG_BIT(FLAG_SYNC) | FLAG_BIT(FLAG_JSON), 0, 0,
     stats_command},
    {"apsp betweenness", "-i GRAPH [-o vertices.csv] [--edges edges.csv]",
     "count the shortest routes over each vertex and edge",
     "  apsp betweenness -i road.gz -o vertices.csv --edges edges.csv\n"
     "  apsp betweenness -i streets.csv --undirected --cutoff 800 --edges local.csv\n",
     LOAD_FLAGS | FLAG_BIT(FLAG_EDGES), 0, 0, betweenness_command},
    {"apsp flows", "-i GRAPH --trips TRIPS -o links.csv", "load trips onto their shortest routes",
     "  apsp flows -i net.tntp --trips trips.tntp -o links.csv\n"
     "  apsp flows -i net.tntp --sources zones --targets zones --trips od.npy -o links.csv\n",
     LOAD_FLAGS | FLAG_BIT(FLAG_TRIPS) | FLAG_BIT(FLAG_AMOUNT), 0, 0, flows_command},
    {"apsp route", "-i GRAPH (A B | --pairs FILE)", "print a shortest route and its distance",
     "  apsp route -i road.gz 1 6784\n"
     "  apsp route -i links.csv --weight minutes --along miles --pairs trips.csv --json\n",
     (FLAG_RANGE(FLAG_INPUT, FLAG_CUTOFF) & ~FLAG_BIT(FLAG_OUTPUT)) |
         FLAG_RANGE(FLAG_VERIFY, FLAG_MEMORY) | FLAG_BIT(FLAG_PAIRS) | FLAG_BIT(FLAG_JSON),
     0, 2, route_command},
    {"apsp plan", "-i GRAPH [--stats | --betweenness | --trips TRIPS]",
     "say what a solve would use and cost, without solving",
     "  apsp plan -i road.gz --memory 4G\n"
     "  apsp plan -i road.gz --stats --harmonic --json\n",
     FLAG_RANGE(FLAG_INPUT, FLAG_TRIPS) | FLAG_BIT(FLAG_JSON), 0, 0, plan_command},
    {"apsp calibrate", "[--only NAME]", "measure this machine, and save its profile for forecasts",
     "  apsp calibrate --folder /scratch\n"
     "  apsp calibrate --list\n"
     "  apsp calibrate --only cpu-sweep --json\n",
     FLAG_RANGE(FLAG_LIST, FLAG_FOLDER) | FLAG_BIT(FLAG_DEVICE) | FLAG_BIT(FLAG_THREADS) |
         FLAG_BIT(FLAG_PROFILE) | FLAG_BIT(FLAG_JSON),
     0, 0, calibrate_command},
    {"apsp generate", "road|random|complete|social|neighbours --vertices N -o FILE",
     "write a generated graph as an edge list, gzipped if FILE ends in .gz",
     "  apsp generate road --vertices 20000 --seed 7 -o town.gz\n"
     "  apsp generate neighbours --vertices 30000 --dimensions 3 -o cloud.txt\n",
     FLAG_BIT(FLAG_OUTPUT) | FLAG_RANGE(FLAG_VERTICES, FLAG_SEED), 1, 1, generate_command},
    {"apsp info", "dist.bin", "say what a result holds, and check all its checksums",
     "  apsp info dist.bin\n  apsp info dist.bin --json    # with the rows' and columns' labels\n",
     FLAG_BIT(FLAG_THREADS) | FLAG_BIT(FLAG_JSON), 1, 1, info_command},
    {"apsp export", "dist.bin -o FILE [--long]",
     "write a result as CSV or TSV, gzipped if FILE ends in .gz",
     "  apsp export dist.bin -o matrix.csv\n  apsp export dist.bin --long -o pairs.csv.gz\n",
     FLAG_BIT(FLAG_OUTPUT) | FLAG_BIT(FLAG_THREADS) | FLAG_BIT(FLAG_LONG), 1, 1, export_command},
    {"apsp query", "dist.bin A B | --pairs FILE",
     "print the distance from A to B, or inf; or those of many pairs, as CSV",
     "  apsp query dist.bin 1 6784\n  apsp query dist.bin 'Mill, upper' 'Dock #2'\n"
     "  apsp query dist.bin --pairs trips.csv\n",
     FLAG_BIT(FLAG_PAIRS) | FLAG_BIT(FLAG_MEMBER) | FLAG_BIT(FLAG_ENCODING) | FLAG_BIT(FLAG_JSON),
     1, 3, query_command},
    {"apsp plot", "dist.bin -o FILE", "draw a result as a heat map, in a PNG file",
     "  apsp plot dist.bin -o map.png\n  apsp plot dist.bin -o poster.png --size 3000\n",
     FLAG_BIT(FLAG_OUTPUT) | FLAG_BIT(FLAG_THREADS) | FLAG_BIT(FLAG_SIZE), 1, 1, plot_command},
};

const size_t COMMAND_COUNT = COUNT_OF(COMMANDS);

const char EXIT_STATUSES[] = "0 done; 1 the machine failed (memory, disk, device); 2 bad input\n"
                             "or usage; 3 negative cycle; 4 verification failed.\n";

const char *command_word(const command *c)
{
    return c == SOLVE ? "" : c->name + strlen("apsp ");
}

flag_set flags_of(const command *c)
{
    return c->flags | FLAG_BIT(FLAG_QUIET) | FLAG_BIT(FLAG_HELP);
}
