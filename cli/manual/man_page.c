#include <limits.h>

#include "cli/manual/writers.h"
#include "io/readers/formats.h"
#include "solver/planner/table.h"

/* Hyphens and quotes are escaped so that what is copied from the page works in a shell. */
static void print_text(const char *before, const char *text, const char *after)
{
    static const char *const escaped[UCHAR_MAX + 1] = {
        ['-'] = "\\-", ['\\'] = "\\e", ['\''] = "\\(aq", ['`'] = "\\(ga", ['~'] = "\\(ti"};
    fputs(before, stdout);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (escaped[*c])
            fputs(escaped[*c], stdout);
        else
            putchar(*c);
    fputs(after, stdout);
}

static void print_usage(const command *c)
{
    print_text("\\fB", c->about->name, "\\fR ");
    print_text("", c->about->usage, "\n");
}

static void print_command(const command *c)
{
    puts(".TP");
    print_usage(c);
    print_text("\\&", c->about->summary, "\n.IP\nFlags:");
    EACH_OPTION (f)
        if (command_takes(c, f))
            print_text(" ", OPTIONS[f].flag, "");
    putchar('\n');
}

static bool is_flag(option f)
{
    for (const command *c = COMMANDS; c < COMMANDS + COMMAND_COUNT; c++)
        if (command_takes(c, f))
            return true;
    return false;
}

static void print_flag(option f)
{
    puts(".TP");
    if (OPTIONS[f].letter)
        print_text("\\fB", OPTIONS[f].letter, "\\fR, ");
    print_text("\\fB", OPTIONS[f].flag, "\\fR");
    if (OPTIONS[f].value)
        print_text(" \\fI", OPTIONS[f].value, "\\fR");
    print_text("\n\\&", OPTIONS[f].help, "\n");
    if (f == OPTION_FORMAT || f == OPTION_ONLY)
        print_text(".br\nOne of: ", flag_choices(f).words, "\n");
}

static void print_kernels(purpose wanted)
{
    EACH_ENGINE_FOR (m, wanted) {
        print_text(".TP\n\\fB", m->name, m->on_gpu ? "\\fR (cuda)\n" : "\\fR (cpu)\n");
        print_text("\\&", summary_for(m, wanted), "\n");
    }
}

void write_man_page(void)
{
    printf(".TH APSP 1 \"\" \"apsp %s\" \"User Commands\"\n.nh\n.ad l\n", apsp_version());
    print_text(".SH NAME\napsp \\- ", SOLVE->about->summary, "\n.SH SYNOPSIS\n.nf\n");
    for (const command *c = COMMANDS; c < COMMANDS + COMMAND_COUNT; c++)
        print_usage(c);
    puts(".fi\n.SH DESCRIPTION\n"
         ".B apsp\n"
         "reads a graph, picks a kernel to suit it and the machine, checks rows against an\n"
         "independent solver, and writes the distances as a matrix that NumPy opens.\n"
         "Integers, and decimals of up to nine places, are solved exactly.\n"
         "An unreachable pair's distance is inf.\n"
         ".SH COMMANDS");
    for (const command *c = COMMANDS; c < COMMANDS + COMMAND_COUNT; c++)
        print_command(c);
    puts(".SH OPTIONS\nDefaults are in parentheses.");
    EACH_OPTION (f)
        if (is_flag(f))
            print_flag(f);
    puts(".SH KERNELS");
    print_kernels(FOR_DISTANCES);
    puts(".SS For betweenness and flows");
    print_kernels(FOR_LOADS);
    print_text(".SH EXIT STATUS\n", EXIT_STATUSES, "");
    puts(".SH FILES\n.TP\n.I \\(ti/.cache/apsp/profile.json\n"
         "the speeds that\n.B apsp calibrate\nsaved; under\n.B XDG_CACHE_HOME\nif that is set\n"
         ".SH EXAMPLES");
    for (const command *c = COMMANDS; c < COMMANDS + COMMAND_COUNT; c++)
        print_text(".PP\n.EX\n", c->about->examples, ".EE\n");
    if (igraph_support_built())
        puts(".SH COPYRIGHT\nThe program is linked with igraph, and so falls under its\n"
             "GPL\\-2.0\\-or\\-later when distributed.");
}
