#include "cli/same_command.h"

#include <string.h>

#include "solver/problem/identity.h"

typedef struct {
    uint64_t command, values[OPTION_COUNT];
} command_hashes;

static uint64_t hash_text(const char *text)
{
    return text ? hash_bytes(text, strlen(text), 0) : 0;
}

apsp_status check_same_command(const ranks *all, const char *command, const arguments *args,
                               failure *error)
{
    command_hashes own = {.command = hash_text(command)};
    EACH_OPTION (f)
        if (!(OPTIONS[f].traits & (NAMES_INPUT | PER_RANK)))
            own.values[f] = hash_text(args->values[f]);
    for (uint32_t i = 0; i < args->skim_count; i++)
        own.values[OPTION_SKIM] =
            hash_bytes(args->skims[i], strlen(args->skims[i]), own.values[OPTION_SKIM]);
    command_hashes leaders = own;
    TRY(ranks_copy_from_leader(all, &leaders, sizeof leaders, error));
    const char *difference = own.command != leaders.command ? "the command" : NULL;
    EACH_OPTION (f)
        if (!difference && own.values[f] != leaders.values[f])
            difference = OPTIONS[f].flag;
    if (difference)
        record_failure(error, APSP_ERR_INPUT,
                       "rank %d and rank 0 differ in %s; give every rank the same", own_rank(all),
                       difference);
    return ranks_agree(all, error);
}
