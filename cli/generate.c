#include <inttypes.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "graphs/core/scale.h"
#include "graphs/generate/generate.h"
#include "graphs/generate/nearest.h"
#include "io/results/result_csv.h"
#include "io/writers/text_writer.h"

enum { MOST_GENERATED_VERTICES = 100000000 };

typedef struct {
    text_writer text;
    const generator *kind;
    uint64_t count;
} edge_printer;

static apsp_status print_edge(void *state, uint32_t tail, uint32_t head, uint32_t units)
{
    edge_printer *printer = state;
    const int places = printer->kind->places;
    const uint32_t scale = (uint32_t)power_of_ten(places);
    printer->count++;
    if (printer->kind->unweighted)
        return text_print_fields(&printer->text, "%u,%u\n", tail, head);
    if (places == 0)
        return text_print_fields(&printer->text, "%u,%u,%u\n", tail, head, units);
    return text_print_fields(&printer->text, "%u,%u,%u.%0*u\n", tail, head, units / scale, places,
                             units % scale);
}

static apsp_status read_settings(const arguments *args, const generator *kind,
                                 generator_settings *shape, failure *error)
{
    uint64_t vertices = 0, seed = 1, dimensions = USUAL_DIMENSIONS;
    if (args->values[OPTION_DIMENSIONS] && !kind->spatial)
        return FAIL(error, APSP_ERR_INPUT, "--dimensions is for neighbours, not for %s",
                    kind->name);
    TRY(require_flag(args, OPTION_VERTICES, error));
    TRY(flag_number(args, OPTION_VERTICES, 2, MOST_GENERATED_VERTICES, &vertices, error));
    TRY(flag_number(args, OPTION_DIMENSIONS, 1, MOST_DIMENSIONS, &dimensions, error));
    TRY(flag_number(args, OPTION_SEED, 0, UINT64_MAX, &seed, error));
    *shape = (generator_settings){(uint32_t)vertices, seed, (uint32_t)dimensions};
    return APSP_OK;
}

/* With the command that makes the same file again. */
static apsp_status print_heading(text_writer *text, const generator *kind, generator_settings shape)
{
    TRY(text_print(text, "# Generated, not real: %s\n# apsp generate %s --vertices %u",
                   kind->description, kind->name, shape.vertex_count));
    if (kind->spatial)
        TRY(text_print(text, " --dimensions %u", shape.dimensions));
    TRY(text_print(text, " --seed %" PRIu64 "\n", shape.seed));
    if (text->separator == ' ')
        return APSP_OK;
    return text_print_fields(text, "source,target%s\n", kind->unweighted ? "" : ",weight");
}

apsp_status generate_command(const arguments *args, failure *error)
{
    const generator *kind = find_generator(args->operands[0]);
    if (!kind)
        return FAIL(
            error, APSP_ERR_INPUT,
            "cannot generate %s; the kinds are social, neighbours, road, random and complete",
            quote(args->operands[0]).text);
    generator_settings shape;
    staged_file file;
    TRY(read_settings(args, kind, &shape, error));
    TRY(output_open(&file, args, OUTPUT_EDGE_LIST, error));

    edge_printer printer = {.kind = kind};
    if (text_open(&printer.text, &file, error) == APSP_OK) {
        if (!names_csv(file.path))
            printer.text.separator = ' ';
        if (print_heading(&printer.text, kind, shape) == APSP_OK)
            kind->generate(shape, print_edge, &printer, error);
        text_close(&printer.text);
    }
    TRY(output_close(&file, error));
    if (!args->values[OPTION_QUIET])
        fprintf(stderr, "wrote %s: generated %s; %u vertices, %" PRIu64 " edges\n",
                escape(args->values[OPTION_OUTPUT]).text, kind->description, shape.vertex_count,
                printer.count);
    return APSP_OK;
}
