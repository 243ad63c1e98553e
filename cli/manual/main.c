/* Run by the build: writes the man page and the completions into the current folder. */
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/manual/writers.h"

static const struct {
    const char *name;
    void (*write)(void);
} FILES[] = {
    {"apsp.1", write_man_page},
    {"apsp.bash", write_bash_completion},
    {"apsp.fish", write_fish_completion},
    {"_apsp", write_zsh_completion},
};

int main(void)
{
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const bool opened = freopen(FILES[i].name, "w", stdout) != NULL;
        if (opened)
            FILES[i].write();
        if (!opened || fflush(stdout) != 0 || ferror(stdout)) {
            perror(FILES[i].name);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
