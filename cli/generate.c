#include <inttypes.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "graphs/generate.h"
#include "graphs/scale.h"
#include "io/text_writer.h"

enum { MOST_GENERATED_VERTICES = 100000000 };

typedef struct {
    text_writer text;
    int places;
    uint64_t count;
} edge_printer;

static apsp_status print_edge(void *state, uint32_t tail, uint32_t head, uint32_t units)
{
    edge_printer *printer = state;
    const uint32_t scale = (uint32_t)power_of_ten(printer->places);
    printer->count++;
    if (printer->places == 0)
        return text_print(&printer->text, "%u %u %u\n", tail, head, units);
    return text_print(&printer->text, "%u %u %u.%0*u\n", tail, head, units / scale, printer->places,
                      units % scale);
}

apsp_status generate_command(const arguments *args, failure *error)
{
    const generator *kind = find_generator(args->operands[0]);
    if (!kind)
        return FAIL(error, APSP_ERR_INPUT,
                    "cannot generate %s; the kinds are road, random and complete",
                    quote(args->operands[0]).text);
    uint64_t vertices = 0, seed = 1;
    staged_file file;
    TRY(require_flag(args, FLAG_VERTICES, error));
    TRY(flag_number(args, FLAG_VERTICES, 2, MOST_GENERATED_VERTICES, &vertices, error));
    TRY(flag_number(args, FLAG_SEED, 0, UINT64_MAX, &seed, error));
    TRY(output_open(&file, args, error));

    edge_printer printer = {.places = kind->places};
    if (text_open(&printer.text, &file, error) == APSP_OK) {
        if (text_print(&printer.text,
                       "# Generated, not real: %s\n# apsp generate %s --vertices %" PRIu64
                       " --seed %" PRIu64 "\n",
                       kind->description, kind->name, vertices, seed) == APSP_OK)
            kind->generate((uint32_t)vertices, seed, print_edge, &printer);
        text_close(&printer.text);
    }
    TRY(output_close(&file, error));
    if (!args->values[FLAG_QUIET])
        fprintf(stderr, "wrote %s: generated %s; %" PRIu64 " vertices, %" PRIu64 " edges\n",
                escape(args->values[FLAG_OUTPUT]).text, kind->description, vertices, printer.count);
    return APSP_OK;
}
